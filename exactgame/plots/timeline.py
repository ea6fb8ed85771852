"""A logarithmic axis of rounds. Its coordinate is log10(round), as 10^400 is no float."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from exactgame.errors import InputError
from exactgame.games.game import Game, Player
from exactgame.learning.histories.history import History, indexed_in
from exactgame.numbers import describe, sequence

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

LEGIBLE_DECADES = 20  # over more, the cycles of a game like Shapley's merge into a band

# Both exceed the pixels across a printed plot.
_GRID = 1500
_RUN_ENDS = 6000
_GOLDEN = (math.sqrt(5) - 1) / 2


def played(game: Game, history: Any) -> History:
    checked = indexed_in(game, history)
    if not checked:
        raise InputError.at("history", "there is nothing to plot", "play at least one round")
    return checked


def listed(history: History) -> History:
    """The part whose runs are at hand: all of it, except of a long periodic play."""
    return getattr(history, "listed", history)


def side(player: Player) -> int:
    """The player's place in a profile."""
    if player not in ("row", "column"):
        raise InputError.at("player", f"{describe(player)} is unknown", 'use "row" or "column"')
    return int(player == "column")


def read_span(span: Any, history: History) -> tuple[int, int]:
    if span is None:
        return 1, history.rounds
    first, last = (history.read_round(end, "span") for end in sequence(span, "span", 2))
    if not 1 <= first < last:
        raise InputError.at("span", "give two rounds from 1 on, the earlier one first")
    return first, last


def log_spaced(first: int, last: int, count: int) -> list[int]:
    """At most `count` rounds from `first` to `last`, evenly spread on the axis."""
    start, length = math.log2(first), math.log2(last) - math.log2(first)
    rounds = {first, last}
    for step in range(1, count - 1):
        bits, fraction = divmod(start + length * step / (count - 1), 1)
        # 2^(bits + fraction) may be too large for a float, so the whole power is an integer.
        nearest = math.floor(Fraction(2**fraction) * 2 ** int(bits))
        rounds.add(max(first, min(last, nearest)))
    return sorted(rounds)


def scattered(rounds: list[int], count: int) -> list[int]:
    """Some of the rounds, picked by the golden ratio so that no cycle falls in step with them."""
    if len(rounds) <= count:
        return rounds
    return [rounds[int(k * _GOLDEN % 1 * len(rounds))] for k in range(count)]


def sampled_rounds(history: History, first: int, last: int) -> list[int]:
    """The rounds at which a curve is evaluated: a grid, and the ends of runs, where it turns.

    Of too many runs, the first are all kept.
    """
    ends = [t for t in accumulate(run.length for run in listed(history).runs) if first <= t <= last]
    if len(ends) > _RUN_ENDS:
        half = _RUN_ENDS // 2
        ends = ends[:half] + scattered(ends, half)
    return sorted({*ends, *log_spaced(first, last, _GRID)})


def rounds_axis(ax: Axes, first: int, last: int) -> None:
    start, end = math.log10(first), math.log10(last)
    if end - start < 1:  # so that a power of ten is in view
        start = math.floor(start)
        end = max(end, start + 1)
    ax.set_xlim(start, end)
    powers_of_ten(ax.xaxis, start, end)
    ax.set_xlabel("Round")
    ax.spines[["top", "right"]].set_visible(False)


def powers_of_ten(axis: Axis, start: float, end: float) -> None:
    """The ticks of an axis whose coordinate is a logarithm."""
    from matplotlib.ticker import FixedLocator, MaxNLocator

    axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axis.set_major_formatter(lambda power, _: f"$10^{{{power:g}}}$")
    if end - start <= 6:  # then every decade has a tick
        decades = range(math.floor(start), math.ceil(end))
        minor = [d + math.log10(k) for d in decades for k in range(2, 10)]
        axis.set_minor_locator(FixedLocator(minor))
