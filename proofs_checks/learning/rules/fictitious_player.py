"""An opening, then best replies to the counts. See docs/certificates/history.md."""

from fractions import Fraction

from proofs_checks.algebra import show
from proofs_checks.beliefs.optimality import Decision
from proofs_checks.learning.one_belief import require_best_replies
from proofs_checks.learning.rule import Rule, Run, first_rounds
from proofs_checks.learning.rules.computed import read_opening
from proofs_checks.learning.witnesses import Witnesses, read_behaviour
from proofs_checks.reading import Field, Matrix


class FictitiousPlayer(Rule):
    """After any opening it decides as a precise learner would, whose strength is its total weight.

    Without weight, any point serves as the prior.
    """

    def __init__(self, U: Matrix, stated: Field, evidence: Field) -> None:
        self.opening, self.opens, weights, rest = read_opening(U, stated)
        rest.fields()
        total = sum(weights, Fraction(0))
        point = [show(w / total) for w in weights] if total else ["1"] + ["0"] * (len(U[0]) - 1)
        self.decision = Decision(U, Field({"points": [point]}, stated.place), total)
        behaviour = read_behaviour(Field({"rule": "maximality", "admissible": False}, stated.place))
        self.witnesses = Witnesses(self.decision, behaviour, evidence)

    def playable(self, runs: list[Run], options: Field) -> list[int]:
        if runs or self.opening is None:
            return self.witnesses.playable(options, self.witnesses.earned(runs))
        options.require(options.value == [], "expected no options")
        return [self.opening]

    def absorbing_witnesses(self, runs: list[Run]) -> Witnesses | None:
        return self.witnesses if runs or self.opening is None else None

    def require_legal(
        self, runs: list[Run], rounds: int, segments: Field, at_fault: bool, given: int = 0
    ) -> None:
        segments.require(segments.value is None, "a learner without a model has no segments")
        legal = first_rounds(runs, rounds)
        if legal and not given and self.opening is not None:
            segments.require(legal[0][0] == self.opening, "the opening is another move")
            given = 1
        belief = self.decision.belief(Field(["1"], segments.place))
        require_best_replies(self.decision, belief, legal, segments, given)
