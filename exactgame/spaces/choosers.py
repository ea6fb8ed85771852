"""A value is built from bounded integer choices, of which 0 is always the simplest.

Making every choice in turn lists a space. Leaving them to Hypothesis or to chance draws from it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import ceil
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy

T = TypeVar("T")

# Choices among this many options at most are read off bytes, evenly to within a quarter.
_BYTE_OPTIONS = 64
# Bytes are drawn in blocks, so that a row keeps its other entries when it shrinks by one.
_BLOCK = 4


class Chooser:
    """`drawing` is false when listing. `memo` lasts while the earlier values stay the same."""

    drawing = True

    def __init__(self) -> None:
        self.memo: dict[Any, Any] = {}

    def below(self, options: int) -> int:
        raise NotImplementedError

    def many(self, count: int, options: int) -> list[int]:
        return [self.below(options) for _ in range(count)]

    def among(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def sometimes(self, one_in: int) -> bool:
        """True in about one draw of so many, and never in a listing."""
        return self.drawing and self.below(one_in) == one_in - 1

    def listed_only_if(self, condition: bool) -> None:
        """Keep a repeat out of the listing. A draw is never discarded."""


class RandomChooser(Chooser):
    def __init__(self, random: Random) -> None:
        super().__init__()
        self._random = random

    def below(self, options: int) -> int:
        return self._random.randrange(options)


class HypothesisChooser(Chooser):
    def __init__(self, draw: "DrawFn") -> None:
        super().__init__()
        self._draw = draw

    def below(self, options: int) -> int:
        return self._draw(_integers(options)) if options > 1 else 0

    def many(self, count: int, options: int) -> list[int]:
        if options > _BYTE_OPTIONS:
            return super().many(count, options)
        block = self._draw(_bytes(_BLOCK * ceil(count / _BLOCK)))
        return [byte * options // 256 for byte in block[:count]]


@cache
def _integers(options: int) -> "SearchStrategy[int]":
    from hypothesis.strategies import integers

    return integers(0, options - 1)


@cache
def _bytes(size: int) -> "SearchStrategy[bytes]":
    from hypothesis.strategies import binary

    return binary(min_size=size, max_size=size)


def strategy_of(build: Callable[[Chooser], T]) -> "SearchStrategy[T]":
    from hypothesis.strategies import composite

    @composite
    def space(draw: "DrawFn") -> T:
        return build(HypothesisChooser(draw))

    return space()


class Window(NamedTuple):
    """The part [start / scale, stop / scale) of a tree of choices that is laid out on [0, 1).

    Each choice divides its interval equally among its options, and a value lies at the left end of
    its own interval. So a window is entered without counting or building what comes before it.
    """

    start: int = 0
    stop: int = 1
    scale: int = 1


class _Skipped(Exception):
    pass


class _Odometer(Chooser):
    """Repeats the choices of `path`, then takes the first option in the window."""

    drawing = False

    def __init__(self, window: Window) -> None:
        super().__init__()
        self.window = window
        self.path: list[list[int]] = []  # each choice made, and its last option in the window
        self.rewind()

    def rewind(self) -> None:
        self.depth = 0
        self.start, self.stop, self.scale = self.window

    def below(self, options: int) -> int:
        start, stop, scale = self.start * options, self.stop * options, self.scale
        if self.depth == len(self.path):
            self.path.append([start // scale, (stop - 1) // scale])
        choice = self.path[self.depth][0]
        self.depth += 1
        self.start, self.stop = max(start - choice * scale, 0), min(stop - choice * scale, scale)
        return choice

    def listed_only_if(self, condition: bool) -> None:
        if not condition:
            raise _Skipped

    def advance(self) -> bool:
        path = self.path
        while path and path[-1][0] == path[-1][1]:
            path.pop()
        if path:
            path[-1][0] += 1
        self.rewind()
        return bool(path)


def walk(build: Callable[[Chooser], T], window: Window) -> Iterator[tuple[T, Window]]:
    """Each value whose interval meets the window, in order, with the window on that interval."""
    odometer = _Odometer(window)
    while True:
        try:
            value = build(odometer)
        except _Skipped:
            pass
        else:
            yield value, Window(odometer.start, odometer.stop, odometer.scale)
        if not odometer.advance():
            return
