"""The totals that pandas, R and spreadsheets add to a table of counts."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeAlias

from exactgame.beliefs.chances.categories import Categories, spelling
from exactgame.errors import InputError

# The keys of a count, the count, and its place in the input.
Entry: TypeAlias = tuple[tuple[Any, ...], int, str]

_TOTALS = ("all", "sum", "total", "totals", "grandtotal")


def without_margins(entries: list[Entry], axes: Sequence[Categories]) -> list[Entry]:
    """A margin must be the sum of the rest, and is no declared category.

    "All" is also an answer in surveys. It is a margin only on both sides, as pandas writes it.
    """
    is_pandas = any([spelling(str(part)) for part in key] == ["all"] * 2 for key, _, _ in entries)
    for side, axis in enumerate(axes):
        sums: Counter[tuple[Any, ...]] = Counter()
        kept, margins = [], []
        for key, count, place in entries:
            rest, name = key[:side] + key[side + 1 :], spelling(str(key[side]))
            if name in _TOTALS and not axis.knows(name):
                margins.append((rest, count, place, name))
            else:
                kept.append((key, count, place))
                sums[rest] += count
        wrong = [(count, sums[rest], at) for rest, count, at, _ in margins if count != sums[rest]]
        says_all = any(name == "all" for *_, name in margins)
        if says_all and wrong:
            continue
        if says_all and not is_pandas:
            raise InputError.at(
                margins[0][2],
                "'All' may be a category, or the total of the others",
                "remove it if it is a total; if not, declare the categories, or rename it",
            )
        if wrong:
            count, total, place = wrong[0]
            raise InputError.at(
                place,
                f"the total is {count:,}, but the counts sum to {total:,}",
                "correct it, or rename it if it is a category",
            )
        entries = kept
    return entries
