"""The standard rules as options and studies state them."""

import json

import pytest
from click.testing import CliRunner

import exactgame as eg
from exactgame.cli.main import main

STUDY = """
[game]
A = [[1, 0], [0, 1]]
B = [[1, 0], [0, 1]]
[row]
rule = "fictitious"
weights = { c1 = 1, c2 = "7/5" }
memory = 3
discount = 0.9
[column]
rule = "regret"
plus = true
"""
OPTIONS = [
    "--row",
    "fictitious:weights=c2=7/5,c1=1:memory=3:discount=0.9",
    "--column",
    "regret:plus",
]
RULES = eg.FictitiousPlayer(weights=[1, "7/5"], memory=3, discount="9/10"), eg.RegretMatcher(True)
MATCH = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]])


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "study.toml").write_text(STUDY)
    (tmp_path / "pennies.csv").write_text("1,-1\n-1,1\n")


def run(*arguments):
    return CliRunner().invoke(main, ["play", *arguments])


@pytest.mark.parametrize("options", [[], OPTIONS])
def test_a_study_and_options_state_the_same_rules(options):
    result = run("study.toml", *options, "--rounds", "9")
    assert "Row: fictitious play, weights (1, 7/5), memory 3, discount 9/10." in result.output
    assert "Column: regret matching plus." in result.output
    data = json.loads(run("study.toml", *options, "--rounds", "9", "--json").stdout)
    assert tuple(data["row_counts"]) == eg.play(MATCH, *RULES, 9).row_counts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fictitious:memory=0", "FictitiousPlayer, memory: must be at least 1"),
        ("fictitious:discount=2", "FictitiousPlayer, discount: must lie in"),
        ("fictitious:memory=2:forget=1", ":memory=..."),
        ("regret:plus=no", ":plus"),
    ],
)
def test_bad_options(text, message):
    result = run("pennies.csv", "--row", text, "--rounds", "3")
    assert result.exit_code == 2 and message in result.output


def test_a_periodic_play_reports_all_rounds_and_says_what_it_lists():
    rule = "fictitious:memory=1:opening=any"
    arguments = "pennies.csv", "--row", rule, "--column", rule, "--rounds", "10^100"
    data = json.loads(run(*arguments, "--json").stdout)
    assert data["status"] == "complete" and len(data["period"]) == 4
    assert list(map(int, data["row_counts"])) == [10**100 // 2] * 2
    assert "cover only its beginning" in run(*arguments).output
