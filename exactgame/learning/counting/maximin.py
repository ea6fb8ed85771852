"""Follow a maximin learner: keep the basis of its program, and jump while that stays optimal."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from math import gcd
from random import Random

from exactgame.beliefs.replies.decision_problem import UpdatedProblem, Witness
from exactgame.beliefs.replies.maximin_set import admissible_optimum, tight_rows
from exactgame.budget import checkpoint
from exactgame.learning.counting.moving_game import MovingGame
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.counting.tracker import CountingTracker

# Play returns to recent faces, if to any, so more would only hold memory.
REMEMBERED_FACES = 4096


class Optima:
    """The playable moves, and the positive weights of one admissible optimum."""

    def __init__(self, moves: tuple[int, ...], mixture: dict[int, int]) -> None:
        self.moves, self.mixture = moves, mixture

    @cached_property
    def _lottery(self) -> tuple[list[int], list[int]]:
        """Moves and running totals, in a form that does not depend on the basis."""
        support, divisor = sorted(self.mixture), gcd(*self.mixture.values())
        return support, list(accumulate(self.mixture[a] // divisor for a in support))

    def draw(self, random: Random) -> int:
        support, totals = self._lottery
        if len(support) == 1:
            return support[0]
        return support[bisect_right(totals, random.randrange(totals[-1]))]


def optima_of(player: CountingPlayer, problem: UpdatedProblem) -> Optima:
    """From a fresh solve. Only rows that are best at the capping belief can need the case split."""
    plan, tight = admissible_optimum(problem), tight_rows(problem)
    moves = [a for a in tight if plan.weights[a] or isinstance(player.verdict(problem, a), Witness)]
    return Optima(tuple(moves), {a: plan.weights[a] for a in plan.support})


class MaximinTracker(CountingTracker):
    def __init__(self, player: CountingPlayer, shift: Sequence[int] = ()) -> None:
        super().__init__(player)
        self.shift = list(shift or self.shift)
        self._game = MovingGame(self.decision.table, self.decision.M.constraints)
        self._game.solve(self.shift)
        self._rates: dict[int, list[int]] = {}
        self._faces: dict[frozenset[int], Optima] = {}
        self._known: Optima | None = None
        self._tied = 0 in self._game.costs

    def playable(self) -> tuple[int, ...]:
        return self._now().moves

    def playable_at(self, counts: Sequence[int]) -> tuple[int, ...]:
        shift = self.player.shift_at(counts)
        self._scout.solve(shift)
        return self._optima(self._scout, shift).moves

    @cached_property
    def _scout(self) -> MovingGame:
        return self._game.copy()

    def steady(self, move: int, opposing: int) -> int | None:
        if self.are_best(self.playable(), opposing):
            return None
        return _same_optima(self._game.costs, self._rates_of(opposing))

    def lasts(self, move: int, opposing: int) -> int | None:
        if not self.are_best((move,), opposing):
            return self.steady(move, opposing)
        promised = self.promises(opposing)
        if move not in promised or ((end := promised[move]) is not None and end <= self.round):
            promised[move] = self._dropped_at(move, opposing)
        end = promised[move]
        return None if end is None else end - self.round

    def _dropped_at(self, move: int, opposing: int) -> int | None:
        """The first round without the move. Even a best reply can drop out before it returns."""
        game, shift, step = self._game.copy(), self.shift, self.steps[opposing]
        optima, reached = self._now(), self.round
        while move in optima.moves:
            if self.are_best(optima.moves, opposing):
                return None
            checkpoint("rounds", self.round)
            rates = game.rates(step)
            rounds = _same_optima(game.costs, rates)
            shift = [x + rounds * y for x, y in zip(shift, step)]
            if not game.advance(rates, rounds):
                game.solve(shift)
            optima, reached = self._optima(game, shift), reached + rounds
        return reached

    def observe(self, move: int, opposing: int, rounds: int) -> None:
        super().observe(move, opposing, rounds)
        kept = self._game.advance(self._rates_of(opposing), rounds)
        if not kept:
            self._game.solve(self.shift)
            self._rates = {}
        was_tied, self._tied = self._tied, 0 in self._game.costs
        if not kept or was_tied or self._tied:
            self._known = None

    def draw(self, random: Random) -> int:
        return self._now().draw(random)

    def _rates_of(self, opposing: int) -> list[int]:
        if opposing not in self._rates:
            self._rates[opposing] = self._game.rates(self.steps[opposing])
        return self._rates[opposing]

    def _now(self) -> Optima:
        if self._known is None:
            self._known = self._optima(self._game, self.shift)
        return self._known

    def _optima(self, game: MovingGame, shift: Sequence[int]) -> Optima:
        """Whatever dominates an optimum is one too, so a unique optimum is admissible."""
        if 0 not in game.costs:
            mixture = game.mixture()
            return Optima(tuple(sorted(mixture)), mixture)
        if (face := game.face()) not in self._faces:
            if len(self._faces) == REMEMBERED_FACES:
                self._faces.clear()
            self._faces[face] = optima_of(self.player, UpdatedProblem(self.decision, shift))
        return self._faces[face]


def _same_optima(costs: Sequence[int], rates: Sequence[int]) -> int:
    """The rounds for which every reduced cost keeps its sign. Some sign must change."""
    return min(
        (cost - 1) // -rate + 1 if cost else 1
        for cost, rate in zip(costs, rates)
        if rate < 0 or (rate and not cost)
    )
