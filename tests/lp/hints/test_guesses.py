"""Whatever a floating-point guess does, the answer is exact, and the caller's HiGHS still works."""

import random
import subprocess
import sys
from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest

import proofs_checks
from exactgame import budget
from exactgame.lp.basis import Basis
from exactgame.lp.hints.highs import Proposal
from exactgame.lp.hints.parametric import Kernel
from exactgame.lp.matrix_games.large_game import solve_large_game
from exactgame.lp.matrix_games.solve import solve_on_tableau
from exactgame.lp.solve import solve_inequalities

chance = random.Random(0)
ROWS = [[chance.randint(1, 9) for _ in range(17)] for _ in range(16)]
ROWS.append(ROWS[0])  # so that some bases are singular
ERRORS = [OverflowError, ValueError, IndexError, RuntimeError, MemoryError, np.linalg.LinAlgError]
INDICES = [(), (0, 0), (0, 16), (-1, 10**30), (nan, inf), (0.5, None), tuple(range(99))]


def raising(error):
    def guess(*_):
        raise error

    return guess


def returning(value):
    return lambda *_: value


BROKEN = [*map(raising, ERRORS), *map(returning, [None, nan, "garbage"])]


def assert_program_is_solved():
    result = solve_inequalities([1] * 17, ROWS, [1] * 17)
    assert proofs_checks.verify(result.certificate).claim["status"] == "optimal"


def assert_game_is_solved():
    value, row, column, denominator = solve_large_game(ROWS)
    known = solve_on_tableau(ROWS)
    assert Fraction(value, denominator) == Fraction(known.value, known.denominator)
    assert min(*row, *column) >= 0 and sum(row) == sum(column) == denominator
    payoffs = np.array(ROWS, object)
    assert min(np.array(row, object) @ payoffs) == value == max(payoffs @ np.array(column, object))


@pytest.mark.parametrize(
    "name",
    [
        "simplex.sparse.float_program",
        "simplex.kernel.propose_dense_basis",
        "simplex.kernel.solve_sides",
        "hints.dense_basis.rough_solution",
        "hints.highs.propose_basis",
        "hints.highs._solve",
        "hints.highs._from_factors",
        "simplex.refinement.propose_basis",
    ],
)
def test_guesses_at_a_basis(name, monkeypatch):
    bases = [Basis(indices, frozenset(indices)) for indices in INDICES]
    proposals = [Proposal(basis, suspect) for basis in bases for suspect in (0, 10**9)]
    solutions = [([sign] * k, [1] * k, d) for k in range(1, 17, 5) for sign, d in ((1, 1), (0, 0))]
    if "kernel" in name or "dense" in name or "refinement" in name:
        monkeypatch.setattr("exactgame.lp.dense_rows.DENSE_ENTRIES", 0)
        monkeypatch.setattr("exactgame.lp.hints.dense_basis.ROUGH_START_FROM", 0)
    if "refinement" in name:  # which only a wrong basis reaches
        monkeypatch.setattr("exactgame.lp.simplex.kernel.propose_dense_basis", returning(Basis(())))
    for guess in [*BROKEN, *map(returning, solutions if "sides" in name else bases + proposals)]:
        calls = []
        monkeypatch.setattr(f"exactgame.lp.{name}", lambda *a, g=guess, c=calls: g(c.append(a)))
        assert_program_is_solved()
        assert calls


@pytest.mark.parametrize(
    "name",
    [
        "matrix_games.large_game._as_floats",
        "matrix_games.large_game.propose_kernels",
        "matrix_games.float_game.leanings",
        "linear.lifting._lift",
        "matrix_games.precise_game.propose_precisely",
    ],
)
def test_guesses_at_a_kernel(name, monkeypatch):
    kernels = [[Kernel(list(rows), list(columns))] for rows in INDICES for columns in (rows, [1])]
    arrays = [np.full((17, 17), x) for x in (nan, inf, 1e308, 0.0)]
    others = [(array[0], array[0]) for array in arrays] + [([1] * 20, [1] * 20, 1)]
    monkeypatch.setattr("exactgame.lp.linear.lifting.LIFTING_FROM", 0)
    if "precise" in name:  # which only a wrong kernel reaches
        monkeypatch.setattr(
            "exactgame.lp.matrix_games.large_game.propose_kernels", returning([Kernel([], [])])
        )
    garbage = kernels if "propose" in name else arrays + others
    for guess in [*BROKEN, *map(returning, garbage)]:
        calls = []
        monkeypatch.setattr(f"exactgame.lp.{name}", lambda *a, g=guess, c=calls: g(c.append(a)))
        assert_game_is_solved()
        assert calls


def test_numpy_set_to_raise():
    with np.errstate(all="raise"):
        assert_program_is_solved()
        assert_game_is_solved()


@pytest.mark.parametrize("solve", [assert_program_is_solved, assert_game_is_solved])
def test_a_listener_that_raises_once_is_heard(solve):
    errors = [ValueError("stop")]

    def listener(unit, done):
        if errors:
            raise errors.pop()

    with pytest.raises(ValueError, match="stop"), budget.progress(listener):
        solve()


SHARED_HIGHS = """
import sys, highspy
from exactgame import budget
from exactgame.lp.solve import solve_inequalities

def theirs():
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 4)
    highs.addVar(0, 1)
    assert highs.run() == highspy.HighsStatus.kOk

def ours():
    units, rows = set(), [[1 + (i * j + i) % 7 for j in range(15)] for i in range(15)]
    with budget.progress(lambda unit, done: units.add(unit)):
        solve_inequalities([1] * 15, rows, [1] * 15)
    assert "floating-point pivots" in units

for name in sys.argv[1:]:
    globals()[name]()
"""


@pytest.mark.parametrize("order", [("ours", "theirs", "ours"), ("theirs", "ours", "theirs")])
def test_the_callers_highs_keeps_its_threads(order):
    subprocess.run([sys.executable, "-c", SHARED_HIGHS, *order], check=True, timeout=60)
