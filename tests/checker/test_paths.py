"""What each kind loads, and so what its referee must read."""

import json

import pytest

import exactgame as eg
from proofs_checks import KINDS
from tests.checker.paths import STORED, lines_of_code, path_of, size_of

MOST_CODE = 700  # lines: what a referee can read at one sitting
# Absorption proves a history too. An invariant needs the proofs of theorems, and every rule.
LONGER = {"absorption": 850, "invariant": 1200}
# Thresholds may prove a history too. A horizon needs the options of a history, and every rule.
LONGER |= {"strengths": 820, "horizon": 1100}
SEARCHES_AND_TRICKS = {"listing", "emptiness", "packed_products", "packed_scores", "numerals"}


@pytest.mark.parametrize("kind", KINDS)
def test_a_path_is_short_and_plain(kind):
    files = path_of(STORED / f"{kind}.json")
    assert size_of(files)[1] <= LONGER.get(kind, MOST_CODE)
    problem = json.loads((STORED / f"{kind}.json").read_text())["problem"]
    needed = {"listing"} if problem.get("mixed") and "optimism" in problem else set()
    assert {file.stem for file in files} & SEARCHES_AND_TRICKS == needed


def test_only_the_rules_in_use_are_loaded(tmp_path):
    script = eg.Scripted([0])
    proof = eg.check_history(eg.Game([[1]]), script, script, [(0, 0)]).certificate
    (tmp_path / "proof.json").write_text(json.dumps(proof))
    files = path_of(tmp_path / "proof.json")
    assert {file.stem for file in files if file.parent.name == "rules"} == {"__init__", "script"}
    assert "credal" not in {file.stem for file in files}


def test_what_counts_as_code():
    assert lines_of_code('"""One.\n\nTwo."""\n\n# why\nx = (\n    1\n)  # how\n') == 3
