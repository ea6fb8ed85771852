"""The payoff cells of a table: numbers, decimal commas, or pairs for a bimatrix game."""

import re
from collections.abc import Iterator

from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.formats.tables.grid import Line
from exactgame.formats.tables.layout import UNSTATED, Layout
from exactgame.matrices import Matrix
from exactgame.numbers import describe, parse

_SIGN = "[-+\N{MINUS SIGN}]?"
_NUMBER = rf"{_SIGN}[0-9.][0-9./]*+(?:[eE][-+]?[0-9]++)?"
_PAIR = re.compile(rf"\(? *({_NUMBER}) *[,|] *({_NUMBER}) *\)?")
_PAYOFF = re.compile(rf"{_NUMBER}(?: / [0-9]+)?|{_PAIR.pattern}")
_DECIMAL_COMMA = re.compile(rf"{_SIGN}[0-9]+,[0-9]+(?:[eE][-+]?[0-9]+)?")
_TWO_INTEGERS = re.compile(rf"(?:0|{_SIGN}[1-9][0-9]*),(?:0|[1-9][0-9]*)")
_THOUSANDS = re.compile(rf"{_SIGN}[1-9][0-9]{{0,2}}(?:[.,][0-9]{{3}})+")
_GROUPED = re.compile(rf"{_SIGN}[1-9][0-9]{{0,2}}(?:(?:,[0-9]{{3}})+\.|(?:\.[0-9]{{3}})+,)[0-9]+")
_SPACED = re.compile(rf"{_SIGN}[1-9][0-9]{{0,2}}(?:[\s'_][0-9]{{3}})+(?:[.,][0-9]+)?")
_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d\d?[-. ]+{_MONTH}(?:[-. ]+\d+)?|{_MONTH}[-. ]+\d+|\d+([-/.])\d\d?\1\d+(?:[ T][\d:]+)?"
    r"|\d\d?:\d\d:\d\d",
    re.IGNORECASE,
)
# What a slip of the finger, a cell's format or a spreadsheet's error leaves of a number.
_DAMAGED = re.compile(
    r"(?=.*[\d¼-¾⅐-⅞])[-+\d¼-¾⅐-⅞.,/\seOo%$€£¥=()\N{MINUS SIGN}\N{EN DASH}]*"
    r"|[-+]?(?i:nan|inf|infinity|n/a)|#[A-Z].*"
)

_DECIMALS = ("decimal-point", "decimal-comma")


def is_payoff(cell: str) -> bool:
    return bool(_PAYOFF.fullmatch(cell.strip()))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell.strip()))


def refuse_thousands_mark(cell: str, place: str) -> None:
    if _THOUSANDS.fullmatch(cell):
        raise InputError.at(
            place,
            f"{describe(cell)} is ambiguous, since its mark may separate thousands or decimals",
            "write thousands without a mark, or give a decimal a fourth digit",
        )


def is_label(cell: str) -> bool:
    """Whether the cell is text that no one can have meant as a payoff."""
    cell = cell.strip()
    return bool(cell) and not any(kind.fullmatch(cell) for kind in (_PAYOFF, _DAMAGED, _DATE))


def payoffs(
    lines: list[Line], skipped: int, delimiter: str, layout: Layout = UNSTATED
) -> tuple[Matrix, Matrix | None]:
    """The row player's payoffs, and the column player's if the cells are pairs.

    Each line begins with `skipped` cells that are not payoffs.
    """
    rows = [cells[skipped:] for _, cells in lines]
    joined = list(map(";".join, rows))
    if layout.marks not in (None, "pairs"):
        mark = "," if layout.marks == "decimal-comma" else "."
        return _matrix([[_plain(c, mark) for c in cells] for cells in rows], lines, skipped), None
    marks = ",|." if delimiter == ";" else ",|"
    if not any(mark in text for text in joined for mark in marks):
        return _matrix(rows, lines, skipped), None

    rows = [list(map(str.strip, cells)) for cells in rows]
    distinct = set().union(*rows)
    pairs = {cell: match.groups() for cell in distinct if (match := _PAIR.fullmatch(cell))}
    may_be_numbers = all(_DECIMAL_COMMA.fullmatch(c) or _GROUPED.fullmatch(c) for c in pairs)
    if may_be_numbers and layout.marks != "pairs":
        _refuse_ambiguous_marks(distinct, lines, skipped, layout)
        pointed = {cell: cell.replace(",", ".") for cell in distinct}
        decimals = [list(map(pointed.__getitem__, cells)) for cells in rows]
        return _matrix(decimals, lines, skipped), None
    if len(pairs) < len(distinct):
        place, cell = _first(distinct - pairs.keys(), lines, skipped)
        raise InputError.at(
            place,
            f"{describe(cell)} is not a pair of payoffs, as other cells are",
            "write every cell as (3, 1), or none",
        )
    A, B = ([[pairs[cell][player] for cell in cells] for cells in rows] for player in (0, 1))
    return _matrix(A, lines, skipped), _matrix(B, lines, skipped)


