"""Programs that doubles cannot see, time limits, and Ctrl-C."""

import pickle
import random
import signal
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from flint import fmpq

from exactgame import limits
from exactgame.budget import progress, time_limit
from exactgame.errors import InputError, OutOfTime
from exactgame.lp import scaled
from exactgame.lp.hints import highs
from exactgame.lp.program import Program
from exactgame.lp.simplex import pivoting as simplex
from exactgame.lp.solve import solve_inequalities, solve_lp
from tests.lp.test_solve import assert_solves, inequalities, planted
from tests.support import exact, verified


def without_exact_pivots(program, monkeypatch):
    monkeypatch.setattr(simplex, "UNWATCHED", 0)
    counts = {}
    with progress(counts.__setitem__):
        result = solve_lp(program)
    assert "pivots" not in counts
    verified(result)
    return result


def side_by_side(c, A, b, copies):
    """Independent copies of one program, whose optima add up."""
    n = len(c)
    rows = [{k * n + j: a for j, a in enumerate(row)} for k in range(copies) for row in A]
    return replace(inequalities(c * copies, [[]] * len(rows), b * copies), rows=rows)


def test_beales_example_at_a_size_that_takes_hints():
    A = exact([["1/4", "-60", "-1/25", "9"], ["1/2", "-90", "-1/50", "3"], ["0", "0", "1", "0"]])
    c = exact(["3/4", "-150", "1/50", "-6"])
    assert_solves(side_by_side(c, A, [0, 0, 1], 4), "optimal", Fraction(4, 20))


def klee_minty(n):
    A = [[2 ** (i - j + 1) for j in range(i)] + [1] for i in range(n)]
    return inequalities([2 ** (n - 1 - j) for j in range(n)], A, [5 ** (i + 1) for i in range(n)])


def test_klee_minty_cubes_with_hints():
    assert_solves(klee_minty(8), "optimal", 5**8)
    with time_limit(60):
        assert solve_lp(klee_minty(40)).objective == 5**40


@pytest.mark.parametrize("digits", [20, 400])
@pytest.mark.parametrize("density", [0.2, 1])
def test_rows_and_columns_in_wild_units(digits, density, monkeypatch):
    c, A, b, value = planted(1, density)
    chance = random.Random(digits)
    rows, columns = ([Fraction(10) ** chance.randint(-digits, digits) for _ in v] for v in (b, c))
    rows[:2] = columns[:2] = Fraction(10) ** digits, Fraction(10) ** -digits
    program = inequalities(
        [a * s for a, s in zip(c, columns)],
        [[a * r * s for a, s in zip(row, columns)] for row, r in zip(A, rows)],
        [a * r for a, r in zip(b, rows)],
    )
    assert without_exact_pivots(program, monkeypatch).objective == value
    if digits == 20:
        assert_solves(program, "optimal", value)


def test_entries_that_no_scaling_can_tame():
    chance = random.Random(0)
    c, b, *A = ([Fraction(10) ** chance.randint(-40, 40) for _ in range(8)] for _ in range(10))
    program = inequalities(c, A, b)
    cold = solve_lp(program, start="cold")
    verified(cold)
    assert_solves(program, "optimal", cold.objective)


def test_refinement_sees_tiny_differences_between_costs(monkeypatch):
    # Take the best 10 of 30 items, which all look the same in doubles.
    c = [1 + Fraction(k, 10**30) for k in random.Random(0).sample(range(30), 30)]
    program = replace(inequalities(c, [[1] * 30], [10]), upper=[1] * 30)
    assert without_exact_pivots(program, monkeypatch).objective == sum(sorted(c)[-10:])


def test_refinement_sees_infeasibility_by_a_hair(monkeypatch):
    rows = [{j: 1, j + 1: -1} for j in range(19)] + [{19: 1, 0: -1}]
    program = Program(
        [0] * 20, rows, [None] * 20, [1] * 19 + [-19 - Fraction(1, 10**30)], [0] * 20, [None] * 20
    )
    assert without_exact_pivots(program, monkeypatch).status == "infeasible"
    assert_solves(program, "infeasible")


def test_the_tableau_shows_a_matrix_that_rounds_to_rank_one(monkeypatch):
    # The game 10^30 + diag(1, ..., n) has the value 10^30 + 1 / (1 + 1/2 + ... + 1/n).
    n = 20
    A = [[10**30 + (i + 1) * (i == j) for j in range(n)] for i in range(n)]
    result = without_exact_pivots(inequalities([1] * n, A, [1] * n), monkeypatch)
    assert 1 / result.objective == 10**30 + 1 / sum(Fraction(1, k + 1) for k in range(n))


