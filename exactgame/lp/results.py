"""The outcomes of a linear program, and their certificates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeAlias

from flint import fmpq

from exactgame.certificates import Json, certificate
from exactgame.lp.basis import Basis
from exactgame.lp.program import Bound, Exact, Program
from exactgame.numbers import Vector, numeral, numerals, readable
from exactgame.records import Record, abridged, sketch


class _SciPyNames(Record):
    """The fields of `scipy.optimize.linprog`'s result that most scripts read."""

    _labelled_by = "program"

    @property
    def success(self) -> bool:
        """Whether an optimum was found."""
        return isinstance(self, Optimal)

    @property
    def fun(self) -> Fraction | None:
        """The same as `objective`."""
        return self.objective if isinstance(self, Optimal) else None


@dataclass(frozen=True, repr=False)
class Optimal(_SciPyNames):
    """An optimal point x. The objective's coefficients are `duals . A + reduced_costs`.

    A dual or reduced cost is a shadow price of the bound at which its row or column rests.
    """

    status: ClassVar[Literal["optimal"]] = "optimal"
    objective: Fraction
    x: Vector
    basis: Basis
    program: Program = field(compare=False)
    _duals: Callable[[], Vector] = field(compare=False)
    _reduced_costs: Callable[[], Vector] = field(compare=False)

    _shown = ("status", "objective", "x")

    @cached_property
    def duals(self) -> Vector:
        return self._duals()

    @cached_property
    def reduced_costs(self) -> Vector:
        return self._reduced_costs()

    def to_pandas(self, dtype: Any = object) -> Any:
        """A frame of `x` and `reduced_cost` by variable: fractions, or `dtype=float`."""
        from exactgame.display import frames

        variables = frames.index(self.program.column_names or range(len(self.x)), "variable")
        return frames.frame(
            zip(self.x, self.reduced_costs), variables, ["x", "reduced_cost"], dtype
        )

    @property
    def certificate(self) -> Json:
        claim = {"objective": numeral(self.objective), "x": numerals(self.x)}
        evidence = {"duals": numerals(self.duals), "reduced_costs": numerals(self.reduced_costs)}
        return _certificate(self, claim, evidence)

    def _sentence(self) -> str:
        names = self.program.column_names
        point = _named(self.x, names) if names else f"x = {sketch(self.x)}"
        return f"optimal: objective {readable(self.objective)} at {point}"


@dataclass(frozen=True, repr=False)
class Infeasible(_SciPyNames):
    """No point meets the bounds.

    Either the variable `crossed` (columns first, then rows) has a lower bound above its upper, or
    the rows, weighted by `farkas`, add up to an inequality that no x within its bounds satisfies.
    A positive weight takes a row's upper bound, and a negative one its lower.
    """

    status: ClassVar[Literal["infeasible"]] = "infeasible"
    objective: ClassVar[None] = None
    x: ClassVar[None] = None
    farkas: Vector | None
    crossed: int | None
    basis: Basis
    program: Program = field(compare=False)

    _shown = ("status", "farkas", "crossed")

    @property
    def certificate(self) -> Json:
        if self.farkas is None:
            return _certificate(self, {}, {"crossed": self.crossed})
        return _certificate(self, {}, {"farkas": numerals(self.farkas)})

    def _sentence(self) -> str:
        if self.farkas is None:
            return f"infeasible: the bounds of {self._crossed_name()} cross"
        return f"infeasible: Farkas weights {_named(self.farkas, self.program.row_names)}"

    def _crossed_name(self) -> str:
        assert self.crossed is not None
        program, row = self.program, self.crossed - len(self.program.objective)
        names, index = (program.column_names, self.crossed) if row < 0 else (program.row_names, row)
        return names[index] if names else f"variable {self.crossed}"


@dataclass(frozen=True, repr=False)
class Unbounded(_SciPyNames):
    """`point + t * ray` is feasible for all t >= 0, and its objective improves with t."""

    status: ClassVar[Literal["unbounded"]] = "unbounded"
    objective: ClassVar[None] = None
    x: ClassVar[None] = None
    point: Vector
    ray: Vector
    basis: Basis
    program: Program = field(compare=False)

    _shown = ("status", "point", "ray")

    @property
    def certificate(self) -> Json:
        return _certificate(self, {}, {"point": numerals(self.point), "ray": numerals(self.ray)})

    def _sentence(self) -> str:
        names = self.program.column_names
        return f"unbounded: from {_named(self.point, names)} along {_named(self.ray, names)}"


@dataclass(frozen=True, repr=False)
class Unfinished(_SciPyNames):
    """The time limit passed first. Nothing is claimed; `reason` says how far the work got."""

    status: ClassVar[Literal["undecided"]] = "undecided"
    objective: ClassVar[None] = None
    x: ClassVar[None] = None
    certificate: ClassVar[None] = None
    reason: str
    program: Program = field(compare=False)

    _shown = ("status", "reason")

    def _sentence(self) -> str:
        return self.reason


Decided: TypeAlias = Optimal | Infeasible | Unbounded
ProgramOutcome: TypeAlias = Decided | Unfinished


def _named(values: Vector, names: Sequence[str] | None) -> str:
    if not names:
        return sketch(values)
    pairs = (f"{name} = {sketch(value)}" for name, value in zip(names, values))
    return f"({abridged(pairs, len(values))})"


def _certificate(outcome: Decided, claim: Json, evidence: Json) -> Json:
    program = outcome.program
    rows = []
    for row in program.rows:
        columns = sorted(int(j) for j, entry in row.items() if entry)
        rows.append({"columns": columns, "entries": [_numeral(row[j]) for j in columns]})
    problem = {
        "direction": "maximise" if program.maximise else "minimise",
        "objective": list(map(_numeral, program.objective)),
        "constant": _numeral(program.constant),
        "rows": rows,
        "row_lower": list(map(_bound, program.row_lower)),
        "row_upper": list(map(_bound, program.row_upper)),
        "lower": list(map(_bound, program.lower)),
        "upper": list(map(_bound, program.upper)),
    }
    return certificate("lp", problem, {"status": outcome.status, **claim}, evidence)


def _numeral(number: Exact) -> str:
    # FLINT prints p/q at any length.
    return str(number) if isinstance(number, fmpq) else numeral(number)


def _bound(bound: Bound) -> str | None:
    return None if bound is None else _numeral(bound)
