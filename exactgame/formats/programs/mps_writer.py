"""Write a linear program in free MPS."""

from collections.abc import Iterator, Sequence

from exactgame.formats.programs.constants import with_constant_column
from exactgame.formats.programs.names import unused_name
from exactgame.formats.programs.writing import (
    Speller,
    WrittenRow,
    checked_names,
    notices,
    writable_rows,
)
from exactgame.lp.program import Program
from exactgame.numbers import rational

# HiGHS takes a line that starts with one of these for a header, however it is indented.
_HEADERS = {"NAME", "OBJSENSE", "QSECTION", "QCMATRIX", "CSECTION"}


def format_mps(given: Program, fractions: bool) -> str:
    program, spell = with_constant_column(given), Speller(fractions)
    columns = checked_names(program, _is_legal)
    rows = writable_rows(program, ranges=True)
    # HiGHS takes a set that is named like a row or a column for that row or column.
    taken = {*columns, *(row.name for row in rows)}
    goal, sides, ranges, bounds = (
        unused_name(name, taken) for name in ("obj", "RHS", "RNG", "BND")
    )
    lines = [
        "NAME",
        *(["OBJSENSE", "    MAX"] if program.maximise else []),
        "ROWS",
        f" N  {goal}",
        *(f" {_kind(row)}  {row.name}" for row in rows),
        "COLUMNS",
        *_entries(program, goal, rows, columns, spell),
        "RHS",
        *_right_sides(sides, rows, spell),
    ]
    for header, section in (
        ("RANGES", list(_ranges(ranges, rows, spell))),
        ("BOUNDS", list(_bounds(bounds, program, columns, spell))),
    ):
        if section:
            lines += [header, *section]
    notice = [f"* {line}" for line in notices(given, spell)]
    return "\n".join([*notice, *lines, "ENDATA", ""])


def _is_legal(name: str, kind: str) -> bool:
    """A dollar starts a comment, and 'MARKER' a run of integer columns."""
    if kind == "column" and name.upper() in _HEADERS:
        return False
    return name.split() == [name] and name[0] != "$" and name.upper() != "'MARKER'"


def _line(kind: str, first: str, second: str, value: str = "") -> str:
    """Short fields fall in the columns of the fixed form."""
    return f" {kind:2} {first:8}  {second:8}  {value}".rstrip()


def _kind(row: WrittenRow) -> str:
    if row.lower is None:
        return "N" if row.upper is None else "L"
    return "E" if row.lower == row.upper else "G"


def _entries(
    program: Program, goal: str, rows: list[WrittenRow], columns: Sequence[str], spell: Speller
) -> Iterator[str]:
    by_column = [[(goal, cost)] if cost else [] for cost in program.objective]
    for row in rows:
        for j, entry in row.entries.items():
            by_column[j].append((row.name, entry))
    for column, entries in zip(columns, by_column):
        for name, entry in entries or [(goal, 0)]:  # a column exists only through an entry
            yield _line("", column, name, spell(entry))


def _right_sides(group: str, rows: list[WrittenRow], spell: Speller) -> Iterator[str]:
    for row in rows:
        if side := row.upper if row.lower is None else row.lower:
            yield _line("", group, row.name, spell(side))


def _ranges(group: str, rows: list[WrittenRow], spell: Speller) -> Iterator[str]:
    for name, _, low, high in rows:
        if low is not None and high is not None and low != high:
            yield _line("", group, name, spell(rational(high) - rational(low)))


def _bounds(group: str, program: Program, columns: Sequence[str], spell: Speller) -> Iterator[str]:
    for name, low, high in zip(columns, program.lower, program.upper):
        if low is None:
            yield _line("FR" if high is None else "MI", group, name)
        elif high is not None and rational(low) == rational(high):
            yield _line("FX", group, name, spell(low))
            continue
        elif low or (high is not None and high < 0):
            yield _line("LO", group, name, spell(low))
        if high is not None:
            yield _line("UP", group, name, spell(high))
