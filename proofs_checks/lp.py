"""Linear programs: optimal by complementary slackness, infeasible by Farkas, unbounded by a ray.

The *variables* are the columns x and then the row activities A x. Each has bounds.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import TypeAlias

from proofs_checks.algebra import show
from proofs_checks.reading import Field, Ratio, over_common_denominator

# A number over a positive denominator. Reducing long sums to lowest terms would take most of the
# time, so they are compared by cross-multiplying instead.
Quotient: TypeAlias = tuple[int | Fraction, int]

# A vector's common denominator may be this many times as long as its longest, and a little more.
# Unrelated denominators would otherwise make every entry as long as all of them together.
GROWTH, SPARE_BITS = 30, 1000


def check(problem: Field, claim: Field, evidence: Field) -> str:
    program = _Program(problem)
    status, rest = claim.split("status")
    match status.choice("optimal", "infeasible", "unbounded"):
        case "optimal":
            value = show(_check_optimal(program, rest, evidence))
            extremum = "maximum" if program.sense > 0 else "minimum"
            return f"The linear program has the {extremum} {value}, attained at the stated point."
        case "infeasible":
            rest.fields()
            _check_infeasible(program, evidence)
            return "The linear program is infeasible."
        case _:
            rest.fields()
            _check_unbounded(program, evidence)
            return "The linear program is feasible and unbounded."


def _check_optimal(program: "_Program", claim: Field, evidence: Field) -> Fraction:
    """The objective is a weighted sum of variables, each at the bound that its weight favours."""
    value, point = claim.fields("objective", "x")
    duals, reduced_costs = evidence.fields("duals", "reduced_costs")
    x = point.ratios(program.width)
    y, d = duals.ratios(program.height), reduced_costs.ratios(program.width)
    variables = program.variables(x)
    program.require_feasible(variables, point)
    optimum = program.objective_at(x) + program.constant
    value.require(value.rational() == optimum, "is not the objective at x")
    for j, total in enumerate(program.combination(y)):
        (cost, scale), (reduced, denominator) = program.objective[j], d[j]
        if _compare(total, (cost * denominator - reduced * scale, scale * denominator)):
            raise reduced_costs.reject(
                f"column {j} is not the objective less the duals' combination of the rows"
            )
    for v, (weight, _) in enumerate(d + y):
        if weight:
            bound = program.upper[v] if program.sense * weight > 0 else program.lower[v]
            evidence.require(
                bound is not None and not _compare(variables[v], bound),
                f"{program.name(v)} has a multiplier but is not at the bound that it favours",
            )
    return optimum


def _check_infeasible(program: "_Program", evidence: Field) -> None:
    """(y A) . x - y . (A x) is zero, yet the bounds make it positive."""
    if evidence.has("crossed"):
        (crossed,) = evidence.fields("crossed")
        v = crossed.index(program.width + program.height)
        low, high = program.lower[v], program.upper[v]
        crossed.require(
            low is not None and high is not None and _compare(low, high) > 0,
            "these bounds do not cross",
        )
        return
    (farkas,) = evidence.fields("farkas")
    y = farkas.ratios(program.height)
    weights = program.combination(y) + [(-weight, denominator) for weight, denominator in y]
    common = lcm(*{denominator for _, denominator in weights})
    least = Fraction(0)
    for v, (numerator, denominator) in enumerate(weights):
        if numerator:
            bound = program.lower[v] if numerator > 0 else program.upper[v]
            if bound is None:
                raise farkas.reject(f"relies on a bound that {program.name(v)} lacks")
            least += numerator * (common // denominator) * Fraction(*bound)
    farkas.require(least > 0, "the weighted rows give no contradiction")


def _check_unbounded(program: "_Program", evidence: Field) -> None:
    """From a feasible point, the ray improves the objective and moves towards no bound."""
    point, ray = evidence.fields("point", "ray")
    program.require_feasible(program.variables(point.ratios(program.width)), point)
    direction = ray.ratios(program.width)
    for v, (change, _) in enumerate(program.variables(direction)):
        ahead = program.upper[v] if change > 0 else program.lower[v]
        ray.require(not change or ahead is None, f"{program.name(v)} runs into a bound")
    gain = program.objective_at(direction)
    ray.require(program.sense * gain > 0, "does not improve the objective")


class _Program:
    def __init__(self, problem: Field) -> None:
        direction, objective, constant, rows, row_lower, row_upper, lower, upper = problem.fields(
            "direction", "objective", "constant", "rows", "row_lower", "row_upper", "lower", "upper"
        )
        self.sense = 1 if direction.choice("minimise", "maximise") == "maximise" else -1
        self.objective, self.constant = objective.ratios(), constant.rational()
        self.width = len(self.objective)
        # A row is its columns, its numerators and their common denominator.
        self.rows: list[tuple[list[int], list[int], int]] = []
        known: dict[str, Ratio] = {}
        for row in rows.items():
            columns, entries = row.fields("columns", "entries")
            indices = columns.indices(self.width)
            ratios = entries.numbers(Field.ratio, len(indices), known)
            self.rows.append((indices, *over_common_denominator(ratios)))
        self.height = len(self.rows)
        self.lower = _bounds(lower.items(self.width) + row_lower.items(self.height), known)
        self.upper = _bounds(upper.items(self.width) + row_upper.items(self.height), known)

    def name(self, variable: int) -> str:
        return f"column {variable}" if variable < self.width else f"row {variable - self.width}"

    def objective_at(self, x: list[Ratio]) -> Fraction:
        """Without the constant."""
        costs, scale = over_common_denominator(self.objective)
        numerators, common = _over_one_denominator(x)
        return Fraction(sum(c * n for c, n in zip(costs, numerators) if c), scale * common)

    def variables(self, x: list[Ratio]) -> list[Quotient]:
        """x, then A x."""
        numerators, common = _over_one_denominator(x)
        activities = [
            (sum(a * numerators[j] for j, a in zip(columns, entries)), scale * common)
            for columns, entries, scale in self.rows
        ]
        return [*x, *activities]

    def combination(self, y: list[Ratio]) -> list[Quotient]:
        """y A."""
        weights, common = _over_one_denominator(
            [(p, q * scale if p else 1) for (p, q), (_, _, scale) in zip(y, self.rows)]
        )
        sums: list[int | Fraction] = [0] * self.width
        for weight, (columns, entries, _) in zip(weights, self.rows):
            if weight:
                for j, a in zip(columns, entries):
                    sums[j] += weight * a
        return [(total, common) for total in sums]

    def require_feasible(self, variables: list[Quotient], point: Field) -> None:
        for v, (value, low, high) in enumerate(zip(variables, self.lower, self.upper)):
            if low is not None and _compare(value, low) < 0:
                raise point.reject(f"{self.name(v)} is below its lower bound")
            if high is not None and _compare(value, high) > 0:
                raise point.reject(f"{self.name(v)} is above its upper bound")


def _over_one_denominator(vector: list[Ratio]) -> tuple[Sequence[int | Fraction], int]:
    """Integer numerators if they are short enough, and otherwise the vector itself over 1."""
    denominators = {denominator for _, denominator in vector}
    common = max(denominators, default=1)
    allowed = GROWTH * common.bit_length() + SPARE_BITS
    for denominator in denominators:
        if common % denominator and (common := lcm(common, denominator)).bit_length() > allowed:
            return [Fraction(*entry) for entry in vector], 1
    return [numerator * (common // denominator) for numerator, denominator in vector], common


def _bounds(bounds: Iterable[Field], known: dict[str, Ratio]) -> list[Ratio | None]:
    """`known` remembers the numerals, since most bounds are the same."""

    def read(bound: Field) -> Ratio:
        text = bound.value if isinstance(bound.value, str) else ""
        if text not in known:
            known[text] = bound.ratio()
        return known[text]

    return [None if bound.value is None else read(bound) for bound in bounds]


def _compare(left: Quotient, right: Quotient) -> int | Fraction:
    """A number with the sign of left - right."""
    return left[0] * right[1] - right[0] * left[1]
