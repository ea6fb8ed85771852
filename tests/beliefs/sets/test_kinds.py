"""A kind's shorter ways give what the general methods give, and a new kind is one class."""

import pickle
import random
from fractions import Fraction

import pytest

import exactgame as eg
import proofs_checks
from exactgame.beliefs.sets.bounded import Bounded


class Decreasing(Bounded):
    """q[0] >= q[1] >= ..., whose vertices are uniform on the first k outcomes."""

    def __new__(cls, size):
        rows = [[(k == j) - (k == j + 1) for k in range(size)] for j in range(size - 1)]
        return super().__new__(cls, rows, size)

    def corners(self):
        return [[1] * k + [0] * (self.size - k) for k in range(1, self.size + 1)]


def test_a_new_kind_serves_every_question():
    M = eg.CredalSet.of_kind(Decreasing(3))
    hull = eg.CredalSet([[1, 0, 0], ["1/2", "1/2", 0], ["1/3"] * 3])
    U = [[0, 3, 6], [2, 1, 0], [1, 1, 1]]
    assert hull == M
    assert (M.lower(U[0]), M.upper(U[0])) == (0, 3)
    assert eg.IDM(1, M).update([0, 0, 1]).upper({2}) == Fraction(2, 3)
    choice = eg.decide(U, M, "hurwicz", optimism="1/3", mixed=True)
    assert choice.value == eg.decide(U, hull, "hurwicz", optimism="1/3", mixed=True).value
    proofs_checks.verify(choice.certificate)


@pytest.mark.parametrize("seed", range(10))
def test_intervals_agree_with_their_rows(seed):
    rng = random.Random(seed)
    lower = [Fraction(rng.randint(0, 4), 20) for _ in range(4)]
    upper = [Fraction(rng.randint(6, 20), 20) for _ in range(4)]
    M = eg.CredalSet.from_intervals(lower, upper, tighten=True)
    quick, plain = pickle.loads(pickle.dumps(M)).kind, Bounded(M.constraints, 4)
    rows = [[rng.randint(-5, 5) for _ in range(4)] for _ in range(3)]
    assert type(quick) is type(M.kind) is not Bounded
    assert quick.vertices == plain.vertices
    assert quick.lower_probabilities == plain.lower_probabilities
    assert quick.upper_probabilities == plain.upper_probabilities
    assert quick.lower(rows[0]) == plain.lower(rows[0])
    assert Fraction(*quick.solve(rows)[:2]) == Fraction(*plain.solve(rows)[:2])
