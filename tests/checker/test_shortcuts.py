"""Each shortcut against the plain expression that it stands for."""

import random
from fractions import Fraction
from itertools import product

import pytest

from proofs_checks.algebra import show
from proofs_checks.beliefs.credal import Table
from proofs_checks.learning.one_belief import always_best
from proofs_checks.reading import Field
from proofs_checks.shortcuts import packed_scores
from proofs_checks.shortcuts.ratios import add, compare, sum_of_products
from tests import naive


@pytest.mark.parametrize("rows", [1, 31, 32, 40])
@pytest.mark.parametrize("peak", [0, 1, 9, 2**62, 2**63 - 1, 2**63, 2**64])
def test_a_table_times_a_vector(rows, peak):
    matrix = ([[peak, -peak], [-peak, peak], [0, peak // 3], [peak, peak]] * 10)[:rows]
    table = Table([list(map(Fraction, row)) for row in matrix])
    for vector in product([0, 1, -1, 5], repeat=2):
        assert table.times(vector) == [naive.dot(row, vector) for row in matrix]


@pytest.mark.parametrize("digits", [1, 599, 600, 601, 1233, 1234, 5001])
def test_long_numerals_are_read_and_shown(digits):
    text, number = "7" * digits, 7 * (10**digits - 1) // 9
    assert Field(f"-{text}/{text}1", "").ratio() == (-number, 10 * number + 1)
    assert show(Fraction(-number, 10 * number + 1)) == f"-{text}/{text}1"


@pytest.mark.parametrize("seed", range(4))
def test_moves_are_best_in_every_round(seed):
    rng = random.Random(seed)
    for _ in range(150):
        size, spread = rng.randint(1, 4), rng.choice([1, 2, 7])
        start, *steps = (rng.choices(range(-spread, spread + 1), k=size) for _ in range(3))
        start = [x * rng.choice([0, 1, 1, 20]) for x in start]
        scores, runs, best = start, [], True
        for _ in range(rng.randint(0, 3)):
            move = scores.index(max(scores)) if rng.random() < 0.8 else rng.randrange(size)
            runs.append((move, rng.randrange(2), rng.choice([1, 1, 2, 3, 9])))
            for _ in range(runs[-1][2]):
                best &= scores[move] == max(scores)
                scores = [x + y for x, y in zip(scores, steps[runs[-1][1]])]
        assert always_best(start, steps, runs) == best
        assert packed_scores.always_best(start, steps, runs) == best


def test_unreduced_ratios():
    ratios = list(product([-3, 0, 2], [1, 4, 6]))
    for x, y in product(ratios, repeat=2):
        left, right = Fraction(*x), Fraction(*y)
        assert Fraction(*add(x, y)) == left + right
        assert (compare(x, y) > 0, compare(x, y) < 0) == (left > right, left < right)
    rng = random.Random(0)
    for length in [*range(6)] * 9:
        terms = [(rng.choice(ratios), rng.choice(ratios)) for _ in range(length)]
        total = sum_of_products(terms)
        assert total[1] > 0
        assert Fraction(*total) == sum(Fraction(*x) * Fraction(*y) for x, y in terms)
