"""The regret of weighted majority, under the bound that it obeys."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from exactgame.errors import InputError
from exactgame.learning.experts.majority import WeightedMajority
from exactgame.learning.experts.repeated_game import WeightedMajorityPlay
from exactgame.numbers import describe
from exactgame.plots import canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_POINTS = 1000  # about the pixels across a printed plot
_PLAIN_DIGITS = 6  # larger and smaller values are shown in units of a power of ten


def plot_regret(run: WeightedMajority | WeightedMajorityPlay, *, ax: Axes | None = None) -> Axes:
    """The regret G - E after each round, and its bound G eps/2 + g_max ln(n) / eps."""
    if isinstance(run, WeightedMajorityPlay):
        run = run.run
    if not isinstance(run, WeightedMajority):
        raise InputError.at("run", f"expected a result of weighted majority, got {describe(run)}")
    rounds = sorted({run.rounds * k // _POINTS for k in range(_POINTS + 1)})
    points = run.trajectory(rounds)
    exact = [point.regret.upper for point in points], [point.bound.lower for point in points]
    power = _power_of_ten(max(abs(value) for values in exact for value in values))
    regret, bound = ([float(v / Fraction(10) ** power) for v in values] for values in exact)

    ax = canvas.axes(ax)
    blue, red = canvas.COLOURS[:2]
    (regret_line,) = ax.plot(rounds, regret, color=blue, linewidth=1.3)
    (bound_line,) = ax.plot(rounds, bound, color=red, linewidth=1.3, linestyle="--")
    ax.fill_between(rounds, regret, bound, color=red, alpha=0.06, linewidth=0)
    ax.axhline(0, color=canvas.GREY, linewidth=0.6, zorder=1)
    canvas.legend(ax, [(regret_line, "Regret"), (bound_line, "Bound")])
    unit = f" ($\\times 10^{{{power}}}$)" if power else ""
    ax.set(
        xlim=(0, max(run.rounds, 1)), xlabel="Round", ylabel=f"Gain behind the best expert{unit}"
    )
    ax.locator_params(axis="x", integer=True, nbins=6)
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _power_of_ten(size: Fraction) -> int:
    if not size:
        return 0
    power = math.floor(math.log10(size.numerator) - math.log10(size.denominator))
    return power if abs(power) >= _PLAIN_DIGITS else 0
