"""Iterated elimination of strategies that mixtures dominate."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import starmap
from typing import Any

from exactgame import budget
from exactgame.certificates import Json, certificate
from exactgame.games.dominance.table import DominanceTable, DominanceWitness
from exactgame.games.game import PLAYERS, Game, Player, require_game
from exactgame.games.labelled import LabelledResult
from exactgame.games.tables import submatrix
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, flag, normalised, numerals
from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class Removal(Record):
    """In `round` (from 1), the mixture `by` dominated `strategy` on what was left of the game."""

    round: int
    player: Player
    strategy: int
    label: str
    _weights: dict[int, int] = field(hash=False)
    _strategies: int

    _shown = ("round", "player", "strategy", "label", "by")

    @property
    def by(self) -> Vector:
        """Spelt out on demand, since a mixture of a few strategies may be one of thousands."""
        return normalised([self._weights.get(b, 0) for b in range(self._strategies)])


@dataclass(frozen=True, repr=False)
class Elimination(LabelledResult):
    """The `rows` and `columns` that survive, and the `game` on them. Indices are the original's."""

    strict: bool
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    game: Game
    trace: tuple[Removal, ...] = field(repr=False)
    original: Game = field(repr=False)
    _rounds: tuple[dict[Player, dict[int, DominanceWitness]], ...] = field(
        repr=False, compare=False
    )

    _labelled_by = "original"

    @property
    def certificate(self) -> Json:
        removed = [
            {player: [a for a, v in verdicts[player].items() if v.dominated] for player in PLAYERS}
            for verdicts in self._rounds[:-1]
        ]
        proofs = [
            {player: list(starmap(_verdict_json, verdicts[player].items())) for player in PLAYERS}
            for verdicts in self._rounds
        ]
        return certificate(
            "elimination",
            {"game": self.original.to_json(), "strict": self.strict},
            {"removed": removed, "rows": list(self.rows), "columns": list(self.columns)},
            {"rounds": proofs},
        )


def _verdict_json(strategy: int, verdict: DominanceWitness) -> Json:
    weights = numerals(normalised(list(verdict.weights.values())))
    key = "by" if verdict.dominated else "belief"
    return {"strategy": strategy, key: list(verdict.weights), "weights": weights}


def eliminate_dominated(game: Game, strict: bool = True, *, time_limit: Any = None) -> Elimination:
    """Remove every dominated strategy of both players at once, and repeat until none is left.

    With strict dominance any order leaves the same game. With weak dominance the order matters.

    >>> eliminate_dominated(Game([[3, 0], [5, 1]], [[3, 5], [0, 1]]))
    Elimination(strict=True, rows=(1,), columns=(1,), game=<Game: 1x1, constant-sum>)
    """
    strict = flag(strict, "strict")
    sides = [_Survivors(require_game(game).own_payoffs(player), strict) for player in PLAYERS]
    rounds: list[dict[Player, dict[int, DominanceWitness]]] = []
    trace: list[Removal] = []
    with budget.time_limit(time_limit):
        while not rounds or (trace and trace[-1].round == len(rounds)):
            left = [side.left for side in sides]
            verdicts = [side.prune(opposing) for side, opposing in zip(sides, reversed(left))]
            rounds.append(dict(zip(PLAYERS, verdicts)))
            for player, found in zip(PLAYERS, verdicts):
                names = game.names(player)
                for a, (dominated, weights) in found.items():
                    if dominated:
                        trace.append(Removal(len(rounds), player, a, names[a], weights, len(names)))
    rows, columns = (side.left for side in sides)
    survivor = _restricted(game, rows, columns) if trace else game
    return Elimination(strict, rows, columns, survivor, tuple(trace), game, tuple(rounds))


def _restricted(game: Game, rows: Sequence[int], columns: Sequence[int]) -> Game:
    return Game(
        submatrix(game.A, rows, columns),
        submatrix(game.B, rows, columns),
        row_labels=[game.row_labels[r] for r in rows],
        column_labels=[game.column_labels[c] for c in columns],
        title=game.title,
    )


class _Survivors:
    """A player's remaining strategies, each with the support of the belief that has kept it."""

    def __init__(self, U: Matrix, strict: bool) -> None:
        self.U = U.integers
        self.strict = strict
        self.left = tuple(range(len(U)))
        self.kept_by: dict[int, dict[int, int]] = {}
        self.decided = 0

    def prune(self, opposing: Sequence[int]) -> dict[int, DominanceWitness]:
        """Decide each strategy whose belief no longer stands, and drop the dominated ones."""
        own, present = self.left, set(opposing)
        table = DominanceTable([[self.U[a][j] for j in opposing] for a in own], self.strict)
        verdicts = {}
        for position, a in enumerate(own):
            if a not in self.kept_by or not present.issuperset(self.kept_by[a]):
                budget.checkpoint("strategies", self.decided)
                self.decided += 1
                dominated, weights = table.decide(position)
                names = own if dominated else opposing
                self.kept_by[a] = {names[k]: weights[k] for k in sorted(weights) if weights[k]}
                verdicts[a] = DominanceWitness(dominated, self.kept_by[a])
        self.left = tuple(a for a in own if a not in verdicts or not verdicts[a].dominated)
        return verdicts
