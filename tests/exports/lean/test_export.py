import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

import exactgame as eg
import proofs_checks
from exactgame.certificates import bundle
from tests.exports.lean import drawn
from tests.exports.lean.running import assert_accepted, assert_judged, needs_lean

STORED = Path(__file__).parents[2] / "samples" / "certificates-v1"
PENNIES = eg.minimax(eg.Game([[1, -1], [-1, 1]]))


@needs_lean
def test_lean_proves_true_claims_and_no_false_one():
    assert_judged(*zip(*drawn.pairs(seed=1)))


@needs_lean
def test_lean_accepts_a_file_with_long_rows_and_huge_numerals():
    wide = [[j % 7 for j in range(70)], [Fraction(-(7**20000) - 1, 3), *range(69)]]
    assert_accepted(eg.to_lean(eg.minimax(eg.Game(wide))))


def test_the_checker_agrees_about_the_drawn_certificates():
    for true, false in drawn.pairs(seed=1):
        proofs_checks.verify(true)
        with pytest.raises(proofs_checks.Rejected):
            eg.to_lean(false)


def test_the_claims_precede_every_proof_and_nothing_escapes_the_kernel():
    text = eg.to_lean(bundle(true for true, _ in drawn.pairs(seed=2)))
    assert text.rindex("def claim") < text.index("\ntheorem ")
    assert not re.search(r"\b(sorry|native\w*|axiom|import|unsafe|implemented_by)\b", text)
    assert text.endswith("#print axioms main\n")


def test_labels_and_titles_stay_out():
    label = '-/ #eval IO.println "label" /-'
    game = eg.Game([[1, -1], [-1, 1]], row_labels=[label, "b"], title=label)
    assert eg.to_lean(eg.minimax(game)) == eg.to_lean(PENNIES.certificate)


def test_other_kinds_are_refused_by_name_also_in_a_bundle():
    experts = json.loads((STORED / "experts.json").read_text())
    for certificate in experts, bundle([PENNIES.certificate, experts]):
        with pytest.raises(eg.InputError, match=r"kind experts has no export.*minimax"):
            eg.to_lean(certificate)


def test_a_file_name_is_no_certificate():
    with pytest.raises(eg.InputError, match=r"proofs_checks\.load"):
        eg.to_lean("proof.json")
