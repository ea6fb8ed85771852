"""Play between any two learners, from one possible change of move to the next."""

from collections.abc import Callable, Sequence
from numbers import Integral
from random import Random
from typing import Any, Literal, TypeAlias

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
    `opposing` is the row player's move in this round, for a column player that has seen it.
    """

    player: Literal["row", "column"]
    round: int
    previous: Profile | None
    opposing: int | None


TieRule: TypeAlias = str | Callable[[TiedMoves], Move]
TieRules: TypeAlias = tuple[TieRule, TieRule]
TIE_RULES = ("lowest", "highest", "keep", "random")


def read_ties(value: Any) -> TieRules:
    """The row player's tie rule and the column player's, from one rule or from two."""
    paired = isinstance(value, tuple | list) and len(value) == 2
    rules = (value[0], value[1]) if paired else (value, value)
    for side, rule in enumerate(rules):
        if not callable(rule) and not (isinstance(rule, str) and rule in TIE_RULES):
            raise InputError.at(
                f"ties[{side}]" if paired else "ties",
                f"{describe(rule)} is unknown",
                'use "lowest", "highest", "keep", "random" or a function, or one for each player',
            )
    return rules


def trackers(players: Sequence[BoundRule], log: Log) -> list[Tracker]:
    """Both players' trackers, at the end of the log."""
    return [player.tracker(player.observed(log.own_runs(player.side))) for player in players]


def step(
    players: Sequence[BoundRule],
    rules: TieRules,
    seed: int | None,
    log: Log,
    horizon: int,
    most: int,
    recurs: Callable[[], bool],
) -> None:
    """Extend the log to the horizon, or until it is full or `most` rounds were decided singly.

    A column player that looks at the row's move has observed the first round of a run before it
    chooses. From there on the run is the same in either order.
    """
    row, column = both = trackers(players, log)
    played, second = log.rounds, players[1].second
    looks, b = players[1].looks(played), (log.last or (0, 0))[1]
    singly = [rule == "random" or callable(rule) for rule in rules]
    random = Random(seed) if "random" in rules else None
    spans = [t.lasts if rule == "keep" else t.steady for t, rule in zip(both, rules)]
    # A kept move can outlast the playable set, so under that rule ties pass unseen.
    sees_ties = "keep" not in rules
    periods = Periods.of(players, rules, log)

    def choose(side: int, moves: tuple[int, ...], seen: int | None) -> int:
        if callable(rule := rules[side]):
            return _ask(rule, moves, players[side], played + 1, log.last, seen)
        if random and rule == "random":
            return both[side].draw(random)
        if rule == "keep" and (last := log.last) and last[side] in moves:
            return last[side]
        return moves[-1 if rule == "highest" else 0]

    while played < horizon:
        checkpoint("runs", len(log))
        rows = row.playable()
        tied = len(rows) > 1
        if (single := tied and singly[0]) and not most:
            return
        a = choose(0, rows, None) if tied else rows[0]
        if looks:
            column.observe(b, a, 1)
        columns = column.playable()
        b = columns[0]
        if len(columns) > 1:
            tied, single = True, single or singly[1]
            if single and not most:
                return
            b = choose(1, columns, a if looks else None)
        if not log.room(profile := (a, b)):
            return
        length = horizon - played
        if single or second != looks:
            length, most = 1, most - single
        elif tied or not played or not can_absorb(players, profile):
            for span, move, opposing in ((spans[0], a, b), (spans[1], b, a)):
                if length > 1:
                    length = min(length, span(move, opposing) or length)
        log.extend([a, b, length])
        if tied and sees_ties:
            log.tied.append((played + 1, played + length, rows, columns))
        played += length
        if played < horizon:
            row.observe(a, b, length)
            if length > looks:
                column.observe(b, a, length - looks)
            looks = second
            if periods and not played % periods.length:
                played += periods.skip(played, horizon, both)
            if recurs():
                return


def _ask(
    function: Callable[[TiedMoves], Move],
    moves: tuple[int, ...],
    player: BoundRule,
    round_: int,
    previous: Profile | None,
    opposing: int | None,
) -> int:
    choice = TiedMoves(moves)
    choice.player, choice.round, choice.previous = player.name, round_, previous
    choice.opposing = opposing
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
