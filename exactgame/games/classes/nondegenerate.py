"""Whether no mixture of k moves has more than k pure best replies."""

from dataclasses import dataclass, field
from functools import cached_property

from exactgame.budget import checkpoint
from exactgame.games.game import PLAYERS, Game, Player, require_game
from exactgame.games.labelled import LabelledResult, TrueIfHolds
from exactgame.games.nash.vertex_pairs import labelled_vertices, spread
from exactgame.matrix_input import Rows
from exactgame.numbers import Vector, brief, dot, normalised
from exactgame.records import abridged


@dataclass(frozen=True, repr=False)
class DegeneracyCheck(TrueIfHolds, LabelledResult):
    """In a degenerate game, the `player`'s mixture `strategy` has too many best `replies`.

    If any mixture has, so has a vertex of a region with the same best replies. `row_vertices` and
    `column_vertices` list all of these.
    """

    holds: bool
    game: Game = field(repr=False)
    player: Player | None = None
    strategy: Vector | None = None
    replies: tuple[int, ...] | None = None
    _examined: tuple[int, ...] = field(default=(), repr=False)

    _labelled_by = "game"

    @cached_property
    def row_vertices(self) -> tuple[Vector, ...]:
        return _vertices(_replying(self.game, "row"))

    @cached_property
    def column_vertices(self) -> tuple[Vector, ...]:
        return _vertices(_replying(self.game, "column"))

    def _sentence(self) -> str:
        if self.player is None or self.strategy is None or self.replies is None:
            return (
                "non-degenerate: none of the {:,} row and {:,} column vertices has more best "
                "replies than moves".format(*self._examined)
            )
        own, other = self.game.names(self.player), self.game.names(_other(self.player))
        used = [f"{name}: {brief(p)}" for name, p in zip(own, self.strategy) if p]
        replies = abridged((other[b] for b in self.replies), len(self.replies))
        return (
            f"degenerate: the {self.player} mixture ({abridged(used, len(used))}) has the "
            f"{len(self.replies)} best replies {replies}"
        )


def check_nondegenerate(game: Game) -> DegeneracyCheck:
    """Whether no mixture of k moves has more than k pure best replies.

    >>> check_nondegenerate(Game([[2, 0], [0, 2], [1, 1]], [[0, 1], [1, 0], [0, 2]]))
    <degenerate: the column mixture (c1: 1/2, c2: 1/2) has the 3 best replies r1, r2, r3>
    """
    require_game(game)
    # A tie against a pure move is the usual cause, and shows without listing any vertices.
    for player in PLAYERS:
        V = _replying(game, player)
        for move, payoffs in enumerate(zip(*V)):
            if payoffs.count(max(payoffs)) > 1:
                return _degenerate(game, player, spread([1], [move], len(V[0])))
    examined = []
    for player in PLAYERS:
        V = _replying(game, player)
        labels, weights = labelled_vertices(V)
        for vertex, own in labels.items():
            if own.bit_count() > len(V[0]):
                return _degenerate(game, player, weights(vertex))
        examined.append(len(labels))
    return DegeneracyCheck(True, game, _examined=tuple(examined))


def _other(player: Player) -> Player:
    return "column" if player == "row" else "row"


def _replying(game: Game, player: Player) -> Rows:
    """The payoffs of the one who replies to the player."""
    return game.own_payoffs(_other(player)).integers


def _degenerate(game: Game, player: Player, weights: tuple[int, ...]) -> DegeneracyCheck:
    payoffs = [dot(row, weights) for row in _replying(game, player)]
    best = max(payoffs)
    replies = tuple(b for b, payoff in enumerate(payoffs) if payoff == best)
    return DegeneracyCheck(False, game, player, normalised(weights), replies)


def _vertices(V: Rows) -> tuple[Vector, ...]:
    labels, weights = labelled_vertices(V)
    found = []
    for done, vertex in enumerate(labels):
        checkpoint("vertices", done)
        found.append(normalised(weights(vertex)))
    return tuple(sorted(found, reverse=True))
