"""Comparing the scores of many moves in a few operations on one integer."""

from collections.abc import Sequence


def always_best(
    start: list[int], steps: list[list[int]], runs: Sequence[tuple[int, int, int]]
) -> bool:
    """`one_belief.always_best(start, steps, runs)`

    Adding a constant to all scores changes nothing, so they are kept non-negative, as the digits
    of one integer in base 2h, for a power of two h above every score. The digits of
    h + own - other then lie in 1 .. 2h - 1, so none borrows, and each has the bit h exactly if
    own >= other.
    """
    start, steps = _from_zero(start), list(map(_from_zero, steps))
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


def _from_zero(scores: list[int]) -> list[int]:
    least = min(scores)
    return [score - least for score in scores]
