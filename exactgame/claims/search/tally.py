"""The count of a search so far.

A search has two stages. Listed instances lie on [0, 1), and draws at 0, 1, 2, ... The trial of an
instance depends on its position alone. Trials are counted strictly in order, whoever made them and
whenever, so no result depends on the workers or on an interruption.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Final, Literal, NamedTuple, TypeAlias

from exactgame.numbers import ZERO

Stage: TypeAlias = Literal["listed", "drawn"]

# No search makes so many draws.
ENDS: Final[dict[Stage, Fraction]] = {"listed": Fraction(1), "drawn": Fraction(2**64)}

# The outcomes of a trial.
PASSES: Final = "p"  # the premise is met, and the instance does not settle the claim
OUTSIDE: Final = "o"  # the premise is not met
UNDECIDED: Final = "u"
STOP: Final = "x"  # the instance settles the claim, or raises an error


class Piece(NamedTuple):
    """The outcomes of the trials from some position up to `end`.

    A draw, with its digest, is a piece by itself, and so is a STOP.
    """

    end: Fraction
    trials: str = ""
    digest: str = ""


class TrialCounts(NamedTuple):
    """position: where counting has got to. repeats: the pieces since the last new instance."""

    position: Fraction = ZERO
    tried: int = 0
    met: int = 0
    undecided: int = 0
    repeats: int = 0


@dataclass
class Tally:
    """seen: the draw at which each digest first came. ahead: pieces not yet counted, by start."""

    counts: TrialCounts = field(default_factory=TrialCounts)
    seen: dict[str, int] = field(default_factory=dict)
    ahead: dict[Fraction, Piece] = field(default_factory=dict)

    def count(self, piece: Piece) -> None:
        """Count the piece that comes next. Ctrl-C at any point leaves a correct tally."""
        position, tried, met, undecided, repeats = self.counts
        trials = piece.trials
        if piece.digest and self.seen.setdefault(piece.digest, int(position)) < position:
            trials = ""
        self.counts = TrialCounts(
            piece.end,
            tried + len(trials),
            met + trials.count(PASSES),
            undecided + trials.count(UNDECIDED),
            0 if trials else repeats + 1,
        )
        if self.ahead:
            self.ahead.pop(position, None)

    def first_gap(
        self, end: Fraction, promised: dict[Fraction, Fraction]
    ) -> tuple[Fraction, Fraction] | None:
        """The first stretch before `end`, and before any STOP, that is not done or promised."""
        start = self.counts.position
        while True:
            if piece := self.ahead.get(start):
                if piece.trials == STOP:
                    return None
                start = piece.end
            elif start in promised:
                start = promised[start]
            else:
                later = (other for other in (*self.ahead, *promised) if other > start)
                return (start, min(later, default=end)) if start < end else None


Tallies: TypeAlias = dict[Stage, Tally]


def new_tallies() -> Tallies:
    return {"listed": Tally(), "drawn": Tally()}
