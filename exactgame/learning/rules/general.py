"""A learner whose assessment rule is any map from the opponent's moves so far to beliefs."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import Any, Self, TypeAlias

from exactgame import limits
from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.replies.decision_problem import Witness
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.budget import checkpoint
from exactgame.callbacks import wrong_return
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.games.game import Game, Player
from exactgame.labels import carried_labels
from exactgame.learning.counting.evidence import EvidenceWriter
from exactgame.learning.counting.player import CountingPlayer, MoveVerdicts, playable
from exactgame.learning.histories.history import History, OwnRun
from exactgame.learning.histories.moves import Move, about_opponent, opponent, read_move
from exactgame.learning.rules.behaviour import (
    BEHAVIOURS,
    BehaviourRule,
    behaviour_json,
    behaviour_note,
    require_behaviour,
)
from exactgame.learning.rules.forms import RuleForm
from exactgame.learning.rules.replying import fault_in
from exactgame.learning.rules.rule import (
    BoundRule,
    IllegalMove,
    LearningRule,
    Moves,
    Payoffs,
    Review,
)
from exactgame.matrices import Matrix
from exactgame.numbers import describe, distribution, is_frame, sequence
from exactgame.records import Record

Seen: TypeAlias = tuple[Move, ...]
AssessmentTable: TypeAlias = tuple[tuple[Seen, CredalSet], ...]

# A longer history would bury the message of an error.
_QUOTED_MOVES = 12


@dataclass(frozen=True, init=False, repr=False)
class GeneralLearner(Record, LearningRule):
    """Plays an optimal strategy under the beliefs that its assessment rule gives for each round.

    `assessment` is a dict or a function. It takes the tuple of the opponent's moves so far to a
    belief or a credal set. `default` serves where a dict has no entry. A `CredalSet` in place of
    either is held in every round. `rule` and `admissible` are those of a `Learner`.

    >>> contrary = GeneralLearner({(): [1, 0], (0,): [0, 1]}, default=CredalSet.vacuous(2))
    >>> contrary.assess([0]) == CredalSet([[0, 1]]), len(contrary.assess([0, 1]).vertices)
    (True, 2)
    """

    assessment: AssessmentTable | Callable[[Seen], Any]
    rule: BehaviourRule
    admissible: bool
    default: CredalSet | None

    def __init__(
        self,
        assessment: Any,
        rule: BehaviourRule = "maximality",
        admissible: bool = True,
        *,
        default: Any = None,
    ) -> None:
        require_behaviour(rule, admissible)
        if default is not None and not isinstance(assessment, Mapping):
            raise InputError.at(
                "default", "it fills the gaps of a dict of assessments", "leave it out"
            )
        if isinstance(assessment, CredalSet):
            assessment, default = {}, assessment
        if isinstance(assessment, Mapping):
            assessment = _table(assessment)
        elif not callable(assessment):
            raise InputError.at(
                "assessment",
                "expected a dict or a function from the opponent's moves to beliefs, or a "
                f"CredalSet, got {describe(assessment)}",
            )
        default = None if default is None else _beliefs(default, "default")
        self.__dict__.update(
            assessment=assessment, rule=rule, admissible=admissible, default=default
        )

    def start(self, U: Payoffs) -> Seen:
        return ()

    def playable(self, U: Payoffs, state: Seen) -> Moves:
        decider = self._decider(Matrix.of(U), self.assess(state))
        return playable(decider.options(decider.start))

    def after(self, U: Payoffs, state: Seen, own: int, opposing: int) -> Seen:
        return (*state, opposing)

    def _decider(self, U: Matrix, beliefs: CredalSet) -> CountingPlayer:
        """A Dirichlet learner with these beliefs as its prior decides alike in round 1."""
        return CountingPlayer(U, IDM(1, beliefs), self.rule == "maximin", self.admissible)

    def bind(self, game: Game, player: Player) -> BoundRule:
        return BoundAssessor(self, game, player)

    @cached_property
    def table(self) -> Mapping[Seen, CredalSet]:
        """The entries that were given; a function has none."""
        return {} if callable(self.assessment) else dict(self.assessment)

    @cached_property
    def _takes_labels(self) -> bool | None:
        """None if no move is ever looked at."""
        if callable(self.assessment):
            return False
        return next((isinstance(seen[0], str) for seen in self.table if seen), None)

    def in_game(self, game: Game, player: Player) -> Self:
        """The same learner, with indices in its table's keys. Beliefs are matched when used."""
        place = f"{player} learner, opposing move in its table"
        used = dict.fromkeys(move for seen in self.table for move in seen)
        index = {move: game.strategy(opponent(player), move, place) for move in used}
        if not self._takes_labels:
            return self
        table = {tuple(index[move] for move in seen): M for seen, M in self.table.items()}
        return self._changed(assessment=_table(table))

    def assess(self, opposing: Sequence[Move]) -> CredalSet:
        """The beliefs after these moves of the opponent."""
        return self._assessed(tuple(opposing), second=False)

    def _assessed(self, seen: Seen, second: bool) -> CredalSet:
        place = partial(assessment_place, seen, second)
        if seen and self._takes_labels not in (None, isinstance(seen[-1], str)):
            kind = "labels" if self._takes_labels else "indices from 0"
            raise InputError.at(place(), f"this learner takes the moves as {kind}")
        if callable(self.assessment):
            answer = self.assessment(seen)
            if isinstance(answer, str) or not isinstance(answer, CredalSet | Iterable):
                raise wrong_return(answer, place(), "a belief or a CredalSet")
            return _beliefs(answer, place())
        if (beliefs := self.table.get(seen, self.default)) is None:
            raise InputError.at(place(), "the table has none", "add it, or a default")
        return beliefs

    def along(self, opposing: Sequence[Move]) -> "GeneralLearner":
        """The same learner as a table, for every prefix of these moves, the whole included."""
        prefixes = (tuple(opposing[:t]) for t in range(len(opposing) + 1))
        table = {seen: self.assess(seen) for seen in prefixes}
        return GeneralLearner(table, self.rule, self.admissible)

    def to_json(self) -> Json | None:
        if callable(self.assessment):
            return None
        table = [{"after": list(seen), "beliefs": M.to_json()} for seen, M in self.assessment]
        default = {} if self.default is None else {"default": self.default.to_json()}
        return {**behaviour_json(self.rule, self.admissible), "assessments": table, **default}

    def in_words(self, labels: Sequence[str]) -> str:
        return f"{self.rule} under a table of assessments{behaviour_note(self.admissible)}"


