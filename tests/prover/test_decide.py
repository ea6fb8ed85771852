"""The proof search, against Z3 and against statements whose truth is known."""

import operator
import subprocess
import sys
from fractions import Fraction
from functools import reduce
from random import Random

import pytest
import z3

import exactgame as eg
import proofs_checks
from benchmarks.theorems import THEOREMS
from exactgame.budget import time_limit
from exactgame.errors import InputError, OutOfTime
from exactgame.prover.decide import decide, refute, satisfy
from exactgame.prover.theorems import (
    Lemma,
    OpenCase,
    Proof,
    Refutation,
    Script,
    Split,
    Square,
    Theorem,
    Witness,
)
from exactgame.prover.trees import words
from proofs_checks.reading import Field
from proofs_checks.theorems import case_splits
from proofs_checks.theorems.formulas import Condition, Exists, ForAll, Some
from proofs_checks.theorems.theorem import opposite

Z3 = {
    "+": lambda *terms: reduce(operator.add, terms),
    "*": lambda *terms: reduce(operator.mul, terms),
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "iff": operator.eq,
    "and": z3.And,
    "or": z3.Or,
    "not": z3.Not,
    "implies": z3.Implies,
}


def in_z3(syntax):
    if isinstance(syntax, str):
        return z3.Real(syntax) if syntax[0].isalpha() else z3.RealVal(syntax)
    head, *rest = syntax
    if head in ("exists", "forall"):
        quantifier = z3.Exists if head == "exists" else z3.ForAll
        return quantifier([z3.Real(name) for name in rest[0]], in_z3(rest[1]))
    return Z3[head](*map(in_z3, rest))


def random_formula(random, names, depth, degree=1, quantifiers=0):
    if depth == 0:
        terms = [
            ["*", str(random.choice([-2, -1, 1, 2])), *random.choices(names, k=k)]
            for k in (random.randint(1, degree), 1, 0)[: random.randint(1, 3)]
        ]
        return [random.choice(["<", "<=", "<=", "="]), ["+", *terms], "0"]
    if quantifiers and random.random() < 0.6:
        bound = f"u{quantifiers}"
        body = random_formula(random, [*names, bound, bound], depth, degree, quantifiers - 1)
        return [random.choice(["exists", "forall"]), [bound], body]
    parts = [random_formula(random, names, depth - 1, degree) for _ in range(2)]
    return [random.choice(["and", "or", "or", "implies", "implies", "iff"]), *parts]


def agrees_with_z3(statement, names):
    verdict = decide(Theorem(tuple(names), statement))
    if isinstance(verdict, OpenCase):
        return verdict
    proofs_checks.verify(verdict.certificate)
    solver = z3.Solver()
    solver.add(z3.Not(in_z3(statement)))
    if isinstance(verdict, Refutation):
        solver.add([z3.Real(x) == z3.RealVal(str(v)) for x, v in verdict.point.items()])
    assert solver.check() == (z3.unsat if isinstance(verdict, Proof) else z3.sat), statement
    return verdict


@pytest.mark.parametrize(("degree", "quantifiers"), [(1, 0), (1, 2), (2, 0)])
def test_random_formulas_agree_with_z3(degree, quantifiers):
    random, kinds = Random(degree + 10 * quantifiers), set()
    for _ in range(16):
        statement = random_formula(random, ["x", "y"], 2 if quantifiers else 3, degree, quantifiers)
        kinds.add(type(agrees_with_z3(statement, "xy")))
    assert kinds == {Proof, Refutation}


@pytest.mark.parametrize("title", THEOREMS)
def test_the_game_theorems_hold(title):
    assert eg.prove(THEOREMS[title](2)).outcome == "proved"


def times(*factors):
    return ["*", *factors]


def given(*formulas):
    return ["implies", ["and", *formulas[:-1]], formulas[-1]]


def positive(term):
    return ["<", "0", term]


TRUE = {
    "squares": ["<=", times("2", "x", "y"), ["+", times("x", "x"), times("y", "y")]],
    "three squares": [
        "<=",
        ["+", times("x", "y"), times("y", "z"), times("x", "z")],
        ["+", times("x", "x"), times("y", "y"), times("z", "z")],
    ],
    "no zero divisors": given(
        ["=", times("x", "y"), "0"], ["or", ["=", "x", "0"], ["=", "y", "0"]]
    ),
    "three factors": given(*map(positive, "xyz"), positive(times("x", "y", "z"))),
    "high degree": given(positive("x"), positive(["+", ["^", "x", 31], ["^", "y", 40]])),
    "cubes": given(["<", "x", "y"], ["<", ["^", "x", 3], ["^", "y", 3]]),
    "strict average": given(
        ["mixture", ["vector", "p", "q"]],
        positive("x"),
        positive("y"),
        positive(["+", times("p", "x"), times("q", "y")]),
    ),
    "density": given(["<", "x", "y"], ["exists", ["u"], ["and", ["<", "x", "u"], ["<", "u", "y"]]]),
}


@pytest.mark.parametrize("name", TRUE)
def test_true_statements_are_proved_unaided(name):
    assert isinstance(decide(Theorem(tuple("xyzpq"), TRUE[name])), Proof)


def test_a_sum_of_thirty_absolute_values_has_a_short_proof():
    xs, sizes = [f"x{i}" for i in range(30)], [f"a{i}" for i in range(30)]
    where = tuple((a, ["max", x, times("-1", x)]) for a, x in zip(sizes, xs))
    box = [["and", ["<=", "-1", x], ["<=", x, "1"]] for x in xs]
    verdict = decide(Theorem(tuple(xs), given(*box, ["<=", ["+", *sizes], "30"]), where))
    assert list(words(verdict.certificate["evidence"]["proof"])).count("identity") <= 61


