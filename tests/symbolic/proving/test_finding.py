import pickle
from fractions import Fraction

import pytest
import sympy
from sympy import Abs, Eq, Max, Min

import exactgame as eg
import proofs_checks
from exactgame import symbolic as sym
from exactgame.prover import optima

x, y = sympy.symbols("x y", real=True)
p = sympy.Symbol("p", positive=True)


def test_a_witness_meets_the_condition():
    condition = (x * p > 2) & (Abs(x - y) < 1 / p) & (p < 1)
    found = pickle.loads(pickle.dumps(sym.find(condition)))
    assert found and condition.subs(found.witness) is sympy.true and found.witness[p] > 0
    proofs_checks.verify(found.certificate)


def test_there_may_be_none_or_no_rational_one():
    none = sym.find([x > p, x < 0])
    assert none.outcome == "none" and not none and none.witness is None
    assert proofs_checks.verify(none.certificate).claim["counterexample"] is None
    assert sym.find(Eq(x**2, 2)).outcome == "undecided"


@pytest.mark.parametrize(
    ("term", "condition", "outcome", "value"),
    [
        (x + y, [Abs(x) + 2 * Abs(y) <= 3], "attained", 3),
        (Min(x, 1 - 2 * x), True, "attained", Fraction(1, 3)),
        (x, (x < 1) | Eq(x, 1) & (y > 0) | (x < -y) & (y > 0), "attained", 1),
        (x, (x <= 1) | (x > 2) & (x < 3), "unattained", 3),
        (-p, True, "unattained", 0),
        (x - y, (x < 0) & (y > 0) | (Max(x, 1) < 2 * y), "unbounded", None),
        (x, [x < y, y < x - p], "none", None),
        (x * (1 - 3 * x), True, "attained", Fraction(1, 12)),
        (sympy.S(5), True, "attained", 5),
    ],
    ids=str,
)
def test_a_supremum_is_exact_and_certified(term, condition, outcome, value):
    best = sym.maximize(term, condition)
    assert (best.outcome, best.value) == (outcome, value)
    assert bool(best) == (outcome == "attained")
    proofs_checks.verify(best.certificate)
    if best.witness is not None:
        assert sympy.And(*sympy.flatten([condition])).subs(best.witness) is sympy.true
        assert term.subs(best.witness) == best.lower


def test_an_irrational_maximum_is_undecided_with_what_is_known(monkeypatch):
    monkeypatch.setattr(optima, "BISECTIONS", 8)
    best = sym.maximize(x, x**2 <= 2)
    assert best.outcome == "undecided" and best.value is None
    assert 1 < best.lower**2 < 2 < best.upper**2 < 3 and "at least" in str(best)


def test_the_greatest_guarantee_is_the_value():
    A, mixture = sympy.Matrix([[3, -1, 0], [-2, 4, 1]]), sym.unknowns("w", 2)
    guarantee = Min(*(sympy.Matrix([list(mixture)]) * A))
    assert sym.maximize(guarantee, sym.mixture(mixture)).value == eg.minimax(eg.Game(A)).value


def test_the_priors_and_the_games_that_explain_a_history():
    """By hand: the first move leads at (4v + (0, 1)) / 5, and trails at (4v + (0, 2)) / 6."""
    history, seen = [(0, 1), (0, 1), (1, 1)], eg.Scripted([1, 1, 1])
    v, G = sym.unknowns("v", 2), sym.game(2, 2)
    priors = sym.compatible(eg.Game([[1, 0], [0, 1]]), sym.Learner(4, [v]), seen, history)
    assert sym.maximize(v[0], priors).value == Fraction(3, 4)
    games = sym.compatible(G, sym.Learner(4, [["2/3", "1/3"]]), seen, history, margin=x)
    best = sym.maximize(x, [games, *(abs(payoff) <= 1 for payoff in G.A)])
    assert best.value == Fraction(4, 23)  # 16 + 7d = 15x and -8 - 5d = 9x
    game = eg.Game(G.A.subs(best.witness))
    assert eg.check_history(game, eg.Learner(eg.PDM(4, ["2/3", "1/3"])), seen, history)


def test_bad_input_is_refused():
    for attempt in (lambda: sym.find(1 / x < 1), lambda: sym.maximize(0.5 * x, x < 1)):
        with pytest.raises(eg.InputError):
            attempt()
    with pytest.raises(eg.InputError, match="real"):
        sym.maximize(k := sympy.Symbol("k", integer=True), 2 * k <= 3)
