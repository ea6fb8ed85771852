"""Alternating order through studies, the command line, spaces and oracles."""

import json
from itertools import product

import pytest
from click.testing import CliRunner

import exactgame as eg
from exactgame.cli.commands.play import command
from exactgame.oracles.generators.learners import stated_setting
from exactgame.oracles.generators.request import LEARNERS
from exactgame.studies.writing import checks_of, study_text
from tests.learning.play.test_order import RULES, cases

STUDY = """
[game]
A = [[1, 0], [0, 1]]
B = [[1, 0], [0, 1]]
[row]
rule = "pdm"
beta = 1
prior = "uniform"
[column]
rule = "pdm"
beta = 1
prior = "uniform"
[play]
order = "alternating"
ties = ["highest", "lowest"]
"""
UNEQUAL = """
[history]
rounds = [["r2", "c1"]]
[[check]]
property = "history"
expect = false
[[check]]
property = "history"
order = "simultaneous"
"""


def saved(folder, text):
    (path := folder / "study.toml").write_text(text)
    return path


def test_checks_follow_the_order_of_the_study(tmp_path):
    assert eg.run_study(saved(tmp_path, STUDY + UNEQUAL))
    with pytest.raises(eg.InputError, match="about simultaneous play"):
        eg.read_study(saved(tmp_path, STUDY + '[[check]]\nproperty = "empirical_beliefs"'))


@pytest.mark.parametrize(
    ("options", "moves"),
    [([], (1, 1)), (["--order", "simultaneous"], (1, 0)), (["--ties", "lowest,highest"], (0, 0))],
)
def test_options_override_the_study(tmp_path, options, moves):
    path = saved(tmp_path, STUDY)
    printed = CliRunner().invoke(command, [str(path), "--rounds", "1", "--json", *options]).stdout
    game = eg.read_study(path).game
    assert json.loads(printed)["runs"] == [
        [game.row_labels[moves[0]], game.column_labels[moves[1]], 1]
    ]


@pytest.mark.parametrize("name", [name for name in RULES if name != "own"])
def test_a_certificate_is_replayed_in_its_order(tmp_path, name):
    for random, naive in cases(name, "alternating", 3):
        past = naive.play(3, ("highest", "lowest"))[0]
        past[random.randrange(3)] = (0, 0)
        if stated := eg.check_history(*naive.setting, past, order="alternating").certificate:
            assert eg.run_study(saved(tmp_path, study_text(checks_of(stated))))


def test_a_space_holds_the_alternating_histories():
    game, learner = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]]), eg.Learner(eg.PDM(1, ["1/2"] * 2))
    space = eg.spaces.histories(2, compatible=True, order="alternating")
    found = space.listing(game=game, row=learner, column=learner)
    assert sorted(map(list, found)) == [[(0, 0)] * 2, [(1, 1)] * 2]


@pytest.mark.parametrize("learners", LEARNERS)
def test_oracles_count_the_compatible_histories(learners):
    request = {"size": 2, "difficulty": "ties", "order": "alternating", "learners": learners}
    for case in eg.oracle_cases("history_count", 2, **request):
        setting, profiles = stated_setting(case.input), list(product(range(2), repeat=2))
        histories = product(profiles, repeat=3)
        legal = [eg.check_history(*setting, past, order="alternating").holds for past in histories]
        assert case.expected["counts"][3] == sum(legal)
    for case in eg.oracle_cases("absorption", 4, **request):
        given = case.input
        setting = *stated_setting(given), given["history"]
        following = eg.playable_moves(*setting, order="alternating", row_move=given["profile"][0])
        assert tuple(map(tuple, case.expected["next"])) == following
        assert eg.audit_case(case, case.to_json()["expected"])
    for case in eg.oracle_cases("play", 4, **request):
        expected = case.to_json()["expected"]
        assert eg.check_history(
            *stated_setting(case.input), expected["history"], order="alternating"
        )
        assert eg.audit_case(case, expected)
