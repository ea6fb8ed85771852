"""All scores of a precise player as the digits of one integer, so that a run costs little."""

from collections.abc import Iterable

from exactgame.learning.counting.player import PreciseScores
from exactgame.learning.histories.history import OwnRun


class PackedScores:
    """Scores are shifted to be non-negative, and stay below the top bit of a digit.

    That bit survives in `top + x - y` exactly if x >= y. There is room for `most` rounds.
    """

    def __init__(self, board: PreciseScores, most: int) -> None:
        spread = max(max(step) - min(step) for step in board.steps)
        width = (max(board.scores) - min(board.scores) + most * spread).bit_length() + 1

        def packed(values: list[int]) -> int:
            least = min(values)
            return sum((value - least) << (width * place) for place, value in enumerate(values))

        self.start, self.steps = packed(board.scores), list(map(packed, board.steps))
        self.shifts = {move: width * place for place, move in enumerate(board.moves)}
        self._mask = (1 << width) - 1
        self._ones = ((1 << (width * len(board.moves))) - 1) // self._mask
        self._tops = self._ones << (width - 1)

    def leads(self, scores: int, shift: int) -> bool:
        """Whether no score exceeds the one at this shift."""
        own_everywhere = ((scores >> shift) & self._mask) * self._ones
        return (self._tops + own_everywhere - scores) & self._tops == self._tops

    def level(self, scores: int, shift: int) -> int:
        """A bit for each score that is at least the one at this shift."""
        own_everywhere = ((scores >> shift) & self._mask) * self._ones
        return (self._tops + scores - own_everywhere) & self._tops

    def moves(self, bits: int) -> tuple[int, ...]:
        """The moves that `level` marked."""
        return tuple([move for move, shift in self.shifts.items() if bits >> shift & self._mask])


def leading_rounds(
    board: PreciseScores, runs: Iterable[OwnRun], most: int, before: Iterable[OwnRun] = ()
) -> int:
    """The rounds before the first move that does not lead.

    The runs follow those `before`, and together they have at most `most` rounds.
    """
    packed = PackedScores(board, most)
    scores, steps, shifts, leads = packed.start, packed.steps, packed.shifts, packed.leads
    scores += sum(length * steps[opposing] for _, opposing, length in before)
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
                if leads(scores + middle * step, shift):
                    good = middle
                else:
                    bad = middle
            return played + bad
        scores, played = last + step, played + length
    return played
