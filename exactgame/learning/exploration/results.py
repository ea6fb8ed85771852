"""What an exploration finds."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

from exactgame.certificates import Json, bundle
from exactgame.errors import Undecided
from exactgame.games.game import Game
from exactgame.learning.checks.absorption import check_absorption
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.histories.history import History, Profile
from exactgame.learning.rules.pair import Order
from exactgame.learning.rules.rule import LearningRule
from exactgame.numbers import show
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.display.grid import AxisLabels

RepeatedGame: TypeAlias = tuple[Game, LearningRule, LearningRule]
Justification: TypeAlias = Literal[
    "by a witness", "by exhaustive search up to the horizon", "undecided"
]


@dataclass(frozen=True, repr=False)
class PropertyCheck(Record):
    """Whether a property `holds` up to the horizon; None if a budget ran out first.

    `witness` is a shortest history that shows a `Sometimes`, or refutes an `Always` or a `Never`.
    The certificate proves that the learners can play it. There is none without a witness, or for
    a rule that the checker does not know.
    """

    holds: bool | None
    basis: Justification
    horizon: int
    witness: History | None
    _played: RepeatedGame = field(repr=False, compare=False)
    _order: Order = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        if self.holds is None:
            raise Undecided.because("a budget ran out, so this is neither true nor false")
        return self.holds

    @property
    def certificate(self) -> Json | None:
        if self.witness is None:
            return None
        return check_history(*self._played, self.witness, order=self._order).certificate

    def _sentence(self) -> str:
        verdict = "" if self.holds is None else "holds " if self.holds else "fails "
        return f"{verdict}{self.basis}: horizon={show(self.horizon)}"

    def _labels(self) -> "AxisLabels":
        return self._played[0]._labels()


@dataclass(frozen=True, repr=False)
class Absorption(PropertyCheck):
    """Whether some history within the horizon is absorbed in this pure equilibrium.

    The certificate proves that after the witness no other profile can ever be played.
    """

    profile: Profile

    @property
    def after(self) -> int | None:
        """The fewest rounds after which play can be absorbed."""
        return None if self.witness is None else self.witness.rounds

    @property
    def certificate(self) -> Json | None:
        if self.witness is None:
            return None
        found = check_absorption(*self._played, self.witness, self.profile, order=self._order)
        return found.certificate

    def _sentence(self) -> str:
        return f"absorption in {self.profile} {super()._sentence()}"


@dataclass(frozen=True, repr=False)
class Exploration(Record):
    """`histories[t]` and `count_pairs[t]` are for t rounds, from 0 to the last round searched.

    `findings` are in the order of the properties. `absorptions` has every pure equilibrium, and is
    None unless both rules reply to counts. If a budget ran out, `reason` names it.
    """

    status: Literal["complete", "undecided"]
    reason: str | None
    horizon: int
    histories: tuple[int, ...] | None
    count_pairs: tuple[int, ...]
    findings: tuple[PropertyCheck, ...]
    absorptions: tuple[Absorption, ...] | None

    @property
    def certificate(self) -> Json | None:
        """The proofs for all witnesses, if there are any. The counts have no short proof."""
        proofs = (found.certificate for found in (*self.findings, *(self.absorptions or ())))
        parts = [proof for proof in proofs if proof is not None]
        return bundle(parts) if parts else None
