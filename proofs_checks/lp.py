"""Linear programs: optimal by complementary slackness, infeasible by Farkas, unbounded by a ray.

The *variables* are the columns x and then the row activities A x. Each has bounds.
Numbers are `Ratio`s, never reduced on the way. See docs/certificates/lp.md.
"""

from fractions import Fraction

from proofs_checks.algebra import show
from proofs_checks.reading import Field, Ratio
from proofs_checks.shortcuts.ratios import add, compare, sum_of_products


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
        if compare(add(total, d[j]), program.objective[j]):
            raise reduced_costs.reject(
                f"column {j} is not the objective less the duals' combination of the rows"
            )
    for v, (weight, _) in enumerate(d + y):
        if weight:
            bound = program.upper[v] if program.sense * weight > 0 else program.lower[v]
            evidence.require(
                bound is not None and not compare(variables[v], bound),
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
            low is not None and high is not None and compare(low, high) > 0,
            "these bounds do not cross",
        )
        return
    (farkas,) = evidence.fields("farkas")
    y = farkas.ratios(program.height)
    weights = program.combination(y) + [(-weight, denominator) for weight, denominator in y]
    terms = []
    for v, weight in enumerate(weights):
        if weight[0]:
            bound = program.lower[v] if weight[0] > 0 else program.upper[v]
            if bound is None:
                raise farkas.reject(f"relies on a bound that {program.name(v)} lacks")
            terms.append((bound, weight))
    least, _ = sum_of_products(terms)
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
        # A row is its columns and their entries.
        self.rows: list[tuple[list[int], list[Ratio]]] = []
        known: dict[str, Ratio] = {}
        for row in rows.items():
            columns, entries = row.fields("columns", "entries")
            indices = columns.indices(self.width)
            self.rows.append((indices, entries.numbers(Field.ratio, len(indices), known)))
        self.height = len(self.rows)
        self.lower, self.upper = (
            on_x.numbers(_bound, self.width, {}) + on_rows.numbers(_bound, self.height, {})
            for on_x, on_rows in ((lower, row_lower), (upper, row_upper))
        )

    def name(self, variable: int) -> str:
        return f"column {variable}" if variable < self.width else f"row {variable - self.width}"

    def objective_at(self, x: list[Ratio]) -> Fraction:
        """Without the constant."""
        return Fraction(*sum_of_products(zip(self.objective, x)))

    def variables(self, x: list[Ratio]) -> list[Ratio]:
        """x, then A x."""
        return x + [
            sum_of_products(zip(entries, map(x.__getitem__, columns)))
            for columns, entries in self.rows
        ]

    def combination(self, y: list[Ratio]) -> list[Ratio]:
        """y A."""
        terms: list[list[tuple[Ratio, Ratio]]] = [[] for _ in range(self.width)]
        for weight, (columns, entries) in zip(y, self.rows):
            if weight[0]:
                for j, entry in zip(columns, entries):
                    terms[j].append((entry, weight))
        return list(map(sum_of_products, terms))

    def require_feasible(self, variables: list[Ratio], point: Field) -> None:
        for v, (value, low, high) in enumerate(zip(variables, self.lower, self.upper)):
            if low is not None and compare(value, low) < 0:
                raise point.reject(f"{self.name(v)} is below its lower bound")
            if high is not None and compare(value, high) > 0:
                raise point.reject(f"{self.name(v)} is above its upper bound")


def _bound(stated: Field) -> Ratio | None:
    return None if stated.value is None else stated.ratio()
