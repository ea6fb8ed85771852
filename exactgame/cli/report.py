"""A command's outcome, and its way out: check the proof, save it, print, exit."""

import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NoReturn

import proofs_checks
from exactgame.certificates import Json
from exactgame.cli.json_output import json_text
from exactgame.cli.status import Status
from exactgame.cli.terminal import write
from exactgame.errors import Undecided
from exactgame.formats.files import write_text


@dataclass(frozen=True)
class Report:
    """`lines` are for people and `data`, which may hold Fractions, is for `--json`."""

    lines: Iterable[str]
    data: Json
    certificate: Json | None = None
    status: Status = Status.OK


def undecided(reason: Undecided, *unknown: str) -> Report:
    """`unknown` are the keys of the answer, which stay null."""
    data = {"status": "undecided", **dict.fromkeys(unknown), "reason": str(reason)}
    return Report([str(reason)], data, status=Status.UNDECIDED)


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
    closing = []
    if report.certificate is not None:
        confirm(report.certificate)
        closing = ["", "The proof was checked."]
        if certificate_file is not None:
            write_text(certificate_file, certificate_text(report.certificate))
            closing = ["", f"The proof was checked, and saved in {certificate_file}."]
    closing += saving
    if instead is not None:
        write(instead, sys.stdout)
    elif as_json:
        write([json_text(report.data)], sys.stdout)
    else:
        write([*report.lines, *closing], sys.stdout)
    sys.exit(report.status)


def confirm(certificate: Json) -> None:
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
