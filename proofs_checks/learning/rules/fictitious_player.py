"""An opening, then best replies to the counts. See docs/certificates/history.md."""

from fractions import Fraction

from proofs_checks.beliefs.optimality import Decision
from proofs_checks.learning.one_belief import require_best_replies
from proofs_checks.learning.rule import Rule, Run, first_rounds
from proofs_checks.learning.witnesses import Witnesses, read_behaviour
from proofs_checks.reading import Field, Matrix


class FictitiousPlayer(Rule):
    """After its opening, it decides as a learner of strength 0 would, whose prior is any point."""

    def __init__(self, U: Matrix, stated: Field, evidence: Field) -> None:
        self.opening = stated.fields("opening")[0].index(len(U))
        point = ["1"] + ["0"] * (len(U[0]) - 1)
        self.decision = Decision(U, Field({"points": [point]}, stated.place), Fraction(0))
        behaviour = read_behaviour(Field({"rule": "maximality", "admissible": False}, stated.place))
        self.witnesses = Witnesses(self.decision, behaviour, evidence)

    def playable(self, runs: list[Run], options: Field) -> list[int]:
        if runs:
            return self.witnesses.playable(options, self.witnesses.earned(runs))
        options.require(options.value == [], "expected no options")
        return [self.opening]

    def absorbing_witnesses(self, runs: list[Run]) -> Witnesses | None:
        return self.witnesses if runs else None

    def require_legal(self, runs: list[Run], rounds: int, segments: Field, at_fault: bool) -> None:
        segments.require(segments.value is None, "a learner without a model has no segments")
        legal = first_rounds(runs, rounds)
        segments.require(not legal or legal[0][0] == self.opening, "the opening is another move")
        belief = self.decision.belief(Field(["1"], segments.place))
        require_best_replies(self.decision, belief, legal, segments)
