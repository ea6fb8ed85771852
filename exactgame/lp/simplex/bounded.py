"""A small or dense program with any bounds, solved on an integer tableau without floating point."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from itertools import chain
from operator import mul

from exactgame.lp.basis import Basis
from exactgame.lp.program import Exact, Program
from exactgame.lp.results import Decided, Infeasible, Optimal, Unbounded
from exactgame.lp.simplex.pivoting import improve
from exactgame.lp.simplex.tableau import Tableau
from exactgame.matrix_input.dense import common_multiple
from exactgame.numbers import dot, unscaled

# A pivot rewrites every cell, with numbers as long as a minor. Past so many cells, or minors of so
# many bits, it is quicker to factor the basis afresh.
MOST_CELLS, MOST_BITS = 2600, 2000


def solve_bounded(program: Program) -> Decided | None:
    """The outcome, from the basis of the row variables; None if a tableau would be slow."""
    width, height = len(program.objective), len(program.rows)
    if (width + 1) * (height + 1) > MOST_CELLS:
        return None
    lines = [*([row.get(j, 0) for j in range(width)] for row in program.rows), program.objective]
    bounds = [*program.lower, *program.row_lower], [*program.upper, *program.row_upper]
    bits = MOST_BITS // (min(width, height) + 1)
    unit = common_denominator(filter(None, chain(*bounds)), MOST_BITS)
    scales = list(filter(None, [common_denominator(line, bits) for line in lines]))
    if unit is None or len(scales) < len(lines):
        return None
    rows = [[times(entry, scale) for entry in line] for line, scale in zip(lines, scales)]
    if max(map(abs, chain(*rows)), default=0).bit_length() > bits:
        return None
    if not program.maximise:
        rows[-1], scales[-1] = [-cost for cost in rows[-1]], -scales[-1]
    gain_scale, scales = scales[-1], [1] * width + scales[:-1]
    lower, upper = (
        [None if bound is None else times(bound, unit * s) for bound, s in zip(side, scales)]
        for side in bounds
    )
    for v, (low, high) in enumerate(zip(lower, upper)):
        if low is not None and high is not None and low > high:
            return Infeasible(None, v, Basis(tuple(range(width, width + height))), program)

    solution = _BoundedSolution(rows, lower, upper)
    endless = improve(solution)
    denominator, basis = solution.tableau.denominator, solution.basis()
    x = unscaled(solution.values()[:width], denominator * unit)
    if endless is not None:
        ray = unscaled(solution.direction(endless)[:width], denominator)
        return Unbounded(x, ray, basis, program)
    weights = list(map(mul, solution.multipliers(), scales))
    if solution.violations:
        return Infeasible(unscaled(weights[width:], denominator), None, basis, program)
    gain = Fraction(solution.tableau.rows[-1][-1], denominator * unit * gain_scale)
    constant = program.constant
    return Optimal(
        gain + Fraction(int(constant.numerator), int(constant.denominator)) if constant else gain,
        x,
        basis,
        program,
        partial(unscaled, weights[width:], denominator * gain_scale),
        partial(unscaled, weights[:width], denominator * gain_scale),
    )


def common_denominator(numbers: Iterable[Exact], most_bits: int) -> int | None:
    return common_multiple({int(n.denominator) for n in numbers if type(n) is not int}, most_bits)


def times(number: Exact, multiple: int) -> int:
    """The product with a multiple of the number's denominator."""
    if type(number) is int:
        return number * multiple
    return int(number.numerator) * (multiple // int(number.denominator))


class _BoundedSolution:
    """A `BasicSolution` whose variables are x and then `rows @ x`; the last row is the objective.

    Nonbasic variables are at their place in `resting`. The tableau's last column, which would be
    all 0, holds the values of the basic ones, times the denominator.
    """

    def __init__(self, rows: list[list[int]], lower: list[int | None], upper: list[int | None]):
        self.tableau = Tableau([[-entry for entry in row] + [0] for row in rows])
        self.lower, self.upper = lower, upper
        self.resting = [(high or 0) if low is None else low for low, high in zip(lower, upper)]
        self._settle()

    def _settle(self) -> None:
        """Work out the basic values, their violations, and the costs of the current phase."""
        tableau, denominator = self.tableau, self.tableau.denominator
        point = [-self.resting[v] for v in tableau.nonbasic]
        for row in tableau.rows:
            row[-1] = dot(row, point)
        # +1 for a variable below its lower bound, -1 above its upper: the gains of phase 1.
        self.violations: dict[int, int] = {}
        violated = []
        for v, row in zip(tableau.basic, tableau.rows):
            low, high = self.lower[v], self.upper[v]
            if low is not None and row[-1] < low * denominator:
                self.violations[v] = 1
                violated.append(row)
            elif high is not None and row[-1] > high * denominator:
                self.violations[v] = -1
                violated.append([-entry for entry in row])
        costs = map(sum, zip(*violated)) if violated else tableau.rows[-1]
        self.rates = {v: -cost for v, cost in zip(tableau.nonbasic, costs) if cost}

    def improving(self) -> list[tuple[int, int]]:
        return [
            (abs(rate), v)
            for v, rate in self.rates.items()
            if self.resting[v] != (self.upper if rate > 0 else self.lower)[v]
        ]

    def direction(self, entering: int) -> list[int]:
        """Each variable's change, times the denominator, in a unit step that improves."""
        tableau, sign = self.tableau, 1 if self.rates[entering] > 0 else -1
        j, changes = tableau.nonbasic.index(entering), [0] * len(self.resting)
        changes[entering] = sign * tableau.denominator
        for v, row in zip(tableau.basic, tableau.rows):
            changes[v] = -sign * row[j]
        return changes

    def blocking(self, entering: int, /) -> list[tuple[int, int, int]]:
        """A variable outside its bounds stops on reaching them, and never if it moves away."""
        values, denominator = self.values(), self.tableau.denominator
        self._limits: dict[int, int] = {}
        blocks = []
        for v, change in enumerate(self.direction(entering)):
            violation = self.violations.get(v, 0)
            if change and change * violation >= 0:
                limit = (self.upper if (change > 0) != bool(violation) else self.lower)[v]
                if limit is not None:
                    self._limits[v] = limit
                    blocks.append((abs(limit * denominator - values[v]), abs(change), v))
        return blocks

    def pivot(self, entering: int, leaving: int, /) -> None:
        self.resting[leaving] = self._limits[leaving]
        if entering != leaving:
            self.tableau.pivot(entering, leaving)
        self._settle()

    def values(self) -> list[int]:
        """Of all the variables, times the denominator."""
        values = [place * self.tableau.denominator for place in self.resting]
        for v, row in zip(self.tableau.basic, self.tableau.rows):
            values[v] = row[-1]
        return values

    def multipliers(self) -> list[int]:
        """The objective's weights on the variables; in phase 1, those of a sum that is always 0."""
        weights = [self.rates.get(v, 0) for v in range(len(self.resting))]
        for v, sign in self.violations.items():
            weights[v] = -sign * self.tableau.denominator
        return weights

    def basis(self) -> Basis:
        high = (
            v for v in self.tableau.nonbasic if self.lower[v] != self.resting[v] == self.upper[v]
        )
        return Basis(tuple(sorted(self.tableau.basic)), frozenset(high))
