"""Reports on a table of win rates."""

import json
import re
from fractions import Fraction

import pytest

import exactgame as eg
from tests.cli.test_commands import EXAMPLES, run
from tests.games.zero_sum.test_even import win_rates


@pytest.fixture
def rates(tmp_path):
    path = tmp_path / "rates.csv"
    path.write_text("\n".join(",".join(map(repr, row)) for row in win_rates(40)))
    return path


def test_a_solution_fits_a_screen(rates):
    lines = run("solve", rates).stdout.splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    solution = eg.minimax(eg.read_game(rates))
    heaviest = solution.row.index(max(solution.row))
    assert lines[4].split()[0] == f"r{heaviest + 1}"
    assert len(repr(solution)) < 1000
    assert f"row={{'r{heaviest + 1}': ~0." in repr(solution)


def test_digits_and_exact_change_only_the_report(rates):
    data = run("solve", rates, "--json").stdout
    assert run("solve", rates, "--json", "--digits=2").stdout == data
    weight = max(json.loads(data)["row"], key=Fraction)
    assert weight in run("solve", rates, "--exact").stdout
    short = re.search(r"r\d+ +~(\S+)", run("solve", rates, "--digits=2").stdout)[1]
    assert float(short) == float(f"{float(Fraction(weight)):.2g}")


def test_a_ranking_tells_of_its_adjustment(rates):
    assert "entries were moved by up to ~" in run("solve", rates, "--rank").stdout
    ranking = json.loads(run("solve", rates, "--rank", "--json").stdout)["ranking"]
    assert (len(ranking), ranking[0]["rank"], ranking[0]["payoff"]) == (40, 1, "1/2")


def test_the_even_strategy_in_a_command_and_a_study(tmp_path):
    (tmp_path / "game.csv").write_text("1,0\n1,0\n0,1\n")
    study = tmp_path / "study.toml"
    study.write_text(
        '[game]\nA = [[1, 0], [1, 0], [0, 1]]\n[[check]]\nproperty = "minimax"\nselect = "even"\n'
    )
    solved = json.loads(run("solve", tmp_path / "game.csv", "--select=even", "--json").stdout)
    (checked,) = json.loads(run("check", study, "--json").stdout)["checks"]
    assert solved["row"] == checked["row"] == ["1/4", "1/4", "1/2"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["stag-hunt.csv", "--select=even"],
        ["workshop.lp", "--rank"],
        ["shapley.csv", "--symmetrize"],
        ["shapley.csv", "--vertices", "--rank"],
        ["shapley.csv", "--digits=0"],
    ],
)
def test_an_option_that_cannot_apply_is_named(arguments):
    result = run("solve", EXAMPLES / arguments[0], *arguments[1:])
    assert result.exit_code == 2
    assert result.stderr.startswith(f"error: {arguments[-1].partition('=')[0]}")


@pytest.mark.parametrize(
    "words",
    [
        ["play", "--row=weighted-majority", "--rounds=3", f"--epsilon={1 / 7}"],
        ["decide", "--criterion=hurwicz", f"--optimism={1 / 7}"],
    ],
)
def test_long_parameters_are_rounded_too(rates, words):
    said = run(*words, rates, "--digits=3").stdout
    assert "~0.143" in said
    assert not re.search(r"\d{12}", said)
    assert str(Fraction(repr(1 / 7))) in run(*words, rates, "--exact").stdout
