"""A counterexample's study, run through `exactgame check`."""

import json
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import exactgame as eg
from exactgame.certificates import bundle
from exactgame.learning.rules.general import GeneralLearner
from exactgame.studies.reading import read_study
from exactgame.verdicts.evidence import Evidence
from exactgame.verdicts.verdict import Counterexample
from tests.cli.test_commands import run

SAMPLES = sorted((Path(__file__).parents[1] / "samples" / "certificates-v1").glob("*.json"))
GAME = eg.Game([[1, 2], [0, 3]])
VAGUE = eg.Learner(eg.IDM(2, eg.CredalSet.vacuous(2)))
HISTORY = eg.History([(0, 0)])
U = ((3, 0), (0, 3), (2, 2))
HALVES = (Fraction(1, 2), Fraction(1, 2), Fraction(0))


def found(*results, note="", **instance):
    evidence = Evidence(False, *results, note=note)
    return Counterexample(instance, evidence, evidence.certificate)


@pytest.fixture
def check(tmp_path):
    def check(text, status=0):
        (tmp_path / "study.toml").write_text(text, encoding="utf-8")
        result = run("check", tmp_path / "study.toml", "--json")
        assert result.exit_code == status, text + result.output
        return json.loads(result.stdout)["checks"] if status < 2 else result.stderr

    return check


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_every_kind_of_certificate_replays(path, check):
    checks = check(found(json.loads(path.read_text())).study)
    assert checks and all(each["expected"] for each in checks)


def test_certificates_about_different_settings_share_a_study(check):
    proofs = [json.loads(path.read_text()) for path in SAMPLES]
    assert len(check(found(bundle(proofs)).study)) >= len(proofs)


def test_a_changed_instance_no_longer_replays(check):
    result = eg.check_absorption(GAME, VAGUE, VAGUE, HISTORY, (0, 0))
    study = found(result, game=GAME).study
    assert check(study)[0]["expected"]["holds"] is False
    assert check(study.replace("beta = 2", 'beta = "1/9"'), 1)[0]["holds"] is True


def test_labels_and_notes_stay_text(check, tmp_path):
    labels = ['a "quoted" \\ move', "Ü = 1 # [[check]]\x1b\u2028"]
    game = eg.Game(GAME.A, row_labels=labels, column_labels=["1", "lower"])
    note = '"""\n[[check]]\nproperty = "minimax"\x00\x7f'
    results = eg.check_history(game, VAGUE, VAGUE, HISTORY), eg.minimax(game)
    study = found(*results, note=note, game=game, **{"x\n[row]": "\ud800"}).study
    assert len(check(study)) == 3
    read = read_study(tmp_path / "study.toml")
    assert (read.game, read.note, read.row, read.history) == (game, note, VAGUE, HISTORY)


def test_numbers_of_any_length(check):
    history = eg.History.from_runs([((0, 0), 10**5000)])
    assert "rounds" in (study := found(eg.check_history(GAME, VAGUE, VAGUE, history)).study)
    assert tomllib.loads(study)["history"]["rounds"][0][2] == "1" + "0" * 5000


@pytest.mark.parametrize(
    "row",
    [
        eg.Learner(eg.PDM("1/2", ["1/3", "2/3"]), admissible=False),
        eg.Learner(eg.IDM(1, eg.CredalSet.from_intervals(["1/4", 0], ["1/2", 1])), "maximin"),
        eg.Learner(eg.IDM(1, eg.CredalSet.from_intervals(["1/4", 0], [1, 1])).update([1, 2])),
        GeneralLearner(lambda seen: [0, 1] if len(seen) == 1 else [1, 0]),
        eg.Scripted([0, (1, 2)]),
        eg.FictitiousPlayer(1),
    ],
)
@pytest.mark.parametrize("rounds", [[], [(0, 0), (1, 0)], [(0, 1), (0, 0), (1, 0)], [(1, 0)] * 3])
def test_every_kind_of_learner_replays(row, rounds, check):
    result = eg.check_history(GAME, row, VAGUE, rounds)
    assert check(found(result).study)[0]["holds"] is result.holds


