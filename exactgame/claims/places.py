"""The listed instances with their places on [0, 1), so that a listing can be cut anywhere.

Each choice divides an interval equally among its options, as in `spaces.choosers.Window`. A worker
enters its own part of the box at once, and a resumed search builds nothing twice.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from exactgame.claims.verdict import Instance
from exactgame.numbers import scaled
from exactgame.spaces.choosers import Chooser, Window, walk
from exactgame.spaces.product import Product


class _Locator(Chooser):
    """Passes on another's choices, which lead to the interval number `cell` of `cells`."""

    drawing = False

    def __init__(self, inner: Chooser, cell: int, cells: int) -> None:
        self.inner, self.memo = inner, inner.memo
        self.cell, self.cells = cell, cells

    def below(self, options: int) -> int:
        choice = self.inner.below(options)
        self.cell, self.cells = self.cell * options + choice, self.cells * options
        return choice

    def listed_only_if(self, condition: bool) -> None:
        self.inner.listed_only_if(condition)


def listed_between(
    space: Product, start: Fraction, stop: Fraction, note: Callable[[Instance], None]
) -> Iterator[tuple[Instance, Fraction]]:
    """Each instance whose interval begins in [start, stop), with the end of that interval.

    `note` is given the values so far whenever another is about to be built.
    """
    sources = [(name, part.listed) for name, part in space.spaces.items()]

    def extend(
        known: Instance, window: Window, cell: int, cells: int
    ) -> Iterator[tuple[Instance, Fraction]]:
        name, source = sources[len(known)]

        def build(choose: Chooser) -> tuple[Any, _Locator]:
            note(known)
            place = _Locator(choose, cell, cells)
            return source.build(place, known), place

        for (value, place), inner in walk(build, window):
            longer = {**known, name: value}
            if len(longer) < len(sources):
                yield from extend(longer, inner, place.cell, place.cells)
            elif inner.start == 0:
                yield longer, Fraction(place.cell + 1, place.cells)

    (low, high), scale = scaled([start, stop])
    return extend({}, Window(low, high, scale), 0, 1)
