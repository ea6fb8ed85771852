"""SymPy relations in, SymPy rationals out."""

import pickle
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from sympy import Eq, Rational, Symbol
from sympy.abc import x, y
from sympy.solvers.simplex import InfeasibleLPError, UnboundedLPError

from exactgame.errors import InputError, Undecided
from exactgame.lp.linprog import linprog
from exactgame.lp.sympy_programs import lpmax, lpmin
from tests.lp.test_linprog import programs
from tests.support import cases, verified


def in_symbols(c, A_ub, b_ub, A_eq, b_eq, bounds):
    symbols = sympy.symbols(f"v:{len(c)}")

    def form(row):
        return sum(Rational(a) * v for a, v in zip(row, symbols))

    relations = [form(row) <= Rational(b) for row, b in zip(A_ub, b_ub)]
    relations += [Eq(form(row), Rational(b)) for row, b in zip(A_eq, b_eq)]
    for v, (low, high) in zip(symbols, bounds):
        relations += [] if low is None else [v >= Rational(low)]
        relations += [] if high is None else [v <= Rational(high)]
    return form(c), relations


@pytest.mark.parametrize(("arguments", "expected"), cases("pitfalls", "lp"))
def test_pitfalls(arguments, expected):
    result = lpmin(*in_symbols(**arguments))
    assert verified(result).claim["status"] == result.status == expected["status"]
    assert result.value == (expected["objective"] and Rational(expected["objective"]))


@given(programs())
def test_the_point_meets_the_relations_and_attains_the_optimum(arguments):
    objective, relations = in_symbols(*arguments)
    result, reference = lpmax(7 - objective, relations), linprog(*arguments)
    assert verified(result).claim["status"] == reference.status
    if reference.status == "optimal":
        value, point = result
        assert value == 7 - objective.xreplace(point) == 7 - reference.objective
        assert all(relation.xreplace(point) for relation in relations)


def test_duals_follow_the_relations():
    result = lpmin(2 * x + 3 * y, [sympy.true, x >= 1, -y <= -1, x <= 9])
    assert result.duals == (0, 2, -3, 0)
    assert pickle.loads(pickle.dumps(result)) == result


def test_an_assumption_stands_for_the_relation_that_sympy_evaluated():
    up, down = Symbol("up", nonnegative=True), Symbol("down", nonpositive=True)
    assert tuple(lpmin(up - down, [up >= 0, down <= 0])) == (0, {up: 0, down: 0})
    assert lpmin(up, [up <= -1]).status == "infeasible"


def test_other_forms():
    v = sympy.IndexedBase("v")
    assert lpmin(v[0] + v[1], {v[0] >= 1, v[1] >= 2}).value == 3
    assert lpmin(sympy.Matrix([x]), sympy.Mul(2, x + 1, evaluate=False) >= 5).value * 2 == 3
    assert tuple(lpmin(Fraction(1, 3), [])) == (Rational(1, 3), {})
    assert lpmax(x, [0.3 * x <= 0.1 * x + 1], floats="decimal").value == 5
    assert "0" * 5000 in repr(lpmin(x, [x >= 10**5000]))


def test_unpacking_needs_an_optimum():
    for result, error in (
        (lpmin(x, [x <= 3]), UnboundedLPError),
        (lpmin(x, [sympy.false]), InfeasibleLPError),
        (lpmin(x, [x >= 3], time_limit=0), Undecided),
    ):
        assert result.value is result.point is result.duals is None
        with pytest.raises(error):
            _, _ = result


@pytest.mark.parametrize(
    ("relation", "message"),
    [
        (x < 1, r"relations\[1\], x < 1: is strict"),
        (x < 10**5000, "is strict"),
        (x * y <= 1, r"x\*y <= 1: the term x\*y is not linear"),
        (1 / x <= 1, "the term 1/x is not linear"),
        (sympy.sqrt(2) * x <= 1, r"sqrt\(2\) is not a rational number"),
        (x <= sympy.oo, "oo is not a rational number"),
        (x <= 0.1, "ambiguous"),
        (sympy.Ne(x, 1), "is not a linear relation"),
        (x + y == 1, "write Eq"),
        ("x <= 1", "is not a linear relation"),
        (x != 1, "as they are written"),
        (Symbol("p", positive=True) <= 1, "symbol p exclude 0"),
        (Symbol("n", integer=True) <= 1, "symbol n is an integer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_relations(relation, message):
    with pytest.raises(InputError, match=message):
        lpmin(x, [x >= 0, relation])


def test_text_is_never_evaluated():
    with pytest.raises(InputError, match="the objective, 'x': is text"):
        lpmin("x", [x >= 0])
