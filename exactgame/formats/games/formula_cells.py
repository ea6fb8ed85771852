"""Payoffs that are formulas, in every layout that holds numbers.

Each formula is replaced by a numeral that stands for it, the file is read as a numeric game, and
the formulas are put back. So labels, blocks and pairs are recognised by the one set of rules.
"""

import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.formats.games.disguise import Disguise
from exactgame.formats.tables.grid import DelimitedText, Line
from exactgame.formats.tables.layout import Layout
from exactgame.formats.text.formulas import names_in, parse_formula
from exactgame.numbers import describe

_NFG_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[^\s,{}"]+', re.DOTALL)
_NAMING_KEYS = ("row_labels", "column_labels", "title")
_OPERATOR = re.compile(r"[-+*/^]|\d[^\W\d]")
_MOST = 4 * limits.PARAMETRIC_VALUE  # different formulas; more than any game that can be solved has


class FormulaCells(Disguise):
    """`names` gives a SymPy symbol or number for each name that a formula may use."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        self._names = names
        # No file holds these numbers by chance, and none of them reaches a result.
        self._first = 2**128 + secrets.randbits(128)
        self._numerals: dict[Any, int] = {}
        self._formulas: dict[int, Any] = {}
        self._originals: dict[str, str] = {}
        self._faults: dict[str, InputError] = {}

    def payoff(self, number: Fraction) -> Any:
        """The formula that the number stands for, or else the number."""
        return self._formulas.get(number.numerator, number) if number.denominator == 1 else number

    def label(self, text: str) -> str:
        """A label as the file has it, even if it looked like a formula."""
        return self._originals.get(text, text)

    def grid(self, grid: DelimitedText, layout: Layout) -> DelimitedText:
        lines = []
        has_header = layout.labels in ("header", "labelled")
        has_index = layout.labels in ("index", "labelled")
        starts = [line.cells[0].strip() for line in grid.lines] + [""]
        for k, (number, cells) in enumerate(grid.lines):
            checkpoint("lines read", number)
            has_corner = (
                len(cells) > 1 and bool(starts[k + 1]) and (not starts[k] or "\\" in starts[k])
            )
            has_index |= has_corner
            if not (has_corner or (has_header and not k)):
                cells = _bracketed(cells, grid.delimiter) if len(cells) > 1 else cells
                cells = cells[:has_index] + [
                    self._cell(cell, f"line {number}, cell {j}")
                    for j, cell in enumerate(cells[has_index:], 1 + has_index)
                ]
            lines.append(Line(number, cells))
        return grid._replace(lines=lines)

    def json(self, data: Any) -> Any:
        if isinstance(data, dict):
            return {
                key: value if key in _NAMING_KEYS else self.json(value)
                for key, value in data.items()
            }
        if isinstance(data, list):
            return list(map(self.json, data))
        return self._numeral(data) if isinstance(data, str) else data

    def nfg(self, text: str) -> str:
        start = text.find("{")  # the letters before it are the format's own

        def replaced(token: re.Match[str]) -> str:
            is_payoff = token.start() > start and token[0][0] != '"'
            return self._numeral(token[0]) if is_payoff else token[0]

        return _NFG_TOKEN.sub(replaced, text)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Errors quote cells as the file has them, and say what is wrong with a formula."""
        try:
            yield
        except InputError as error:
            problem = error.problem
            for disguised, original in self._originals.items():
                problem = problem.replace(describe(disguised), describe(original))
            fault = next((f for cell, f in self._faults.items() if cell in problem), None)
            problem, remedy = (fault.problem, fault.remedy) if fault else (problem, error.remedy)
            raise InputError(problem, remedy, error.place) from None

    def _cell(self, cell: str, place: str) -> str:
        cell = cell.strip()
        if not self._may_have_a_name(cell):
            return cell
        parts = _pair(cell) or [cell]
        numerals = list(map(self._numeral, parts))
        for part in parts:
            if fault := self._faults.get(describe(part)):
                # In the first row or column, a mistyped formula would pass as a label.
                if _OPERATOR.search(part) and self._is_mistyped(part):
                    raise InputError.at(place, fault.problem, fault.remedy)
                self._faults[describe(cell)] = fault
                return cell
        if numerals == parts:
            return cell
        disguised = "({}, {})".format(*numerals) if len(parts) == 2 else numerals[0]
        self._originals[disguised] = cell
        return disguised

    def _may_have_a_name(self, text: str) -> bool:
        """The e of 2e-1 may be one."""
        return bool(names_in(text)) or any(e in text and e in self._names for e in "eE")

    def _is_mistyped(self, text: str) -> bool:
        """Unlike a title, it has a known name, and no other longer than a letter or two."""
        used = set(names_in(text))
        unknown = used - self._names.keys()
        return unknown != used and all(len(name) <= 2 for name in unknown)

    def _numeral(self, text: str) -> str:
        """What stands for the formula. Other text stays, to be a number, a label or an error."""
        if not self._may_have_a_name(text):
            return text
        try:
            formula = parse_formula(text, self._names)
        except InputError as fault:
            self._faults[describe(text)] = fault
            if not names_in(text):  # or else it would pass as a number
                raise
            return text
        if len(self._numerals) > _MOST:
            raise InputError(f"the file has more than {_MOST:,} formulas, which is the limit")
        number = self._numerals.setdefault(formula, self._first + 2 * len(self._numerals))
        self._formulas[number] = formula
        self._originals.setdefault(str(number), text)
        return str(number)


def _depth(text: str) -> int:
    return text.count("(") - text.count(")")


def _bracketed(cells: list[str], delimiter: str) -> list[str]:
    """The cells, joined again where the delimiter stood inside brackets."""
    joined: list[str] = []
    for cell in cells:
        if joined and len(joined[-1]) < limits.FORMULA_LENGTH and _depth(joined[-1]) > 0:
            joined[-1] += delimiter + cell
        else:
            joined.append(cell)
    return cells if _depth(joined[-1]) else joined


def _pair(cell: str) -> list[str] | None:
    """The two payoffs in a cell such as (c/2, 1 - c) or c|1."""
    parts = [part.strip() for part in re.split("[,|]", cell)]
    if len(parts) != 2:
        return None
    if _depth(parts[0]) == 1 and cell[0] + cell[-1] == "()":
        return [parts[0][1:].strip(), parts[1][:-1].strip()]
    return parts
