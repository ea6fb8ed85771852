"""Minimax regret: the loss against the best option for the true belief, at its greatest.

That greatest regret is the greatest upper expectation of a rival's lead. Known beliefs bound it
from below, so it is worked out only for strategies that look best at all of them.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from operator import sub

from exactgame.beliefs.criteria.options import BeliefList, CriterionResult, Extreme, Options
from exactgame.beliefs.sets.constraints import Plan
from exactgame.beliefs.sets.weights import Weights, combination
from exactgame.budget import checkpoint
from exactgame.certificates import Json
from exactgame.lp.matrix_games.solve import solve_matrix_game
from exactgame.numbers import Vector, normalised, numerals, unscaled

# Beliefs that join the game in each round. Several save rounds; many make the game slow.
NEW_BELIEFS = 20


def _leads(options: Options, mixture: Weights) -> list[Extreme]:
    """The upper expectation of each option less the mixture."""
    gamble, total = combination(mixture, options.table), sum(mixture)
    leads = [[total * x - y for x, y in zip(row, gamble)] for row in options.table]
    return options.highest(leads, total)


def _greatest(leads: Sequence[Extreme]) -> Extreme:
    return max(leads, key=lambda lead: lead.value)


class _ByRegret(CriterionResult):
    def _regret(self, option: int) -> Extreme:
        return _greatest(_leads(self._options, self._options.pure(option)))

    def beliefs(self, option: int) -> Sequence[Weights]:
        return [self._regret(option).belief]


class MinimaxRegret(_ByRegret):
    value: Fraction

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        # Each is attained at its belief, and is the option's score once it is `settled`.
        bounds: list[tuple[Fraction, Weights]] = [(-Fraction(1), ())] * options.size
        self._bounds = bounds
        settled: dict[int, Fraction] = {}
        least: Fraction | None = None
        while len(settled) < options.size:
            checkpoint("options", len(settled))
            lowest, option = min(
                (bound, a) for a, (bound, _) in enumerate(bounds) if a not in settled
            )
            if least is not None and lowest > least:
                break
            leads = sorted(_leads(options, options.pure(option)), key=lambda lead: -lead.value)
            settled[option] = leads[0].value
            least = min(settled.values())
            for belief in dict.fromkeys(tuple(lead.belief) for lead in leads[:NEW_BELIEFS]):
                self._raise_bounds(belief)
        self.value = min(settled.values())
        self.chosen = tuple(sorted(a for a, score in settled.items() if score == self.value))

    def _raise_bounds(self, belief: Weights) -> None:
        decision = self._options.decision
        payoffs, unit = decision.payoffs(belief), sum(belief) * decision.unit
        best = max(payoffs)
        for a, (payoff, (bound, _)) in enumerate(zip(payoffs, self._bounds)):
            if (best - payoff) * bound.denominator > bound.numerator * unit:
                self._bounds[a] = Fraction(best - payoff, unit), belief

    @cached_property
    def scores(self) -> Vector:  # type: ignore[override]
        options = self._options
        if not options.decision.M.constraints:
            best = list(map(max, zip(*options.table)))
            regrets = (max(map(sub, best, row)) for row in options.table)
            return unscaled(regrets, options.decision.unit)
        return tuple([self._regret(a).value for a in range(options.size)])

    def proof(self, listed: BeliefList, all_scores: bool) -> tuple[Json, Json]:
        entries, scores = [], []
        for a, (regret, belief) in enumerate(self._bounds):
            entry: Json = {}
            if all_scores or regret == self.value:
                leads = _leads(self._options, self._options.pure(a))
                regret, belief, _ = _greatest(leads)
                entry["bounds"] = list(map(listed.multipliers, leads))
            entries.append({"belief": listed.belief(belief), **entry})
            scores.append(regret)
        return {"scores": numerals(scores)} if all_scores else {}, {"options": entries}


class MixedMinimaxRegret(_ByRegret):
    """A game against the known beliefs, to which those that hurt its solution most are added."""

    strategy: Weights

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        regrets: dict[tuple[int, ...], list[int]] = {}
        self.strategy, secured = options.pure(0), -Fraction(1)
        while True:
            checkpoint("beliefs", len(regrets))
            self._leads = _leads(options, self.strategy)
            worse = sorted((x for x in self._leads if x.value > secured), key=lambda x: -x.value)
            if not worse:
                break
            for lead in worse[:NEW_BELIEFS]:
                payoffs = options.decision.payoffs(lead.belief)
                best = max(payoffs)
                regrets[tuple(lead.belief)] = [best - payoff for payoff in payoffs]
            saddle = solve_matrix_game(list(regrets.values()), list(map(sum, regrets)))
            self.strategy, self._prior = saddle.column, dict(zip(regrets, saddle.row))
            secured = Fraction(saddle.value, saddle.denominator * options.decision.unit)
        self.value, self.chosen = secured, Plan(self.strategy).support

    def proof(self, listed: BeliefList, all_scores: bool) -> tuple[Json, Json]:
        shares = {listed.belief(belief): share for belief, share in self._prior.items() if share}
        prior = numerals(normalised(list(shares.values())))
        return {}, {"bounds": list(map(listed.multipliers, self._leads)), "prior": prior}
