"""The prior strengths at which a history is compatible, or a profile absorbs play.

After counts n, move a is a best reply at strength b if some x = b v, for v in the prior set, has
(U_a - U_c)(x + n) >= 0 for every c. These x form a polyhedron and b is their sum, so the strengths
form a closed interval. Admissibility does not depend on the strength.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from exactgame.beliefs.dirichlet import IDM
from exactgame.errors import InputError
from exactgame.games.admissibility import Dominated
from exactgame.games.game import Game
from exactgame.learning.absorption import require_covered
from exactgame.learning.compatibility import check_history, playable_after
from exactgame.learning.history import read_profile
from exactgame.learning.learner import AnyLearner, Learner, Scripted
from exactgame.learning.player import Player, seat
from exactgame.learning.stepping import can_absorb
from exactgame.learning.theorems.subjects import Subject, subjects
from exactgame.lp.dense import Optimum, maximize
from exactgame.numbers import ZERO

if TYPE_CHECKING:
    from sympy import Set


class _Span(NamedTuple):
    """The positive strengths from `low` to `high` (None: no bound), ends included."""

    low: Fraction
    high: Fraction | None

    def meet(self, other: _Span | None) -> _Span | None:
        """The strengths in both; None stands for the empty set."""
        if other is None:
            return None
        low = max(self.low, other.low)
        high = min((end for end in (self.high, other.high) if end is not None), default=None)
        return _Span(low, high) if high is None or (high > 0 and high >= low) else None


_ALL = _Span(ZERO, None)


class _Replies:
    """One maximality learner, with its strength left open."""

    def __init__(self, subject: Subject) -> None:
        learner, self.subject = subject.learner, subject
        assert isinstance(learner, Learner)
        if learner.rule == "maximin" and sum(subject.prior.lower_probabilities) < 1:
            raise InputError(
                f"{subject.name} learner: thresholds cover the PDM and maximality, not maximin "
                "over a set of beliefs; vary only the other player, or check single strengths"
            )
        unit_strength = Learner(IDM(1, subject.prior), "maximality", learner.admissible)
        self.player = Player(subject.U, unit_strength)
        self._walls = [[-entry for entry in row] for row in subject.prior.constraints]

    def playable(self, move: int, shift: Sequence[int]) -> _Span | None:
        """The strengths at which the move is playable, once the counts have added `shift`."""
        table, decision = self.player.decision.table, self.player.decision
        if isinstance(decision.admissibility((move,)), Dominated):
            return None
        gains = [[x - y for x, y in zip(row, table[move])] for row in table]
        leads = [shift[move] - earned for earned in shift]
        if self.player.precise:
            return _solve_line([gain for (gain,) in gains], leads)
        program, sides = gains + self._walls, leads + [0] * len(self._walls)
        most = maximize([1] * len(table[0]), program, sides)
        if most == "infeasible":
            return None
        low = ZERO
        if min(leads) < 0:
            least = maximize([-1] * len(table[0]), program, sides)
            assert isinstance(least, Optimum)
            low = Fraction(-least.value, least.denominator)
        high = Fraction(most.value, most.denominator) if isinstance(most, Optimum) else None
        return _ALL.meet(_Span(low, high))

    def along_history(self) -> Iterator[_Span | None]:
        """For the two ends of each run. A move that is playable at both is so in between."""
        player, outlook = self.player, self.player.start
        for _, move, opposing, length in self.subject.runs():
            yield self.playable(move, outlook.shift)
            if length > 1:
                yield self.playable(move, player.after(outlook, opposing, length - 1).shift)
            outlook = player.after(outlook, opposing, length)

    def rivals(self, move: int) -> list[_Span | None]:
        """For each other move, in the round after the history."""
        shift = self.subject.outlook(self.player).shift
        return [self.playable(other, shift) for other in self.player.moves if other != move]


def _solve_line(gains: Sequence[int], leads: Sequence[int]) -> _Span | None:
    """The strengths b with gain * b <= lead in every pair."""
    pairs = list(zip(gains, leads))
    if any(lead < 0 <= gain for gain, lead in pairs):
        return None
    low = max((Fraction(lead, gain) for gain, lead in pairs if lead < 0), default=ZERO)
    high = min((Fraction(lead, gain) for gain, lead in pairs if gain > 0), default=None)
    return _ALL.meet(_Span(low, high))


def _as_set(span: _Span | None) -> Set:
    from sympy import Interval, Rational, S

    if span is None:
        return S.EmptySet
    high = S.Infinity if span.high is None else Rational(*span.high.as_integer_ratio())
    return Interval(Rational(*span.low.as_integer_ratio()), high, left_open=not span.low)


def compatible_strengths(
    game: Game, row: AnyLearner, column: AnyLearner, history: Any, player: Any = None
) -> Set:
    """The prior strengths at which `check_history` holds, as a SymPy set.

    The strength is that of `player`, "row" or "column", or else one common to all Dirichlet
    learners. It replaces their own; everything else about the learners is kept.

    >>> from exactgame import PDM
    >>> learner = Learner(PDM(1, ["3/4", "1/4"]))
    >>> compatible_strengths(Game([[1, 0], [0, 1]]), learner, Scripted([1]), [(0, 1)] * 3)
    Interval(4, oo)
    """
    seat(game, row, column, general=True)
    varied = [_Replies(one) for one in subjects(game, row, column, history, None, player)]
    past, learners = varied[0].subject.history, [row, column]
    if past and len(varied) == 1:
        # A script of the varied player's moves leaves only the other player to be judged.
        side = varied[0].subject.side
        learners[side] = Scripted([(profile[side], length) for profile, length in past.runs])
        if not check_history(game, learners[0], learners[1], past):
            return _as_set(None)
    strengths = _ALL
    for replies in varied:
        for span in replies.along_history():
            if (both := strengths.meet(span)) is None:
                return _as_set(None)
            strengths = both
    return _as_set(strengths)


def absorbing_strengths(
    game: Game, row: AnyLearner, column: AnyLearner, history: Any, profile: Any, player: Any = None
) -> Set:
    """The prior strengths at which `check_absorption` holds, as a SymPy set.

    `player` is as in `compatible_strengths`. As in that check, the history need not be compatible.
    """
    from sympy import Union

    players = seat(game, row, column, general=True)
    moves = read_profile(profile, "profile", game.shape)
    found = subjects(game, row, column, history, None, player)
    require_covered(row, column, past := found[0].history)
    varied = {one.side: _Replies(one) for one in found}
    fixed = (side for side in (0, 1) if side not in varied)
    if not can_absorb(players, moves) or any(
        playable_after(players[side], side, past) != (moves[side],) for side in fixed
    ):
        return _as_set(None)
    # Some move is always playable, so it is enough that no other one is.
    rivals = {span for side, replies in varied.items() for span in replies.rivals(moves[side])}
    return _as_set(_ALL) - Union(*map(_as_set, rivals))
