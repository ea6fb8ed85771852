"""The routes to the most even optimal strategies."""

from random import Random
from unittest.mock import patch

import exactgame as eg
from benchmarks.routes import Route


def evenly(extra_rows):
    """A random game, and copies of some optimal rows that differ in the columns not played."""

    def prepare():
        draw = Random(1)
        A = [[draw.randint(0, 100) for _ in range(100)] for _ in range(100)]
        one = eg.minimax(eg.Game(A))
        played = [row for row, weight in zip(A, one.row) if weight]
        A += [[x + (not q) for x, q in zip(row, one.column)] for row in played[:extra_rows]]
        return lambda: eg.minimax(eg.Game(A), select="even")

    return prepare


ROUTES = [
    Route(
        "Unique solution, without programs",
        "100x100",
        evenly(0),
        lambda: patch("exactgame.games.zero_sum.even._all_played", return_value=False),
    ),
    Route(
        "Pinned weights",
        "100x100 with 3 near copies",
        evenly(3),
        lambda: patch("exactgame.games.zero_sum.even._pinned", return_value=set()),
    ),
]
