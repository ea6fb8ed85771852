"""Play that is found to be periodic, against play that is followed to its end."""

import pickle
from random import Random

import pytest

import exactgame as eg
from exactgame.learning.play import precise_pair, recurrence
from tests.learning.play.test_periods import drawn_learner
from tests.learning.rules.standard import drawn_rule, tied_game
from tests.support import verified

MATCH = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]])
PENNIES = eg.Game([[1, -1], [-1, 1]])
GOOGOL = 10**100


class Clock(eg.LearningRule):
    """Its state, and so its ties, come round only every third round."""

    def start(self, U):
        return 0

    def playable(self, U, state):
        return [0] if state else [0, 1]

    def after(self, U, state, own, opposing):
        return (state + 1) % 3


def drawn(rng, opposing):
    others = [Clock(), eg.Scripted([0, 1, 1]), drawn_learner(rng, opposing)]
    return rng.choice(others) if rng.random() < 0.25 else drawn_rule(rng, opposing)


def compare(seed, monkeypatch, rounds=300):
    rng = Random(seed)
    game = tied_game(rng) if seed % 3 else rng.choice([MATCH, PENNIES])
    setting = game, drawn(rng, game.shape[1]), drawn(rng, game.shape[0])
    ties = rng.choice(["lowest", "highest", "keep", "random", ("keep", "highest")])
    options = {"seed": 1, "order": rng.choice(["simultaneous", "alternating"])}
    monkeypatch.setattr(precise_pair, "_BATCH", 16)
    monkeypatch.setattr(recurrence, "_FIRST_LOOK", 10**9)
    slow = eg.play(*setting, rounds, ties, **options)
    monkeypatch.setattr(recurrence, "_FIRST_LOOK", rng.randint(14, 30))
    for most in 1000, 40:
        quick = eg.play(*setting, rounds, ties, max_runs=most, **options)
        if quick.status == "complete":
            assert (quick.runs, quick.ties, quick.at()) == (slow.runs, slow.ties, slow.at())
            assert list(quick) == list(slow) and quick.profile_at(211) == slow.profile_at(211)
    return hasattr(quick, "period")


def test_finding_a_period_changes_nothing(monkeypatch):
    assert sum(compare(seed, monkeypatch) for seed in range(60)) >= 10


@pytest.mark.parametrize(
    "options", [{}, {"memory": 3}, {"discount": "1/2"}, {"discount": "99/100"}], ids=str
)
def test_miscoordination_for_a_googol_of_rounds(options):
    pair = (
        eg.FictitiousPlayer(0, ["1/2", "1/4"], **options),
        eg.FictitiousPlayer(1, ["1/4", "1/2"], **options),
    )
    game = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]])
    played = eg.play(game, *pair, GOOGOL)
    assert played.status == "complete" and sum(played.row_counts) == GOOGOL
    assert list(played.prefix(9000)) == list(eg.play(game, *pair, 9000, max_runs=9000))
    verified(played.listed)


def test_what_a_periodic_play_can_and_cannot_do():
    setting = PENNIES, eg.FictitiousPlayer(memory=1), eg.FictitiousPlayer(memory=1)
    played = eg.play(*setting, GOOGOL)
    assert played.row_counts == played.column_counts == (GOOGOL // 2,) * 2
    assert played.profile_at(GOOGOL) == (1, 0) and played.at().gap == 0
    assert played.ties == () and played.certificate is None
    assert pickle.loads(pickle.dumps(played)) == played
    assert "period of 4" in repr(played) and played._repr_html_()
    with pytest.raises(eg.InputError, match="too many runs to list"):
        eg.check_history(*setting, played)


def test_a_state_that_cycles_within_one_run():
    assert eg.play(MATCH, Clock(), Clock(), GOOGOL).runs == (((0, 0), GOOGOL),)
