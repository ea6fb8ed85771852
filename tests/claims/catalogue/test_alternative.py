"""The theorems of the alternative need no duality, and serve for any matrix of terms."""

import pytest
import sympy

import exactgame as eg
import proofs_checks
from exactgame import symbolic as sym
from exactgame.claims.catalogue.alternative import minimax, ville
from exactgame.symbolic.proving.algebra import judge


@pytest.mark.parametrize("size", [(1, 1), (1, 3), (3, 1), (3, 3)])
def test_villes_theorem_serves_for_a_matrix_of_products(size):
    lemma = ville(sym.unknowns("A", *size) * sym.unknowns("b") - sympy.ones(*size))
    verdict = judge(lemma, duality=False)
    assert verdict.outcome == "proved"
    assert verdict.certificate["claim"]["duality"] is False
    proofs_checks.verify(verdict.certificate)


def test_the_minimax_theorem_proves_nothing_false():
    A = sym.unknowns("A", 1, 2)
    assert eg.prove(A[0] <= A[1], lemmas=[minimax(A)], duality=False).outcome == "refuted"
