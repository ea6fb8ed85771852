"""Claims about weighted majority, and the two inequalities behind its regret bound."""

from fractions import Fraction
from itertools import chain
from typing import Any, TypeAlias

from exactgame import spaces
from exactgame.claims.catalogue.qdc_decisions.choices import PATIENT
from exactgame.claims.catalogue.qdc_decisions.definitions import centre, earnings, pure
from exactgame.claims.claim import claim
from exactgame.enclosures import Enclosure, ball
from exactgame.errors import Undecided
from exactgame.games.game import Game
from exactgame.games.zero_sum.minimax import minimax
from exactgame.learning.experts.majority import WeightedMajority, weighted_majority
from exactgame.learning.experts.weights import Normalisation, Update
from exactgame.matrices import Matrix
from exactgame.numbers import ZERO, Vector, show
from exactgame.precision import working_precision
from exactgame.spaces import box
from exactgame.verdicts.evidence import Evidence

GainRows: TypeAlias = tuple[Vector, ...]

_BITS = 128  # the sides of the inequalities below are equal, or differ in far fewer bits than this

# From 2 on, the bound is at most 0 and says nothing.
_RATES = [Fraction(rate) for rate in ("1", "1/2", "3/2", "3/4", "1/4", "1/10", "3")]
_EPSILON = spaces.one_of(box(_RATES[:1], _RATES))
_GAINS = spaces.gains(rounds=box((1, 2), (1, 24)))
_SIGNED_GAINS = spaces.gains(
    box((1, 2), (1, 4)), box((1, 2), (1, 24)), box((-1, 0, 1), range(-9, 10))
)
_NON_NEGATIVE = spaces.payoffs(values=box(range(2), range(10)))


def _logarithm(x: Fraction | int) -> Enclosure:
    with working_precision(_BITS):
        return Enclosure.of_ball(ball(x).log())


def _at_most(left: Enclosure, right: Enclosure) -> bool:
    if left.upper > right.lower and left.lower <= right.upper:
        raise Undecided("the two sides are too close to tell apart")
    return left.upper <= right.lower


def _shown(run: WeightedMajority) -> Evidence:
    return Evidence(run, run, note="" if run else "; ".join(str(run).splitlines()[1:]))


@claim(epsilon=spaces.rationals(0, box(2, 10)), x=spaces.rationals(denominator=box(6, 30)))
def power_is_below_chord(epsilon: Fraction, x: Fraction) -> bool:
    """With x = r/d: (1 + epsilon)^r <= (1 + epsilon x)^d."""
    return (1 + epsilon) ** x.numerator <= (1 + epsilon * x) ** x.denominator


@claim(x=spaces.rationals(0, 3, denominator=box(6, 60)))
def logarithm_is_bracketed(x: Fraction) -> bool:
    """x - x^2/2 <= ln(1 + x) <= x."""
    log = _logarithm(1 + x)
    return _at_most(Enclosure.of(x - x * x / 2), log) and _at_most(log, Enclosure.of(x))


def greatest_size(gains: GainRows) -> Fraction:
    """The least g_max that will do; 1 if all gains are 0."""
    return max(map(abs, chain(*gains))) or Fraction(1)


@claim(gains=_GAINS, epsilon=_EPSILON, g_max=spaces.derived(greatest_size))
def regret_bound(
    gains: GainRows,
    epsilon: Fraction,
    g_max: Fraction,
    update: Update = "power",
    normalise: Normalisation = "g_max",
) -> Evidence:
    """The expected gain reaches G (1 - epsilon/2) - g_max ln(n) / epsilon."""
    return _shown(weighted_majority(gains, epsilon, g_max, update, normalise=normalise))


def defined_gain(gains: GainRows, epsilon: Fraction, g_max: Fraction, update: Update) -> Enclosure:
    """E as Section 3.3.2 defines it, a round at a time, with g_max for the divisor."""
    with working_precision(_BITS):
        weights, total = [ball(1)] * len(gains[0]), ball(0)
        for row in gains:
            total += sum(weight * ball(gain) for weight, gain in zip(weights, row)) / sum(weights)
            for expert, gain in enumerate(row):
                x = gain / g_max
                power = ball(1 + epsilon) ** ball(x)
                weights[expert] *= power if update == "power" else ball(1 + epsilon * x)
        return Enclosure.of_ball(total)


@claim(
    gains=spaces.gains(box(2, (1, 4)), box(2, (1, 24)), box(range(3), range(10))),
    epsilon=spaces.one_of(box([Fraction(1), Fraction(1, 2)], _RATES)),
    g_max=spaces.derived(greatest_size),
)
def gain_is_as_defined(
    gains: GainRows, epsilon: Fraction, g_max: Fraction, update: Update = "power"
) -> bool:
    """The run earns what the stated update earns. The bound has slack, so other updates meet it."""
    run = weighted_majority(gains, epsilon, g_max, update)
    defined, gain = defined_gain(gains, epsilon, g_max, update), run.expected_gain
    computed = run.enclosure, Enclosure.of(gain) if isinstance(gain, Fraction) else gain
    return all(x.lower <= defined.upper and defined.lower <= x.upper for x in computed)


