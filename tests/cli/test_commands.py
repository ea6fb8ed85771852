import json
import os
import re
import shlex
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

from exactgame.cli.main import COMMANDS, main
from exactgame.cli.reports import game as solved_game
from exactgame.formats.games.files import read_game
from exactgame.games.zero_sum.minimax import Minimax

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
SAMPLE = ROOT / "tests" / "samples" / "study-version-1.toml"
GAME = EXAMPLES / "rock-paper-scissors.csv"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def proof(tmp_path):
    return tmp_path / "proof.json"


def test_solve_then_verify(proof):
    answer = json.loads(run("solve", GAME, "--json", "--certificate", proof).stdout)
    assert answer["value"] == "0"
    assert answer["row"] == answer["column"] == ["1/4", "1/2", "1/4"]
    verdict = run("verify", proof, "--json")
    assert (verdict.exit_code, json.loads(verdict.stdout)["claim"]["value"]) == (0, "0")

    proof.write_text(proof.read_text().replace('"value":"0"', '"value":"1"'))
    forged = run("verify", proof)
    assert (forged.exit_code, forged.stdout[:9]) == (1, "rejected:")


def test_a_general_sum_game_gets_security_levels():
    answer = json.loads(run("solve", EXAMPLES / "stag-hunt.csv", "--json").stdout)
    hare = {"value": "2", "strategy": ["0", "1"]}
    assert (answer["value"], answer["security_levels"]) == (None, {"row": hare, "column": hare})


def test_a_long_fraction_has_a_decimal_beside_it(tmp_path):
    (tmp_path / "game.csv").write_text("1000,0\n0,1\n")
    assert "1000/1001 (~0.999001)" in run("solve", tmp_path / "game.csv").stdout


@pytest.mark.parametrize("path", [*sorted(EXAMPLES.glob("*.toml")), SAMPLE], ids=lambda p: p.name)
def test_shipped_studies_pass_and_their_proofs_verify(path, proof):
    assert run("check", path, "--certificate", proof).exit_code == 0
    assert json.loads(run("check", path, "--json").stdout)["passed"] is True
    assert run("verify", proof).exit_code == 0


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"17/8"', "2", "Expected value = 2, but found 17/8."),
        ('expect = ["Top"]', 'expect = ["Bottom"]', "Expected pure = [Bottom], but found [Top]."),
        ('"Middle"\nexpect = false', '"Middle"', "Middle is not admissible.  [FAILED]"),
        ('[["Top", "Left"],', '[["Top", "Middle"],', "round 1 the column player could not play"),
    ],
)
def test_a_failed_check_exits_1_with_a_valid_proof(tmp_path, proof, old, new, said):
    (tmp_path / "study.toml").write_text(SAMPLE.read_text().replace(old, new))
    result = run("check", tmp_path / "study.toml", "--certificate", proof)
    assert result.exit_code == 1
    assert said in result.stdout
    assert run("verify", proof).exit_code == 0


def test_public_constant_sum_games(public, proof):
    solved = 0
    for path in sorted((public / "nfg").glob("*.nfg")):
        result = run("solve", path, "--json", "--certificate", proof)
        if "3 players" in result.stderr:
            continue
        assert (result.exit_code, run("verify", proof).exit_code) == (0, 0), path
        game, answer = read_game(path), json.loads(result.stdout)
        if game.constant_sum is not None:
            p, q = ([Fraction(weight) for weight in answer[side]] for side in ("row", "column"))
            secured = min(sum(map(Fraction.__mul__, p, column)) for column in zip(*game.A))
            conceded = max(sum(map(Fraction.__mul__, q, row)) for row in game.A)
            assert secured == conceded == Fraction(answer["value"]), path
            solved += 1
    assert solved >= 5


@pytest.mark.parametrize("command", ["solve", "check", "verify"])
def test_a_missing_file_exits_2(command, tmp_path):
    result = run(command, tmp_path / "absent")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "absent: cannot be read" in result.stderr


def test_a_wrong_answer_is_neither_reported_nor_saved(proof, monkeypatch):
    pure = (Fraction(1), Fraction(0), Fraction(0))
    monkeypatch.setattr(
        solved_game, "minimax", lambda game, **_: Minimax(Fraction(0), pure, pure, game.A)
    )
    proof.write_text("old")
    result = run("solve", GAME, "--certificate", proof)
    assert (result.exit_code, result.stdout, proof.read_text()) == (3, "", "old")


def test_a_certificate_never_replaces_an_input(tmp_path):
    game, study = tmp_path / "game.csv", tmp_path / "study.toml"
    game.write_text("1,2\n")
    study.write_text('game.file = "game.csv"\n[[check]]\nproperty = "minimax"\n')
    assert run("solve", game, "--certificate", game).exit_code == 2
    assert run("check", study, "--certificate", game).exit_code == 2
    assert game.read_text() == "1,2\n"


def test_labels_cannot_control_the_terminal(tmp_path):
    (tmp_path / "game.json").write_text(r'{"A": [[1]], "row_labels": ["\u001b[2Jé\n\ud800"]}')
    assert r"\x1b[2Jé\n\ud800" in run("solve", tmp_path / "game.json").stdout


def test_ctrl_c(monkeypatch):
    def interrupt(game, **_):
        raise KeyboardInterrupt

    monkeypatch.setattr(solved_game, "minimax", interrupt)
    result = run("solve", GAME)
    assert (result.exit_code, result.stderr) == (130, "error: interrupted\n")


def test_a_closed_pipe_is_silent():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "exactgame", "solve", GAME]
    result = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")


def test_help_loads_no_numeric_library():
    command = [sys.executable, "-X", "importtime", "-m", "exactgame", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True)
    assert all(name in result.stdout for name in COMMANDS)
    assert not re.search(r"\| +(numpy|flint|sympy|highspy)\b", result.stderr)


def test_the_study_in_the_manual(tmp_path):
    manual = (ROOT / "docs" / "studies.md").read_text()
    (tmp_path / "study.toml").write_text(re.search("```toml(.*?)```", manual, re.DOTALL)[1])
    assert run("check", tmp_path / "study.toml").exit_code == 0


def test_the_transcripts_in_the_manual(monkeypatch):
    monkeypatch.chdir(ROOT)
    manual = (ROOT / "docs" / "commands.md").read_text()
    transcripts = re.findall(r"^\$ exactgame (.*?)\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    assert transcripts
    for command, output in transcripts:
        assert run(*shlex.split(command)).stdout == output
