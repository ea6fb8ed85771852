"""Play between any two learners, from one possible change of move to the next."""

from collections.abc import Callable, Sequence
from numbers import Integral
from random import Random
from typing import Literal, TypeAlias

from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.learning.histories.history import Profile
from exactgame.learning.histories.moves import Move
from exactgame.learning.play.log import Log
from exactgame.learning.play.periods import Periods
from exactgame.learning.play.trackers.basic import Tracker, track
from exactgame.learning.rules.assessing import Assessor
from exactgame.learning.rules.learner import Scripted
from exactgame.learning.rules.player import PLAYERS, BoundLearner
from exactgame.numbers import describe, show


class TiedMoves(tuple[int, ...]):
    """What a tie function is given: the playable moves, ascending, with the circumstances.

    `round` counts from 1, and `previous` is the profile of the round before, if there was one.
    """

    player: Literal["row", "column"]
    round: int
    previous: Profile | None


TieRule: TypeAlias = str | Callable[[TiedMoves], Move]


def trackers(players: Sequence[BoundLearner], log: Log) -> list[Tracker]:
    """Both players' trackers, at the end of the log."""
    return [
        Assessor(player, PLAYERS[side], ((run[side], run[1 - side], run[2]) for run in log))
        if player.general
        else track(player, log.counts(1 - side, len(player.steps)))
        for side, player in enumerate(players)
    ]


def can_absorb(players: Sequence[BoundLearner], profile: Profile) -> bool:
    """Whether the profile is an equilibrium of players who heed the payoffs and the counts."""
    for side, player in enumerate(players):
        if player.general:
            return False
        payoffs = player.steps[profile[1 - side]]
        if payoffs[profile[side]] < max(payoffs) or isinstance(player.learner, Scripted):
            return False
    return True


def step(
    players: Sequence[BoundLearner],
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
            return _ask(rule, moves, players[side], side, played + 1, log.last)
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
                    keeps = rule == "keep"
                    span = tracker.lasts(move, opposing) if keeps else tracker.steady(opposing)
                    length = min(length, span or length)
        log.extend([a, b, length])
        # A kept move can outlast the playable set, so under that rule ties pass unseen.
        if tied and rule != "keep":
            log.tied.append((played + 1, played + length, rows, columns))
        played += length
        if played < horizon:
            row.observe(b, length)
            column.observe(a, length)
            if periods and not played % periods.length:
                played += periods.skip(played, horizon, both)


def _ask(
    function: Callable[[TiedMoves], Move],
    moves: tuple[int, ...],
    player: BoundLearner,
    side: int,
    round_: int,
    previous: Profile | None,
) -> int:
    choice = TiedMoves(moves)
    choice.player, choice.round, choice.previous = PLAYERS[side], round_, previous
    answer = function(choice)
    if isinstance(answer, str) and player.game is not None:
        answer = player.game.strategy(PLAYERS[side], answer, f"ties, in round {show(round_)}")
    if isinstance(answer, bool) or not isinstance(answer, Integral) or answer not in moves:
        raise InputError.at(
            "ties",
            f"in round {show(round_)} the function gave the {PLAYERS[side]} player "
            f"{describe(answer)}, which is not playable",
            f"return one of {list(moves)}",
        )
    return int(answer)
