"""All optimal strategies, against the vertices that brute force finds."""

import pickle
import random
from fractions import Fraction

import pytest
from hypothesis import given

from exactgame import testing
from exactgame.errors import InputError, Undecided
from exactgame.games.game import Game
from exactgame.games.zero_sum import optimal_face
from exactgame.games.zero_sum.solution_sets import optimal_strategies
from tests import naive
from tests.support import assert_rejected, verified


@pytest.mark.parametrize("few_rows", [0, optimal_face.FEW_ROWS])
@given(A=testing.payoffs((1, 5), (1, 4), (-1, 0, 1)).map(tuple))
def test_both_sets_match_the_definition(few_rows, A):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(optimal_face, "FEW_ROWS", few_rows)
        found = optimal_strategies(Game(A))
    v = found.value
    rows = naive.vertices([[x - v for x in column] for column in zip(*A)], len(A))
    columns = naive.vertices([[v - x for x in row] for row in A], len(A[0]))
    assert (found.row_vertices, found.column_vertices) == (rows, columns)
    assert verified(found).claim["unique"] == (len(rows) == len(columns) == 1)


def test_a_repeated_row_of_a_large_game_doubles_its_solution():
    rng = random.Random(0)
    A = [[Fraction(rng.randint(-99, 99), 7) for _ in range(40)] for _ in range(40)]
    single = optimal_strategies(Game(A))
    assert "only optimal one" in verified(single).statement
    (p,) = single.row_vertices
    a = p.index(max(p))
    double = optimal_strategies(Game([*A, A[a]]))
    assert set(double.row_vertices) == {(*p, 0), (*p[:a], 0, *p[a + 1 :], p[a])}
    assert "not proved" in verified(double).statement
    assert pickle.loads(pickle.dumps(double)) == double


def test_a_general_game_is_refused():
    with pytest.raises(InputError, match="constant sum"):
        optimal_strategies(Game([[1, 0]], [[1, 0]]))


def test_no_partial_list_outlives_the_budget():
    rng = random.Random(0)
    A = [[0] + [rng.randint(-9, 9) for _ in range(40)] for _ in range(80)]
    with pytest.raises(Undecided):
        optimal_strategies(Game(A), time_limit="1/20")


HALF, FIRST = ["1/2", "1/2"], ["1", "0"]
UNIQUE = {"claim.unique": True, "evidence": {"modulus": "101"}}


@pytest.mark.parametrize(
    ("A", "changes", "message"),
    [
        ([[1, 0], [0, 1]], {"claim.rows.0": FIRST}, "earns less"),
        ([[1, 0], [0, 1]], {"claim.columns.0": FIRST}, "concedes more"),
        ([[1, 0], [0, 1]], {"claim.unique": False, "evidence": {}}, "say otherwise"),
        ([[1, 0], [0, 1]], {"claim.rows": []}, "no strategy"),
        ([[1, 0], [0, 1]], {"claim.rows": [HALF, HALF]}, "repeated"),
        ([[1, 0], [0, 1]], {"evidence.modulus": "1"}, "from 2"),
        ([[0], [0]], {"claim.rows": [FIRST], **UNIQUE}, "unused row"),
        ([[0, 0]], {"claim.columns": [FIRST], **UNIQUE}, "unused column"),
        ([[0, 0]], {"claim.columns": [HALF], **UNIQUE}, "differ in size"),
        ([[0, 0], [0, 0]], {"claim.rows": [HALF], "claim.columns": [HALF], **UNIQUE}, "regular"),
    ],
)
def test_forgeries(A, changes, message):
    assert_rejected(optimal_strategies(Game(A)).certificate, changes, message)
