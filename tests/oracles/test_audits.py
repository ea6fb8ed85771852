import pickle
import random
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactgame as eg
from exactgame import spaces
from exactgame.oracles.audits.games import audit
from exactgame.oracles.audits.judging import BadAnswer
from exactgame.oracles.audits.lists import audit_equilibria
from exactgame.oracles.audits.programs import BoundViolation, audit_lp
from tests.support import verified

PENNIES = eg.Game([[2, -1], [-1, 1]])
# Any (t, 1 - t) with t >= 1/2 is optimal, against the first column.
FACE = eg.Game([[1, 2], [1, 0]])
# Row 3 against any (t, 1 - t) with t >= 2/3, and one isolated equilibrium.
DEGENERATE = eg.Game([[0, 6], [2, 5], [3, 3]], [[3, 1], [2, 6], [3, 3]])
# Maximise x + y + 1 with x + y <= 1 and 0 <= x, y <= 3/4: a whole edge is optimal.
EDGE = eg.Program(
    [1, 1], [{0: 1, 1: 1}], [None], [1], [0, 0], [F(3, 4)] * 2, True, 1, ["x", "y"], ["budget"]
)


def floats(vector):
    return list(map(float, vector))


def rescaled(weights):
    exact = list(map(F, weights))
    total = sum(exact)
    return [weight / total for weight in exact]


def test_floats_count_at_their_binary_value():
    found = audit(PENNIES, [0.1, 0.9], [0.5, 0.5])
    p = F(0.1) / (F(0.1) + F(0.9))
    assert p != F(1, 10) and found.row == (p, 1 - p)
    assert (found.row_regret, found.column_regret) == ((1 - p) / 2, 1 - 5 * p / 2)
    assert (found.deviation.player, found.deviation.strategy) == ("column", 0)
    assert found.exact is None and found.distance is None
    assert found.nearest("1/2") == ((F(2, 5), F(3, 5)),) * 2
    assert verified(found).claim["equilibrium"] is False
    assert pickle.loads(pickle.dumps(found)) == found


def test_only_a_stated_tolerance_lets_an_error_pass():
    rounded = [0.4, 0.6], [0.4, 0.6]
    regret = audit(PENNIES, *rounded).regret
    assert 0 < regret < 1e-15 and not audit(PENNIES, *rounded)
    assert audit(PENNIES, *rounded, tolerance=regret)
    assert not audit(PENNIES, *rounded, tolerance=regret * F(999, 1000))
    assert audit(PENNIES, ["0.4", "0.6"], ["2/5", "3/5"], value="1/5")
    with pytest.raises(eg.InputError, match="tolerance: must not be negative"):
        audit(PENNIES, *rounded, tolerance=-1)


def test_the_value_is_judged_against_the_games_own():
    found = audit(PENNIES, [0.41, 0.59], [0.41, 0.59], value=0.25, tolerance="0.04")
    assert found.value_error == F(1, 20)
    assert found.faults == ("the value is 1/5, not 1/4: an error of 1/20",)
    assert audit(DEGENERATE, [0, 0, 1], [1, 0], value=2).value_error == 1


def test_a_right_but_different_optimum_passes():
    for p in ([0.5, 0.5], [0.75, 0.25], [1, 0]):
        assert audit(FACE, p, [1, 0], value=1).exact == (tuple(p), (1, 0))
        assert audit(FACE, p, [1, 0], value=1)
    for x in ([0.25, 0.75], [0.5, 0.5], [0.75, 0.25]):
        assert audit_lp(EDGE, x, objective=2)


def test_the_exact_solution_in_a_face_is_the_nearest():
    assert audit(FACE, ["3/4", "1/4"], [1, 1e-9]).exact == ((F(3, 4), F(1, 4)), (1, 0))
    assert audit(FACE, [0.499, 0.501], [1, 0]).exact.row == (F(1, 2), F(1, 2))
    near = audit(DEGENERATE, [1e-9, 0, 1], ["4/5", "1/5"])
    assert near.exact == ((0, 0, 1), (F(4, 5), F(1, 5)))
    assert audit(DEGENERATE, [0, 0, 1], [0.6, 0.4]).exact is None


def test_a_small_regret_need_not_be_near_an_equilibrium():
    tiny = F(1, 2**60)
    for B in (None, [[0], [1]]):
        found = audit(eg.Game([[0], [tiny]], B), [1, 0], [1], tolerance=1e-9)
        assert found and found.regret == tiny and found.exact is None


@given(spaces.games().strategy(), st.randoms(use_true_random=False))
def test_noisy_equilibria_lead_back_to_exact_ones(game, rng):
    true = rng.choice(list(eg.equilibria(game)))
    p, q = ([float(w) + rng.random() * 1e-9 for w in mix] for mix in (true.row, true.column))
    found = audit(game, p, q)
    check = eg.check_equilibrium(game, rescaled(p), rescaled(q))
    assert (found.row_regret, found.column_regret) == (check.row_regret, check.column_regret)
    assert eg.check_equilibrium(game, *found.exact)
    pairs = zip(found.row + found.column, true.row + true.column)
    assert found.distance <= max(abs(a - b) for a, b in pairs)


