"""The audit of one answer to one case."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

from exactgame.errors import InputError
from exactgame.frozen import FrozenDict
from exactgame.numbers import describe
from exactgame.oracles.audits.answers import fields_of
from exactgame.oracles.audits.judging import BadAnswer, failure, read_tolerance
from exactgame.oracles.audits.kinds import KINDS
from exactgame.oracles.audits.sheet import Sheet
from exactgame.oracles.generate import OracleCase
from exactgame.records import Record

# Keys of an answer that claim nothing.
_REMARKS = ("id", "kind", "notes")


@dataclass(frozen=True, repr=False)
class CaseAudit(Record):
    """True in an `if` exactly when there are no `faults`. `measures` are exact errors, by name."""

    faults: tuple[str, ...]
    measures: FrozenDict[str, Any] = field(default_factory=FrozenDict, hash=False)

    @property
    def holds(self) -> bool:
        return not self.faults

    def __bool__(self) -> bool:
        return self.holds

    def _sentence(self) -> str:
        return failure(self.faults) if self.faults else "passes"


class _Input(dict[str, Any]):
    def __init__(self, given: Mapping[str, Any]) -> None:
        super().__init__({k: _Input(v) if isinstance(v, Mapping) else v for k, v in given.items()})

    def __missing__(self, key: str) -> NoReturn:
        raise InputError.at("input", f"{key!r} is missing")


def audit_case(
    case: OracleCase | Mapping[str, Any], answer: Any, tolerance: Any = None, *, exact: bool = False
) -> CaseAudit:
    """Judge an answer, which has some of the keys of the case's `expected`, by the case's input.

    The answer may also be our own result for the case's problem.
    A bad answer fails; only a bad case raises. `exact` adds the solution that is approximated.

    >>> case = {"kind": "zero_sum", "input": {"A": [[2, -1], [-1, 1]]}}
    >>> audit_case(case, {"value": 0.25}, tolerance=0.01).faults
    ('value should be 1/5: an error of 1/20',)
    """
    bound = read_tolerance(tolerance)
    if isinstance(case, OracleCase):
        case = {"kind": case.kind, "input": case.input, "expected": case.expected}
    if not isinstance(case, Mapping) or not isinstance(case.get("input"), Mapping):
        raise InputError('a case is an object with a "kind" and an object "input"')
    kind = case.get("kind")
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError.at(
            "kind", f"{describe(kind)} is unknown", f"use one of {', '.join(KINDS)}"
        )
    if (fields := fields_of(answer, kind)) is None:
        return CaseAudit((f"the answer is {describe(answer)}, not an object",))
    claims = {key: value for key, value in fields.items() if key not in _REMARKS}
    if "error" in claims:
        return CaseAudit((f"the solver reported an error: {claims['error']}",))
    sheet = Sheet(claims, case.get("expected"), bound, exact)
    try:
        KINDS[kind](_Input(case["input"]), sheet)
    except BadAnswer as error:
        return CaseAudit((*sheet.faults, str(error)), FrozenDict(sheet.measures))
    if sheet.unread or not claims:
        what = f"{describe(next(iter(sheet.unread)))} cannot be judged" if claims else "it is empty"
        sheet.faults.append(f"{what}; an answer of this kind has {', '.join(sheet.known)}")
    return CaseAudit(tuple(sheet.faults), FrozenDict(sheet.measures))
