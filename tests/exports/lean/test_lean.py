"""Lean judges the exports. Most of its time goes to the fixed lemmas, so the kinds share a run."""

import os
from fractions import Fraction

import pytest

import exactgame as eg
from exactgame import symbolic as sym
from tests.exports.lean.drawn import games, learning, theorems
from tests.exports.lean.running import assert_accepted, assert_judged, needs_lean

slow = pytest.mark.skipif(not os.environ.get("EXACTGAME_SLOW"), reason="slow: set EXACTGAME_SLOW=1")


@needs_lean
def test_lean_proves_true_claims_of_each_kind_and_no_false_one():
    true, false = zip(*games.few_pairs(seed=3), *learning.few_pairs())
    proved, forged = theorems.of_algebra(seed=15)
    assert_judged([*true, *proved], [*false, *forged])


@needs_lean
def test_lean_accepts_a_file_with_long_rows_and_huge_numerals():
    wide = [[j % 7 for j in range(40)], [Fraction(-(7**10000) - 1, 3), *range(39)]]
    assert_accepted(eg.to_lean(eg.minimax(eg.Game(wide))))


@slow
@needs_lean
def test_lean_judges_each_form_of_evidence(monkeypatch):
    monkeypatch.setattr("exactgame.exports.lean.learning.PIECE", 2)
    assert_judged(*zip(*games.pairs(seed=1), *learning.pairs()))


@slow
@needs_lean
def test_lean_judges_theorems_about_games_and_learners():
    assert_judged(*theorems.of_games())


ALONE = {
    "lp": lambda: eg.solve_lp(eg.value_program(learning.GAME)),
    "equilibrium": lambda: eg.check_equilibrium(learning.GAME, [1, 0], [0, 1]),
    "admissibility": lambda: eg.check_admissible(games.HEDGED, [0, 0, 0, 0, 1]),
    "best_reply": lambda: eg.best_replies(games.HEDGED, eg.CredalSet.vacuous(2)),
    "history": lambda: eg.check_history(learning.GAME, *[learning.PRECISE] * 2, [(0, 0)]),
    "absorption": lambda: learning.after(10),
    "algebra": lambda: eg.prove(theorems.x**2 >= 0),
    "value": lambda: eg.prove(sym.value([[theorems.x]]) <= theorems.x),
    "scripts": theorems.between_scripts,
}


@slow
@needs_lean
@pytest.mark.parametrize("name", ALONE)
def test_each_file_brings_the_lemmas_that_it_needs(name):
    assert_accepted(eg.to_lean(ALONE[name]()))
