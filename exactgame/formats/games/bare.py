"""A short cut for many integers between commas, since splitting them is the slow part."""

from exactgame import limits
from exactgame.formats.tables import numbering
from exactgame.formats.tables.grid import text_lines
from exactgame.formats.text.sizes import check_count
from exactgame.games.game import Game

_LARGE = 10_000  # cells; a game of this size needs NumPy to be solved anyway
_TOO_LONG = b"0" * 19  # digits, which may overflow 64 bits
# Turns every digit into 0, and whatever cannot be part of a row of integers into ?.
_SHAPE = bytes(
    ord("0") if byte in b"0123456789" else byte if byte in b"+-, " else ord("?")
    for byte in range(256)
)


def bare_game(text: str) -> Game | None:
    """NumPy's reading of the table, if it is large and has no other reading."""
    rows = text_lines(text.rstrip("\r\n"))
    width = rows[0].count(",") + 1
    if width > limits.STRATEGIES or text.count(",") != len(rows) * (width - 1):
        return None
    check_count(len(rows) * width, limits.FILE_VALUES, "cells")
    if len(rows) * width < _LARGE or not all(map(_is_integers, rows)):
        return None
    top, left = rows[0].split(","), [row.partition(",")[0] for row in rows]
    if numbering.may_split_thousands(text, ",") or any(map(numbering.counts_up, (top, left))):
        return None
    import numpy as np

    try:
        array = np.loadtxt(rows, dtype=np.int64, delimiter=",", ndmin=2)
    except ValueError:
        return None
    return Game(array) if array.shape == (len(rows), width) else None


def _is_integers(row: str) -> bool:
    """Some NumPy versions round a decimal or an overlong integer, so neither may reach it."""
    shape = row.encode().translate(_SHAPE)
    return bool(shape) and b"?" not in shape and _TOO_LONG not in shape