def _built(rule: BehaviourRule, assessments: Any = None, **options: Any) -> GeneralLearner:
    return GeneralLearner(assessments or {}, rule, **options)


GeneralLearner.forms = tuple(
    RuleForm(
        name,
        {},
        {"assessments": "assessments", "default": "beliefs", "admissible": "flag"},
        partial(_built, name),
        marks=("assessments", "default"),
    )
    for name in BEHAVIOURS
)


class BoundAssessor(BoundRule):
    """Nothing ties one round to the next, so each is decided afresh."""

    certified = True
    reads_own = opens = False
    rule: GeneralLearner
    _latest: tuple[CredalSet, CountingPlayer] | None = None

    def decider(self, seen: Seen) -> CountingPlayer:
        try:
            beliefs = self.rule._assessed(seen, self.second)
        except InputError as error:
            raise error.within(f"{self.name} learner", ", ") from error
        # A set that is held for many rounds is matched once, and so keeps its decider.
        if self._latest is None or self._latest[0] is not beliefs:
            place = f"{self.name} learner, {assessment_place(seen, self.second)}: it"
            matched = about_opponent(beliefs, self.game, self.name, place)
            self._latest = beliefs, self.rule._decider(self.U, matched)
        return self._latest[1]

    def playable(self, state: Any, played: int) -> Moves:
        decider = self.decider(state)
        return playable(decider.options(decider.start))

    def draw(self, state: Any, played: int, random: Random) -> int:
        if self.rule.rule != "maximin":
            return super().draw(state, played, random)
        from exactgame.learning.counting.maximin import optima_of

        decider = self.decider(state)
        return optima_of(decider, decider.start).draw(random)

    def steady(self, state: Any, own: int, opposing: int, played: int) -> int:
        return 1

    def after_run(self, state: Any, run: OwnRun, played: int) -> Seen:
        _, opposing, length = run
        return (*state, *[opposing] * length)

    def require_rounds(self, rounds: int) -> None:
        if rounds > limits.GENERAL_ROUNDS:
            raise InputError.at(
                f"{self.name} learner",
                "a general learner is followed round by round, for at most "
                f"{limits.GENERAL_ROUNDS:,}",
                "use fewer rounds, or a Dirichlet model",
            )

    def review(self, history: History, rounds: int) -> Review:
        return _AssessedRounds(self, history, rounds)


