"""The general solver against the definition, from every kind of start."""

import pickle
import random
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

from exactgame.errors import InputError
from exactgame.lp.basis import Basis
from exactgame.lp.hints.highs import propose_basis
from exactgame.lp.hints.rounding import float_program
from exactgame.lp.program import Program
from exactgame.lp.scaled import ScaledProgram
from exactgame.lp.simplex.revised import RevisedSolution
from exactgame.lp.solve import solve_inequalities, solve_lp
from tests.support import cases, exact, verified


def by_elimination(program):
    """(status, objective), by Fourier-Motzkin elimination of x from "t <= gain at x"."""
    n, sign = len(program.objective), 1 if program.maximise else -1
    forms = [{j: 1} for j in range(n)] + list(program.rows)
    # The tuple (*a, s, b) means a . x + s t <= b.
    system = {(*(-sign * c for c in program.objective), 1, 0)}
    for side, bounds in (
        (-1, [*program.lower, *program.row_lower]),
        (1, [*program.upper, *program.row_upper]),
    ):
        for form, bound in zip(forms, bounds):
            if bound is not None:
                system.add((*(side * form.get(j, 0) for j in range(n)), 0, side * bound))
    for j in range(n):
        above, below = [r for r in system if r[j] > 0], [r for r in system if r[j] < 0]
        system = {r for r in system if not r[j]} | {
            tuple(a * -q[j] + b * p[j] for a, b in zip(p, q)) for p in above for q in below
        }
    if any(not s and b < 0 for *_, s, b in system):
        return "infeasible", None
    limits = [Fraction(b) / s for *_, s, b in system if s]
    return ("optimal", sign * min(limits) + program.constant) if limits else ("unbounded", None)


def hint(program):
    proposal = propose_basis(float_program(ScaledProgram(program)))
    return proposal.basis if proposal else "cold"


def assert_solves(program, status, objective=None):
    """The answer is the same cold, hinted, and from wrong hints; and each is proved."""
    variables = range(len(program.objective) + len(program.rows))
    chance = random.Random(len(variables))
    starts = [
        "auto",
        "cold",
        hint(program),
        hint(replace(program, maximise=not program.maximise)),
        Basis(tuple(variables), frozenset(variables)),
        Basis((-1, 0, 0, 10**6), frozenset(variables)),
        Basis(tuple(chance.sample(variables, len(program.rows))), frozenset(variables[::2])),
    ]
    for start in starts:
        result = solve_lp(program, start=start)
        assert (result.status, result.objective) == (status, objective)
        assert verified(result).claim["status"] == status
        assert len(result.basis.basic) == len(program.rows)


def inequalities(c, A, b):
    """Maximise c . x over x >= 0 with A x <= b."""
    rows = [dict(enumerate(row)) for row in A]
    return Program(c, rows, [None] * len(b), b, [0] * len(c), [None] * len(c), maximise=True)


numbers = st.integers(-3, 3) | st.sampled_from([Fraction(1, 2), Fraction(-2, 3)])


@st.composite
def small_programs(draw):
    def several(strategy, count):
        return draw(st.lists(strategy, min_size=count, max_size=count))

    n, m = draw(st.integers(0, 3)), draw(st.integers(0, 3))
    pairs = several(st.tuples(st.none() | numbers, st.none() | numbers), n + m)
    pairs = [pair if None in pair else sorted(pair) for pair in pairs]
    lower, upper = [low for low, _ in pairs], [high for _, high in pairs]
    rows = [dict(enumerate(several(numbers, n))) for _ in range(m)]
    bounds = lower[n:], upper[n:], lower[:n], upper[:n]
    return Program(several(numbers, n), rows, *bounds, draw(st.booleans()), draw(numbers))


@given(small_programs())
def test_agrees_with_fourier_motzkin(program):
    assert_solves(program, *by_elimination(program))


def planted(seed, density):
    """A program, degenerate in the primal and the dual, with a known optimal pair; its value."""
    chance, n, m = random.Random(seed), 16, 18
    A = [[chance.randint(-3, 3) * (chance.random() < density) for _ in range(n)] for _ in range(m)]
    x = [chance.choice([0, 0, 1, Fraction(2, 3)]) for _ in range(n)]
    y = [chance.choice([0, 0, 1, 2]) for _ in range(m)]
    b = [
        sum(a * v for a, v in zip(row, x)) + (not w) * chance.randint(0, 1) for row, w in zip(A, y)
    ]
    c = [
        sum(a * w for a, w in zip(column, y)) - (not v) * chance.randint(0, 1)
        for column, v in zip(zip(*A), x)
    ]
    return c, A, b, sum(a * v for a, v in zip(c, x))


@pytest.mark.parametrize("density", [0.2, 1])
@pytest.mark.parametrize("seed", range(3))
def test_planted_outcomes(seed, density):
    c, A, b, value = planted(seed, density)
    assert_solves(inequalities(c, A, b), "optimal", value)
    too_good = -value - Fraction(1, 10**30)
    assert_solves(inequalities(c, [*A, [-a for a in c]], [*b, too_good]), "infeasible")
    # Raising column 0 and the new column together changes no row, and gains 1.
    widened = [[*row, -row[0]] for row in A]
    assert_solves(inequalities([*c, 1 - c[0]], widened, b), "unbounded")


