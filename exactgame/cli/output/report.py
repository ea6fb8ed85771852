"""A command's outcome, and its way out: check the proof, save it, print, exit."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NoReturn

import proofs_checks
from exactgame import budget
from exactgame.certificates import Json
from exactgame.cli.deadline import seconds_for_the_job, stop_the_clock
from exactgame.cli.output.terminal import write
from exactgame.cli.status import Status
from exactgame.errors import OutOfTime, Overdue, Undecided
from exactgame.formats.text.files import write_text
from exactgame.formats.text.json_output import json_text


@dataclass(frozen=True)
class Report:
    """`lines` are for people and `data`, which may hold Fractions, is for `--json`."""

    lines: Iterable[str]
    data: Json
    certificate: Json | None = None
    status: Status = Status.OK


def undecided(reason: Undecided | Overdue, *unknown: str) -> Report:
    """`unknown` are the keys of the answer, which stay null."""
    data: Json = dict.fromkeys(("status", *unknown))
    data |= {"status": "undecided", "reason": str(reason)}
    return Report([str(reason)], data, status=Status.UNDECIDED)


@contextmanager
def time_limited(as_json: bool, *unknown: str) -> Iterator[None]:
    """If the job inside passes `--time-limit`, the command ends as `undecided`."""
    try:
        with budget.time_limit(seconds_for_the_job()):
            yield
    except OutOfTime as reason:
        deliver(undecided(reason, *unknown), as_json)


def deliver(
    report: Report,
    as_json: bool,
    certificate_file: str | None = None,
    *,
    saving: Iterable[str] = (),
    instead: Iterable[str] | None = None,
) -> NoReturn:
    """Nothing is saved or printed unless the checker accepts the certificate.

    `saving` writes further files as it is iterated, and yields a line about each. `instead` is
    printed in place of the report.
    """
    try:
        confirm(report.certificate)
    except Overdue as reason:
        late = Undecided(f"{reason} before the proof was checked, so no result is given")
        stop_the_clock()
        deliver(undecided(late, *report.data), as_json)
    if instead is not None:
        lines = list(instead)
    else:
        lines = [json_text(report.data)] if as_json else list(report.lines)
    closing = []
    if report.certificate is not None:
        closing = ["", "The proof was checked."]
        if certificate_file is not None:
            write_text(certificate_file, certificate_text(report.certificate))
            closing = ["", f"The proof was checked, and saved in {certificate_file}."]
    closing += saving
    stop_the_clock()
    write(lines if as_json or instead is not None else lines + closing, sys.stdout)
    sys.exit(report.status)


def confirm(certificate: Json | None) -> None:
    if certificate is None:
        return
    try:
        proofs_checks.verify(certificate)
    except proofs_checks.TooCostly as reason:
        raise Undecided(f"{reason}, so no result is given") from None
    except proofs_checks.Rejected as reason:
        raise Undecided(
            f"the checker rejected the proof ({reason}), so no result is given; "
            "this is a fault in exactgame, please report it with your input"
        ) from None


def certificate_text(certificate: Json) -> str:
    return json.dumps(certificate, separators=(",", ":")) + "\n"
