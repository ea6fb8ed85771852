"""Random choices that are the same under every version of Python."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class CaseRandom:
    """The choices for the case with this `number`.

    Python promises a fixed sequence for `random()` alone, so everything is derived from that.
    """

    def __init__(self, key: str, number: int) -> None:
        self.number = number
        self._uniform = Random(key).random

    def integer(self, least: int, most: int) -> int:
        return least + int(self._uniform() * (most - least + 1))

    def integers(self, count: int, least: int, most: int) -> list[int]:
        uniform, span = self._uniform, most - least + 1
        return [least + int(uniform() * span) for _ in range(count)]

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.integer(0, len(items) - 1)]

    def order(self, count: int) -> list[int]:
        """A permutation of range(count)."""
        return sorted(range(count), key=lambda _: self._uniform())

    def shares(self, count: int, total: int) -> list[int]:
        """So many integers, none negative, with this sum."""
        cuts = [0, *sorted(self.integers(count - 1, 0, total)), total]
        return [after - before for before, after in pairwise(cuts)]
