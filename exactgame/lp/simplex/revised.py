"""The revised simplex method's basic solution: a factored basis instead of a tableau.

A row whose variable is nonbasic is *tight*. The basis is nonsingular exactly when the block of A
on the tight rows and the basic columns is, so only that block is factored. It is factored afresh
after a pivot: its entries are short, whereas those of an update are as long as the determinant.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from flint import fmpq

from exactgame.budget import checkpoint
from exactgame.lp.array_types import Mask, Objects
from exactgame.lp.basis import Basis
from exactgame.lp.linear.elimination import WATCH, Factors
from exactgame.lp.linear.lifted_block import LiftedBlock, is_worth_lifting
from exactgame.lp.scaled import ScaledProgram, Sparse, objects, terms


class Prices(NamedTuple):
    """An objective in the nonbasic variables: `multipliers . A x + reduced . x / denominator`."""

    multipliers: Sparse
    reduced: Objects
    denominator: int


class RevisedSolution:
    """A `BasicSolution` of a program whose bounds do not cross, from any proposed basis.

    The proposal is repaired: unknown, repeated and dependent variables are dropped, and row
    variables fill the gaps. A `suspect` variable is looked at first: a basic one that may be unable
    to reach its bounds, or a nonbasic one that may improve without end.
    """

    def __init__(self, program: ScaledProgram, start: Basis, suspect: int | None = None) -> None:
        self.program, self._suspect = program, suspect
        self.basic = self._mask(start.basic)
        self._factors = self._factor(nonsingular=False)
        self.basic = self._mask(self._factors.columns)
        self.basic[program.width :] = ~self._mask(self._factors.rows)[: program.height]

        high = self._mask(start.at_upper) | ~program.has_lower
        self._at_upper = high & program.has_upper & ~program.fixed & ~self.basic
        resting: Sparse = {}
        for bounds, there in (
            (program.lower, program.nonzero_lower & ~self._at_upper & ~self.basic),
            (program.upper, program.nonzero_upper & self._at_upper),
        ):
            resting.update({v: bounds[v] for v in there.nonzero()[0].tolist()})
        loose = self.basic[program.width :].copy()
        x = self._columns(resting)
        self._values = [fmpq()] * program.size
        for v, value in (x | resting).items():
            self._values[v] = value
        # A long gcd for each basic row is put off, since a final solution needs none.
        self._unreduced: tuple[Objects, int] | None = program.times(x, loose)
        # +1 for a variable below its lower bound, -1 above its upper: the gains of phase 1.
        self.violations = self._violations(self.basic[: program.width].nonzero()[0].tolist())
        self.violations |= program.strays(*self._unreduced, loose)
        # From the last ratio test: the change of each variable in a unit step.
        self.direction: Sparse = {}
        self._limits: Sparse = {}
        self._reprice()

    @property
    def basis(self) -> Basis:
        """The current basis."""
        at_upper = frozenset(self._at_upper.nonzero()[0].tolist())
        return Basis(tuple(self.basic.nonzero()[0].tolist()), at_upper)

    @property
    def point(self) -> list[fmpq]:
        """The value of each column."""
        return self._values[: self.program.width]

    @property
    def values(self) -> list[fmpq]:
        """The value of each variable."""
        if self._unreduced:
            for v, value in self._activities(*self._unreduced).items():
                self._values[v] = value
            self._unreduced = None
        return self._values

    def value_terms(self) -> tuple[Objects, Objects]:
        """The values' numerators and positive denominators, which need not be coprime."""
        numerators, denominators = terms(self._values)
        if self._unreduced:
            sums, denominator = self._unreduced
            (rows,), width = sums.nonzero(), self.program.width
            numerators[width + rows], below = terms(sums[rows].tolist())
            denominators[width + rows] = (
                below * objects(self.program.row_scales)[rows] * denominator
            )
        return numerators, denominators

    def is_final(self) -> bool:
        """Whether the basis shows the outcome without a pivot."""
        return not self.rates or (self._suspect in self.rates and not self.blocking(self._suspect))

    def improving(self) -> list[tuple[fmpq, int]]:
        """(rate, variable) for each nonbasic variable whose move improves the objective."""
        if self._suspect in self.rates:
            return [(abs(self.rates[self._suspect]), self._suspect)]
        return [(abs(rate), v) for v, rate in self.rates.items()]

    def blocking(self, entering: int, /) -> list[tuple[fmpq, fmpq, int]]:
        """(room, speed, variable) for each variable that meets a bound at step room / speed.

        A variable outside its bounds stops on reaching them, and never if it moves further away.
        """
        program = self.program
        self.direction = self.complete({entering: fmpq(1 if self.rates[entering] > 0 else -1)})
        self._limits = {}
        blocks = []
        for v, change in self.direction.items():
            rising = change.p > 0
            violation = self.violations.get(v)
            if violation is None:
                limit = program.upper[v] if rising else program.lower[v]
            elif rising == (violation > 0):
                limit = program.lower[v] if rising else program.upper[v]
            else:
                continue
            if limit is not None:
                self._limits[v] = limit
                blocks.append((abs(limit - self.values[v]), abs(change), v))
        return blocks

    def pivot(self, entering: int, leaving: int, /) -> None:
        """Take the step that `blocking` measured, as far as the leaving variable's bound."""
        limit = self._limits[leaving]
        if step := (limit - self.values[leaving]) / self.direction[leaving]:
            for v, change in self.direction.items():
                self.values[v] += step * change
            self.violations = self._violations(self.violations)
        self._at_upper[entering] = False
        self._at_upper[leaving] = limit != self.program.lower[leaving]
        if entering != leaving:
            self.basic[entering], self.basic[leaving] = True, False
            self._factors = self._factor(nonsingular=True)
        if self._suspect not in self.violations:
            self._suspect = None
        self._reprice()

    def complete(self, nonbasic: Sparse) -> Sparse:
        """The non-zeros among all variables, given those among the nonbasic ones."""
        x = self._columns(nonbasic)
        sums = self.program.times(x, self.basic[self.program.width :])
        return x | self._activities(*sums) | nonbasic

    def _activities(self, sums: Objects, denominator: int) -> Sparse:
        width, scales, found = self.program.width, self.program.row_scales, {}
        for done, (i, total) in enumerate(_non_zeros(sums), 1):
            found[width + i] = fmpq(total) / (denominator * scales[i])
            if not done % WATCH:
                checkpoint("unknowns", done)
        return found

    def _columns(self, nonbasic: Sparse) -> Sparse:
        program, zero = self.program, fmpq()
        width, scales, loose = program.width, program.row_scales, self.basic[program.width :]
        x = {j: value for j, value in nonbasic.items() if j < width}
        right = {v - width: r * scales[v - width] for v, r in nonbasic.items() if v >= width}
        known, denominator = program.times(x, ~loose)
        for i, total in _non_zeros(known):
            right[i] = right.get(i, zero) - fmpq(total) / denominator
        x.update(self._factors.solve(right))
        return x

    def price(self, gains: Objects, known: Sparse) -> Prices:
        """Write `gains . x - known . A x` in the nonbasic variables; `known` is on basic rows.

        The multipliers y, which include the known ones, make `gains - y A` free of basic columns.
        """
        program, basic = self.program, self.basic[: self.program.width]
        sums, denominator = program.combination(known, basic)
        rest = np.where(basic, gains * denominator - sums if known else gains, 0)
        right = {j: fmpq(total) / denominator for j, total in _non_zeros(rest)}
        y = self._factors.solve_transposed(right) | known
        sums, denominator = program.combination(y, ~basic)
        return Prices(y, np.where(basic, 0, gains) * denominator - sums, denominator)

    def improving_rates(self, prices: Prices) -> Sparse:
        """The objective's rate of change in each variable that is free to move the right way."""
        (y, reduced, denominator), width = prices, self.program.width
        return {
            v: fmpq(reduced[v]) / denominator
            if v < width
            else y[v - width] * self.program.row_scales[v - width]
            for v in self.improvers(prices)
        }

    def improvers(self, prices: Prices) -> list[int]:
        """Those variables alone."""
        program, width = self.program, self.program.width
        movable = ~self.basic & ~program.fixed
        may_rise = movable & ~self._at_upper
        may_fall = movable & (self._at_upper | ~program.has_lower)
        y, reduced, _ = prices
        signs = np.zeros(program.size, object)
        signs[:width] = reduced
        rows = [i for i in movable[width:].nonzero()[0].tolist() if i in y]
        signs[width:][rows] = [int(y[i].p) for i in rows]
        rise, fall = may_rise.nonzero()[0], may_fall.nonzero()[0]
        return [*rise[signs[rise] > 0].tolist(), *fall[signs[fall] < 0].tolist()]

    def _reprice(self) -> None:
        """Price the objective; or in phase 1 the violations, of which any subset will do."""
        program, violations = self.program, self.violations
        if self._suspect in violations:
            violations = {self._suspect: violations[self._suspect]}
        gains, known = np.zeros(program.width, object) if violations else program.gains, {}
        for v, sign in violations.items():
            if v < program.width:
                gains[v] = sign
            else:
                known[v - program.width] = fmpq(-sign, program.row_scales[v - program.width])
        self.prices = self.price(gains, known)
        self.rates = self.improving_rates(self.prices)

    def _mask(self, variables: Iterable[int]) -> Mask:
        size = self.program.size
        mask = np.zeros(size, bool)
        mask[np.array([v for v in variables if 0 <= v < size], np.intp)] = True
        return mask

    def _factor(self, *, nonsingular: bool) -> Factors | LiftedBlock:
        program = self.program
        lines = ~self.basic[program.width :], self.basic[: program.width]
        factors = Factors(program.block(*lines), nonsingular=nonsingular)
        if not is_worth_lifting(factors, program.entries):
            return factors
        gains = {j: fmpq(gain) for j, gain in _non_zeros(program.gains)}
        return LiftedBlock(factors, program.block(*lines), gains)

    def _violations(self, variables: Iterable[int]) -> dict[int, int]:
        lower, upper, values = self.program.lower, self.program.upper, self._values
        violations = {}
        for v in variables:
            if lower[v] is not None and values[v] < lower[v]:
                violations[v] = 1
            elif upper[v] is not None and values[v] > upper[v]:
                violations[v] = -1
        return violations


def _non_zeros(numbers: Objects) -> Iterable[tuple[int, int]]:
    (places,) = numbers.nonzero()
    return zip(places.tolist(), numbers[places].tolist())
