"""The audit of an answer to a linear program."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from numbers import Integral
from typing import Any, Literal

from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.labels import aligned
from exactgame.lp.program import Bound, Exact, Program
from exactgame.lp.results import Decided
from exactgame.lp.solve import solve_lp
from exactgame.numbers import ZERO, Vector, brief, describe, dot, positive, rational, scaled
from exactgame.oracles.audits.answers import outcome_of
from exactgame.oracles.audits.judging import (
    NEAR,
    BadAnswer,
    Judgement,
    distance,
    read_number,
    read_point,
    read_tolerance,
    reading_answer,
)
from exactgame.oracles.audits.nearest import RangedRow, project
from exactgame.records import Record

_SCIPY_STATUSES = {0: "optimal", 2: "infeasible", 3: "unbounded"}


@dataclass(frozen=True, repr=False)
class BoundViolation(Record):
    """The row or variable at `index` passes its `side` bound, which is `bound`, by `amount`."""

    kind: Literal["row", "variable"]
    index: int
    side: Literal["lower", "upper"]
    bound: Fraction
    amount: Fraction


@dataclass(frozen=True, repr=False)
class ProgramAudit(Judgement):
    """`status`, `x` and `objective` are as claimed. `violations` has the largest first."""

    program: Program
    tolerance: Fraction
    status: str
    x: Vector | None
    objective: Fraction | None
    violations: tuple[BoundViolation, ...]

    _shown = ("holds", "status", "x", "objective", "violations", "tolerance")
    _labelled_by = "program"

    @property
    def violation(self) -> Fraction:
        """The most by which x passes a bound of a row or a variable."""
        return self.violations[0].amount if self.violations else ZERO

    @cached_property
    def solution(self) -> Decided:
        """The program's true outcome."""
        return solve_lp(self.program)

    @cached_property
    def gap(self) -> Fraction | None:
        """How far the objective at x is from the optimum, on either side."""
        if self.x is None or self.solution.objective is None:
            return None
        attained = _activity(enumerate(self.program.objective), *scaled(self.x))
        return abs(attained + rational(self.program.constant) - self.solution.objective)

    @property
    def objective_error(self) -> Fraction | None:
        """How far the claimed objective is from the optimum; `gap` if none was claimed."""
        if self.objective is None or self.solution.objective is None:
            return self.gap
        return abs(self.objective - self.solution.objective)

    @cached_property
    def exact(self) -> Vector | None:
        """The nearest optimal point, if it is within a hundredth of 1 or of x's largest entry."""
        return self.nearest(NEAR * max([Fraction(1), *map(abs, self.x or ())]))

    @property
    def distance(self) -> Fraction | None:
        """The largest difference between an entry of x and that of `exact`."""
        return None if self.x is None or self.exact is None else distance(self.x, self.exact)

    def nearest(self, radius: Any) -> Vector | None:
        """The nearest optimal point, if no entry of it differs by more than `radius`."""
        radius = positive(radius, "radius", "decimal")
        program, optimum = self.program, self.solution.objective
        if self.x is None or optimum is None:
            return None
        if not self.violations and not self.gap:
            return self.x
        level = optimum - rational(program.constant)
        face: list[RangedRow] = [*zip(program.rows, program.row_lower, program.row_upper)]
        face.append((dict(enumerate(program.objective)), level, level))
        found = project(self.x, face, program.lower, program.upper)
        return found.point if found and found.distance <= radius else None

    @property
    def certificate(self) -> Json:
        """The proof of the true outcome."""
        return self.solution.certificate

    def _faults(self) -> Iterator[str]:
        if self.violation > self.tolerance:
            yield self._describe(self.violations[0])
        if self.status != self.solution.status:
            truth = "has an optimum" if self.solution.success else f"is {self.solution.status}"
            yield f"the answer says {self.status}, but the program {truth}"
        if (optimum := self.solution.objective) is None:
            return
        if self.gap is not None and self.gap > self.tolerance:
            yield f"the objective at x misses the optimum {brief(optimum)} by {brief(self.gap)}"
        if self.objective is not None and (error := abs(self.objective - optimum)) > self.tolerance:
            claimed = brief(self.objective)
            yield f"the optimum is {brief(optimum)}, not {claimed}: an error of {brief(error)}"

    def _describe(self, worst: BoundViolation) -> str:
        names = self.program.row_names if worst.kind == "row" else self.program.column_names
        name = worst.index if names is None else repr(names[worst.index])
        where = "below" if worst.side == "lower" else "above"
        return (
            f"{worst.kind} {name} is {where} its {worst.side} bound {brief(worst.bound)} "
            f"by {brief(worst.amount)}"
        )

    def _measures(self) -> str:
        if self.objective_error is None:
            return self.status
        error = f"objective error {brief(self.objective_error)}"
        return error if self.x is None else f"violation {brief(self.violation)}, {error}"


