"""Payoffs or strategies against the parameter of a game."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from exactgame.errors import InputError
from exactgame.numbers import describe
from exactgame.plots import canvas
from exactgame.symbolic.parametric.pieces import Pieces, Profile
from exactgame.symbolic.parametric.reals import Real

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_POINTS = 400  # across the whole plot
_STYLES = ("-", "--", ":", "-.")  # so that curves which coincide can all be seen
_FARTHEST = 1e300  # Matplotlib draws in doubles


def plot_pieces(pieces: Pieces[Any], show: str = "payoffs", *, ax: Axes | None = None) -> Axes:
    """A result of `sym.minimax` or `sym.equilibria`, with a curve for each equilibrium.

    `show` is "payoffs", or "row" or "column" for that player's weights. Grey lines mark the
    breakpoints, and dots the pieces that are points. An unbounded range is cut off past them all.
    """
    if not isinstance(pieces, Pieces):
        problem = f"expected a result of sym.minimax or sym.equilibria, got {describe(pieces)}"
        raise InputError.at("pieces", problem)
    names = {
        "payoffs": pieces.payoff_names,
        "row": pieces.row_labels,
        "column": pieces.column_labels,
    }
    if not isinstance(show, str) or show not in names:
        raise InputError.at(
            "show", f"{describe(show)} is unknown", 'use "payoffs", "row" or "column"'
        )
    profiles = [profile for piece in pieces for profile in piece.profiles]
    left, right = _window(profiles)

    ax = canvas.axes(ax)
    handles = {}
    for profile in profiles:
        low, high = (min(max(float(cut.number), left), right) for cut in profile.span)
        numbers = [profile.span.point] if profile.span.point else _inside(low, high, right - left)
        for k, heights in enumerate(zip(*(_heights(profile, show, at) for at in numbers))):
            (line,) = ax.plot(
                list(map(float, numbers)),
                heights,
                color=canvas.COLOURS[k % len(canvas.COLOURS)],
                linestyle=_STYLES[k % len(_STYLES)],
                linewidth=1.5,
                zorder=2 + k,
                marker="o" if profile.span.point else "",
                markersize=6 - 2 * (k % 2),
            )
            if k not in handles or not profile.span.point:
                handles[k] = line
    for piece in pieces[1:]:
        ax.axvline(float(piece.span.start.number), color=canvas.GREY, linewidth=0.6, zorder=1)
    if len(handles) > 1:
        canvas.legend(ax, [(line, names[show][k]) for k, line in handles.items()])
    ax.set_xlabel(canvas.legible(str(pieces.symbol)), **canvas.PLAIN)
    if show == "payoffs":
        ax.set_ylabel("Payoff" if len(handles) > 1 else "Value")
    else:
        ax.set(ylabel=f"Weight of the {show} player", ylim=(-0.05, 1.05))
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _window(profiles: list[Profile]) -> tuple[float, float]:
    cuts = [cut.number for profile in profiles for cut in profile.span]
    finite = [float(number) for number in cuts if number.is_finite] or [0.0]
    left, right = min(finite), max(finite)
    if max(-left, right) > _FARTHEST:
        raise InputError.at("pieces", "the range is too wide to draw", "solve over a shorter one")
    margin = (right - left) or max(abs(left), 1.0)
    return left - margin * (not cuts[0].is_finite), right + margin * (not cuts[-1].is_finite)


def _inside(low: float, high: float, width: float) -> list[Real]:
    """The ends themselves are left out, since a formula may have a pole there."""
    count = 2 + int(_POINTS * (high - low) / (width or 1))
    shares = (Fraction(2 * k + 1, 2 * count) for k in range(count))
    return [Real.of(Fraction(low + float(share) * (high - low))) for share in shares]


def _heights(profile: Profile, show: str, at: Real) -> list[float]:
    vectors = profile.payoffs if show == "payoffs" else [getattr(profile, show)]
    heights = (height for vector in vectors for height in vector.floats(at))
    return [height if abs(height) < _FARTHEST else math.nan for height in heights]
