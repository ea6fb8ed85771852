"""The vertices of the set of strategies that secure a game's value."""

from collections.abc import Sequence
from operator import sub

from exactgame import limits
from exactgame.errors import InputError
from exactgame.lp.simplex.dense import Optimum, maximize
from exactgame.matrix_input import Rows
from exactgame.numbers import Vector, coprime, dot, normalised
from exactgame.polytopes.cones import extreme_rays, units

# Up to this many rows, a face is listed as it stands: neither FLINT nor a program would pay.
FEW_ROWS = 10


def optimal_face(payoffs: Rows, belief: Sequence[int]) -> tuple[Vector, ...]:
    """The sorted vertices of the row player's optimal set, given the opponent's optimal weights.

    >>> [list(map(str, p)) for p in optimal_face([[1, 2], [1, 0]], [1, 0])]
    [['1/2', '1/2'], ['1', '0']]
    """
    earnings = [dot(row, belief) for row in payoffs]
    best, total = max(earnings), sum(belief)
    rows = [a for a, earned in enumerate(earnings) if earned == best]  # no optimum uses another
    columns = list(zip(*(payoffs[a] for a in rows)))
    margins = [[total * payoff - best for payoff in column] for column in columns]
    # The margins average 0 under the belief, so they are 0 in its columns if they are equal
    # there. Put so, the equations have numbers as short as the payoffs.
    first, *others = (column for column, weight in zip(columns, belief) if weight)
    equalities = [list(map(sub, column, first)) for column in others]
    cuts = [margin for margin, weight in zip(margins, belief) if not weight]
    rays = _rays(cuts, equalities, len(rows))
    spread = (dict(zip(rows, ray)) for ray in rays)
    return tuple(sorted(normalised([p.get(a, 0) for a in range(len(payoffs))]) for p in spread))


def _rays(cuts: Rows, equalities: Rows, size: int) -> Rows:
    """The extreme rays of {p >= 0: cut . p >= 0, equality . p = 0}, which is not just 0."""
    cuts = [cut for cut in cuts if min(cut) < 0]
    # FLINT holds a null space as a square matrix, and ends the process if that does not fit.
    if (cuts or equalities) and size * size > limits.CELLS:
        raise InputError.at(
            "game",
            f"{size:,} strategies tie as best replies, and listing their optimal mixtures needs "
            f"a matrix beyond the limit of {limits.CELLS:,} entries",
            "ask for one optimum",
        )
    axes = units(size)
    if size <= FEW_ROWS or not (cuts or equalities):
        return extreme_rays([*axes, *cuts], equalities, dimension=size).rays
    basis = _null_space(equalities) if equalities else axes
    if len(basis) > FEW_ROWS and (hidden := _always_tight([*axes, *cuts], equalities)):
        basis = _null_space([*equalities, *hidden])
    if len(basis) == 1:
        return [list(map(abs, basis[0]))]
    by_row = list(zip(*basis))
    within = [*by_row, *([dot(cut, direction) for direction in basis] for cut in cuts)]
    rays = extreme_rays(within, dimension=len(basis)).rays
    return [[dot(row, ray) for row in by_row] for ray in rays]


def _null_space(equalities: Rows) -> Rows:
    from flint import fmpz_mat

    columns, nullity = fmpz_mat(list(map(list, equalities))).nullspace()
    basis = (list(map(int, column)) for column in columns.transpose().tolist()[:nullity])
    return list(map(coprime, basis))


def _always_tight(cuts: Rows, equalities: Rows) -> Rows:
    """The cuts that hold with equality throughout the cone, which would swell the listing.

    Maximise the sum of s, with s <= cut . p and s <= 1: each other cut can be scaled to s = 1.
    """
    size, count = len(cuts[0]), len(cuts)
    slacks = units(count)
    program = [[*equality, *[0] * count] for equality in equalities]
    program += [[*(-x for x in cut), *slack] for cut, slack in zip(cuts, slacks)]
    bounds = [0] * len(program) + [1] * count
    program += [[*[0] * size, *slack] for slack in slacks]
    optimum = maximize([0] * size + [1] * count, program, bounds, len(equalities))
    assert isinstance(optimum, Optimum)
    return [cut for cut, slack in zip(cuts, optimum.primal[size:]) if not slack]
