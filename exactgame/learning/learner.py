"""The kinds of learner: a Dirichlet model with a rule, classical fictitious play, a script."""

from bisect import bisect_right
from collections.abc import Sized
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeAlias

from exactgame.beliefs.dirichlet import IDM
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.learning.behaviour import Rule as Rule
from exactgame.learning.behaviour import behaviour_json, read_move, require_behaviour
from exactgame.learning.general import GeneralLearner
from exactgame.numbers import describe, flag, natural, numeral, sequence, show
from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class Learner(Record):
    """Plays an admissible optimal strategy under its model, updated with the opponent's moves.

    Under "maximality" the optimal strategies are the best replies to some belief of the model.
    Under "maximin" they maximise the least expected payoff. For a PDM the two rules agree.
    With `admissible=False`, weakly dominated optimal strategies may be played too.
    """

    model: IDM
    rule: Rule = "maximality"
    admissible: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.model, IDM):
            raise InputError(f"model: expected a PDM or an IDM, got {describe(self.model)}")
        require_behaviour(self.rule, self.admissible)

    def require_outcomes(self, opposing_moves: int, player: str) -> None:
        if (outcomes := self.model.credal_set.outcomes) != opposing_moves:
            raise InputError(
                f"{player} learner: its prior is over {outcomes} moves, but the opponent has "
                f"{opposing_moves}; a prior is about the other player"
            )

    def to_json(self) -> Json:
        """The learner as a certificate states it."""
        prior = self.model.credal_set.to_json()
        behaviour = behaviour_json(self.rule, self.admissible)
        return {**behaviour, "beta": numeral(self.model.beta), "prior": prior}


@dataclass(frozen=True, repr=False)
class FictitiousPlayer(Record):
    """Plays `opening` in round 1, then any best reply to the opponent's frequencies so far."""

    opening: int = 0

    def __post_init__(self) -> None:
        self.__dict__["opening"] = read_move(self.opening, "opening")

    def to_json(self) -> Json:
        """The learner as a certificate states it."""
        return {"opening": self.opening}


@dataclass(frozen=True, init=False, repr=False)
class Scripted(Record):
    """Plays the given moves, or runs (move, rounds), in order; over and over if `repeat`.

    >>> Scripted([0, 0, (1, 3)])
    Scripted(runs=((0, 2), (1, 3)), repeat=True)
    """

    runs: tuple[tuple[int, int], ...]
    repeat: bool

    def __init__(self, moves: Any, repeat: bool = True) -> None:
        flag(repeat, "repeat")
        runs: list[tuple[int, int]] = []
        for index, item in enumerate(sequence(moves, "moves")):
            place = f"moves[{index}]"
            is_run = isinstance(item, Sized) and not isinstance(item, str)
            move, length = sequence(item, place, 2) if is_run else (item, 1)
            move, length = read_move(move, place), natural(length, f"{place}[1]")
            if runs and runs[-1][0] == move:
                length += runs.pop()[1]
            if length:
                runs.append((move, length))
        if not runs:
            raise InputError("moves: the script is empty; give at least one move")
        self.__dict__.update(runs=tuple(runs), repeat=repeat)

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(length for _, length in self.runs))

    def require_rounds(self, rounds: int, place: str = "script") -> None:
        if not self.repeat and rounds > self._ends[-1]:
            raise InputError(
                f"{place}: the script ends at round {show(self._ends[-1])}, before round "
                f"{show(rounds)}; lengthen it, or let it repeat"
            )

    def at(self, played: int) -> tuple[int, int | None]:
        """The move after that many rounds, and what is left of its run (None: it has no end)."""
        position = played % self._ends[-1]
        index = bisect_right(self._ends, position)
        endless = self.repeat and len(self.runs) == 1
        return self.runs[index][0], None if endless else self._ends[index] - position

    def to_json(self) -> Json:
        """The learner as a certificate states it."""
        runs = [[move, numeral(length)] for move, length in self.runs]
        return {"script": runs, "repeat": self.repeat}


AnyLearner: TypeAlias = Learner | GeneralLearner | FictitiousPlayer | Scripted
