"""The vocabulary as users meet it: SymPy's operations, labels, learners and bad input."""

import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy

import exactgame as eg
from exactgame import symbolic as sym

G, p, q = sym.game(2, 2), sym.unknowns("p", 2), sym.unknowns("q", 2)
b, x, y = (sym.unknowns(name) for name in "bxy")
VACUOUS = [[1, 0], [0, 1]]
LEARNER = sym.Learner(b, [q], "pdm")
# A coordination game, in which every condition below holds.
POINT = dict(
    zip([*G.A, *G.B, *p, *q, b], [2, 0, 0, 1] * 2 + [1, 0, Fraction(2, 3), Fraction(1, 3), 1])
)

PRINTED = {
    "admissible(A, p)": sym.admissible(G.A, p),
    "maximal(A, p, [q])": sym.maximal(G.A, p, [q]),
    "equilibrium(A, B, p, [1, 0])": sym.equilibrium(G, p, 0),
    "strict_equilibrium(A, B, 0, 0, b)": sym.strict_equilibrium(G, (0, 0), margin=b),
    "playable(A, pdm(b, [q]), p, 0)": sym.playable(G.A, LEARNER, p, 0),
    "compatible(A, B, fictitious(0), scripted(), history(run(0, 0, 2)))": sym.compatible(
        G, eg.FictitiousPlayer(), eg.Scripted([0]), [(0, 0)] * 2
    ),
    "absorbed(A, B, pdm(b, [q]), fictitious(0), [1, 0], [1, 0], 0, 0)": sym.absorbed(
        G, LEARNER, eg.FictitiousPlayer(), [(0, 0)], (0, 0)
    ),
    "value(A) < 1": sym.value(G.A) < 1,
}


@pytest.mark.parametrize(("text", "condition"), PRINTED.items())
def test_a_condition_is_a_sympy_boolean(text, condition):
    assert str(condition) == text
    assert r"\operatorname" in sympy.latex(condition)
    assert pickle.loads(pickle.dumps(condition)) == condition
    assert set(G.A) <= condition.free_symbols <= set(POINT)
    compound = sympy.Implies(sympy.Or(condition, b < 0), ~condition & sym.mixture(p) & (b > 0))
    assert compound.subs(POINT) is compound.xreplace(POINT) is sympy.false
    assert condition.subs(POINT, simultaneous=True) is sympy.true
    for symbol, number in POINT.items():
        condition = condition.subs(symbol, number)
    assert condition is sympy.true


def test_an_open_condition_has_no_truth_value():
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(sym.mixture(p))


def test_a_vanishing_denominator_is_malformed():
    assert sym.admissible([[1 / x]], 0).subs(x, 0) is sympy.false
    assert sym.value([[1 / x]]).subs(x, 0) is sympy.nan


def test_a_value_is_exact_and_a_term_like_any_other():
    v = sym.value(sym.Game([[x, 0], [0, 1]]))
    assert sympy.expand((v + 1) ** 2).subs(x, 2) == sympy.Rational(25, 9)
    assert sym.payoff(G.A, p, 1) == p[0] * G.A[0, 1] + p[1] * G.A[1, 1]


def test_quantifiers_bind_their_unknowns():
    above = sym.exists(y, y > x)
    assert above.free_symbols == {x}
    assert above.subs(y, 0) == above.xreplace({y: 0}) == above == pickle.loads(pickle.dumps(above))
    assert above.subs(x, 1) == above.xreplace({x: 1}) == sym.exists(y, y > 1)
    for moved in above.subs(x, y), above.xreplace({x: y}):
        [fresh] = moved.bound_symbols
        assert moved == sym.exists(fresh, fresh > y)
        assert fresh != y
    assert sym.forall([G.A, p], sym.admissible(G.A, p) | (x > 0)).subs(x, 1) is sympy.true


def test_labels_are_matched_by_label():
    A = pd.DataFrame([[x, 0], [0, 1]], index=["up", "down"], columns=["left", "right"])
    B = pd.DataFrame([[4, 3], [2, y]], index=["down", "up"], columns=["right", "left"])
    game = sym.Game(A, B)
    assert game.B.tolist() == [[y, 2], [3, 4]]
    assert pickle.loads(pickle.dumps(game)) == game == sym.Game(game)
    assert sym.Game(A, row_labels=["down", "up"]).A.tolist() == [[0, 1], [x, 0]]
    assert sym.equilibrium(game, "down", {"right": 1}) == sym.equilibrium(game, [0, 1], [0, 1])
    assert sym.admissible(game.own_payoffs("column"), "left").args[1] == (1, 0)
    plain = sym.best_reply(A, 0, [[0, 1], [1, 0]])
    for M in (
        [{"right": 1}, {"left": 1}],
        pd.DataFrame(VACUOUS, columns=["right", "left"]),
        eg.CredalSet(VACUOUS, labels=["right", "left"]),
    ):
        assert sym.best_reply(game.A, "up", M) == plain
        assert sym.lower_prevision({"left": 1, "right": 2}, M) == 1
    numeric = game.numeric({x: 1, y: Fraction(1, 2)})
    assert numeric == eg.Game(A.replace({x: 1}), B.replace({y: "1/2"}))


