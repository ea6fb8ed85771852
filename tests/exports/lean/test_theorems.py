"""The text of exports of the prover's certificates. test_lean.py runs Lean on them."""

import re

import pytest

import exactgame as eg
from benchmarks.theorems import THEOREMS
from exactgame import symbolic as sym
from exactgame.exports.lean.export import to_lean
from tests.exports.lean.drawn.theorems import between_scripts, x


def test_a_history_of_scripts_comes_with_the_learners_that_its_definition_names():
    text = to_lean(between_scripts())
    assert text.index("inductive Learner") < text.index("Option (Learner K)")


def test_the_claim_names_the_conditions():
    text = to_lean(
        eg.prove(THEOREMS["A maximin strategy is a best reply (two points)"](2)).certificate
    )
    claim = text[text.index("def claim") : text.index("/-! # Lemmas")]
    assert "let U : Nat → Nat → K := rows [entries [U_0_0, U_0_1], entries [U_1_0, U_1_1]]" in claim
    assert re.search(r"Maximin 2 2 2 U p (.+) → BestReply 2 2 2 U p \1\n", claim)


def test_what_is_not_covered_is_refused_by_name():
    learner = sym.Learner(1, [[1, 0], [0, 1]], "maximin")
    verdict = eg.prove(sym.playable([[1, 1], [x, x]], learner, [0, 0], 1))
    with pytest.raises(eg.InputError, match="a maximin learner with several points"):
        to_lean(verdict.certificate)
