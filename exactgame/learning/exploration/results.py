"""What an exploration finds."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

from exactgame.certificates import Json, bundle
from exactgame.errors import Undecided
from exactgame.learning.checks.absorption import check_absorption
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.exploration.general import Watched
from exactgame.learning.exploration.proofs import RepeatedGame, Statement, completed
from exactgame.learning.histories.history import History, Profile
from exactgame.learning.rules.pair import Order
from exactgame.numbers import numeral, numerals, show
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.display.grid import AxisLabels

Justification: TypeAlias = Literal[
    "by a witness", "by exhaustive search up to the horizon", "undecided"
]
# An event as a certificate states it, if one can, and the counts that it reads.
Sought: TypeAlias = tuple[Json | None, Watched]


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
    _sought: Sought = field(repr=False, compare=False)

    # By how many rounds the event comes after the history that shows it.
    _lookahead: ClassVar[int] = 0

    def __bool__(self) -> bool:
        if self.holds is None:
            raise Undecided.because("a budget ran out, so this is neither true nor false")
        return self.holds

    @property
    def certificate(self) -> Json | None:
        if self.witness is None:
            return None
        return check_history(*self._played, self.witness, order=self._order).certificate

    @property
    def complete_certificate(self) -> Json | None:
        """Also proves that there is no witness, or that the shortest ones have this length.

        None if undecided, or for a user's function or rule, which is code. A proof that would be
        too large to check is refused with an `InputError`.
        """
        return completed(self.certificate, self._played, self._order, self._statements())

    def _statements(self) -> list[Statement]:
        event, watched = self._sought
        if event is None or self.holds is None:
            return []
        occurs = self.witness is not None
        rounds = (self.horizon if self.witness is None else self.witness.rounds) + self._lookahead
        stated = {"event": deepcopy(event), "rounds": numeral(rounds), "occurs": occurs}
        return [Statement(stated, rounds, watched)]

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

    _lookahead = 1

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
    _played: RepeatedGame = field(repr=False, compare=False)
    _order: Order = field(repr=False, compare=False)

    @property
    def certificate(self) -> Json | None:
        """The proofs for all witnesses, if there are any."""
        proofs = (found.certificate for found in (*self.findings, *(self.absorptions or ())))
        parts = [proof for proof in proofs if proof is not None]
        return bundle(parts) if parts else None

    @property
    def complete_certificate(self) -> Json | None:
        """One proof of the `histories`, and of each finding and absorption that has one."""
        found = (*self.findings, *(self.absorptions or ()))
        statements = [statement for one in found for statement in one._statements()]
        if totals := (self.histories or ())[1:]:
            statements.append(Statement({"histories": numerals(totals)}, len(totals)))
        return completed(self.certificate, self._played, self._order, statements)
