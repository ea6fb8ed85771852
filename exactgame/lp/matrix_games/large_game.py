"""A large matrix game: floating point proposes a kernel, and exact arithmetic decides."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice
from operator import mul

import numpy as np

from exactgame.budget import checkpoint
from exactgame.lp.array_types import Doubles
from exactgame.lp.basis import Basis
from exactgame.lp.hints.guessing import guessing
from exactgame.lp.hints.parametric import Kernel
from exactgame.lp.linear.lifting import solve_sides
from exactgame.lp.linear.words import (
    WORD_BOUND,
    Integers,
    integers,
    longest,
    product_is_nonnegative,
    python_ints,
)
from exactgame.lp.matrix_games.float_game import NOISE, propose_kernels
from exactgame.lp.matrix_games.saddle import Saddle
from exactgame.matrix_input import Rows
from exactgame.numbers import scaled

Proposer = Callable[[Integers, Integers], Iterable[Kernel]]

# Payoffs this many times the range of the value are cut off in the hint, to keep it finite.
OUTLIER = 10**30
# A prohibitive payoff seldom changes the kernel once it is this large, and spares floats if cut.
PENALTY = 10**6


def guesses(payoffs: Integers, units: Integers) -> Iterator[Kernel]:
    """Kernels for a game whose value is at least 0, the cheapest first."""
    floats = _as_floats(payoffs, units)
    if (ceilings := floats.max(axis=0)).min() == 0:
        # A pure saddle point, as sparse games have. Their many ties would make the search long.
        yield Kernel([int(floats.min(axis=1).argmax())], [int(ceilings.argmin())])
    views = [floats.clip(-PENALTY, PENALTY), floats] if np.abs(floats).max() > PENALTY else [floats]
    rough = chain.from_iterable(map(propose_kernels, views))
    first = next(rough)
    yield first
    m, n = payoffs.shape
    if m == n and len(views) == 1 and _fades_out(floats):
        # A completely mixed game needs no search, however ill-conditioned it is.
        yield Kernel(list(range(m)), list(range(n)))
    yield from rough
    from exactgame.lp.matrix_games.precise_game import propose_precisely

    yield from propose_precisely(payoffs, units, first)


def _fades_out(floats: Doubles) -> bool:
    """Whether the singular values sink by degrees into rounding error, as a Hilbert matrix's do.

    Those of a degenerate game fall there at once, and its optimal kernel is seldom the whole.
    """
    sizes = np.linalg.svd(floats, compute_uv=False)
    return bool(((NOISE * sizes[0] < sizes) & (sizes < NOISE**0.5 * sizes[0])).any())


def solve_large_game(
    rows: Rows | Integers,
    scales: Sequence[int] | None = None,
    propose: Proposer = guesses,
) -> Saddle:
    """Solve the game `rows[i][j] / scales[i]`. Whatever is proposed, the answer is right."""
    if isinstance(rows, np.ndarray) and (doubles := _long_doubles(rows)) is not None:
        # Python ints are dear, and the first guess is seldom wrong. Only it sees the shift below.
        ones = np.ones((len(doubles), 1), np.int64)
        shifted = doubles - doubles.min(axis=1).max()
        if saddle := _try(doubles, ones, lambda *_: islice(propose(shifted, ones), 1))[0]:
            return saddle
        rows = python_ints(rows)
    payoffs = np.asarray(rows, object) if scales else integers(rows)
    # Taking off what the row player is sure of, and any common factor, leaves the strategies as
    # they are. It shortens the numbers, and lets floats see differences such as 1 + k / 10**30.
    if scales:
        units = np.array(scales, object)[:, None]
        lower = max(map(Fraction, payoffs.min(axis=1), scales))
        payoffs = payoffs * lower.denominator - lower.numerator * units
    else:
        units = np.ones((len(payoffs), 1), np.int64)
        lower = Fraction(int(payoffs.min(axis=1).max()))
        payoffs = payoffs - lower.numerator
    factor = 1
    if payoffs.dtype == object and not scales:
        factor = math.gcd(*payoffs.flat) or 1
        payoffs = integers(payoffs // factor if factor > 1 else payoffs)

    saddle, kernel = _try(payoffs, units, propose)
    value, row, column, denominator = saddle or _pivot_from(payoffs, units, kernel)
    q = lower.denominator
    value = value * factor + lower.numerator * denominator
    return Saddle(value, [q * y for y in row], [q * x for x in column], q * denominator)


def _long_doubles(payoffs: Integers) -> Doubles | None:
    """The payoffs as doubles, if those hold them exactly and they are too long for words."""
    if payoffs.dtype != np.int64:
        return payoffs if payoffs.dtype == float else None
    if not WORD_BOUND <= 1 << longest(payoffs) >> 1 < 2**62:
        return None
    doubles = payoffs.astype(float)
    return doubles if (doubles.astype(np.int64) == payoffs).all() else None


def _try(payoffs: Integers, units: Integers, propose: Proposer) -> tuple[Saddle | None, Kernel]:
    """The answer if a guess is right, and the last guess."""
    kernel = Kernel([], [])
    with guessing():
        for count, guess in enumerate(propose(payoffs, units), 1):
            checkpoint("guesses", count)
            kernel = _within(guess, *payoffs.shape)
            saddle = _solve_kernel(payoffs, units, kernel)
            if saddle and _is_optimal(payoffs, units, saddle):
                return saddle, kernel
    return None, kernel


def _within(guess: Kernel, m: int, n: int) -> Kernel:
    """As much of a guess as is a square submatrix."""
    rows = [int(i) for i in dict.fromkeys(guess.rows) if 0 <= i < m]
    columns = [int(j) for j in dict.fromkeys(guess.columns) if 0 <= j < n]
    return Kernel(rows[: len(columns)], columns[: len(rows)])


def _as_floats(payoffs: Integers, units: Integers) -> Doubles:
    """The payoffs, whose value is at least 0, divided so that it is at most 1."""
    if units.dtype == object:
        # No entry but 0 is smaller than 1 / unit, so this keeps 64 bits of each.
        payoffs = (payoffs << 64 + int(units.max()).bit_length()) // units
    if payoffs.dtype == object:
        with suppress(OverflowError):
            payoffs = payoffs.astype(float)
    upper = payoffs.max(axis=0).min() or 1
    if payoffs.dtype != np.int64:
        payoffs = payoffs.clip(-OUTLIER * upper, OUTLIER * upper)
    floats: Doubles = (payoffs / upper).astype(float, copy=False)
    return floats


def _solve_kernel(payoffs: Integers, units: Integers, kernel: Kernel) -> Saddle | None:
    """Weights that equalise the kernel's payoffs, if it is regular. They may be negative."""
    size = len(kernel.rows)
    if not size:
        return None
    # [K 1; 1 0] (x, -value) = (0, 1), and the same for the transpose. The border is made as large
    # as the payoffs, so that all the unknowns are of one size.
    square, sides = payoffs[np.ix_(kernel.rows, kernel.columns)], units[kernel.rows]
    lengths = [unit.bit_length() for unit in sides.ravel().tolist()]
    most, shifts, below, beside = max(lengths), [0] * size, 1, 1
    # Floats need rows of one size too. If a few are far longer than the rest, FLINT takes them so.
    if 2 * sum(lengths) > most * size:
        shifts = [most - length for length in lengths]
        if any(shifts):
            square, sides = (part << np.array(shifts, object)[:, None] for part in (square, sides))
        bits = longest(square)
        below, beside = 1 << max(bits - 1, 0), 1 << max(bits - most, 0)
    system = np.full((size + 1, size + 1), below, payoffs.dtype)
    system[:size, :size], system[:size, size:], system[size, size] = square, sides, 0
    system[:size, size] *= beside
    solution = solve_sides(system, [0] * size + [below], [0] * size + [beside])
    if solution is None:
        return None
    x, y, denominator = solution
    row, column = [0] * payoffs.shape[0], [0] * payoffs.shape[1]
    for i, j, y_i, x_j, shift in zip(kernel.rows, kernel.columns, y, x, shifts):
        row[i], column[j] = y_i * units.item(i) << shift, x_j
    return Saddle(-beside * x[size], row, column, denominator)


