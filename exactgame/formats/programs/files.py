"""Linear programs in and out of files."""

import re
from dataclasses import replace

from exactgame import limits
from exactgame.errors import InputError
from exactgame.formats.programs.mps import parse_mps
from exactgame.formats.text.files import (
    FilePath,
    check_path,
    format_suffix,
    located,
    read_text,
    reading,
    with_line_feeds,
    write_readable,
)
from exactgame.formats.text.sizes import check_count, check_exponents
from exactgame.lp.program import Program
from exactgame.numbers import describe

_FIXED = {"mps": None, "fixed-mps": True, "free-mps": False}
_MPS_OPENING = re.compile(r"\s*(\*|(NAME|ROWS|OBJSENSE|OBJNAME)\s)", re.IGNORECASE)


def read_lp(path: FilePath, format: str | None = None) -> Program:
    """The linear program in an MPS or CPLEX LP file, which is gzipped if its name ends in .gz.

    `format` is "mps", "fixed-mps", "free-mps" or "lp". By default the suffix names it, and with
    any other suffix the opening characters do. docs/lp-files.md states the conventions.
    """
    if format not in (None, "lp", *_FIXED):
        raise InputError.at(
            "format", f"{describe(format)} is unknown", 'use "mps", "fixed-mps", "free-mps" or "lp"'
        )
    with reading(path):
        text = with_line_feeds(read_text(path))
        check_count(text.count("\n"), limits.PROGRAM_FILE_LINES, "lines")
        check_exponents(text)
        format = format or _named_format(path)
        if format == "lp" or (format is None and not _MPS_OPENING.match(text)):
            from exactgame.formats.programs.cplex import parse_cplex

            return parse_cplex(text)
        return parse_mps(text, _FIXED[format or "mps"])


def write_lp(
    program: Program,
    path: FilePath,
    format: str | None = None,
    *,
    names: bool = True,
    fractions: bool = True,
) -> None:
    """Save a program exactly, as free MPS ("mps") or CPLEX LP ("lp"). The suffix is the default.

    A number with no finite decimal is written as p/q, which only exact solvers read correctly;
    `fractions=False` refuses it instead. A name that the format cannot hold is refused;
    `names=False` writes x1, x2, ... and c1, c2, ... in place of all names. A name that ends in .gz
    is gzipped.
    """
    from exactgame.formats.programs.cplex_writer import format_cplex
    from exactgame.formats.programs.mps_writer import format_mps

    if not isinstance(program, Program):
        raise InputError.at("program", f"expected a Program, got {describe(program)}")
    check_path(path)
    with located(path):
        format = format or _named_format(path)
        if format not in ("mps", "free-mps", "lp"):
            raise InputError('end the name with .mps or .lp, or pass format="mps" or "lp"')
        if not names:
            program = replace(program, column_names=None, row_names=None)
        text = (format_cplex if format == "lp" else format_mps)(program, fractions)
    write_readable(path, text)


def _named_format(path: FilePath) -> str | None:
    return {".mps": "mps", ".lp": "lp"}.get(format_suffix(path))
