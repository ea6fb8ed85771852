"""`exactgame oracle`."""

import sys
from collections.abc import Iterable
from typing import Any

import click

from exactgame.cli.arguments import options
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.output.terminal import erase_progress, write
from exactgame.errors import InputError
from exactgame.formats.text.json_output import json_text
from exactgame.formats.wording import plural
from exactgame.oracles.exports import ANSWERS_FILE, json_line, write_folder, write_pytest
from exactgame.oracles.generate import OracleCase, oracle_cases
from exactgame.oracles.generators.request import FAMILIES, KINDS, LEARNERS

_DIFFICULTIES = dict.fromkeys(name for kind in KINDS.values() for name in kind.difficulties)


@click.command("oracle", epilog=f"KIND is one of {', '.join(KINDS)}.")
@click.argument("kind")
@options.whole_number("--count", "The number of cases. Default: 10.", default="10")
@options.whole_number("--seed", "Which sequence of cases. Default: 0.", default="0")
@options.whole_number("--start", "Begin at case N, counted from 0.", default="0")
@click.option("--size", metavar="RxC", help="Rows and columns, as 5 or 5x7. Default: small.")
@click.option("--difficulty", metavar="NAME", help=f"One of {', '.join(_DIFFICULTIES)}, or all.")
@click.option("--value", metavar="NUMBER", help="Plant this value, or this minimum.")
@click.option("--support", metavar="RxC", help="Plant a solution with supports of these sizes.")
@click.option("--bits", metavar="K", help="Near-ties are 2^-K apart. Default: many scales.")
@click.option("--family", metavar="NAME", help=f"One of {', '.join(FAMILIES)}.")
@click.option("--order", metavar="ORDER", help="Of play: simultaneous or alternating.")
@click.option("--learners", metavar="NAME", help=f"One of {', '.join(LEARNERS)}.")
@click.option("--rationals", is_flag=True, help="Use inputs that are not doubles, such as 1/3.")
@options.output_file("--pytest", "test_file", help="Write a self-contained pytest file.")
@click.option("--solver", metavar="MODULE:FUNCTION", help="What the pytest file calls.")
@click.option("--tolerance", metavar="NUMBER", help="That of the pytest file. Default: 1e-9.")
@click.option("--folder", metavar="FOLDER", help="Write .nfg or MPS files, and their answers.")
@click.option(
    "--json", "as_json", is_flag=True, help="Report saved files as JSON; cases always are."
)
def command(
    rationals: bool,
    test_file: str | None,
    solver: str | None,
    tolerance: str | None,
    folder: str | None,
    as_json: bool,
    **request: Any,
) -> None:
    """Print test cases with exact answers and checked certificates, as JSON Lines.

    The same options and version give the same bytes. Judge a solver's answers to them with
    `exactgame audit`.
    """
    if test_file is None and (solver is not None or tolerance is not None):
        raise InputError("--solver and --tolerance belong to a test file", "add --pytest FILE")
    if test_file is not None and folder is not None:
        raise InputError.at("--pytest and --folder", "give one", "a second run has the same cases")
    if folder in ("-", ""):
        raise InputError.at("--folder", "name a folder, such as cases")
    require_destinations({"--pytest": test_file})
    with options.as_options(*request.keys() - {"kind"}, "solver", "tolerance", "folder"):
        cases = oracle_cases(**request, doubles=not rationals)
        if test_file is not None:
            bound = "1e-9" if tolerance is None else tolerance
            count = write_pytest(
                cases, test_file, solver=solver, tolerance=bound, fractions=rationals
            )
            step = (
                "Run it with pytest" if solver else "Fill in its function `solve`, and run pytest"
            )
            line = f"Wrote {plural(count, 'case')} to {test_file}. {step}."
            saved = {"file": test_file}
        elif folder is not None:
            count = write_folder(cases, folder)
            line = f"Wrote {plural(count, 'case')} to {folder}, with answers in {ANSWERS_FILE}."
            saved = {"folder": folder}
        else:
            _stream(cases)
            return
    write([json_text({"cases": count, **saved}) if as_json else line], sys.stdout)


def _stream(cases: Iterable[OracleCase]) -> None:
    """As bytes, so that lines end alike on every system, and at once, for a reader that waits."""
    if sys.stdout is None:
        raise InputError("standard output is closed, so the cases have nowhere to go")
    output, shared = sys.stdout.buffer, sys.stdout.isatty()
    for case in cases:
        if shared:
            erase_progress()
        output.write(json_line(case))
        output.flush()
    erase_progress()