def test_best_replies_that_are_not_convex(check):
    replies = eg.best_replies(U, eg.CredalSet.vacuous(2))
    study = found(replies, U=U, p=HALVES).study
    assert 'strategy = { r1 = "1/2", r2 = "1/2" }\nexpect = false' in study
    assert [each.get("pure", each.get("holds")) for each in check(study)] == [
        ["r1", "r2", "r3"],
        False,
    ]


def test_a_column_players_matrix_keeps_the_game_and_its_labels(check):
    game = eg.Game([[1, 2, 5], [0, 3, 4]], column_labels=["a", "b", "c"])
    study = found(eg.check_admissible(game.own_payoffs("column"), [0, 0, 1]), game=game).study
    assert 'player = "column"\nstrategy = "c"\nexpect = false' in study
    check(study)


@pytest.mark.parametrize(
    ("instance", "properties"),
    [
        ({"game": GAME}, "minimax equilibrium"),
        ({"game": eg.Game([[1, 1]], [[2, 0]]), "profile": (0, 1)}, "equilibrium equilibrium"),
        ({"g": GAME, "column": VAGUE, "row": VAGUE, "h": HISTORY}, "history absorption"),
        (
            {"U": U, "M": eg.CredalSet.vacuous(2), "p": HALVES},
            "admissibility best_replies maximin best_reply",
        ),
        ({"M": eg.CredalSet.vacuous(2)}, "best_replies"),
        ({"gains": ((1, 0), (0, 2)), "epsilon": Fraction(1, 2)}, "weighted_majority"),
    ],
)
def test_a_bare_bool_gets_checks_that_describe_the_instance(instance, properties, check):
    study = found(**instance).study
    assert "only describe the instance" in study
    assert [each["property"] for each in check(study)] == properties.split()


def test_a_limit_theorem_is_replayed_without_a_certificate(check):
    result = eg.check_empirical_beliefs(GAME, VAGUE, VAGUE, HISTORY)
    study = found(result, game=GAME, row=VAGUE, column=VAGUE, history=HISTORY).study
    (bound,) = (each for each in check(study) if each["property"] == "empirical_beliefs")
    assert bound["expected"]["bound"] == "2/3"  # beta / (beta + t)


def test_bare_numbers_have_no_study():
    assert found(n=3).study is None


def test_the_printed_normalisation_is_an_explicit_option(check):
    # Divided by their sum, gains of 1 move the weights as far as gains of 13 move them back.
    gains = [[1, 0]] * 8 + [[0, 13]] * 8
    head = f'[[check]]\nproperty = "weighted_majority"\ngains = {gains}\nepsilon = 1\ng_max = 13\n'
    assert check(head)[0]["best_gain"] == "104"
    assert check(head + 'normalise = "Sum"', 1)[0]["holds"] is False


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('property = "minimax"', "check 1: the key 'game' is missing"),
        ('property = "minimax"\ngame = { A = [[1], [2, 3]] }', "check 1: A"),
        ('property = "weighted_majority"\nepsilon = 1\ngains = [[2, 0]]', "check 1: gains"),
        ('property = "weighted_majority"\nepsilon = 1\ngains = [["x"]]', "gains of round 1"),
        ('property = "certificate"\njson = "{"', "check 1, json: line 1, column 2: not valid"),
        ("""property = "certificate"\njson = '{"a": 1, "a": 2}'""", "'a' is given twice"),
    ],
)
def test_bad_checks_name_their_place(keys, said, check):
    assert said in check(f"[[check]]\n{keys}", 2)


def test_a_forged_certificate_fails_its_check(check):
    proof = eg.minimax(GAME).certificate
    proof["claim"]["value"] = "2"
    study = f"[[check]]\nproperty = 'certificate'\njson = '{json.dumps(proof)}'"
    assert check(study, 1)[0]["holds"] is False


def test_the_instance_is_stated_even_if_the_checks_are_about_another_game():
    study = found(eg.minimax(eg.Game([[7]])), game=GAME).study
    assert "# game = Game(((1, 2), (0, 3)))\n" in study
