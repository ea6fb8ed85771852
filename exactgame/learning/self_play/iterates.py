"""The mixtures of all rounds: in fractions while they are short, and then in balls."""

from collections.abc import Sequence
from typing import TypeAlias

from flint import arb, fmpq_mat

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.learning.self_play.estimates import Estimate
from exactgame.learning.self_play.updates import (
    Imprecise,
    MixingPlayer,
    Numbers,
    Rule,
    gain_tables,
    is_exact,
)
from exactgame.matrices import Matrix
from exactgame.numbers import Vector
from exactgame.precision import working_precision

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
) -> Iterates:
    """Both mixtures of each round, to so many binary places. Each failed try has more bits."""
    tables, grid, spare = gain_tables(rules, payoffs, starts), 1 << places, _SPARE_BITS
    while True:
        found: Iterates = []
        with working_precision(places + spare):
            row, column = map(MixingPlayer, rules, tables, starts)
            try:
                while True:
                    checkpoint("rounds", len(found))
                    x, y = row.mixture, column.mixture
                    found.append((_estimate(x, grid), _estimate(y, grid)))
                    if len(found) == rounds:
                        return found
                    row.observe(y)
                    column.observe(row.mixture if alternating else x)
            except Imprecise:
                spare = _more_bits(spare, places, len(found), exact_rounds(found), rounds)


def exact_rounds(found: Iterates) -> int:
    """How many rounds come before the first that is only enclosed."""
    return next((t for t, (x, y) in enumerate(found) if x.slack or y.slack), len(found))


def _more_bits(spare: int, places: int, done: int, exact: int, rounds: int) -> int:
    """The spare bits lasted until round `done`. Chaos uses them up at a steady rate."""
    if places + spare >= _MOST_BITS:
        raise Undecided.because(
            f"{_MOST_BITS:,} bits do not settle round {done + 1:,}, because errors grow too fast "
            f"or a regret may be exactly 0; stop at round {done:,}"
        )
    forecast = 1.15 * (rounds - exact) / max(done - exact, 1)
    return min(int(spare * min(max(forecast, 1.5), _MOST_GROWTH)), _MOST_BITS - places)


def _estimate(mixture: Numbers, grid: int) -> Estimate:
    if is_exact(mixture):
        whole, scale = fmpq_mat([mixture]).numer_denom()
        return Estimate(tuple(map(int, whole.entries())), int(scale))
    numerators, unit = [], arb(grid)
    for weight in mixture:
        units = weight * unit
        if not units.rad() <= 1:
            raise Imprecise
        numerators.append(0 if units.is_zero() else max(int(units.mid().ceil().unique_fmpz()), 1))
    if sum(map(bool, numerators)) == 1:
        return Estimate(tuple(int(k > 0) for k in numerators), 1)
    return Estimate(tuple(numerators), grid, 2)
