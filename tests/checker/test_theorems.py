"""Theorems with proofs written by hand, and a forgery of each rule."""

import pytest

from proofs_checks import Rejected, verify


def theorem(unknowns, statement, proof, where=(), counterexample=None, duality=False):
    problem = {"unknowns": list(unknowns), "where": list(where), "statement": statement}
    return {
        "version": 1,
        "problem": {"kind": "theorem", **problem},
        "claim": {"counterexample": counterexample, "duality": duality},
        "evidence": {"proof": proof},
    }


TRANSITIVE = ["implies", ["and", ["<", "a", "b"], ["<", "b", "c"]], ["<", "a", "c"]]
SUM_OF_ALL = [["identity", ["1", [0]], ["1", [1]], ["1", [2]]]]


def test_order_is_transitive():
    proved = verify(theorem("abc", TRANSITIVE, SUM_OF_ALL))
    assert str(proved) == "For all real a, b, c: ((a < b) and (b < c)) implies (a < c)."


def test_a_sum_of_weak_inequalities_contradicts_nothing():
    false = ["implies", ["and", ["<=", "a", "b"], ["<=", "b", "c"]], ["<", "a", "c"]]
    with pytest.raises(Rejected, match="no summand is certainly positive"):
        verify(theorem("abc", false, SUM_OF_ALL))


def test_a_counterexample():
    proof = [["identity", ["1", [0]], ["1/4", []]]]
    proved = verify(theorem("x", ["<=", "x", ["^", "x", 2]], proof, counterexample={"x": "1/2"}))
    assert str(proved) == "It is false at x = 1/2 that x <= (x ^ 2)."
