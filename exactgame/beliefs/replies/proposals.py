"""Turn floating-point proposals into exact findings. None stands for a proposal that failed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from operator import sub
from statistics import median_high
from typing import TypeVar

import numpy as np

from exactgame.beliefs.replies.float_programs import CLEAR, MarginPrograms, Proposals, Reals
from exactgame.beliefs.sets.constraints import Constraints, Plan, Solution
from exactgame.beliefs.sets.kinds import Kind
from exactgame.beliefs.sets.weights import FewWeights, combination
from exactgame.budget import checkpoint
from exactgame.lp.hints.guessing import guessing
from exactgame.lp.linear.squares import solve_square
from exactgame.lp.linear.words import integers, product_is_nonnegative
from exactgame.matrix_input import Rows
from exactgame.numbers import dot

# Rounded weights are whole multiples of 2**-BITS. Longer ones would slow the checker.
BITS = 28
# A belief moves this far towards the batch's mean, so that rounding leaves it inside the set.
INWARDS = 1e-4
# Floats in the largest array of one batch, which should stay in the processor's cache.
BATCH_FLOATS = 250_000
# With fewer programs than this, a step is mostly the overhead of calling NumPy.
SMALLEST_BATCH = 8
# Scaled entries are cut off here, far from overflow. Exact arithmetic sees them whole.
LARGEST = 2**64

Finding = TypeVar("Finding")


def checked_margins(
    payoffs: Rows, M: Kind, table: Rows, rows: Sequence[int], width: int
) -> Iterator[Sequence[int] | Plan | None]:
    """For each of the rows, a belief at which it is best or a plan that beats it everywhere."""
    U = integers(payoffs)
    # What all rows share does not bear on their order, and would use up the floats' digits.
    centred = U - U[U.astype(object).sum(axis=1).argmax()]
    exponent = median_high(int(peak).bit_length() for peak in np.abs(centred).max(axis=1))
    factors = [_floats(centred.tolist(), exponent).T]
    if M.generators is not None:
        points = M.generators.integers
        shift = M.generators.scale.bit_length()
        factors, exponent = [_floats(points, shift), *factors], exponent + shift
        if len(points) <= 2 * M.outcomes:
            factors = [factors[0] @ factors[1]]
    rounding = _Rounding(M.constraints, factors, exponent)

    def is_best(row: int, belief: Sequence[int]) -> bool:
        if M.generators is not None:
            belief = combination(belief, points)
        return product_is_nonnegative(U[row] - U, belief)

    def findings(places: range) -> Iterator[Sequence[int] | Plan | None]:
        batch = [rows[place] for place in places]
        found = rounding.programs.margins(np.array(batch), width)
        for i, (row, belief) in enumerate(zip(batch, rounding.beliefs(found))):
            if belief is not None and is_best(row, belief):
                yield belief
                continue
            rivals = [b for b in found.tight[i].tolist() if b < len(table)]
            gains = [[x - y for x, y in zip(table[b], table[row])] for b in rivals]
            plan = rounding.plan(found, i)
            if rounding.floor(gains, plan) <= 0:
                solution = rounding.solution(found, i, gains)
                if solution is None or solution.value <= 0:
                    yield solution.belief if solution and is_best(row, solution.belief) else None
                    continue
                plan = solution.plan
                if rounding.floor(gains, plan) <= 0:
                    yield None
                    continue
            yield Plan(FewWeights(len(table), zip(rivals, plan.weights)), plan.multipliers)

    return _in_batches(findings, len(rows), max(width * width, len(table), len(table[0])))


def checked_minima(gambles: Rows, constraints: Constraints) -> Iterator[Solution | None]:
    """For each gamble on the generators, the solution of the game that has it as its only row."""
    width = len(gambles[0])
    rounding = _Rounding(constraints, [np.zeros((width, 1))], 0)

    def findings(batch: range) -> Iterator[Solution | None]:
        shifted = [list(map(sub, gambles[k], repeat(min(gambles[k])))) for k in batch]
        found = rounding.programs.extremes(-_unit_rows(shifted, width)[0])
        for i, k in enumerate(batch):
            solution = rounding.solution(found, i, [gambles[k]])
            optimal = solution and rounding.floor([gambles[k]], solution.plan) == solution.value
            yield solution if optimal else None

    return _in_batches(findings, len(gambles), max(width * width, len(constraints)))


class _Rounding:
    """Programs whose payoffs are the exact ones over 2**exponent, and the way back from them."""

    def __init__(self, constraints: Constraints, factors: Sequence[Reals], exponent: int) -> None:
        self.constraints, self.exponent = constraints, exponent
        normals, self.exponents = _unit_rows(constraints, len(factors[0]))
        self.programs = MarginPrograms(factors, normals)
        self.rivals = len(self.programs.rivals)

    def allows(self, belief: Sequence[int]) -> bool:
        inside = all(dot(constraint, belief) >= 0 for constraint in self.constraints)
        return inside and min(belief) >= 0 and any(belief)

    def floor(self, rows: Rows, plan: Plan) -> int:
        """At most what the plan earns at any belief, times the sum of its weights."""
        weights = [*plan.weights, *(-multiplier for multiplier in plan.multipliers)]
        return min(combination(weights, [*rows, *self.constraints])) if any(plan.weights) else 0

    def beliefs(self, found: Proposals) -> list[list[int] | None]:
        """Rounded weights within the set, for the rows that seem to be best somewhere."""
        won = (found.margins > -CLEAR) & np.isfinite(found.weights).all(axis=1)
        weights = np.where(won[:, None], found.weights, 0).clip(0, 1)
        if self.constraints and won.any():
            weights += INWARDS * weights[won].mean(axis=0)
        rounded = np.rint(weights * 2**BITS).astype(np.int64).tolist()
        return [w if seems and self.allows(w) else None for w, seems in zip(rounded, won)]

    def plan(self, found: Proposals, i: int) -> Plan:
        """The rounded duals, with a weight for each tight rival."""
        duals = np.fmin(np.fmax(found.duals[i], 0), LARGEST) * 2**BITS
        lift = max(0, max(self.exponents, default=0) - self.exponent)
        weights, multipliers = [], [0] * len(self.constraints)
        for number, dual in zip(found.tight[i].tolist(), map(round, duals.tolist())):
            if (c := number - self.rivals) < 0:
                weights.append(dual << lift)
            elif c < len(multipliers):
                # Undo the scaling of this constraint, relative to that of the payoffs.
                multipliers[c] = dual << (lift + self.exponent - self.exponents[c])
        return Plan(weights, multipliers)

    def solution(self, found: Proposals, i: int, rows: Rows) -> Solution | None:
        """The exact basic solution, for `rows` in place of the tight rivals.

        Its belief lies in the set and its plan has no negative entry, but neither need be optimal.
        """
        count = len(self.constraints)
        tight = [number - self.rivals for number in found.tight[i].tolist()]
        binding, idle = [c for c in tight if 0 <= c < count], {c - count for c in tight}
        used = [k for j, k in enumerate(found.columns[i].tolist()) if j not in idle]
        if not rows or len(used) != len(rows) + len(binding):
            return None
        equations = [[row[k] for k in used] + [-1] for row in rows]
        equations += [[-self.constraints[c][k] for k in used] + [0] for c in binding]
        kernel, zeros = [*equations, [1] * len(used) + [0]], [0] * len(used)
        primal = solve_square(kernel, [*zeros, 1])
        dual = solve_square(list(zip(*kernel)), [*zeros, -1])
        if primal is None or dual is None:
            return None
        *masses, _ = primal[0]
        (*duals, value), dual_scale = dual
        belief, multipliers = [0] * len(rows[0]), [0] * count
        for k, mass in zip(used, masses):
            belief[k] = mass
        for c, multiplier in zip(binding, duals[len(rows) :]):
            multipliers[c] = multiplier
        if min(duals) < 0 or not self.allows(belief):
            return None
        return Solution(-value, dual_scale, Plan(duals[: len(rows)], multipliers), belief)


def _in_batches(
    findings: Callable[[range], Iterator[Finding]], count: int, floats_each: int
) -> Iterator[Finding | None]:
    """A finding for each of `count` places, or None for all of a batch whose guess broke down."""
    size = max(BATCH_FLOATS // floats_each, SMALLEST_BATCH)
    for start in range(0, count, size):
        checkpoint("options", start)
        batch = range(start, min(start + size, count))
        found: Sequence[Finding | None] = [None] * len(batch)
        with guessing():
            found = list(findings(batch))
        yield from found


def _floats(rows: Rows, exponent: int) -> Reals:
    unit, top = 1 << exponent, LARGEST << exponent
    clipped = ([x if -top < x < top else max(-top, min(x, top)) for x in row] for row in rows)
    return np.array([[x / unit for x in row] for row in clipped])


def _unit_rows(rows: Rows, width: int) -> tuple[Reals, list[int]]:
    """Each row over the power of 2 that brings it within [-1, 1], and those exponents."""
    exponents = [max(map(abs, row)).bit_length() for row in rows]
    scaled = [[x / (1 << exponent) for x in row] for row, exponent in zip(rows, exponents)]
    return np.array(scaled).reshape(len(rows), width), exponents
