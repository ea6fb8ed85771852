"""The games, learners and histories over which the claims about learning range."""

from typing import Any

from exactgame import spaces
from exactgame.spaces import box

RULES = ("maximality", "maximin")

# With fewer than four payoffs, a strict equilibrium of a zero-sum 2x2 game is in dominant moves.
_LISTED = spaces.games(2, 2, range(4), zero_sum=True, up_to_relabelling=True)
GAMES = box(_LISTED, spaces.games())
ZERO_SUM = box(_LISTED, spaces.games(zero_sum=True))
# For claims that list learners and histories as well.
COARSE_GAMES = box(spaces.games(values=(0, 1), up_to_relabelling=True), GAMES)


def learner_pairs(rules: tuple[str, ...] = RULES) -> dict[str, Any]:
    """Any two learners are drawn. Those listed have strength 1, and the column has one rule."""
    row = spaces.learners("row", rule=rules, strength=1)
    column = spaces.learners("column", rule=rules[0], strength=1)
    return {
        "row": box(row, spaces.learners("row", rule=rules)),
        "column": box(column, spaces.learners("column", rule=rules)),
    }


def plays(compatible: bool) -> dict[str, Any]:
    """A game, two learners and a history."""
    return {
        "game": COARSE_GAMES,
        **learner_pairs(),
        "history": spaces.histories(box((0, 1 + compatible), (0, 10)), compatible=compatible),
    }
