"""The count of a search so far.

A search has two stages, listing and drawing. In each, the instances are numbered, and the trial of
one depends on its number alone. Trials are counted strictly in order, whoever made them and
whenever, so no result depends on the workers or on an interruption.
"""

from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple, TypeAlias

Stage: TypeAlias = Literal["listed", "drawn"]

# A trial is a letter, followed for a drawn instance by its digest.
PASSES: Final = "p"  # the premise is met, and the instance does not settle the claim
OUTSIDE: Final = "o"  # the premise is not met
UNDECIDED: Final = "u"
SKIPPED: Final = "s"  # the draw was rejected, or is known to repeat an earlier one
STOP: Final = "x"  # the instance settles the claim, or raises an error
END: Final = "e"  # the list has no more instances


class Counts(NamedTuple):
    """position: the number of the next trial. repeats: the trials since the last new instance."""

    position: int = 0
    tried: int = 0
    met: int = 0
    undecided: int = 0
    repeats: int = 0


@dataclass
class Tally:
    """seen: the number under which each digest first came. ahead: trials not yet counted."""

    counts: Counts = field(default_factory=Counts)
    seen: dict[str, int] = field(default_factory=dict)
    ahead: dict[int, str] = field(default_factory=dict)

    @property
    def halt(self) -> str | None:
        """STOP or END, if that is the next trial. Neither is ever counted."""
        trial = self.ahead.get(self.counts.position)
        return trial if trial in (STOP, END) else None

    def count_next(self) -> bool:
        """Count the next trial, if it is there. Ctrl-C at any point leaves a correct tally."""
        position, tried, met, undecided, repeats = self.counts
        trial = self.ahead.get(position)
        if trial is None or trial in (STOP, END):
            return False
        letter, digest = trial[0], trial[1:]
        if letter == SKIPPED or (digest and self.seen.setdefault(digest, position) < position):
            self.counts = Counts(position + 1, tried, met, undecided, repeats + 1)
        else:
            met += letter == PASSES
            undecided += letter == UNDECIDED
            self.counts = Counts(position + 1, tried + 1, met, undecided, 0)
        del self.ahead[position]
        return True


Tallies: TypeAlias = dict[Stage, Tally]


def new_tallies() -> Tallies:
    return {"listed": Tally(), "drawn": Tally()}
