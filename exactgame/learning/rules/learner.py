"""The learner of Quaeghebeur and de Cooman: a Dirichlet model with a behaviour rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from exactgame.beliefs.dirichlet.models import IDM, PDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.games.game import Game, Player
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.histories.history import Counts
from exactgame.learning.histories.moves import about_opponent
from exactgame.learning.rules.behaviour import (
    BEHAVIOURS,
    BehaviourRule,
    behaviour_json,
    behaviour_note,
    require_behaviour,
)
from exactgame.learning.rules.forms import RuleForm
from exactgame.learning.rules.replying import ReplyingRule, counted
from exactgame.learning.rules.rule import LearningRule, Moves, Payoffs
from exactgame.matrices import Matrix
from exactgame.numbers import describe, numeral
from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class Learner(Record, LearningRule):
    """Plays an admissible optimal strategy under its model, updated with the opponent's moves.

    Under "maximality" the optimal strategies are the best replies to some belief of the model.
    Under "maximin" they maximise the least expected payoff. For a PDM the two rules agree.
    With `admissible=False`, weakly dominated optimal strategies may be played too.
    """

    model: IDM
    rule: BehaviourRule = "maximality"
    admissible: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.model, IDM):
            raise InputError.at("model", f"expected a PDM or an IDM, got {describe(self.model)}")
        require_behaviour(self.rule, self.admissible)

    def start(self, U: Payoffs) -> Counts:
        return (0,) * len(U[0])

    def playable(self, U: Payoffs, state: Counts) -> Moves:
        return self._counting(Matrix.of(U)).playable_at(state)

    def after(self, U: Payoffs, state: Counts, own: int, opposing: int) -> Counts:
        return counted(state, opposing)

    def in_game(self, game: Game, player: Player) -> Self:
        model = about_opponent(self.model, game, player, f"{player} learner: its prior")
        return self if model is self.model else self._changed(model=model)

    def bind(self, game: Game, player: Player) -> ReplyingRule:
        return ReplyingRule(self, game, player, self._counting(game.own_payoffs(player)))

    def _counting(self, U: Matrix) -> CountingPlayer:
        return CountingPlayer(U, self.model, self.rule == "maximin", self.admissible)

    def dirichlet_model(self) -> IDM:
        return self.model

    def to_json(self) -> Json:
        prior = self.model.credal_set.to_json()
        behaviour = behaviour_json(self.rule, self.admissible)
        return {**behaviour, "beta": numeral(self.model.beta), "prior": prior}

    def in_words(self, labels: Sequence[str]) -> str:
        kind = "a PDM" if isinstance(self.model, PDM) else f"{self.rule} under an IDM"
        return f"{kind} of strength {numeral(self.model.beta)}{behaviour_note(self.admissible)}"


def _built(name: Any, beta: Any, prior: CredalSet, admissible: bool = True) -> Learner:
    if name != "pdm":
        return Learner(IDM(beta, prior), name, admissible)
    if sum(prior.lower_probabilities) < 1:
        raise InputError.at(
            "prior",
            'the rule "pdm" takes one belief',
            'for a set of beliefs use the rule "maximality" or "maximin"',
        )
    try:
        return Learner(PDM(beta, prior.lower_probabilities), admissible=admissible)
    except InputError as error:
        raise error.within("prior") from None


Learner.forms = tuple(
    RuleForm(
        name,
        {"beta": "positive", "prior": "beliefs"},
        {"admissible": "flag"},
        partial(_built, name),
    )
    for name in ("pdm", *BEHAVIOURS)
)
