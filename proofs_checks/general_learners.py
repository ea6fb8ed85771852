"""A learner that states its assessment for each round. See docs/certificates/history.md."""

from proofs_checks.games import OwnRun
from proofs_checks.learners import Learner, read_behaviour
from proofs_checks.reading import Field, Matrix


class GeneralLearner:
    """In each round it decides as a Dirichlet learner would whose prior is the assessment.

    No two rounds follow the same opposing history, so any list is part of an assessment rule.
    """

    def __init__(self, U: Matrix, stated: Field, rounds: Field) -> None:
        self.U, self.size, self._rounds = U, len(U), rounds
        self._assessments, self._behaviour = stated.split("assessments")
        read_behaviour(self._behaviour)
        self._priors = self._assessments.items()
        self._proofs = rounds.items(len(self._priors))

    def _decider(self, played: int) -> Learner:
        """Made when its round comes, since each holds the whole game."""
        self._assessments.require(played < len(self._priors), "a round has no assessment")
        strategies, beliefs = self._proofs[played].fields("strategies", "beliefs")
        return Learner(self.U, self._behaviour, strategies, beliefs, self._priors[played])

    def require_rounds(self, runs: list[OwnRun], at_fault: bool) -> None:
        """In each round of these runs, its first strategy and belief show the move playable."""
        played = 0
        for move, _, length in runs:
            for _ in range(length):
                decider, first = self._decider(played), Field(0, f"{self._rounds.place}[{played}]")
                decider.require_playable(move, first, first, decider.nothing)
                played += 1
        # So every assessment has been read, the last by `playable_after` if at fault.
        self._assessments.require(len(self._priors) == played + at_fault, "one is not used")

    def playable_after(self, played: int, options: Field) -> list[int]:
        decider = self._decider(played)
        return decider.playable(options, decider.nothing)
