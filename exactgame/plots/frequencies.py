"""How often each strategy has been played, round by round, and a whole play in one figure."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from exactgame.errors import InputError
from exactgame.games.game import Game, Player
from exactgame.learning.histories.moves import PLAYERS
from exactgame.learning.play.result import PlayResult
from exactgame.learning.statistics import counts_at
from exactgame.numbers import describe
from exactgame.plots import canvas, timeline
from exactgame.plots.colours import move_colours
from exactgame.plots.triangle import plot_triangle

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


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
    named = move_colours(game, past, side)
    others = [move for move, count in enumerate(counts[-1]) if count and move not in named]

    ax = canvas.axes(ax)

    def curve(move: int, **style: Any) -> Artist:
        y = [seen[move] / t for seen, t in zip(counts, rounds)]
        return ax.plot(x, y, marker="o" if len(x) == 1 else "", **style)[0]

    # Where cycles merge into a band, one strategy's band must not hide another's.
    alpha = 1 if x[-1] - x[0] <= timeline.LEGIBLE_DECADES else 0.45
    entries = [
        (curve(move, color=colour, linewidth=1.3, alpha=alpha), labels[move])
        for move, colour in named.items()
    ]
    if grey := [curve(move, color=canvas.GREY, linewidth=0.4, zorder=1) for move in others]:
        entries.append((grey[0], f"{len(grey)} more"))
    canvas.legend(ax, entries)
    timeline.rounds_axis(ax, first, last)
    ax.set_ylim(-0.02, 1.02)
    ax.set_ylabel(f"{player.capitalize()} player's frequencies")
    return ax


def plot_play(result: PlayResult) -> Figure:
    """For each player: the frequencies, a close-up of a long play's end, and any triangle."""
    if not isinstance(result, PlayResult):
        raise InputError.at("result", f"expected what `play` returns, got {describe(result)}")
    game, last = result.game, result.rounds
    close_up = last > 10**timeline.LEGIBLE_DECADES
    widths = ([4.2, 2.2] if close_up else [6.0]) + [3.6] * (3 in game.shape)
    figure = canvas.new_figure(sum(widths), 6.8)
    grid = figure.add_gridspec(2, len(widths), width_ratios=widths)
    for side, observer in enumerate((result.column, result.row)):
        player = PLAYERS[side]
        plot_frequencies(game, result, player, ax=figure.add_subplot(grid[side, 0]))
        if close_up:
            ax = figure.add_subplot(grid[side, 1])
            plot_frequencies(game, result, player, span=(last // 100, last), ax=ax)
            ax.legend([], [], frameon=False)  # the colours are those on the left
            ax.set(ylabel="", yticklabels=[], xlabel="Round (close-up)")
        if game.shape[side] == 3:
            ax = figure.add_subplot(grid[side, -1])
            plot_triangle(game, result, player, observer=observer, ax=ax)
    return figure
