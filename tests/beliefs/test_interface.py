"""Bad input, and results as values."""

import pickle

import flint
import pytest
import sympy

import exactgame as eg

U = [[3, 0], [0, 3], [2, 2]]
VACUOUS = eg.CredalSet.vacuous(2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: eg.CredalSet([]), "credal set: it is empty"),
        (lambda: eg.CredalSet([[]]), r"credal set\[0\]"),
        (lambda: eg.CredalSet(["1/2", "1/2"]), r"credal set\[0\]: expected a list"),
        (lambda: eg.CredalSet([[1, 0], [1]]), r"credal set\[1\]: expected 2 entries"),
        (lambda: eg.CredalSet([[1, 0], [1, 1]]), r"credal set\[1\].*sum"),
        (lambda: eg.CredalSet([[2, -1]]), r"credal set\[0\]\[1\]"),
        (lambda: eg.CredalSet([[0.1, 0.9]]), r"credal set\[0\]\[0\]"),
        (lambda: eg.CredalSet.vacuous(0), "outcomes: a credal set has 1 to"),
        (lambda: eg.CredalSet.vacuous(10**50), "outcomes: a credal set has 1 to"),
        (lambda: VACUOUS.lower([1, 2, 3]), "gamble: expected 2 entries"),
        (lambda: VACUOUS.upper([1, float("nan")]), r"gamble\[1\]"),
        (lambda: eg.IDM(0, VACUOUS), "beta: .*positive"),
        (lambda: eg.PDM(1, [1, 0]), r"rho\[1\]: .*use IDM"),
        (lambda: eg.IDM(1, VACUOUS).update([1]), "counts: expected 2 entries"),
        (lambda: eg.IDM(1, VACUOUS).update([1, -1]), r"counts\[1\]: must not be negative"),
        (lambda: eg.maximin([[1, 2, 3]], VACUOUS), "U has 3 columns"),
        (lambda: eg.best_replies([[1, 2], [3]], VACUOUS), r"U\[1\]"),
        (lambda: eg.best_replies(U, VACUOUS).belief(3), "row: 3 is out of range"),
        (lambda: [1, 1, 0] in eg.best_replies(U, VACUOUS), "strategy.*sum"),
        (lambda: eg.bayes_strategies(U, [1, 1]), "belief.*sum"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(eg.InputError, match=message):
        call()


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (VACUOUS, "CredalSet.vacuous(2)"),
        (eg.CredalSet([["1/3", "2/3"]]), "CredalSet(((1/3, 2/3),))"),
        (eg.IDM("1/2", VACUOUS), "IDM(beta=1/2, credal_set=CredalSet.vacuous(2))"),
        (eg.PDM(2, ["1/2", "1/2"]).update([0, 1]), "PDM(beta=3, rho=(1/3, 2/3))"),
        (eg.best_replies(U, VACUOUS), "BestReplies(pure=(0, 1, 2), admissible=False)"),
        (eg.maximin(U, [[1, 0]]), "Maximin(value=3, strategy=(1, 0, 0), belief=(1, 0))"),
    ],
)
def test_values_print_and_pickle(value, text):
    copy = pickle.loads(pickle.dumps(value))
    assert (copy, hash(copy), repr(copy)) == (value, hash(value), text)
    assert getattr(copy, "certificate", None) == getattr(value, "certificate", None)


def test_results_that_differ_only_in_their_supports_are_unequal():
    apart, together = eg.best_replies(U, VACUOUS), eg.best_replies([[0, 0]] * 3, VACUOUS)
    assert apart.pure == together.pure
    assert apart != together


def test_points_may_be_a_matrix_or_iterators():
    units = [[1, 0], [0, 1]]
    for points in sympy.Matrix(units), flint.fmpq_mat(units), map(iter, units):
        assert eg.CredalSet(points).points == ((1, 0), (0, 1))


def test_a_precise_model_is_frozen():
    with pytest.raises(AttributeError):
        eg.PDM(1, [1]).strength = 2