def _plain(cell: str, decimal_mark: str) -> str:
    """The numeral with a decimal point and no separators, or the cell if it is no such number."""
    whole, mark, decimals = cell.strip().partition(decimal_mark)
    if _THOUSANDS.fullmatch(whole) or (_SPACED.fullmatch(whole) and not set(whole) & set(".,")):
        whole = re.sub(r"[.,\s'_]", "", whole)
    return whole + "." * bool(mark) + decimals


def _refuse_ambiguous_marks(
    cells: set[str], lines: list[Line], skipped: int, layout: Layout
) -> None:
    """A comma or a point counts as a decimal mark only where the table leaves no other reading."""
    commas = {cell for cell in cells if "," in cell}
    points = {cell for cell in cells if "." in cell}
    paired = ["pairs"] * all(map(_PAIR.fullmatch, cells))
    if grouped := set(filter(_GROUPED.fullmatch, commas & points)):
        place, cell = _first(grouped, lines, skipped)
        raise InputError.at(
            place,
            f"{describe(cell)} seems to have a thousands separator",
            layout.advice(*_DECIMALS, *paired),
        )
    for marked in (commas, points):
        if marked and all(map(_THOUSANDS.fullmatch, marked)):
            place, cell = _first(marked, lines, skipped)
            reason = "its mark may separate thousands or decimals"
            raise layout.ambiguous(describe(cell), reason, *_DECIMALS, *paired, at=place)
    if commas and points:
        place, cell = _first(commas, lines, skipped)
        raise InputError.at(
            place,
            f"{describe(cell)} has a comma, but the table also has decimal points",
            "use one decimal mark or, if the other separates thousands, "
            + layout.advice(*_DECIMALS),
        )
    if all(map(_TWO_INTEGERS.fullmatch, cells)):
        place, cell = _first(cells, lines, skipped)
        reason = "every cell may be a decimal or a pair of payoffs"
        raise layout.ambiguous(describe(cell), reason, "decimal-comma", "pairs", at=place)


def _matrix(rows: list[list[str]], lines: list[Line], skipped: int) -> Matrix:
    checkpoint("lines read", lines[-1].number)
    try:
        return Matrix.of(rows, "the table")
    except InputError:
        # Only now is it worth going cell by cell, to name the place as the file has it.
        numerals = (numeral for cells in rows for numeral in cells)
        for numeral, (line, position, cell) in zip(numerals, _cells(lines, skipped)):
            _check(numeral, cell, f"line {line}, cell {position}")
        raise


def _check(numeral: str, cell: str, place: str) -> None:
    if not cell:
        raise InputError.at(place, "the cell is empty", "write 0 if the payoff is zero")
    try:
        parse(numeral, place)
    except InputError:
        if is_date(cell):
            raise InputError.at(
                place,
                f"{describe(cell)} is a date, perhaps a fraction that a spreadsheet converted",
                "format the cells as text and type it again",
            ) from None
        if _SPACED.fullmatch(cell):
            raise InputError.at(
                place, f"{describe(cell)} seems to have a thousands separator", "remove it"
            ) from None
        raise


def _cells(lines: list[Line], skipped: int) -> Iterator[tuple[int, int, str]]:
    for number, cells in lines:
        checkpoint("lines read", number)
        for position, cell in enumerate(cells[skipped:], skipped + 1):
            yield number, position, cell.strip()


def _first(wanted: set[str], lines: list[Line], skipped: int) -> tuple[str, str]:
    line, position, cell = next(found for found in _cells(lines, skipped) if found[2] in wanted)
    return f"line {line}, cell {position}", cell
