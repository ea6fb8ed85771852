"""The premises of the maximin theorems can hold, at sizes where the prover finds no such point."""

import pytest
import sympy

from exactgame.claims.catalogue.qdc_learning.absorption_proofs import theorems


@pytest.mark.parametrize("size", theorems.only_maximin_stays_forced.sizes[-3:])
def test_a_dominant_profile_meets_them(size):
    def value(symbol):
        letter, *place = symbol.name.split("_")
        if letter in "AB":
            return sympy.Integer(int(place["AB".index(letter)] == "0"))
        return sympy.Rational(1, size[1]) if letter == "v" else sympy.Integer(1)

    strict = theorems.only_maximin_stays_forced.function(*size)
    _, weak, _ = theorems.forced_equilibrium_stays_forced.function(*size)
    for premise in {*strict.given, *weak.given}:
        assert premise.xreplace({s: value(s) for s in premise.free_symbols}) is sympy.true
