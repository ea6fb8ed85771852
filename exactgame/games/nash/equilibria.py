"""All Nash equilibria of a two-player game."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from typing import TYPE_CHECKING, Any, ClassVar, overload

from exactgame import budget
from exactgame.certificates import Json, certificate
from exactgame.errors import OutOfTime, Undecided
from exactgame.games.dominance.admissibility import Supported, decide_support
from exactgame.games.game import Game, Player, require_game
from exactgame.games.labelled import LabelledResult
from exactgame.games.nash import equilibrium_sets
from exactgame.games.nash.earnings import pure_equilibria
from exactgame.games.nash.equilibrium import EquilibriumCheck, check_equilibrium
from exactgame.games.nash.listing import extreme_pairs
from exactgame.games.nash.vertex_pairs import VertexWeights, spread
from exactgame.numbers import Vector, dot, normalised, numerals, scaled
from exactgame.polytopes.memory import require_room, vector_bytes
from exactgame.polytopes.points import in_point_order, points
from exactgame.records import Record

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from exactgame.display.grid import AxisLabels, Grid
    from exactgame.workers import Workers

# An equilibrium shares its two strategies with others; this is the rest, with the lists it is in.
_EQUILIBRIUM_BYTES = 500


@dataclass(frozen=True, repr=False)
class Equilibrium(LabelledResult):
    """An equilibrium of `game`. Its payoffs and marks are worked out when asked for."""

    game: Game = field(repr=False, hash=False)
    row: Vector
    column: Vector

    _labelled_by = "game"

    def to_pandas(self, dtype: Any = object) -> Any:
        """The weights as a Series by player and strategy: fractions, or `dtype=float`."""
        from exactgame.display import frames

        index = frames.strategy_index(self.game.row_labels, self.game.column_labels)
        return frames.series((*self.row, *self.column), index, "weight", dtype)

    @cached_property
    def row_payoff(self) -> Fraction:
        return _payoff(self.game, "row", self.row, self.column)

    @cached_property
    def column_payoff(self) -> Fraction:
        return _payoff(self.game, "column", self.column, self.row)

    @property
    def pure(self) -> bool:
        return 1 in self.row and 1 in self.column

    @property
    def strict(self) -> bool:
        """Whether each strategy is the only best reply to the other."""
        return self.pure and self._check.strict

    @cached_property
    def admissible(self) -> bool:
        """Whether no mixture weakly dominates either strategy."""
        return _all_admissible(self.game, [self.row], [self.column])

    @property
    def certificate(self) -> Json:
        return self._check.certificate

    @cached_property
    def _check(self) -> EquilibriumCheck:
        return check_equilibrium(self.game, self.row, self.column)


def _payoff(game: Game, player: Player, own: Vector, opposing: Vector) -> Fraction:
    """In equilibrium every strategy played earns the same."""
    played = next(a for a, weight in enumerate(own) if weight)
    payoffs, scale = game.own_payoffs(player).scaled_row(played)
    weights, total = scaled(opposing)
    return Fraction(dot(payoffs, weights), scale * total)


def _all_admissible(game: Game, rows: Sequence[Vector], columns: Sequence[Vector]) -> bool:
    """Whether every mixture of the rows, and of the columns, is admissible."""

    def holds(player: Player, strategies: Sequence[Vector]) -> bool:
        support = [a for a, weights in enumerate(zip(*strategies)) if any(weights)]
        return isinstance(decide_support(game.own_payoffs(player).integers, support), Supported)

    return holds("row", rows) and holds("column", columns)


@dataclass(frozen=True, repr=False)
class _EquilibriumSet(LabelledResult):
    """A set is pure, strict or admissible when every equilibrium in it is.

    `indices` are the places of its extreme equilibria in the list of all.
    """

    indices: tuple[int, ...]
    equilibria: tuple[Equilibrium, ...] = field(repr=False)

    @property
    def pure(self) -> bool:
        return len(self.equilibria) == 1 and self.equilibria[0].pure

    @property
    def strict(self) -> bool:
        return len(self.equilibria) == 1 and self.equilibria[0].strict

    @property
    def contains_admissible(self) -> bool:
        """Whether some equilibrium in the set is admissible; if so, an extreme one is."""
        return any(equilibrium.admissible for equilibrium in self.equilibria)

    def _labels(self) -> "AxisLabels | None":
        return self.equilibria[0]._labels()


@dataclass(frozen=True, repr=False)
class ConvexSet(_EquilibriumSet):
    """A maximal convex set: any mixture of `rows` with any of `columns` is an equilibrium."""

    rows: tuple[Vector, ...]
    columns: tuple[Vector, ...]

    @cached_property
    def admissible(self) -> bool:
        if len(self.equilibria) == 1:
            return self.equilibria[0].admissible
        return _all_admissible(self.equilibria[0].game, self.rows, self.columns)


@dataclass(frozen=True, repr=False)
class Component(_EquilibriumSet):
    """A connected component of the equilibria: the union of its `convex_sets`."""

    _edges: tuple[tuple[int, int], ...] = field(repr=False)

    @cached_property
    def convex_sets(self) -> tuple[ConvexSet, ...]:
        return tuple(map(self._convex_set, equilibrium_sets.maximal_bicliques(self._edges)))

    @property
    def admissible(self) -> bool:
        return all(convex.admissible for convex in self.convex_sets)

    def _convex_set(self, places: list[int]) -> ConvexSet:
        corners = tuple(self.equilibria[k] for k in places)
        rows = {self._edges[k][0]: self.equilibria[k].row for k in places}
        columns = {self._edges[k][1]: self.equilibria[k].column for k in places}
        indices = tuple(self.indices[k] for k in places)
        return ConvexSet(indices, corners, tuple(rows.values()), tuple(columns.values()))


@dataclass(frozen=True, repr=False)
class Equilibria(Record, Sequence[Equilibrium]):
    """All the extreme equilibria of a game, sorted by row strategy and then by column strategy.

    Equilibrium k plays `rows[i]` and `columns[j]`, where `(i, j) = pairs[k]`.
    """

    completeness: ClassVar[str] = "by exhaustive search"

    game: Game
    rows: tuple[Vector, ...]
    columns: tuple[Vector, ...]
    pairs: tuple[tuple[int, int], ...]

    _shown = ("rows", "columns", "pairs")
    _labelled_by = "game"

    def to_pandas(self, dtype: Any = object) -> Any:
        """A row of weights for each equilibrium, by player and strategy."""
        from exactgame.display import frames

        weights = ((*self.rows[i], *self.columns[j]) for i, j in self.pairs)
        columns = frames.strategy_index(self.game.row_labels, self.game.column_labels)
        return frames.frame(weights, frames.index(range(len(self)), "equilibrium"), columns, dtype)

    @cached_property
    def _listed(self) -> tuple[Equilibrium, ...]:
        return tuple(Equilibrium(self.game, self.rows[i], self.columns[j]) for i, j in self.pairs)

    @cached_property
    def components(self) -> tuple[Component, ...]:
        return tuple(
            Component(
                tuple(indices),
                tuple(self._listed[k] for k in indices),
                tuple(self.pairs[k] for k in indices),
            )
            for indices in equilibrium_sets.components(self.pairs)
        )

    @property
    def convex_sets(self) -> tuple[ConvexSet, ...]:
        """The maximal convex sets, whose union is the set of all equilibria."""
        return tuple(convex for component in self.components for convex in component.convex_sets)

    @property
    def certificate(self) -> Json:
        """Proves that each pair listed is an equilibrium, and not that the list is complete."""
        return certificate("equilibria", {"game": self.game.to_json()}, self._claim(), {})

    @property
    def complete_certificate(self) -> Json:
        """Proves that the pairs listed are exactly the extreme equilibria, by a second search."""
        from exactgame.games.nash.completeness import complete_certificate

        return complete_certificate(self.game, self.rows, self.columns, self._claim())

    def _claim(self) -> Json:
        return {
            "rows": list(map(numerals, self.rows)),
            "columns": list(map(numerals, self.columns)),
            "pairs": list(map(list, self.pairs)),
        }

    @overload
    def __getitem__(self, index: int) -> Equilibrium: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Equilibrium, ...]: ...
    def __getitem__(self, index: int | slice) -> Equilibrium | tuple[Equilibrium, ...]:
        return self._listed[index]

    def __iter__(self) -> Iterator[Equilibrium]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self.pairs)

    def _sentence(self) -> str:
        if len(self) == 1:
            return f"the only equilibrium, {self.completeness}: {self[0]!r}"
        return f"all {len(self):,} extreme equilibria, {self.completeness}"

    def _grid(self) -> "Grid":
        from exactgame.display.grid import Grid

        parts = "row", "column", "row_payoff", "column_payoff"

        def row(k: int) -> list[object]:
            i, j = self.pairs[k]
            equilibrium = Equilibrium(self.game, self.rows[i], self.columns[j])
            return [getattr(equilibrium, part) for part in parts]

        return Grid(len(self), row, str, parts, of_parts=True)


class UnfinishedSearch(Undecided):
    """Time or memory ran out. `found` holds some extreme equilibria; there may be others."""

    def __init__(self, reason: str, found: tuple[Equilibrium, ...] = ()) -> None:
        super().__init__(reason)
        self.found = found


def equilibria(
    game: Game,
    *,
    time_limit: Any = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    scheduler: str | None = None,
) -> Equilibria:
    """All extreme equilibria, of any game. Raises `UnfinishedSearch` rather than give a part.

    jobs, executor, scheduler: workers for a long search, as in `falsify`; by default, none.

    >>> found = equilibria(Game([[2, 0], [0, 1]], [[1, 0], [0, 2]]))
    >>> found
    <all 3 extreme equilibria, by exhaustive search>
    >>> found[1]
    Equilibrium(row=(2/3, 1/3), column=(1/3, 2/3))
    """
    require_game(game)
    search = _EquilibriaFound(game)
    try:
        with budget.time_limit(time_limit), _workers(jobs, executor, scheduler) as workers:
            budget.checkpoint("equilibria", 0)
            return search.run(workers) if game.constant_sum is None else _optimal_pairs(game)
    except OutOfTime:
        # A count of the search's steps would disagree with `found`, which adds the pure equilibria.
        message = "undecided: the time limit passed"
    except Undecided as reason:
        message = str(reason)
    # Raised here, the error does not keep the abandoned lists alive.
    raise UnfinishedSearch(message, search.so_far())


def _workers(*asked: Any) -> "AbstractContextManager[Workers | None]":
    if all(option is None for option in asked):
        return nullcontext()
    from exactgame.workers import Workers

    return Workers(*asked)


def _optimal_pairs(game: Game) -> Equilibria:
    """The equilibria of a constant-sum game are the pairs of optimal strategies."""
    from exactgame.games.zero_sum.solution_sets import optimal_strategies

    optimal = optimal_strategies(game)
    rows, columns = tuple(sorted(optimal.row_vertices)), tuple(sorted(optimal.column_vertices))
    require_room(len(rows) * len(columns), _EQUILIBRIUM_BYTES, "equilibria")
    return Equilibria(game, rows, columns, tuple(product(range(len(rows)), range(len(columns)))))


class _EquilibriaFound:
    """The equilibria met so far, with each strategy numbered in the order of meeting."""

    # An unfinished search hands over so many at most, so that it ends soon after its limit.
    _MOST_HANDED_OVER = 1000

    def __init__(self, game: Game) -> None:
        self.game = game
        self.rows: dict[VertexWeights, int] = {}
        self.columns: dict[VertexWeights, int] = {}
        self.pairs: list[tuple[int, int]] = []

    def run(self, workers: "Workers | None") -> Equilibria:
        rows, columns = self.rows, self.columns
        U, V = self.game.A.integers, self.game.own_payoffs("column").integers
        for x, y in extreme_pairs(U, V, workers):
            self.pairs.append((rows.setdefault(x, len(rows)), columns.setdefault(y, len(columns))))
            budget.checkpoint("equilibria", len(self.pairs))
            require_room(len(self.pairs), _EQUILIBRIUM_BYTES, "equilibria")
            size = vector_bytes(len(x) + len(y), max(x).bit_length())
            require_room(max(len(rows), len(columns)), 2 * size, "strategies")
        (row_list, row_place), (column_list, column_place) = _in_order(rows), _in_order(columns)
        pairs = sorted((row_place[i], column_place[j]) for i, j in self.pairs)
        return Equilibria(self.game, row_list, column_list, tuple(pairs))

    def so_far(self) -> tuple[Equilibrium, ...]:
        """Those met, or failing that the pure equilibria, which are always extreme."""
        rows, columns = list(self.rows), list(self.columns)
        met = ((rows[i], columns[j]) for i, j in self.pairs)
        if not self.pairs:
            (m, n), pure = self.game.shape, pure_equilibria(self.game.A, self.game.B)
            met = ((spread([1], [r], m), spread([1], [c], n)) for r, c in pure)
        some = islice(met, self._MOST_HANDED_OVER)
        return tuple(Equilibrium(self.game, normalised(x), normalised(y)) for x, y in some)


def _in_order(numbered: dict[VertexWeights, int]) -> tuple[tuple[Vector, ...], dict[int, int]]:
    """The strategies sorted, and the place there of each number."""
    rays = in_point_order([(weights, sum(weights)) for weights in numbered])
    return tuple(points(rays)), {numbered[tuple(w)]: k for k, (w, _) in enumerate(rays)}
