"""The checker's routines against the slow definitions that they stand for."""

import random
from fractions import Fraction
from itertools import combinations, permutations, product
from math import gcd, prod

import pytest

from proofs_checks import Rejected, verify
from proofs_checks.algebra import mix
from proofs_checks.beliefs.best_reply import _none_within_another
from proofs_checks.beliefs.listing import vertices
from proofs_checks.learning.rules.script import Script
from proofs_checks.rank import rank_modulo
from proofs_checks.reading import Field
from tests import naive
from tests.checker.by_hand import certificate


def accepted(*parts):
    try:
        return bool(verify(certificate(*parts)))
    except Rejected:
        return False


def script_of(runs, repeat):
    evidence = Field({"strategies": [], "beliefs": []}, "")
    return Script([[0], [0]], Field({"script": runs, "repeat": repeat}, ""), evidence)


def texts(nested):
    return [texts(item) for item in nested] if isinstance(nested, list) else str(nested)


def test_no_weights_mix_to_zeros():
    assert mix([Fraction(0)], [[Fraction(1)] * 3]) == [0, 0, 0]


@pytest.mark.parametrize("repeat", [False, True])
@pytest.mark.parametrize("moves", ["0", "000", "01", "0010", "11100"])
def test_a_script_is_followed_round_by_round(moves, repeat):
    runs = [[int(move), "2"] for move in moves]
    script = script_of(runs, repeat)
    due = [move for move, _ in runs for _ in range(2)] * (9 if repeat else 1)
    for first, second, a, b in product(range(2), range(2), [1, 2, 3, 4], [1, 2, 3, 5]):
        made, played = [first] * a + [second] * b, [(first, 0, a), (second, 0, b)]
        if len(made) > len(due) and made[: len(due)] == due:
            with pytest.raises(Rejected, match="has ended"):
                script.is_followed(played)
        else:
            assert script.is_followed(played) == (made == due[: len(made)])


def test_a_constant_script_is_followed_for_any_time():
    script = script_of([[1, "1"], [1, "2"]], True)
    assert script.is_followed([(1, 0, 10**30)])


def determinant(rows):
    def sign(order):
        return (-1) ** sum(a > b for i, a in enumerate(order) for b in order[i:])

    orders = permutations(range(len(rows)))
    return sum(sign(order) * prod(row[j] for row, j in zip(rows, order)) for order in orders)


@pytest.mark.parametrize("modulus", [2, 7, 9])
def test_a_matrix_is_invertible_if_its_determinant_is(modulus):
    rng = random.Random(modulus)
    for size in [1, 2, 3, 4] * 20:
        rows = [rng.choices(range(-4, 5), k=size) for _ in range(size)]
        unit = gcd(determinant(rows), modulus) == 1
        assert (rank_modulo(rows, Field(str(modulus), "m")) == len(rows)) == unit


@pytest.mark.parametrize("length", [2, 31, 33, 90])
@pytest.mark.parametrize("unit", [1, Fraction(1, 3)])
def test_an_unplayed_line_is_judged_exactly_however_close(length, unit):
    """Against column 0 every mixture earns the value, so column 1 decides."""
    rng = random.Random(length)
    for _ in range(40):
        shares = [rng.getrandbits(length) + 1 for _ in range(3)]
        p = [Fraction(share, sum(shares)) for share in shares]
        value = rng.choice([0, 1, -2]) * unit
        x, y = shares[:2]
        near = [value + y + rng.randint(-1, 1), value - x + rng.randint(-1, 1), value]
        far = [value + unit * rng.randint(-3, 3) for _ in range(3)]
        last = rng.choice([near, far])
        A = [[value, payoff] for payoff in last]
        claim = {"value": str(value), "row": texts(p), "column": ["1", "0"]}
        assert accepted("minimax", {"A": texts(A)}, claim, {}) == (naive.dot(p, last) >= value)
        mirrored = texts([[-payoff for payoff in column] for column in zip(*A)])
        claim = {"value": str(-value), "row": ["1", "0"], "column": texts(p)}
        assert accepted("minimax", {"A": mirrored}, claim, {}) == (naive.dot(p, last) >= value)


@pytest.mark.parametrize("length", [3, 31, 33, 90])
def test_a_mixture_that_just_misses_the_value(length):
    for offset, scale, miss in product(range(1, 6), [0, 1, -3, Fraction(1, 999)], [-1, 0, 1]):
        total = 2**length + offset
        p = [Fraction(total // 3, total), Fraction(total - total // 3, total)]
        value = p[0] * scale + Fraction(miss, total)
        A = [[value, scale], [value, 0]]
        claim = {"value": str(value), "row": texts(p), "column": ["1", "0"]}
        assert accepted("minimax", {"A": texts(A)}, claim, {}) == (miss <= 0)


@pytest.mark.parametrize("seed", range(6))
def test_the_vertices_of_many_cuts(seed):
    rng = random.Random(seed)
    cuts = [rng.choices([-2, -1, 0, 0, 1, 1, 2], k=4) for _ in range(3)]
    cuts += [cuts[0], [-x for x in cuts[1]] if seed % 2 else [0, 0, 0, 0]]
    rng.shuffle(cuts)
    assert tuple(sorted(map(tuple, vertices(cuts, 4, 10**6)))) == naive.vertices(cuts, 4)


def test_the_steps_of_one_cut_through_a_triangle():
    # 3 x 3 to write it down, 3 x 6 to place its vertices, 2 pairs, and 6 for each of 2 edges.
    assert len(vertices([[1, 1, -1]], 3, 41)) == 4
    with pytest.raises(Rejected, match="too many vertices"):
        vertices([[1, 1, -1]], 3, 40)


def test_supports_within_another():
    sets = [list(rows) for size in range(4) for rows in combinations(range(4), size)]
    for family in product(sets, repeat=3):
        nested = any(set(a) <= set(b) for a, b in permutations(family, 2))
        assert _none_within_another(list(family)) != nested
