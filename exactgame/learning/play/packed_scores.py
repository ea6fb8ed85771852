"""All scores of a precise player as the digits of one integer, so that a run costs little."""

from exactgame.learning.rules.player import PreciseScores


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
        tops = self._tops
        return (((scores >> shift) & self._mask) * self._ones + tops - scores) & tops == tops

    def level(self, scores: int, shift: int) -> int:
        """A bit for each score that is at least the one at this shift."""
        return (self._tops + scores - ((scores >> shift) & self._mask) * self._ones) & self._tops

    def moves(self, bits: int) -> tuple[int, ...]:
        """The moves that `level` marked."""
        return tuple([move for move, shift in self.shifts.items() if bits >> shift & self._mask])
