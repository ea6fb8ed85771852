"""One colour for one move of one player, in every panel about the same history."""

from exactgame.games.game import Game
from exactgame.learning.histories.history import History
from exactgame.learning.statistics import counts_at

# The row player's, and the column player's. The first three are Okabe and Ito's.
_PALETTES = (
    ("#0072b2", "#d55e00", "#009e73", "#000000", "#ff9da7", "#7fd13b", "#661100"),
    ("#cc3399", "#e0b000", "#33c3dd", "#8c6239", "#332288", "#808000", "#708090"),
)


def move_colours(game: Game, history: History, side: int) -> dict[int, str]:
    """By ascending move. Of more moves than colours, the commonest have one."""
    counts = counts_at(game.shape, history, history.rounds)[side]
    commonest = sorted(range(len(counts)), key=lambda move: -counts[move])
    return dict(zip(sorted(commonest[: len(_PALETTES[side])]), _PALETTES[side]))
