"""`exactgame decide`, on Troffaes's bets."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import proofs_checks
from exactgame.cli.main import main

EXAMPLES = Path(__file__).parents[2] / "examples"
BETS, BELIEFS = str(EXAMPLES / "coin-bets.csv"), str(EXAMPLES / "beliefs/coin.toml")


def decide(*arguments):
    return CliRunner().invoke(main, ["decide", BETS, *arguments])


@pytest.mark.parametrize(
    "beliefs",
    [
        ["--interval", "heads=0.28..0.7"],
        ["--interval", "Heads=0.28..", "--interval", "Tails = 3/10.."],
        ["--point", "0.28, 0.72", "--point", "Tails=0.3,Heads=0.7"],
        ["--beliefs", BELIEFS],
        ["--counts", "14,15", "--strength", "21"],
        ["--counts", "Tails=15", "--counts", "Heads=14", "--strength", "21"],
    ],
)
def test_every_way_to_state_the_same_beliefs(beliefs, tmp_path):
    result = decide(*beliefs, "--json", "--explain", "sure", "--certificate", tmp_path / "p.json")
    criteria = json.loads(result.stdout)["criteria"]
    assert criteria["maximality"]["chosen"] == [0, 1, 2, 4]
    assert criteria["maximin"]["scores"][:2] == ["28/25", "6/5"]
    assert criteria["e_admissibility"]["witnesses"]["Sure"]["chosen"] is False
    assert len(proofs_checks.verify(proofs_checks.load(tmp_path / "p.json")).claim["parts"]) == 7


def test_the_report_uses_labels():
    assert "Maximality: On heads, On tails, Leaning, Sure\n" in decide("--beliefs", BELIEFS).stdout
    mixed = decide("--beliefs", BELIEFS, "--mixed", "--explain", "Timid").stdout
    assert "Maximin: 1/5 On tails + 4/5 Leaning; score 12/5\n" in mixed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--interval", "Edge=0..1"], "unknown outcome 'Edge'"),
        (["--interval", "0..1"], "names no outcome"),
        (["--interval", "Heads=0...5"], "LOW..HIGH"),
        (["--interval", "Heads=0.6..", "--interval", "Tails=0.6.."], "--interval"),
        (["--interval", "Heads=0..1", "--interval", "heads=1"], "given twice"),
        (["--point", "0,5,0,5"], "has 2 outcomes, but this lists 4"),
        (["--point", "1,1"], "sum to 2"),
        (["--point", "1,0", "--beliefs", BELIEFS], "use only one"),
        (["--counts", "1,2"], "go together"),
        (["--counts", "1,-2", "--strength", "1"], "Tails: must not be negative"),
        (["--interval", "Heads=..0.5", "--interval", "Tails=0.1.."], "with --tighten"),
        (["--tighten"], "goes with --interval"),
        (["--criterion", "best"], "--criterion: 'best' is unknown"),
        (["--criterion", "maximin", "--optimism", "1"], "belongs to Hurwicz"),
        (["--explain", "Rash"], "unknown option"),
        (["--beliefs", BETS], "not valid TOML"),
    ],
)
def test_bad_input(arguments, message):
    result = decide(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_out_of_time_is_undecided():
    result = decide("--time-limit", "0", "--json")
    assert (result.exit_code, json.loads(result.stdout)["criteria"]) == (3, None)
