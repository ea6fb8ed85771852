"""The players of whom a theorem speaks, each with its own view of the history."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import sub
from typing import Any

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.replies.rowwise import least_values
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.games.game import PLAYERS, Game
from exactgame.games.game import Player as Side
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.histories.history import History, history_in
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.rule import bind_rule
from exactgame.matrices import Matrix
from exactgame.numbers import ZERO, scaled


@dataclass(frozen=True)
class ExaminedPlayer:
    """A learner, its own payoffs U, and the rounds under examination."""

    name: Side
    counting: CountingPlayer
    prior_model: IDM | None
    opening: int | None  # the move that is prescribed after the history, if any
    U: Matrix
    history: History

    @property
    def side(self) -> int:
        return PLAYERS.index(self.name)

    @property
    def model(self) -> IDM:
        assert self.prior_model is not None
        return self.prior_model

    @property
    def beta(self) -> Fraction:
        """Classical fictitious play has a prior of strength 0."""
        return ZERO if self.prior_model is None else self.prior_model.beta

    @property
    def prior(self) -> CredalSet:
        return self.model.credal_set

    def runs(self) -> Iterator[tuple[int, int, int, int]]:
        """For each run: the rounds before it, the own move, the opposing move and its length."""
        start, side = 0, self.side
        for index, (profile, length) in enumerate(self.history.runs):
            checkpoint("runs", index)
            yield start, profile[side], profile[1 - side], length
            start += length

    def counts(self, own: bool = False) -> list[int]:
        """How often the opponent, or else the player itself, made each move."""
        counts = [0] * self.U.shape[0 if own else 1]
        for _, move, opposing, length in self.runs():
            counts[move if own else opposing] += length
        return counts

    @cached_property
    def leads(self) -> tuple[list[list[int]], int]:
        """[a][c]: the most that move c gains on move a at a prior belief, and a denominator."""
        table, scale = self.prior.kind.expectations(self.U.integers)
        if not self.prior.constraints:
            return widest_leads(table), scale * self.U.scale
        gains: list[Fraction] = []
        for a in table:
            losses = [list(map(sub, a, c)) for c in table]
            gains += [-least for least in least_values(losses, self.prior.constraints)]
        flat, common = scaled(gains)
        size = len(table)
        return [flat[a * size : (a + 1) * size] for a in range(size)], common * scale * self.U.scale


def widest_leads(table: Sequence[Sequence[int]]) -> list[list[int]]:
    """[a][c]: the most by which row c exceeds row a in any column."""
    return [[max(map(sub, c, a)) for c in table] for a in table]


def spread(leads: Sequence[Sequence[int]]) -> int:
    """D: the most by which the lead of one move over another varies between beliefs."""
    return max(lead + leads[c][a] for a, row in enumerate(leads) for c, lead in enumerate(row))


def subjects(
    game: Game,
    row: Any,
    column: Any,
    history: Any,
    round_: Any,
    player: Any,
    classical: bool = False,
) -> list[ExaminedPlayer]:
    """The player named, or else all with a model; `classical` adds fictitious players."""
    past = history_in(game, history)
    if round_ is not None:
        past = past.prefix(past.read_round(round_))
    learners, found = dict(zip(PLAYERS, (row, column))), []
    for name in PLAYERS if player is None else (player,):
        U = game.own_payoffs(name)
        if learners[name] is None:
            continue
        bound = bind_rule(game, name, learners[name])
        model, opening = bound.rule.dirichlet_model(), bound.prescribed(past.rounds)
        plain = classical and isinstance(bound.rule, FictitiousPlayer) and bound.rule.classical
        if bound.counting is not None and (plain or model is not None):
            found.append(ExaminedPlayer(name, bound.counting, model, opening, U, past))
    if not found:
        raise InputError.at(
            player or "row, column",
            "this check is about a learner with a Dirichlet model",
            f"give Learner(model, rule){' or FictitiousPlayer(opening)' * classical}",
        )
    return found


def incompatibility(game: Game, row: Any, column: Any, history: History) -> str | None:
    """Why the learners could not have produced the history, if they could not."""
    checked = check_history(game, row, column, history, order="simultaneous")
    if (violation := checked.violation) is None:
        return None
    return f"the history is not compatible: {violation.explain(game.names(violation.player))}"
