"""One or two columns with an observation a line, counted in one pass."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from exactgame.beliefs.chances.categories import Categories, require_few, spelling
from exactgame.beliefs.chances.observations import Observations
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.formats.observed.request import COUNT_HEADINGS, Request, assumed
from exactgame.formats.tables.grid import Line, is_comment, trimmed
from exactgame.formats.text.names import Names
from exactgame.labels import listed
from exactgame.numbers import describe

TOP_LINES = 50  # among which the header is sought, below any title


def _is_comment(cells: list[str]) -> bool:
    """A lone # heads a column of numbers. Markdown's fences are no data either."""
    start = ",".join(cells[:2])
    return is_comment(start) or start.startswith("```")


class Tally:
    """One pass over the rows of a CSV reader."""

    def __init__(self, rows: Any, values: Categories, request: Request) -> None:
        self._rows, self._request = rows, request
        self._axes = [values] if request.by is None else [Categories(), values]
        self._notes: list[str] = []
        self._cells: Counter[tuple[str, ...]] = Counter()
        self._lines: dict[tuple[str, ...], int] = {}  # where each cell is first met

    def read(self) -> tuple[Observations, list[str]]:
        request, values = self._request, self._axes[-1]
        first = self._first_line()
        width, indices = len(first.cells), self._columns(first)
        top = [first.cells[index] for index in indices]
        header = True if request.header is None and request.column is not None else request.header
        if header is None and values.is_declared:
            header = not values.knows(top[0])
            self._notes.append(assumed(first, header, request.words))
        if header is False:
            self._cells[self._labels(top, first.number)] += 1
        self._count(indices, width)
        if header is None:
            if not values.knows(top[0]):
                raise InputError.at(
                    f"line {first.number}",
                    f"{describe(top[0])} may be a header, or a category that was seen once",
                    f"say which with {request.words.header} or {request.words.no_header}",
                )
            self._cells[self._labels(top, first.number)] += 1
            self._notes.append(assumed(first, False, request.words))
        elif header and not values.is_declared and (again := self._lines.get(tuple(top))):
            self._notes.append(f"Line {again} repeats the header, and is counted.")
        if header:
            self._look_for_counts(first, indices)
        self._refuse_totals()
        for axis in self._axes:
            axis.sort()
        notes = self._notes + [note for axis in self._axes for note in axis.notes]
        return Observations.of_cells(self._axes, self._cells), notes

    def _first_line(self) -> Line:
        """The header that has the column asked for, or else the first line that holds anything."""
        request, seen = self._request, []
        for cells in self._rows:
            if not trimmed(cells) or _is_comment(cells):
                continue
            seen.append(Line(self._rows.line_num, [cell.strip() for cell in cells]))
            if request.column is None or request.header is False:
                return seen[0]
            if spelling(str(request.column)) in map(spelling, seen[-1].cells):
                return seen[-1]
            if len(seen) == TOP_LINES:
                break
        if not seen:
            raise InputError("the file holds no observations")
        widest = max(seen, key=lambda line: len(line.cells))
        raise InputError(
            f"no column is headed {describe(request.column)}",
            f"use one of {listed(widest.cells)}, or {request.words.no_header} and a number",
        )

    def _columns(self, first: Line) -> list[int]:
        request, words, width = self._request, self._request.words, len(first.cells)
        if request.column is None:
            if request.by is None and width == 1:
                return [0]
            raise InputError.at(
                f"line {first.number}",
                f"it has the columns {listed(first.cells)}",
                f"name that of the observations with {words.column}"
                + (f", or use {words.crosstab} for a table of counts" if words.crosstab else ""),
            )
        numbered = request.header is False
        headings = [str(number) for number in range(1, width + 1)] if numbered else first.cells
        names, place = Names(headings, "column"), f"line {first.number}"
        asked = [request.column] if request.by is None else [request.by, request.column]
        indices = [names.index(str(name), place) for name in asked]
        for index in indices:
            if headings.count(headings[index]) > 1:
                problem = f"several columns are headed {describe(headings[index])}"
                raise InputError.at(place, problem, "rename all but one")
        if len(set(indices)) < len(indices):
            raise InputError("a two-way table needs two different columns")
        return indices

    def _count(self, indices: list[int], width: int) -> None:
        """A line of the usual length, with cells that were met before, takes the short way."""
        rows, pick = self._rows, itemgetter(*indices)
        counts: dict[Any, int] = {}
        labels: dict[Any, tuple[str, ...]] = {}
        gap = None
        for cells in rows:
            if len(cells) == width and (key := pick(cells)) in counts and gap is None:
                counts[key] += 1
            elif cells == [""] and width == 1:  # as pandas writes NaN
                self._labels(cells, rows.line_num)
            elif not trimmed(cells):
                # In one column a blank line is an empty cell, unless nothing follows it.
                gap = gap or (rows.line_num if width == 1 else None)
            elif not _is_comment(cells) or (len(cells) == width and 0 not in indices):
                if gap is not None:
                    raise InputError.at(
                        f"line {gap}",
                        "the value is missing: the line is blank",
                        "fill it in or remove it; "
                        f"below a title, name the column with {self._request.words.column}",
                    )
                if len(cells) > width:
                    raise InputError.at(
                        f"line {rows.line_num}",
                        f"it has {len(cells)} cells, but the first line has {width}",
                        "put quotes around a category that holds the delimiter; "
                        f"below a title, name the column with {self._request.words.column}",
                    )
                cells += [""] * (width - len(cells))
                if (key := pick(cells)) not in counts:
                    labels[key] = self._labels([cells[i].strip() for i in indices], rows.line_num)
                    counts[key] = 0
                    require_few(len(counts))
                counts[key] += 1
        for key, number in counts.items():
            self._cells[labels[key]] += number

    def _labels(self, texts: Iterable[str], line: int) -> tuple[str, ...]:
        checkpoint("lines read", line)
        try:
            composed = (unicodedata.normalize("NFC", text) for text in texts)
            labels = tuple([axis.label(text) for axis, text in zip(self._axes, composed)])
            if any("\n" in label for label in labels):
                raise InputError("a category runs over several lines", "close any open quote")
        except InputError as error:
            raise error.within(f"line {line}") from None
        self._lines.setdefault(labels, line)
        return labels

    def _look_for_counts(self, header: Line, indices: list[int]) -> None:
        """A table of counts would pass for a few observations, one of each category."""
        others = [cell for index, cell in enumerate(header.cells) if index not in indices]
        for heading in (cell for cell in others if spelling(cell) in COUNT_HEADINGS):
            if set(self._cells.values()) == {1}:
                raise InputError.at(
                    f"line {header.number}",
                    f"the column {describe(heading)} seems to hold the counts",
                    f"read them with {self._request.words.crosstab or '--counts'} instead or, "
                    "if a line is one observation, rename that column",
                )
            self._notes.append(
                f"Each line is one observation, whatever its {describe(heading)} is."
            )

    def _refuse_totals(self) -> None:
        for labels, line in self._lines.items():
            is_total = any(spelling(label) in ("total", "grandtotal") for label in labels)
            if is_total and self._cells[labels] == 1 and not self._axes[-1].is_declared:
                raise InputError.at(
                    f"line {line}",
                    "it seems to be a total",
                    f"remove it, or declare the categories with {self._request.words.categories}",
                )
