"""Theorem 2: beliefs approach the observed frequencies, and forget moves no longer played.

Neither depends on how the players choose, so any history will do.
"""

from typing import Any

from exactgame.games.game import Game
from exactgame.learning.statistics import counts_at
from exactgame.learning.theorems.results import (
    BoundCheck,
    Reading,
    judged,
    premise_not_met,
    tightest,
)
from exactgame.learning.theorems.subjects import ExaminedPlayer, subjects
from exactgame.numbers import normalised, numeral, scaled


def check_empirical_beliefs(
    game: Game, row: Any, column: Any, history: Any, *, round: Any = None, player: Any = None
) -> BoundCheck:
    """After t >= 1 rounds, beliefs and opposing frequencies differ by at most beta / (beta + t).

    The actual value is the largest difference in one probability, over all beliefs held.
    """
    players = subjects(game, row, column, history, round, player)
    if not (past := players[0].history):
        return premise_not_met("no round has been played, so there are no frequencies")
    return judged(
        (_distance(subject, past.rounds) for subject in players),
        (_distance(subject, _furthest_round(subject)) for subject in players),
    )


def _distance(subject: ExaminedPlayer, t: int) -> Reading:
    shape = subject.U.shape[::-1] if subject.side else subject.U.shape
    counts = counts_at(shape, subject.history, t)[1 - subject.side]
    beliefs = subject.model.update(counts).credal_set
    ranges = zip(beliefs.lower_probabilities, normalised(counts), beliefs.upper_probabilities)
    distance = max(max(seen - low, high - seen) for low, seen, high in ranges)
    return Reading(subject.name, t, distance, subject.beta / (subject.beta + t))


def _furthest_round(subject: ExaminedPlayer) -> int:
    """The distance is the bound times that from the prior set to the frequencies.

    That one is convex, and in a run the frequencies move along a line, so the ends of runs suffice.
    """
    size = subject.prior.outcomes
    ends, scale = scaled([*subject.prior.lower_probabilities, *subject.prior.upper_probabilities])
    lows, highs, counts = ends[:size], ends[size:], [0] * size
    furthest, when = -1, 1
    for start, _, opposing, length in subject.runs():
        counts[opposing] += scale * length
        t = start + length
        distance = max(max(n - low * t, high * t - n) for low, n, high in zip(lows, counts, highs))
        if distance * when > furthest * t:
            furthest, when = distance, t
    return when


def check_adaptive_beliefs(
    game: Game,
    row: Any,
    column: Any,
    history: Any,
    since: Any,
    *,
    round: Any = None,
    player: Any = None,
) -> BoundCheck:
    """After t rounds, a move unseen after round `since` has a small upper probability.

    The bound is (beta m + since) / (beta + t), where m is its upper probability in the prior.
    """
    players = subjects(game, row, column, history, round, player)
    since = players[0].history.read_round(since, "since")
    readings = [tightest(found) for subject in players if (found := _unseen(subject, since))]
    if not readings:
        return premise_not_met(f"every opposing move was played after round {numeral(since)}")
    return judged(readings)


def _unseen(subject: ExaminedPlayer, since: int) -> list[Reading]:
    seen = {opposing for start, _, opposing, length in subject.runs() if start + length > since}
    t, beta = subject.history.rounds, subject.beta
    now = subject.model.update(subject.counts()).credal_set.upper_probabilities
    return [
        Reading(subject.name, t, now[move], (beta * at_first + since) / (beta + t))
        for move, at_first in enumerate(subject.prior.upper_probabilities)
        if move not in seen
    ]