class _AssessedRounds(Review):
    """A certificate states the assessment of each round, and has a witness for its move."""

    player: BoundAssessor

    def _legal_rounds(self, rounds: int) -> int:
        self._deciders: list[CountingPlayer] = []
        self._witnesses: list[Witness] = []
        seen: Seen = tuple(opposing for _, opposing, length in self.before for _ in range(length))
        for move, opposing, length in self.judged(rounds):
            for _ in range(length):
                checkpoint("rounds", len(seen))
                self._deciders.append(now := self.player.decider(seen))
                if not isinstance(verdict := now.verdict(now.start, move), Witness):
                    return len(seen)
                self._witnesses.append(verdict)
                seen += (opposing,)
        return len(seen)

    @cached_property
    def _options(self) -> MoveVerdicts:
        return self._deciders[-1].options(self._deciders[-1].start)

    def fault(self, move: int) -> IllegalMove:
        return fault_in(self._options, move)

    def _used(self, rounds: int, at_fault: bool) -> list[CountingPlayer]:
        return self._deciders[: rounds - self.given + at_fault]

    def statement(self, rounds: int, at_fault: bool) -> Json:
        rule = self.player.rule
        used = [now.decision.M.to_json() for now in self._used(rounds, at_fault)]
        return {**behaviour_json(rule.rule, rule.admissible), "assessments": used}

    def evidence(self, rounds: int, at_fault: bool) -> Json:
        writers = list(map(EvidenceWriter, self._used(rounds, at_fault)))
        for writer, witness in zip(writers[: rounds - self.given], self._witnesses):
            writer.verdict(witness)
        options = writers[-1].options(self._options) if at_fault else None
        return {
            "rounds": [writer.finish() for writer in writers],
            "history": {"segments": None, "options": options},
        }


def assessment_place(seen: Seen, second: bool = False) -> str:
    """A player who moves `second` has seen the opposing move of the same round."""
    place = f"assessment for round {len(seen) + (not second)}"
    if len(seen) > _QUOTED_MOVES:
        return place
    return f"{place}, after the opposing moves {describe(seen)}"


def _table(given: Mapping[Any, Any]) -> AssessmentTable:
    entries = {}
    for key, beliefs in given.items():
        if not isinstance(key, tuple):
            raise InputError.at(
                "assessment",
                f"the key {describe(key)} is no tuple of opposing moves",
                "write () for round 1, and (0,) for one move",
            )
        seen = tuple(read_move(move, f"assessment, key {describe(key)}") for move in key)
        entries[seen] = _beliefs(beliefs, assessment_place(seen))
    if len({type(move) for seen in entries for move in seen}) > 1:
        raise InputError.at("assessment", "its keys mix labels and indices", "use one or the other")
    return tuple((seen, entries[seen]) for seen in sorted(entries, key=lambda s: (len(s), s)))


def _labelled(points: Any, place: str) -> CredalSet:
    try:
        return CredalSet(points)
    except InputError as error:
        raise error.within(place, ", ") from None


def _beliefs(value: Any, place: str) -> CredalSet:
    """A credal set, its points, or one belief."""
    if isinstance(value, CredalSet):
        return value
    if carried_labels(value) is not None:
        return _labelled([value], place)
    if is_frame(value):
        return _labelled(value, place)
    items = sequence(value, place)
    if any(carried_labels(item) is not None for item in items):
        return _labelled(items, place)
    if not any(isinstance(item, Sized) and not isinstance(item, str) for item in items):
        return CredalSet([distribution(items, place)])
    size = len(sequence(items[0], f"{place}[0]"))
    return CredalSet([distribution(q, f"{place}[{k}]", size) for k, q in enumerate(items)])
