import json
import subprocess
import sys

import pytest

from tests.cli.test_commands import EXAMPLES, GAME, run


@pytest.mark.parametrize("name", ["workshop.mps", "workshop.lp"])
def test_an_optimum_in_the_users_names(name):
    # Both rows bind: 7t + 2c = 40 and 2t + 3c = 25.5, priced by 7u + 2v = 30 and 2u + 3v = 20.
    assert json.loads(run("solve", EXAMPLES / name, "--json").stdout) == {
        "status": "optimal",
        "objective": "4040/17",
        "x": ["69/17", "197/34", "0"],
        "duals": ["50/17", "80/17"],
        "reduced_costs": ["0", "0", "-62/17"],
        "column_names": ["tables", "chairs", "stools"],
        "row_names": ["wood", "labour"],
    }


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ("low: x >= 2\nhigh: x <= 1", "infeasible", "  high  "),
        ("bounds\n2 <= x <= 1", "infeasible", "lower bound of column x exceeds"),
        ("r: 2 <= x <= 1", "infeasible", "lower bound of row r exceeds"),
        ("x >= 1", "unbounded", "Along the ray"),
    ],
)
def test_every_outcome_is_solved_and_proved(tmp_path, body, status, said):
    path, proof = tmp_path / "program.txt", tmp_path / "proof.json"
    path.write_text(f"max x\nst\n{body}\nend")
    report = run("solve", path, "--from", "lp", "--certificate", proof)
    assert report.exit_code == 0 and said in report.stdout
    assert json.loads(run("verify", proof, "--json").stdout)["claim"] == {"status": status}
    answer = json.loads(run("solve", path, "--from", "lp", "--json").stdout)
    assert (answer["status"], answer["objective"], answer["x"]) == (status, None, None)


@pytest.mark.parametrize(("path", "key"), [(GAME, "value"), (EXAMPLES / "workshop.lp", "x")])
def test_a_time_limit_leaves_it_undecided(tmp_path, path, key):
    proof = tmp_path / "proof.json"
    result = run("solve", path, "--time-limit", 0, "--json", "--certificate", proof)
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["status"], answer[key]) == (3, "undecided", None)
    assert not proof.exists()
    assert run("solve", path, "--time-limit", 600).exit_code == 0
    assert run("solve", path, "--time-limit", "soon").exit_code == 2


def test_bad_input_names_the_file_and_line(tmp_path):
    (tmp_path / "a.lp").write_text("max x\ngeneral\nx\nend")
    result = run("solve", tmp_path / "a.lp")
    assert result.exit_code == 2 and "a.lp: line 2: integer" in result.stderr


def test_names_cannot_control_the_terminal(tmp_path):
    text = (EXAMPLES / "workshop.mps").read_text().replace("wood", "\x1b[2J")
    (tmp_path / "a.mps").write_text(text)
    assert "\\x1b[2J" in run("solve", tmp_path / "a.mps").stdout


@pytest.mark.parametrize(
    ("path", "unused"),
    [(GAME, "exactgame.formats.programs.mps"), (EXAMPLES / "workshop.mps", "exactgame.games")],
)
def test_only_one_side_is_loaded(path, unused):
    command = [sys.executable, "-v", "-m", "exactgame", "solve", path]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "import 'exactgame.cli.output.report'" in imports and f"import '{unused}" not in imports


def test_a_dash_is_not_taken_for_the_certificates_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    refused = run("solve", GAME, "--certificate", "-")
    assert refused.exit_code == 2 and "name a file" in refused.stderr
    assert not list(tmp_path.iterdir())
