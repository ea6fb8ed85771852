"""The accelerators of fictitious play with a memory or a discount."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.games.game import Game, Player
from exactgame.learning.counting.fading import DiscountedScores, WindowScores, leaders
from exactgame.learning.histories.history import History, OwnRun, repeated
from exactgame.learning.rules.rule import BoundRule, LearningRule, Moves
from exactgame.numbers import Vector, dot, scaled


class ForgetfulRule(BoundRule):
    """States are those of the definition. Play and checks go by scores, a run at a time."""

    certified = settles = True
    reads_own = False

    def __init__(
        self,
        rule: LearningRule,
        game: Game,
        player: Player,
        opening: int | None,
        weights: Vector | None,
        memory: int | None,
        discount: Fraction,
    ) -> None:
        super().__init__(rule, game, player)
        self._opening, self._memory, self._discount = opening, memory, discount
        shares, unit = scaled(weights or [Fraction(0)] * self.U.shape[1])
        # What each opposing move adds to the scores, and last what the weights do.
        self._columns = [[unit * u for u in column] for column in zip(*self.U.integers)]
        self._columns.append([dot(payoffs, shares) for payoffs in self.U.integers])

    def prescribed(self, played: int) -> int | None:
        return None if played else self._opening

    def playable_after(self, history: History, opposing: int = 0) -> Moves:
        return self.tracker_after(history, opposing).playable()

    def tracker(self, runs: Iterable[OwnRun] = ()) -> "ForgetfulTracker":
        scores = (
            DiscountedScores(self._columns, self._discount)
            if self._memory is None
            else WindowScores(self._columns, self._memory, self._discount)
        )
        tracker = ForgetfulTracker(scores, list(map(leaders, self._columns)), self._opening)
        for run in runs:
            tracker.observe(*run)
        return tracker

    def recurs(self, before: Sequence[OwnRun], period: Sequence[OwnRun], copies: int) -> bool:
        """A memory recurs once it lies within the copies.

        Discounted scores never do, but at each point of the period they go straight to a limit:
        a multiple of the scores under a memory of one period. Moves that lead both now and there
        keep their lead, and their ties.
        """
        length = sum(rounds for _, _, rounds in period)
        if self._memory is not None:
            return (copies - 1) * length >= self._memory
        if length * self._discount.denominator.bit_length() > limits.DISCOUNTED_BITS:
            return False
        limit = WindowScores(self._columns, length, self._discount)
        for _, opposing, rounds in period:
            limit.observe(opposing, rounds)
        now = self.tracker([*before, *repeated(period, copies - 1)])
        for own, opposing, left in period:
            checkpoint("rounds", length)
            while left:
                span = min(left, now.steady(own, opposing) or left)
                ends = limit.leaders(), limit.leaders_after(opposing, span - 1)
                if not all(set(now.playable()) <= set(best) for best in ends):
                    return False
                now.observe(own, opposing, span)
                limit.observe(opposing, span)
                left -= span
        return True


class ForgetfulTracker:
    """Within a `piece` each lead of one move over another moves one way, so bisection is sound."""

    def __init__(
        self, scores: WindowScores | DiscountedScores, replies: list[Moves], opening: int | None
    ) -> None:
        self._scores, self._replies, self._opening = scores, replies, opening
        self._playable: Moves | None = None if opening is None else (opening,)

    def playable(self) -> Moves:
        if self._playable is None:
            self._playable = self._scores.leaders()
        return self._playable

    def steady(self, own: int, opposing: int) -> int | None:
        if self._opening is not None:
            return 1
        now, scores = self.playable(), self._scores
        piece = scores.piece(opposing)
        if piece is None and set(now) <= set(self._replies[opposing]):
            return None
        same, other = 0, 1
        while other != piece and scores.leaders_after(opposing, other) == now:
            same, other = other, 2 * other if piece is None else min(2 * other, piece)
        while other - same > 1:
            middle = (same + other) // 2
            if scores.leaders_after(opposing, middle) == now:
                same = middle
            else:
                other = middle
        return other

    lasts = steady

    def observe(self, own: int, opposing: int, rounds: int) -> None:
        if rounds:
            self._scores.observe(opposing, rounds)
            self._opening = self._playable = None

    def draw(self, random: Random) -> int:
        return random.choice(self.playable())
