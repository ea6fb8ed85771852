"""Play between any two learners, from one possible change of move to the next."""

from collections.abc import Callable, Sequence
from numbers import Integral
from random import Random
from typing import Literal, TypeAlias

from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.learning.checks.absorption import can_absorb
from exactgame.learning.histories.history import Profile
from exactgame.learning.histories.moves import Move
from exactgame.learning.play.log import Log
from exactgame.learning.play.periods import Periods
from exactgame.learning.rules.rule import BoundRule, Tracker
from exactgame.numbers import describe, show


class TiedMoves(tuple[int, ...]):
    """What a tie function is given: the playable moves, ascending, with the circumstances.

    `round` counts from 1, and `previous` is the profile of the round before, if there was one.
    """

    player: Literal["row", "column"]
    round: int
    previous: Profile | None


TieRule: TypeAlias = str | Callable[[TiedMoves], Move]


def trackers(players: Sequence[BoundRule], log: Log) -> list[Tracker]:
    """Both players' trackers, at the end of the log."""
    return [player.tracker(log.own_runs(player.side)) for player in players]


def step(
    players: Sequence[BoundRule],
    rule: TieRule,
    seed: int | None,
    log: Log,
    horizon: int,
    most: int,
) -> None:
    """Extend the log to the horizon, or until it is full or `most` rounds were decided singly."""
    row, column = both = trackers(players, log)
    played, singly = log.rounds, rule == "random" or callable(rule)
    random = Random(seed) if rule == "random" else None
    periods = Periods.of(players, rule, log)

    def choose(side: int, moves: tuple[int, ...]) -> int:
        if len(moves) == 1:
            return moves[0]
        if callable(rule):
            return _ask(rule, moves, players[side], played + 1, log.last)
        if random:
            return both[side].draw(random)
        if rule == "keep" and (last := log.last) and last[side] in moves:
            return last[side]
        return moves[-1 if rule == "highest" else 0]

    while played < horizon:
        checkpoint("runs", len(log))
        rows, columns = row.playable(), column.playable()
        tied = len(rows) > 1 or len(columns) > 1
        if tied and singly and (most := most - 1) < 0:
            return
        a, b = profile = choose(0, rows), choose(1, columns)
        if not log.room(profile):
            return
        length = horizon - played
        if tied and singly:
            length = 1
        elif tied or not played or not can_absorb(players, profile):
            for tracker, move, opposing in ((row, a, b), (column, b, a)):
                if length > 1:
                    span = (tracker.lasts if rule == "keep" else tracker.steady)(move, opposing)
                    length = min(length, span or length)
        log.extend([a, b, length])
        # A kept move can outlast the playable set, so under that rule ties pass unseen.
        if tied and rule != "keep":
            log.tied.append((played + 1, played + length, rows, columns))
        played += length
        if played < horizon:
            row.observe(a, b, length)
            column.observe(b, a, length)
            if periods and not played % periods.length:
                played += periods.skip(played, horizon, both)


def _ask(
    function: Callable[[TiedMoves], Move],
    moves: tuple[int, ...],
    player: BoundRule,
    round_: int,
    previous: Profile | None,
) -> int:
    choice = TiedMoves(moves)
    choice.player, choice.round, choice.previous = player.name, round_, previous
    answer = function(choice)
    if isinstance(answer, str):
        answer = player.game.strategy(player.name, answer, f"ties, in round {show(round_)}")
    if isinstance(answer, bool) or not isinstance(answer, Integral) or answer not in moves:
        raise InputError.at(
            "ties",
            f"in round {show(round_)} the function gave the {player.name} player "
            f"{describe(answer)}, which is not playable",
            f"return one of {list(moves)}",
        )
    return int(answer)
