"""Theorems with proofs written by hand, and a forgery of each rule."""

import pytest

from proofs_checks import Rejected, verify
from proofs_checks.reading import Field
from proofs_checks.theorems import polynomials
from proofs_checks.theorems.case_splits import Case, inferred, refute
from proofs_checks.theorems.formulas import Exists, ForAll, both, negation
from proofs_checks.theorems.statements import formula
from proofs_checks.theorems.terms import term
from tests.checker.theorems_by_hand import (
    BY_SQUARE,
    ONE,
    POSITIVE,
    PROVED,
    SQUARE,
    SUM_OF_ALL,
    add,
    cases,
    theorem,
)

FALSE, TRUE = ["<", "0", "0"], ["<=", "0", "0"]
WEAK = ["<=", "0", "x"]
BELOW = ["forall", ["y"], ["<=", "y", "x"]]
ABOVE = ["exists", ["y"], ["<", "x", "y"]]


def true_or(statement, unknowns="", where=()):
    """Whatever the statement is, if it can be read."""
    proof = [add(0)]
    return theorem(unknowns, ["or", TRUE, statement], proof, where)


@pytest.mark.parametrize("name", PROVED)
def test_a_proof_by_hand(name):
    assert verify(PROVED[name]).kind == "theorem"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("sum", "For all real a, b, c: ((a < b) and (b < c)) implies (a < c)."),
        ("counterexample", "It is false at x = 1/2 that x <= (x ^ 2)."),
        ("obtain", "It holds that (forall y: 0 <= (y ^ 2))."),
        ("max is attained", "For all real x: z <= x, where z = max(x)."),
        (
            "quotient",
            "For all real x: (x * y) <= 1, where y = 1 / x, and a quotient is 0 if its divisor is.",
        ),
        (
            "unfold",
            "It holds that admissible(U, p), where U = [[1], [0]], p = [1, 0]. "
            "The proof uses linear programming duality.",
        ),
    ],
)
def test_the_statement_in_words(name, words):
    assert str(verify(PROVED[name])) == words


def test_signs_and_fractions_read_as_they_were_meant():
    powers = ["=", ["+", ["^", "-2", 2], ["^", "2/3", 0], "-1/2"], ["+", "0"]]
    words = str(verify(true_or(powers)))
    assert words == "It holds that (0 <= 0) or ((((-2) ^ 2) + ((2/3) ^ 0) + -1/2) = +(0))."
    halved = theorem("", TRUE, [add(1)], [["y", ["/", "1", "2/3"]]])
    assert "y = 1 / (2/3)" in str(verify(halved))
    refuted = theorem("", FALSE, [add(0)], counterexample={})
    assert str(verify(refuted)) == "It is false that 0 < 0."


