"""The one way out to the terminal, so that a label can never act as a control sequence."""

import re
from collections.abc import Iterable
from typing import TextIO

from exactgame.cli.progress import erase_progress

# Control characters, line separators, and the marks that reorder the text around them.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def write(lines: Iterable[str], stream: TextIO | None) -> None:
    if stream is None:  # the caller closed it, and wants only the exit status
        return
    erase_progress()
    text = "".join(visible(line) + "\n" for line in lines)
    encoding = stream.encoding or "utf-8"
    stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
    stream.flush()


def visible(line: str) -> str:
    return _CONTROL.sub(_escape, line)


def _escape(match: re.Match[str]) -> str:
    return ascii(match[0])[1:-1]
