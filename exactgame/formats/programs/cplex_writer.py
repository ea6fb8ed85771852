"""Write a linear program in CPLEX LP format."""

from collections.abc import Iterable, Iterator, Sequence

from exactgame.formats.programs import cplex_tokens as words
from exactgame.formats.programs.constants import with_constant_column
from exactgame.formats.programs.names import unused_name
from exactgame.formats.programs.numerals import INFINITIES
from exactgame.formats.programs.writing import (
    Speller,
    WrittenRow,
    checked_names,
    notices,
    writable_rows,
)
from exactgame.lp.program import Exact, Program

_WIDTH = 80
_RESERVED = {
    *words.MINIMISE,
    *words.MAXIMISE,
    *words.SUBJECT_TO,
    *words.SUBJECT_TO_PAIRS,
    *words.BOUNDS,
    *words.NOT_LINEAR,
    *INFINITIES,
    "free",
    "end",
}


def format_cplex(given: Program, fractions: bool) -> str:
    program, spell = with_constant_column(given), Speller(fractions)
    columns = checked_names(program, _is_legal)
    rows = writable_rows(program, ranges=False)
    # The objective lists every variable, even at no cost, which fixes their order.
    objective = _terms(enumerate(program.objective), columns, spell)
    lines = [
        "Maximize" if program.maximise else "Minimize",
        *_wrapped(unused_name("obj", {row.name for row in rows}), objective),
        "Subject To",
    ]
    nothing = f"0 {columns[0]}" if given.objective else "0"
    for row in rows:
        terms = _terms(row.entries.items(), columns, spell)
        mark = words.FREE_ROW if row.lower is None and row.upper is None else ""
        pieces = [*(terms or [nothing]), _right_side(row, spell)]
        lines += [mark + line for line in _wrapped(row.name, pieces)]
    if all(row.lower is None and row.upper is None for row in rows):
        lines.append(f" {words.PLACEHOLDER} 0 {columns[0] if columns else ''} >= 0")
    if bounds := list(_bounds(program, columns, spell)):
        lines += ["Bounds", *bounds]
    notice = [f"\\ {line}" for line in notices(given, spell)]
    return "\n".join([*notice, *lines, "End", ""])


def _is_legal(name: str, _kind: str) -> bool:
    """HiGHS and GLPK refuse square brackets, and GLPK all but ASCII."""
    plain = name.isascii() and "[" not in name
    return plain and words.is_name(name) and name.lower() not in _RESERVED


def _signed(numeral: str) -> str:
    return f"- {numeral[1:]}" if numeral.startswith("-") else f"+ {numeral}"


def _terms(
    entries: Iterable[tuple[int, Exact]], columns: Sequence[str], spell: Speller
) -> list[str]:
    return [f"{_signed(spell(entry))} {columns[j]}" for j, entry in entries]


def _right_side(row: WrittenRow, spell: Speller) -> str:
    if row.upper is None:
        return f">= {'-inf' if row.lower is None else spell(row.lower)}"
    return f"{'<=' if row.lower is None else '='} {spell(row.upper)}"


def _wrapped(label: str, pieces: list[str]) -> Iterator[str]:
    """A line never breaks inside a piece, so none starts with a variable's name."""
    line = f" {label}:"
    for piece in pieces:
        if len(line) + len(piece) >= _WIDTH:
            yield line
            line = "  "
        line += f" {piece}"
    yield line


def _bounds(program: Program, columns: Sequence[str], spell: Speller) -> Iterator[str]:
    for name, low, high in zip(columns, program.lower, program.upper):
        if high is not None:
            yield f" {'-inf' if low is None else spell(low)} <= {name} <= {spell(high)}"
        elif low is None:
            yield f" {name} free"
        elif low:
            yield f" {name} >= {spell(low)}"