def test_a_counterexample_is_small_and_an_irrational_one_is_said_to_be():
    assert decide(Theorem(("x",), ["<", "0", times("x", "x")])).point == {"x": 0}
    assert "irrational" in decide(Theorem(("x",), ["not", ["=", times("x", "x"), "2"]])).advice
    assert satisfy(Theorem(("x",), ["=", times("49", "x", "x"), "25"]))["x"] ** 2 == Fraction(
        25, 49
    )
    assert satisfy(Theorem(("x",), ["<", "x", "x"])) is None


U = ["matrix", ["vector", "a", "b"], ["vector", "c", "d"]]
FIRST = ["admissible", U, ["vector", "1", "0"]]


def test_conditions_are_refuted_and_proved_without_needless_duality():
    point = decide(Theorem(tuple("abcd"), FIRST)).point
    assert point["a"] <= point["c"] and point["b"] <= point["d"]
    undominated = given(FIRST, ["<", "a", "c"], ["<", "d", "b"])
    for duality in (True, False):
        verdict = decide(Theorem(tuple("abcd"), undominated), duality=duality)
        assert verdict.certificate["claim"]["duality"] is False


def test_hints_help_and_wrong_ones_do_no_harm():
    product = Theorem(("x", "y"), ["exists", ["u"], ["=", times("u", "x"), times("x", "x", "y")]])
    assert isinstance(decide(product, [Witness((times("x", "y"),))]), Proof)
    wrong = [Lemma(positive("x")), Split(positive("y")), Square("x"), Witness(("1",))]
    assert isinstance(decide(Theorem(("x", "y"), TRUE["squares"]), wrong), Proof)
    assert isinstance(decide(Theorem(("x", "y"), positive("x")), wrong), Refutation)
    with pytest.raises(InputError, match="stands for nothing"):
        decide(product, [Split(positive("t"))])


def test_a_script_takes_steps_by_handle():
    def halve(goal):
        [u], _ = goal.obtain(goal.the(Exists))
        holds, fails = goal.split(["<", u, "1"])
        for case, small in ((holds, u), (fails, "1")):
            lemma = case.have(["<=", times(small, small), u])
            case.apply(case.the(ForAll), [small])
            assert lemma
            assert case.finish()

    small = ["exists", ["v"], ["and", positive("v"), ["<=", times("v", "v"), "x"]]]
    statement = given(["exists", ["u"], ["and", positive("u"), ["<=", "u", "x"]]], small)
    assert isinstance(decide(Theorem(("x",), statement), [Script(halve)]), Proof)
    with pytest.raises(InputError, match="kind Exists"):
        decide(Theorem(("x",), statement), [Script(lambda goal: goal.obtain(goal.the(ForAll)))])


def test_refute_closes_a_case_of_the_checker():
    case = opposite(Field(Theorem(("x", "y"), TRUE["density"]).problem(), ""), Field(None, ""))
    assert case_splits.refute(case, Field(refute(case), "proof")) == set()


def test_limits_leave_the_statement_open():
    many = tuple(f"x{i}" for i in range(200))
    assert "unknowns" in decide(Theorem(many, positive("x0"))).case
    assert "degree" in decide(Theorem(("x",), positive(["^", "x", 500]))).case
    assert "terms" in decide(Theorem(many[:40], positive(["^", ["+", *many[:40]], 40]))).case
    with time_limit(0), pytest.raises(OutOfTime):
        decide(Theorem(("x", "y"), TRUE["squares"]))


def test_a_plain_linear_proof_does_not_load_z3():
    program = (
        "import sys; from exactgame.prover.decide import decide, Theorem;"
        "decide(Theorem(('x',), ['<', 'x', ['+', 'x', '1']])).certificate;"
        "assert 'z3' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_chain_of_choices_is_proved_link_by_link():
    x, y = ([f"{name}{i}" for i in range(15)] for name in "xy")
    links = [
        ["or", ["and", ["<=", a, via], ["<=", via, b]], ["<=", ["+", a, "1"], b]]
        for a, via, b in zip(x, y, x[1:])
    ]
    verdict = decide(Theorem((*x, *y), given(*links, ["<=", x[0], x[-1]])))
    assert list(words(verdict.certificate["evidence"]["proof"])).count("identity") <= 2 * 14 + 1


def test_a_witness_may_be_a_quotient():
    inverse = ["exists", ["u"], ["=", times("u", "x"), "1"]]
    assert isinstance(decide(Theorem(("x",), given(positive("x"), inverse))), Proof)
    assert decide(Theorem(("x",), inverse)).point == {"x": 0}


def test_a_script_unfolds_and_splits():
    def script(goal):
        goal.unfold(goal.the(Condition))
        goal.apply(goal.the(ForAll), ["0", "1"])
        assert all(case.finish() for case in goal.cases(goal.the(Some)))

    undominated = Theorem(tuple("abcd"), given(FIRST, ["<", "a", "c"], ["<", "d", "b"]))
    assert isinstance(decide(undominated, [Script(script)], duality=False), Proof)
    dual = Script(lambda goal: goal.unfold(goal.the(Condition), "duality"))
    with pytest.raises(InputError, match="must not use duality"):
        decide(undominated, [dual], duality=False)
