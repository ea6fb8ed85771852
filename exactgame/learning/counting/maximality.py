"""Follow a learner under maximality, from remembered evidence about each move.

The shifts at which a move is a best reply form a fixed polyhedron. A belief proves a part of it,
and a mixture that beats the move cuts off a half-space. Both are tested in integers.
"""

from collections.abc import Sequence
from operator import sub
from random import Random

from exactgame.beliefs.replies.decision_problem import Beaten, UpdatedProblem, Witness
from exactgame.beliefs.replies.rowwise import best_somewhere
from exactgame.beliefs.sets.constraints import Plan, is_large
from exactgame.beliefs.sets.weights import generator_weights
from exactgame.learning.counting.moving_game import MovingGame
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.counting.tracker import CountingTracker
from exactgame.matrix_input import Rows
from exactgame.numbers import dot

# Trying this much evidence about a move in vain costs about as much as re-solving its program.
REMEMBERED = 8
# In a large game, deciding all moves in one batch costs about as much as this many programs.
BATCH_PROGRAMS = 4


class _Belief:
    """The move is best at this belief while no row's shift exceeds its own by more than `leads`."""

    playable = True

    def __init__(self, move: int, weights: Sequence[int], payoffs: list[int], spread: int) -> None:
        self.move, self.weights, self.spread, mass = move, weights, spread, sum(weights)
        self.leads = [(payoffs[move] - payoff) // mass for payoff in payoffs]

    def safe(self, shift: Sequence[int]) -> int:
        """For how many rounds it applies, whatever the opponent does. Positive if it does now."""
        slacks = list(map(sub, self.leads, shift))
        del slacks[self.move]
        return (min(slacks, default=-shift[self.move]) + shift[self.move]) // self.spread + 1

    def lasts(self, shift: Sequence[int], step: Sequence[int]) -> int | None:
        """For how many rounds it applies if each adds this step. It must apply now."""
        own, rate = shift[self.move], step[self.move]
        rivals = zip(self.leads, shift, step)
        ends = [(lead + own - x) // (y - rate) + 1 for lead, x, y in rivals if y > rate]
        return min(ends, default=None)


class _Mixture:
    """It beats the move at every belief while `margin + difference . shift` is positive."""

    playable = False

    def __init__(self, move: int, weights: dict[int, int], margin: int, spread: int) -> None:
        total = sum(weights.values())
        self.rows, self.difference = [*weights, move], [*weights.values(), -total]
        self.margin, self.spread = margin, total * spread

    def _gain(self, shift: Sequence[int]) -> int:
        return dot(self.difference, map(shift.__getitem__, self.rows))

    def safe(self, shift: Sequence[int]) -> int:
        return (self.margin + self._gain(shift) - 1) // self.spread + 1

    def lasts(self, shift: Sequence[int], step: Sequence[int]) -> int | None:
        rate = self._gain(step)
        return (self.margin + self._gain(shift) - 1) // -rate + 1 if rate < 0 else None


class MaximalityTracker(CountingTracker):
    def __init__(self, player: CountingPlayer) -> None:
        super().__init__(player)
        # No round changes the difference between two rows by more than this.
        self._spread = max(max(step) - min(step) for step in self.steps) or 1
        # For each move not known to be dominated, the evidence that served last comes first.
        self._evidence: dict[int, list[_Belief | _Mixture]] = {a: [] for a in player.moves}
        # A program is kept for each move, unless the table is so large that fresh ones are quicker.
        self._afresh = is_large(self.decision.table, self.decision.M.constraints)
        self._missed_at: Sequence[int] = ()
        self._misses = 0
        self._batch: list[Sequence[int] | Beaten] = []
        self._games: dict[int, MovingGame] = {}
        self._current: dict[int, _Belief | _Mixture] = {}
        self._due = dict.fromkeys(player.moves, 0)
        self._next_due = 0
        self._playable: tuple[int, ...] = ()

    def playable(self) -> tuple[int, ...]:
        now = self.round
        if now >= self._next_due:
            for move in [move for move, due in self._due.items() if due <= now]:
                self._review(move)
            self._next_due = min(self._due.values())
            self._playable = tuple([a for a, found in self._current.items() if found.playable])
        return self._playable

    def _review(self, move: int) -> None:
        if found := self._decide(move, self.shift):
            self._current[move], safe = found
            self._due[move] = self.round + safe
        else:
            del self._due[move]
            self._current.pop(move, None)

    def playable_at(self, counts: Sequence[int]) -> tuple[int, ...]:
        shift, moves = self.player.shift_at(counts), self.player.moves
        return tuple([a for a in moves if (found := self._decide(a, shift)) and found[0].playable])

    def steady(self, own: int, opposing: int) -> int | None:
        if self.are_best(self.playable(), opposing):
            return None
        promised = self.promises(opposing)
        due = [move for move in self._current if self._is_due(move, promised)]
        lapsed = [move for move in due if self._has_lapsed(move, promised)]
        for move in due:
            promised[move] = self._evident_end(move, opposing)
        # A program pays only for a move that could be the first to change.
        ends = [promised[move] for move in self._current if move not in lapsed]
        first = min((end for end in ends if end is not None), default=None)
        for end, move in sorted((end, a) for a in lapsed if (end := promised[a]) is not None):
            if first is None or end < first:
                promised[move] = last = self._extended_end(move, opposing, end)
                first = last if first is None else min(first, last)
        assert first is not None
        return first - self.round

    def lasts(self, move: int, opposing: int) -> int | None:
        self.playable()
        promised = self.promises(opposing)
        if self._is_due(move, promised):
            lapsed, end = self._has_lapsed(move, promised), self._evident_end(move, opposing)
            promised[move] = self._extended_end(move, opposing, end) if lapsed and end else end
        return None if (end := promised[move]) is None else end - self.round

    def draw(self, random: Random) -> int:
        moves = self.playable()
        return moves[0] if len(moves) == 1 else random.choice(moves)

    def _is_due(self, move: int, promised: dict[int, int | None]) -> bool:
        return (end := promised.get(move, 0)) is not None and end <= self.round

    def _has_lapsed(self, move: int, promised: dict[int, int | None]) -> bool:
        """Whether one belief has run out in this run already. The next might serve as briefly."""
        return move in promised and self._current[move].playable

    def _evident_end(self, move: int, opposing: int) -> int | None:
        """A round before which the move stays in or out. None for a playable best reply."""
        rounds = self._current[move].lasts(self.shift, self.steps[opposing])
        return None if rounds is None else self.round + rounds

    def _extended_end(self, move: int, opposing: int, end: int) -> int:
        """A later such round. A basis moves the belief along, and there are only so many bases."""
        evidence, step = self._current[move], self.steps[opposing]
        if not self._afresh:
            return max(end, self.round + self._basis_lasts(move, step))
        assert isinstance(evidence, _Belief)
        witness = Witness(Plan(generator_weights(move, len(step))), evidence.weights)
        problem = UpdatedProblem(self.decision, self.shift)
        return self.round + (self.player.extend(problem, witness, opposing, None).rounds or 1)

    def _basis_lasts(self, move: int, step: Sequence[int]) -> int:
        """The rounds in which the basis stays optimal and shows that the move is not beaten."""
        game = self._solved(move, self.shift)
        *rates, gain = game.rates(relative_to(step, move))
        bounds = zip([*game.costs, -game.value], [*rates, -gain])
        return min(room // -rate + 1 for room, rate in bounds if rate < 0)

    def _decide(self, move: int, shift: Sequence[int]) -> tuple[_Belief | _Mixture, int] | None:
        """Evidence that applies, and for how long it is safe. None if the move is dominated."""
        if (remembered := self._evidence.get(move)) is None:
            return None
        for place, evidence in enumerate(remembered):
            if (safe := evidence.safe(shift)) > 0:
                if place:
                    remembered.insert(0, remembered.pop(place))
                return evidence, safe
        evidence = self._evident(move, shift) or self._computed(move, shift)
        if evidence.playable and self.player.is_dominated(move):
            del self._evidence[move]
            return None
        remembered[:] = [evidence, *remembered[: REMEMBERED - 1]]
        return evidence, evidence.safe(shift)

    def _evident(self, move: int, shift: Sequence[int]) -> _Belief | _Mixture | None:
        """The leading row or the move's best generator, if it settles the matter."""
        table, constraints = self.decision.table, self.decision.M.constraints
        leader = shift.index(max(shift))
        gamble = list(map(sub, table[leader], table[move]))
        weight, margin = constraints.quick_bound(gamble)
        if (rival := _Mixture(move, {leader: weight}, margin, self._spread)).safe(shift) > 0:
            return rival
        if len(table) == 1:
            return self._belief(move, generator_weights(0, len(gamble)))
        if move in self._games:
            return None
        problem = UpdatedProblem(self.decision, shift)
        generator = problem.best_generator(problem.rows[move])
        return None if generator is None else self._belief(move, generator)

    def _computed(self, move: int, shift: Sequence[int]) -> _Belief | _Mixture:
        if self._afresh:
            found = self._fresh(move, shift)
            if isinstance(found, Plan):
                return self._beating(move, found)
            return self._belief(move, found)
        game = self._solved(move, shift)
        if game.value <= 0:
            return self._belief(move, game.belief())
        weights = {k + (k >= move): weight for k, weight in game.mixture().items()}
        shifted = sum(weight * (shift[a] - shift[move]) for a, weight in weights.items())
        return _Mixture(move, weights, game.value - shifted, self._spread)

    def _fresh(self, move: int, shift: Sequence[int]) -> Plan | Sequence[int]:
        """A beating mixture or a belief. A program of its own gives the widest margin."""
        if shift != self._missed_at:
            self._missed_at, self._misses, self._batch = shift, 0, []
        self._misses += 1
        problem = UpdatedProblem(self.decision, shift)
        if self._misses <= BATCH_PROGRAMS:
            found = problem.constraints.solve(gains_over(problem.rows, move))
            weights, multipliers = found.plan
            plan = Plan([*weights[:move], 0, *weights[move:]], multipliers)
            return plan if found.value > 0 else found.belief
        if not self._batch:
            self._batch = best_somewhere(problem)
        verdict = self._batch[move]
        return verdict.by if isinstance(verdict, Beaten) else verdict

    def _beating(self, move: int, plan: Plan) -> _Mixture:
        table, weights = self.decision.table, {a: plan.weights[a] for a in plan.support}
        terms = [(weight, table[a]) for a, weight in weights.items()]
        terms += [(-m, wall) for m, wall in zip(plan.multipliers, self.decision.M.constraints) if m]
        factors, rows = zip(*terms, (-sum(plan.weights), table[move]))
        margin = min(dot(factors, column) for column in zip(*rows))
        return _Mixture(move, weights, margin, self._spread)

    def _belief(self, move: int, weights: Sequence[int]) -> _Belief:
        return _Belief(move, weights, self.decision.payoffs(weights), self._spread)

    def _solved(self, move: int, shift: Sequence[int]) -> MovingGame:
        """The game of what the other rows gain on the move. Its value is positive if they win."""
        if move not in self._games:
            gains = gains_over(self.decision.table, move)
            self._games[move] = MovingGame(gains, self.decision.M.constraints)
        self._games[move].solve(relative_to(shift, move))
        return self._games[move]


def gains_over(table: Rows, move: int) -> Rows:
    return [list(map(sub, row, table[move])) for a, row in enumerate(table) if a != move]


def relative_to(amounts: Sequence[int], move: int) -> list[int]:
    """What each other row has more than the move."""
    return [amount - amounts[move] for a, amount in enumerate(amounts) if a != move]