def _is_optimal(payoffs: Integers, units: Integers, saddle: Saddle) -> bool:
    """Both are strategies, and each holds every reply to the value."""
    value, row, column, denominator = saddle
    if min(row) < 0 or min(column) < 0 or not 0 < denominator == sum(row) == sum(column):
        return False
    rows = [i for i, weight in enumerate(row) if weight]
    columns = [j for j, weight in enumerate(column) if weight]
    per_unit = [divmod(row[i], units.item(i)) for i in rows]
    gains = np.vstack([payoffs[rows], np.ones_like(payoffs[0])]).T
    losses = np.hstack([-payoffs[:, columns], units])
    return (
        not any(remainder for _, remainder in per_unit)
        and product_is_nonnegative(gains, [*(weight for weight, _ in per_unit), -value])
        and product_is_nonnegative(losses, [*(column[j] for j in columns), value])
    )


def _pivot_from(payoffs: Integers, units: Integers, kernel: Kernel) -> Saddle:
    """The exact simplex method on the game plus 1, whose value is positive."""
    from exactgame.lp.results import Optimal
    from exactgame.lp.solve import solve_inequalities

    m, n = payoffs.shape
    slack = sorted(set(range(m)) - set(kernel.rows))
    basis = Basis((*kernel.columns, *(n + i for i in slack)), frozenset(n + i for i in kernel.rows))
    bounds = units.ravel().tolist()
    optimum = solve_inequalities([1] * n, (payoffs + units).tolist(), bounds, start=basis)
    assert isinstance(optimum, Optimal)
    weights, common = scaled([*optimum.x, *map(mul, optimum.duals, bounds)])
    total = sum(weights[:n])
    return Saddle(common - total, weights[n:], weights[:n], total)
