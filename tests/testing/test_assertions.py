from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings

import exactgame as eg
from exactgame import testing

SKEWED = eg.Game([[2, -1], [-1, 1]], column_labels=["Left", "Right"])  # (2/5, 3/5); value 1/5
MEETING = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]])
PURE = [([1, 0], [1, 0]), ([0, 1], [0, 1])]
DIET = eg.Program([1, 1], [{0: 3, 1: -2}], [1], [None], [0, 0], [None, 5], row_names=["iron"])


def failure(assertion, *arguments, **options):
    with pytest.raises(AssertionError) as caught:
        assertion(*arguments, **options)
    return str(caught.value)


def test_a_failure_shows_the_deviation_the_game_and_the_answer():
    message = failure(testing.assert_equilibrium, SKEWED, np.array([0.5, 0.5]), ["2/5", "3/5"])
    assert message.splitlines() == [
        "the column player gains 1/5 by playing 'Right'",
        "game = Game([[2, -1], [-1, 1]], column_labels=('Left', 'Right'))",
        "p = [0.5, 0.5]",
        "q = ['2/5', '3/5']",
    ]


def test_floats_need_a_tolerance():
    answer = SKEWED, [0.4, 0.6], [0.4, 0.6], 0.2
    assert "gains" in failure(testing.assert_minimax, *answer)
    assert 0 < testing.assert_minimax(*answer, tolerance=1e-12).regret < Fraction(1, 10**12)
    assert "value is 1/5" in failure(testing.assert_minimax, *answer[:3], -0.2, tolerance=1e-12)


def test_any_optimum_passes():
    for q in ([1, 0], [0, 1], [0.25, 0.75]):
        assert testing.assert_minimax(eg.Game([[3, 3], [0, 1]]), [1, 0], q, 3).regret == 0


@pytest.mark.parametrize("p", [[float("nan"), 1], [2, -1], [1], None, [2, 0]])
def test_a_malformed_answer_fails(p):
    assert failure(testing.assert_equilibrium, MEETING, p, [1, 0])


def test_a_mistake_in_the_test_is_no_failure_of_the_solver():
    with pytest.raises(eg.InputError, match="general-sum"):
        testing.assert_minimax(MEETING, [1, 0], [1, 0])
    with pytest.raises(eg.InputError, match="tolerance"):
        testing.assert_equilibrium(MEETING, [1, 0], [1, 0], tolerance=-1)


def test_missing_and_spurious_equilibria():
    message = failure(testing.assert_all_equilibria, MEETING, iter([*PURE, ([1, 0], [0, 1])]))
    assert "answer 2 is spurious" in message and "(1/2, 1/2), (1/2, 1/2) is missing" in message
    assert "answers = [[[1, 0], [1, 0]], " in message
    testing.assert_all_equilibria(MEETING, iter([*PURE, ([0.5, 0.5], [0.5, 0.5])]))
    unscaled = [*PURE, ([0.5, 0.5], [1, 1])]
    assert "2 is spurious: q is 1 from" in failure(testing.assert_all_equilibria, MEETING, unscaled)


def test_a_failure_shows_the_violated_row():
    lines = failure(testing.assert_lp_solution, DIET, [0.25, 0], tolerance=0.1).splitlines()
    assert lines[:5] == [
        "row 'iron' is below its lower bound 1 by 1/4",
        "minimise 1 x[0] + 1 x[1]",
        "  row iron: 3 x[0] - 2 x[1] >= 1",
        "  x[0] >= 0",
        "  0 <= x[1] <= 5",
    ]
    assert "has an optimum" in failure(testing.assert_lp_solution, DIET, status="unbounded")
    assert "not 1" in failure(testing.assert_lp_solution, DIET, ["1/3", 0], objective=1)


@settings(max_examples=30)
@given(testing.games((1, 3), (1, 3)), testing.games(zero_sum=True), testing.programs())
def test_exact_solvers_pass(game, zero_sum, program):
    testing.assert_all_equilibria(game, eg.equilibria(game))
    solved = eg.minimax(zero_sum)
    testing.assert_minimax(zero_sum, solved.row, solved.column, solved.value)
    result = eg.solve_lp(program)
    testing.assert_lp_solution(program, result.x, objective=result.objective, status=result.status)
