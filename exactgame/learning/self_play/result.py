"""Self-play: the question and its answer."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.enclosures import Enclosure, read_width, short
from exactgame.errors import InputError
from exactgame.games.game import PLAYERS, Game, Player, require_game, require_player
from exactgame.learning.rules.pair import Order, read_order
from exactgame.learning.rules.regret import RegretMatcher
from exactgame.learning.self_play.estimates import Estimate, Payoffs
from exactgame.learning.self_play.iterates import exact_rounds, iterates
from exactgame.learning.self_play.rules import MultiplicativeWeights
from exactgame.learning.self_play.updates import Rule
from exactgame.numbers import Floats, describe, natural, normalised, sequence
from exactgame.records import Record, abridged

_WIDTH = Fraction(1, 10**30)
_WEIGHT_BITS = 128  # a longer weight counts as several towards the limit


@dataclass(frozen=True, repr=False)
class SelfPlayRound(Record):
    """The mixtures of a round, and their averages up to it, with the `gap` of those averages.

    A regret is a total: what the best move would have earned in these rounds, less what was.
    """

    round: int
    row: tuple[Enclosure, ...]
    column: tuple[Enclosure, ...]
    row_average: tuple[Enclosure, ...]
    column_average: tuple[Enclosure, ...]
    gap: Enclosure
    row_regret: Enclosure
    column_regret: Enclosure
    game: Game = field(repr=False)

    def _parts(self) -> dict[str, Any]:
        parts = super()._parts()
        for player in PLAYERS:
            for name in (player, f"{player}_average"):
                parts[name] = dict(zip(self.game.names(player), parts[name]))
        return parts

    def _sentence(self) -> str:
        row, column = (
            abridged((f"{name}: {short(p)}" for name, p in zip(names, mixture)), len(names))
            for names, mixture in zip(map(self.game.names, PLAYERS), (self.row, self.column))
        )
        return (
            f"round {self.round:,}: ({row}) against ({column}); gap {short(self.gap)}, "
            f"regrets {short(self.row_regret)} and {short(self.column_regret)}"
        )


@dataclass(frozen=True, repr=False)
class SelfPlay(Record):
    """The true iterates. Those of the first `exact_rounds` rounds are exact fractions."""

    rounds: int
    exact_rounds: int
    order: Order
    rules: tuple[Rule, ...]
    game: Game = field(repr=False)
    _iterates: tuple[tuple[Estimate, ...], ...] = field(repr=False)
    _grid_scale: int = field(repr=False)

    def mixtures(self, player: Player) -> tuple[tuple[Enclosure, ...], ...]:
        """The player's mixture in each round. `numpy.array(..., float)` takes them."""
        side = PLAYERS.index(require_player(player))
        return tuple(pair[side].mixture() for pair in self._iterates)

    def at(self, round: Any) -> SelfPlayRound:
        """Mixtures, averages, gap and regrets in a round, counting from 1."""
        t = natural(round, "round")
        if not 1 <= t <= self.rounds:
            raise InputError.at("round", f"use 1 to {self.rounds:,}, got {describe(t)}")
        (x, y), (xs, ys, row_earned, column_earned) = self._iterates[t - 1], self._totals[t - 1]
        (row, column), p, q = self._payoffs, xs.mean(t), ys.mean(t)
        gains = row.regret(q, row.earned(p, q)), column.regret(p, column.earned(q, p))
        lower, upper = gains[0].lower + gains[1].lower, gains[0].upper + gains[1].upper
        return SelfPlayRound(
            t,
            x.mixture(),
            y.mixture(),
            p.mixture(),
            q.mixture(),
            Enclosure(max(lower, Fraction(0)), upper),
            row.regret(ys, row_earned),
            column.regret(xs, column_earned),
            self.game,
        )

    @property
    def last(self) -> SelfPlayRound:
        return self.at(self.rounds)

    @cached_property
    def _payoffs(self) -> tuple[Payoffs, ...]:
        return tuple(Payoffs(self.game.own_payoffs(player)) for player in PLAYERS)

    @cached_property
    def _totals(self) -> list[tuple[Estimate, ...]]:
        """After each round, the sums of both players' mixtures and of their earnings."""
        row, column = self._payoffs
        totals: list[tuple[Estimate, ...]] = []
        for x, y in self._iterates:
            checkpoint("rounds", len(totals))
            terms: tuple[Estimate, ...] = x, y, row.earned(x, y), column.earned(y, x)
            if totals:
                terms = tuple(s.plus(term, self._grid_scale) for s, term in zip(totals[-1], terms))
            totals.append(terms)
        return totals

    def _sentence(self) -> str:
        known = "all exact"
        if self.exact_rounds < self.rounds:
            known = f"exact to round {self.exact_rounds:,} and then enclosed"
        return f"{self.rounds:,} rounds of {self.order} self-play, {known}"


def self_play(
    game: Game,
    rule: Any,
    rounds: Any,
    *,
    order: Order = "simultaneous",
    start: Any = None,
    width: Any = _WIDTH,
    floats: Floats = None,
) -> SelfPlay:
    """Play a `MultiplicativeWeights` or a `RegretMatcher`, or a pair of them, on expected payoffs.

    `start` is the pair of mixtures of round 1, by default uniform. After each round the row player
    updates, and then the column player: in alternating order, against the row's new mixture.
    No weight's enclosure is wider than `width`.

    >>> self_play(Game([[2, 0], [0, 1]]), RegretMatcher(), 3).last
    <round 3: (r1: 1/4, r2: 3/4) against (c1: 0, c2: 1); gap 5/12, regrets 1 and 1/4>
    """
    require_game(game)
    rules, order, rounds = _read_rules(rule), read_order(order), natural(rounds, "rounds")
    # An enclosure spans four steps of the grid.
    places = (4 // read_width(width)).bit_length() + 1
    most = limits.SELF_PLAY_WEIGHTS // (sum(game.shape) * (1 + places // _WEIGHT_BITS))
    if not 1 <= rounds <= most:
        raise InputError.at("rounds", f"use 1 to {most:,} with a game of this size, at this width")
    starts = [
        normalised([1] * size)
        if given is None
        else game.mixture(player, given, f"start of the {player} player", floats)
        for player, size, given in zip(
            PLAYERS, game.shape, (None, None) if start is None else sequence(start, "start", 2)
        )
    ]
    payoffs = list(map(game.own_payoffs, PLAYERS))
    found = iterates(rules, payoffs, starts, rounds, order == "alternating", places)
    return SelfPlay(rounds, exact_rounds(found), order, rules, game, tuple(found), 1 << places)


def _read_rules(given: Any) -> tuple[Rule, ...]:
    rules = tuple(sequence(given, "rule", 2)) if isinstance(given, tuple | list) else (given, given)
    for rule in rules:
        if not isinstance(rule, MultiplicativeWeights | RegretMatcher):
            raise InputError.at(
                "rule",
                f"{describe(rule)} does not play mixtures",
                "use MultiplicativeWeights(eta=...) or RegretMatcher(), or a pair of them",
            )
    return rules
