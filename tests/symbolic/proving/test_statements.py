import pickle
import random
import subprocess
import sys
from fractions import Fraction

import pytest
import sympy
from sympy import Rational, exp, gamma, log

import proofs_checks
from exactgame.errors import InputError
from exactgame.symbolic.proving.analysis.regions import Region, Unproved
from exactgame.symbolic.proving.analysis.rules import establish
from exactgame.symbolic.proving.prover import prove
from exactgame.symbolic.proving.statements import at_most, equal, less

x, y = sympy.symbols("x y", real=True)
u, v = sympy.symbols("u v", nonnegative=True)
p, q = sympy.symbols("p q", positive=True)
k = sympy.Symbol("k", integer=True, nonnegative=True)

TRUE = [
    equal((p**2 - q**2) / (p + q), p - q),
    equal(gamma(p + 2), p * (p + 1) * gamma(p)),
    equal(log(p**x * q), x * log(p) + log(q)),
    equal(p ** (2 * x + 1), p * p ** (x + y) * p ** (x - y)),
    at_most(2 * x * y, x**2 + y**2),
    at_most(u**2, u).given(at_most(u, 1)),
    less(0, 1 / x).given(less(0, x)),
    at_most(1 + x, exp(x)).along(x, 0),
    at_most(log(p), p - 1).along(p, 1),
    at_most(log(1 + u), u - u**2 / 2 + u**3 / 3).along(u, 0),
]
FALSE = [
    less(0, u),
    less(2 * x * y, x**2 + y**2),
    at_most(0, x**3),
    at_most(u**2, u),
    at_most(0, log(p)),
    equal(gamma(p + 1), gamma(p)),
    equal(log(p + q), log(p) + log(q)),
    equal(p**x * q**y, (p * q) ** x),
    less(log(1 + u), u).along(u, 0),
    # Each of these would follow if a hint were trusted.
    at_most(1, u).using(at_most(1, u)),
    at_most(1, u).using(at_most(1, u).given(at_most(1, u))),
    at_most(u, 0).using(at_most(0, u), -1),
    less(0, u * p).using(less(0, p), u),
    at_most(1, u).along(u, 1),
    at_most(1, p).along(p, 1),
    at_most(u + 1, 2 * u).along(u, 0),
    # The slope is positive where the hypothesis holds, but not on the way there.
    at_most(2 * u, u**2).given(at_most(1, u)).along(u, 0),
]
UNDEFINED = [
    equal((x**2 - 1) / (x - 1), x + 1),
    equal(1 / u, 1 / u),
    at_most(0, 1 / (1 + 1 / u)),
    equal(log(x), log(x)),
    equal(x**u, x**u),
    less(0, gamma(u)),
]


@pytest.mark.parametrize("statement", TRUE, ids=str)
def test_a_true_statement_is_proved(statement):
    assert prove(statement).outcome == "proved"


@pytest.mark.parametrize("statement", FALSE, ids=str)
def test_a_false_statement_is_refuted_at_a_point_that_breaks_it(statement):
    verdict = pickle.loads(pickle.dumps(prove(statement)))
    assert verdict.outcome == "refuted"
    point = {s: verdict.counterexample.instance.get(s.name, 0) for s in (x, y, u, v, p, q)}
    assert int(sympy.sign(statement.gap.subs(point))) not in statement.allowed
    assert all(int(sympy.sign(h.gap.subs(point))) in h.allowed for h in statement.hypotheses)


@pytest.mark.parametrize("statement", UNDEFINED, ids=str)
def test_a_statement_that_is_undefined_somewhere_is_undecided(statement):
    assert prove(statement).outcome == "undecided"


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        (at_most(k, k**2), "as real"),  # true of whole numbers, so 1/2 is no witness
        (at_most(log(1 + u), u), "no rule gives"),
        (at_most(sympy.sin(x), 1), "no rule for sin"),
        (at_most(0, (u + v) ** 10**9), "exponent"),
        (less(0, p).given(less(log(p), -(10**9))), "no point"),
    ],
)
def test_a_failed_proof_without_a_witness_is_undecided(statement, reason):
    verdict = prove(TRUE[0], statement)
    assert verdict.outcome == "undecided" and not verdict and reason in verdict.scope


