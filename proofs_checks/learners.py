"""A learner's playable moves. See docs/certificates/history.md."""

from fractions import Fraction
from typing import NamedTuple

from proofs_checks.admissibility import require_admissible
from proofs_checks.algebra import scaled
from proofs_checks.decisions import Decision
from proofs_checks.reading import Field, Matrix


class Strategy(NamedTuple):
    """An admissible strategy, and what it secures over the prior set in integer units."""

    weights: dict[int, int]
    secured: Fraction


class Learner(Decision):
    """One player's rule and prior, with the strategies and beliefs that its evidence lists."""

    def __init__(self, U: Matrix, stated: Field, strategies: Field, beliefs: Field) -> None:
        rule, beta, prior = stated.fields("rule", "beta", "prior")
        self.maximin = rule.choice("maximality", "maximin") == "maximin"
        beta.require(beta.rational() > 0, "the strength is not positive")
        super().__init__(U, prior, beta.rational())
        self.strategies = [self._strategy(strategy) for strategy in strategies.items()]
        self.beliefs = [self.belief(belief) for belief in beliefs.items()]

    def _strategy(self, listed: Field) -> Strategy:
        mixture, multipliers, positive = listed.fields("mixture", "multipliers", "positive_belief")
        p = self.mixture(mixture)
        require_admissible(self.U, sorted(p), positive)
        weights, total = scaled(list(p.values()))
        # Only a maximin strategy has to secure anything, and so to have multipliers.
        multipliers.require(self.maximin or not multipliers.items(), "expected no multipliers")
        secured = self.secured(p, multipliers, self.nothing) if self.maximin else Fraction(0)
        return Strategy(dict(zip(p, weights, strict=True)), total * secured)

    def require_playable(
        self, move: int, strategy: Field, belief: Field, earned: list[int]
    ) -> Strategy:
        """The strategy uses the move and is a best reply to the belief.

        Under maximin that belief is also its worst, so that no strategy secures more. The counts
        add the same to its payoff at every belief, and drop out of that comparison.
        """
        p = self.strategies[strategy.index(len(self.strategies))]
        q = self.beliefs[belief.index(len(self.beliefs))]
        strategy.require(move in p.weights, "the strategy does not use the move")
        belief.require(self.are_best(p.weights, q, earned), "the strategy is not a best reply")
        if self.maximin:
            payoff = sum(weight * q.payoffs[a] for a, weight in p.weights.items())
            worst = payoff <= p.secured * q.denominator
            belief.require(worst, "the strategy does not secure its payoff at this belief")
        return p

    def require_segment(
        self, segment: Field, move: int, opposing: int, earned: list[int]
    ) -> int | None:
        """The move is playable in each of some rounds against `opposing`: their number, or None.

        The conditions are linear in the belief and the counts, so they hold between the two ends.
        They hold for ever if the strategy is also a best reply to the opposing move.
        """
        length, strategy, first, last = segment.items(4)
        p = self.require_playable(move, strategy, first, earned)
        rounds = None if length.value is None else length.count()
        length.require(rounds != 0, "the segment is empty")
        if rounds is None:
            best = self.best_against(opposing).issuperset(p.weights)
            segment.require(best, "the strategy is not a best reply to the opposing move")
        if rounds is None or rounds == 1:
            last.require(last.index(len(self.beliefs)) == first.value, "expected the first belief")
        else:
            self.require_playable(move, strategy, last, self.after(earned, opposing, rounds - 1))
        return rounds

    def best_against(self, opposing: int) -> set[int]:
        best = max(row[opposing] for row in self.integers)
        return {a for a, row in enumerate(self.integers) if row[opposing] == best}

    def playable(self, options: Field, earned: list[int]) -> list[int]:
        """Exactly the playable moves: each move has a witness or a refusal."""
        moves = []
        for move, option in enumerate(options.items(self.size)):
            if option.has("strategy"):
                strategy, belief = option.fields("strategy", "belief")
                self.require_playable(move, strategy, belief, earned)
                moves.append(move)
            elif self.maximin:
                self.require_unused(move, option, earned)
            else:
                refused = self.refused_rows(option, earned, admissible=True)
                option.require(refused == [move], "the refusal is about other rows")
        options.require(moves, "some move is always playable")
        return moves
