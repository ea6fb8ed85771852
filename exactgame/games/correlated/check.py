"""Whether a distribution over profiles is a correlated equilibrium, or a coarse one."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactgame import budget
from exactgame.certificates import Json, certificate
from exactgame.games.correlated.profiles import read_distribution
from exactgame.games.game import Game, Player, require_game
from exactgame.games.labelled import TrueIfHolds
from exactgame.games.nash.earnings import earnings_against
from exactgame.games.nash.equilibrium import Deviation
from exactgame.matrices import Matrix
from exactgame.numbers import ZERO, Floats, dot, flag, numeral, readable
from exactgame.records import Record, abridged


def concept(coarse: bool) -> str:
    return "coarse correlated equilibrium" if coarse else "correlated equilibrium"


@dataclass(frozen=True, repr=False)
class Swap(Record):
    """A player gains `gain`, in expectation, by playing `plays[a]` whenever told to play a."""

    player: Player
    plays: tuple[int, ...]
    gain: Fraction

    def explain(self, game: Game, write: Callable[[Fraction], str]) -> str:
        names = game.names(self.player)
        swaps = [f"{names[b]!r} when told {names[a]!r}" for a, b in enumerate(self.plays) if a != b]
        moves = abridged(swaps, len(swaps))
        return f"the {self.player} player gains {write(self.gain)} by playing {moves}"


@dataclass(frozen=True, repr=False)
class CorrelatedCheck(TrueIfHolds):
    """Whether `distribution` is an equilibrium; true in an `if` exactly when it is.

    A regret is the most that a player gains by any swap of strategies or, if `coarse`, by one fixed
    strategy, which may lose. `deviation` attains the larger one, if that is positive.
    """

    game: Game
    distribution: Matrix
    coarse: bool
    row_regret: Fraction
    column_regret: Fraction
    deviation: Swap | Deviation | None

    _shown = ("holds", "distribution", "coarse", "row_regret", "column_regret")
    _labelled_by = "game"

    @property
    def holds(self) -> bool:
        return self.deviation is None

    @property
    def certificate(self) -> Json:
        problem = {
            "game": self.game.to_json(),
            "coarse": self.coarse,
            "distribution": self.distribution.to_json(),
        }
        claim: Json = {
            "equilibrium": self.holds,
            "row_regret": numeral(self.row_regret),
            "column_regret": numeral(self.column_regret),
            "deviation": None,
        }
        if (move := self.deviation) is not None:
            plays = list(move.plays) if isinstance(move, Swap) else [move.strategy]
            claim["deviation"] = {"player": move.player, "plays": plays, "gain": numeral(move.gain)}
        return certificate("correlated", problem, claim, {})

    def _sentence(self) -> str:
        if (move := self.deviation) is None:
            return f"a {concept(self.coarse)}"
        return f"not a {concept(self.coarse)}: {move.explain(self.game, readable)}"


def check_correlated_equilibrium(
    game: Game, distribution: Any, coarse: bool = False, *, floats: Floats = None
) -> CorrelatedCheck:
    """Decide whether both players do best to obey when a profile is drawn from the distribution.

    Each is told their own strategy or, if `coarse`, must commit beforehand. The distribution is a
    table, a dict or Series by profile, a flat list row by row, or a result of `state_at`.

    >>> check_correlated_equilibrium(Game([[1, 0], [0, 1]]), {("r1", "c1"): 1})
    <not a correlated equilibrium: the column player gains 1 by playing 'c2' when told 'c1'>
    """
    joint = read_distribution(require_game(game), distribution, "distribution", floats)
    best = _best_commitment if flag(coarse, "coarse") else _best_swap
    row, column = best(game, "row", joint), best(game, "column", joint.transposed())
    larger = column if column.gain > row.gain else row
    deviation = larger if larger.gain > 0 else None
    return CorrelatedCheck(game, joint, coarse, row.gain, column.gain, deviation)


def expectation(table: Matrix, joint: Matrix) -> Fraction:
    lines = zip(map(table.scaled_row, range(len(table))), map(joint.scaled_row, range(len(joint))))
    return sum((Fraction(dot(a, x), s * t) for (a, s), (x, t) in lines), ZERO)


def _best_swap(game: Game, player: Player, joint: Matrix) -> Swap:
    """`joint` is indexed by the player's own strategy first."""
    U, plays, gain = game.own_payoffs(player), list(range(len(joint))), ZERO
    for told in range(len(joint)):
        budget.checkpoint("strategies", told)
        weights, whole = joint.scaled_row(told)
        if any(weights):
            amounts, scale = earned = earnings_against(U, weights)
            if rise := max(amounts) - amounts[told]:
                plays[told] = earned.best_replies[0]
                gain += Fraction(rise * sum(weights), scale * whole)
    return Swap(player, tuple(plays), gain)


def _best_commitment(game: Game, player: Player, joint: Matrix) -> Deviation:
    U = game.own_payoffs(player)
    earned = earnings_against(U, list(map(sum, zip(*joint.integers))))
    return Deviation(player, earned.best_replies[0], earned.best - expectation(U, joint))
