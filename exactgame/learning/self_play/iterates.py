"""The mixtures of all rounds: in fractions while they are short, and then in balls."""

from collections.abc import Sequence
from itertools import chain
from typing import TypeAlias

from flint import arb, fmpq_mat

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.learning.self_play.estimates import Estimate
from exactgame.learning.self_play.updates import (
    SHORT_BITS,
    Imprecise,
    NotShort,
    Numbers,
    Rule,
    Standing,
    Updater,
    gain_tables,
    opening,
)
from exactgame.matrices import Matrix
from exactgame.numbers import Vector
from exactgame.precision import working_precision

Standings: TypeAlias = tuple[Standing, ...]
Iterates: TypeAlias = list[tuple[Estimate, ...]]

_SPARE_BITS = 128  # the first try has so many more than are asked for
_MOST_BITS = 2 * limits.ENCLOSURE_BITS
_MOST_GROWTH = 6  # errors often grow more slowly later, so a forecast is followed only so far


def iterates(
    rules: Sequence[Rule],
    payoffs: Sequence[Matrix],
    starts: Sequence[Vector],
    rounds: int,
    alternating: bool,
    places: int,
) -> tuple[Iterates, int]:
    """Both mixtures of each round, to so many binary places, and how many rounds are exact."""
    tables = gain_tables(rules, payoffs, starts)
    players = [Updater(rule, table, exact=True) for rule, table in zip(rules, tables)]
    standings = tuple(map(opening, rules, starts))
    found = [tuple(_exact(own.mixture) for own in standings)]
    while len(found) < rounds:
        checkpoint("rounds", len(found))
        try:
            later = _after(players, standings, alternating)
        except NotShort:
            break
        if any(x.height_bits() > SHORT_BITS for own in later for x in chain(*own)):
            break
        standings = later
        found.append(tuple(_exact(own.mixture) for own in standings))

    exact, spare = len(found), _SPARE_BITS
    while len(found) < rounds:
        del found[exact:]
        with working_precision(places + spare):
            players = [Updater(rule, table, exact=False) for rule, table in zip(rules, tables)]
            balls = tuple(Standing(*(list(map(arb, part)) for part in own)) for own in standings)
            try:
                _enclose(players, balls, alternating, found, rounds, 1 << places)
            except Imprecise:
                spare = _more_bits(spare, places, len(found), exact, rounds)
    return found, exact


def _after(players: Sequence[Updater], standings: Standings, alternating: bool) -> Standings:
    row, column = standings
    moved = players[0].after(row, column.mixture)
    return moved, players[1].after(column, (moved if alternating else row).mixture)


def _enclose(
    players: Sequence[Updater],
    standings: Standings,
    alternating: bool,
    found: Iterates,
    rounds: int,
    grid: int,
) -> None:
    """Extend `found`, until it is complete or a ball is wider than the grid."""
    unit = arb(grid)
    while len(found) < rounds:
        checkpoint("rounds", len(found))
        standings = _after(players, standings, alternating)
        found.append(tuple(_rounded(own.mixture, unit, grid) for own in standings))


def _more_bits(spare: int, places: int, done: int, exact: int, rounds: int) -> int:
    """The spare bits lasted until round `done`. Chaos uses them up at a steady rate."""
    if places + spare >= _MOST_BITS:
        raise Undecided.because(
            f"{_MOST_BITS:,} bits do not settle round {done + 1:,}, because errors grow too fast "
            f"or a regret may be exactly 0; ask for at most {done:,} rounds"
        )
    forecast = 1.15 * (rounds - exact) / max(done - exact, 1)
    return min(int(spare * min(max(forecast, 1.5), _MOST_GROWTH)), _MOST_BITS - places)


def _exact(mixture: Numbers) -> Estimate:
    numerators, scale = fmpq_mat([mixture]).numer_denom()
    return Estimate(tuple(map(int, numerators.entries())), int(scale))


def _rounded(mixture: Numbers, unit: arb, grid: int) -> Estimate:
    numerators = []
    for weight in mixture:
        units = weight * unit
        if not units.rad() <= 1:
            raise Imprecise
        numerators.append(0 if units.is_zero() else max(int(units.mid().ceil().unique_fmpz()), 1))
    if sum(map(bool, numerators)) == 1:
        return Estimate(tuple(int(k > 0) for k in numerators), 1)
    return Estimate(tuple(numerators), grid, 2)
