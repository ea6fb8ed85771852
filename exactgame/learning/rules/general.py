"""A learner whose assessment rule is any map from the opponent's moves so far to beliefs."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from exactgame.beliefs.sets.credal import CredalSet
from exactgame.callbacks import wrong_return
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.games.game import Game, Player
from exactgame.labels import carried_labels
from exactgame.learning.histories.moves import Move, opponent, read_move
from exactgame.learning.rules.behaviour import BehaviourRule, behaviour_json, require_behaviour
from exactgame.numbers import describe, distribution, is_frame, sequence
from exactgame.records import Record

Seen: TypeAlias = tuple[Move, ...]
AssessmentTable: TypeAlias = tuple[tuple[Seen, CredalSet], ...]


@dataclass(frozen=True, init=False, repr=False)
class GeneralLearner(Record):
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

    def in_game(self, game: Game, player: Player) -> "GeneralLearner":
        """The same learner, with indices in its table's keys. Beliefs are matched when used."""
        place = f"{player} learner, opposing move in its table"
        used = dict.fromkeys(move for seen in self.table for move in seen)
        index = {move: game.strategy(opponent(player), move, place) for move in used}
        if not self._takes_labels:
            return self
        table = {tuple(index[move] for move in seen): M for seen, M in self.table.items()}
        return GeneralLearner(table, self.rule, self.admissible, default=self.default)

    def assess(self, opposing: Sequence[Move]) -> CredalSet:
        """The beliefs after these moves of the opponent."""
        seen = tuple(opposing)
        if seen and self._takes_labels not in (None, isinstance(seen[-1], str)):
            kind = "labels" if self._takes_labels else "indices from 0"
            raise InputError.at(
                f"{assessment_place(seen)}", f"this learner takes the moves as {kind}"
            )
        if callable(self.assessment):
            answer, place = self.assessment(seen), assessment_place(seen)
            if isinstance(answer, str) or not isinstance(answer, CredalSet | Iterable):
                raise wrong_return(answer, place, "a belief or a CredalSet")
            return _beliefs(answer, place)
        if (beliefs := self.table.get(seen, self.default)) is None:
            raise InputError.at(
                f"{assessment_place(seen)}", "the table has none", "add it, or a default"
            )
        return beliefs

    def along(self, opposing: Sequence[Move]) -> "GeneralLearner":
        """The same learner as a table, for every prefix of these moves, the whole included."""
        prefixes = (tuple(opposing[:t]) for t in range(len(opposing) + 1))
        table = {seen: self.assess(seen) for seen in prefixes}
        return GeneralLearner(table, self.rule, self.admissible)

    def to_json(self, used: Sequence[CredalSet]) -> Json:
        """The learner as a certificate states it, given its assessment for each round."""
        stated = [beliefs.to_json() for beliefs in used]
        return {**behaviour_json(self.rule, self.admissible), "assessments": stated}


def assessment_place(seen: Seen) -> str:
    if len(seen) > 12:  # longer histories would bury the message
        return f"assessment for round {len(seen) + 1}"
    return f"assessment for round {len(seen) + 1}, after the opposing moves {describe(seen)}"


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
        raise InputError(f"{place}, {error}") from None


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
