import json
import pickle
import re
from dataclasses import FrozenInstanceError
from fractions import Fraction

import pytest

import exactgame as eg
import proofs_checks
from exactgame.studies.checks.kinds import kinds
from tests.cli.test_commands import ROOT, SAMPLE, run

PENNIES = "[game]\nA = [[1, -1], [-1, 1]]\n"
VALUE = '[[check]]\nproperty = "minimax"\nexpect = {}\n'
# The prior calls for r1, so the history is not compatible, and no theorem speaks of it.
NO_PREMISE = """
[[check]]
property = "frequency_equilibrium"
row = { rule = "pdm", beta = 1, prior = ["9/10", "1/10"] }
column = { rule = "pdm", beta = 1, prior = "uniform" }
history = { rounds = [["r2", "c1"]] }
"""


def test_a_study_runs_from_its_file_or_once_read():
    result, study = eg.run_study(SAMPLE), eg.read_study(SAMPLE)
    assert result and result == study.run() == eg.run_study(study)
    assert result.checks[6].facts == {"value": Fraction(17, 8)}
    assert proofs_checks.verify(result.certificate).kind == "bundle"
    assert repr(result) == "<Checks passed: 7 of 7.>"


@pytest.mark.parametrize(
    ("checks", "outcome", "status"),
    [
        (VALUE.format(0), "passed", 0),
        (VALUE.format(0) + VALUE.format(1), "failed", 1),
        (VALUE.format(0) + NO_PREMISE, "no verdict", 3),
        (NO_PREMISE + "expect = { premise_met = false }", "passed", 0),
        (NO_PREMISE + VALUE.format(1), "failed", 1),
    ],
)
def test_python_and_the_command_agree(checks, outcome, status, saved):
    path = saved("study.toml", PENNIES + checks)
    result, printed = eg.run_study(path), run("check", path, "--json")
    assert (result.outcome, bool(result), printed.exit_code) == (outcome, not status, status)
    told = json.loads(printed.stdout)["checks"]
    assert [check["passed"] for check in told] == list(map(bool, result.checks))


def test_a_study_without_checks_does_not_pass(saved):
    with pytest.raises(eg.InputError, match="nothing to check"):
        eg.run_study(saved("study.toml", PENNIES))


def test_a_result_is_immutable_and_can_be_pickled():
    result = eg.run_study(SAMPLE)
    absorption = result.checks[1]
    assert pickle.loads(pickle.dumps(result)) == result
    assert isinstance(absorption.details["playable"][0], tuple)
    for table in absorption.facts, absorption.expected, absorption.details:
        with pytest.raises(TypeError):
            table["holds"] = True
    result.certificate["claim"]["parts"][0].clear()
    absorption.certificate.clear()
    assert result.certificate == eg.run_study(SAMPLE).certificate
    with pytest.raises(FrozenInstanceError):
        absorption.outcome = "failed"


def test_an_error_keeps_its_parts(saved):
    path = saved("study.toml", PENNIES + VALUE.format(0) + "after = 1")
    with pytest.raises(eg.InputError) as caught:
        eg.run_study(path)
    error = caught.value
    assert (error.place, error.problem) == (f"{path}: check 1", "unknown key 'after'")
    assert error.remedy == "use one of 'property', 'select', 'expect'"


def test_the_manual_lists_exactly_the_checks_and_their_keys():
    table = (ROOT / "docs" / "studies.md").read_text().partition("| `property` |")[2]
    rows = re.findall(r"^\| `(\w+)` \|.*?\|(.*?)\|", table, re.M)
    assert {name: set(re.findall(r"`(\w+)`", keys)) for name, keys in rows} == {
        kind.name: {key for keys in kind.keys for key in keys.required + keys.optional}
        for kind in kinds()
    }
