"""Whether a game is constant-sum, and what to tell a user whose game is not quite."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Protocol

from exactgame.errors import InputError
from exactgame.matrices import Matrix
from exactgame.numbers import ZERO, approximate

# As a share of the largest payoff: a few roundings in single precision.
ROUNDING = Fraction(1, 10**6)


class Bimatrix(Protocol):
    """The part of a `Game` that is read here."""

    A: Matrix

    @property
    def B(self) -> Matrix: ...
    @property
    def constant_sum(self) -> Fraction | None: ...


def common_sum(A: Matrix, B: Matrix) -> Fraction | None:
    """The entry of A + B, if all are the same."""
    if A.array is not None and B.array is not None and A.scale == B.scale:
        sums = A.array + B.array
        return Fraction(int(sums[0, 0]), A.scale) if sums.min() == sums.max() else None
    if (
        A.doubles is not None
        and B.doubles is not None
        and A.scale == B.scale
        and (A.doubles == -B.doubles).all()
    ):
        return ZERO
    totals: set[Fraction] = set()
    for ends in _extreme_sums(A, B):
        totals.update(ends)
        if len(totals) > 1:
            return None
    return totals.pop()


def _extreme_sums(A: Matrix, B: Matrix) -> Iterator[list[Fraction]]:
    """The least and the greatest entry in each row of A + B, or just one if they are equal."""
    for r in range(len(A)):
        (a, a_scale), (b, b_scale) = A.scaled_row(r), B.scaled_row(r)
        sums = {x * b_scale + y * a_scale for x, y in zip(a, b)}
        yield [Fraction(end, a_scale * b_scale) for end in {min(sums), max(sums)}]


def rounding_remark(game: Bimatrix, remedy: str = "use Game(A), without B") -> str:
    """A clause to follow "general-sum" if only rounding seems to make the game so; else empty.

    >>> from exactgame import Game
    >>> rounding_remark(Game([["0.7", "0.5"]], [["0.3000000000000001", "0.5"]]))
    ' (the sums of the payoffs differ by only 1e-16; if that is rounding, use Game(A), without B)'
    """
    if not (spread := _tiny_spread(game)):
        return ""
    size = f"{float(spread):.2g}" if float(spread) else approximate(spread, 2)
    return f" (the sums of the payoffs differ by only {size}; if that is rounding, {remedy})"


def require_constant_sum(game: Bimatrix, consequence: str) -> None:
    """Refuse a general-sum game. `consequence` says what it lacks, and what to do instead."""
    if game.constant_sum is None:
        raise InputError.at(
            "game",
            f"the payoffs do not have a constant sum{rounding_remark(game)}, so {consequence}",
        )


def _tiny_spread(game: Bimatrix) -> Fraction:
    """The greatest sum less the least. It is given as 0 once a row shows that it is not tiny."""
    if game.constant_sum is not None:
        return ZERO
    ends: list[Fraction] = []
    largest = spread = ZERO
    for r, row_ends in enumerate(_extreme_sums(game.A, game.B)):
        ends = [min(ends + row_ends), max(ends + row_ends)]
        a, a_scale = game.A.scaled_row(r)
        largest = max(largest, Fraction(max(map(abs, a)), a_scale), *map(abs, ends))
        spread = ends[1] - ends[0]
        if spread >= 1 or spread > ROUNDING * largest:
            return ZERO
    return spread
