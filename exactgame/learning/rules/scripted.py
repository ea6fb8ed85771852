"""A player who follows a script, whatever the payoffs and the opponent."""

from bisect import bisect_right
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, Self, cast

from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.games.game import Game, Player
from exactgame.labels import carried_labels
from exactgame.learning.histories.history import History, OwnRun
from exactgame.learning.histories.moves import Move, read_move
from exactgame.learning.rules.forms import RuleForm
from exactgame.learning.rules.rule import BoundRule, LearningRule, Moves, Payoffs
from exactgame.numbers import count_text, describe, flag, is_frame, natural, numeral, sequence, show
from exactgame.records import Record

_RUNS = "give moves, as [0, 1], or runs (move, rounds), as [(0, 3), (1, 2)]"


@dataclass(frozen=True, init=False, repr=False)
class Scripted(Record, LearningRule):
    """Plays the given moves, or runs (move, rounds), in order; over and over if `repeat`.

    >>> Scripted([0, 0, (1, 3)])
    Scripted(runs=((0, 2), (1, 3)), repeat=True)
    """

    runs: tuple[tuple[Move, int], ...]
    repeat: bool

    def __init__(self, moves: Any, repeat: bool = True) -> None:
        flag(repeat, "repeat")
        if isinstance(moves, History) or is_frame(moves):
            raise InputError.at("moves", "a script lists one player's moves, not a table", _RUNS)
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
            raise InputError.at("moves", "[0, 1] may be a run or a mixed strategy", _RUNS)
        self.__dict__.update(runs=tuple(runs), repeat=repeat)

    def start(self, U: Payoffs) -> int:
        return 0

    def playable(self, U: Payoffs, state: int) -> tuple[Move, ...]:
        self.require_rounds(state + 1)
        return (self.at(state)[0],)

    def after(self, U: Payoffs, state: int, own: int, opposing: int) -> int:
        return self.position(state + 1)

    def in_game(self, game: Game, player: Player) -> Self:
        place, used = f"{player} learner, scripted move", dict(self.runs)
        index = {move: game.strategy(player, move, place) for move in used}
        if not any(isinstance(move, str) for move in used):
            return self
        return self._changed(runs=Scripted([(index[move], n) for move, n in self.runs]).runs)

    def bind(self, game: Game, player: Player) -> BoundRule:
        return _BoundScript(self, game, player)

    def position(self, played: int) -> int:
        """The state after that many rounds: how far into the script they lead."""
        if not self.repeat:
            return played
        return played % self._ends[-1] if len(self.runs) > 1 else 0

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
        runs = [[move, numeral(length)] for move, length in self.runs]
        return {"script": runs, "repeat": self.repeat}

    def in_words(self, labels: Sequence[str]) -> str:
        rounds = self._ends[-1]
        return f"a script of {count_text(rounds)} round{'s' * (rounds != 1)}"


Scripted.forms = (RuleForm("scripted", {"moves": "runs"}, {"repeat": "flag"}, Scripted),)


class _BoundScript(BoundRule):
    """Passes a run of the script in one step."""

    certified = by_counts = blind = True
    reads_own = False
    rule: Scripted

    def __init__(self, rule: Scripted, game: Game, player: Player) -> None:
        super().__init__(rule, game, player)
        if rule.repeat:
            self.cycle = cast(Sequence[tuple[int, int]], rule.runs)
        else:
            self.last_round = rule._ends[-1]

    def start(self) -> int:
        return 0

    def after(self, state: Any, own: int, opposing: int, played: int) -> int:
        return self.rule.position(played + 1)

    def after_run(self, state: Any, run: OwnRun, played: int) -> int:
        return self.rule.position(played + run[2])

    def playable(self, state: Any, played: int) -> Moves:
        if self.last_round is not None:
            self.require_rounds(played + 1)
        return (self.rule.at(state)[0],)

    def prescribed(self, played: int) -> int:
        return self.rule.at(played)[0]

    def steady(self, state: Any, own: int, opposing: int, played: int) -> int | None:
        return self.rule.at(state)[1]

    def require_rounds(self, rounds: int) -> None:
        self.rule.require_rounds(rounds, f"{self.name} learner")


def _is_run(item: Any) -> bool:
    return isinstance(item, Sized) and not isinstance(item, str)


def _run(item: Any, place: str) -> tuple[Move, int]:
    if not _is_run(item):
        return read_move(item, place), 1
    if carried_labels(item) is not None:
        raise InputError.at(place, "a script holds no mixed strategies or profiles", _RUNS)
    move, length = sequence(item, place, 2)
    move, length = read_move(move, place), natural(length, f"{place}[1]")
    if not length:
        raise InputError.at(
            place,
            f"{describe(item)} would be a run of no rounds, and a script holds no mixed "
            "strategies or profiles",
            _RUNS,
        )
    return move, length
