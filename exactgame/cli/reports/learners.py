"""Learners in words, for `play` and `explore`."""

from collections.abc import Sequence

from exactgame.beliefs.dirichlet.models import PDM
from exactgame.formats.wording import plural
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.general import GeneralLearner
from exactgame.learning.rules.rule import LearningRule
from exactgame.learning.rules.scripted import Scripted
from exactgame.numbers import numeral


def learner_text(learner: LearningRule, labels: Sequence[str]) -> str:
    if isinstance(learner, FictitiousPlayer):
        move = learner.opening
        return f"fictitious play, opening with {move if isinstance(move, str) else labels[move]}"
    if isinstance(learner, Scripted):
        return f"a script of {plural(sum(length for _, length in learner.runs), 'round')}"
    unfiltered = "" if learner.admissible else ", not held to admissible strategies"
    if isinstance(learner, GeneralLearner):
        return f"{learner.rule} under a table of assessments{unfiltered}"
    kind = "a PDM" if isinstance(learner.model, PDM) else f"{learner.rule} under an IDM"
    return f"{kind} of strength {numeral(learner.model.beta)}{unfiltered}"
