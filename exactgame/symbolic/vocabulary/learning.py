"""Conditions of learning.

A learner is a `sym.Learner`, an `eg.Learner` or an `eg.FictitiousPlayer`. Counts are those of the
opposing moves, and may be any real numbers that are not negative.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import sympy
from sympy.core.symbol import Str

from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.games.game import Game as NumericGame
from exactgame.games.game import Player
from exactgame.learning.checks.absorption import check_absorption
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.histories.history import History, history_in, own_runs
from exactgame.learning.histories.moves import PLAYERS, profile_in
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.pair import Order, read_order
from exactgame.learning.rules.regret import RegretMatcher
from exactgame.learning.rules.scripted import Scripted
from exactgame.learning.statistics import counts_at
from exactgame.limits import SYMBOLIC_ROUNDS
from exactgame.numbers import natural, sequence
from exactgame.prover.theorems import Syntax
from exactgame.symbolic.vocabulary.arguments import Moves, is_mixture, optional_margin, read_payoffs
from exactgame.symbolic.vocabulary.base import Condition, Writer
from exactgame.symbolic.vocabulary.equilibria import payoff_cells
from exactgame.symbolic.vocabulary.game import Game, as_game
from exactgame.symbolic.vocabulary.learners import Seat, learner_argument
from exactgame.symbolic.vocabulary.rounds import regret_spans, seen_by, weighed
from proofs_checks.theorems.conditions import MAX_MAXIMIN_MOVES, MAX_MAXIMIN_ROUNDS

_SCRIPTED = sympy.Tuple(Str("scripted"))


def playable(U: Any, learner: Any, counts: Any, move: Any, *, margin: Any = None) -> Any:
    """After the counts, some optimal mixture of the learner uses the move. It may be a script.

    With a `margin`, the move also pays at least that much more than every other at some belief.
    Under maximin, the learner would instead secure at least that much less without the move.
    """
    rows, own, opposing = read_payoffs(U)
    seen, index = opposing.weights(counts, "counts"), own.move(move, "move")
    if isinstance(learner, Scripted):
        script, played = learner.in_game(own.outline, "row"), natural(sum(seen), "sum of counts")
        script.require_rounds(played + 1)
        return sympy.And(*(n >= 0 for n in seen), script.at(played)[0] == index)
    stated = learner_argument(learner, own, "learner")
    return Playable(rows, stated, seen, index, *optional_margin(margin))


def forced(U: Any, learner: Any, counts: Any, move: Any) -> Any:
    """After the counts, the move is the only playable one."""
    rows, own, opposing = read_payoffs(U)
    stated = learner_argument(learner, own, "learner")
    return Forced(rows, stated, opposing.weights(counts, "counts"), own.move(move, "move"))


def optimal_mixture(U: Any, learner: Any, counts: Any, p: Any) -> Any:
    """After the counts, the learner's rule lets it choose the mixture p."""
    rows, own, opposing = read_payoffs(U)
    stated = learner_argument(learner, own, "learner")
    return OptimalMixture(rows, stated, opposing.weights(counts, "counts"), own.strategy(p, "p"))


def compatible(
    game: Any,
    row: Any,
    column: Any,
    history: Any,
    *,
    margin: Any = None,
    order: Order = "simultaneous",
) -> Any:
    """Every move of the history was playable, by the margin if one is given.

    A player may be an `eg.Scripted`, an `eg.RegretMatcher`, or an `eg.FictitiousPlayer` with any
    options. Neither a script nor an opening needs a margin.
    """
    G = as_game(game)
    past, wide = history_in(G.outline, history), optional_margin(margin)
    rules = tuple(zip(PLAYERS, (row, column)))
    second = read_order(order) == "alternating"
    stated, parts = [], []
    for player, rule in rules:
        if isinstance(rule, Scripted):
            parts.append(_follows(rule, G.outline, player, past))
        elif _is_variant(rule) or (second and player == "column"):
            parts += _round_by_round(G, rule, player, past, second, margin)
        else:
            stated.append(learner_argument(rule, Moves(G.outline, player), f"{player} learner"))
            continue
        stated.append(_SCRIPTED)
    runs = (sympy.Tuple(Str("run"), *profile, length) for profile, length in past.runs)
    if stated != [_SCRIPTED] * 2:
        parts.append(
            Compatible(*payoff_cells(G), *stated, sympy.Tuple(Str("history"), *runs), *wide)
        )
    return sympy.And(*parts)


