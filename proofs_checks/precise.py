"""Moves that need no witness: a script's, and best replies to one belief.

See docs/certificates/history.md.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeAlias

from proofs_checks.reading import Field

OwnRun: TypeAlias = tuple[int, int, int]  # own move, opposing move, rounds


class Script:
    """Runs [move, rounds], played once or over and over."""

    def __init__(self, stated: Field, size: int) -> None:
        self.stated = stated
        runs, repeat = stated.fields("script", "repeat")
        self.repeat = repeat.boolean()
        pairs = [run.items(2) for run in runs.items()]
        self.moves = [move.index(size) for move, _ in pairs]
        lengths = [length.count() for _, length in pairs]
        runs.require(lengths and all(lengths), "expected runs, none of them empty")
        self.ends = list(accumulate(lengths))

    def at(self, played: int) -> tuple[int, int]:
        """The move after that many rounds, and what is left of its run."""
        self.stated.require(self.repeat or played < self.ends[-1], "the script has ended")
        position = played % self.ends[-1]
        run = bisect_right(self.ends, position)
        return self.moves[run], self.ends[run] - position

    def is_followed(self, runs: Iterable[OwnRun]) -> bool:
        # Any other script changes its move within one pass, which bounds the inner loop.
        endless = self.repeat and len(set(self.moves)) == 1
        played = 0
        for move, _, rounds in runs:
            end = played + rounds
            while played < end:
                due, left = self.at(played)
                if due != move:
                    return False
                played = end if endless else min(end, played + left)
        return True


def always_best(start: list[int], steps: list[list[int]], runs: Sequence[OwnRun]) -> bool:
    """Each move has the best score in the first and the last round of its run, and so between.

    The scores begin at `start`, and a round against j adds `steps[j]`. Adding a constant to all of
    them changes nothing, so they are kept non-negative, as the digits of one integer in base 2h,
    for a power of two h above every score. The digits of h + own - other then lie in 1 .. 2h - 1,
    so none borrows, and each has the bit h exactly if own >= other.
    """
    start, *steps = ([x - least for x in v] for v in (start, *steps) for least in [min(v)])
    highest = max(start) + sum(rounds for _, _, rounds in runs) * max(map(max, steps))
    width = highest.bit_length() + 1

    def packed(digits: list[int]) -> int:
        return sum(digit << (width * place) for place, digit in enumerate(digits))

    ones, mask = packed([1] * len(start)), (1 << width) - 1
    bits = ones << (width - 1)
    scores, increments = packed(start), list(map(packed, steps))
    for move, opposing, rounds in runs:
        last = scores + (rounds - 1) * increments[opposing]
        for digits in (scores, last):
            own = (digits >> (width * move)) & mask
            if (bits + own * ones - digits) & bits != bits:
                return False
        scores = last + increments[opposing]
    return True
