"""The definitions, by brute force in plain fractions. Nothing here uses the library.

Tables and points are tuples, so that answers can be remembered.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple


def dot(left, right):
    return sum(x * y for x, y in zip(left, right, strict=True))


def transposed(table):
    return tuple(zip(*table))


def mix(weights, rows):
    return tuple(dot(weights, column) for column in zip(*rows))


def support(weights):
    return tuple(i for i, weight in enumerate(weights) if weight)


def units(size):
    return tuple(tuple(Fraction(i == j) for j in range(size)) for i in range(size))


def solve(augmented):
    """The only solution of a square system, or None."""
    rows = [list(map(Fraction, row)) for row in augmented]
    for k in range(len(rows)):
        pivot = next((i for i in range(k, len(rows)) if rows[i][k]), None)
        if pivot is None:
            return None
        rows[k], rows[pivot] = rows[pivot], rows[k]
        top = [x / rows[k][k] for x in rows[k]]
        rows = [[x - row[k] * y for x, y in zip(row, top)] if row[k] else row for row in rows]
        rows[k] = top
    return tuple(row[-1] for row in rows)


def vertices(cuts, size):
    """The vertices of {probability vectors x with cut . x >= 0 for every cut}, sorted."""
    faces = {tuple(cut) for cut in cuts if min(cut) < 0} | set(units(size))
    corners = {
        solve([[1] * (size + 1), *([*face, 0] for face in tight)])
        for tight in combinations(faces, size - 1)
    }
    return tuple(sorted(x for x in corners if x and all(dot(face, x) >= 0 for face in faces)))


def in_hull(point, others):
    gaps = [[other[j] - mass for other in others] for j, mass in enumerate(point)]
    # Both sides sum to 1, so no coordinate can be larger unless another is smaller.
    return bool(others and vertices(gaps, len(others)))


def extreme_points(points):
    distinct = list(dict.fromkeys(points))
    return tuple(p for p in distinct if not in_hull(p, [q for q in distinct if q != p]))


@cache
def admissible(U, p):
    """No mixture pays at least as much in every column, and more in one."""
    own = mix(p, U)
    cuts = [[payoff - bar for payoff in column] for column, bar in zip(transposed(U), own)]
    return all(mix(t, U) == own for t in vertices(cuts, len(U)))


def is_reply(U, M, rows, only_admissible):
    """Whether the even mixture of the rows is best at some belief in the hull of M."""
    p = tuple(Fraction(a in rows, len(rows)) for a in range(len(U)))
    own = mix(p, U)
    cuts = [[dot(own, v) - dot(rival, v) for v in M] for rival in U]
    return (not only_admissible or admissible(U, p)) and bool(vertices(cuts, len(M)))


def pure_replies(U, M, only_admissible):
    return tuple(a for a in range(len(U)) if is_reply(U, M, (a,), only_admissible))


def maximal_supports(U, M, only_admissible):
    subsets = (rows for k in range(len(U)) for rows in combinations(range(len(U)), k + 1))
    found = [rows for rows in subsets if is_reply(U, M, rows, only_admissible)]
    return tuple(sorted(s for s in found if not any(set(s) < set(t) for t in found)))


def maximin(U, M):
    """The value, and the vertices of the optimal set.

    The least payoff is linear on each region where one point of M is the worst.
    """
    payoffs = {tuple(dot(row, v) for row in U) for v in M}
    value = max(
        dot(p, worst)
        for worst in payoffs
        for p in vertices([[x - y for x, y in zip(other, worst)] for other in payoffs], len(U))
    )
    return value, vertices([[x - value for x in column] for column in payoffs], len(U))


class Learner(NamedTuple):
    rule: str
    beta: Fraction
    prior: tuple

    def beliefs(self, counts):
        total = self.beta + sum(counts)
        return tuple(
            tuple((self.beta * mass + n) / total for mass, n in zip(v, counts, strict=True))
            for v in self.prior
        )


@cache
def playable(U, learner, counts):
    M = learner.beliefs(counts)
    if learner.rule == "maximality":
        return pure_replies(U, M, True)
    # An admissible optimum mixes vertices within its support, and those are admissible too.
    return tuple(sorted({a for p in maximin(U, M)[1] if admissible(U, p) for a in support(p)}))


class Play(NamedTuple):
    """A game and its two learners. A history is a list of (row, column) pairs."""

    A: tuple
    B: tuple
    row: Learner
    column: Learner

    def playable(self, history, profile=(0, 0), repeats=0):
        """The rows and the columns after the history and then some repeats of a profile."""
        rows, columns = [0] * len(self.A), [0] * len(self.A[0])
        for (r, c), rounds in [*((played, 1) for played in history), (profile, repeats)]:
            rows[r] += rounds
            columns[c] += rounds
        return (
            playable(self.A, self.row, tuple(columns)),
            playable(transposed(self.B), self.column, tuple(rows)),
        )

    def violation(self, history):
        """The first illegal move, as (round, player, move, playable moves), or None."""
        for t, profile in enumerate(history):
            for player, move, moves in zip(("row", "column"), profile, self.playable(history[:t])):
                if move not in moves:
                    return t + 1, player, move, moves
        return None

    def gains(self, profile):
        """What each deviation by either player gains."""
        r, c = profile
        return [row[c] - self.A[r][c] for a, row in enumerate(self.A) if a != r] + [
            payoff - self.B[r][c] for j, payoff in enumerate(self.B[r]) if j != c
        ]