def test_a_ray_is_found_without_pivots(monkeypatch):
    c, A, b, _ = planted(0, 1)
    program = inequalities([*c, 1 - c[0]], [[*row, -row[0]] for row in A], b)
    assert without_exact_pivots(program, monkeypatch).status == "unbounded"


@pytest.mark.parametrize("status", ["optimal", "infeasible", "unbounded"])
def test_presolved_blocks_with_unrelated_denominators(status):
    sizes = [10**6 + k for k in range(highs.LARGE_FROM)]
    n = len(sizes)
    rows = [{j: size} for j, size in enumerate(sizes)] + [dict.fromkeys(range(n), 1)]
    tops = [1] * (n - 1) + [None if status == "unbounded" else 1, None]
    floors = [None] * n + [1 if status == "infeasible" else 0]
    result = solve_lp(Program([1] * n, rows, floors, tops, [0] * n, [None] * n, maximise=True))
    assert verified(result).claim["status"] == status
    if status == "optimal":
        assert result.objective == sum(Fraction(1, size) for size in sizes)


def test_one_long_denominator_does_not_lengthen_a_bulky_vector(monkeypatch):
    monkeypatch.setattr(scaled, "BULKY_BITS", 100)
    lopsided = [fmpq(1, 3**50), *[fmpq(1, 3)] * 9]
    numbers, denominator = scaled.over_common_denominator(lopsided)
    assert (list(numbers), denominator) == (lopsided, 1)
    assert scaled.over_common_denominator([fmpq(1, 3**50)] * 10)[1] == 3**50


def test_a_time_limit_gives_no_verdict():
    # From cold, this cube takes about 2^40 pivots.
    result = pickle.loads(pickle.dumps(solve_lp(klee_minty(40), start="cold", time_limit=0.02)))
    assert result.status == "undecided" and "time limit" in repr(result)
    assert result.objective is result.x is result.certificate is None
    assert solve_lp(klee_minty(3), time_limit=60).objective == 125
    with pytest.raises(InputError, match="time_limit"):
        solve_lp(klee_minty(3), time_limit=-1)


def test_the_limit_of_an_enclosing_job_is_raised():
    c, A, b, _ = planted(0, 1)
    with time_limit(0), pytest.raises(OutOfTime):
        solve_inequalities(c, A, b)


LONG_SOLVE = """
import random, signal, sys
from exactgame.budget import progress
from exactgame.lp.program import Program
from exactgame.lp.solve import solve_lp

signal.signal(signal.SIGINT, signal.default_int_handler)
chance, n = random.Random(0), 8000
rows = [{j: chance.randint(1, 99) for j in [i, *chance.sample(range(n), 8)]} for i in range(n)]
program = Program([1] * n, rows, [None] * n, [1] * n, [0] * n, [None] * n, maximise=True)
try:
    with progress(lambda unit, done: done > 0 and print(unit, flush=True)):
        print(solve_lp(program, time_limit=float(sys.argv[1])))
except KeyboardInterrupt:
    print("interrupted")
"""


def test_highs_obeys_the_time_limit():
    command = [sys.executable, "-c", LONG_SOLVE, "0.3"]
    output = subprocess.run(command, capture_output=True, check=True, timeout=20).stdout
    assert b"<undecided" in output and b"floating-point" in output and b"after 0" not in output


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_highs():
    command = [sys.executable, "-c", LONG_SOLVE, "30"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"floating-point pivots\n"
            child.send_signal(signal.SIGINT)
            assert child.wait(timeout=20) == 0
            assert child.stdout.read().endswith(b"interrupted\n")
        finally:
            child.kill()


@pytest.mark.parametrize(
    ("limit", "shape", "message"),
    [
        ("PROGRAM_LINES", (1, 4), "4 columns; the limit is 3"),
        ("PROGRAM_LINES", (4, 1), "4 rows; the limit is 3"),
        ("CELLS", (2, 2), "4 entries; the limit is 3"),
        ("SCALED_BITS", (2, 2), "unrelated denominators"),
    ],
)
def test_a_program_past_a_limit_is_refused(limit, shape, message, monkeypatch):
    monkeypatch.setattr(limits, limit, 3)
    m, n = shape
    with pytest.raises(InputError, match=message):
        solve_lp(inequalities([1] * n, [[Fraction(1, 7**999)] * n] * m, [1] * m))
