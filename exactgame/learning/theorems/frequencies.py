"""Theorem 7: frequencies that have settled are nearly an equilibrium."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import Any

from exactgame.budget import checkpoint
from exactgame.enclosures import Enclosure, ball
from exactgame.games.game import Game
from exactgame.learning.histories.history import History
from exactgame.learning.theorems.results import BoundCheck, Reading, judged, premise_not_met
from exactgame.learning.theorems.subjects import (
    ExaminedPlayer,
    incompatibility,
    spread,
    subjects,
    widest_leads,
)
from exactgame.numbers import ZERO, dot
from exactgame.precision import working_precision

# The exact sum has about as many digits as there are rounds; up to here it takes milliseconds.
EXACT_ROUNDS = 1000
# Bits beyond those of the horizon, which the terms of the sum can cancel.
_GUARD_BITS = 80


def check_frequency_equilibrium(
    game: Game, row: Any, column: Any, history: Any, *, round: Any = None, player: Any = None
) -> BoundCheck:
    """What a player gains by deviating from the frequencies after T rounds is at most

        (D / T) (1 + the sum over 0 < t < T of beta / (beta + t) + TV(k_t, k_T)),

    for the opposing frequencies k_t. D is the most by which the lead of one move over another
    varies. Past 1,000 rounds the sum is enclosed run by run, and the result is not `exact`.
    """
    players = subjects(game, row, column, history, round, player, classical=True)
    if not (past := players[0].history):
        return premise_not_met("no round has been played, so there are no frequencies")
    if reason := incompatibility(game, row, column, past):
        return premise_not_met(reason)
    return judged(map(_reading, players))


def frequency_readings(
    game: Game, row: Any, column: Any, history: History, rounds: Iterable[int]
) -> Iterator[tuple[Reading, ...]]:
    """The readings of that check after each of these rounds. The caller answers for its premise."""
    players = subjects(game, row, column, history, None, None, classical=True)
    for played in rounds:
        checkpoint("rounds", played)
        past = history.prefix(played)
        yield tuple(_reading(replace(player, history=past)) for player in players)


def _reading(subject: ExaminedPlayer) -> Reading:
    T, rows, scale = subject.history.rounds, subject.U.integers, subject.U.scale
    counts = subject.counts()
    totals = [dot(row, counts) for row in rows]
    gain = Fraction(T * max(totals) - dot(subject.counts(own=True), totals), T * T * scale)
    summed = _exact_sum if T <= EXACT_ROUNDS else _enclosed_sum
    total = summed(subject.beta, T, *_variation(subject, counts))
    factor = Fraction(spread(widest_leads(rows)), scale * T)
    return Reading(subject.name, T, gain, factor * (1 + total.lower), factor * total.width)


def _variation(subject: ExaminedPlayer, final: list[int]) -> tuple[Fraction, dict[int, int]]:
    """The sum of TV(k_t, k_T), as a rational plus whole multiples of harmonic numbers H_t.

    TV is the sum over moves of the excess of k_t over k_T, where it is positive. In a run, each
    excess has the form x / t + y / T and is monotone, so it is positive on one stretch of rounds.
    """
    T, counts = subject.history.rounds, [0] * len(final)
    constant = 0
    weights: dict[int, int] = defaultdict(int)
    for start, _, opposing, length in subject.runs():
        end = start + length
        for move, (count, total) in enumerate(zip(counts, final)):
            if move == opposing:  # rising: 1 - (start - count) / t - total / T
                x, y = count - start, T - total
                after, last = max(start, -x * T // y) if y else end, end
            else:  # falling: count / t - total / T
                x, y = count, -total
                after, last = start, min(end, count * T // total) if count else start
            if after < last:
                constant += y * (last - after)
                weights[last] += x
                weights[after] -= x
        counts[opposing] += length
    return Fraction(constant, T), {t: weight for t, weight in weights.items() if t and weight}


def _exact_sum(beta: Fraction, T: int, constant: Fraction, weights: dict[int, int]) -> Enclosure:
    common, harmonic, variation = lcm(*range(1, T + 1)), 0, 0
    for t in range(1, T + 1):
        harmonic += common // t
        variation += weights.get(t, 0) * harmonic
    prior_share = sum((beta / (beta + t) for t in range(1, T)), ZERO)
    total = prior_share + constant + Fraction(variation, common)
    return Enclosure(total, total)


def _enclosed_sum(beta: Fraction, T: int, constant: Fraction, weights: dict[int, int]) -> Enclosure:
    """By the digamma function psi: the sum of 1 / (x + t) over 0 < t < T is a difference of two."""

    with working_precision(int(T + beta).bit_length() + _GUARD_BITS):
        total = ball(constant) + ball(beta) * (ball(beta + T).digamma() - ball(beta + 1).digamma())
        # H_t = psi(t + 1) - psi(1).
        total -= sum(weights.values()) * ball(1).digamma()
        for done, (t, weight) in enumerate(weights.items()):
            checkpoint("runs", done)
            total += weight * ball(t + 1).digamma()
        return Enclosure.of_ball(total)
