"""A learner that states its assessment for each round. See docs/certificates/history.md."""

from proofs_checks.learners import Learner, read_behaviour
from proofs_checks.precise import OwnRun
from proofs_checks.reading import Field, Matrix


class GeneralLearner:
    """In each round it decides as a Dirichlet learner would whose prior is the assessment.

    No two rounds follow the same opposing history, so any list is part of an assessment rule.
    """

    def __init__(self, U: Matrix, stated: Field, rounds: Field) -> None:
        self.size, self._rounds = len(U), rounds
        self._assessments, behaviour = stated.split("assessments")
        read_behaviour(behaviour)
        priors = self._assessments.items()
        self._deciders = []
        for prior, listed in zip(priors, rounds.items(len(priors)), strict=True):
            strategies, beliefs = listed.fields("strategies", "beliefs")
            self._deciders.append(Learner(U, behaviour, strategies, beliefs, prior))

    def _decider(self, played: int) -> Learner:
        self._assessments.require(played < len(self._deciders), "a round has no assessment")
        return self._deciders[played]

    def require_rounds(self, runs: list[OwnRun], at_fault: bool) -> None:
        """In each round of these runs, its first strategy and belief show the move playable."""
        played = 0
        for move, _, length in runs:
            for _ in range(length):
                decider, first = self._decider(played), Field(0, f"{self._rounds.place}[{played}]")
                decider.require_playable(move, first, first, decider.nothing)
                played += 1
        self._assessments.require(len(self._deciders) == played + at_fault, "one is not used")

    def playable_after(self, played: int, options: Field) -> list[int]:
        decider = self._decider(played)
        return decider.playable(options, decider.nothing)
