"""The revised simplex method's basic solution: a factored basis instead of a tableau.

A row whose variable is nonbasic is *tight*. The basis is nonsingular exactly when the block of A
on the tight rows and the basic columns is, so only that block is factored.
"""

from collections.abc import Collection, Mapping

from flint import fmpq

from exactgame.lp.basis import Basis
from exactgame.lp.elimination import Factors, Vector
from exactgame.lp.scaled import ScaledProgram


class RevisedSolution:
    """A `BasicSolution` of a program whose bounds do not cross, from any proposed basis.

    The proposal is repaired: unknown, repeated and dependent variables are dropped, and row
    variables fill the gaps.
    """

    def __init__(self, program: ScaledProgram, start: Basis) -> None:
        self._program = program
        width, height = program.width, program.height
        self._variables = range(width + height)
        self._basic = set(self._variables).intersection(start.basic)
        self._factors = self._factor(nonsingular=False)
        self._basic = set(self._variables[width:]) - {width + i for i in self._factors.rows}
        self._basic.update(self._factors.columns)

        resting = {
            variable: self._resting_value(variable, variable in start.at_upper)
            for variable in self._variables
            if variable not in self._basic
        }
        self.values = self._complete(resting)
        # +1 for a variable below its lower bound, -1 above its upper: the gains of phase 1.
        self.violations = self._violations(self._basic)
        # From the last pricing: the objective is `duals . A x + reduced . x / denominator`.
        self.duals: list[fmpq] = []
        self.reduced: list[int] = []
        self.denominator = 1
        # From the last ratio test: the change of each variable in a unit step.
        self.direction: list[fmpq] = []
        self._limits: dict[int, fmpq] = {}

    @property
    def basis(self) -> Basis:
        """The current basis."""
        lower, upper = self._program.lower, self._program.upper
        at_upper = (
            v
            for v, bound in enumerate(upper)
            if bound is not None and v not in self._basic and self.values[v] == bound != lower[v]
        )
        return Basis(tuple(sorted(self._basic)), frozenset(at_upper))

    def improving(self) -> list[tuple[fmpq, int]]:
        """(rate, variable) for each nonbasic variable whose move improves the objective."""
        self._price(self.violations or self._program.gains)
        lower, upper, values = self._program.lower, self._program.upper, self.values
        width = self._program.width
        candidates = [
            (fmpq(abs(rate), self.denominator), j)
            for j, rate in enumerate(self.reduced)
            if rate and values[j] != (upper[j] if rate > 0 else lower[j])
        ]
        for i in self._factors.rows:
            dual, v = self.duals[i], width + i
            if dual and values[v] != (upper[v] if dual > 0 else lower[v]):
                # Per unit of the row as it was written, so that scaling does not sway the choice.
                candidates.append((abs(dual) * self._program.row_scales[i], v))
        return candidates

    def blocking(self, entering: int, /) -> list[tuple[fmpq, fmpq, int]]:
        """(room, speed, variable) for each variable that meets a bound at step room / speed.

        A variable outside its bounds stops on reaching them, and never if it moves further away.
        """
        program = self._program
        row = entering - program.width
        rate = self.reduced[entering] if row < 0 else self.duals[row]
        self.direction = self._complete({entering: fmpq(1 if rate > 0 else -1)})
        self._limits = {}
        blocks = []
        for v, change in enumerate(self.direction):
            if not change:
                continue
            rising = change > 0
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
        if step := (self._limits[leaving] - self.values[leaving]) / self.direction[leaving]:
            for v, change in enumerate(self.direction):
                if change:
                    self.values[v] += step * change
            self.violations = self._violations(self.violations)
        if entering != leaving:
            self._basic ^= {entering, leaving}
            self._factors = self._factor(nonsingular=True)

    def _factor(self, *, nonsingular: bool) -> Factors:
        basic, width = self._basic, self._program.width
        block = {
            i: {j: a for j, a in row.items() if j in basic}
            for i, row in enumerate(self._program.rows)
            if width + i not in basic
        }
        return Factors(block, nonsingular=nonsingular)

    def _resting_value(self, variable: int, at_upper: bool) -> fmpq:
        low, high = self._program.lower[variable], self._program.upper[variable]
        if high is not None and (at_upper or low is None):
            return high
        return fmpq() if low is None else low

    def _violations(self, variables: Collection[int]) -> dict[int, int]:
        violations = {}
        for v in variables:
            low, high = self._program.lower[v], self._program.upper[v]
            if low is not None and self.values[v] < low:
                violations[v] = 1
            elif high is not None and self.values[v] > high:
                violations[v] = -1
        return violations

    def _complete(self, nonbasic: Vector) -> list[fmpq]:
        """All variables (x, A x), given the nonbasic ones that are not zero."""
        program, zero = self._program, fmpq()
        x = [nonbasic.get(j, zero) for j in range(program.width)]
        known = program.times(x)
        right = {i: nonbasic.get(program.width + i, zero) - known[i] for i in self._factors.rows}
        for j, value in self._factors.solve(right).items():
            x[j] = value
        return x + program.times(x)

    def _price(self, gains: Mapping[int, int]) -> None:
        """Write the objective in terms of the nonbasic variables.

        The multipliers y make `gains . x - y A x` free of basic columns. A basic row with a gain
        of its own, which happens only in phase 1, cancels it with the opposite multiplier.
        """
        program, width = self._program, self._program.width
        y = [fmpq()] * program.height
        for v, gain in gains.items():
            if v >= width:
                y[v - width] = fmpq(-gain)
        known, _ = program.combination(y)
        right = {j: fmpq(gains.get(j, 0) - known[j]) for j in self._factors.columns}
        for i, value in self._factors.solve_transposed(right).items():
            y[i] = value
        sums, self.denominator = program.combination(y)
        self.reduced = [gains.get(j, 0) * self.denominator - s for j, s in enumerate(sums)]
        self.duals = y