def audit_lp(
    program: Program,
    x: Any = None,
    *,
    objective: Any = None,
    status: Any = "optimal",
    tolerance: Any = None,
) -> ProgramAudit:
    """Judge a point, an objective and a status, which is a word or one of SciPy's codes.

    The status must be right. The violation, and the errors in the objective at x and as claimed,
    must be at most `tolerance`. With a status other than "optimal", x and the objective are unused.
    A result of `solve_lp` or `linprog`, ours or SciPy's, may stand for all three.

    >>> program = Program([1, 1], [{0: 3, 1: 2}], [1], [None], [0, 0], [None, None])
    >>> audit_lp(program, [0.25, 0], tolerance=0.1)
    <fails: row 0 is below its lower bound 1 by 1/4>
    """
    if not isinstance(program, Program):
        raise InputError.at("program", f"expected a Program, got {describe(program)}")
    if outcome := outcome_of(x):
        names = getattr(getattr(x, "program", None), "column_names", None)
        x, status = outcome["x"], outcome["status"] if status == "optimal" else status
        objective = outcome["objective"] if objective is None else objective
        if x is not None and names is not None and program.column_names is not None:
            x = x if list(names) == list(program.column_names) else dict(zip(names, x))
    bound, status = read_tolerance(tolerance), _read_status(status)
    if status != "optimal":
        return ProgramAudit(program, bound, status, None, None, ())
    if x is None and objective is None:
        raise BadAnswer.at("x", "an optimal answer needs a point or an objective")
    point = None if x is None else _read_x(program, x)
    claimed = None if objective is None else read_number(objective, "objective")
    found = () if point is None else _violations(program, point)
    worst_first = tuple(sorted(found, key=lambda violation: -violation.amount))
    return ProgramAudit(program, bound, status, point, claimed, worst_first)


def _read_x(program: Program, x: Any) -> Vector:
    count, names = len(program.objective), program.column_names
    labels = None if names is None else tuple(map(str, names))
    with reading_answer():
        return read_point(aligned(x, labels, count, "x", "variables"), "x", count)


def _read_status(status: Any) -> str:
    if isinstance(status, Integral) and not isinstance(status, bool):
        status = _SCIPY_STATUSES.get(int(status), status)
    if not isinstance(status, str) or status.lower() not in _SCIPY_STATUSES.values():
        raise BadAnswer.at(
            "status", f'{describe(status)} is none of "optimal", "infeasible" and "unbounded"'
        )
    return status.lower()


def _violations(program: Program, x: Vector) -> Iterator[BoundViolation]:
    numerators, denominator = scaled(x)
    for i, row in enumerate(program.rows):
        activity = _activity(row.items(), numerators, denominator)
        yield from _outside("row", i, activity, program.row_lower[i], program.row_upper[i])
    for j, entry in enumerate(x):
        yield from _outside("variable", j, entry, program.lower[j], program.upper[j])


def _activity(row: Iterable[tuple[int, Exact]], numerators: list[int], below: int) -> Fraction:
    terms = [(entry, numerators[j]) for j, entry in row if numerators[j]]
    entries, scale = scaled([rational(entry) for entry, _ in terms])
    return Fraction(dot(entries, (numerator for _, numerator in terms)), scale * below)


def _outside(
    kind: Literal["row", "variable"], index: int, value: Fraction, lower: Bound, upper: Bound
) -> Iterator[BoundViolation]:
    if lower is not None and value < (bound := rational(lower)):
        yield BoundViolation(kind, index, "lower", bound, bound - value)
    if upper is not None and value > (bound := rational(upper)):
        yield BoundViolation(kind, index, "upper", bound, value - bound)
