"""A general learner in its seat. Nothing ties one round to the next, so each is decided afresh."""

from collections.abc import Iterable
from random import Random

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.replies.decision_problem import Witness
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.budget import checkpoint
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.games.game import Player as Side
from exactgame.learning.checks.evidence import EvidenceWriter
from exactgame.learning.checks.legality import OwnRun
from exactgame.learning.histories.moves import about_opponent
from exactgame.learning.rules.general import GeneralLearner, assessment_place
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.player import BoundLearner, MoveVerdicts, playable


class Assessor:
    """A general learner and the opposing moves that it has seen. It serves as a tracker."""

    def __init__(self, player: BoundLearner, name: Side, runs: Iterable[OwnRun] = ()) -> None:
        assert isinstance(player.learner, GeneralLearner)
        self.learner, self._U, self._name = player.learner, player.decision.U, name
        assert player.game is not None
        self._game = player.game
        self._seen = [opposing for _, opposing, length in runs for _ in range(length)]
        self._now: BoundLearner | None = None
        self._latest: BoundLearner | None = None
        self._matched: tuple[CredalSet, CredalSet] | None = None

    @property
    def now(self) -> BoundLearner:
        """A Dirichlet learner whose prior is the present assessment, and who so decides alike."""
        if self._now is None:
            beliefs = self._assess()
            if self._latest is None or self._latest.decision.M is not beliefs:
                learner = Learner(IDM(1, beliefs), self.learner.rule, self.learner.admissible)
                self._latest = BoundLearner(self._U, learner)
            self._now = self._latest
        return self._now

    def _assess(self) -> CredalSet:
        seen = tuple(self._seen)
        try:
            beliefs = self.learner.assess(seen)
        except InputError as error:
            raise InputError(f"{self._name} learner, {error}") from error
        # A set that is held for many rounds is matched once, and so keeps its player.
        if self._matched is None or self._matched[0] is not beliefs:
            place = f"{self._name} learner, {assessment_place(seen)}: it"
            self._matched = beliefs, about_opponent(beliefs, self._game, self._name, place)
        return self._matched[1]

    def options(self) -> MoveVerdicts:
        return self.now.options(self.now.start)

    def playable(self) -> tuple[int, ...]:
        return playable(self.options())

    def steady(self, opposing: int) -> int:
        return 1

    def lasts(self, move: int, opposing: int) -> int:
        return 1

    def observe(self, opposing: int, rounds: int) -> None:
        self._seen += [opposing] * rounds
        self._now = None

    def draw(self, random: Random) -> int:
        if self.now.maximin:
            from exactgame.learning.play.trackers.maximin import optima_of

            return optima_of(self.now, self.now.start).draw(random)
        return random.choice(self.playable())


class AssessedRounds:
    """A general learner's decision in each round of a history, up to its first unplayable move."""

    def __init__(self, player: BoundLearner, name: Side, runs: Iterable[OwnRun]) -> None:
        assessor = Assessor(player, name)
        self._learner = assessor.learner
        self.deciders: list[BoundLearner] = []
        self.witnesses: list[Witness] = []
        for move, opposing in ((a, j) for a, j, length in runs for _ in range(length)):
            checkpoint("rounds", len(self.witnesses))
            self.deciders.append(now := assessor.now)
            if not isinstance(verdict := now.verdict(now.start, move), Witness):
                break
            self.witnesses.append(verdict)
            assessor.observe(opposing, 1)

    def stated(self, rounds: int) -> Json:
        """The learner, as far as the first rounds used it."""
        return self._learner.to_json([now.decision.M for now in self.deciders[:rounds]])

    def evidence(self, legal: int, options: MoveVerdicts | None) -> Json:
        """A witness for each legal round, and the options in the next for a player at fault."""
        rounds = []
        for now, witness in zip(self.deciders[:legal], self.witnesses):
            dossier = EvidenceWriter(now)
            dossier.verdict(witness)
            rounds.append(dossier.finish())
        listed = None
        if options is not None:
            dossier = EvidenceWriter(self.deciders[legal])
            listed = dossier.options(options)
            rounds.append(dossier.finish())
        return {"rounds": rounds, "history": {"segments": None, "options": listed}}