# Each statement is false, and each proof would be accepted but for one rule.
FORGERIES = {
    "weak signs": (
        theorem(
            "abc",
            ["implies", ["and", ["<=", "a", "b"], ["<=", "b", "c"]], ["<", "a", "c"]],
            SUM_OF_ALL,
        ),
        "no summand is certainly positive",
    ),
    "no summand": (theorem("", FALSE, [add()]), "no summand"),
    "a square may vanish": (theorem("x", ["<", "0", ["^", "x", 2]], [BY_SQUARE]), "no summand"),
    "one weak factor": (
        theorem("", ["implies", ["<", "0", "1"], FALSE], [add(["1", [0, 1]])]),
        "no summand",
    ),
    "an equation is not strict": (
        theorem("", ["=", "0", "0"], [add(0)], counterexample={}),
        "no summand",
    ),
    "zero multiple": (theorem("", FALSE, [add(["0", []])]), "a positive number"),
    "negative multiple": (theorem("", FALSE, [add(ONE, ["-1", []])]), "a positive number"),
    "unknown multiple": (theorem("x", WEAK, [add(0, ["x", []])]), "a numeral"),
    "a remainder": (theorem("x", WEAK, [add(0)]), "do not add up"),
    "a root counts twice": (theorem("x", WEAK, [BY_SQUARE]), "do not add up"),
    "two roots": (theorem("", FALSE, [add(ONE, ["1", [], "-1", "1"])]), "perhaps a root"),
    "no factors": (theorem("", FALSE, [add(["1"])]), "perhaps a root"),
    "a disjunction as a sign": (theorem("", ["and", TRUE, FALSE], [add(0)]), "kind Sign"),
    "a missing case": (theorem("", ["and", TRUE, FALSE], [cases(0, add(1))]), "2 entries"),
    "an open case": (theorem("", ["and", TRUE, FALSE], [["cases", 0, [[add(1)], []]]]), "closes"),
    "a sibling's hypothesis": (
        theorem("", ["and", TRUE, FALSE], [cases(0, add(1), add(2))]),
        "an index from 0 to 1",
    ),
    "cases of a sign": (theorem("", FALSE, [cases(0)]), "kind Some"),
    "no closing step": (theorem("", FALSE, [["let", ["x", ["max", "0"]]]]), "expected one of"),
    "an unproved lemma": (theorem("", FALSE, [["have", FALSE, [add(1)]], add(1)]), "no summand"),
    "a lemma's denial stays inside": (
        theorem("", FALSE, [["have", TRUE, [add(1)]], add(1)]),
        "no summand",
    ),
    "a lemma's names stay inside": (
        theorem(
            "",
            FALSE,
            [
                ["have", TRUE, [["let", ["v", ["vector", "0"]]], add(1)]],
                ["let", ["U", ["matrix", "v"]]],
                add(0),
            ],
        ),
        "a vector that is not empty",
    ),
    "a case's names stay inside": (
        theorem(
            "",
            ["and", TRUE, FALSE],
            [["cases", 0, [[["let", ["x", ["max", "0"]]], add(1)], [add(["x", [1]])]]]],
        ),
        "stands for nothing",
    ),
    "one side of an equation": (
        theorem("", ["=", "1", "0"], [cases(0, add(1, ONE), add(1, ONE))]),
        "do not add up",
    ),
    "the other side": (
        theorem("", ["=", "0", "1"], [cases(0, add(1, ONE), add(1, ONE))]),
        "do not add up",
    ),
    "an old name as a witness": (theorem("x", BELOW, [["obtain", 0, ["x"]], add(1)]), "in use"),
    "one witness for two": (
        theorem("", ["forall", ["x", "y"], ["<=", "y", "x"]], [["obtain", 0, ["z", "z"]], add(1)]),
        "in use",
    ),
    "a chosen witness": (theorem("x", BELOW, [["apply", 0, ["x"]], add(1)]), "kind ForAll"),
    "a witness of a universal": (
        theorem("", ["exists", ["y"], FALSE], [["obtain", 0, ["y"]], add(1)]),
        "kind Exists",
    ),
    "too few witnesses": (theorem("x", BELOW, [["obtain", 0, []], add(1)]), "1 entries"),
    "too few terms": (theorem("x", ["not", BELOW], [["apply", 0, []], add(1)]), "1 entries"),
    "an instance with a free name": (
        theorem("x", ABOVE, [["apply", 0, ["y"]], add(1)]),
        "stands for nothing",
    ),
    "an instance is not captured": (
        theorem(
            "",
            ["exists", ["x"], BELOW],
            [["let", ["y", ["max", "0"]]], ["apply", 0, ["y"]], ["obtain", 3, ["z"]], add(4)],
        ),
        "do not add up",
    ),
    "a name defined twice": (
        theorem("x", WEAK, [["let", ["x", ["max", "0"]]], add(0, 1)]),
        "in use",
    ),
    "a counterexample's name redefined": (
        theorem("x", WEAK, [["let", ["x", ["max", "-1"]]], add(0)], counterexample={"x": "0"}),
        "in use",
    ),
    "a circular definition": (
        theorem("", FALSE, [add(0, ONE)], [["x", ["max", ["+", "x", "1"]]]]),
        "stands for nothing",
    ),
    "the largest of nothing": (theorem("", FALSE, [cases(0)], [["x", ["max"]]]), "a term"),
    "dividing by zero": (
        theorem("", FALSE, [cases(0, add(["-1", [3]], ONE), add(2))], [["x", ["/", "1", "0"]]]),
        "no summand",
    ),
    "an empty disjunction": (theorem("", ["or"], [add(0)]), "an index"),
    "half an equivalence": (
        theorem("", ["iff", FALSE, TRUE], [cases(0, add(1), add(1))]),
        "no summand",
    ),
    "unfolding a sign": (theorem("", FALSE, [["unfold", 0, "duality"], add(1)]), "kind Condition"),
    "a step with more arguments": (theorem("", FALSE, [["let", 0, 0], add(0)]), "1 arguments"),
    "no counterexample": (theorem("x", WEAK, [add(0)], counterexample={"x": "0"}), "no summand"),
    "half a counterexample": (theorem("x", WEAK, [add(0)], counterexample={}), "exactly the keys"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery(name):
    forged, reason = FORGERIES[name]
    with pytest.raises(Rejected, match=reason):
        verify(forged)


@pytest.mark.parametrize("name", ["sum", "unfold"])
def test_the_claim_says_whether_duality_is_used(name):
    claim = {"counterexample": None, "duality": name != "unfold"}
    with pytest.raises(Rejected, match="the proof says otherwise"):
        verify({**PROVED[name], "claim": claim})


EYE = ["matrix", ["vector", "1", "0"], ["vector", "0", "1"]]
SEEN, CAUTIOUS = ["vector", "1", "1"], ["maximin", "1", EYE]
PLAYABLE = ["playable", EYE, CAUTIOUS, SEEN, "0", "0"]
ABSORBED = ["absorbed", EYE, EYE, CAUTIOUS, CAUTIOUS, SEEN, SEEN, "0", "0"]
DUALITY, ABSORPTION = "linear programming duality", "the theorem of absorption"


@pytest.mark.parametrize(
    ("condition", "part", "form", "theorems"),
    [
        (["admissible", EYE, SEEN], -1, "definition", set()),
        (["admissible", EYE, SEEN], -1, "duality", {DUALITY}),
        (ABSORBED, -1, "definition", set()),
        (ABSORBED, -1, "duality", {ABSORPTION}),
        (PLAYABLE, -2, "definition", {DUALITY}),
        (PLAYABLE, -1, "definition", {DUALITY}),
    ],
)
def test_the_theorems_that_a_proof_rests_on(condition, part, form, theorems):
    stated, false = (formula(Field(f, ""), {}) for f in (condition, FALSE))
    unfolded = Case({}).assuming(stated).hypotheses[part]
    inside = [["unfold", 1, form], add(0)]
    for fact in unfolded, negation(unfolded):
        case = Case({}).assuming(both(false, fact))
        for proof in inside, [["have", TRUE, inside], add(0)]:
            assert refute(case, Field(proof, "")) == theorems


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ([], "an operator"),
        (5, "a list"),
        (["<", "0"], "2 arguments"),
        (["xor", TRUE, TRUE], "expected one of"),
        (["<", "0", "v"], "not a vector"),
        (["<", "0", ["^", "x", -1]], "an index"),
        (["<", "0", ["^", "x", 1001]], "an index"),
        (["exists", ["x"], TRUE], "in use"),
        (["exists", ["1"], TRUE], "a name"),
        (["exists", [1], TRUE], "a name"),
        (["exists", ["y\n"], TRUE], "a name"),
        (["exists", ["y"], ["<", "y", "<b>"]], "a numeral"),
        (["mixture", "x"], "a vector"),
        (["mixture", "U"], "a vector"),
        (["admissible", "x", "v"], "a matrix"),
        (["admissible", "v", "v"], "a matrix"),
        (["admissible", ["matrix", "v", SEEN], SEEN], "rows of one length"),
    ],
)
def test_what_no_step_opens_is_read_too(statement, reason):
    where = [["v", ["vector", "x"]], ["U", ["matrix", "v"]]]
    with pytest.raises(Rejected, match=reason):
        verify(true_or(statement, "x", where))


