"""Write a linear program in free MPS."""

from collections.abc import Iterator, Sequence

from exactgame.formats.program_names import unused_name
from exactgame.formats.program_writing import (
    FRACTION_NOTICE,
    Row,
    Speller,
    checked_names,
    writable_rows,
)
from exactgame.lp.program import Program
from exactgame.numbers import rational


def format_mps(program: Program, fractions: bool) -> str:
    spell = Speller(fractions)
    columns = checked_names(program, _is_legal)
    rows = writable_rows(program, ranges=True)
    goal = unused_name("obj", {row.name for row in rows})
    lines = [
        "NAME",
        *(["OBJSENSE", "    MAX"] if program.maximise else []),
        "ROWS",
        f" N  {goal}",
        *(f" {_kind(row)}  {row.name}" for row in rows),
        "COLUMNS",
        *_entries(program, goal, rows, columns, spell),
        "RHS",
        *([_line("", "RHS", goal, spell(-program.constant))] if program.constant else []),
        *_right_sides(rows, spell),
    ]
    for header, section in (
        ("RANGES", list(_ranges(rows, spell))),
        ("BOUNDS", list(_bounds(program, columns, spell))),
    ):
        if section:
            lines += [header, *section]
    notice = [f"* {FRACTION_NOTICE}"] if spell.used_fraction else []
    return "\n".join([*notice, *lines, "ENDATA", ""])


def _is_legal(name: str) -> bool:
    """A dollar starts a comment, and 'MARKER' a run of integer columns."""
    return name.split() == [name] and name[0] != "$" and name.upper() != "'MARKER'"


def _line(kind: str, first: str, second: str, value: str = "") -> str:
    """Short fields fall in the columns of the fixed form."""
    return f" {kind:2} {first:8}  {second:8}  {value}".rstrip()


def _kind(row: Row) -> str:
    if row.lower is None:
        return "N" if row.upper is None else "L"
    return "E" if row.lower == row.upper else "G"


def _entries(
    program: Program, goal: str, rows: list[Row], columns: Sequence[str], spell: Speller
) -> Iterator[str]:
    by_column = [[(goal, cost)] if cost else [] for cost in program.objective]
    for row in rows:
        for j, entry in row.entries.items():
            by_column[j].append((row.name, entry))
    for column, entries in zip(columns, by_column):
        for name, entry in entries or [(goal, 0)]:  # a column exists only through an entry
            yield _line("", column, name, spell(entry))


def _right_sides(rows: list[Row], spell: Speller) -> Iterator[str]:
    for row in rows:
        if side := row.upper if row.lower is None else row.lower:
            yield _line("", "RHS", row.name, spell(side))


def _ranges(rows: list[Row], spell: Speller) -> Iterator[str]:
    for name, _, low, high in rows:
        if low is not None and high is not None and low != high:
            yield _line("", "RNG", name, spell(rational(high) - rational(low)))


def _bounds(program: Program, columns: Sequence[str], spell: Speller) -> Iterator[str]:
    for name, low, high in zip(columns, program.lower, program.upper):
        if low is None:
            yield _line("FR" if high is None else "MI", "BND", name)
        elif high is not None and rational(low) == rational(high):
            yield _line("FX", "BND", name, spell(low))
            continue
        elif low or (high is not None and high < 0):
            yield _line("LO", "BND", name, spell(low))
        if high is not None:
            yield _line("UP", "BND", name, spell(high))
