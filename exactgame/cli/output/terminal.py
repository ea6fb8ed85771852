"""The one way out to the terminal, so that a label can never act as a control sequence."""

import sys
from collections.abc import Iterable
from typing import TextIO

from exactgame.display.escaping import visible

_PIECE = 2**20  # characters encoded at once, since each encoding is a copy


def write(lines: Iterable[str], stream: TextIO | None) -> None:
    if stream is None:  # the caller closed it, and wants only the exit status
        return
    erase_progress()
    text = "".join(visible(line) + "\n" for line in lines)
    encoding = stream.encoding or "utf-8"
    for start in range(0, len(text), _PIECE):
        piece = text[start : start + _PIECE]
        stream.write(piece.encode(encoding, "backslashreplace").decode(encoding))
    stream.flush()


def draw_progress(text: str) -> None:
    """One line on stderr, if that is a terminal, which the next one overwrites."""
    if sys.stderr is not None and sys.stderr.isatty():
        sys.stderr.write(f"\x1b[K{text}\r")
        sys.stderr.flush()


def erase_progress() -> None:
    draw_progress("")
