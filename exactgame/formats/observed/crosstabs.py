"""A labelled table of counts, or a column of them beside one or two columns of categories."""

import re

from exactgame.beliefs.chances.categories import Categories, spelling
from exactgame.beliefs.chances.observations import Observations
from exactgame.errors import InputError
from exactgame.formats.observed.request import COUNT_HEADINGS, Request, assumed
from exactgame.formats.tables.grid import Line
from exactgame.formats.text.counts import count
from exactgame.numbers import describe


def read_crosstab(lines: list[Line], values: Categories, request: Request) -> Observations:
    if request.column is not None or request.by is not None:
        raise InputError("a table of counts is read whole", "name no column")
    width = max(len(line.cells) for line in lines)
    if width < 2:
        raise InputError("a table of counts has a label and its counts on each line")
    while len(lines[0].cells) == 1:  # a title
        lines = lines[1:]
    if width > 2 and request.header is not False and _is_long(lines):
        return _read_long(lines, values)
    headings: list[tuple[str, ...]]
    if width == 2:
        header, cell = request.header, lines[0].cells[1].strip()
        if header is None:
            header = not re.match(r"-?[0-9]", cell)
            if spelling(cell) not in (*COUNT_HEADINGS, "number", "times"):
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


def _is_long(lines: list[Line]) -> bool:
    """Whether a line holds one count, as pandas writes a `groupby` and R a data frame."""
    top, *body = (line.cells for line in lines)
    if (last := spelling(top[-1])) not in (*COUNT_HEADINGS, "0"):
        return False
    # "n" may be a category beside "y", and "0" beside "1".
    has_words = any(cell.strip()[:1].isalpha() for cells in body for cell in cells[1:-1])
    if last not in ("n", "0") or has_words:
        return True
    if len({cells[0] for cells in body}) < len(body):
        raise InputError.at(
            f"line {lines[0].number}",
            f"the labels of the rows repeat, so {describe(top[-1])} may head all the counts",
            "call that column count or, if it is a category, give each row one line",
        )
    return False


def _read_long(lines: list[Line], values: Categories) -> Observations:
    top, *body = lines
    start = 0 if top.cells[0].strip() else 1  # a column with no heading numbers the lines
    width, variables = len(top.cells), len(top.cells) - start - 1
    if variables > 2:
        problem = f"the counts are of {variables} variables"
        raise InputError.at(f"line {top.number}", problem, "keep one or two")
    entries = []
    for number, cells in body:
        if len(cells) != width:
            problem = f"it has {len(cells)} cells, not {width}"
            raise InputError.at(f"line {number}", problem, "write 0 for what was never seen")
        place = f"line {number}, cell {width}"
        entries.append((tuple(map(str.strip, cells[start:-1])), count(cells[-1], place), place))
    return Observations.of_entries([Categories(), values][-variables:], entries)