def _is_variant(rule: Any) -> bool:
    """Whether it is a built-in rule that the checker's conditions have no word for."""
    return type(rule) is RegretMatcher or (type(rule) is FictitiousPlayer and not rule.classical)


def _round_by_round(
    G: Game, rule: Any, player: Player, past: History, second: bool, margin: Any
) -> Iterator[Any]:
    """One player's part of `compatible`, as a condition for each round."""
    if past.rounds > SYMBOLIC_ROUNDS:
        raise InputError.at(
            "history", f"with this rule or order it has at most {SYMBOLIC_ROUNDS} rounds"
        )
    if margin is not None and type(rule) is RegretMatcher:
        raise InputError.at("margin", "a RegretMatcher has none", "leave it out")
    U, side, profiles = G.own_payoffs(player), PLAYERS.index(player), list(past)
    dirichlet = type(rule) not in (FictitiousPlayer, RegretMatcher)
    if dirichlet:
        stated = learner_argument(rule, Moves(G.outline, player), f"{player} learner")
    else:
        rule = rule.in_game(G.outline, player)
    rows, own, _ = read_payoffs(U.tolist())
    opens = not dirichlet and rule.bind(G.outline, player).opens
    for t, profile in enumerate(profiles):
        looks = second and player == "column" and (t > 0 or not opens)
        seen, move = seen_by(side, profiles[:t], profile[0] if looks else None), profile[side]
        if dirichlet:
            counts = [sum(j == k for _, j in seen) for k in range(U.cols)]
            yield Playable(rows, stated, sympy.Tuple(*counts), move, *optional_margin(margin))
        elif type(rule) is RegretMatcher:
            spans = regret_spans(rule, seen)
            positive = [
                sympy.Or(*(sum(U[c, j] - U[a, j] for a, j in span) > 0 for span in spans))
                for c in range(U.rows)
            ]
            yield positive[move] | sympy.And(*(~each for each in positive))
        elif rule.opening is not None and not t:
            yield move == rule.opening
        else:
            yield _replies(rows, own, weighed(rule, seen, U.cols), move, margin)


def _replies(rows: Any, own: Moves, counts: Any, move: int, margin: Any) -> Any:
    """A best reply to the counts. To none, every move is one: it might be the opening."""
    stated = learner_argument(FictitiousPlayer(move), own, "learner")
    return Playable(rows, stated, sympy.Tuple(*counts), move, *optional_margin(margin))


def absorbed(
    game: Any, row: Any, column: Any, history: Any, profile: Any, *, counts: Any = None
) -> Any:
    """After the history, which need not be compatible, the learners must play the profile for ever.

    `counts` is a pair: how often each row, and each column, was played besides.
    """
    G = as_game(game)
    past = history_in(G.outline, history)
    sides = [Moves(G.outline, player) for player in PLAYERS]
    besides = ({}, {}) if counts is None else sequence(counts, "counts", 2)
    seen = [
        sympy.Tuple(*(n + k for n, k in zip(side.weights(more, f"counts[{i}]"), played)))
        for i, (side, more, played) in enumerate(
            zip(sides, besides, counts_at(G.shape, past, past.rounds))
        )
    ]
    stated = [
        learner_argument(rule, side, f"{side.player} learner")
        for rule, side in zip((row, column), sides)
    ]
    for side, rule, opposing in zip(sides, stated, reversed(seen)):
        if rule[0].name == "fictitious" and all(n == 0 for n in opposing):
            raise InputError.at(
                "history",
                f"the {side.player} player has no belief before its opening",
                "give at least one round",
            )
    return Absorbed(*payoff_cells(G), *stated, *seen, *profile_in(G.outline, profile, "profile"))


def _follows(script: Scripted, outline: NumericGame, player: Player, past: History) -> bool:
    """Whether the player's moves are those of the script. The other's are taken as they came."""
    other = PLAYERS.index(player) ^ 1
    echo = Scripted([(move, n) for move, _, n in own_runs(past, other)] or [0])
    row, column = (script, echo) if player == "row" else (echo, script)
    return check_history(outline, row, column, past).holds


