"""Which rows of one table are dominated, each by the cheapest test that settles it."""

from functools import cached_property
from operator import eq, ge, gt, sub
from typing import NamedTuple

from exactgame.budget import checkpoint
from exactgame.games.dominance.admissibility import Supported, decide_support
from exactgame.games.dominance.digits import Digits
from exactgame.lp.matrix_games.solve import solve_matrix_game
from exactgame.matrix_input import Rows
from exactgame.numbers import dot

# With so many times more rows than columns, few rows are ever best, and a row is first tried
# against those found so far.
_TALL = 4
# With two, every row has a rival other than itself.
_FIRST_RIVALS = 2


class DominanceWitness(NamedTuple):
    """Positive weights on own strategies that dominate, or else on opposing ones: a belief.

    The strategy is best at the belief. For weak dominance the belief is also positive on all
    that remain, or the strategy is the only best reply. Either lasts while its support does.
    """

    dominated: bool
    weights: dict[int, int]


class DominanceTable:
    def __init__(self, U: Rows, strict: bool) -> None:
        self.U = U
        self.strict = strict
        self.solved = 0
        self.columns = list(zip(*U))
        self.ceilings = list(map(max, self.columns))
        self.totals = list(map(sum, U))
        self.tall = len(U) > _TALL * len(self.columns)
        # What the programs found often serves other rows too: a belief those that are best at it,
        # and a mixture those that its payoffs, rounded to a packed row, dominate.
        self.kept: dict[int, DominanceWitness] = {}
        self.mixtures: list[tuple[int, dict[int, int]]] = []

    @cached_property
    def largest(self) -> int:
        return max(*self.ceilings, -min(map(min, self.U)))

    @cached_property
    def packed_rows(self) -> tuple[Digits, list[int]]:
        digits = Digits(len(self.columns), self.largest)
        return digits, list(map(digits.packed, self.U))

    @cached_property
    def packed_columns(self) -> tuple[Digits, list[int]]:
        """With room for their sum."""
        digits = Digits(len(self.U), self.largest * len(self.columns))
        return digits, list(map(digits.packed, self.columns))

    @cached_property
    def rivals(self) -> list[int]:
        """The rows that others are tried against. In a tall table the list grows as needed."""
        rows = sorted(range(len(self.U)), key=self.totals.__getitem__, reverse=True)
        return rows[:_FIRST_RIVALS] if self.tall else rows

    def decide(self, a: int) -> DominanceWitness:
        verdict = self._pure_belief(a) or self._earlier(a) or self._pure_dominator(a)
        if not verdict and not self.tall:
            verdict = self._even_belief(a) or self._chain(a)
        return verdict or self._remembered(self._solve(a))

    def _remembered(self, verdict: DominanceWitness) -> DominanceWitness:
        weights = {k: weight for k, weight in verdict.weights.items() if weight}
        if verdict.dominated:
            total, payoffs = sum(weights.values()), _mix(weights, self.U)
            # A whole number is below a payoff just if it is below that payoff rounded up.
            rounded = [-(-x // total) if self.strict else x // total for x in payoffs]
            self.mixtures.append((self.packed_rows[0].packed(rounded), weights))
        elif self.strict or len(weights) == len(self.columns):
            earnings = _mix(weights, self.columns)
            most = max(earnings)
            self.kept |= {b: verdict for b, earned in enumerate(earnings) if earned == most}
        return verdict

    def _earlier(self, a: int) -> DominanceWitness | None:
        if a in self.kept or not self.mixtures:
            return self.kept.get(a)
        digits, rows = self.packed_rows
        for payoffs, weights in reversed(self.mixtures):
            if self.strict:
                dominates = not digits.at_least(rows[a], payoffs)
            else:
                dominates = (
                    payoffs != rows[a] and digits.at_least(payoffs, rows[a]) == digits.everywhere
                )
            if dominates:
                return DominanceWitness(True, {b: w for b, w in weights.items() if b != a})
        return None

    def _pure_belief(self, a: int) -> DominanceWitness | None:
        for j, best in enumerate(map(eq, self.U[a], self.ceilings)):
            if best and (self.strict or self.columns[j].count(self.ceilings[j]) == 1):
                return DominanceWitness(False, {j: 1})
        return None

    def _pure_dominator(self, a: int) -> DominanceWitness | None:
        row, total, above = self.U[a], self.totals[a], gt if self.strict else ge
        for b in self.rivals:
            if self.totals[b] > total and all(map(above, self.U[b], row)):
                return DominanceWitness(True, {b: 1})
        return None

    def _even_belief(self, a: int) -> DominanceWitness | None:
        """An even belief on the columns where the row trails least, if one serves."""
        gaps = list(map(sub, self.ceilings, self.U[a]))
        order = sorted(range(len(gaps)), key=gaps.__getitem__)
        digits, columns = self.packed_columns
        earnings = own = 0
        for size, j in enumerate(order, 1):
            earnings, own = earnings + columns[j], own + self.U[a][j]
            level = digits.constant(own)
            if digits.at_least(level, earnings) == digits.everywhere and (
                self.strict
                or size == len(order)
                or digits.at_least(earnings, level).bit_count() == 1
            ):
                return DominanceWitness(False, dict.fromkeys(order[:size], 1))
        return None

    def _chain(self, a: int) -> DominanceWitness | None:
        """Rivals that are each worse than the row only where an earlier one is better.

        If some rival is better in every column, weights that fall fast enough dominate strictly.
        Such weights are out of reach of floating point.
        """
        row = self.U[a]
        if not self.strict:
            return None  # the first of such rivals would dominate weakly by itself
        digits, rows = self.packed_rows
        left = digits.everywhere
        worse = {b: left ^ digits.at_least(rival, rows[a]) for b, rival in enumerate(rows)}
        better: dict[int, int] = {}
        chain = []
        while left:
            for b in [b for b, columns in worse.items() if not columns & left]:
                del worse[b]
                better[b] = digits.everywhere ^ digits.at_least(rows[a], rows[b])
            better = {b: columns & left for b, columns in better.items() if columns & left}
            if not better:
                return None
            chain.append(max(better, key=lambda b: better[b].bit_count()))
            left ^= better[chain[-1]]
        weights, gains = {}, [0] * len(row)
        for b in reversed(chain):
            leads = list(map(sub, self.U[b], row))
            needs = [-gain // lead for gain, lead in zip(gains, leads) if lead > 0]
            weights[b] = weight = max(0, *needs) + 1
            gains = [gain + weight * lead for gain, lead in zip(gains, leads)]
        return DominanceWitness(True, weights)

    def _solve(self, a: int) -> DominanceWitness:
        """The value of the rivals' gains on the row settles all but weak dominance at 0."""
        U = self.U
        while True:
            checkpoint("linear programs", self.solved)
            self.solved += 1
            rivals = [b for b in self.rivals if b != a]
            saddle = solve_matrix_game([list(map(sub, U[b], U[a])) for b in rivals])
            if saddle.value > 0:
                return DominanceWitness(True, dict(zip(rivals, saddle.row)))
            verdict = DominanceWitness(False, dict(enumerate(saddle.column)))
            if not self.strict and saddle.value == 0:
                verdict = self._weakly(a, rivals)
            if verdict.dominated or not self.tall:
                return verdict
            belief = list(verdict.weights.values())
            earnings = _mix(verdict.weights, self.columns)
            own = earnings[a]
            best = max((b for b in range(len(U)) if b != a), key=earnings.__getitem__)
            if earnings[best] < own or (earnings[best] == own and (self.strict or all(belief))):
                return verdict
            # The belief serves against all the rivals, so this row is not yet one of them.
            self.rivals.append(best)

    def _weakly(self, a: int, rivals: list[int]) -> DominanceWitness:
        rows = [a, *rivals]
        verdict = decide_support([self.U[b] for b in rows], [0])
        if isinstance(verdict, Supported):
            return DominanceWitness(False, dict(enumerate(verdict.belief)))
        return DominanceWitness(True, dict(zip(rows, verdict.by)))


def _mix(weights: dict[int, int], vectors: Rows) -> list[int]:
    used = {k: weight for k, weight in weights.items() if weight}
    factors = list(used.values())
    return [dot(entries, factors) for entries in zip(*(vectors[k] for k in used))]