@pytest.mark.parametrize(("form", "kind"), [("definition", ForAll), ("duality", Exists)])
def test_unfolding_gives_the_form_that_was_named(form, kind):
    case = Case({}).assuming(formula(Field(["admissible", EYE, SEEN], ""), {}))
    after = inferred(case, "unfold", Field([3, form], "").items())
    assert isinstance(after.hypotheses[-1], kind)


def test_a_name_that_is_bound_elsewhere_may_be_a_witness():
    statement = ["forall", ["x"], ["forall", ["y"], TRUE]]
    proof = [["let", ["y", ["vector", "0"]]], ["obtain", 0, ["x"]], ["obtain", 1, ["z"]], add(2)]
    assert verify(theorem("", statement, proof)).kind == "theorem"


def test_the_value_of_a_game_is_secured():
    proof = [["obtain", 0, ["p"]], add(2, 5, ["3", [4]])]
    proved = theorem("", ["<=", "v", "3"], proof, [["v", ["value", ["matrix", ["vector", "3"]]]]])
    assert str(verify(proved)) == "It holds that v <= 3, where v = value([[3]])."


def test_an_unknown_is_a_monomial():
    assert term(Field(["^", "x", 2], ""), {"x": polynomials.unknown("x")}).terms == {("x", "x"): 1}


