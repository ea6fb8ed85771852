"""What a search for the worst case finds."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from exactgame.certificates import Json
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.exploration.proofs import RepeatedGame, Statement, completed
from exactgame.learning.histories.history import History
from exactgame.learning.rules.pair import Order
from exactgame.learning.worst_cases.objectives import MEASURES
from exactgame.numbers import numeral, readable, show
from exactgame.records import Record

if TYPE_CHECKING:
    from exactgame.display.grid import AxisLabels


@dataclass(frozen=True, repr=False)
class WorstCase(Record):
    """`value` is the largest that the measure `of` can be after exactly `rounds` rounds.

    `witness` is a history that attains it. `by_round[t]` is the same maximum after t rounds, and
    None for 0. If a budget ran out, `reason` names it, `by_round` has the rounds that were
    finished, and there is no value or witness.
    """

    status: Literal["complete", "undecided"]
    reason: str | None
    of: str
    rounds: int
    order: Order
    value: Fraction | None
    witness: History | None
    by_round: tuple[Fraction | None, ...]
    _played: RepeatedGame = field(repr=False, compare=False)

    @property
    def certificate(self) -> Json | None:
        """Proves that the learners can play the witness, but not that no history is worse.

        There is none without a witness, or for a rule that the checker does not know.
        """
        if self.witness is None:
            return None
        return check_history(*self._played, self.witness, order=self.order).certificate

    @property
    def complete_certificate(self) -> Json | None:
        """Also proves `by_round`: each value is attained, and no history is worse.

        None if undecided, or for a user's function or rule, which is code. A proof that would be
        too large to check is refused with an `InputError`.
        """
        if self.of not in MEASURES or self.value is None:
            return None
        objectives = MEASURES[self.of]
        rows, columns = (
            range(moves * any(one.reads_counts_of(side) for one in objectives))
            for side, moves in enumerate(self._played[0].shape)
        )
        values = [numeral(value) for value in self.by_round if value is not None]
        stated = {"worst": self.of, "values": values}
        statement = Statement(stated, self.rounds, (rows, columns), objectives[0].detail)
        return completed(self.certificate, self._played, self.order, [statement])

    def to_pandas(self, dtype: Any = object) -> Any:
        """`by_round` as a Series from round 1: fractions, or `dtype=float`."""
        from exactgame.display import frames

        rounds = frames.index(range(1, len(self.by_round)), "round")
        return frames.series(self.by_round[1:], rounds, self.of, dtype)

    def _sentence(self) -> str:
        subject = f"worst {self.of} at round {show(self.rounds)}"
        if self.value is None:
            return f"{subject}: {self.reason}"
        return f"{subject}: {readable(self.value)}, over every tie-break"

    def _labels(self) -> "AxisLabels":
        return self._played[0]._labels()
