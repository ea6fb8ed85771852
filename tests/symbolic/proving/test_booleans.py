import pickle
import random
from itertools import product

import pytest
import sympy
from sympy import ITE, Abs, And, Eq, Equivalent, Implies, Max, Min, Ne, Not, Or, Piecewise, Xor

import exactgame as eg
import proofs_checks
from exactgame import symbolic as sym
from exactgame.verdicts.verdict import combine

a, b, c = sympy.symbols("a b c", real=True)
p, q = sympy.symbols("p q", positive=True)
n = sympy.Symbol("n", nonnegative=True)
k = sympy.Symbol("k", integer=True)

TRUE = [
    True,
    Implies((a < b) & (b < c), a < c),
    Eq(Max(a, b) + Min(a, b), a + b),
    Abs(a + b) <= Abs(a) + Abs(b),
    Eq(sympy.sign(a) * a, Abs(a)),
    Equivalent(a < b, a + c < b + c, 2 * a < 2 * b),
    Xor(a < b, Eq(a, b), a > b),
    ITE(a < b, Min(a, b) < b, Min(a, b) <= a),
    Piecewise((-a, a < 0), (a * a, a < 1), (2, True)) >= 0,
    p / (p + n + 1) < p / (p + n),
    Implies(a < 0, 1 / a < 0),
    Implies(Ne(a, 0), a**-2 > 0),
    Or(Eq(a, 1), Eq((a**2 - 1) / (a - 1), a + 1)),
    Eq(1 / (1 + 1 / p), p / (1 + p)),
    Piecewise((1 / a, a > 0), (0, True)) >= 0,
    Implies(p / q > 1, Max(p, q) / q > 1),
    sym.forall(p, a < a + p + b - Min(b, p)),
    2 * k < 2 * k + p + Abs(k),
]
FALSE = [
    Implies((a < b) & (a < c), b < c),
    Abs(a + b) < Abs(a) + Abs(b),
    Xor(a <= b, a >= b),
    Equivalent(a < b, 2 * a < 2 * b, a * c < b * c),
    Piecewise((1, a < 0), (0, a < 1), (2, True)) > 0,
    Ne(sympy.sign(a) + 1, 1),
    p / (p + n) < 1,
    Implies(Ne(a, 0), 1 / a > 0),
    Ne(2 * k, 1) & Ne(k, 3),
]


def falsifies(verdict, statement):
    values = verdict.counterexample.instance
    point = {s: sympy.Rational(values[s.name]) for s in statement.free_symbols}
    return statement.subs(point) is sympy.false


@pytest.mark.parametrize("statement", TRUE, ids=str)
def test_a_true_statement_gets_a_certificate(statement):
    verdict = pickle.loads(pickle.dumps(eg.prove(statement)))
    assert verdict.outcome == "proved"
    assert proofs_checks.verify(verdict.certificate).claim["counterexample"] is None


@pytest.mark.parametrize("statement", FALSE, ids=str)
def test_a_false_statement_gets_a_certified_counterexample(statement):
    verdict = eg.prove(statement)
    assert verdict.outcome == "refuted" and falsifies(verdict, statement)
    assert proofs_checks.verify(verdict.certificate).claim["counterexample"]


def test_random_linear_statements_agree_with_evaluation():
    generator, outcomes = random.Random(0), set()

    def term():
        x, y = generator.sample([a, b, a + b, a - 1, sympy.S.Zero], 2)
        return generator.choice([x, x, Max(x, y), Abs(x), Piecewise((x, y < 0), (y, True))])

    def formula(depth):
        if not depth:
            return generator.choice([sympy.Lt, sympy.Ge, Eq, Ne])(term(), term())
        join = generator.choice([Or, Or, And, Implies, Equivalent, Xor])
        return join(formula(depth - 1), formula(depth - 1))

    for statement in (formula(1) for _ in range(25)):
        verdict = eg.prove(statement)
        outcomes.add(verdict.outcome)
        if verdict.outcome == "refuted":
            assert falsifies(verdict, statement)
        else:
            assert verdict.outcome != "undecided"
            for x, y in product(map(sympy.S, (-1, 0, 1, 2)), repeat=2):
                assert statement.xreplace({a: x, b: y}) is sympy.true
    assert {"proved", "refuted"} <= outcomes


EMPTY = (a < b) & (b < a - 1)


