"""Best replies to one belief, which need no witness. See docs/certificates/history.md.

A long history has millions of runs. Comparing all scores in a few operations on one integer, and
not in a loop over the moves, is what lets its check keep up with the play that produced it.
"""

from collections.abc import Sequence

from proofs_checks.games import OwnRun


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
