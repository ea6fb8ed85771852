"""Conditions and terms of a whole game, which is a `sym.Game` or an `eg.Game`."""

from fractions import Fraction
from typing import Any

from exactgame.errors import InputError
from exactgame.games.game import Game as NumericGame
from exactgame.games.nash.equilibrium import check_equilibrium
from exactgame.learning.histories.moves import profile_in
from exactgame.symbolic.vocabulary.arguments import Moves, is_mixture, optional_margin
from exactgame.symbolic.vocabulary.base import Condition, Defined
from exactgame.symbolic.vocabulary.decisions import value_of
from exactgame.symbolic.vocabulary.game import Game, as_game
from exactgame.symbolic.vocabulary.tables import read_terms


def equilibrium(game: Any, p: Any, q: Any) -> Any:
    """p and q are mixtures, and each is a best reply to the other."""
    G = as_game(game)
    rows, columns = Moves(G.outline, "row"), Moves(G.outline, "column")
    return Equilibrium(*payoff_cells(G), rows.strategy(p, "p"), columns.strategy(q, "q"))


def strict_equilibrium(game: Any, profile: Any, *, margin: Any = None) -> Any:
    """Each deviation from the pure profile loses something, and at least the margin."""
    G = as_game(game)
    moves = profile_in(G.outline, profile, "profile")
    return StrictEquilibrium(*payoff_cells(G), *moves, *optional_margin(margin))


def value(game: Any) -> Any:
    """The row player's value of a constant-sum game, or of a matrix of payoffs, as a term."""
    if not isinstance(game, Game | NumericGame):
        return Value(read_terms(game, "A").cells)
    G = as_game(game)
    if G.constant_sum is None:
        raise InputError.at(
            "game",
            "is not constant-sum, so it has no value",
            "use zero_sum=True, or sym.value(G.A) for what the row player can guarantee",
        )
    return Value(G.table("row").cells)


def payoff_cells(game: Game) -> tuple[Any, Any]:
    return game.table("row").cells, game.table("column").cells


class Equilibrium(Condition):
    operator = "equilibrium"

    @classmethod
    def holds(cls, arguments: tuple[Any, ...]) -> bool:
        A, B, p, q = arguments
        return is_mixture(p) and is_mixture(q) and check_equilibrium(NumericGame(A, B), p, q).holds


class StrictEquilibrium(Condition):
    operator = "strict_equilibrium"

    @classmethod
    def holds(cls, arguments: tuple[Any, ...]) -> bool:
        """With the margin taken from the profile's payoffs, it must still be an equilibrium."""
        A, B, a, j, *margin = arguments
        p, q = [int(r == a) for r in range(len(A))], [int(c == j) for c in range(len(A[0]))]
        if not check_equilibrium(NumericGame(A, B), p, q).strict:
            return False
        A, B = [list(row) for row in A], [list(row) for row in B]
        for payoffs in A, B:
            payoffs[int(a)][int(j)] -= sum(margin)
        return check_equilibrium(NumericGame(A, B), p, q).holds


class Value(Defined):
    operator = "value"

    @classmethod
    def computed(cls, arguments: tuple[Any, ...]) -> Fraction:
        return value_of(*arguments)