def _require_size(learner: Any, moves: int, rounds: int = 1) -> None:
    """Numbers of any size can be substituted, but a proof has a formula for each case."""
    if learner[0].name != "maximin" or len(learner[2]) == 1:
        return
    for size, limit, what in (
        (moves, MAX_MAXIMIN_MOVES, "moves"),
        (rounds, MAX_MAXIMIN_ROUNDS, "rounds"),
    ):
        if size > limit:
            raise InputError.at(
                "learner", f"a proof about maximin covers at most {limit} {what}", "use fewer"
            )


class _OfLearner(Condition):
    """Its arguments begin with U, the learner and the counts."""

    def syntax(self, writer: Writer) -> Syntax:
        _require_size(self.args[1], len(self.args[0]))
        return super().syntax(writer)


class Playable(_OfLearner):
    operator = "playable"

    @classmethod
    def holds(cls, arguments: tuple[Any, ...]) -> bool:
        seat, (move, *margin) = Seat(*arguments[:3]), arguments[3:]
        if not seat.is_well_formed or move not in seat.playable():
            return False
        return not margin or seat.leads_by(int(move), margin[0])


class Forced(_OfLearner):
    operator = "forced"

    @classmethod
    def holds(cls, arguments: tuple[Any, ...]) -> bool:
        seat = Seat(*arguments[:3])
        return seat.is_well_formed and seat.playable() == arguments[3:]


class OptimalMixture(_OfLearner):
    operator = "optimal_mixture"

    @classmethod
    def holds(cls, arguments: tuple[Any, ...]) -> bool:
        seat, p = Seat(*arguments[:3]), arguments[3]
        return seat.is_well_formed and is_mixture(p) and seat.is_optimal(p)


class _OfLearners(Condition):
    """Its arguments begin with A, B and the two learners."""

    @property
    def rounds(self) -> int:
        return 1

    def syntax(self, writer: Writer) -> Syntax:
        A, _, row, column = self.args[:4]
        _require_size(row, len(A), self.rounds)
        _require_size(column, len(A[0]), self.rounds)
        return super().syntax(writer)


class Compatible(_OfLearners):
    operator = "compatible"

    @property
    def rounds(self) -> int:
        return sum(int(run[-1]) for run in self.args[4][1:])

    @classmethod
    def holds(cls, arguments: tuple[Any, ...]) -> bool:
        A, B, row, column, (_, *runs), *margin = arguments
        past = History.from_runs([((a, j), length) for _, a, j, length in runs])
        rules: list[Any] = []
        seats = {}
        for side, (U, stated) in enumerate([(A, row), (tuple(zip(*B)), column)]):
            if stated == ("scripted",):
                rules.append(Scripted([(move, n) for move, _, n in own_runs(past, side)] or [0]))
                continue
            seats[side] = Seat(U, stated, (Fraction(0),) * len(U[0]))
            if not seats[side].is_well_formed:
                return False
            rules.append(seats[side].rule())
        if not check_history(NumericGame(A, B), rules[0], rules[1], past):
            return False
        return not margin or all(_leads(seat, past, s, margin[0]) for s, seat in seats.items())


def _leads(seat: Seat, past: History, side: int, margin: Fraction) -> bool:
    """The beliefs where a move leads are convex, so only maximin needs more than two a run."""
    counts = list(seat.counts)
    for move, opposing, length in own_runs(past, side):
        before = counts[opposing]
        for k in range(length) if seat.mixes else {0, length - 1}:
            checkpoint("rounds", k)
            counts[opposing] = before + k
            if not seat._replace(counts=tuple(counts)).leads_by(move, margin):
                return False
        counts[opposing] = before + length
    return True


class Absorbed(_OfLearners):
    operator = "absorbed"

    @classmethod
    def holds(cls, arguments: tuple[Any, ...]) -> bool:
        A, B, row, column, rows_seen, columns_seen, *profile = arguments
        first, second = Seat(A, row, columns_seen), Seat(tuple(zip(*B)), column, rows_seen)
        if not all(seat.is_well_formed and seat.opening is None for seat in (first, second)):
            return False
        return check_absorption(
            NumericGame(A, B), first.updated(), second.updated(), (), profile
        ).holds
