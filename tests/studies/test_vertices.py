"""The checks of previsions and of vertices."""

import json

import pytest

from proofs_checks import verify_file
from tests.cli.test_commands import run

GAME = "[game]\nA = [[1, 2], [1, 0]]\n[[check]]\n"
VERTICES, VACUOUS = 'property = "vertices"\n', 'player = "row"\nbeliefs = "vacuous"\n'


def checked(text, folder):
    (folder / "study.toml").write_text(GAME + text)
    return run("check", str(folder / "study.toml"), f"--certificate={folder / 'proof.json'}")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (VERTICES + 'of = "optimal"\nplayer = "row"\nexpect = 2', "vertices"),
        (VERTICES + 'of = "optimal"\nplayer = "column"\nexpect = 1', "vertices"),
        (VERTICES + VACUOUS + 'of = "maximin"\nexpect = 2', "vertices"),
        (VERTICES + VACUOUS + 'of = "beliefs"\nexpect = 2', "vertices"),
        (VERTICES + 'of = "correlated"\nexpect = 2', "vertices"),
        (
            f'property = "prevision"\n{VACUOUS}gamble = [3, 5]\nexpect = {{lower = 3, upper = 5}}',
            "prevision",
        ),
    ],
)
def test_the_answer_is_proved(text, kind, tmp_path):
    assert checked(text, tmp_path).exit_code == 0
    assert f'"kind": "{kind}"' in json.dumps(verify_file(tmp_path / "proof.json").problem)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VERTICES + 'of = "optimal"', "'player' is missing"),
        (VERTICES + 'of = "correlated"\nplayer = "row"', "does not apply"),
        (f'property = "prevision"\n{VACUOUS}gamble = {{c1 = 1}}', "every outcome"),
    ],
)
def test_a_slip_is_named(text, message, tmp_path):
    result = checked(text, tmp_path)
    assert result.exit_code == 2
    assert message in result.stderr
