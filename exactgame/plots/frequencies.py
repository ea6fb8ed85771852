"""How often each strategy has been played, round by round."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from exactgame.games.game import Game, Player
from exactgame.learning.statistics import counts_at
from exactgame.plots import canvas, timeline

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes


def plot_frequencies(
    game: Game, history: Any, player: Player = "row", *, span: Any = None, ax: Axes | None = None
) -> Axes:
    """One player's frequencies against log10(round). Of many, the commonest are named.

    `span` is a pair (first, last) of rounds, to show only those.
    """
    past, side = timeline.played(game, history), timeline.side(player)
    labels = game.column_labels if side else game.row_labels
    first, last = timeline.read_span(span, past)
    rounds = timeline.sampled_rounds(past, first, last)
    counts = [counts_at(game.shape, past, t)[side] for t in rounds]
    x = [math.log10(t) for t in rounds]
    commonest = sorted(range(len(labels)), key=lambda move: -counts[-1][move])
    named = sorted(commonest[: len(canvas.COLOURS)])
    others = [move for move in commonest[len(named) :] if counts[-1][move]]

    ax = canvas.axes(ax)

    def curve(move: int, **style: Any) -> Artist:
        y = [seen[move] / t for seen, t in zip(counts, rounds)]
        return ax.plot(x, y, marker="o" if len(x) == 1 else "", **style)[0]

    # Where cycles merge into a band, one strategy's band must not hide another's.
    alpha = 1 if x[-1] - x[0] <= timeline.LEGIBLE_DECADES else 0.45
    entries = [
        (curve(move, color=colour, linewidth=1.3, alpha=alpha), labels[move])
        for move, colour in zip(named, canvas.COLOURS)
    ]
    if grey := [curve(move, color=canvas.GREY, linewidth=0.4, zorder=1) for move in others]:
        entries.append((grey[0], f"{len(grey)} more"))
    canvas.legend(ax, entries)
    timeline.rounds_axis(ax, first, last)
    ax.set_ylim(-0.02, 1.02)
    ax.set_ylabel(f"{player.capitalize()} player's frequencies")
    return ax
