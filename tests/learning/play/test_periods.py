"""Play against a repeating script, whole periods at a time, against play round by round."""

from random import Random

import pytest

import exactgame as eg
from exactgame.learning.play.periods import Periods


def drawn_learner(rng, size):
    weights = [rng.randint(1, 3) for _ in range(size)]
    centre = [f"{weight}/{sum(weights)}" for weight in weights]
    priors = [
        eg.CredalSet([centre]),
        eg.CredalSet.vacuous(size),
        eg.CredalSet.from_intervals(["1/10"] * size),
    ]
    model = eg.IDM(rng.choice([1, "7/2", 40]), rng.choice(priors))
    learner = eg.Learner(model, rng.choice(["maximality", "maximin"]), rng.random() < 0.8)
    return rng.choice([learner, learner, learner, eg.FictitiousPlayer(1)])


@pytest.mark.parametrize("ties", ["lowest", "highest", "keep", "random", lambda moves: moves[-1]])
def test_skipping_periods_changes_nothing(ties, monkeypatch):
    rng = Random(0)
    for _ in range(40):
        size = rng.randint(2, 3)
        game = eg.Game([[rng.randint(-1, 1) for _ in range(size)] for _ in range(size)])
        script = eg.Scripted([0, 1, *(rng.randrange(size) for _ in range(rng.randint(0, 3)))])
        setting = rng.sample([script, drawn_learner(rng, size)], 2)
        given = [(rng.randrange(size), rng.randrange(size))] * rng.choice([0, 1, 17])
        options = {"seed": 1, "history": given, "max_runs": rng.choice([50, 1000])}
        quick = eg.play(game, *setting, 150, ties, **options)
        with monkeypatch.context() as patch:
            patch.setattr(Periods, "of", lambda *_: None)
            slow = eg.play(game, *setting, 150, ties, **options)
        assert (quick.runs, quick.ties, quick.status) == (slow.runs, slow.ties, slow.status)


def test_a_settled_learner_is_not_followed_run_by_run():
    steps = []
    learner = eg.Learner(eg.IDM(2, eg.CredalSet.vacuous(2)))
    with eg.progress(lambda unit, done: steps.append(done)):
        result = eg.play(eg.Game([[1, 0], [0, 1]]), learner, eg.Scripted([0, 0, 1]), 300_000)
    assert result.column_counts == (200_000, 100_000)
    assert result.row_counts == (300_000, 0)
    assert len(steps) < 100