@pytest.mark.parametrize(
    "statement",
    [
        Implies(EMPTY, c > 0),
        Or(Not(EMPTY), c > 0),
        Not(And(EMPTY, Not((c > 0) & (c < 1)))),
        Implies(a < b, Implies(b < a - 1, c > 0)),
        Implies(p < a, Implies(a < 0, c > 0)),
        Implies(EMPTY, c > 0) & Implies(EMPTY, c > 1),
        sym.hinted(c > 0, given=p < 0),
    ],
    ids=str,
)
def test_contradictory_premises_prove_nothing(statement):
    verdict = eg.prove(statement)
    assert verdict.outcome == "premise never met" and verdict.certificate is None


def test_a_premise_that_only_irrationals_meet_is_not_called_contradictory():
    verdict = eg.prove(Implies(Eq(a**2, 2), a**2 < 3))
    assert verdict.outcome == "proved" and "no point was found" in verdict.scope


def test_a_quantified_symbol_keeps_its_sign():
    assert eg.prove(sym.exists(p, p < a)).counterexample.instance["a"] <= 0


@pytest.mark.parametrize("count", [8, 25])
def test_many_denominators_do_not_hide_a_counterexample(count):
    total = sum(1 / (z + p) for z in sympy.symbols(f"z:{count}", positive=True))
    assert eg.prove(total > a).outcome == "refuted"


def test_any_names_will_do():
    names = (r"\beta_{1}", "beta_1", "é", "1", "max_1", "x", "x" * 80)
    symbols = [sympy.Symbol(name, real=True) for name in names]
    symbols += [sympy.Symbol("x", positive=True), sympy.Dummy("x", real=True)]
    verdict = eg.prove(Not(And(*(Eq(s, i + 1) for i, s in enumerate(symbols)), Max(a, 1) > 0)))
    values = verdict.counterexample.instance
    assert [values[name] for name in names[:5]] == [1, 2, 3, 4, 5]
    assert {values["x"], values["x_2"], values["x_3"]} == {6, 8, 9}
    assert proofs_checks.verify(verdict.certificate).claim["counterexample"]["beta_1"] == "2"


def test_an_open_case_speaks_of_the_users_symbols():
    alpha = sympy.Symbol(r"\hat{x}", real=True)
    verdict = eg.prove(Ne(alpha**2, 2))
    assert verdict.outcome == "undecided" and r"\hat{x}" in verdict.scope


def test_hints_help_and_are_not_trusted():
    statement = a**2 + b**2 + c**2 >= a * b + b * c + c * a
    assert eg.prove(statement, squares=[a - b, b - c, c - a]).outcome == "proved"
    assert eg.prove(a < b, lemmas=a < b, splits=a < 0).outcome == "refuted"
    assert eg.prove(a < p / q, lemmas=a < p / q).outcome == "refuted"


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: eg.prove(a < 0.1), "0.1.*not exact"),
        (lambda: eg.prove(sympy.Symbol("z") < 1), "declare 'z'"),
        (lambda: eg.prove(sympy.sin(a) < 2), r"sin\(a\)"),
        (lambda: eg.prove(Piecewise((1, a < 0)) > b), "no default"),
        (lambda: eg.prove(1 / (a - 1) < b), "denominator a - 1: may be zero, as at a = 1"),
        (lambda: eg.prove(Or(1 / a >= 0, 1 / a <= -b * b)), "denominator a"),
        (lambda: eg.prove(Piecewise((1 / a, a >= 0), (0, True)) >= 0), "denominator a"),
        (lambda: eg.prove(k <= k**2), "k: .*as real"),
        (lambda: eg.prove("a < b"), "expected a SymPy Boolean"),
        (lambda: eg.prove(a < b, squares=c), "c: is in a hint"),
        (lambda: eg.prove(a < b, hints=[a < b]), "no hint"),
    ],
)
def test_bad_input_is_refused_by_name(attempt, message):
    with pytest.raises(eg.InputError, match=message):
        attempt()


def test_a_conjunction_keeps_the_certificates_of_its_proofs():
    proofs = [eg.prove(statement) for statement in TRUE[1:3]]
    whole = combine([*proofs, eg.Verdict("sampled", "some games")])
    assert len(proofs_checks.verify(whole.certificate).claim["parts"]) == 2
    refuted = eg.prove(FALSE[0])
    assert combine([*proofs, refuted]).certificate == refuted.certificate
