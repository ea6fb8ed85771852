"""What to tell a user whose game was meant to be constant-sum, and is not quite."""

from fractions import Fraction
from typing import TYPE_CHECKING

from exactgame.errors import InputError
from exactgame.numbers import ZERO, approximate

if TYPE_CHECKING:
    from exactgame.games.game import Game

# As a share of the largest payoff: a few roundings in single precision.
_ROUNDING = Fraction(1, 10**6)


def rounding_remark(game: "Game", remedy: str = "use Game(A), without B") -> str:
    """A clause to follow "general-sum" if only rounding seems to make the game so; else empty.

    >>> from exactgame import Game
    >>> rounding_remark(Game([["0.7", "0.5"]], [["0.3000000000000001", "0.5"]]))
    ' (the sums of the payoffs differ by only 1e-16; if that is rounding, use Game(A), without B)'
    """
    if not (spread := _tiny_spread(game)):
        return ""
    size = f"{float(spread):.2g}" if float(spread) else approximate(spread, 2)
    return f" (the sums of the payoffs differ by only {size}; if that is rounding, {remedy})"


def require_constant_sum(game: "Game", consequence: str) -> None:
    """Refuse a general-sum game. `consequence` says what it lacks, and what to do instead."""
    if game.constant_sum is None:
        raise InputError.at(
            "game",
            f"the payoffs do not have a constant sum{rounding_remark(game)}, so {consequence}",
        )


def _tiny_spread(game: "Game") -> Fraction:
    """The greatest sum less the least. It is given as 0 once a row shows that it is not tiny."""
    if game.constant_sum is not None:
        return ZERO
    ends: list[Fraction] = []
    largest = spread = ZERO
    for r in range(len(game.A)):
        (a, a_scale), (b, b_scale) = game.A.scaled_row(r), game.B.scaled_row(r)
        sums = {x * b_scale + y * a_scale for x, y in zip(a, b)}
        ends += [Fraction(end(sums), a_scale * b_scale) for end in (min, max)]
        ends = [min(ends), max(ends)]
        largest = max(largest, Fraction(max(map(abs, a)), a_scale), *map(abs, ends))
        spread = ends[1] - ends[0]
        if spread >= 1 or spread > _ROUNDING * largest:
            return ZERO
    return spread
