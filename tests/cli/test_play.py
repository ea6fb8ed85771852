"""`exactgame play`."""

import json
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

import proofs_checks
from exactgame.cli.main import main
from exactgame.errors import OutOfTime
from exactgame.formats.games.files import read_game
from exactgame.formats.tables.history import read_history
from tests.cli.test_commands import run as run_command

EXAMPLES = Path(__file__).parents[2] / "examples"
SHAPLEY = ["shapley.csv", "--opening", "top, centre"]
RPS = "rock-paper-scissors.csv"
TEN = [RPS, "--rounds", "10"]
MAJORITY = [*TEN, "--row", "weighted-majority", "--epsilon", "1"]


@pytest.fixture(autouse=True)
def among_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))


def run(*arguments):
    return CliRunner().invoke(main, ["play", *arguments])


def played(*arguments, status=0):
    result = run(*arguments, "--json")
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("arguments", "lengths"),
    [
        (["shapley.toml"], [1, 2, 3, 6, 10, 15]),
        ([*SHAPLEY, "--rounds", "10^100"], [1, 2, 3, 6, 10, 15]),
        (["shapley.toml", "--ties", "Keep"], [1, 2, 4, 7, 12, 19]),
    ],
)
def test_shapleys_runs(arguments, lengths):
    data = played(*arguments, "--certificate", "proof.json")
    assert [length for *_, length in data["runs"][:6]] == lengths
    assert data["runs"][1][:2] == ["Top", "Right"]
    assert data["rounds"] == str(sum(map(int, data["row_counts"]))) == str(10**100)
    assert proofs_checks.verify(proofs_checks.load("proof.json")).kind == "history"


@pytest.mark.parametrize("typed", ["2000", "2e3", "2*10^3", "2 x 10**3", "2,000", "2_000", "2 000"])
def test_rounds_as_people_type_them(typed):
    assert played(*SHAPLEY, "--rounds", typed)["rounds"] == 2000


def test_the_table_reads_back_and_play_continues_from_it():
    whole = played(*SHAPLEY, "--rounds", "2e30")
    printed = run(*SHAPLEY, "--rounds", "1e30", "--csv", "--output", "half.csv").stdout
    assert printed == Path("half.csv").read_text()
    assert read_history("half.csv", read_game("shapley.csv")).rounds == 10**30
    rest = played("shapley.toml", "--rounds", "1e30", "--history", "half.csv")
    assert (rest["runs"], rest["given"], rest["compatible"]) == (whole["runs"], str(10**30), True)


def test_a_study_continues_its_history():
    assert played("stag-hunt.toml", "--rounds", "1e100")["runs"] == [
        ["Hare", "Stag", 1],
        ["Hare", "Hare", str(10**100 + 20)],
    ]
    assert "absorbed in (Hare, Hare)" in run("stag-hunt.toml", "--rounds", "5").stdout


def test_an_incompatible_history_is_named():
    Path("past.csv").write_text("Bottom,Left\n")
    result = run("shapley.toml", "--rounds", "3", "--history", "past.csv")
    assert "The given history is not compatible" in result.stdout
    assert result.exit_code == 1


def test_random_ties_within_one_run_spend_the_run_budget():
    Path("lopsided.csv").write_text("999,0\n0,1\n")
    learners = "--row=maximin", "--row-beta=1e9", "--column=scripted:c1"
    options = "--rounds=100", "--ties=random", "--seed=1", "--max-runs=5"
    result = played("lopsided.csv", *learners, *options, status=3)
    assert (result["rounds"], result["reason"]) == (5, "stopped by --max-runs")


def test_play_is_kept_when_listing_its_ties_runs_out_of_time(monkeypatch):
    def too_slow(*arguments):
        raise OutOfTime("undecided")

    monkeypatch.setattr("exactgame.learning.play.ties.checkpoint", too_slow)
    result = played(*TEN, "--time-limit=60")
    assert (result["rounds"], result["ties"]) == (10, None)
    assert "not listed within --time-limit" in run(*TEN, "--time-limit=60").stdout


def test_learners_from_options():
    # Paper is the one best reply to Rock, and the prior is nearly sure of Rock.
    prior = ["--row", "pdm", "--row-prior", "0.98,0.01,0.01", "--row-beta", "1000"]
    data = played(RPS, "--rounds", "6", *prior, "--column", "scripted:Scissors*2,rock")
    assert data["runs"] == [["Paper", "Scissors", 2], ["Paper", "Rock", 1]] * 2
    assert (data["row_payoff"], data["row_regret"]) == ("-2", "10")


def test_the_reported_seed_repeats_the_play():
    random = [RPS, "--rounds", "30", "--row", "maximality", "--column", "maximin", "--ties=random"]
    first = played(*random)
    assert played(*random, "--seed", str(first["seed"])) == first


def test_the_budget_keeps_what_was_played():
    data = played("shapley.toml", "--max-runs", "4", "--output", "part.json", status=3)
    assert (data["status"], data["rounds"], data["horizon"]) == ("undecided", 12, str(10**100))
    assert data["reason"] == "stopped by --max-runs"
    assert json.loads(Path("part.json").read_text()) == data
    assert played(RPS, "--rounds", "1e50", "--time-limit", "0", status=3)["reason"].endswith(
        "limit"
    )


