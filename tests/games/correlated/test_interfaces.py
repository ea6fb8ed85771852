"""Correlated equilibria in audits, generated tests, studies and the command."""

import json
from fractions import Fraction as F

import pandas as pd
import pytest

import exactgame as eg
from exactgame.oracles.standalone import faults
from proofs_checks import verify, verify_file
from tests.cli.test_commands import run

CHICKEN = eg.Game([[6, 2], [7, 0]], symmetric=True, row_labels=["Yield", "Dare"])
THIRDS = [[1 / 3, 1 / 3], [1 / 3, 0]]


def test_an_audit_measures_each_error():
    assert eg.audit_correlated(CHICKEN, THIRDS, tolerance=1e-9)
    assert "from the simplex" in eg.audit_correlated(CHICKEN, THIRDS).faults[0]
    found = eg.audit_correlated(CHICKEN, THIRDS, value=10, tolerance=1e-9)
    assert (found.regret, found.gap, found.value_error) == (0, F(1, 2), F(1, 2))
    assert len(found.faults) == len(verify(found.certificate).claim["parts"]) == 2
    assert eg.audit_correlated(CHICKEN, [1, 0, 0, 0]).regret == 1
    assert eg.audit_correlated(CHICKEN, [0, 1, 0, 0], minimize="row", value=2)
    with pytest.raises(eg.BadAnswer):
        eg.audit_correlated(CHICKEN, [float("nan"), 0, 0, 1])


@pytest.mark.parametrize(
    ("table", "right"),
    [
        ([0.5, 0.25, 0.25, 0], True),
        ({(0, 0): 0.5, (0, 1): 0.25, (1, 0): 0.25}, True),
        ({"1": {"0": 0.25}, "0": [0.5, 0.25]}, True),
        (pd.DataFrame([[0.25, 0], [0.5, 0.25]], ["r2", "r1"], ["c1", "c2"]), True),
        (pd.DataFrame([[0.5, 0.25], [0.25, 0]], ["r2", "r1"], ["c1", "c2"]), False),
        ([[0.625, 0.125], [0.125, 0.125]], False),
        (THIRDS, False),
    ],
)
def test_an_audit_and_a_generated_test_agree(table, right):
    given = {**CHICKEN.to_json(), "coarse": False}
    case = {"kind": "correlated", "input": given, "expected": {"value": "21/2", "distribution": []}}
    assert bool(eg.audit_case(case, {"distribution": table}, 1e-9)) == right
    assert (not faults(json.dumps(case), {"distribution": table}, F(1, 10**9))) == right


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    eg.write_game(CHICKEN, "game.json")
    (tmp_path / "crash.csv").write_text(",Dare,Yield\nDare,1,0\nYield,0,0\n")
    return tmp_path


def test_a_study(files):
    (files / "study.toml").write_text("""
        game = "game.json"
        history = { rounds = [["Yield", "Yield", 2], ["Yield", "Dare"], ["Dare", "Yield"]] }
        [[check]]
        property = "correlated_equilibrium"
        [[check]]
        property = "correlated_equilibrium"
        after = 2
        coarse = true
        [[check]]
        property = "correlated_equilibrium"
        distribution = { dare = { dare = 1 } }
        [[check]]
        property = "correlated_optimum"
        minimize = "Row"
        [[check]]
        property = "correlated_optimum"
        maximize = { Dare = { Dare = 1 } }
    """)
    result = eg.run_study("study.toml")
    facts = [check.facts for check in result.checks]
    assert [(f["holds"], f["row_regret"]) for f in facts[:3]] == [(True, 0), (False, 1), (False, 2)]
    assert [f["value"] for f in facts[3:]] == [2, F(1, 5)]
    verify(result.certificate)


def test_the_command(files):
    def answer(*arguments):
        return json.loads(run("correlated", "game.json", "--json", *arguments).stdout)

    assert answer("--certificate=proof.json")["distribution"] == [["1/2", "1/4"], ["1/4", "0"]]
    assert verify_file("proof.json").claim["value"] == "21/2"
    assert answer("--minimize=row", "--coarse")["value"] == "2"
    assert answer("--maximize=crash.csv")["value"] == "1/5"
    assert len(answer("--vertices")["vertices"]) == 5
    proved = run("correlated", "game.json", "--vertices", "--certificate=all.json")
    assert "exactly the vertices" in proved.stdout
    assert "hull of the 5 listed points" in run("verify", "all.json").stdout
    refuted = run("correlated", "game.json", "--check=crash.csv")
    assert refuted.exit_code == 1 and "gains 2 by playing 'Yield' when told" in refuted.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--maximize=wellfare"], "no objective and no file"),
        (["--check=game.json"], "two numbers"),
        (["--check=crash.csv", "--vertices"], "different questions"),
        (["--check=crash.csv", "--certificate=crash.csv"], "would replace an input"),
    ],
)
def test_a_bad_command(arguments, message, files):
    result = run("correlated", "game.json", *arguments)
    assert result.exit_code == 2 and message in result.stderr
