"""A line of progress on stderr, on a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from exactgame.budget import progress
from exactgame.cli.output.terminal import draw_progress

# Quick jobs show nothing, and slow ones do not flicker.
_FIRST_AFTER = 1.0
_THEN_EVERY = 0.2


class _Line:
    def __init__(self) -> None:
        self._start = monotonic()
        self._due = self._start + _FIRST_AFTER

    def update(self, unit: str, done: int) -> None:
        if (now := monotonic()) >= self._due:
            self._due = now + _THEN_EVERY
            draw_progress(f"{done:,} {unit}, {now - self._start:.0f} s")


@contextmanager
def showing_progress() -> Iterator[None]:
    if sys.stderr is None or not sys.stderr.isatty():
        yield
        return
    with progress(_Line().update):
        yield