linear_gain_is_as_defined = gain_is_as_defined.vary(update=spaces.one_of(["linear"]))


def _no_round_is_zero(gains: GainRows) -> bool:
    return all(map(any, gains))


bound_as_printed = regret_bound.vary(
    normalise=spaces.one_of(["sum"]), premise=_no_round_is_zero, samples=PATIENT
)
bound_for_linear_update = regret_bound.vary(update=spaces.one_of(["linear"]))


@claim(gains=_SIGNED_GAINS, epsilon=_EPSILON)
def shifted_regret_bound(gains: GainRows, epsilon: Fraction, shift: Fraction = ZERO) -> Evidence:
    """The regret bound holds of the gains plus the shift, with g_max their greatest size."""
    shifted = tuple(tuple(gain + shift for gain in row) for row in gains)
    return _shown(weighted_majority(shifted, epsilon, greatest_size(shifted), signed=True))


def deepest_loss(gains: GainRows) -> Fraction:
    return -min(ZERO, *chain(*gains))


bound_without_losses = shifted_regret_bound.vary(shift=spaces.derived(deepest_loss))


def opposing_weights(U: Matrix) -> spaces.Space:
    """For each round, a weight for each column."""
    return spaces.gains(U.shape[1], box((1, 2), (1, 12)), box(range(2), range(4)))


def opposing_strategies(weights: GainRows) -> GainRows:
    """Each round's weights as a mixed strategy, which is uniform if they are all 0."""
    rounds = (row if any(row) else (Fraction(1),) * len(row) for row in weights)
    return tuple(tuple(weight / sum(row) for weight in row) for row in rounds)


def game_value(U: Matrix) -> Fraction:
    return minimax(Game(U)).value


_OPPONENT: dict[str, Any] = {
    "weights": spaces.derived(opposing_weights),
    "columns": spaces.derived(opposing_strategies),
}
_VALUE = spaces.derived(game_value)


@claim(U=spaces.payoffs(values=box(range(2), range(-4, 10))), **_OPPONENT, value=_VALUE)
def best_row_earns_the_value(U: Matrix, columns: GainRows, value: Fraction) -> bool:
    """G/T is what the best row earns against the mean strategy, and at least the value."""
    best = max(map(sum, zip(*(earnings(U, q) for q in columns))))
    return best / len(columns) == max(earnings(U, centre(columns))) >= value


def _cycle_restores_the_weights(U: Matrix, columns: GainRows) -> bool:
    """Every row gains alike over the cycle, and dividing by a round's sum is dividing by g_max.

    So a failure lasts for ever, and owes nothing to the normalisation in Theorem 3.3.
    """
    gains = [earnings(U, q) for q in columns]
    level = len(set(map(sum, zip(*gains)))) == 1
    return level and set(map(sum, gains)) == {greatest_size(tuple(U))}


@claim(U=_NON_NEGATIVE, **_OPPONENT, epsilon=_EPSILON, premise=_cycle_restores_the_weights)
def long_run_reaches_the_value(U: Matrix, columns: GainRows, epsilon: Fraction) -> Evidence:
    """Over one cycle of the opponent's strategies, and so in the limit, E/T reaches the value."""
    solution, gains = minimax(Game(U)), [earnings(U, q) for q in columns]
    target = solution.value * len(gains)
    run = weighted_majority(gains, epsilon, greatest_size(tuple(U)), target=target)
    note = f"every cycle earns {run.expected_gain}, where the value would give {show(target)}"
    return Evidence(run, solution, run, note=note)


@claim(U=_NON_NEGATIVE, **_OPPONENT, epsilon=_EPSILON, value=_VALUE)
def mean_gain_approaches_the_value(
    U: Matrix, columns: GainRows, epsilon: Fraction, value: Fraction
) -> bool:
    """E >= T value (1 - epsilon/2) - g_max ln(n) / epsilon."""
    g_max, log = greatest_size(tuple(U)), _logarithm(len(U))
    run = weighted_majority([earnings(U, q) for q in columns], epsilon, g_max)
    share, price = len(columns) * value * (1 - epsilon / 2), g_max / epsilon
    return _at_most(Enclosure(share - price * log.upper, share - price * log.lower), run.enclosure)


def _column_index(U: Matrix) -> spaces.Space:
    return spaces.integers(0, U.shape[1] - 1)


@claim(
    U=_NON_NEGATIVE,
    column=spaces.derived(_column_index),
    epsilon=spaces.one_of([Fraction(1, 2), Fraction(1, 4)]),
    value=_VALUE,
)
def long_runs_are_learnt(U: Matrix, column: int, epsilon: Fraction, value: Fraction) -> bool:
    """The same bound against one column for 100 rounds: short runs meet it without learning."""
    columns = (pure(column, U.shape[1]),) * 100
    return bool(mean_gain_approaches_the_value(U, columns, epsilon, value))
