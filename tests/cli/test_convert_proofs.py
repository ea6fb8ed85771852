import json
from pathlib import Path

import pytest

import exactgame as eg
from tests.cli.test_commands import EXAMPLES, run

STORED = Path(__file__).parents[1] / "samples" / "certificates-v1"


def test_a_command_s_certificate_becomes_a_lean_file_that_names_no_file(tmp_path):
    source, target = tmp_path / "#eval 1\n.json", tmp_path / "proof.lean"
    run("solve", EXAMPLES / "rock-paper-scissors.csv", "--certificate", source)
    result = run("convert", source, target, "--json")
    assert json.loads(result.stdout) == {"kind": "proof", "format": "lean", "file": str(target)}
    assert target.read_text("utf-8") == eg.to_lean(json.loads(source.read_text()))


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("experts.json", [], "kind experts has no export"),
        ("missing.json", [], "cannot be read"),
        ("minimax.json", ["--rename"], "--rename"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, source, options, message):
    result = run("convert", STORED / source, tmp_path / "proof.lean", *options)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr


@pytest.mark.parametrize("value", ["12345", "0\n#eval 1"])
def test_a_rejected_certificate_is_not_exported(saved, value):
    certificate = json.loads((STORED / "minimax.json").read_text())
    certificate["claim"]["value"] = value
    target = saved("proof.lean", "kept")
    result = run("convert", saved("proof.json", json.dumps(certificate)), target)
    assert (result.exit_code, target.read_text()) == (1, "kept")
    assert "rejected" in result.stderr
