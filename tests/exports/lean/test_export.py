import json
import re
from pathlib import Path

import pytest

import exactgame as eg
import proofs_checks
from exactgame.certificates import bundle
from tests.exports.lean.drawn import games, learning, theorems

STORED = Path(__file__).parents[2] / "samples" / "certificates-v1"
PENNIES = eg.minimax(eg.Game([[1, -1], [-1, 1]]))


def test_a_false_certificate_is_not_exported():
    for _, false in [*games.pairs(seed=1), *games.few_pairs(seed=3), *learning.pairs()]:
        with pytest.raises(proofs_checks.Rejected):
            eg.to_lean(false)


def test_the_claims_precede_every_proof_and_nothing_escapes_the_kernel():
    pairs = [*games.pairs(seed=2), *learning.pairs()]
    text = eg.to_lean(bundle([*(true for true, _ in pairs), theorems.between_scripts()]))
    assert text.rindex("def claim") < text.index("\ntheorem ")
    assert not re.search(r"\b(sorry|native\w*|axiom|unsafe|implemented_by|skipKernelTC)\b", text)
    assert all(name.startswith("Lean.") for name in re.findall(r"^import (.*)", text, re.M))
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
