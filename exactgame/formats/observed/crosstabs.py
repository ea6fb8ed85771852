"""A labelled table of counts, or one labelled column of them."""

import re

from exactgame.beliefs.chances.categories import Categories, spelling
from exactgame.beliefs.chances.observations import Observations
from exactgame.errors import InputError
from exactgame.formats.observed.request import Request, assumed
from exactgame.formats.tables.grid import Line
from exactgame.formats.text.counts import count

_COUNT_HEADINGS = ("count", "counts", "n", "freq", "frequency", "number", "times")


def read_crosstab(lines: list[Line], values: Categories, request: Request) -> Observations:
    if request.column is not None or request.by is not None:
        raise InputError("a table of counts is read whole", "name no column")
    width = max(len(line.cells) for line in lines)
    if width < 2:
        raise InputError("a table of counts has a label and its counts on each line")
    while len(lines[0].cells) == 1:  # a title
        lines = lines[1:]
    headings: list[tuple[str, ...]]
    if width == 2:
        header, cell = request.header, lines[0].cells[1].strip()
        if header is None:
            header = not re.match(r"-?[0-9]", cell)
            if spelling(cell) not in _COUNT_HEADINGS:
                values.notes.append(assumed(lines[0], header, request.words))
        axes, headings, body = [values], [()], lines[header:]
    elif request.header is False:
        raise InputError("a two-way table needs a header", "add a line that names its columns")
    else:
        top = [cell.strip() for cell in lines[0].cells]
        if request.header is None and top[0] and all(map(str.isdigit, top[1:])):
            raise InputError.at(
                f"line {lines[0].number}",
                "its numbers may be counts, or name the columns",
                f"add a line that names the columns, or use {request.words.header}",
            )
        # R leaves out the corner above the labels of the rows.
        named = top if len(top) == width - 1 and top[0] else top[1:]
        axes, headings, body = [Categories(), values], [(name,) for name in named], lines[1:]
    entries = []
    for number, (label, *cells) in body:
        if len(cells) != len(headings):
            problem = f"it has {len(cells)} counts, not {len(headings)}"
            raise InputError.at(f"line {number}", problem, "write 0 for what was never seen")
        for position, (heading, cell) in enumerate(zip(headings, cells), 2):
            place = f"line {number}, cell {position}"
            entries.append(((label.strip(), *heading), count(cell, place), place))
    return Observations.of_entries(axes, entries)
