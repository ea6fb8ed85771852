"""The kinds of learner: a Dirichlet model with a rule, classical fictitious play, a script."""

from bisect import bisect_right
from collections.abc import Sized
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeAlias, cast

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.games.game import Game, Player
from exactgame.labels import carried_labels
from exactgame.learning.histories.history import History
from exactgame.learning.histories.moves import Move, about_opponent, read_move
from exactgame.learning.rules.behaviour import BehaviourRule as BehaviourRule
from exactgame.learning.rules.behaviour import behaviour_json, require_behaviour
from exactgame.learning.rules.general import GeneralLearner
from exactgame.numbers import describe, flag, is_frame, natural, numeral, sequence, show
from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class Learner(Record):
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

    def in_game(self, game: Game, player: Player) -> "Learner":
        """The same learner, with its prior in the order of the opposing moves."""
        model = about_opponent(self.model, game, player, f"{player} learner: its prior")
        return self if model is self.model else replace(self, model=model)

    def to_json(self) -> Json:
        """The learner as a certificate states it."""
        prior = self.model.credal_set.to_json()
        behaviour = behaviour_json(self.rule, self.admissible)
        return {**behaviour, "beta": numeral(self.model.beta), "prior": prior}


@dataclass(frozen=True, repr=False)
class FictitiousPlayer(Record):
    """Plays `opening` in round 1, then any best reply to the opponent's frequencies so far."""

    opening: Move = 0

    def __post_init__(self) -> None:
        self.__dict__["opening"] = read_move(self.opening, "opening")

    def in_game(self, game: Game, player: Player) -> "FictitiousPlayer":
        """The same learner, with an index for its opening."""
        opening = game.strategy(player, self.opening, f"{player} learner, opening")
        return self if opening == self.opening else FictitiousPlayer(opening)

    def to_json(self) -> Json:
        """The learner as a certificate states it."""
        return {"opening": self.opening}


@dataclass(frozen=True, init=False, repr=False)
class Scripted(Record):
    """Plays the given moves, or runs (move, rounds), in order; over and over if `repeat`.

    >>> Scripted([0, 0, (1, 3)])
    Scripted(runs=((0, 2), (1, 3)), repeat=True)
    """

    runs: tuple[tuple[Move, int], ...]
    repeat: bool

    def __init__(self, moves: Any, repeat: bool = True) -> None:
        flag(repeat, "repeat")
        if isinstance(moves, History) or is_frame(moves):
            raise InputError.at(
                "moves", "a script lists one player's moves, not a table", f"{_RUNS}"
            )
        runs: list[tuple[Move, int]] = []
        items = sequence(moves, "moves")
        for index, item in enumerate(items):
            move, length = _run(item, f"moves[{index}]")
            if runs and runs[-1][0] == move:
                length += runs.pop()[1]
            runs.append((move, length))
        if not runs:
            raise InputError.at("moves", "the script is empty", "give at least one move")
        # Any other table of weights has a run of no rounds, or a fraction.
        if runs == [(0, len(items))] and all(_is_run(x) and type(x) is not tuple for x in items):
            raise InputError.at("moves", "[0, 1] may be a run or a mixed strategy", f"{_RUNS}")
        self.__dict__.update(runs=tuple(runs), repeat=repeat)

    def in_game(self, game: Game, player: Player) -> "Scripted":
        """The same script, in indices."""
        place, used = f"{player} learner, scripted move", dict(self.runs)
        index = {move: game.strategy(player, move, place) for move in used}
        if not any(isinstance(move, str) for move in used):
            return self
        return Scripted([(index[move], length) for move, length in self.runs], self.repeat)

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(length for _, length in self.runs))

    def require_rounds(self, rounds: int, place: str = "script") -> None:
        if not self.repeat and rounds > self._ends[-1]:
            raise InputError.at(
                place,
                f"the script ends at round {show(self._ends[-1])}, before round {show(rounds)}",
                "lengthen it, or let it repeat",
            )

    def at(self, played: int) -> tuple[int, int | None]:
        """Once `in_game`: the move after that many rounds, and the rest of its run, if it ends."""
        position = played % self._ends[-1]
        index = bisect_right(self._ends, position)
        endless = self.repeat and len(self.runs) == 1
        return cast(int, self.runs[index][0]), None if endless else self._ends[index] - position

    def to_json(self) -> Json:
        """The learner as a certificate states it."""
        runs = [[move, numeral(length)] for move, length in self.runs]
        return {"script": runs, "repeat": self.repeat}


_RUNS = "give moves, as [0, 1], or runs (move, rounds), as [(0, 3), (1, 2)]"


def _is_run(item: Any) -> bool:
    return isinstance(item, Sized) and not isinstance(item, str)


def _run(item: Any, place: str) -> tuple[Move, int]:
    if not _is_run(item):
        return read_move(item, place), 1
    if carried_labels(item) is not None:
        raise InputError.at(place, "a script holds no mixed strategies or profiles", f"{_RUNS}")
    move, length = sequence(item, place, 2)
    move, length = read_move(move, place), natural(length, f"{place}[1]")
    if not length:
        raise InputError.at(
            place,
            f"{describe(item)} would be a run of no rounds, and a script holds no mixed "
            "strategies or profiles",
            f"{_RUNS}",
        )
    return move, length


AnyLearner: TypeAlias = Learner | GeneralLearner | FictitiousPlayer | Scripted


def learner_in(game: Game, player: Player, learner: Any) -> AnyLearner:
    """The learner, matched to the game. Past this point, moves and outcomes are its indices."""
    if not isinstance(learner, AnyLearner):
        raise InputError.at(
            f"{player}",
            "expected Learner(model, rule), GeneralLearner(assessment, rule), "
            f"FictitiousPlayer(opening) or Scripted(moves), got {describe(learner)}",
        )
    return learner.in_game(game, player)
