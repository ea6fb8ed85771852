"""A command's outcome, and its way out: check the proof, save it, print, exit."""

import json
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NoReturn

import proofs_checks
from exactgame.certificates import Json
from exactgame.cli.status import Status
from exactgame.cli.terminal import write
from exactgame.errors import InputError, Undecided
from exactgame.formats.files import write_text
from exactgame.numbers import numeral


@dataclass(frozen=True)
class Report:
    """`lines` are for people and `data`, which may hold Fractions, is for `--json`."""

    lines: Iterable[str]
    data: Json
    certificate: Json | None = None
    status: Status = Status.OK


def deliver(
    report: Report,
    as_json: bool,
    certificate_file: str | None = None,
    inputs: Iterable[str | os.PathLike[str]] = (),
    *,
    saving: Iterable[str] = (),
    instead: Iterable[str] | None = None,
) -> NoReturn:
    """Nothing is saved or printed unless the checker accepts the certificate.

    `inputs` are the files that the command read, which the certificate must not replace.
    `saving` writes further files as it is iterated, and yields a line about each. `instead` is
    printed in place of the report.
    """
    closing = []
    if report.certificate is not None:
        confirm(report.certificate)
        closing = ["", "The proof was checked."]
        if certificate_file is not None:
            save_certificate(report.certificate, certificate_file, inputs)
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
    except proofs_checks.Rejected as reason:
        raise Undecided(
            f"the checker rejected the proof ({reason}), so no result is given; "
            "this is a fault in exactgame, please report it with your input"
        ) from None


def save_certificate(
    certificate: Json, path: str, inputs: Iterable[str | os.PathLike[str]] = ()
) -> None:
    if os.path.isfile(path) and any(os.path.samefile(path, source) for source in inputs):
        raise InputError(f"{path}: the certificate would replace an input; choose another name")
    write_text(path, certificate_text(certificate))


def certificate_text(certificate: Json) -> str:
    return json.dumps(certificate, separators=(",", ":")) + "\n"


def json_text(value: Any) -> str:
    """As `json.dumps`, with Fractions as "p/q" and integers of any length."""
    if isinstance(value, Fraction):
        return f'"{numeral(value)}"'
    if type(value) is int:
        return numeral(value)
    if isinstance(value, dict):
        members = (f"{json.dumps(key)}: {json_text(member)}" for key, member in value.items())
        return f"{{{', '.join(members)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(json_text, value))}]"
    return json.dumps(value)
