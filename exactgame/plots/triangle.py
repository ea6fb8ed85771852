"""The triangle of a player's three strategies, as the opponent sees it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.replies.envelope import envelope_cuts
from exactgame.errors import InputError
from exactgame.games.game import Game, Player, require_game
from exactgame.learning.histories.history import History
from exactgame.learning.statistics import counts_at, model_of
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, Vector, approximate, dot, natural, normalised, sequence
from exactgame.plots import canvas, timeline
from exactgame.plots.colours import move_colours
from exactgame.polytopes.cones import extreme_rays

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

PlanePoint: TypeAlias = tuple[float, float]

CORNERS: tuple[PlanePoint, ...] = ((0.0, 0.0), (1.0, 0.0), (0.5, math.sqrt(3) / 2))
# In sides of the triangle: a step this short is far below the width of the path's line.
_UNSEEN = 1e-4
# Of the path of a periodic play, once its runs are no longer listed.
_LATER_POINTS = 1500
# How many times smaller than the prior the credal sets shown are, unless rounds are given.
_SHRINKAGES = (1, 2, 4, 10)


def plot_triangle(
    game: Game,
    history: Any = None,
    player: Player = "row",
    *,
    observer: Any = None,
    at: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """The path of a player's frequencies over the other player's best-reply regions.

    `observer` is the other player's learner. Its credal sets are drawn after the rounds `at`.
    """
    side = timeline.side(player)
    other: Player = "row" if side else "column"
    if (size := require_game(game).shape[side]) != 3:
        raise InputError(
            f"a triangle shows three strategies, but the {player} player has {size}",
            "plot the frequencies instead",
        )
    past = History() if history is None else timeline.played(game, history)
    model = model_of(game, other, observer)
    if model is None and at is not None:
        raise InputError.at(
            "at", "there are no credal sets to draw", "give a Learner as the observer"
        )
    shown = [] if model is None else _rounds_shown(model, past.rounds, at)
    labels = game.row_labels, game.column_labels

    ax = canvas.axes(ax, 4.2, 4.2)
    frame(ax, labels[side])
    regions = best_reply_regions(game.own_payoffs(other))
    entries = _regions(ax, regions, labels[1 - side], move_colours(game, past, 1 - side))
    canvas.legend(ax, entries, below=f"{other.capitalize()} player's best reply")
    if model is not None:
        sets = [model.update(counts_at(game.shape, past, t)[side]).credal_set for t in shown]
        _credal_sets(ax, [beliefs.vertices for beliefs in sets], shown)
    if past:
        begun = timeline.listed(past)
        later = timeline.log_spaced(begun.rounds, past.rounds, _LATER_POINTS)[1:]
        rest = (position(normalised(counts_at(game.shape, past, t)[side])) for t in later)
        x, y = zip(*frequency_path(begun, side), *rest)
        ax.plot(x, y, color="#202020", linewidth=0.55, zorder=4, clip_on=False, gid="path")
        for end, face, edge in ((0, "white", "#202020"), (-1, "#202020", "white")):
            ax.plot(x[end], y[end], "o", ms=5, mfc=face, mec=edge, mew=0.8, zorder=5, clip_on=False)
    return ax


def position(weights: Sequence[Fraction]) -> PlanePoint:
    x, y = (sum(float(w) * corner[k] for w, corner in zip(weights, CORNERS)) for k in (0, 1))
    return x, y


def frequency_path(history: History, side: int) -> list[PlanePoint]:
    """During a run, the frequencies move straight towards the corner of the move played."""
    x, y = CORNERS[history.runs[0].profile[side]]
    points, rounds = [(x, y)], 0
    for profile, length in history.runs:
        rounds += length
        share, (corner_x, corner_y) = length / rounds, CORNERS[profile[side]]
        x, y = x + share * (corner_x - x), y + share * (corner_y - y)
        if math.dist((x, y), points[-1]) > _UNSEEN:
            points.append((x, y))
    return points


def _rounds_shown(model: IDM, last: int, at: Any) -> list[int]:
    if at is None:  # after t rounds the set is (beta + t) / beta times smaller
        return sorted({min(last, math.ceil(model.beta * (k - 1))) for k in _SHRINKAGES})
    return sorted({natural(t, f"at[{i}]", last + 1) for i, t in enumerate(sequence(at, "at"))})


def frame(ax: Axes, labels: Sequence[str]) -> None:
    ax.set(xlim=(-0.08, 1.08), ylim=(-0.08, 0.95), aspect="equal")
    ax.set_axis_off()
    ax.fill(*zip(*CORNERS), fill=False, edgecolor="#505050", linewidth=0.8, zorder=2)
    for (x, y), label in zip(CORNERS, labels):
        shift, align = (0.025, "bottom") if y else (-0.025, "top")
        ax.text(x, y + shift, canvas.legible(label), ha="center", va=align, **canvas.PLAIN)


def outline(vertices: Iterable[Vector]) -> list[PlanePoint]:
    """The vertices of a convex set, in order round it."""
    points = list(map(position, vertices))
    x, y = (sum(coordinates) / len(points) for coordinates in zip(*points))
    return sorted(points, key=lambda point: math.atan2(point[1] - y, point[0] - x))


def _regions(
    ax: Axes, regions: Sequence[tuple[Vector, ...]], labels: Sequence[str], colours: dict[int, str]
) -> list[tuple[Artist, str]]:
    """Strategies with the same region share an entry. A region may be a segment or a point."""
    from matplotlib import colormaps
    from matplotlib.colors import to_hex, to_rgb

    sharing: dict[tuple[Vector, ...], list[int]] = {}
    for move, region in enumerate(regions):
        if region:
            sharing.setdefault(tuple(sorted(region)), []).append(move)
    entries: list[tuple[Artist, str]] = []
    for k, (region, moves) in enumerate(sharing.items()):
        spare = to_hex(colormaps["turbo"](k / len(sharing)))
        colour = next((colours[move] for move in moves if move in colours), spare)
        x, y = zip(*outline(region))
        if len(region) > 2:
            pale = tuple(0.72 + 0.28 * channel for channel in to_rgb(colour))
            drawn: Artist = ax.fill(x, y, facecolor=pale, edgecolor="white", linewidth=0.8)[0]
        else:
            drawn = ax.plot(x, y, "-" if region[1:] else "D", color=colour, lw=2, ms=4, zorder=3)[0]
        entries.append((drawn, ", ".join(labels[move] for move in moves)))
    return entries


def _credal_sets(ax: Axes, sets: Sequence[tuple[Vector, ...]], rounds: Sequence[int]) -> None:
    """Later sets are darker. Their key stands in a free corner."""
    from matplotlib import colormaps
    from matplotlib.legend import Legend

    handles: list[Artist] = []
    for index, vertices in enumerate(sets):
        colour = colormaps["Purples"](0.5 + 0.5 * (index + 1) / len(sets))
        x, y = zip(*outline(vertices))
        if len(vertices) > 2:
            face = (*colour[:3], 0.4 * index / len(sets))
            handles += ax.fill(x, y, facecolor=face, edgecolor=colour, linewidth=1.1, zorder=3)
        else:
            handles += ax.plot(x, y, "-" if vertices[1:] else "s", color=colour, ms=4, zorder=3)
        handles[-1].set_gid("credal set")
    names = [f"round {approximate(t)}" if t >= 10**6 else f"round {t}" for t in rounds]
    style: dict[str, Any] = {"fontsize": "small", "title_fontsize": "small", "handlelength": 1.2}
    if handles:
        key = Legend(
            ax, handles, names, loc="upper left", title="Beliefs after", frameon=False, **style
        )
        ax.add_artist(key)


def best_reply_regions(U: Any, *, floats: Floats = None) -> tuple[tuple[Vector, ...], ...]:
    """For each own strategy, the vertices of the set of beliefs to which it is a best reply.

    >>> [len(region) for region in best_reply_regions([[2, 0], [0, 2], [1, 1], [0, 0]])]
    [2, 2, 1, 0]
    """
    walls, roofs = envelope_cuts(Matrix.of(U, "U", floats).integers, ())
    rays = extreme_rays([*walls, *roofs], dimension=len(roofs[0])).rays
    corners = sorted((normalised(ray[:-1]), ray) for ray in rays if any(ray[:-1]))
    return tuple(tuple([q for q, ray in corners if not dot(roof, ray)]) for roof in roofs)