@pytest.mark.parametrize(("given", "expected"), cases("pitfalls", "lp"))
def test_pitfalls(given, expected):
    c, A_ub, b_ub, A_eq, b_eq = (exact(given[k]) for k in ("c", "A_ub", "b_ub", "A_eq", "b_eq"))
    lower, upper = ([bound and Fraction(bound) for bound in side] for side in zip(*given["bounds"]))
    rows = [dict(enumerate(row)) for row in A_ub + A_eq]
    program = Program(c, rows, (None,) * len(b_ub) + b_eq, b_ub + b_eq, lower, upper)
    objective = expected["objective"]
    assert_solves(program, expected["status"], objective and Fraction(objective))


def test_beales_cycling_example():
    A = exact([["1/4", "-60", "-1/25", "9"], ["1/2", "-90", "-1/50", "3"], ["0", "0", "1", "0"]])
    c = exact(["3/4", "-150", "1/50", "-6"])
    assert_solves(inequalities(c, A, [0, 0, 1]), "optimal", Fraction(1, 20))


def test_klee_minty_cube():
    n = 6
    A = [[2 ** (i - j + 1) for j in range(i)] + [1] for i in range(n)]
    c, b = [2 ** (n - 1 - j) for j in range(n)], [5 ** (i + 1) for i in range(n)]
    assert_solves(inequalities(c, A, b), "optimal", 5**n)


@pytest.mark.parametrize("digits", [40, 5000])
def test_numbers_that_doubles_cannot_hold(digits):
    big = 10**digits
    # x0 <= big^2, and x1 <= 1 / big^2 + x0 / big.
    A = [[Fraction(1, big), 0], [-1, big]]
    program = inequalities([0, big], A, [big, Fraction(1, big)])
    assert_solves(program, "optimal", big**2 + Fraction(1, big))
    assert repr(solve_lp(program)).startswith(f"<optimal: objective ~1.00000e+{2 * digits} ")


@pytest.mark.parametrize(("field", "variable"), [("lower", 0), ("row_lower", 1)])
def test_crossed_bounds_are_infeasible(field, variable):
    program = replace(Program([1], [{0: 1}], [0], [1], [0], [1]), **{field: [2]})
    assert_solves(program, "infeasible")
    assert solve_lp(program).crossed == variable


def test_the_returned_basis_needs_no_pivot():
    c, A, b, _ = planted(0, 1)
    program = replace(inequalities(c, A, b), upper=[1] * len(c))
    result = solve_lp(program, start="cold")
    restarted = RevisedSolution(ScaledProgram(program), result.basis)
    assert not restarted.violations and not restarted.improving()
    assert result.basis.at_upper & set(range(len(c)))
    assert solve_lp(program, start=result.basis) == result


def test_highs_proposes_a_basis_that_needs_no_pivot():
    chain = [{i: 1, j: -2} for i, j in pairwise(range(20))]
    for floor, violated in ((0, False), (1, True)):
        program = Program([-1] * 20, chain, [0] * 19, [None] * 19, [floor] * 20, [1000] * 20)
        scaled = ScaledProgram(program)
        solution = RevisedSolution(scaled, *propose_basis(float_program(scaled)))
        assert bool(solution.violations) == violated and not solution.improving()


def test_equalities_and_the_signs_of_duals():
    # On the line x0 = x1 - 1, the second row stops x at (1, 2).
    result = solve_inequalities([3, 1], [[1, -1], [1, 1], [1, 0]], [-1, 3, 5], equalities=1)
    assert (result.objective, result.x) == (5, (1, 2))
    assert (result.duals, result.reduced_costs) == ((1, 2, 0), (0, 0))


def test_results_hold_fractions_and_pickle():
    program = Program([fmpq(1, 2)], [{0: fmpq(2, 3)}], [fmpq(1, 5)], [None], [0], [None])
    result = pickle.loads(pickle.dumps(solve_lp(program)))
    values = [result.objective, *result.x, *result.duals, *result.reduced_costs]
    assert values == [Fraction(3, 20), Fraction(3, 10), Fraction(3, 4), 0]
    assert {(type(v), type(v.numerator)) for v in values} == {(Fraction, int)}
    assert "minimum 3/20" in str(verified(result))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"objective": {5}}, "objective: expected a list"),
        ({"upper": {5}}, "upper: expected a list"),
        ({"lower": None}, "lower: expected a list"),
        ({"column_names": "x"}, "column_names: expected a list"),
        ({"rows": [[0]]}, r"rows\[0\]: expected a dict"),
        ({"maximise": "no"}, "maximise: expected True or False"),
        ({"lower": []}, "lower has 0 entries"),
        ({"row_names": ["a", "b"]}, "row_names has 2 entries"),
        ({"rows": [{1: 1}]}, r"rows\[0\] has an unknown column"),
        ({"rows": [{0: 0.1}]}, "holds a float"),
        ({"upper": [float("inf")]}, "holds a float"),
    ],
)
def test_a_malformed_program_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        replace(inequalities([1], [[1]], [1]), **change)


def test_unknown_arguments_are_refused():
    with pytest.raises(InputError, match="start: 'warm' is unknown"):
        solve_lp(inequalities([1], [[1]], [1]), start="warm")
    with pytest.raises(InputError, match="start: a Basis holds the numbers"):
        solve_lp(inequalities([1], [[1]], [1]), start=Basis(("x",)))
    with pytest.raises(InputError, match="expected a Program"):
        solve_lp("diet.mps")


def test_changing_the_given_lists_leaves_a_result_as_it_was():
    costs, row = [1, 1], {0: 3, 1: 2}
    outcome = solve_lp(Program(costs, [row], [1], [None], [0, 0], [None, None]))
    costs[0] = row[0] = 7
    assert (outcome.program.objective, outcome.program.rows) == ((1, 1), ({0: 3, 1: 2},))
    with pytest.raises(TypeError, match="read-only"):
        outcome.program.rows[0][0] = 7
