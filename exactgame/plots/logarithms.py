"""Curves on log-log axes. A height is log10(value), as 10^-400 is no float."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from exactgame.plots import timeline

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes


def curve(ax: Axes, points: Sequence[tuple[int, Fraction]], **style: Any) -> Artist:
    """Values against rounds. The line breaks at 0, which is marked on the lower edge."""
    x = [math.log10(t) for t, _ in points]
    y = [_logarithm(value) if value else math.nan for _, value in points]
    drawn = [False, *(bool(value) for _, value in points), False]
    lone = [k for k in range(len(x)) if drawn[k : k + 3] == [False, True, False]]
    (line,) = ax.plot(x, y, marker="o" if lone else "", markevery=lone, markersize=3, **style)
    if zeros := [place for place, (_, value) in zip(x, points) if not value]:
        (marks,) = ax.plot(zeros, [0] * len(zeros), "v", transform=ax.get_xaxis_transform())
        marks.set(color=line.get_color(), markersize=4, clip_on=False, gid="zero")
    return line


def log_log_axes(ax: Axes, first: int, last: int, label: str) -> None:
    """To be called once the curves are drawn."""
    curves: list[Any] = [line.get_ydata() for line in ax.get_lines() if line.get_gid() != "zero"]
    heights: list[float] = [y for drawn in curves for y in drawn if not math.isnan(y)]
    low, high = min(heights, default=-1), max(heights, default=0)
    if high - low < 2:  # so that two powers of ten are in view
        low, high = math.floor(low), max(math.ceil(high), math.floor(low) + 1)
    margin = (high - low) / 25
    timeline.rounds_axis(ax, first, last)
    ax.set_ylim(low - margin, high + margin)
    timeline.powers_of_ten(ax.yaxis, low - margin, high + margin)
    zeros = len(curves) < len(ax.get_lines())
    ax.set_ylabel(label + " (▼: 0)" * zeros)


def _logarithm(value: Fraction) -> float:
    return math.log10(value.numerator) - math.log10(value.denominator)
