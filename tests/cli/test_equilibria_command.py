import json

from tests.cli.test_commands import EXAMPLES, run

STAG_HUNT = EXAMPLES / "stag-hunt.csv"


def test_json_and_certificate(tmp_path):
    result = run("equilibria", STAG_HUNT, "--json", "--certificate", tmp_path / "proof.json")
    data = json.loads(result.stdout)
    assert (result.exit_code, data["status"]) == (0, "complete")
    assert [e["row"] for e in data["equilibria"]] == [["0", "1"], ["2/3", "1/3"], ["1", "0"]]
    assert [part["strict"] for part in data["components"]] == [True, False, True]
    assert data["proved_complete"]
    assert "exactly 3 extreme equilibria" in run("verify", tmp_path / "proof.json").stdout


def test_completeness_is_claimed_only_when_proved(tmp_path):
    covered = "The proof shows that these are exactly the extreme equilibria."
    assert covered in run("equilibria", STAG_HUNT, "--certificate", tmp_path / "p.json").stdout
    assert covered not in run("equilibria", STAG_HUNT).stdout
    assert not json.loads(run("equilibria", STAG_HUNT, "--json").stdout)["proved_complete"]


def test_a_segment_is_reported_as_a_set(tmp_path):
    (tmp_path / "game.json").write_text('{"A": [[-3, 3], [-3, 5]], "B": [[2, 7], [4, 2]]}')
    assert "{1, 2}  mixed, partly admissible" in run("equilibria", tmp_path / "game.json").stdout


def test_one():
    data = json.loads(run("equilibria", STAG_HUNT, "--one", "--json").stdout)
    assert data["equilibrium"]["row"] == data["equilibrium"]["column"]
    assert "equilibria" not in data


def test_out_of_time(tmp_path):
    proof = tmp_path / "proof.json"
    result = run("equilibria", STAG_HUNT, "--time-limit", 0, "--json", "--certificate", proof)
    data = json.loads(result.stdout)
    assert (result.exit_code, data["status"], data["equilibria"]) == (3, "undecided", None)
    assert data["reason"] == "undecided: the time limit passed"
    assert not proof.exists()


def test_three_players(tmp_path):
    (tmp_path / "trio.nfg").write_text('NFG 1 R "" { "a" "b" "c" } { 1 1 1 }\n0 0 0\n')
    result = run("equilibria", tmp_path / "trio.nfg")
    assert result.exit_code == 2
    assert "trio.nfg" in result.stderr and "3 players" in result.stderr
