"""Intervals side by side: the expectations of options, or the chances of events."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from exactgame.beliefs.chances.inference import Chance, level_text, outcome_chances, read_level
from exactgame.beliefs.criteria.decide import Choice
from exactgame.beliefs.dirichlet.models import IDM
from exactgame.errors import InputError
from exactgame.numbers import describe
from exactgame.plots.canvas import COLOURS, GREY, PLAIN, axes, legend, legible

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST = 40  # bars; of more, those that reach highest are drawn
_BLUE, _DULL = COLOURS[0], "#8a8a8a"
_LARGEST = 10**300


class _Bar(NamedTuple):
    name: str
    lower: Fraction
    upper: Fraction
    colour: str = _BLUE


def plot_intervals(
    subject: Any, events: Any = None, *, level: Any = "0.95", ax: Axes | None = None
) -> Axes:
    """The lower and upper expectation of each option of a result of `decide`; or, for a model,
    the lower and upper probability and the credible interval of each outcome.

    `events` is a dict of named events to draw instead. For a dict of named models it is the one
    event that they are compared on.
    """
    if isinstance(subject, Choice):
        if events is not None:
            raise InputError.at("events", "a decision has options", "leave it out")
        return _plot_options(subject, ax)
    return plot_chances(_chances(subject, events), read_level(level), ax)


def _chances(subject: Any, events: Any) -> list[tuple[str, Chance]]:
    if isinstance(subject, IDM):
        beta, M = subject.beta, subject.credal_set
        if events is None:
            return list(zip(map(str, M.labels or range(M.outcomes)), outcome_chances(beta, M)))
        if not isinstance(events, Mapping) or not events:
            raise InputError.at("events", "expected a dict", 'name each, as {"warm": {"red"}}')
        return [
            (str(name), Chance.of(beta, M, event, f"events[{describe(name)}]"))
            for name, event in events.items()
        ]
    models = subject if isinstance(subject, Mapping) else {}
    if not models or not all(isinstance(model, IDM) for model in models.values()):
        raise InputError.at(
            "subject",
            f"expected a model, a dict of models or a result of decide, got {describe(subject)}",
        )
    if events is None:
        raise InputError.at("events", "name the event on which the models are compared")
    return [
        (str(name), Chance.of(model.beta, model.credal_set, events, "events"))
        for name, model in models.items()
    ]


def plot_chances(
    chances: Sequence[tuple[str, Chance]], level: Fraction, ax: Axes | None = None
) -> Axes:
    bars = [_Bar(name, chance.lower, chance.upper) for name, chance in chances]
    drawn, shown = _draw(bars, "Chance", ax)
    for y, index in enumerate(shown):
        ends = [float(end) for end in chances[index][1].interval(level)]
        (whisker,) = drawn.plot(ends, [y, y], "|-", color="black", linewidth=0.9, zorder=1)
    left, right = drawn.get_xlim()
    drawn.set_xlim(max(left, -0.01 * right), min(right, 1.01))
    credible = f"{level_text(level)} credible interval"
    legend(drawn, [(drawn.patches[-1], "Lower to upper probability"), (whisker, credible)])
    return drawn


def _plot_options(choice: Choice, ax: Axes | None) -> Axes:
    lower, upper, chosen = choice.lower, choice.upper, set(choice.chosen)
    if max(-min(lower), max(upper)) > _LARGEST:
        raise InputError("the payoffs are too large to draw", "use a larger unit")
    names = map(str, choice.options or range(len(lower)))
    colours = [_BLUE if option in chosen else _DULL for option in range(len(lower))]
    bars = list(map(_Bar, names, lower, upper, colours))
    drawn, _ = _draw(bars, "Lower to upper expectation", ax)
    from matplotlib.patches import Patch

    best = float(max(bar.lower for bar in bars))
    line = drawn.axvline(best, color="black", linestyle=":", linewidth=0.9)
    name = (
        choice.criterion.replace("e_adm", "E-adm").replace("_", " ").replace("hurwicz", "Hurwicz")
    )
    legend(drawn, [(Patch(color=_BLUE), f"Chosen by {name}"), (line, "Best lower expectation")])
    return drawn


def _draw(bars: Sequence[_Bar], label: str, ax: Axes | None) -> tuple[Axes, list[int]]:
    """The axes, and which bars are on them from the top down."""
    shown = sorted(sorted(range(len(bars)), key=lambda index: -bars[index].upper)[:_MOST])
    drawn = axes(ax, height=1.2 + 0.32 * len(shown))
    drawn.use_sticky_edges = False
    for y, index in enumerate(shown):
        _, lower, upper, colour = bars[index]
        # The outline keeps a bar of no length visible.
        drawn.barh(y, float(upper - lower), 0.5, float(lower), color=colour, edgecolor=colour)
    drawn.set_yticks(range(len(shown)), [legible(bars[index].name) for index in shown], **PLAIN)
    drawn.set_ylim(len(shown) - 0.4, -0.6)
    part = f" (the {_MOST} of {len(bars):,} that reach highest)" if len(bars) > _MOST else ""
    drawn.set_xlabel(label + part)
    drawn.grid(axis="x", color=GREY, linewidth=0.4, alpha=0.6)
    drawn.set_axisbelow(True)
    drawn.tick_params(axis="y", length=0)
    drawn.spines[["top", "right", "left"]].set_visible(False)
    return drawn, shown
