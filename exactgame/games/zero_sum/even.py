"""The most even optimal strategy: its least weight is greatest, then its next least, and so on.

There is just one, since the midpoint of two such strategies would be more even than either.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress
from operator import sub
from typing import NamedTuple, TypeAlias

from exactgame.budget import checkpoint
from exactgame.lp.simplex.dense import Optimum, maximize
from exactgame.matrices import Matrix
from exactgame.matrix_input import Rows
from exactgame.numbers import ZERO, Vector, dot, scaled

# Strategies with the same payoffs.
Clones: TypeAlias = list[int]

# Up to this many unknowns, further small programs cost less than loading FLINT.
_FEW_UNKNOWNS = 10


class _Unknown(NamedTuple):
    """An amount of weight, not negative, that each of `strategies` receives."""

    strategies: list[int]
    coefficients: Sequence[int]  # one in each constraint


def even_strategies(payoffs: Matrix, row: Vector, column: Vector) -> tuple[Vector, Vector]:
    """Both players' most even optimal strategies, from a vertex of each optimal set."""
    rows = payoffs.integers
    columns = [tuple([-payoff for payoff in line]) for line in zip(*rows)]
    best_rows, best_columns = _best_replies(rows, row, column), _best_replies(columns, column, row)
    if _all_played(best_rows, row) and _all_played(best_columns, column):
        # Every optimal strategy then meets the equations that determine the vertex.
        return _shared(row, best_rows), _shared(column, best_columns)
    return _most_even(rows, best_rows, column), _most_even(columns, best_columns, row)


def _best_replies(payoffs: Rows, own: Vector, opposing: Vector) -> list[Clones]:
    """No optimal strategy plays any other row."""
    weights = [weight for weight in scaled(opposing)[0] if weight]
    used = list(map(bool, opposing))

    def earning(a: int) -> int:
        return dot(list(compress(payoffs[a], used)), weights)

    best = earning(next(a for a, weight in enumerate(own) if weight))
    clones = defaultdict(list)
    for a, weight in enumerate(own):
        if weight or earning(a) == best:
            clones[tuple(payoffs[a])].append(a)
    return list(clones.values())


def _all_played(replies: Iterable[Clones], weights: Vector) -> bool:
    return all(any(weights[a] for a in clones) for clones in replies)


def _shared(weights: Vector, replies: Iterable[Clones]) -> Vector:
    shared = list(weights)
    for clones in replies:
        if len(clones) > 1:
            share = sum((weights[a] for a in clones), ZERO) / len(clones)
            for a in clones:
                shared[a] = share
    return tuple(shared)


def _most_even(payoffs: Rows, replies: Sequence[Clones], opposing: Vector) -> Vector:
    """Raise the weights that can still move by a common amount, as far as possible, and repeat.

    Complementary slackness states each optimal face by dropping unknowns and tightening
    constraints. So no optimum enters the next program, whose numbers are as short as the payoffs.
    """
    constraints, equations = _optimal_set(payoffs, replies, opposing)
    rising = list(map(_Unknown, replies, zip(*constraints)))
    settled: list[_Unknown] = []
    while True:
        level = _together(rising)
        unknowns = [*settled, level, *rising]
        gains = [int(unknown is level) for unknown in unknowns]
        optimum, prices = _maximize(gains, unknowns, equations)
        equations |= {k for k, price in enumerate(prices) if price}
        # The dual of `level` makes at least one rising unknown too dear.
        settled = [u for u in settled if not dot(u.coefficients, prices)]
        rising = [u for u in rising if not dot(u.coefficients, prices)]
        if dot(level.coefficients, prices) == optimum.denominator:
            settled.append(level)
        pinned = _pinned([*rising, *settled], equations)
        settled += [u for k, u in enumerate(rising) if k in pinned]
        rising = [u for k, u in enumerate(rising) if k not in pinned]
        checkpoint("weights settled", len(replies) - len(rising))
        if not rising:
            break
    weights = [0] * len(payoffs)
    for unknown, amount in zip(unknowns, optimum.primal):
        for a in unknown.strategies:
            weights[a] += amount
    return tuple([Fraction(weight, optimum.denominator) for weight in weights])


def _optimal_set(
    payoffs: Rows, replies: Sequence[Clones], opposing: Vector
) -> tuple[Rows, set[int]]:
    """Forms in one weight for each set of clones, and the numbers of those that are equations.

    The first form is 1, and the others are at most 0. A mixture of best replies earns the value
    on average, so it is optimal if the opposing strategies in use pay alike, and none pays less.
    """
    columns = list(zip(*([len(clones) * x for x in payoffs[clones[0]]] for clones in replies)))
    used = dict.fromkeys(compress(columns, opposing))
    first, *others = used
    unused = [column for column in dict.fromkeys(columns) if column not in used]
    forms = [list(map(len, replies)), *(list(map(sub, first, c)) for c in (*others, *unused))]
    return forms, set(range(len(used)))


def _together(unknowns: Sequence[_Unknown]) -> _Unknown:
    coefficients = list(map(sum, zip(*(unknown.coefficients for unknown in unknowns))))
    return _Unknown([a for unknown in unknowns for a in unknown.strategies], coefficients)


def _maximize(
    gains: Sequence[int], unknowns: Sequence[_Unknown], equations: set[int]
) -> tuple[Optimum, list[int]]:
    """The optimum, and the price of each constraint."""
    forms = list(zip(*(unknown.coefficients for unknown in unknowns)))
    order = sorted(range(len(forms)), key=lambda k: k not in equations)
    optimum = maximize(
        gains, [forms[k] for k in order], [int(k == 0) for k in order], len(equations)
    )
    assert isinstance(optimum, Optimum)
    return optimum, [price for _, price in sorted(zip(order, optimum.dual))]


def _pinned(unknowns: Sequence[_Unknown], equations: set[int]) -> set[int]:
    """Positions of unknowns that the equations determine. Each would otherwise take a program."""
    if len(unknowns) <= _FEW_UNKNOWNS:
        return set()
    from flint import fmpz_mat

    echelon, _, rank = fmpz_mat([[u.coefficients[k] for u in unknowns] for k in equations]).rref()
    supports = ([k for k, entry in enumerate(row) if entry] for row in echelon.tolist()[:rank])
    return {support[0] for support in supports if len(support) == 1}
