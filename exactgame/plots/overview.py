"""A whole play in one figure."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exactgame.errors import InputError
from exactgame.learning.histories.moves import PLAYERS
from exactgame.learning.play.result import PlayResult
from exactgame.numbers import describe
from exactgame.plots import canvas, timeline
from exactgame.plots.frequencies import plot_frequencies
from exactgame.plots.triangle import plot_triangle

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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
