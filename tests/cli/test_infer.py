"""`exactgame infer`, `decide --observations`, and their pictures."""

import json
import re
from fractions import Fraction as F

import pytest

import exactgame as eg
from tests.cli.test_commands import EXAMPLES, run

PARTS = [EXAMPLES / "inspections.csv", "--column=grade"]


def test_walleys_marbles(tmp_path):
    (tmp_path / "bag.csv").write_text("red\n" + "blue\n" * 5)
    assert "--header or --no-header" in run("infer", tmp_path / "bag.csv").stderr
    said = run("infer", tmp_path / "bag.csv", "--no-header").stdout
    # 1 - 0.975^(1/7) is 0.00361029..., and SciPy's upper limit is 0.70957913...
    assert "red   1      1/8    3/8    ~0.00361029 to ~0.709580" in said


def test_walleys_trial(tmp_path):
    (tmp_path / "trial.csv").write_text(",lived,died\nECMO,9,0\nusual,6,4\n")
    words = ["infer", tmp_path / "trial.csv", "--crosstab", "--event=lived", "--json"]
    data = json.loads(run(*words, "--compare", "ECMO", "usual").stdout)
    assert [row["lower"] for row in data["estimates"]] == ["9/11", "1/2"]
    assert round(float(F(data["comparisons"][0]["lower"]["lower"])), 3) == 0.815
    assert json.loads(run(*words, "--joint").stdout)["estimates"][0]["lower"] == "5/7"  # 15 of 21


def test_events_and_a_prior(tmp_path):
    (tmp_path / "prior.toml").write_text("beliefs = { good = 1 }\n")
    words = ["--event=dented,scratched", "--beliefs", tmp_path / "prior.toml", "--strength=4"]
    (row,) = json.loads(run("infer", *PARTS, *words, "--json").stdout)["estimates"]
    assert (row["count"], row["lower"], row["upper"]) == (11, "1/4", "1/4")


def test_observations_decide_as_their_counts_do():
    words = ["decide", EXAMPLES / "shipping.csv", "--json"]
    observed = json.loads(run(*words, "--observations", *PARTS).stdout)
    counted = json.loads(run(*words, "--counts=29,8,3,0", "--strength=2").stdout)
    assert (observed["criteria"], observed["counts"]) == (counted["criteria"], [29, 8, 3, 0])


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["infer", *PARTS, "--level=95"], "--level: must lie strictly between 0 and 1"),
        (["infer", *PARTS, "--event=bent"], "--event: unknown category 'bent'"),
        (["infer", *PARTS, "--joint"], "--joint: it needs a two-way table"),
        (["decide", EXAMPLES / "coin-bets.csv", "--observations", *PARTS], "line 2: unknown"),
        (["decide", EXAMPLES / "coin-bets.csv", "--column=x"], "add --observations"),
    ],
)
def test_mistakes(words, said):
    result = run(*words)
    assert (result.exit_code, said in result.stderr) == (2, True)


def test_both_commands_draw(tmp_path):
    for words, label in (
        (["infer", *PARTS], "dented"),
        (["decide", EXAMPLES / "shipping.csv"], "Scrap"),
    ):
        assert run(*words, "--plot", tmp_path / "plot.svg").exit_code == 0
        assert label in (tmp_path / "plot.svg").read_text()


def test_the_bars_are_the_intervals():
    def bars(ax):
        return [(bar.get_x(), bar.get_x() + bar.get_width()) for bar in ax.patches]

    bag = eg.IDM.from_observations(2, ["$red"] + 5 * ["blue"])
    ax = eg.plot_intervals(bag)
    assert bars(ax) == [(1 / 8, 3 / 8), (5 / 8, 7 / 8)]
    assert list(ax.lines[0].get_xdata()) == pytest.approx([0.0036, 0.7096], abs=1e-4)
    assert bars(eg.plot_intervals({"bag": bag}, {"blue"})) == [(5 / 8, 7 / 8)]
    assert bars(eg.plot_intervals(eg.decide([[8, 0], [2, 2]], bag, "maximin"))) == [(1, 3), (2, 2)]


def test_more_categories_than_a_credal_set_holds(tmp_path):
    (tmp_path / "words.csv").write_text("".join(f"w{i}\n" for i in [*range(5_997), 0]))
    words = ["--no-header", "--event=w0,w1", "--compare", "w0", "w1", "--json"]
    data = json.loads(run("infer", tmp_path / "words.csv", *words).stdout)
    assert (data["estimates"][0]["lower"], data["estimates"][0]["upper"]) == ("1/2000", "1/1200")
    # At worst the shares are Beta(2, 3), which passes 1/2 as 3 of 4 fair tosses are heads.
    assert data["comparisons"][0]["lower"] == {"lower": "5/16", "upper": "5/16"}


def test_all_the_digits_asked_for_are_right(tmp_path):
    (tmp_path / "trial.csv").write_text(",lived,died\nECMO,9,0\nusual,6,4\n")
    words = ["infer", tmp_path / "trial.csv", "--crosstab", "--compare", "ECMO", "usual"]
    said = run(*words, "--digits=40").stdout
    # The lower limit is a quantile of Beta(9, 2), whose distribution function is x^9 (10 - 9x).
    x = F(re.search(r"~(\S+) to 1\n", said)[1])
    assert x**9 * (10 - 9 * x) < F(1, 40) < (y := x + F(2, 10**40)) ** 9 * (10 - 9 * y)
    assert "than in usual: 97/119 (~0.815126) to 1." in run(*words).stdout


def test_a_column_with_long_fractions_is_all_decimals(tmp_path):
    (tmp_path / "counts.csv").write_text("kind,count\na,499999\nb,500001\n")
    words = ["infer", tmp_path / "counts.csv", "--crosstab"]
    assert "/" not in run(*words).stdout
    assert "499999/1000002  1/2" in run(*words, "--exact").stdout


def test_long_labels_stay_apart_in_a_picture():
    model = eg.IDM.from_observations(2, [f"{'a long name ' * 5}{k}" for k in range(2)])
    assert len({label.get_text() for label in eg.plot_intervals(model).get_yticklabels()}) == 2
