"""The hook through which the readers of numbers also read formulas."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from exactgame.errors import InputError
from exactgame.formats.tables.grid import DelimitedText
from exactgame.formats.tables.layout import Layout

_REFUSED_CELL = re.compile(
    r"'([^']*)' (?:is not a (?:finite number|number|pair)|begins a column of text)"
    r"|expected a finite number.*, found '([^']*)'"
)
_LONE_LETTER = re.compile(r"(?<![^\W\d])([^\W\d])(?!\w)")
_WORD_BY_AN_OPERATOR = re.compile(r"[-+*^(] *([^\W\d]\w*)|([^\W\d]\w*) *[-+*/^]")
_NO_SYMBOL = re.compile(r"[-+]?(?i:nan|inf|infinity|n/a)|#.*")


class Disguise:
    """What a reader sees of a file's contents. This one changes nothing."""

    def grid(self, grid: DelimitedText, layout: Layout) -> DelimitedText:
        return grid

    def json(self, data: Any) -> Any:
        return data

    def nfg(self, text: str) -> str:
        return text


UNDISGUISED = Disguise()


@contextmanager
def suggesting_a_parameter() -> Iterator[None]:
    """An error about a cell that may hold a symbol also says how to read it as one."""
    try:
        yield
    except InputError as error:
        refused = _REFUSED_CELL.match(error.problem)
        cell = "".join(refused.groups("")) if refused else ""
        found = _LONE_LETTER.search(cell) or _WORD_BY_AN_OPERATOR.search(cell)
        if not found or _NO_SYMBOL.fullmatch(cell):
            raise
        name = "".join(found.groups(""))
        advice = f"if {name} is a symbol, use --parameter {name} or sym.read_game"
        remedy = f"{error.remedy}; {advice}" if error.remedy else advice
        raise InputError(error.problem, remedy, error.place) from None
