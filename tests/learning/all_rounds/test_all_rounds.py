"""Verdicts about all rounds agree with the rules' definitions, the explorer and long play."""

import json
import pickle
from pathlib import Path

import pytest
from click.testing import CliRunner

import exactgame as eg
from exactgame.cli.main import main
from proofs_checks import verify, verify_file
from tests.learning.all_rounds.cases import (
    COORDINATION,
    OPPOSED,
    RULES,
    SHAPLEY,
    assert_agrees,
    drawn,
    histories,
)

F = eg.FictitiousPlayer
APART = eg.Never(eg.Plays((0, 0)))
STAG_HUNT = str(Path(__file__).parents[3] / "examples" / "stag-hunt.csv")


@pytest.mark.parametrize("kind", RULES)
def test_verdicts_agree_with_histories(kind):
    decided = 0
    for seed in range(3):
        game, row, column, ties, order = drawn(f"{seed}{kind}", (kind, "fictitious"), largest=2)
        found = eg.long_run(game, row, column, ties, order=order)
        if found.after is not None:
            decided += 1
            for played in histories(game, row, column, ties, order, rounds=40):
                assert_agrees(found, game, played)
        verdict = eg.check_property(game, row, column, None, APART, order=order)
        if verdict.holds is not None:
            horizon = 10 if verdict else verdict.witness.rounds
            bounded = eg.check_property(game, row, column, horizon, APART, order=order)
            assert bounded.holds == verdict.holds
    assert decided


def test_a_game_of_shapleys_family_never_converges():
    game = eg.Game([[2, 0, 1], [1, 2, 0], [0, 1, 2]], [[1, 0, 2], [2, 1, 0], [0, 2, 1]])
    found = eg.long_run(game, F(), F())
    assert (found.outcome, len(found.profiles)) == ("confined", 6)
    played = eg.play(game, F(), F(), 10**40)
    assert all(played.at(10**k).gap >= found.gap > 0 for k in range(6, 41))
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_late_change_is_jumped_to():
    game, row = eg.Game([[1, 0], [0, 1]], [[1, 0], [1, 0]]), F(weights=[0, 10**9])
    found = eg.long_run(game, row, F())
    assert (found.outcome, found.profiles, found.after) == ("absorbed", ((0, 0),), 10**9 + 1)
    verdict = eg.check_property(game, row, F(), None, APART)
    assert verdict.witness.rounds == 10**9 + 1
    assert verify(verdict.certificate).claim["compatible"]


def test_a_period_reaches_any_count():
    asked = eg.Sometimes(eg.CountReaches("row", 0, 10**9))
    verdict = eg.check_property(COORDINATION, *OPPOSED, None, asked)
    assert (verdict.holds, verdict.basis) == (True, "by a period")


def test_a_function_fails_inside_a_run():
    asked = eg.Never(lambda at: at.round == 10**9)
    assert eg.check_property(SHAPLEY, F(0), F(1), None, asked).witness.rounds == 10**9


def test_a_function_is_proved_only_if_it_can_be_followed():
    def close(at):
        return abs(at.row_counts[0] - at.row_counts[1]) <= 1 and at.row_payoff == 0

    assert eg.check_property(COORDINATION, *OPPOSED, None, eg.Always(close))
    odd = eg.Always(lambda at: at.round % 2 == at.row_counts[1] - at.row_counts[0])
    assert eg.check_property(COORDINATION, *OPPOSED, None, odd).holds is None


@pytest.mark.parametrize(
    ("invariant", "part"),
    [
        (lambda at: at.round > 0, "start"),
        (lambda at: at.row_counts[0] == 0, "step"),
        (lambda at: at.round >= 0, "property"),
    ],
)
def test_a_flaw_is_named(invariant, part):
    verdict = eg.check_property(COORDINATION, *OPPOSED, None, APART, invariant=invariant)
    assert (verdict.holds, verdict.flaw.part) == (None, part)
    if part == "step":
        assert verdict.flaw.row_counts[0] == verdict.flaw.profile[0] == 0


def test_an_invariant_in_sympy():
    import sympy

    r0, r1, c1 = sympy.symbols("row_0 row_1 column_1")
    for invariant in (
        sympy.Eq(r0, c1) & (abs(r0 - r1) <= 1),
        lambda at: sympy.Eq(at.row_counts[0], at.column_counts[1]),
    ):
        assert eg.check_property(COORDINATION, *OPPOSED, None, APART, invariant=invariant)
    with pytest.raises(eg.InputError, match="no polynomial in the counts"):
        eg.check_property(COORDINATION, *OPPOSED, None, APART, invariant=sympy.Symbol("x") > 0)


class Copier(eg.LearningRule):
    def __init__(self, first):
        self.first = first

    def start(self, U):
        return self.first

    def playable(self, U, state):
        return [state]

    def after(self, U, state, own, opposing):
        return opposing


def test_users_rules_are_listed():
    pair = COORDINATION, Copier(0), Copier(1)
    found = eg.long_run(*pair)
    assert (found.outcome, found.profiles, found.after) == ("periodic", ((0, 1), (1, 0)), 0)
    verdict = eg.check_property(*pair, None, APART)
    assert (verdict.holds, verdict.certificate) == (True, None)
    found = eg.long_run(COORDINATION, Copier(0), eg.Scripted([1], repeat=True))
    assert (found.outcome, found.profiles, found.after) == ("absorbed", ((1, 1),), 1)


def test_bad_input():
    with pytest.raises(eg.InputError, match="ties"):
        eg.long_run(SHAPLEY, F(), F(), "random")
    with pytest.raises(eg.InputError, match="script ends"):
        eg.long_run(SHAPLEY, F(), eg.Scripted([0], repeat=False))
    with pytest.raises(eg.InputError, match="are for all rounds"):
        eg.check_property(SHAPLEY, F(), F(), 5, APART, ties="lowest")


def test_the_commands_and_a_study(tmp_path):
    def run(*words):
        return CliRunner().invoke(main, list(map(str, words)))

    learners, proof = ("--row", "fictitious", "--column", "fictitious"), tmp_path / "proof.json"
    result = run("long-run", STAG_HUNT, *learners, "--json", "--certificate", proof)
    assert json.loads(result.stdout)["outcome"] == "absorbed"
    assert verify_file(proof).kind == "invariant"
    for option, status in ("--never", 0), ("--sometimes", 1):
        result = run("explore", STAG_HUNT, *learners, "--rounds", "all", option, "leave")
        assert (result.exit_code, "by an invariant" in result.stdout) == (status, True)
    (study := tmp_path / "study.toml").write_text(
        'game.A = [[1, 0], [3, 2]]\nrow.rule = "fictitious"\ncolumn.rule = "fictitious"\n'
        '[[check]]\nproperty = "long_run"\nexpect = {absorbed = true, after = 1}\n'
    )
    assert run("check", study).exit_code == 0
