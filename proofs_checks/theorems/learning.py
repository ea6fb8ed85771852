"""What the conditions of learning mean. docs/certificates/conditions.md argues for each form."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from proofs_checks.theorems.decisions import (
    at_points,
    best_somewhere,
    caps,
    mix,
    mixture,
    pure,
    secures,
    secures_most,
    undominated,
)
from proofs_checks.theorems.formulas import (
    Condition,
    Exists,
    ForAll,
    Formula,
    at_most,
    both,
    either,
    equal,
    every,
    implies,
    less,
    negation,
    some,
)
from proofs_checks.theorems.games import deviation_losses, transposed
from proofs_checks.theorems.polynomials import ZERO, Polynomial, constant, dot, product, total
from proofs_checks.theorems.terms import Matrix, Vector


@dataclass(frozen=True)
class Learner:
    """A player with its own payoffs U, which has seen the opposing `counts`.

    A fictitious player has an `opening`, and a prior of strength 0 with one point.
    """

    U: Matrix
    counts: Vector
    rule: str
    strength: Polynomial
    prior: Matrix
    filtered: bool  # whether it plays admissible strategies only
    opening: int | None = None

    @property
    def table(self) -> Matrix:
        """The payoffs at the points (bv + n) / (b + t), times the positive b + t."""
        b = self.strength
        points = [[product([b, x]) + n for x, n in zip(v, self.counts)] for v in self.prior]
        return at_points(self.U, points)

    @property
    def mixes(self) -> bool:
        """At one belief, the maximin strategies are just the best replies."""
        return self.rule == "maximin" and len(self.prior) > 1

    def after(self, opposing: int, rounds: Polynomial) -> "Learner":
        counts = [n + rounds if j == opposing else n for j, n in enumerate(self.counts)]
        return replace(self, counts=counts)


class Run(NamedTuple):
    row: int
    column: int
    length: int


def well_formed(learner: Learner) -> Formula:
    counted = every(at_most(ZERO, n) for n in learner.counts)
    if learner.rule == "fictitious":
        return counted
    interior = [less(ZERO, x) for x in learner.prior[0]] if learner.rule == "pdm" else []
    return both(counted, less(ZERO, learner.strength), *map(mixture, learner.prior), *interior)


def playable(learner: Learner, move: int, margin: Polynomial | None = None) -> Formula:
    """Some optimal mixture of the well-formed learner uses the move."""
    T = learner.table
    own, rivals = T[move], T[:move] + T[move + 1 :]
    if learner.mixes:
        parts = [_in_a_maximin(learner, move)]
    else:
        parts = [best_somewhere(rivals, own), _passes(learner, pure(move, len(T)))]
    if margin is not None and rivals:
        lead = product([margin, learner.strength + total(learner.counts)])
        lowered = [payoff - lead for payoff in own]
        parts.append(_worth(T, rivals, lead) if learner.mixes else best_somewhere(rivals, lowered))
    return _opened(learner, pure(move, len(T)), every(parts))


def optimal_mixture(learner: Learner, p: Vector) -> Formula:
    T = learner.table
    optimal = secures_most(T, p) if learner.mixes else best_somewhere(T, mix(p, T))
    return both(mixture(p), _opened(learner, p, both(optimal, _passes(learner, p))))


def forced(learner: Learner, move: int) -> Formula:
    """No other move is playable. Some move always is."""
    return every(negation(playable(learner, c)) for c in range(len(learner.U)) if c != move)


def compatible(learner: Learner, runs: list[Run], margin: Polynomial | None) -> Formula:
    """In each round of the runs, the move `row` is playable. The opponent plays `column`."""
    parts, passed = [well_formed(learner)], set[int]()
    for move, opposing, length in runs:
        # The beliefs to which a move replies best are convex, so a run's two ends speak for it.
        for k in range(length) if learner.mixes else sorted({0, length - 1}):
            now = learner.after(opposing, constant(k))
            if move in passed and not learner.mixes:
                now = replace(now, filtered=False)  # the move is already known to be admissible
            parts.append(playable(now, move, margin))
            passed.add(move)
        learner = learner.after(opposing, constant(length))
    return every(parts)


def absorbed(row: Learner, column: Learner, a: int, j: int) -> Formula:
    """However often (a, j) is repeated, it is forced. Dually, it is an equilibrium forced now."""

    def stays(values: Vector) -> Formula:
        [k] = values
        again = both(forced(row.after(j, k), a), forced(column.after(a, k), j))
        return implies(at_most(ZERO, k), again)

    losses = deviation_losses(row.U, transposed(column.U), a, j)
    now = both(*(at_most(ZERO, loss) for loss in losses), forced(row, a), forced(column, j))
    believing = (less(ZERO, total(x.counts)) for x in (row, column) if x.rule == "fictitious")
    for_ever = Condition("absorbed", ForAll(1, stays), now, "the theorem of absorption")
    return both(well_formed(row), well_formed(column), *believing, for_ever)


def _opened(learner: Learner, p: Vector, later: Formula) -> Formula:
    """Before it has seen anything, a fictitious player plays its opening."""
    seen = total(learner.counts)
    if learner.opening is None or _is_positive_number(seen):
        return later
    opens = both(at_most(seen, ZERO), *map(equal, p, pure(learner.opening, len(p))))
    return either(opens, both(less(ZERO, seen), later)) if seen.terms else opens


def _passes(learner: Learner, p: Vector) -> Formula:
    return undominated(learner.U, p) if _filters(learner) else both()


def _filters(learner: Learner) -> bool:
    """An optimal mixture replies best to a belief, so it is admissible if all are positive."""
    positive = learner.rule == "pdm" or all(
        _is_positive_number(x) or _is_positive_number(n)
        for point in learner.prior
        for x, n in zip(point, learner.counts)
    )
    return learner.filtered and not positive


def _is_positive_number(x: Polynomial) -> bool:
    return x.terms.keys() == {()} and x.terms[()] > 0


def _in_a_maximin(learner: Learner, move: int) -> Formula:
    """Dually: admissibility depends on the support alone, and subsets inherit it."""
    T, moves = learner.table, len(learner.U)
    if not _filters(learner):
        return _used_within(T, move, tuple(range(moves)))

    def uses(p: Vector) -> Formula:
        return both(mixture(p), less(ZERO, p[move]), secures_most(T, p), undominated(learner.U, p))

    def serves(support: tuple[int, ...]) -> Formula:
        uniform = [constant(Fraction(c in support, len(support))) for c in range(moves)]
        return both(undominated(learner.U, uniform), _used_within(T, move, support))

    return Condition("playable", Exists(moves, uses), some(map(serves, _supports(move, moves))))


def _supports(move: int, moves: int) -> Iterator[tuple[int, ...]]:
    for size in range(1, moves + 1):
        yield from (rows for rows in combinations(range(moves), size) if move in rows)


def _used_within(T: Matrix, move: int, support: tuple[int, ...]) -> Formula:
    """A maximin mixture within the support uses the move. A saddle point shows that it is maximin.

    Dually, no belief caps the support at a payoff that can be secured, with the move below it.
    """
    rows = [T[c] for c in support]

    def uses(values: Vector) -> Formula:
        p, w, z = _parted(values, len(rows))
        return both(secures(rows, p, z), caps(T, w, z), less(ZERO, p[support.index(move)]))

    def excludes(values: Vector) -> Formula:
        r, w, z = _parted(values, len(T))
        return both(secures(T, r, z), caps(rows, w, z), less(dot(T[move], w), z))

    rest = len(T[0]) + 1
    dual = negation(Exists(len(T) + rest, excludes))
    return Condition("used", Exists(len(rows) + rest, uses), dual, plain=False)


def _worth(T: Matrix, rivals: Matrix, lead: Polynomial) -> Formula:
    """The maximin value of T exceeds that of the rivals by at least the lead."""

    def reaches(values: Vector) -> Formula:
        p, w, z = _parted(values, len(T))
        return both(secures(T, p, z), caps(rivals, w, z - lead))

    def falls_short(values: Vector) -> Formula:
        r, w, z = _parted(values[:-1], len(rivals))
        return both(caps(T, w, z), secures(rivals, r, values[-1]), less(z - lead, values[-1]))

    count = len(T) + len(T[0]) + 1
    dual = negation(Exists(count, falls_short))
    return Condition("margin", Exists(count, reaches), dual, plain=False)


def _parted(values: Vector, moves: int) -> tuple[Vector, Vector, Polynomial]:
    """A mixture of so many moves, weights on the points, and a payoff."""
    return values[:moves], values[moves:-1], values[-1]
