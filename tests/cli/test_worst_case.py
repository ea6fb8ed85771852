"""`exactgame worst-case`, and the check of a study."""

import json

import pytest
from click.testing import CliRunner

from exactgame.cli.main import main

STUDY = """
[game]
A = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
[row]
rule = "fictitious"
opening = "any"
[column]
rule = "fictitious"
opening = "any"
[[check]]
property = "worst_case"
rounds = 40
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoked(command, *arguments, more=""):
        (tmp_path / "study.toml").write_text(STUDY + more)
        return CliRunner().invoke(main, [command, "study.toml", *arguments])

    return invoked


def test_the_report_the_proof_and_the_picture(run, tmp_path):
    result = run("worst-case", "--rounds=40", "--certificate=proof.json", "--plot=gap.svg")
    assert result.exit_code == 0 and "the worst gap after 40 rounds is 9/40" in result.stdout
    assert CliRunner().invoke(main, ["verify", "proof.json"]).exit_code == 0
    assert "<svg" in (tmp_path / "gap.svg").read_text()


@pytest.mark.parametrize(("order", "value"), [("simultaneous", "2"), ("alternating", "1")])
def test_the_order_is_used(run, order, value):
    """Both open with their first move. Then a column that sees r2 coming avoids c2."""
    arguments = "--row=scripted:r1,r2", "--column=fictitious", "--rounds=2", "--of=column-regret"
    data = json.loads(run("worst-case", *arguments, "--json", "--order", order).stdout)
    assert (data["order"], data["by_round"]) == (order, [None, "1", value])


def test_a_budget_gives_no_verdict(run):
    result = run("worst-case", "--rounds=1000", "--max-memory=1", "--json")
    data = json.loads(result.stdout)
    assert (result.exit_code, data["value"], data["by_round"][1]) == (3, None, "1")


def test_only_the_gap_is_drawn(run):
    assert run("worst-case", "--rounds=3", "--of=regret", "--plot=a.png").exit_code == 2


@pytest.mark.parametrize(
    ("more", "status"),
    [('expect = "9/40"', 0), ('at_most = "9/40"', 0), ('at_most = "1/5"', 1), ('of = "x"', 2)],
)
def test_the_check_of_a_study(run, more, status):
    assert run("check", more=more).exit_code == status
