"""Weighted majority as the row player of a repeated zero-sum game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain
from operator import add, mul
from typing import Any

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.certificates import Json, certificate
from exactgame.enclosures import Enclosure, midpoint
from exactgame.errors import InputError
from exactgame.games.constant_sum import require_constant_sum
from exactgame.games.game import Game, require_game
from exactgame.labels import axis_labels, distinct_labels, is_series
from exactgame.learning.experts.majority import WeightedMajority, require_update, weighted_majority
from exactgame.learning.experts.weights import Update, WeightUpdate
from exactgame.matrices import Matrix
from exactgame.numbers import (
    Floats,
    Vector,
    describe,
    dot,
    is_frame,
    natural,
    normalised,
    numerals,
    positive,
    scaled,
    sequence,
)
from exactgame.precision import working_precision
from exactgame.records import Record, sketch

_BITS = 160  # leaves over 100 good bits after the longest run, for telling replies apart
_PLACES = 2**40  # the mean strategy is rounded to multiples of one over this, and rescaled


@dataclass(frozen=True, repr=False)
class WeightedMajorityPlay(Record):
    """Mean strategies, and the interval for the game's value that they prove.

    `row` is the learner's mean strategy, rounded; `column` is the opponent's, exactly. The value
    lies from what `row` guarantees to what `column` concedes. The learner's gains are the payoffs
    less `shift`, the least of them.
    """

    rounds: int
    row: Vector
    column: Vector
    value: Enclosure
    shift: Fraction
    game: Game = field(repr=False)
    _rule: WeightUpdate = field(repr=False)
    _gains: Matrix = field(repr=False)
    _moves: tuple[int, ...] = field(repr=False)

    _labelled_by = "game"

    @cached_property
    def gains(self) -> Matrix:
        """What each row would have gained in each round."""
        moves = sorted(set(self._moves))
        played = Matrix.of([self._gains[move] for move in moves])
        rows = dict(zip(moves, played.integers))
        return Matrix(tuple(rows[move] for move in self._moves), played.scale)

    @cached_property
    def run(self) -> WeightedMajority:
        """The run on those gains, with its regret bound."""
        run = weighted_majority(self.gains, self._rule.epsilon, self._rule.g_max, self._rule.update)
        return replace(run, labels=self.game.labels("row"))

    @property
    def average_payoff(self) -> Enclosure:
        """The learner's expected payoff a round, in the game's own units."""
        gain = self.run.enclosure
        lower, upper = (end / self.rounds + self.shift for end in (gain.lower, gain.upper))
        return Enclosure(lower, upper)

    @property
    def certificate(self) -> Json:
        claim = {"value": numerals((self.value.lower, self.value.upper))}
        evidence = {"row": numerals(self.row), "column": numerals(self.column)}
        return certificate("value_interval", {"A": self.game.A.to_json()}, claim, evidence)

    def __str__(self) -> str:
        return (
            f"After {self.rounds:,} rounds the value is {self.value}.\n"
            f"Row: {sketch(self.row)}\nColumn: {sketch(self.column)}"
        )


def weighted_majority_game(
    game: Game,
    rounds: Any,
    epsilon: Any,
    opponent: Any = "best",
    update: Update = "power",
    *,
    floats: Floats = None,
) -> WeightedMajorityPlay:
    """Play the rows by weighted majority, with g_max the range of the payoffs.

    `opponent` is a mixed strategy, a list of them that is repeated in turn, or "best": the first
    column that is a best reply to the current weights, to within 2^-100 of that range.

    >>> play = weighted_majority_game(Game([[1, -1], [-1, 1]]), 100, "1/10")
    >>> play.column, 0 in play.value
    ((Fraction(1, 2), Fraction(1, 2)), True)
    """
    require_constant_sum(require_game(game), "it has no value; use Game(A)")
    m, n = game.shape
    rounds, most = natural(rounds, "rounds"), min(limits.STRATEGIES, limits.CELLS // m)
    if not 1 <= rounds <= most:
        raise InputError.at("rounds", f"use 1 to {most:,} with a game of this size")
    require_update(update)
    A, scale = game.A.integers, game.A.scale
    least, greatest = min(chain(*A)), max(chain(*A))
    g_max = Fraction(greatest - least, scale) or Fraction(1)
    rule = WeightUpdate(positive(epsilon, "epsilon", floats), g_max, update)

    # The opponent's moves are the columns, or the entries of its script.
    script = _script(opponent, game, floats)
    if script is None:
        gains = Matrix.of([[Fraction(a - least, scale) for a in column] for column in zip(*A)])
    else:
        gains = Matrix.of([[_mean(row, q, scale, least) for row in A] for q in script])
    row, moves = _play(gains, rule, rounds, replying=script is None)
    uses = Counter(moves)
    if script is None:
        column = normalised([uses[j] for j in range(n)])
    else:
        shares = [Fraction(uses[k], rounds) for k in range(len(script))]
        column = tuple(sum(map(mul, shares, weights), Fraction(0)) for weights in zip(*script))
    p, q = scaled(row), scaled(column)
    value = Enclosure(
        Fraction(min(dot(payoffs, p[0]) for payoffs in zip(*A)), p[1] * scale),
        Fraction(max(dot(payoffs, q[0]) for payoffs in A), q[1] * scale),
    )
    shift = Fraction(least, scale)
    return WeightedMajorityPlay(rounds, row, column, value, shift, game, rule, gains, moves)


def _mean(payoffs: Sequence[int], strategy: Vector, scale: int, least: int) -> Fraction:
    shares, total = scaled(strategy)
    return Fraction(dot(payoffs, shares) - least * total, total * scale)


def _script(opponent: Any, game: Game, floats: Floats) -> list[Vector] | None:
    if isinstance(opponent, str):
        if opponent == "best":
            return None
        raise InputError.at(
            "opponent",
            f"{describe(opponent)} is unknown",
            'use "best", a mixed strategy or a list of them',
        )
    if isinstance(opponent, Mapping) or is_series(opponent):
        return [game.mixture("column", opponent, "opponent", floats)]
    if is_frame(opponent):
        names, cells = list(opponent.columns), sequence(opponent, "opponent")
        named = axis_labels(names) is not None or set(map(str, names)) <= set(game.column_labels)
        distinct_labels(names, "opponent", "columns")
        opponent = [dict(zip(names, line)) if named else line for line in cells]
    entries = sequence(opponent, "opponent")
    if not entries or isinstance(entries[0], str) or not hasattr(entries[0], "__len__"):
        return [game.mixture("column", entries, "opponent", floats)]
    return [game.mixture("column", q, f"opponent[{k}]", floats) for k, q in enumerate(entries)]


def _play(
    gains: Matrix, rule: WeightUpdate, rounds: int, replying: bool
) -> tuple[Vector, tuple[int, ...]]:
    """The learner's mean strategy, rounded, and the opponent's moves: indices into `gains`."""
    from flint import arb, arb_mat

    rows, experts = gains.integers, gains.shape[1]
    with working_precision(_BITS):
        of_round = rule.factors(gains.scale)
        factors = [list(of_round(row)) for row in rows]
        payoffs = arb_mat(rows)
        weights, sums, moves = [arb(1)] * experts, [arb(0)] * experts, []
        for t in range(rounds):
            checkpoint("rounds", t)
            total = sum(weights)
            strategy = [weight / total for weight in weights]
            sums = list(map(add, sums, strategy))
            move = t % len(rows)
            if replying:
                conceded = (payoffs * arb_mat(experts, 1, strategy)).entries()
                # A true tie always overlaps, so rounding never breaks one.
                ceiling = min(payoff.upper() for payoff in conceded)
                move = next(j for j, payoff in enumerate(conceded) if not payoff > ceiling)
            moves.append(move)
            weights = list(map(mul, weights, factors[move]))
        mean = [round(midpoint(total) * _PLACES / rounds) for total in sums]
    return normalised(mean), tuple(moves)
