"""A learner's playable moves. See docs/certificates/history.md."""

from fractions import Fraction
from typing import NamedTuple

from proofs_checks.admissibility import require_admissible
from proofs_checks.algebra import scaled
from proofs_checks.games import OwnRun
from proofs_checks.one_belief import always_best
from proofs_checks.optimality import Decision
from proofs_checks.reading import Field, Matrix
from proofs_checks.scripts import Script


class Strategy(NamedTuple):
    """An allowed strategy, and what it secures over the prior set in integer units."""

    weights: dict[int, int]
    secured: Fraction


def read_behaviour(stated: Field) -> tuple[bool, bool]:
    """Whether the rule is maximin, and whether the learner is held to admissible strategies."""
    admissible = True
    if stated.has("admissible"):
        flag, stated = stated.split("admissible")
        admissible = flag.boolean()
    return stated.fields("rule")[0].choice("maximality", "maximin") == "maximin", admissible


class Learner(Decision):
    """One player's rule and prior, with the strategies and beliefs that its evidence lists.

    A learner without a model has a prior of strength 0, and is not held to admissible strategies.
    Given an `assessment`, this is one round of a general learner, and no counts are added.
    """

    def __init__(
        self,
        U: Matrix,
        stated: Field,
        strategies: Field,
        beliefs: Field,
        assessment: Field | None = None,
    ) -> None:
        self.script = Script(stated, len(U)) if stated.has("script") else None
        self.opening = stated.fields("opening")[0].index(len(U)) if stated.has("opening") else None
        self.modelled = self.admissible = self.script is None and self.opening is None
        if assessment is not None:
            self.maximin, self.admissible = read_behaviour(stated)
            super().__init__(U, assessment)
        elif self.modelled:
            beta, stated = stated.split("beta")
            prior, stated = stated.split("prior")
            self.maximin, self.admissible = read_behaviour(stated)
            beta.require(beta.rational() > 0, "the strength is not positive")
            super().__init__(U, prior, beta.rational())
        else:
            self.maximin = False
            point = ["1"] + ["0"] * (len(U[0]) - 1)
            super().__init__(U, Field({"points": [point]}, stated.place), Fraction(0))
        self.strategies = [self._strategy(strategy) for strategy in strategies.items()]
        self.beliefs = [self.belief(belief) for belief in beliefs.items()]

    def _strategy(self, listed: Field) -> Strategy:
        mixture, multipliers, positive = listed.fields("mixture", "multipliers", "positive_belief")
        p = self.mixture(mixture)
        if self.admissible:
            require_admissible(self.U, sorted(p), positive)
        else:
            positive.require(positive.value is None, "expected no belief")
        weights, total = scaled(list(p.values()))
        # Only a maximin strategy has to secure anything, and so to have multipliers.
        multipliers.require(self.maximin or not multipliers.items(), "expected no multipliers")
        secured = self.secured(p, multipliers, self.nothing) if self.maximin else Fraction(0)
        return Strategy(dict(zip(p, weights, strict=True)), total * secured)

    def prescribed(self, played: int) -> int | None:
        """The move that a script or an opening dictates after that many rounds, if any."""
        if self.script is not None:
            return self.script.at(played)[0]
        return None if played else self.opening

    def require_without_witness(self, runs: list[OwnRun], where: Field) -> None:
        """Every move of these runs, which start in round 1, is playable."""
        if self.script is not None:
            where.require(self.script.is_followed(runs), "a move departs from the script")
            return
        where.require(self.prior.size == 1, "a set of beliefs needs segments")
        where.require(not runs or self.opening in (None, runs[0][0]), "the opening is another move")
        only = Field(["1"], where.place)
        start, denominator = self.belief(only)
        steps = [[denominator * u for u in column] for column in zip(*self.integers)]
        where.require(always_best(start, steps, runs), "a move is not a best reply")
        # A best reply to a strictly positive belief is admissible.
        if self.admissible and 0 in self.prior.member(only):
            shown = {a for strategy in self.strategies for a in strategy.weights}
            where.require(shown >= {run[0] for run in runs}, "a move is not shown admissible")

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
                splits = any(case.has("dominated") for case in option.split("cases")[0].items())
                option.require(self.admissible or not splits, "dominance bars no strategy here")
                self.require_unused(move, option, earned)
            else:
                refused = self.refused_rows(option, earned, self.admissible)
                option.require(refused == [move], "the refusal is about other rows")
        options.require(moves, "some move is always playable")
        return moves
