"""A block whose dense core is too heavy for FLINT, solved by lifting instead.

Elimination leaves a core with far longer entries than the block had, and FLINT cannot be stopped
at a time limit. Lifting works on the block's own entries, and reports as it goes.
"""

from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import Any

from flint import fmpq, fmpz_mat

from exactgame.budget import checkpoint
from exactgame.lp.linear.balanced import solve_balanced
from exactgame.lp.linear.dense_core import cleared
from exactgame.lp.linear.elimination import Factors
from exactgame.lp.linear.lifting import lift_sides
from exactgame.lp.linear.words import integers
from exactgame.lp.scaled import Sparse

# FLINT takes about a tenth of a second for this much of `Factors.core_work`.
HEAVY = 2 * 10**7
# Lifting takes as long as one unit of that for so many of (rows ** 3 * bits of an entry).
LIFTING_SPEED = 30


def is_worth_lifting(factors: Factors, entries: Iterable[int]) -> bool:
    if factors.core_work < HEAVY:
        return False
    bits = max(map(int.bit_length, entries))
    return len(factors.rows) ** 3 * bits < LIFTING_SPEED * factors.core_work


class LiftedBlock:
    """Stands in for the `factors` of the block, which still do what lifting cannot.

    A system and its transpose are lifted together, so the likely side of the latter is `expected`.
    """

    def __init__(
        self, factors: Factors, block: Mapping[int, Mapping[int, int]], expected: Sparse
    ) -> None:
        self._factors, self._expected = factors, expected
        self.rows, self.columns = factors.rows, factors.columns
        entries = [list(map(block[i].get, self.columns, repeat(0))) for i in self.rows]
        self._matrix, self._exact = integers(entries), fmpz_mat(entries)
        self._weights: Sparse | None = None

    def solve(self, right: Mapping[int, fmpq]) -> Sparse:
        found = self._lift(right, self._expected)
        if found is None:
            return self._factors.solve(right)
        x, self._weights = found
        return x

    def solve_transposed(self, right: Mapping[int, fmpq]) -> Sparse:
        sides = ([side.get(j, 0) for j in self.columns] for side in (right, self._expected))
        if self._weights is not None and next(sides) == next(sides):
            return self._weights
        found = self._lift({}, right)
        return self._factors.solve_transposed(right) if found is None else found[1]

    def _lift(self, right: Mapping[int, Any], left: Mapping[int, Any]) -> list[Sparse] | None:
        """The non-zeros of both solutions, checked exactly."""
        solutions: list[Sparse] = []
        sides = [
            _in_integers(side, lines) for side, lines in ((right, self.rows), (left, self.columns))
        ]
        # A side of zeros would tell nothing of the denominator, so ones are lifted in its place.
        b, c = (side if any(side) else [1] * len(side) for side, _ in sides)
        solved = solve_balanced(lift_sides, self._matrix, b, c)
        if solved is None:
            return None
        x, y, denominator = solved
        for matrix, vector, names, (side, scale) in zip(
            (self._exact, self._exact.transpose()), (x, y), (self.columns, self.rows), sides
        ):
            checkpoint("unknowns", len(vector))
            sums = (matrix * fmpz_mat(len(vector), 1, vector)).entries()
            if not any(side):
                solutions.append({})
            elif denominator and sums == [denominator * entry for entry in side]:
                solutions.append(_fractions(names, vector, denominator * scale))
            else:
                return None
        return solutions


def _in_integers(side: Mapping[int, Any], lines: list[int]) -> tuple[list[int], int]:
    numerators, denominator = cleared(side.get(k, 0) for k in lines)
    return list(map(int, numerators.entries())), int(denominator)


def _fractions(names: list[int], numerators: list[int], denominator: int) -> Sparse:
    values: Sparse = {}
    common = fmpq(denominator)
    for name, numerator in zip(names, numerators):
        checkpoint("unknowns", len(values))
        if numerator:
            values[name] = numerator / common
    return values
