"""The diagonal that a matchup chart leaves open."""

import re
from collections.abc import Sequence

from exactgame.errors import InputError
from exactgame.formats.tables.grid import Line
from exactgame.matrices import Matrix

_ADVICE = "give its payoff with --diagonal VALUE, which is diagonal= in Python and in a study"
_OPEN = re.compile(
    r"\s*(|[-\N{EN DASH}\N{EM DASH}]+|[x*.\N{MULTIPLICATION SIGN}]|n/?a|nan)\s*", re.I
)


def open_diagonal(place: str, state: str = "is empty") -> InputError:
    return InputError.at(place, f"the cell {state}, like the rest of the diagonal", _ADVICE)


def is_open(cell: str) -> bool:
    return bool(_OPEN.fullmatch(cell))


def has_open_diagonal(lines: Sequence[Line]) -> bool:
    """A cell past the end of its line is open: blank cells on the right are not kept."""
    return all(i >= len(cells) or is_open(cells[i]) for i, (_, cells) in enumerate(lines))


def stopped_gaps(
    header: Line | None, body: list[Line], skipped: int, value: str | None
) -> tuple[list[Line], dict[int, int]]:
    """The lines, and for each row the column of the open cell where it meets itself, if any.

    Another cell of the table stands in for the open ones. `value` itself might sway whether the
    rest are read as decimals or as pairs, so `filled` puts it in afterwards.
    """
    size = len(body)
    rows = [cells[0].strip() for _, cells in body]
    columns = [cell.strip() for cell in header.cells[-size:]] if header and skipped else []
    is_chart = len(columns) == size > 1 and set(rows) == set(columns)
    if is_chart:
        position = {label: skipped + j for j, label in enumerate(columns)}
        places = [position[label] for label in rows]
    else:
        places = list(range(skipped, skipped + size))
    widths = {len(cells) - skipped for _, cells in body}
    if is_chart and widths == {size - 1}:  # spaces between the cells hide the blank ones
        body = [Line(n, [*cells[:j], "", *cells[j:]]) for (n, cells), j in zip(body, places)]
    elif max(widths) != size:
        if value is None:
            return body, {}
        raise InputError.at("diagonal", f"the payoffs are {size}x{max(widths)}, so they have none")
    gaps = {i: j for i, j in enumerate(places) if body[i].cells[j:] and is_open(body[i].cells[j])}
    if gaps:  # the one in the last column was trimmed from its line
        gaps |= {i: j for i, j in enumerate(places) if len(body[i].cells) == j == max(places)}
    if value is None:
        if len(gaps) == size > 1:
            (number, cells), j = body[0], places[0]
            held = "".join(cells[j : j + 1]).strip()
            raise open_diagonal(
                f"line {number}, cell {j + 1}", "has no number" if held else "is empty"
            )
        return body, {}
    stand_in = next((c for _, cells in body for c in cells[skipped:] if not is_open(c)), "0")
    for i, j in gaps.items():
        body[i].cells[j : j + 1] = [stand_in]
    return body, {i: j - skipped for i, j in gaps.items()}


def filled(payoffs: Matrix, gaps: dict[int, int], value: str | None) -> Matrix:
    rows = enumerate(payoffs)
    return Matrix.of([[value if gaps.get(i) == j else x for j, x in enumerate(r)] for i, r in rows])
