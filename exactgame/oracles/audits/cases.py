"""The audit of an answer to a case, and of JSON Lines files of them in constant memory."""

import gzip
import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NoReturn, TypeAlias

from exactgame import budget, limits
from exactgame.errors import InputError, Undecided
from exactgame.formats.text.documents import distinct_members
from exactgame.formats.text.files import FilePath, check_path
from exactgame.formats.text.sizes import TOO_DEEP, check_document, check_nesting
from exactgame.frozen import FrozenDict
from exactgame.games.labelled import TrueIfHolds
from exactgame.numbers import describe, numeral, parse
from exactgame.oracles.audits.answers import Sheet, fields_of
from exactgame.oracles.audits.judging import BadAnswer, failure, read_tolerance
from exactgame.oracles.audits.kinds import KINDS
from exactgame.oracles.generate import OracleCase
from exactgame.records import Record

CaseOutcome: TypeAlias = Literal["passed", "failed", "missing", "stray", "undecided", "bad_case"]

# Keys of an answer that claim nothing.
_REMARKS = ("id", "kind", "notes")


@dataclass(frozen=True, repr=False)
class CaseAudit(TrueIfHolds):
    """True in an `if` exactly when there are no `faults`. `measures` are exact errors, by name."""

    faults: tuple[str, ...]
    measures: FrozenDict[str, Any] = field(default_factory=FrozenDict, hash=False)

    @property
    def holds(self) -> bool:
        return not self.faults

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


@dataclass(frozen=True, repr=False)
class CaseResult(Record):
    """What became of a case, or of a "stray" line of answers that belongs to none."""

    outcome: CaseOutcome
    id: str | None
    place: str
    faults: tuple[str, ...] = ()
    measures: FrozenDict[str, Any] = field(default_factory=FrozenDict, hash=False)


def audit_files(
    cases: FilePath,
    answers: FilePath,
    tolerance: Any = None,
    *,
    exact: bool = False,
    time_limit: Any = None,
) -> Iterator[CaseResult]:
    """Pair the lines by their ids, in any order. `time_limit` is in seconds, for each case."""
    bound = read_tolerance(tolerance)
    with budget.time_limit(time_limit):  # refuses a bad limit before it is blamed on a case
        pass

    def judge(name: str, case: dict[str, Any], place: str) -> CaseResult:
        query = "SELECT line, text FROM answers WHERE id = ? ORDER BY rowid LIMIT 2"
        given = store.execute(query, (json.dumps(name),)).fetchall()
        if not given:
            return CaseResult("missing", name, place, ("no answer has this id",))
        line, text = given[0]
        if len(given) > 1:
            fault = f"line {given[1][0]} answers this case again; give one answer"
            return CaseResult("failed", name, _place(answers, line), (fault,))
        found = audit_case(case, _identified(text)[1], bound, exact=exact)
        outcome: CaseOutcome = "passed" if found else "failed"
        return CaseResult(outcome, name, _place(answers, line), found.faults, found.measures)

    # A nameless database lives in a temporary file. It holds the answers until their cases come.
    with closing(sqlite3.connect("")) as store:
        store.execute("CREATE TABLE answers (id TEXT, line INTEGER, text TEXT)")
        store.execute("CREATE TABLE cases (id TEXT PRIMARY KEY, line INTEGER)")
        for line, text in _lines(answers):
            budget.checkpoint("answers", line)
            try:
                name, _ = _identified(text)
            except InputError as error:
                yield CaseResult("stray", None, _place(answers, line), (str(error),))
            else:
                store.execute(
                    "INSERT INTO answers VALUES (?, ?, ?)", (json.dumps(name), line, text)
                )
        store.execute("CREATE INDEX by_id ON answers (id)")
        done = 0
        for done, (line, text) in enumerate(_lines(cases), 1):
            budget.checkpoint("cases", done)
            place, known = _place(cases, line), None
            try:
                known, case = _identified(text)
                _register(store, known, line)
                with budget.time_limit(time_limit):
                    finding = judge(known, case, place)
            except InputError as error:
                finding = CaseResult("bad_case", known, place, (str(error),))
            except Undecided as error:
                finding = CaseResult("undecided", known, place, (str(error),))
            yield finding
        if not done:
            raise InputError.at(
                os.fspath(cases), "holds no cases", "`exactgame oracle` writes some"
            )
        unasked = (
            "SELECT id, line FROM answers WHERE id NOT IN (SELECT id FROM cases) ORDER BY rowid"
        )
        for key, line in store.execute(unasked):
            yield CaseResult(
                "stray", json.loads(key), _place(answers, line), ("no case has this id",)
            )


def _register(store: sqlite3.Connection, name: str, line: int) -> None:
    key = json.dumps(name)
    if earlier := store.execute("SELECT line FROM cases WHERE id = ?", (key,)).fetchone():
        raise InputError(f"line {earlier[0]} has the same id", "give each case its own")
    store.execute("INSERT INTO cases VALUES (?, ?)", (key, line))


def _place(path: FilePath, line: int) -> str:
    return f"{os.fspath(path)}:{line}"


def _lines(path: FilePath) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. A damaged byte spoils its own line and no other."""
    check_path(path)
    name = os.fspath(path)
    opener: Any = gzip.open if name.lower().endswith(".gz") else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", errors="replace") as file:
            for line, text in enumerate(iter(partial(file.readline, limits.FILE_BYTES), ""), 1):
                if len(text) == limits.FILE_BYTES:
                    raise InputError.at(
                        f"{name}:{line}", f"passes the limit of {len(text):,} characters"
                    )
                if "\0" in text and line == 1:
                    raise InputError.at(name, "the file is not UTF-8 text", "save it as UTF-8")
                if text.strip():
                    yield line, text
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError.at(name, "the file is not gzipped, or is damaged or cut short") from None
    except OSError as error:
        raise InputError.at(name, f"cannot be read: {error.strerror}") from None


def _identified(text: str) -> tuple[str, dict[str, Any]]:
    """A line's id and its object."""
    check_document(text)
    try:
        members = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"not JSON ({error.msg}, column {error.pos + 1})", "write one object on each line"
        ) from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    if text.count("[") + text.count("{") > limits.NESTING:
        check_nesting(members)
    name = members.get("id") if isinstance(members, dict) else None
    if type(name) not in (str, int):
        raise InputError('expected one object with an "id", which is text or a whole number')
    return numeral(name) if isinstance(name, int) else str(name), members


_DECODER = json.JSONDecoder(
    object_pairs_hook=distinct_members, parse_int=lambda digits: parse(digits)[0]
)
