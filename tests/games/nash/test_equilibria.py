import json
import pickle
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame import Game, InputError, Undecided, limits, progress, read_game, testing
from exactgame.errors import OutOfTime
from exactgame.games.nash import vertex_pairs
from exactgame.games.nash.equilibria import UnfinishedSearch, equilibria
from tests import naive
from tests.support import assert_rejected, cases, exact, verified

SHAPES = st.sampled_from([(1, 3), (2, 2), (2, 5), (5, 2), (3, 3), (3, 3), (3, 4)])
GAMES = SHAPES.flatmap(lambda shape: testing.games(*shape, (-1, 0, 1), zero_sum=False)).map(
    lambda game: (game.A.integers, game.B.integers)
)


def profiles(found):
    return [(equilibrium.row, equilibrium.column) for equilibrium in found]


def subsets(size):
    return [part for k in range(1, size + 1) for part in combinations(range(size), k)]


def by_supports(A, B):
    """For each pair of supports, the vertices of the strategies that make the other's best."""

    def making_best(U):
        return {
            best: naive.vertices(
                [[x - y for x, y in zip(U[a], rival)] for a in best for rival in U], len(U[0])
            )
            for best in subsets(len(U))
        }

    columns, rows = making_best(A), making_best(naive.transposed(B))
    return sorted(
        {
            (p, q)
            for played, replies in product(columns, rows)
            for p in rows[replies]
            if set(naive.support(p)) <= set(played)
            for q in columns[played]
            if set(naive.support(q)) <= set(replies)
        }
    )


def random_game(seed, m, n, size):
    rng = Random(seed)
    return Game(*([[rng.randint(-size, size) for _ in range(n)] for _ in range(m)] for _ in "AB"))


def coordination(n):
    return Game(naive.units(n), naive.units(n))


def test_public_counts(public):
    counts = json.loads((public / "nfg" / "extreme-equilibria.json").read_text())
    # The file says 9, but in both games each player's optimal set is a segment: 2 x 2 extreme
    # equilibria, as support enumeration confirms here and as lrsnash finds.
    for name in "csg2.nfg", "csg4.nfg":
        game = read_game(public / "nfg" / name)
        assert profiles(equilibria(game)) == by_supports(game.A, game.B)
        counts[name] = 4
    for name, count in counts.items():
        if count is None:
            with pytest.raises(InputError, match="3 players"):
                read_game(public / "nfg" / name)
        else:
            found = equilibria(read_game(public / "nfg" / name))
            assert len(verified(found).claim["pairs"]) == count, name


@pytest.mark.parametrize(
    ("given", "expected"), cases("pitfalls", "zero_sum") + cases("pitfalls", "bimatrix")
)
def test_pitfalls(given, expected):
    found = equilibria(Game(given["A"], given.get("B")))
    assert profiles(found) == sorted(exact(expected["extreme_equilibria"]))


@given(GAMES, st.booleans())
def test_agrees_with_support_enumeration(payoffs, zero_sum):
    A, B = payoffs
    B = [[-x for x in row] for row in A] if zero_sum else B
    found = equilibria(Game(A, B))
    assert profiles(found) == by_supports(A, B)
    verified(found)
    U, V = tuple(map(tuple, A)), naive.transposed(B)
    for e in found:
        assert e.row_payoff == naive.dot(naive.mix(e.row, A), e.column)
        assert e.column_payoff == naive.dot(naive.mix(e.row, B), e.column)
        assert e.admissible == (naive.admissible(U, e.row) and naive.admissible(V, e.column))
        assert e.strict == verified(e).claim["strict"]


@given(GAMES)
def test_convex_sets_are_the_maximal_products(payoffs):
    found = equilibria(Game(*payoffs))
    listed = set(profiles(found))
    products = set()
    for chosen in subsets(len(found.rows)):
        columns = [q for q in found.columns if all((found.rows[i], q) in listed for i in chosen)]
        products.add(frozenset(product([found.rows[i] for i in chosen], columns)))
    maximal = {one for one in products if not any(one < other for other in products)}
    assert len(found.convex_sets) == len(maximal)
    assert {frozenset(product(s.rows, s.columns)) for s in found.convex_sets} == maximal
    for part in found.convex_sets + found.components:
        assert part.equilibria == tuple(found[k] for k in part.indices)
    assert sorted(k for part in found.components for k in part.indices) == list(range(len(found)))
    for one, other in combinations(found.components, 2):
        for e, f in product(one.equilibria, other.equilibria):
            assert e.row != f.row and e.column != f.column


def test_a_set_of_admissible_corners_need_not_be_admissible():
    # The third row dominates the even mixture of the first two, which is best against column 3.
    found = equilibria(Game([[3, 0, 5], [0, 3, 5], [2, 2, 5]], [[0, 0, 1]] * 3))
    (component,) = found.components
    assert [e.admissible for e in found] == [True] * 3
    assert component.contains_admissible and not component.admissible and not component.pure


@pytest.mark.parametrize("size", [1, 3, 100, 10**12])
@pytest.mark.parametrize("shape", [(8, 8), (7, 9)])
def test_matching_labels_agrees_with_searching_faces(shape, size, monkeypatch):
    game = random_game(1, *shape, size)
    matched = equilibria(game)
    verified(matched)
    monkeypatch.setattr(vertex_pairs, "_LOPSIDED", 0)
    monkeypatch.setattr(vertex_pairs, "_MANY_VERTICES", 0)
    monkeypatch.setattr("exactgame.polytopes.cones._MANY_RAYS", 10**9)
    assert equilibria(game) == matched


def test_every_support_of_a_coordination_game():
    found = equilibria(coordination(9))
    assert len(found) == len(found.components) == 2**9 - 1
    assert sum(part.strict for part in found.components) == 9
    assert pickle.loads(pickle.dumps(found)) == found
    assert found[-1].row_payoff == 1 and min(e.row_payoff for e in found) == Fraction(1, 9)


def test_an_unfinished_search_gives_no_list():
    def stop(unit, done):
        if (unit, done) == ("equilibria", 5):
            raise OutOfTime("undecided")

    with pytest.raises(UnfinishedSearch) as error, progress(stop):
        equilibria(coordination(4))
    found = pickle.loads(pickle.dumps(error.value)).found
    assert len(found) == 5 and set(found) < set(equilibria(coordination(4)))
    with pytest.raises(Undecided, match="time limit") as error:
        equilibria(coordination(4), time_limit=0)
    assert profiles(error.value.found) == [(unit, unit) for unit in naive.units(4)]


def test_the_memory_guard(monkeypatch):
    monkeypatch.setattr(limits, "LISTING_BYTES", 10**6)
    with pytest.raises(UnfinishedSearch, match="memory limit"):
        equilibria(random_game(0, 30, 30, 100))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"claim.rows.1": ["0", "1"]}, "rows: a strategy is listed twice"),
        ({"claim.pairs": [[0, 0], [1, 1], [2, 2], [0, 0]]}, "the pair is listed twice"),
        ({"claim.columns.1": ["1/3", "2/3"]}, "a row that is played"),
        ({"claim.rows.1": ["1/3", "2/3"]}, "a column that is played"),
        ({"claim.pairs": [[0, 0], [1, 1]]}, "rows: a strategy is in no pair"),
        ({"claim.pairs": [[0, 0]], "claim.rows": [["0", "1"]]}, "columns: a strategy is in no"),
        ({"claim.pairs": [], "claim.rows": [], "claim.columns": []}, "the list is empty"),
    ],
)
def test_forgeries(changes, message):
    assert_rejected(equilibria(coordination(2)).certificate, changes, message)
