"""Draw docs/images/shapley.png: fictitious play still cycles after 10^100 rounds.

Usage: python examples/draw_shapley.py docs/images/shapley.png
"""

import sys
from pathlib import Path

from matplotlib.figure import Figure

import exactgame as eg

game = eg.read_game(Path(__file__).with_name("shapley.csv"))
result = eg.play(game, eg.FictitiousPlayer(0), eg.FictitiousPlayer(1), 10**100)

figure = Figure(figsize=(9, 3.3), layout="constrained")
early, late, triangle = figure.subplots(1, 3, width_ratios=[3, 2.3, 3.4])
eg.plot_frequencies(game, result, span=(1, 4000), ax=early)
eg.plot_frequencies(game, result, span=(10**97, 10**100), ax=late)
late.get_legend().remove()
late.yaxis.set_visible(False)
late.spines["left"].set(linestyle=":")
eg.plot_triangle(game, result, ax=triangle)
eg.save_plot(figure, sys.argv[1] if len(sys.argv) > 1 else "shapley.png", dpi=110)
