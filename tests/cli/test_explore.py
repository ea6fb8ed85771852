"""`exactgame explore`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from exactgame.cli.main import main

EXAMPLES = Path(__file__).parents[2] / "examples"
HUNT = ["stag-hunt.csv", "--rounds", "6", "--row", "maximality", "--column", "maximality"]


def run(file, *arguments):
    return CliRunner().invoke(main, ["explore", str(EXAMPLES / file), *arguments])


def test_a_counterexample_is_reported_and_certified(tmp_path):
    proof = str(tmp_path / "proof.json")
    result = run("leaving-equilibrium.toml", "--rounds=5", "--never=leave", "--certificate", proof)
    assert result.exit_code == 1
    assert "Shortest, in 2 rounds: (Up, Left), " in result.stdout
    assert "The study's history is not used" in result.stdout
    assert CliRunner().invoke(main, ["verify", proof]).exit_code == 0


def test_in_alternating_order(tmp_path):
    """In round 2 the row replies Stag to Stag. Only a column that sees this may reply Stag."""
    game, proof = tmp_path / "game.csv", tmp_path / "proof.json"
    game.write_text(',Stag,Hare\nStag,"(1, 1)","(0, 0)"\nHare,"(0, 0)","(1, 1)"\n')
    arguments = game, "--rounds=2", "--opening=Hare,Stag", "--sometimes=play:Stag,Stag"
    assert run(*arguments).exit_code == 1
    result = run(*arguments, "--order=alternating", "--certificate", str(proof))
    assert (result.exit_code, "They alternate" in result.stdout) == (0, True)
    assert CliRunner().invoke(main, ["verify", str(proof)]).exit_code == 0


def test_json():
    result = run(*HUNT, "--sometimes", "row: stag >= 3", "--never", "column:Hare=7", "--json")
    data = json.loads(result.stdout)
    assert result.exit_code == 0
    assert data["histories"][:2] == data["count_pairs"][:2] == [1, 4]
    reached, never = data["properties"]
    assert sum(times for _, _, times in reached["witness"]) == 3
    assert (never["holds"], never["basis"]) == (True, "by exhaustive search up to the horizon")
    assert [found["profile"] for found in data["absorptions"]] == [["Stag"] * 2, ["Hare"] * 2]


def test_fictitious_players_stay_at_a_strict_equilibrium():
    arguments = "stag-hunt.csv", "--rounds=30", "--always=play:Hare,Hare", "--no-count"
    assert run(*arguments, "--opening=Hare,Hare").exit_code == 0
    assert run(*arguments, "--opening=Stag,Hare").exit_code == 1


@pytest.mark.parametrize("budget", ["--time-limit=0", "--max-memory=0"])
def test_a_budget_exits_as_undecided(budget):
    result = run(*HUNT, "--never", "row:Stag=6", budget)
    assert result.exit_code == 3
    assert "reaches 6. Undecided." in result.stdout


def test_with_nothing_to_prove_no_certificate_is_saved(tmp_path):
    proof = str(tmp_path / "proof.json")
    result = run("shapley.csv", "--rounds=5", "--no-count", "--certificate", proof)
    assert "No certificate was saved" in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["stag-hunt.csv"], "--rounds is missing"),
        ([*HUNT, "--never", "Stag,Stag"], "write play:ROW,COLUMN"),
        ([*HUNT, "--never", "play:Stag"], "write play:ROW,COLUMN"),
        ([*HUNT, "--never", "row:Stag"], "row:MOVE=COUNT"),
        ([*HUNT, "--sometimes", "leave:Stag,Fox"], "'Fox'"),
        ([*HUNT, "--always", "leave"], "sometimes, or never"),
    ],
)
def test_bad_input(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr
