"""The routes of play and of checks on histories."""

from functools import partial
from random import Random
from unittest.mock import patch

import exactgame as eg
from benchmarks.routes import Route
from exactgame.learning.counting import imprecise, maximality, moving_game, player
from exactgame.learning.play import periods, precise_pair, result
from exactgame.learning.play.ties import joined
from exactgame.learning.rules.replying import ReplyingRule, ReplyReview
from exactgame.learning.rules.rule import BoundRule, Review
from exactgame.learning.theorems import thresholds

FICTITIOUS = eg.FictitiousPlayer()


def game(size: int) -> eg.Game:
    rng = Random(size)
    return eg.Game([[rng.randint(-100, 100) for _ in range(size)] for _ in range(size)])


def learner(size: int, rule: str, beta: int = 100) -> eg.Learner:
    return eg.Learner(eg.IDM(beta, eg.CredalSet.vacuous(size)), rule)


def playing(size, both, rounds, ties="lowest", column=None):
    played = game(size)
    return lambda: eg.play(played, both, column or both, rounds, ties, seed=0).row_counts


def imprecise_play(size, rule, rounds, beta=100, ties="lowest"):
    return partial(playing, size, learner(size, rule, beta), rounds, ties)


def asking(question, size, both, rounds, ties="random"):
    setting = game(size), both, both
    history = eg.play(*setting, rounds, ties, seed=0).prefix(rounds)
    return lambda: question(*setting, history)


def listing_ties():
    played = game(10)
    return lambda: eg.play(played, FICTITIOUS, FICTITIOUS, 10**6).ties


def without(owner, name, value):
    return partial(patch.object, owner, name, value)


def ties_by_replay():
    return patch.object(
        result.PlayResult, "_tied", lambda self: joined(self._tied_after(0, self.rounds))
    )


def never(*_):
    return None


by_states = without(ReplyingRule, "tracker", BoundRule.tracker)

ROUTES = [
    Route(
        "Tracker of one belief",
        "fictitious play, 10x10, 10,000 rounds, random ties",
        partial(playing, 10, FICTITIOUS, 10_000, "random"),
        by_states,
    ),
    Route(
        "Tracker of maximality", "5x5, 500 rounds", imprecise_play(5, "maximality", 500), by_states
    ),
    Route("Tracker of maximin", "5x5, 500 rounds", imprecise_play(5, "maximin", 500), by_states),
    Route(
        "Maximality: evident verdicts",
        "20x20, 100 rounds",
        imprecise_play(20, "maximality", 100, 2),
        without(maximality.MaximalityTracker, "_evident", never),
    ),
    Route(
        "Maximality: fresh programs in large games",
        "60x60, 10 rounds",
        imprecise_play(60, "maximality", 10, 2),
        without(maximality, "is_large", never),
    ),
    Route(
        "Maximality: a batch of verdicts",
        "100x100, 5 rounds",
        imprecise_play(100, "maximality", 5, 2),
        without(maximality, "BATCH_PROGRAMS", 10**9),
    ),
    Route(
        "Maximin: fresh programs in large games",
        "60x60, 10 rounds",
        imprecise_play(60, "maximin", 10),
        without(imprecise, "is_large", never),
    ),
    Route(
        "Maximin: a basis from a fresh solution",
        "60x60, strength 10^6, 30 rounds",
        imprecise_play(60, "maximin", 30, 10**6),
        without(moving_game, "is_large", never),
    ),
    Route(
        "Two precise players by scores",
        "fictitious play, 10x10, a million rounds",
        partial(playing, 10, FICTITIOUS, 10**6),
        without(result, "_scorers", never),
    ),
    Route(
        "The same in NumPy",
        "fictitious play, 100x100, a million rounds",
        partial(playing, 100, FICTITIOUS, 10**6),
        without(precise_pair, "_WIDE", 10**9),
    ),
    Route("Ties by packed scores", "10x10, a million rounds", listing_ties, ties_by_replay),
    Route(
        "Whole periods of a script",
        "5x5, 30,000 rounds",
        partial(playing, 5, learner(5, "maximality", 2), 30_000, column=eg.Scripted([0, 0, 1])),
        without(periods.Periods, "of", never),
    ),
    Route(
        "Histories by packed scores",
        "fictitious play, 10x10, a million rounds",
        partial(asking, eg.check_history, 10, FICTITIOUS, 10**6, "lowest"),
        without(ReplyReview, "_legal_rounds", Review._legal_rounds),
    ),
    Route(
        "Histories: the last witness again",
        "maximality, 5x5, 1,000 rounds",
        partial(asking, eg.check_history, 5, learner(5, "maximality"), 1000),
        partial(
            patch.object,
            player.CountingPlayer,
            "_recent",
            property(lambda _: {}, never),
            create=True,
        ),
    ),
    Route(
        "Playable moves in one batch",
        "maximality, 40x40",
        partial(asking, eg.playable_moves, 40, learner(40, "maximality", 2), 3),
        without(player, "MANY_MOVES", 10**9),
    ),
    Route(
        "Thresholds: earlier beliefs again",
        "maximality, 5x5, 500 rounds",
        partial(asking, eg.compatible_strengths, 5, learner(5, "maximality"), 500),
        without(thresholds, "REMEMBERED", 0),
    ),
]
