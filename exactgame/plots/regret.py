"""The regret of weighted majority or of two learners, under the bound that it obeys."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.learning.experts.majority import WeightedMajority
from exactgame.learning.experts.repeated_game import WeightedMajorityPlay
from exactgame.learning.play.result import PlayResult
from exactgame.learning.theorems.frequencies import frequency_readings
from exactgame.learning.theorems.subjects import incompatibility, subjects
from exactgame.numbers import describe
from exactgame.plots import canvas, logarithms, timeline

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_POINTS = 1000  # about the pixels across a printed plot
# Each reading of the learners' bound goes through all the runs before it.
_FEWEST_READINGS, _MOST_READINGS, _RUNS_READ = 12, 500, 300_000
_PLAIN_DIGITS = 6  # larger and smaller values are shown in units of a power of ten


def plot_regret(
    run: WeightedMajority | WeightedMajorityPlay | PlayResult,
    *,
    span: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """The regret G - E after each round, and its bound G eps/2 + g_max ln(n) / eps.

    For a result of `play`, on log-log axes: what each player gains by deviating from the
    frequencies, and the bound of `check_frequency_equilibrium`. `span` is a pair (first, last) of
    its rounds, to show only those.
    """
    if isinstance(run, PlayResult):
        return _plot_learners(run, span, ax)
    if span is not None:
        raise InputError.at("span", "it applies to a result of `play`", "leave it out")
    if isinstance(run, WeightedMajorityPlay):
        run = run.run
    if not isinstance(run, WeightedMajority):
        raise InputError.at(
            "run", f"expected a result of weighted majority or of `play`, got {describe(run)}"
        )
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


def _plot_learners(result: PlayResult, span: Any, ax: Axes | None) -> Axes:
    setting = result.game, result.row, result.column
    past = timeline.played(result.game, result)
    require_bound(*setting, result.order)
    if result.given and (reason := incompatibility(*setting, past)):
        raise InputError.at("run", f"the bound does not apply, as {reason}")
    count = max(_FEWEST_READINGS, min(_MOST_READINGS, _RUNS_READ // len(past.runs)))
    first, last = timeline.read_span(span, past)
    grid = timeline.log_spaced(first, last, _POINTS)
    rounds = sorted({first, last, *timeline.scattered(grid, count)})
    by_player = list(zip(*frequency_readings(*setting, past, rounds)))

    ax, entries = canvas.axes(ax), []
    for readings in by_player:
        name = readings[0].player
        style = {"color": canvas.COLOURS[name == "column"], "linewidth": 1.2}
        regret = logarithms.curve(ax, [(r.round, r.actual) for r in readings], **style)
        bound = logarithms.curve(ax, [(r.round, r.bound) for r in readings], ls="--", **style)
        entries += [(regret, f"{name.capitalize()} regret"), (bound, f"{name.capitalize()} bound")]
    canvas.legend(ax, entries)
    logarithms.log_log_axes(ax, first, last, "Regret of the frequencies")
    return ax


def require_bound(game: Game, row: Any, column: Any, order: str) -> None:
    """Refuse a play of which Theorem 7 says nothing."""
    if order != "simultaneous":
        raise InputError("the bound on regret is for simultaneous play", "plot the gap instead")
    try:
        subjects(game, row, column, (), None, None, classical=True)
    except InputError:
        raise InputError(
            "the bound on regret is for a Dirichlet learner or classical fictitious play",
            "plot the gap instead",
        ) from None


def _power_of_ten(size: Fraction) -> int:
    if not size:
        return 0
    power = math.floor(math.log10(size.numerator) - math.log10(size.denominator))
    return power if abs(power) >= _PLAIN_DIGITS else 0
