"""The audit of a claimed equilibrium, and of a claimed value."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactgame.certificates import Json
from exactgame.games.game import Game, Player, require_game
from exactgame.games.nash.equilibrium import Deviation, check_equilibrium, regrets
from exactgame.games.zero_sum.minimax import Minimax, minimax
from exactgame.numbers import Vector, brief, normalised, positive
from exactgame.oracles.audits.answers import is_profile, profile_of
from exactgame.oracles.audits.judging import (
    NEAR,
    ClaimedMixture,
    Judgement,
    read_mixture,
    read_number,
    read_tolerance,
    reading_answer,
)
from exactgame.oracles.audits.nearest import (
    MixedProfile,
    apart,
    nearest_equilibrium,
    nearest_optimum,
)
from exactgame.oracles.audits.payoffs import earnings

_Mixtures = tuple[ClaimedMixture, ClaimedMixture]


@dataclass(frozen=True, repr=False)
class Audit(Judgement):
    """How far a pair of strategies is from equilibrium. `payoff` is the row player's under it."""

    game: Game
    tolerance: Fraction
    value: Fraction | None
    payoff: Fraction
    row_regret: Fraction
    column_regret: Fraction
    deviation: Deviation | None
    _mixtures: _Mixtures

    _shown = ("holds", "payoff", "row_regret", "column_regret", "deviation", "tolerance")
    _labelled_by = "game"

    @property
    def regret(self) -> Fraction:
        """The most that either player gains by deviating alone."""
        return max(self.row_regret, self.column_regret)

    @property
    def simplex_error(self) -> Fraction:
        """The least total change of weights that makes a mixture, for the worse of p and q."""
        return max(mixture.error for mixture in self._mixtures)

    @cached_property
    def row(self) -> Vector:
        return normalised(self._mixtures[0].weights)

    @cached_property
    def column(self) -> Vector:
        return normalised(self._mixtures[1].weights)

    @cached_property
    def value_error(self) -> Fraction | None:
        """How far the claimed value is from the game's or, in a general-sum game, from `payoff`."""
        return None if self.value is None else abs(self.value - self._true_value)

    @cached_property
    def exact(self) -> MixedProfile | None:
        """The nearest equilibrium, if it is within a hundredth of the answer's largest weight."""
        return self.nearest(NEAR * max(self.row + self.column))

    @property
    def distance(self) -> Fraction | None:
        """The largest difference between a weight of the answer and that of `exact`."""
        answer = MixedProfile(self.row, self.column)
        return None if self.exact is None else apart(self.exact, answer)

    def nearest(self, radius: Any) -> MixedProfile | None:
        """The nearest equilibrium, if no weight of it differs by more than `radius`."""
        radius = positive(radius, "radius", "decimal")
        answer = MixedProfile(self.row, self.column)
        if not self.regret:
            return answer
        if self.game.constant_sum is None:
            return nearest_equilibrium(self.game, answer, radius)
        found = nearest_optimum(self.game, self._solved, answer)
        return found if apart(found, answer) <= radius else None

    @property
    def certificate(self) -> Json:
        """The proof of both regrets."""
        return check_equilibrium(self.game, self.row, self.column).certificate

    @cached_property
    def _solved(self) -> Minimax:
        return minimax(self.game)

    @property
    def _true_value(self) -> Fraction:
        if not self.regret or self.game.constant_sum is None:
            return self.payoff
        return self._solved.value

    def _faults(self) -> Iterator[str]:
        for mixture in self._mixtures:
            yield from mixture.faults(self.tolerance)
        if (move := self.deviation) and move.gain > self.tolerance:
            yield move.explain(self.game, brief)
        if self.value is None:
            return
        # The true value lies between these two, which mostly spares a solve.
        ends = self.payoff - self.column_regret, self.payoff + self.row_regret
        if all(abs(self.value - end) <= self.tolerance for end in ends):
            return
        if (error := abs(self.value - self._true_value)) > self.tolerance:
            truth = brief(self._true_value)
            yield f"the value is {truth}, not {brief(self.value)}: an error of {brief(error)}"

    def _measures(self) -> str:
        return f"regret {brief(self.regret)}"


def audit(game: Game, p: Any, q: Any = None, *, value: Any = None, tolerance: Any = None) -> Audit:
    """Judge the row mix p, the column mix q and, if given, the row player's value.

    Floats count at their binary value. The answer passes if its distance from the simplex, its
    regret and the error in its value are at most `tolerance`; with none, it must be exact.
    A result such as `minimax(game)` may stand for p and q.

    >>> game = Game([[2, -1], [-1, 1]])
    >>> audit(game, [0.5, 0.5], [0.4, 0.6], tolerance=1e-9)
    <fails: the column player gains ~0.200000 by playing 'c2'>
    >>> print(*audit(game, [0.4, 0.6], [0.4, 0.6]).exact.row)
    2/5 3/5
    """
    require_game(game)
    bound = read_tolerance(tolerance)
    if q is None and is_profile(p):
        value = getattr(p, "value", None) if value is None else value
        p, q = profile_of(p, game)
    mixtures = read_strategy(game, "row", p, "p"), read_strategy(game, "column", q, "q")
    claimed = None if value is None else read_number(value, "value")
    return audit_mixtures(game, mixtures, claimed, bound)


def read_strategy(game: Game, player: Player, values: Any, place: str) -> ClaimedMixture:
    with reading_answer():
        return read_mixture(game.aligned(player, values, place), place)


def audit_mixtures(
    game: Game, mixtures: _Mixtures, claimed: Fraction | None, bound: Fraction
) -> Audit:
    """The audit of an answer that has been read."""
    row, column = (mixture.weights for mixture in mixtures)
    first, second = earnings(game, row, column)
    return Audit(
        game, bound, claimed, first.of(row), *regrets(first, second, row, column), mixtures
    )
