"""Unnormalised integer weights, on a set's generators or on a table's rows."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any, TypeAlias

from exactgame.matrix_input import Rows
from exactgame.numbers import dot

Weights: TypeAlias = Sequence[int]

# From this size on, products with a table repay loading NumPy.
MANY_CELLS = 2000
# NumPy's integers hold a sum that stays below this.
WORD_LIMIT = 2**63


def generator_weights(k: int, count: int) -> list[int]:
    return [0] * k + [1] + [0] * (count - k - 1)


def combination(weights: Weights, rows: Rows) -> list[int]:
    """The weighted sum of the rows. Some weight must not be 0."""
    used = [weight for weight in weights if weight]
    columns = zip(*(row for row, weight in zip(rows, weights) if weight))
    return [dot(used, column) for column in columns]


def negated(rows: Rows) -> list[list[int]]:
    return [[-entry for entry in row] for row in rows]


class FewWeights(Sequence[int]):
    """Weights on `size` rows, nearly all 0. A full list for every row would take quadratic room."""

    def __init__(self, size: int, weights: Iterable[tuple[int, int]]) -> None:
        self.size = size
        self.positive = {row: weight for row, weight in sorted(weights) if weight}

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: Any) -> Any:
        rows = range(self.size)[index]
        return self.positive.get(rows, 0) if isinstance(rows, int) else [self[a] for a in rows]

    def __iter__(self) -> Iterator[int]:
        return map(self.positive.get, range(self.size), repeat(0))


class Products:
    """A table that is to be multiplied by many beliefs."""

    def __init__(self, table: Rows) -> None:
        self._table = table

    def at(self, belief: Weights) -> list[int]:
        """What each row earns, times the sum of the weights."""
        if len(self._table) * len(belief) >= MANY_CELLS:
            words, peak = self._words
            if peak * sum(belief) < WORD_LIMIT:
                products: list[int] = (words @ list(belief)).tolist()
                return products
        return [dot(row, belief) for row in self._table]

    @cached_property
    def _words(self) -> tuple[Any, int]:
        """The table in NumPy, and a positive bound on its entries."""
        from exactgame.lp.linear.words import integers

        words = integers(self._table)
        return words, int(abs(words).max()) + 1
