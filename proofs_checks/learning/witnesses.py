"""The playable moves of a player who replies to beliefs. See docs/certificates/history.md."""

from fractions import Fraction
from typing import NamedTuple

from proofs_checks.beliefs.optimality import Decision
from proofs_checks.learning.rule import Run
from proofs_checks.reading import Field


class Strategy(NamedTuple):
    """Whole weights on some rows, and what they secure over the prior set in integer units."""

    weights: dict[int, int]
    secured: Fraction


def read_behaviour(stated: Field) -> tuple[bool, bool]:
    """Whether the learner follows maximin, and whether it is held to admissibility."""
    admissible = True
    if stated.has("admissible"):
        flag, stated = stated.split("admissible")
        admissible = flag.boolean()
    return stated.fields("rule")[0].choice("maximality", "maximin") == "maximin", admissible


class Witnesses:
    """The strategies and beliefs that a player's evidence lists, and what they show.

    A list `earned` is U n for the opposing counts n, in integer units.
    """

    def __init__(self, decision: Decision, behaviour: tuple[bool, bool], evidence: Field) -> None:
        self.decision = decision
        self.maximin, self.admissible = behaviour
        strategies, beliefs = evidence.fields("strategies", "beliefs")
        self.strategies = [self._strategy(strategy) for strategy in strategies.items()]
        self.beliefs = [decision.belief(belief) for belief in beliefs.items()]

    def _strategy(self, listed: Field) -> Strategy:
        mixture, multipliers, positive = listed.fields("mixture", "multipliers", "positive_belief")
        p = self.decision.mixture(mixture)
        if self.admissible:
            self.decision.require_admissible(sorted(p.shares), positive)
        else:
            positive.require(positive.value is None, "expected no belief")
        if self.maximin:
            secured = self.decision.secured(p, multipliers, self.decision.nothing)
        else:
            multipliers.require(not multipliers.items(), "expected no multipliers")
            secured = Fraction(0)
        return Strategy(p.shares, p.denominator * secured)

    def earned(self, runs: list[Run]) -> list[int]:
        counts = [0] * len(self.decision.U[0])
        for _, opposing, rounds in runs:
            counts[opposing] += rounds
        return self.decision.table.times(counts)

    def after(self, earned: list[int], opposing: int, rounds: int) -> list[int]:
        return [x + rounds * row[opposing] for x, row in zip(earned, self.decision.table.rows)]

    def best_against(self, opposing: int) -> set[int]:
        payoffs = [row[opposing] for row in self.decision.table.rows]
        best = max(payoffs)
        return {a for a, payoff in enumerate(payoffs) if payoff == best}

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
        best = self.decision.are_best(p.weights, q, earned)
        belief.require(best, "the strategy is not a best reply")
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

    def playable(self, options: Field, earned: list[int]) -> list[int]:
        """Exactly the playable moves: each move has a witness or a refusal."""
        moves = []
        for move, option in enumerate(options.items(self.decision.size)):
            if option.has("strategy"):
                strategy, belief = option.fields("strategy", "belief")
                self.require_playable(move, strategy, belief, earned)
                moves.append(move)
            elif self.maximin:
                self._require_unused(move, option, earned)
            else:
                refused = self.decision.refused_rows(option, earned, self.admissible)
                option.require(refused == [move], "the refusal is about other rows")
        options.require(moves, "some move is always playable")
        return moves

    def _require_unused(self, move: int, refusal: Field, earned: list[int]) -> None:
        """No allowed maximin strategy gives the move weight.

        Such a strategy secures at least what `secure` does. If admissible it omits a row of every
        dominated mixture, which splits the cases. In a closed case it would earn less at a belief.
        """
        decision = self.decision
        secure, cases = refusal.fields("secure", "cases")
        mixture, multipliers = secure.fields("mixture", "multipliers")
        level = decision.secured(decision.mixture(mixture), multipliers, earned)
        pending: list[frozenset[int]] = [frozenset()]  # for each open case, the rows omitted
        for case in cases.items():
            case.require(pending, "no case is open")
            omitted = pending.pop()
            if case.has("dominated"):
                case.require(self.admissible, "dominance bars no strategy here")
                others = [a for a in decision.dominated_rows(case) if a != move]
                pending += [omitted | {a} for a in reversed(others)]
                continue
            belief = decision.belief(case.fields("belief")[0])
            payoffs, bar = decision.payoffs(belief, earned), level * belief.denominator
            case.require(payoffs[move] < bar, "the move does not fall short at this belief")
            rest = (payoff for a, payoff in enumerate(payoffs) if a not in omitted)
            case.require(max(rest) <= bar, "a remaining row earns more than is secured")
        cases.require(not pending, "a case is left open")
