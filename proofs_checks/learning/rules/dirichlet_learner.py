"""A learner with a Dirichlet model, precise or not. See docs/certificates/history.md."""

from proofs_checks.beliefs.optimality import Decision
from proofs_checks.learning.rule import Rule, Run, first_rounds, later_rounds
from proofs_checks.learning.witnesses import Witnesses, read_behaviour
from proofs_checks.reading import Field, Matrix


class DirichletLearner(Rule):
    opens = False

    def __init__(self, U: Matrix, stated: Field, evidence: Field) -> None:
        beta, stated = stated.split("beta")
        prior, stated = stated.split("prior")
        behaviour = read_behaviour(stated)
        strength = beta.rational()
        beta.require(strength > 0, "the strength is not positive")
        self.decision = Decision(U, prior, strength)
        self.witnesses = Witnesses(self.decision, behaviour, evidence)
        if self.decision.prior.constraints.rows and not self.witnesses.beliefs:
            from proofs_checks.beliefs.emptiness import require_member

            require_member(self.decision.prior, prior)

    def playable(self, runs: list[Run], options: Field) -> list[int]:
        return self.witnesses.playable(options, self.witnesses.earned(runs))

    def absorbing_witnesses(self, runs: list[Run]) -> Witnesses:
        return self.witnesses

    def require_legal(
        self, runs: list[Run], rounds: int, segments: Field, at_fault: bool, given: int = 0
    ) -> None:
        if segments.value is None:
            self._require_precise(first_rounds(runs, rounds), segments, given)
        else:
            covered = self._covered(runs, segments, given)
            segments.require(covered >= rounds, "a round has no witness")

    def _covered(self, runs: list[Run], segments: Field, given: int) -> int:
        """Up to which round the segments show the moves playable, after the given ones."""
        earned, covered = self.witnesses.earned(first_rounds(runs, given)), given
        remaining, left = iter(later_rounds(runs, given)), 0
        for segment in segments.each():
            if not left:
                move, opposing, left = next(remaining, (0, 0, 0))
                segment.require(left, "the segment lies beyond the history")
            rounds = self.witnesses.require_segment(segment, move, opposing, earned)
            if rounds is None or rounds > left:
                raise segment.reject("the segment is longer than its run")
            earned = self.witnesses.after(earned, opposing, rounds)
            covered, left = covered + rounds, left - rounds
        return covered

    def _require_precise(self, runs: list[Run], where: Field, given: int) -> None:
        from proofs_checks.learning.one_belief import require_best_replies

        where.require(self.decision.prior.size == 1, "a set of beliefs needs segments")
        only = Field(["1"], where.place)
        require_best_replies(self.decision, self.decision.belief(only), runs, where, given)
        # A best reply to a strictly positive belief is admissible.
        if self.witnesses.admissible and 0 in self.decision.prior.member(only):
            shown = {a for strategy in self.witnesses.strategies for a in strategy.weights}
            made = {move for move, _, _ in later_rounds(runs, given)}
            where.require(shown >= made, "a move is not shown admissible")
