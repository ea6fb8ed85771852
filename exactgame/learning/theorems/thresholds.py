"""The prior strengths at which a history is compatible, or a profile absorbs play.

After counts n, move a is a best reply at strength b if some x = b v, for v in the prior set, has
(U_a - U_c)(x + n) >= 0 for every c. These x form a polyhedron and b is their sum, so the strengths
form a closed interval. Admissibility does not depend on the strength.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import sub
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.learning.checks.absorption import can_absorb, require_opened
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.histories.moves import profile_in
from exactgame.learning.rules.rule import LearningRule, bind_rules
from exactgame.learning.rules.scripted import Scripted
from exactgame.learning.theorems.subjects import ExaminedPlayer, subjects
from exactgame.lp.simplex.dense import Optimum, maximize
from exactgame.numbers import ZERO, dot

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

# What each move gains on a given one at some weights, and the sum of those weights.
_ScaledBelief: TypeAlias = tuple[list[int], int]
# Trying this many beliefs in vain costs less than a program.
REMEMBERED = 16


class _Replies:
    """One maximality learner, with its strength left open."""

    def __init__(self, subject: ExaminedPlayer) -> None:
        self.subject, admissible = subject, subject.counting.admissible
        if subject.counting.maximin and sum(subject.prior.lower_probabilities) < 1:
            raise InputError.at(
                f"{subject.name} learner",
                "thresholds cover the PDM and maximality, not maximin over a set of beliefs",
                "vary only the other player, or check single strengths",
            )
        self.player = CountingPlayer(subject.U, IDM(1, subject.prior), admissible=admissible)
        self._beliefs: dict[int, deque[_ScaledBelief]] = defaultdict(
            lambda: deque(maxlen=REMEMBERED)
        )
        # A move that is best at some prior belief stays playable as the strength grows.
        self._unbounded: set[int] = set()

    def narrowed(self, span: _Span, move: int, shift: Sequence[int]) -> _Span | None:
        """The part of the span in which the move is playable, once the counts have added `shift`.

        The strengths form an interval, so it is enough that earlier beliefs serve at both ends.
        """
        if self.player.is_dominated(move):
            return None
        leads = [shift[move] - earned for earned in shift]
        if self.player.precise:
            table = self.player.decision.table
            return span.meet(_solve_line([x - table[move][0] for (x,) in table], leads))
        beliefs, (low, high) = self._beliefs[move], span
        if min(leads) < 0 and not any(_serves(belief, low, leads) for belief in beliefs):
            least = self._extreme(-1, move, leads)
            if least == "infeasible":
                return None
            assert isinstance(least, Fraction)
            low = max(low, least)
        if move in self._unbounded:
            return _ALL.meet(_Span(low, high))
        if high is None or not any(_serves(belief, high, leads) for belief in beliefs):
            if isinstance(most := self._extreme(1, move, leads), Fraction):
                high = most if high is None else min(high, most)
            else:
                self._unbounded.add(move)
        return _ALL.meet(_Span(low, high))

    def _extreme(self, sign: int, move: int, leads: list[int]) -> Fraction | str:
        """The greatest or the least strength at which the move is a best reply."""
        table = self.player.decision.table
        gains = [list(map(sub, row, table[move])) for row in table]
        walls = [[-entry for entry in row] for row in self.subject.prior.constraints]
        found = maximize([sign] * len(table[0]), gains + walls, leads + [0] * len(walls))
        if not isinstance(found, Optimum):
            return found
        if mass := sum(found.primal):
            self._beliefs[move].appendleft(([dot(row, found.primal) for row in gains], mass))
        return Fraction(mass, found.denominator)

    def along_history(self, span: _Span) -> _Span | None:
        """The part of the span in which every move was playable. The ends of each run suffice."""
        player, problem = self.player, self.player.start
        for _, move, opposing, length in self.subject.runs():
            for rounds in {0, length - 1}:
                shift = player.after(problem, opposing, rounds).shift
                if (left := self.narrowed(span, move, shift)) is None:
                    return None
                span = left
            problem = player.after(problem, opposing, length)
        return span

    def rival_spans(self, move: int) -> Iterator[_Span]:
        """Spans that cover the strengths at which another move is playable after the history."""
        shift = self.player.shift_at(self.subject.counts())
        for rival, lead in self.player.least_leads(move).items():
            span = _solve_line([lead.numerator], [lead.denominator * (shift[rival] - shift[move])])
            if span and not self.player.is_dominated(rival):
                yield span


def _serves(belief: _ScaledBelief, strength: Fraction, leads: Sequence[int]) -> bool:
    """Whether the move is a best reply at this belief and strength."""
    gains, mass = belief
    numerator, denominator = strength.numerator, strength.denominator * mass
    return all(gain * numerator <= lead * denominator for gain, lead in zip(gains, leads))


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
    game: Game, row: LearningRule, column: LearningRule, history: Any, player: Any = None
) -> Set:
    """The prior strengths at which `check_history` holds, as a SymPy set.

    The strength is that of `player`, "row" or "column", or else one common to all Dirichlet
    learners. It replaces their own; everything else about the learners is kept.

    >>> from exactgame import PDM, Learner
    >>> learner = Learner(PDM(1, ["3/4", "1/4"]))
    >>> compatible_strengths(Game([[1, 0], [0, 1]]), learner, Scripted([1]), [(0, 1)] * 3)
    Interval(4, oo)
    """
    bind_rules(game, row, column)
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
        if (left := replies.along_history(strengths)) is None:
            return _as_set(None)
        strengths = left
    return _as_set(strengths)


def absorbing_strengths(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    history: Any,
    profile: Any,
    player: Any = None,
) -> Set:
    """The prior strengths at which `check_absorption` holds, as a SymPy set.

    `player` is as in `compatible_strengths`. As in that check, the history need not be compatible.
    """
    from sympy import Union

    players = bind_rules(game, row, column)
    moves = profile_in(game, profile, "profile")
    found = subjects(game, row, column, history, None, player)
    for bound in players:
        if bound.counting is None:
            raise InputError.at(
                f"{bound.name} learner",
                "thresholds of absorption rest on Dirichlet updating, which this rule does not do",
                "use check_absorption for single strengths",
            )
    require_opened(players, past := found[0].history)
    varied = {one.side: _Replies(one) for one in found}
    fixed = (side for side in (0, 1) if side not in varied)
    if not can_absorb(players, moves) or any(
        players[side].playable_after(past) != (moves[side],) for side in fixed
    ):
        return _as_set(None)
    # Some move is always playable, so it is enough that no other one is.
    rivals = {span for side, replies in varied.items() for span in replies.rival_spans(moves[side])}
    return _as_set(_ALL) - Union(*map(_as_set, rivals))
