from fractions import Fraction
from pathlib import Path

import pytest

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.learning.histories.history import History
from exactgame.learning.rules.learner import Learner
from exactgame.studies.reading import read_study

SAMPLE = Path(__file__).parents[1] / "samples" / "study-version-1.toml"
GAME = Game([[1, 2], [0, 3]], row_labels=["Up", "Café"], column_labels=["Left", "Right"])


def test_the_sample_of_version_1():
    study = read_study(SAMPLE)
    prior = [["1/8", "1/8", "3/4"], ["1/8", "3/4", "1/8"]]
    assert study.row == Learner(IDM(3, prior), "maximin")
    assert study.column == Learner(IDM(1, CredalSet.vacuous(2)), "maximin")
    assert study.history == History([(0, 0), (1, 0)])
    assert study.checks[1].arguments["history"] == History([(0, 0)])
    assert study.checks[2].arguments == {"p": (Fraction(1, 2),) * 2, "q": (1, 0, 0)}
    assert study.checks[6].expected == {"value": Fraction(17, 8)}


def test_beliefs_follow_the_opponents_moves(saved):
    check = '\n[[check]]\nproperty = "Best replies"\nplayer = "column"\nafter = 1\n'
    study = read_study(saved("study.toml", SAMPLE.read_text() + check))
    assert study.checks[-1].arguments["beliefs"] == CredalSet([[1, 0], ["1/2", "1/2"]])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "only version 1"),
        ("version = 1", "verison = 1", "unknown key 'verison'"),
        ("beta = 3", "beta = 0", "row.beta: must be positive"),
        ("beta = 3", "beta = nan", "row.beta: 'nan' is not a finite"),
        ("beta = 3", "beta = 1/3", "not valid TOML.*line 12"),
        ('rule = "maximin"\nbeta = 3', "beta = 3", "row: the key 'rule' is missing.*'pdm'"),
        ("beta = 3", "", "row: the key 'beta' is missing"),
        ('"maximin"\nbeta = 3', '"pdm"\nbeta = 3', "takes one belief"),
        ('Right = "3/4"', 'Right = "1/2"', "row.prior, belief 1: the weights sum to 3/4"),
        ('Right = "3/4"', 'Top = "3/4"', "unknown column 'Top'; use one of 'Left'"),
        ("0.125, 0.75, 0.125", "0.25, 0.75", "belief 2: expected 3 entries"),
        ('"vacuous"', "[]", "column.prior: the list is empty"),
        ('[["Top", "Left"],', "[[0, 0],", "entry 1: unknown row 0"),
        ('"Left", 1]', '"Left", 0]', "entry 2: a run lasts at least one round"),
        ("after = 1", "after = 3", "check 2, after: the history ends at round 2"),
        ("strict = true", "strikt = true", "check 2, expect: unknown key 'strikt'"),
        ("expect = false", 'expect = "false"', "expected true or false"),
        ('"minimax"', '"minimal"', "check 5: unknown property"),
        ("[[-1, -2", "[[5, -2", "check 5: a general-sum game has no value"),
        ('[column]\nrule = "maximin"\nbeta = 1\nprior = "vacuous"', "", r"add a \[column\]"),
    ],
)
def test_refusals(saved, old, new, message):
    with pytest.raises(InputError, match=f"study.toml: .*{message}"):
        read_study(saved("study.toml", SAMPLE.read_text().replace(old, new)))


def test_a_game_file_is_no_study(saved):
    with pytest.raises(InputError, match="run `exactgame solve` on a game"):
        read_study(saved("game.csv", "1,2\n3,0\n"))


def test_a_file_may_be_named_in_the_place_of_its_table(saved):
    saved("game.csv", ",Left,Right\nUp,1,2\nCafé,0,3\n")
    saved("rounds.csv", "Up,Right\n")
    study = read_study(saved("study.toml", 'game = "game.csv"\nhistory = "rounds.csv"\n'))
    assert (study.game, study.history) == (GAME, History([(0, 1)]))
    assert [path.name for path in study.files] == ["study.toml", "game.csv", "rounds.csv"]
