"""The gains of experts, `gains[round][expert]`, as integers over one denominator."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from operator import add
from typing import Any

from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.labels import (
    Labels,
    aligned,
    axis_labels,
    carried_labels,
    distinct_labels,
    is_series,
)
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, describe, is_frame, numeral, sequence, show

ROUND_WORD = re.compile("rounds?|step|period|day|date|time", re.I)
LARGE = 20_000  # cells; with fewer, the work takes less time than importing NumPy
_ARRAY_BITS = 62  # what a Matrix allows the entries of its array
_HALF = 2 ** (_ARRAY_BITS // 2)
_CHECK_EVERY = 256  # rounds between two looks at the clock, which costs as much as a short round
_REPEATS = 10  # cells for each possible value, from which on a table of numerals pays


class GainTable:
    """A matrix of gains. Every integer that it gives out is a gain times `scale`."""

    def __init__(self, gains: Any, floats: Floats = None) -> None:
        gains, self.labels = _by_expert(gains)
        self.matrix = _matrix(gains, floats)
        self.rounds, self.experts = self.matrix.shape
        self.scale = self.matrix.scale
        for i, label in enumerate(self.labels or ()):
            ascends = (a[i] < b[i] for a, b in pairwise(self.rows()))
            if self.rounds > 1 and ROUND_WORD.fullmatch(label) and all(ascends):
                raise InputError.at(
                    "gains",
                    f"the column {describe(label)} seems to label the rounds",
                    "make it the index, or rename it if it is an expert",
                )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GainTable) and self.matrix == other.matrix

    def __hash__(self) -> int:
        return hash(self.matrix)

    def rows(self, start: int = 0, stop: int | None = None) -> Iterator[Sequence[int]]:
        for t in range(start, self.rounds if stop is None else stop):
            if (t + 1) % _CHECK_EVERY == 0:
                checkpoint("rounds", t)
            row, scale = self.matrix.scaled_row(t)
            factor = self.scale // scale
            yield row if factor == 1 else [gain * factor for gain in row]

    def require_within(self, g_max: Fraction, signed: bool) -> Fraction:
        """The least gain. Names the first cell outside [0, g_max], or [-g_max, g_max]."""
        most = g_max.numerator * self.scale // g_max.denominator
        least = -most if signed else 0
        array = self.matrix.array
        if array is not None and least <= int(array.min()) and int(array.max()) <= most:
            return Fraction(int(array.min()), self.scale)
        lowest = most
        for t, row in enumerate(self.rows()):
            lowest = min(lowest, *row)
            if lowest < least or max(row) > most:
                i = next(i for i, gain in enumerate(row) if not least <= gain <= most)
                shift = row[i] < 0 and not signed
                raise InputError(
                    f"gains[{t}][{i}]: {show(Fraction(row[i], self.scale))} is outside "
                    f"[{numeral(-g_max) if signed else 0}, {numeral(g_max)}]; "
                    + ("add a constant to every gain" if shift else "raise g_max")
                )
        return Fraction(lowest, self.scale)

    def level_rounds(self) -> int:
        """How many of the opening rounds give every expert the same gain."""
        return next((t for t, row in enumerate(self.rows()) if min(row) != max(row)), self.rounds)

    def last_uneven_round(self) -> int:
        """No weight after this round affects the expected gain. 0 if all rounds are level."""
        rounds = reversed(range(self.rounds))
        return next((t for t in rounds if len(set(self.matrix.scaled_row(t)[0])) > 1), 0)

    def best_totals(self, stops: Sequence[int]) -> list[Fraction]:
        """The best expert's total after each of these numbers of rounds, which ascend."""
        return [Fraction(max(totals), self.scale) for totals in self.totals(stops)]

    def totals(self, stops: Sequence[int]) -> Iterator[list[int]]:
        """Every expert's total after each of them."""
        array, totals = self.matrix.array, [0] * self.experts
        for start, stop in zip([0, *stops], stops):
            if array is None:
                for row in self.rows(start, stop):
                    totals = list(map(add, totals, row))
            else:
                # The halves of the entries are summed apart, so that no sum overflows.
                part = array[start:stop]
                halves = (part // _HALF).sum(0).tolist(), (part & (_HALF - 1)).sum(0).tolist()
                totals = [total + high * _HALF + low for total, high, low in zip(totals, *halves)]
            yield totals

    def numerals(self) -> list[list[str]]:
        array = self.matrix.array
        if array is None:
            return [list(map(numeral, row)) for row in self.rows()]
        if int(array.max()) - int(array.min()) < array.size // _REPEATS:
            return Matrix(array).to_json()
        return [list(map(str, row)) for row in self.rows()]


def _by_expert(gains: Any) -> tuple[Any, Labels | None]:
    """A frame's columns name the experts, and so do the keys of rounds that are dicts or Series."""
    if is_frame(gains):
        names = axis_labels(gains.columns)
        return gains, names and distinct_labels(names, "gains", "experts")
    if isinstance(gains, Mapping):
        raise InputError.at(
            "gains", "a dict may go by round or by expert", "use a DataFrame, or a list"
        )
    if is_series(gains) or isinstance(gains, Iterator):
        gains = sequence(gains, "gains")
    if type(gains) not in (list, tuple):
        return gains, None
    keyed = (carried_labels(row) for row in gains if type(row) is not list)
    names = next(filter(None, keyed), None)
    if names is None:
        return gains, None
    rounds = enumerate(gains)
    return [aligned(row, names, len(names), f"gains[{t}]", "experts") for t, row in rounds], names


def _matrix(gains: Any, floats: Floats) -> Matrix:
    """As `Matrix.of`, and in an array where that fits."""
    matrix = Matrix.of(gains, "gains", floats)
    rounds, experts = matrix.shape
    if rounds * experts >= LARGE and matrix.array is None and (scale := matrix.short_scale):
        import numpy as np

        with suppress(OverflowError):
            integers = np.array(matrix.integers, np.int64)
            if max(int(integers.max()), -int(integers.min())).bit_length() <= _ARRAY_BITS:
                return Matrix(integers, scale)
    return matrix
