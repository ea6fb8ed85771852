"""What is found about all rounds."""

from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias

from exactgame.certificates import Json
from exactgame.errors import Undecided
from exactgame.games.game import Game
from exactgame.learning.histories.history import Counts, History, Profile
from exactgame.numbers import show
from exactgame.records import Record, sketch

if TYPE_CHECKING:
    from exactgame.display.grid import AxisLabels

Basis: TypeAlias = Literal[
    "by an invariant", "by a witness", "by a period", "by listing all states", "undecided"
]
Outcome: TypeAlias = Literal["absorbed", "periodic", "confined", "undecided"]


@dataclass(frozen=True, repr=False)
class InvariantFlaw(Record):
    """Why a given invariant proves nothing.

    It fails at the "start"; or a "step" with the `profile` leaves it from these counts; or the
    "property" fails at these counts, which meet it. Play need not be able to reach them. Without
    counts, that part was neither proved nor refuted.
    """

    part: Literal["start", "step", "property"]
    profile: Profile | None = None
    row_counts: Counts | None = None
    column_counts: Counts | None = None

    def _sentence(self) -> str:
        counts = f"the row counts {self.row_counts} and the column counts {self.column_counts}"
        if self.part == "start":
            return "the invariant fails at the start"
        if self.row_counts is None:
            aim = f"survive {self.profile}" if self.part == "step" else "imply the property"
            return f"the invariant could not be shown to {aim}"
        if self.part == "step":
            return f"the invariant is not inductive: {self.profile} leaves it from {counts}"
        return f"the invariant does not imply the property at {counts}"


@dataclass(frozen=True, repr=False)
class AllRoundsCheck(Record):
    """Whether a property `holds` for all rounds; if None, `reason` says what was tried.

    A `witness` shows a `Sometimes`, or refutes an `Always` or a `Never`. It need not be a shortest
    one. The certificate proves the invariant, or that the learners can play the witness, or a
    period in which a move reaches any count. Users' rules have none.
    """

    holds: bool | None
    basis: Basis
    _game: Game = field(repr=False, compare=False)
    _proof: Json | None = field(default=None, repr=False, compare=False)
    witness: History | None = None
    flaw: InvariantFlaw | None = None
    reason: str | None = None

    @property
    def certificate(self) -> Json | None:
        return deepcopy(self._proof)

    def __bool__(self) -> bool:
        if self.holds is None:
            raise Undecided(self.reason)
        return self.holds

    def _sentence(self) -> str:
        if self.holds is None:
            return str(self.reason)
        verdict = "holds" if self.holds else "fails"
        if self.witness is None:
            return f"{verdict} {self.basis}: all rounds"
        return f"{verdict} {self.basis}: rounds={show(self.witness.rounds)}"

    def _labels(self) -> "AxisLabels":
        return self._game._labels()


@dataclass(frozen=True, repr=False)
class LongRun(Record):
    """What every history does once `after` rounds have been played.

    It is "absorbed" in one of the `profiles`, or "periodic" through them in this order, or
    "confined" to them. If `gap` is not None, the gap is at least that after `gap_after` or more
    rounds, so the frequencies approach no equilibrium.
    """

    outcome: Outcome
    _game: Game = field(repr=False, compare=False)
    profiles: tuple[Profile, ...] = ()
    after: int | None = None
    gap: Fraction | None = None
    gap_after: int | None = None
    reason: str | None = None
    _proof: Json | None = field(default=None, repr=False, compare=False)

    @property
    def certificate(self) -> Json | None:
        return deepcopy(self._proof)

    def __bool__(self) -> bool:
        raise TypeError("a long run is neither true nor false: read its outcome")

    def _sentence(self) -> str:
        text = str(self.reason)
        if self.after is not None:
            text = f"{self.outcome} from round {show(self.after + 1)}: {sketch(self.profiles)}"
        if self.gap is None or self.gap_after is None:
            return text
        return f"{text}; gap >= {show(self.gap)} from round {show(self.gap_after)}"

    def _labels(self) -> "AxisLabels":
        return self._game._labels()
