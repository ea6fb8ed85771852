"""For how many rounds of a history a precise or a scripted player's moves were playable."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeAlias

from exactgame.learning.histories.history import History
from exactgame.learning.histories.running_sums import paced
from exactgame.learning.play.packed_scores import PackedScores
from exactgame.learning.rules.learner import Scripted
from exactgame.learning.rules.player import BoundLearner, PreciseScores

OwnRun: TypeAlias = tuple[int, int, int]  # own move, opposing move, rounds


def own_runs(history: History, side: int, rounds: int) -> Iterator[OwnRun]:
    """The first rounds of the history, as one player sees them."""
    for profile, length in paced(history.runs):
        if length >= rounds:
            if rounds:
                yield profile[side], profile[1 - side], rounds
            return
        yield profile[side], profile[1 - side], length
        rounds -= length


def legal_rounds(player: BoundLearner, runs: Iterator[OwnRun], most: int) -> int:
    """The rounds before the first unplayable move. The runs have at most `most` rounds in all."""
    if isinstance(player.learner, Scripted):
        return _scripted_rounds(player.learner, runs)
    first = next(runs, None)
    if first is None or player.forced(0) not in (None, first[0]):
        return 0
    return _leading_rounds(player.scoreboard, chain([first], runs), most)


def _scripted_rounds(script: Scripted, runs: Iterable[OwnRun]) -> int:
    played = 0
    for move, _, length in runs:
        end = played + length
        while played < end:
            due, left = script.at(played)
            if due != move:
                return played
            played = end if left is None else min(end, played + left)
    return played


def _leading_rounds(board: PreciseScores, runs: Iterable[OwnRun], most: int) -> int:
    packed = PackedScores(board, most)
    scores, steps, shifts, leads = packed.start, packed.steps, packed.shifts, packed.leads
    played = 0
    for move, opposing, length in runs:
        shift, step = shifts.get(move), steps[opposing]
        if shift is None or not leads(scores, shift):
            break
        last = scores + (length - 1) * step
        if length > 1 and not leads(last, shift):
            # The rounds in which a move leads are an interval, so bisection finds its end.
            good, bad = 0, length - 1
            while bad - good > 1:
                middle = (good + bad) // 2
                good, bad = (
                    (middle, bad) if leads(scores + middle * step, shift) else (good, middle)
                )
            return played + bad
        scores, played = last + step, played + length
    return played