def test_contradictory_hypotheses_are_reported():
    for statement in less(u, 0).given(less(u, 0)), less(0, p).given(less(exp(x), 0)):
        assert prove(statement).outcome == "premise never met"


def test_only_what_algebra_proves_has_a_certificate():
    algebraic, analytic = TRUE[0], TRUE[8]
    assert "1 / " in proofs_checks.verify(prove(algebraic).certificate).statement
    for verdict in prove(analytic), prove(algebraic, analytic):
        assert verdict.outcome == "proved" and verdict.certificate is None
        assert "mean value theorem" in str(verdict) and "logarithms" in str(verdict)


def test_a_refutation_outranks_an_undecided_statement():
    assert prove(UNDEFINED[0], FALSE[0]).outcome == "refuted"


def test_the_signs_found_hold_at_every_point():
    generator, narrowed = random.Random(1), 0

    def draw(depth):
        if depth == 0:
            return generator.choice([x, u, v, p, sympy.S.One])
        a, b = draw(depth - 1), draw(generator.randrange(depth))
        return generator.choice([a + b, a - b, a * b, a * a, a / (1 + b * b)])

    for _ in range(30):
        hypothesis, expression = generator.choice([at_most, less])(draw(1), draw(1)), draw(2)
        try:
            signs = Region([hypothesis], set()).signs(expression)
        except Unproved:
            continue
        for _ in range(8):
            ranges = {x: (-2, 2), u: (0, 2), v: (0, 2), p: (1, 3)}
            point = {s: Rational(generator.randint(*ends), 2) for s, ends in ranges.items()}
            if int(sympy.sign(hypothesis.gap.xreplace(point))) in hypothesis.allowed:
                assert int(sympy.sign(expression.xreplace(point))) in signs
                narrowed += len(signs) < 3
    assert narrowed > 20


def test_the_rules_alone_prove_nothing_false():
    for statement in FALSE:
        with pytest.raises(Unproved):
            establish(statement, set())


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: at_most("print(1)", 1), "expected a SymPy expression"),
        (lambda: at_most(0.5 * u, u), "not exact"),
        (lambda: at_most(0, sympy.Symbol("z") ** 2), "declare 'z'"),
        (lambda: prove(x + 1), "made by equal, at_most or less"),
        (lambda: prove(equal(x, sympy.Symbol("x", positive=True))), "in two ways"),
        (lambda: prove(), "at least one"),
        (lambda: bool(less(1, 0)), "passed to prove"),
        (lambda: less(0, x).given(equal(x, 1)), "substitute"),
        (lambda: less(0, x).given(less(0, x).given(less(0, y))), "side by side"),
        (lambda: less(0, x).along(x, x + Fraction(1, 2)), "does not depend"),
    ],
)
def test_bad_input_is_refused(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()


def test_long_numbers_are_decided_and_printed():
    huge = 10**5000
    assert "1" + "0" * 5000 in str(prove(at_most(u / huge, huge * u)))
    assert prove(at_most(huge * u, u)).outcome == "refuted"


def test_sympy_is_loaded_only_by_a_proof():
    code = "import sys, exactgame.claims.catalogue.algebra.proofs; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_long_scope_is_printed_whole_on_short_lines():
    scope = ", ".join(["all 2x2 zero-sum games"] * 40)
    printed = str(prove(at_most(0, u), scope=scope))
    assert max(map(len, printed.splitlines())) <= 100
    assert printed.split() == ["proved:", *scope.split()]


def test_a_number_of_any_length_is_compared_and_printed():
    verdict = prove(at_most(1, Fraction(10**5000, 3)))
    assert str(verdict).split() == ["proved:", "1", "<=", "1" + "0" * 5000 + "/3"]
