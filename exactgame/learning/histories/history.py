"""Finite histories of play, stored as runs."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, cast

from exactgame.errors import InputError
from exactgame.games.game import PLAYERS, Game, require_game
from exactgame.learning.histories.moves import profile_in, read_profile
from exactgame.learning.histories.running_sums import RunningSums, paced
from exactgame.learning.histories.tables import table_runs
from exactgame.numbers import describe, is_frame, natural, numeral, sequence, show
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.display.grid import Grid

Profile: TypeAlias = tuple[int, int]
Counts: TypeAlias = tuple[int, ...]
OwnRun: TypeAlias = tuple[int, int, int]  # own move, opposing move, rounds

# Counts are listed for every move up to the highest; no game in memory has more moves than this.
_MOST_MOVES = 10**7


class Run(NamedTuple):
    """One profile (row move, column move), played `length` times in a row."""

    profile: Profile
    length: int

    def __repr__(self) -> str:
        return f"({self.profile}, {numeral(self.length)})"


def _indices(value: Any, place: str, game: Game | None = None) -> Profile:
    """The profile with its labels looked up. The caller checks that an index is in the game."""
    row, column = read_profile(value, place)
    if not isinstance(row, str) and not isinstance(column, str):
        return row, column
    if game is None:
        raise InputError.at(
            place,
            f"a History holds indices from 0, got {describe((row, column))}",
            "pass labelled moves straight to the function that takes the game",
        )
    return profile_in(game, (row, column), place)


def _read_runs(profiles: Any, game: Game | None) -> tuple[Run, ...]:
    if isinstance(profiles, History):
        return profiles.runs
    runs: Iterable[tuple[Any, int]]
    if is_frame(profiles) or isinstance(profiles, Mapping):
        runs = table_runs(profiles, game)
    else:
        runs = ((profile, 1) for profile in sequence(profiles, "history"))
    return merged((_indices(p, f"history[{t}]", game), n) for t, (p, n) in enumerate(runs))


def merged(runs: Iterable[tuple[Profile, int]]) -> tuple[Run, ...]:
    """The same rounds, with no empty run and no two neighbours alike."""
    kept: list[Run] = []
    for profile, length in paced(runs):
        if kept and kept[-1].profile == profile:
            kept[-1] = Run(profile, kept[-1].length + length)
        elif length:
            kept.append(Run(profile, length))
    return tuple(kept)


@dataclass(frozen=True, init=False, repr=False)
class History(Record):
    """The profiles (row move, column move) of some rounds, in order.

    >>> History([(0, 0), (0, 0), (1, 0)])
    History(runs=(((0, 0), 2), ((1, 0), 1)))
    """

    runs: tuple[Run, ...]

    def __init__(self, profiles: Any = ()) -> None:
        self.__dict__["runs"] = _read_runs(profiles, None)

    @classmethod
    def from_runs(cls, runs: Any) -> "History":
        """From pairs (profile, number of rounds)."""
        checked = []
        for index, run in enumerate(sequence(runs, "runs")):
            profile, length = sequence(run, f"runs[{index}]", 2)
            checked.append(
                (_indices(profile, f"runs[{index}][0]"), natural(length, f"runs[{index}][1]"))
            )
        history = cls()
        history.__dict__["runs"] = merged(checked)
        return history

    @cached_property
    def rounds(self) -> int:
        return sum(run.length for run in self.runs)

    @cached_property
    def row_counts(self) -> Counts:
        """How often each row was played, up to the highest row in the history."""
        return self._final_counts(0)

    @cached_property
    def column_counts(self) -> Counts:
        """How often each column was played, up to the highest column in the history."""
        return self._final_counts(1)

    def _final_counts(self, side: int) -> Counts:
        highest = max((profile[side] for profile, _ in self.runs), default=-1)
        if highest >= _MOST_MOVES:
            raise InputError.at(
                "history", f"move {show(highest)} is too high to list counts", "number moves from 0"
            )
        counts = [0] * (highest + 1)
        for profile, length in self.runs:
            counts[profile[side]] += length
        return tuple(counts)

    @cached_property
    def tally(self) -> RunningSums:
        """The index by which any round is reached. It is built on first use."""
        return RunningSums(self.runs)

    def read_round(self, value: Any, place: str = "round") -> int:
        """A number of rounds that have been played, from 0; None stands for all of them."""
        if value is None:
            return self.rounds
        if (rounds := natural(value, place)) > self.rounds:
            raise InputError.at(place, f"the history ends at round {numeral(self.rounds)}")
        return rounds

    def profile_at(self, round: Any) -> Profile:
        """The profile played in a round, counted from 1."""
        if not (round := self.read_round(round)):
            raise InputError.at(
                "round", "nothing is played in round 0", "rounds are counted from 1"
            )
        return self.runs[self.tally.run_of(round)].profile

    def prefix(self, rounds: Any) -> "History":
        """The history of the first rounds."""
        history = History()
        if rounds := self.read_round(rounds, "rounds"):
            run = self.tally.run_of(rounds)
            last = Run(self.runs[run].profile, rounds - self.tally.start_of(run))
            history.__dict__["runs"] = (*self.runs[:run], last)
        return history

    def __bool__(self) -> bool:
        return self.rounds > 0

    def __len__(self) -> int:
        if self.rounds > sys.maxsize:
            raise OverflowError("this history is too long for len() or a list; use .rounds, .runs")
        return self.rounds

    def __iter__(self) -> Iterator[Profile]:
        return (profile for profile, length in self.runs for _ in range(length))

    def to_json(self) -> list[list[Any]]:
        """The runs as a certificate states them."""
        text = lru_cache(numeral)  # runs of one length share its numeral
        return [[row, column, text(length)] for (row, column), length in paced(self.runs)]

    def _caption(self) -> str:
        return self._sentence() or f"History: rounds={show(self.rounds)}, runs={len(self.runs)}"

    def _grid(self) -> "Grid":
        from exactgame.display.grid import Grid

        return Grid(len(self.runs), self.runs.__getitem__, None, Run._fields, of_parts=True)

    def _exported(self) -> object:
        return [(*profile, length) for profile, length in self.runs]


def own_runs(history: History, side: int, rounds: int | None = None) -> Iterator[OwnRun]:
    """The first rounds of the history, as one player sees them."""
    rounds = history.rounds if rounds is None else rounds
    for profile, length in paced(history.runs):
        if length >= rounds:
            if rounds:
                yield profile[side], profile[1 - side], rounds
            return
        yield profile[side], profile[1 - side], length
        rounds -= length


def repeated(period: Sequence[OwnRun], copies: int) -> list[OwnRun]:
    """The runs of a period, that many times over."""
    if len(period) == 1 and copies:
        own, opposing, length = period[0]
        return [(own, opposing, copies * length)]
    return [*period] * copies


def history_in(game: Game, value: Any) -> History:
    """A history, a list of profiles or a table, all of whose moves exist in the game."""
    shape, history = require_game(game).shape, History()
    history.__dict__["runs"] = _read_runs(value, game)
    played = 0
    for profile, length in paced(history.runs):
        for player, move, size in zip(PLAYERS, profile, shape):
            if move >= size:
                raise InputError.at(
                    f"history, round {show(played + 1)}",
                    f"the {player} player has no move {show(move)}",
                    f"use 0 to {size - 1}",
                )
        played += length
    return history


def indexed_in(game: Game, value: Any) -> History:
    """As `history_in`, but a `History` is kept with its index, so only the first call walks it."""
    rows, columns = require_game(game).shape
    known = isinstance(value, History)
    if known and len(value.row_counts) <= rows and len(value.column_counts) <= columns:
        return cast(History, value)
    return history_in(game, value)