def test_no_rounds():
    result = run(RPS, "--rounds", "0", "--plot", "p.png")
    assert (result.exit_code, "no plot was saved" in result.stdout) == (0, True)


def test_weighted_majority_on_gains():
    # The weights are (1, 1), then (2, 1): the expected gain is 1/2 + 1/3.
    Path("gains.csv").write_text("Ann,Bob\n1,0\n0,1\n")
    data = played("gains.csv", "--gains", "--epsilon", "1", "--output", "out.csv")
    assert data["expected_gain"] == {"lower": "5/6", "upper": "5/6"}
    assert (data["holds"], data["best_gain"], data["experts"]) == (True, "1", ["Ann", "Bob"])
    assert Path("out.csv").read_text().splitlines()[2].split(",")[2] == "0.833333333"


@pytest.mark.parametrize(
    ("opponent", "mean"),
    [
        ("mixed:1/4,1/2,1/4", ["1/4", "1/2", "1/4"]),
        ("mixed:Rock=1;Paper=1", ["1/2", "1/2", "0"]),
        ("scripted:Rock*4,Scissors", ["4/5", "0", "1/5"]),
    ],
)
def test_weighted_majority_in_a_game(opponent, mean):
    data = played(*MAJORITY, "--column", opponent)
    assert data["column"] == mean
    assert Fraction(data["lower"]) <= 0 <= Fraction(data["upper"])


@pytest.mark.parametrize("arguments", [TEN, MAJORITY])
def test_plot(arguments):
    assert run(*arguments, "--plot", "p.SVG").exit_code == 0
    assert "<svg" in Path("p.SVG").read_text()


@pytest.mark.parametrize(("picture", "label"), [("gap", "Gap"), ("regret", "Column bound")])
def test_other_pictures(picture, label):
    assert run(*TEN, "--plot", "p.svg", "--picture", picture).exit_code == 0
    assert label in Path("p.svg").read_text()
    assert "without --plot" in run(*TEN, "--picture", picture).stderr


def test_without_matplotlib_only_a_plot_is_refused():
    program = (
        "import sys; sys.modules['matplotlib'] = None; import exactgame.cli.main as m; m.main()"
    )
    command = [sys.executable, "-c", program, "play", *MAJORITY]
    assert subprocess.run(command, capture_output=True).returncode == 0
    refused = subprocess.run([*command, "--plot", "p.png"], capture_output=True, text=True)
    assert (refused.returncode, "-m pip install matplotlib" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([RPS], "--rounds is missing"),
        ([RPS, "--rounds", "-5"], "--rounds: must not be negative"),
        ([RPS, "--rounds", "1.000"], "is ambiguous"),
        ([RPS, "--rounds", "many"], "write a count as"),
        ([RPS, "--rounds", "9^99999999999"], "is beyond 10^10000"),
        ([*TEN, "--ties", "first"], "unknown tie rule"),
        ([*TEN, "--seed", "1"], "add --ties random"),
        ([*TEN, "--opening", "Rock"], "expected two labels"),
        ([*TEN, "--opening", "Rock,Well"], "unknown column 'Well'"),
        (["stag-hunt.toml", "--rounds", "1", "--opening", "Stag,Stag"], "only fictitious play"),
        ([*TEN, "--row-beta", "2"], "need a learner with a prior"),
        (
            [*TEN, "--row", "pdm", "--row-prior", "vacuous"],
            '--row-prior: the rule "pdm" takes one belief',
        ),
        ([*TEN, "--row", "scripted"], "lists moves"),
        ([*TEN, "--epsilon", "1"], "--epsilon: it does not apply"),
        ([*MAJORITY, "--ties", "keep"], "--ties: it does not apply"),
        ([*MAJORITY, "--epsilon", "0"], "--epsilon: must be positive"),
        (["forecasts.csv", "--gains", "--epsilon", "1", "--g-max", "1/2"], "forecasts.csv: "),
        ([*TEN, "--json", "--csv"], "both print"),
        ([*TEN, "--plot", "p.bmp"], ".png, .pdf or .svg"),
        ([*TEN, "--output", "missing/out.csv"], "cannot be written"),
        ([*TEN, "--output", "a", "--certificate", "./a"], "both name"),
        (["shapley.toml", "--output", "shapley.csv"], "would replace an input"),
    ],
)
def test_refusals(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_study_without_checks_cannot_pass_them():
    Path("bare.toml").write_text('[game]\nfile = "shapley.csv"\n')
    assert played("bare.toml", "--rounds=2", "--row=pdm", "--column=fictitious")["rounds"] == 2
    result = CliRunner().invoke(main, ["check", "bare.toml"])
    assert (result.exit_code, "nothing to check" in result.stderr) == (2, True)


@pytest.mark.parametrize("name", ["play", "explore"])
def test_the_layout_of_a_table_can_be_stated(name, tmp_path):
    half, whole = tmp_path / "half.csv", tmp_path / "whole.json"
    half.write_text(",a,b\na,,1\nb,3,\n")
    whole.write_text(
        '{"A": [[2, 1], [3, 2]], "B": [[2, 3], [1, 2]],'
        ' "row_labels": ["a", "b"], "column_labels": ["a", "b"]}'
    )
    stated = run_command(name, half, "--symmetric", "--diagonal=2", "--rounds=5", "--json")
    assert stated.exit_code == 0
    assert stated.stdout == run_command(name, whole, "--rounds=5", "--json").stdout