@pytest.mark.parametrize("size", [100, 2**30, 2**70])
def test_large_products_are_exact(size):
    rng = random.Random(size)
    A = [[rng.randint(-size, size) for _ in range(60)] for _ in range(50)]
    p, q = ([rng.random() * 10.0 ** -rng.randrange(40) for _ in range(n)] for n in (50, 60))
    check = eg.check_equilibrium(eg.Game(A), rescaled(p), rescaled(q))
    for game in (eg.Game(A), eg.Game(np.array(A))):
        assert audit(game, np.array(p), q).deviation == check.deviation
    solved = eg.minimax(game)
    assert audit(game, floats(solved.row), floats(solved.column)).exact[0] == solved.row


@pytest.mark.parametrize(
    ("p", "message"),
    [
        ([float("nan"), 1], r"p\[0\]: nan is not a finite number"),
        ({"Up": 1}, "p: .*'Up'"),
        ([1], "p: expected 2 entries, got 1"),
        ([0, 0.0], "p: every weight is 0"),
        (None, "p: expected a list"),
    ],
)
def test_malformed_strategies(p, message):
    with pytest.raises(BadAnswer, match=message):
        audit(FACE, p, [1, 0], tolerance=1)
    found = audit_equilibria(FACE, [(p, [1, 0]), *eg.equilibria(FACE)], 1e-9)
    assert [entry.index for entry in found.spurious] == [0] and not found.missing and not found


def test_missing_spurious_and_not_extreme():
    answers = [([0, 0, 1], [2 / 3, 1 / 3]), ([1e-12, 0, 1], [0.8, 0.2]), ([1, 0, 0], [0, 1])]
    found = audit_equilibria(DEGENERATE, iter(answers), 1e-9)
    assert found.missing == (((0, 0, 1), (1, 0)), ((F(2, 3), F(1, 3), 0), (F(1, 3), F(2, 3))))
    assert found.not_extreme == (1,)
    assert found.faults[0] == "answer 2 is spurious: the column player gains 2 by playing 'c1'"
    assert audit_equilibria(DEGENERATE, [*eg.equilibria(DEGENERATE), ([0, 0, 1], ["4/5", "1/5"])])
    assert len(audit_equilibria(DEGENERATE, []).missing) == 3


def test_violations_and_errors_of_a_program():
    found = audit_lp(EDGE, [1, 0.5], objective=3)
    assert found.violations == (
        BoundViolation("row", 0, "upper", 1, F(1, 2)),
        BoundViolation("variable", 0, "upper", F(3, 4), F(1, 4)),
    )
    assert (found.gap, found.objective_error, found.exact) == (F(1, 2), 1, None)
    assert found.faults[0] == "row 'budget' is above its upper bound 1 by 1/2"
    assert audit_lp(EDGE, [0, 0]).faults == ("the objective at x misses the optimum 2 by 1",)
    near = audit_lp(EDGE, ["0.501", "0.501"], tolerance="0.002")
    assert near and near.exact == (F(1, 2), F(1, 2)) and near.distance == F(1, 1000)
    assert verified(near).claim["objective"] == "2"


def test_no_tolerance_excuses_a_wrong_status():
    barely = eg.Program([1], [{0: 1}], [None], [-F(1, 2**60)], [0], [None])
    assert audit_lp(barely, [0], tolerance=1).faults == (
        "the answer says optimal, but the program is infeasible",
    )
    assert audit_lp(barely, status=2) and not audit_lp(barely, status="unbounded")
    assert not audit_lp(EDGE, status="infeasible")
    for bad in ({"status": 4}, {}, {"x": [0]}, {"objective": float("inf")}):
        with pytest.raises(BadAnswer):
            audit_lp(EDGE, **bad)


@given(spaces.programs().strategy())
def test_rounded_optima_pass_and_lead_back(program):
    solved = eg.solve_lp(program)
    found = audit_lp(program, solved.x and floats(solved.x), status=solved.status, tolerance=1e-9)
    assert found
    if solved.success:
        assert audit_lp(program, found.exact, objective=solved.objective)


def solved(A):
    found = eg.minimax(eg.Game(A))
    return floats(found.row), floats(found.column), float(found.value)


FAULTY = {
    "swaps the players": lambda A: (solved(A)[1], solved(A)[0], solved(A)[2]),
    "minimises": lambda A: solved(-A),
    "negates the value": lambda A: (*solved(A)[:2], -solved(A)[2]),
    "rounds to single precision": lambda A: tuple(map(np.float32, solved(A))),
    "skips the last row": lambda A: ([*solved(A[:-1])[0], 0], *solved(A[:-1])[1:]),
}


@pytest.mark.parametrize("fault", FAULTY)
def test_seeded_faults_are_caught(fault):
    def passes(solver, A):
        p, q, value = solver(A)
        return audit(eg.Game(A), p, q, value=value, tolerance=1e-12).holds

    games = np.random.default_rng(0).integers(-9, 10, (10, 4, 4))
    assert all(passes(solved, A) for A in games)
    assert not all(passes(FAULTY[fault], A) for A in games)
