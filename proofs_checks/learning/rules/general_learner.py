"""A learner that states its assessment for each round. See docs/certificates/history.md."""

from proofs_checks.beliefs.optimality import Decision
from proofs_checks.learning.rule import Rule, Run, first_rounds, later_rounds
from proofs_checks.learning.witnesses import Witnesses, read_behaviour
from proofs_checks.reading import Field, Matrix


class GeneralLearner(Rule):
    """In each round it makes a single decision, under that round's assessment.

    No two rounds follow the same opposing history, so any list is part of an assessment rule.
    """

    opens = False

    def __init__(self, U: Matrix, stated: Field, evidence: Field) -> None:
        self.listed, stated = stated.split("assessments")
        self.U, self.behaviour = U, read_behaviour(stated)
        self.assessments = self.listed.items()
        self.proofs = evidence.fields("rounds")[0].items(len(self.assessments))

    def playable(self, runs: list[Run], options: Field) -> list[int]:
        """Asked only in the disputed round, whose assessment `require_legal` finds to be last."""
        witnesses = self._witnesses(max(len(self.assessments) - 1, 0))
        return witnesses.playable(options, witnesses.decision.nothing)

    def require_legal(
        self, runs: list[Run], rounds: int, segments: Field, at_fault: bool, given: int = 0
    ) -> None:
        """In each round, the first strategy and the first belief show the move playable."""
        segments.require(segments.value is None, "this does not apply to a general learner")
        judged = later_rounds(first_rounds(runs, rounds), given)
        moves = (move for move, _, length in judged for _ in range(length))
        for played, move in enumerate(moves):
            witnesses = self._witnesses(played)
            first = Field(0, self.proofs[played].place)
            witnesses.require_playable(move, first, first, witnesses.decision.nothing)
        # So every assessment is read, the last by `playable` if at fault.
        self.listed.require(len(self.assessments) == rounds - given + at_fault, "one is not used")

    def _witnesses(self, played: int) -> Witnesses:
        """Made when their round comes, since they hold the whole game."""
        self.listed.require(played < len(self.assessments), "a round has no assessment")
        decision = Decision(self.U, self.assessments[played])
        return Witnesses(decision, self.behaviour, self.proofs[played])
