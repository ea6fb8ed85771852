"""The pivots of `Tableau` for a small game, with each equation packed into one integer.

An equation is the sum of its entries times powers of 2**width. A fraction-free pivot is linear in
the equations and its division is exact, so it takes four operations a row and not four an entry.
"""

from operator import lshift

from exactgame.budget import checkpoint
from exactgame.lp.matrix_games.saddle import Saddle
from exactgame.lp.simplex.pivoting import PATIENCE, UNWATCHED
from exactgame.matrix_input import Rows

# Every place is as wide as the longest minor. Past these lengths that costs more than it saves.
WIDEST_PLACE, LONGEST_ROW = 300, 5000


def solve_packed(rows: Rows, shift: int, largest: int, first: int) -> Saddle | None:
    """Solve a game, starting from column `first`. None if it is too long, or its pivots stall.

    With `shift` added, the value is positive and no payoff is larger in size than `largest`.
    """
    m, n = len(rows), len(rows[0])
    size = m if m < n else n
    # Hadamard's bound, and a sign. Only the border of ones gives a minor more lines than `size`.
    width = (largest ** (2 * size) * (size + 1) ** (size + 1)).bit_length() // 2 + 2
    if width > WIDEST_PLACE or width * n > LONGEST_ROW:
        return None
    # The lowest place holds the right side, which is never negative. Adding `bias` makes the other
    # places so too, and then none borrows from the next.
    places = range(width, width * (n + 1), width)
    mask, half = (1 << width) - 1, 1 << width - 1
    ones = (1 << width * n) // mask << width
    bias, start = ones * half, ones * shift + 1
    equations = [sum(map(lshift, row, places), start) for row in rows]
    equations.append(-ones)
    nonbasic, basic = list(range(n)), list(range(n, n + m))

    i, j, denominator, pivots, stalled = 0, first, 1, 0, 0
    while stalled < PATIENCE:
        place = places[j]
        speeds = [(equation + bias >> place & mask) - half for equation in equations]
        least_room, pivot = 1, 0
        for k, speed in enumerate(speeds):
            if speed > 0:
                room = equations[k] & mask
                excess = room * pivot - least_room * speed
                if excess < 0 or (not excess and basic[k] < basic[i]):
                    least_room, pivot, i = room, speed, k
        basic[i], nonbasic[j] = nonbasic[j], basic[i]
        pivot_row = equations[i] + (denominator << place)
        equations = [
            (equation * pivot - speed * pivot_row) // denominator
            for equation, speed in zip(equations, speeds)
        ]
        equations[i], denominator = pivot_row - (pivot << place), pivot
        objective = equations[-1] + bias
        if objective & bias == bias:
            break
        costs = [objective >> place & mask for place in places]
        least = min(costs)
        j = costs.index(least)
        if costs.count(least) > 1:
            j = nonbasic.index(max(v for v, cost in zip(nonbasic, costs) if cost == least))
        pivots, stalled = pivots + 1, 0 if least_room else stalled + 1
        if pivots > UNWATCHED:
            checkpoint("pivots", pivots)
    else:
        return None

    row, column, objective = [0] * m, [0] * n, equations[-1]
    for variable, equation in zip(basic, equations):
        if variable < n:
            column[variable] = equation & mask
    for variable, place in zip(nonbasic, places):
        if variable >= n:
            row[variable - n] = objective >> place & mask
    total = objective & mask
    return Saddle(denominator - shift * total, row, column, total)