def test_a_learner_keeps_its_labels():
    learner = sym.Learner(b, [{"right": x, "left": 1 - x}], "pdm")
    half = Fraction(1, 2)
    assert learner.beliefs({"left": 1})[0]["right"] == b * x / (b + 1)
    assert learner.numeric({b: 2, x: half}) == eg.Learner(eg.PDM(2, {"right": half, "left": half}))
    U = sym.Game(VACUOUS, column_labels=["left", "right"]).A
    assert sym.forced(U, learner.subs({b: 1, x: Fraction(3, 4)}), {}, 1) is sympy.true


@pytest.mark.parametrize(("rule", "second"), [("maximality", True), ("maximin", False)])
def test_only_maximality_may_leave_a_strict_equilibrium(rule, second):
    """After (0, 0), row 1 ties at one end of the beliefs if the strength is 1."""
    game = sym.Game([[1, 2], [0, 3]])
    numeric = eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(2)), rule)
    history = eg.History([(0, 0), (1, 0)])
    condition = sym.compatible(game, sym.Learner(b, VACUOUS, rule), numeric, history)
    assert condition.subs(b, 1) == second
    assert condition.subs(b, Fraction(1, 2)) is sympy.false
    assert sym.absorbed(game, numeric, numeric, [(0, 0)], (0, 0)) != second


def test_a_script_settles_its_own_moves():
    script = eg.Scripted([0, 1])
    assert sym.compatible(G, script, LEARNER, [(0, 0), (0, 0)]) is sympy.false
    assert sym.compatible(G, LEARNER, script, [(0, 0), (0, 0)]) is sympy.false
    assert [sym.playable(G.A, script, [2, 1], move) for move in (0, 1)] == [False, True]


def test_a_long_run_costs_no_more_than_a_short_one():
    history = eg.History.from_runs([((0, 0), 10**30)])
    assert sym.compatible(G, LEARNER, LEARNER, history, margin=1).subs(POINT) is sympy.true


def test_a_game_takes_floats_only_when_told_how():
    assert sym.Game(np.array([[0.1]]), floats="decimal").A[0] == sympy.Rational(1, 10)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sym.Game([[0.5]]), r"A\[0\]\[0\]: 0.5 is a float"),
        (lambda: sym.Game(np.ones((1, 1), "f")), "is a float"),
        (lambda: sym.Game([[0.5 * x]]), "is a float"),
        (lambda: sym.mixture(p).subs(p[0], 0.5), "is a float"),
        (lambda: sym.Game([["x"]]), "not a finite number"),
        (lambda: sym.Game([[x, 1], [2]]), r"A\[1\]: expected 2 entries"),
        (lambda: sym.Game([[x]], [[1, 2]]), "B: is 1x2 but A is 1x1"),
        (lambda: sym.Game([]), "is 0x0"),
        (lambda: sym.game(10**6, 10**6), "10,000 entries"),
        (lambda: sym.unknowns("a b", 2), "cannot name"),
        (lambda: sym.admissible(G, p), "is a whole game"),
        (lambda: sym.admissible(G.A, [1]), "p: expected 2 entries"),
        (lambda: sym.admissible(G.A, 2), "out of range"),
        (lambda: sym.admissible(G.A, "up"), "do not include 'up'"),
        (lambda: sym.best_reply(G.A, p, q), r"for one point q give \[q\]"),
        (lambda: sym.best_reply(G.A, p, []), "list of points"),
        (lambda: sym.maximin(G.A, p, [[1, 0, 0]]), r"M\[0\]: expected 2 entries"),
        (lambda: sym.equilibrium(G.A, p, q), "expected a Game"),
        (lambda: sym.value(G), "not constant-sum"),
        (lambda: sym.Learner(b, VACUOUS, "pdm"), "one point"),
        (lambda: sym.Learner(b, VACUOUS, "best"), "unknown"),
        (lambda: sym.forced(G.A, eg.Scripted([0]), p, 0), "no condition describes a Scripted"),
        (lambda: sym.playable(G.A, LEARNER, p, 0, margin=[1]), "margin"),
        (lambda: sym.compatible(G, LEARNER, LEARNER, [(0, 2)]), "no move 2"),
        (lambda: sym.absorbed(G, LEARNER, eg.FictitiousPlayer(), [], (0, 0)), "its opening"),
        (lambda: sym.exists(sympy.Symbol("z"), x > 0), "no real symbol"),
        (lambda: sym.exists(x, x + 1), "expected a formula"),
        (lambda: G.numeric({x: 1}), "depends on A_0_0"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(eg.InputError, match=message):
        call()
