"""The certificates, studies and reports that `claims`, `falsify` and `prove` check and save."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from exactgame.certificates import Json, bundle
from exactgame.claims.entry import EntryResult
from exactgame.cli.output.pages import page_format
from exactgame.cli.output.report import certificate_text, confirm
from exactgame.cli.reports.referee import referee_page
from exactgame.cli.reports.verdicts import shown
from exactgame.errors import InputError
from exactgame.formats.text.files import write_bytes, write_text


def confirm_all(results: Sequence[EntryResult]) -> None:
    """Entries that share a theorem share its verdict, which is checked once."""
    for part in {id(part): part for result in results for _, part in result.parts}.values():
        confirm(part.certificate)


def save_findings(results: Sequence[EntryResult], given: dict[str, Any]) -> Iterator[str]:
    """Write what `--certificate` and `--output` ask for, and say what became of each."""
    if (path := given["certificate_file"]) is not None:
        if proofs := [proof for result in results if (proof := result.verdict.certificate)]:
            write_text(path, certificate_text(bundle(proofs) if proofs[1:] else proofs[0]))
            yield f"The certificate was checked, and saved in {path}."
        else:
            yield f"There is no certificate, so {path} was not written."
    if (path := given["output"]) is not None:
        for result in sorted(results, key=lambda result: not result.verdict.counterexample):
            if (found := shown(result.verdict)) and (study := found.study):
                write_text(path, study)
                yield f"The study for {result.entry.id} was saved in {path}."
                return
        yield f"There is no study, so {path} was not written."


def save_report(
    results: Sequence[EntryResult], given: dict[str, Any], source: str = ""
) -> list[str]:
    """Write what `--report` asks for. `source` is the user's file, if the results come from one."""
    if (path := given["report"]) is None:
        return []
    text = page_format(path, "--report")(referee_page(results, given, os.path.basename(source)))
    write_text(path, text.encode(errors="backslashreplace").decode())
    return [f"The report was saved in {path}."]


def save_by_id(results: Sequence[EntryResult], data: list[Json]) -> Iterator[str]:
    """Save each refutation or proof under a name made from its id, and enter that in its data."""
    for result, entry in zip(results, data):
        settled = result.verdict.counterexample or (result.verdict and result.entry.proofs)
        if settled and not result.unexpected and (proof := result.verdict.certificate):
            try:
                name = _save_beside(result.entry.id, certificate_text(proof).encode())
            except (InputError, OSError) as error:
                yield f"The certificate cannot be saved here ({error}); use --certificate."
            else:
                entry["certificate_file"] = name
                yield f"The certificate was checked, and saved in {name}."


def _save_beside(id: str, contents: bytes) -> str:
    """The first name that is free, or that holds these very contents. Nothing is replaced."""
    stem = re.sub(r"[^\w.-]", "-", id)
    numbers = count(2)
    path = Path(f"{stem}.certificate.json")
    while os.path.lexists(path):
        same_size = path.is_file() and path.stat().st_size == len(contents)
        if same_size and path.read_bytes() == contents:
            return path.name
        path = Path(f"{stem}.certificate-{next(numbers)}.json")
    write_bytes(path, contents)
    return path.name
