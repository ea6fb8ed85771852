"""A learner: a Dirichlet model of the opponent and a rule for choosing under it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from exactgame.beliefs.dirichlet import IDM
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.numbers import describe, numeral
from exactgame.records import Record

Rule: TypeAlias = Literal["maximality", "maximin"]


@dataclass(frozen=True, repr=False)
class Learner(Record):
    """Plays an admissible optimal strategy under its model, updated with the opponent's moves.

    Under "maximality" the optimal strategies are the best replies to some belief of the model.
    Under "maximin" they maximise the least expected payoff. For a PDM the two rules agree.
    """

    model: IDM
    rule: Rule = "maximality"

    def __post_init__(self) -> None:
        if not isinstance(self.model, IDM):
            raise InputError(f"model: expected a PDM or an IDM, got {describe(self.model)}")
        if self.rule not in ("maximality", "maximin"):
            raise InputError(
                f'rule: {describe(self.rule)} is unknown; use "maximality" or "maximin"'
            )

    def to_json(self) -> Json:
        """The learner as a certificate states it."""
        prior = self.model.credal_set.to_json()
        return {"rule": self.rule, "beta": numeral(self.model.beta), "prior": prior}
