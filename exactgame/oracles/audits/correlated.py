"""The audit of a claimed correlated equilibrium, and of a claimed optimum among them."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactgame.certificates import Json, bundle
from exactgame.games.correlated.check import (
    CorrelatedCheck,
    Swap,
    check_correlated_equilibrium,
    expectation,
)
from exactgame.games.correlated.optimum import CorrelatedEquilibrium, Goal, optimise, read_goal
from exactgame.games.correlated.profiles import carried_distribution, read_profiles
from exactgame.games.game import Game, require_game
from exactgame.games.nash.equilibrium import Deviation
from exactgame.matrices import Matrix
from exactgame.numbers import ZERO, brief, normalised
from exactgame.oracles.audits.judging import (
    ClaimedMixture,
    Judgement,
    read_mixture,
    read_number,
    read_tolerance,
    reading_answer,
)


@dataclass(frozen=True, repr=False)
class CorrelatedAudit(Judgement):
    """How far a distribution is from a correlated equilibrium, and from the best one."""

    tolerance: Fraction
    value: Fraction | None
    _claimed: ClaimedMixture
    _check: CorrelatedCheck
    _goal: Goal | None

    _shown = ("holds", "distribution", "regret", "simplex_error", "tolerance")
    _labelled_by = "_check.game"

    @property
    def distribution(self) -> Matrix:
        """The answer with negative weights set to 0, and the rest rescaled."""
        return self._check.distribution

    @property
    def deviation(self) -> Swap | Deviation | None:
        return self._check.deviation

    @property
    def regret(self) -> Fraction:
        """The most that either player gains by deviating alone, or 0."""
        return ZERO if self.deviation is None else self.deviation.gain

    @property
    def simplex_error(self) -> Fraction:
        return self._claimed.error

    @cached_property
    def solution(self) -> CorrelatedEquilibrium | None:
        """A true optimum, if one was claimed."""
        check = self._check
        return None if self._goal is None else optimise(check.game, self._goal, check.coarse)

    @cached_property
    def gap(self) -> Fraction | None:
        """How far the objective at the distribution is from the optimum, either way."""
        if (best := self.solution) is None:
            return None
        return abs(expectation(best.goal.table(best.game), self.distribution) - best.value)

    @property
    def value_error(self) -> Fraction | None:
        if self.value is None or self.solution is None:
            return None
        return abs(self.value - self.solution.value)

    @property
    def certificate(self) -> Json:
        """The proof of the regrets, and of the optimum if one was claimed."""
        if self.solution is None:
            return self._check.certificate
        return bundle([self._check.certificate, self.solution.certificate])

    def _faults(self) -> Iterator[str]:
        yield from self._claimed.faults(self.tolerance)
        if (move := self.deviation) and move.gain > self.tolerance:
            yield move.explain(self._check.game, brief)
        if (best := self.solution) is None:
            return
        if self.gap and self.gap > self.tolerance:
            optimum = f"the {best.goal.in_words()}, {brief(best.value)},"
            yield f"the distribution misses {optimum} by {brief(self.gap)}"
        if (error := self.value_error) and error > self.tolerance:
            yield f"value should be {brief(best.value)}: an error of {brief(error)}"

    def _measures(self) -> str:
        gap = "" if self.gap is None else f", gap {brief(self.gap)}"
        return f"regret {brief(self.regret)}{gap}"


def audit_correlated(
    game: Game,
    distribution: Any,
    coarse: bool = False,
    *,
    maximize: Any = None,
    minimize: Any = None,
    value: Any = None,
    tolerance: Any = None,
) -> CorrelatedAudit:
    """Judge a distribution as a correlated equilibrium, or as a `coarse` one.

    With an objective it must be the best one too; a `value` alone claims the greatest welfare.
    Floats count at their binary value, and each error may be as large as `tolerance`.

    >>> chicken = Game([[6, 2], [7, 0]], symmetric=True)
    >>> audit_correlated(chicken, [[0, 0.5], [0.5, 0]], maximize="welfare")
    <fails: the distribution misses the greatest expected sum of payoffs, 21/2, by 3/2>
    """
    require_game(game)
    bound, goal = read_tolerance(tolerance), None
    if any(part is not None for part in (maximize, minimize, value)):
        goal = read_goal(game, maximize, minimize, "binary")
    with reading_answer():
        given = carried_distribution(distribution, "distribution")
        claimed = read_mixture(read_profiles(game, given, "distribution", "binary"), "distribution")
    check = check_correlated_equilibrium(game, normalised(claimed.weights), coarse)
    number = None if value is None else read_number(value, "value")
    return CorrelatedAudit(bound, number, claimed, check, goal)
