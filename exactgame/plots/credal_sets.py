"""Credal sets on three outcomes, in the triangle of all distributions."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from itertools import cycle, permutations
from typing import TYPE_CHECKING, Any

from exactgame.beliefs.sets.credal import CredalSet, credal_set
from exactgame.errors import InputError
from exactgame.numbers import Floats, describe
from exactgame.plots import canvas
from exactgame.plots.triangle import frame, outline, position

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

_GRID = [Fraction(k, 5) for k in range(1, 5)]


def plot_credal_sets(sets: Any, *, ax: Axes | None = None, floats: Floats = None) -> Axes:
    """A credal set or a model's means, or several in a list, or in a dict that names them.

    An outcome is certain at its corner, and the grid marks its probability in fifths.
    """
    named = _named_sets(sets, floats)
    labels = next((M.labels for M in named.values() if M.labels), None)
    shapes = [M.in_order(labels, "sets").vertices for M in named.values()]
    ax = canvas.axes(ax, 4.2, 4.2)
    frame(ax, labels or ("0", "1", "2"))
    _grid(ax)
    entries: list[tuple[Artist, str]] = []
    for name, vertices, colour in zip(named, shapes, cycle(canvas.COLOURS)):
        x, y = zip(*outline(vertices))
        if len(vertices) > 2:
            drawn: Artist = ax.fill(x, y, fc=(colour, 0.25), ec=colour, lw=1.3, zorder=3)[0]
        else:
            style = "o-" if vertices[1:] else "o"
            drawn = ax.plot(x, y, style, color=colour, lw=2.5, ms=4.5, zorder=4)[0]
        drawn.set_gid("credal set")
        entries.append((drawn, name))
    if any(named):
        canvas.legend(ax, entries, below="Credal set")
    return ax


def _named_sets(sets: Any, floats: Floats) -> dict[str, CredalSet]:
    if isinstance(sets, Mapping):
        given = {str(name): value for name, value in sets.items()}
    elif isinstance(sets, list | tuple) and any(map(_is_set, sets)):
        given = {str(index): value for index, value in enumerate(sets)}
    else:
        given = {"": sets}
    if not given:
        raise InputError.at("sets", "there is none to draw", "give a credal set")
    named = {name: credal_set(value, floats) for name, value in given.items()}
    for name, M in named.items():
        if M.outcomes != 3:
            raise InputError.at(
                f"sets[{describe(name)}]" if name else "sets",
                f"a triangle shows three outcomes, but this set has {M.outcomes}",
                "draw its marginal() on three blocks" if M.outcomes > 3 else "print its bounds",
            )
    return named


def _is_set(value: Any) -> bool:
    return isinstance(getattr(value, "credal_set", value), CredalSet)


def _grid(ax: Axes) -> None:
    for level in _GRID:
        for j, k, other in permutations(range(3)):
            if k < other:
                ends = (
                    position([level if i == j else (1 - level) * (i == rest) for i in range(3)])
                    for rest in (k, other)
                )
                ax.plot(*zip(*ends), color="#e2e2e2", linewidth=0.5, zorder=1)
