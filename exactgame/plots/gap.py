"""The gap against rounds, beside a bound or the worst case."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from exactgame.callbacks import wrong_return
from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.learning.measures import gap
from exactgame.learning.statistics import counts_at
from exactgame.numbers import describe, rational, show
from exactgame.plots import canvas, logarithms, timeline

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BOUND_POINTS = 300


def plot_gap(
    game: Game,
    history: Any = None,
    *,
    bound: Callable[[int], Any] | None = None,
    worst: Any = None,
    span: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """The gap after each round of a history, on log-log axes.

    `bound` is a function of the round, such as `lambda t: t ** -0.5`. `worst` is a result of
    `worst_case` for the gap, and needs no history. `span` is a pair (first, last) of rounds.
    """
    if bound is not None and not callable(bound):
        raise InputError.at("bound", f"expected a function of the round, got {describe(bound)}")
    largest = [] if worst is None else _worst_gaps(worst)
    curves: list[tuple[str, list[tuple[int, Fraction]], dict[str, Any]]] = []
    if history is None:
        if not largest:
            raise InputError.at("history", "there is nothing to plot", "give a history, or worst=")
        if span is not None:
            raise InputError.at("span", "it picks rounds of a history", "give one")
        first, last = 1, largest[-1][0]
    else:
        past = timeline.played(game, history)
        first, last = timeline.read_span(span, past)
        rounds = timeline.sampled_rounds(past, first, last)
        gaps = [(t, gap(game, *counts_at(game.shape, past, t))) for t in rounds]
        curves.append(("Gap", gaps, {"color": canvas.COLOURS[0], "zorder": 3}))
        if largest and span is None:
            last = max(last, largest[-1][0])
    if largest := [(t, value) for t, value in largest if first <= t <= last]:
        curves.append(("Worst case", largest, {"color": canvas.COLOURS[1]}))
    if bound is not None:
        values = [(t, _bound(bound, t)) for t in timeline.log_spaced(first, last, _BOUND_POINTS)]
        curves.append(("Bound", values, {"color": "#404040", "linestyle": "--"}))

    ax = canvas.axes(ax)
    drawn = [
        (logarithms.curve(ax, points, linewidth=1.2, **style), name)
        for name, points, style in curves
    ]
    canvas.legend(ax, drawn)
    logarithms.log_log_axes(ax, first, last, "Gap")
    return ax


def _worst_gaps(worst: Any) -> list[tuple[int, Fraction]]:
    if not hasattr(worst, "by_round"):
        raise InputError.at("worst", f"expected what `worst_case` returns, got {describe(worst)}")
    if getattr(worst, "of", "gap") != "gap":
        raise InputError.at("worst", "it is not about the gap", 'ask `worst_case` with of="gap"')
    values = worst.by_round
    points = values.items() if isinstance(values, Mapping) else enumerate(values)
    return [(t, value) for t, value in points if t and value is not None]


def _bound(bound: Callable[[int], Any], round_: int) -> Fraction:
    source = f"bound, at round {show(round_)}"
    try:
        value = bound(round_)
    except OverflowError:
        remedy = "use whole numbers, as in Fraction(1, math.isqrt(t)), or a shorter span"
        raise InputError.at(source, "it is beyond the range of floats", remedy) from None
    except Exception as error:
        error.add_note(f"{source} raised this")
        raise
    # SymPy's irrational numbers are drawn by their first digits.
    number = str(value.evalf()) if hasattr(value, "evalf") else value
    try:
        if (height := rational(number, source, floats="binary")) >= 0:
            return height
    except InputError:
        pass
    raise wrong_return(value, source, "a finite number, 0 or more")