def nested(wrap, inside, depth):
    for _ in range(depth):
        inside = wrap(inside)
    return inside


def tower(base, height):
    return ["<", "0", nested(lambda t: ["^", t, 1000], base, height)]


def iffs(depth):
    return nested(lambda f: ["iff", ["not", ["and", f]], POSITIVE], POSITIVE, depth)


def table(rows, columns):
    U = ["matrix", *[["vector", *["0"] * columns]] * rows]
    return ["optimal_strategy", U, ["vector", *["0"] * rows]]


@pytest.mark.parametrize(
    ("within", "past"),
    [
        (tower("x", 1), tower("x", 3)),
        (tower("2", 1), tower("3", 4)),
        (iffs(10), iffs(11)),
        (iffs(3), ["iff", TRUE, ["exists", ["y"], iffs(10)]]),
        (table(100, 1), table(101, 1)),
        (table(1, 100), table(1, 101)),
        (nested(lambda f: ["not", f], SQUARE, 100), nested(lambda f: ["not", f], SQUARE, 5000)),
    ],
    ids=["degree", "digits", "iff", "quantified iff", "rows", "columns", "depth"],
)
def test_a_short_statement_cannot_ask_for_a_huge_job(within, past):
    verify(true_or(within, "x"))
    with pytest.raises(Rejected, match="too large to check"):
        verify(true_or(past, "x"))


def test_the_cost_of_a_product(monkeypatch):
    """x times 2^61 costs 2 * 1, that times 2 costs 2 * 1, and that times x + 1 costs 3 * 3."""
    statement = true_or(["<", "0", ["*", "x", str(2**61), "2", ["+", "x", "1"]]], "x")
    monkeypatch.setattr(polynomials, "MAX_PRODUCT_COST", 13)
    verify(statement)
    monkeypatch.setattr(polynomials, "MAX_PRODUCT_COST", 12)
    with pytest.raises(Rejected, match="a product is too long"):
        verify(statement)


def test_running_out_of_stack(monkeypatch):
    def exhausted(*_):
        raise RecursionError

    monkeypatch.setattr("proofs_checks.theorems.theorem.refute", exhausted)
    with pytest.raises(Rejected, match="nested too deeply"):
        verify(PROVED["sum"])
