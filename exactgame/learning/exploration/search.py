"""Breadth-first search through all histories, one round at a time.

Each player's choice depends only on the other's counts, so histories with the same two count
vectors have the same future, and are merged.
"""

from collections.abc import Sequence
from typing import Any

from exactgame import budget, limits
from exactgame.errors import Undecided
from exactgame.games.game import Game
from exactgame.learning.exploration.goals import Goal, Hit, absorbed, before, goal_of
from exactgame.learning.exploration.narrow import NarrowLayer
from exactgame.learning.exploration.properties import Property, Sometimes
from exactgame.learning.exploration.pruning import Pruning, is_due, pruning_for, unabsorbed
from exactgame.learning.exploration.results import (
    Absorption,
    Exploration,
    Justification,
    PropertyCheck,
    RepeatedGame,
)
from exactgame.learning.exploration.space import Layer, Membership, StateSpace
from exactgame.learning.histories.history import History, Profile
from exactgame.learning.rules.rule import LearningRule
from exactgame.numbers import flag, sequence


def count_histories(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    rounds: Any,
    *,
    time_limit: Any = None,
    max_memory: Any = limits.EXPLORATION_BYTES,
) -> int:
    """How many histories of that many rounds the learners can produce, under all tie-breaks.

    It raises `Undecided` if the seconds or the bytes that are allowed do not suffice.
    """
    space = StateSpace(game, row, column, rounds, max_memory)
    settled = 0  # an absorbed history has one continuation, so it need not be followed
    with budget.time_limit(time_limit):
        layer: Layer = NarrowLayer.first(space, counted=True)
        for played in range(space.horizon):
            budget.checkpoint("rounds", played)
            if space.absorbing and is_due(played):
                whole, layer = layer, unabsorbed(space, space.absorbing, layer)
                if layer is not whole:
                    settled += whole.histories() - layer.histories()
                if not layer:
                    break
            layer = layer.following()
    return settled + layer.histories()


def check_property(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    rounds: Any,
    asked: Property,
    *,
    time_limit: Any = None,
    max_memory: Any = limits.EXPLORATION_BYTES,
) -> PropertyCheck:
    """Decide one property of the histories of up to that many rounds. It stops at a witness."""
    space = StateSpace(game, row, column, rounds, max_memory)
    search = _Search(space, [goal_of(space, asked, "property")])
    search.run(time_limit, counted=False, whole=False, pruning=pruning_for(space, asked.event))
    return PropertyCheck(*search.verdict(0, isinstance(asked, Sometimes)))


def explore(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    rounds: Any,
    properties: Any = (),
    *,
    count: bool = True,
    time_limit: Any = None,
    max_memory: Any = limits.EXPLORATION_BYTES,
) -> Exploration:
    """Count the histories of each length, decide the properties, and find where play is absorbed.

    `count=False` leaves out the numbers of histories, which is quicker. If a budget runs out, the
    rounds and the witnesses so far are kept, and the rest is undecided.
    """
    flag(count, "count")
    space = StateSpace(game, row, column, rounds, max_memory)
    asked = [properties] if isinstance(properties, Property) else sequence(properties, "properties")
    goals = [goal_of(space, one, f"properties[{k}]") for k, one in enumerate(asked)]
    equilibria = space.absorbing or []
    search = _Search(space, goals + [absorbed(space, profile) for profile in equilibria])
    search.run(time_limit, count, whole=True)
    findings = (
        PropertyCheck(*search.verdict(k, isinstance(p, Sometimes))) for k, p in enumerate(asked)
    )
    absorptions = (
        Absorption(*search.verdict(k, True), profile)
        for k, profile in enumerate(equilibria, len(goals))
    )
    return Exploration(
        status="complete" if search.reason is None else "undecided",
        reason=search.reason,
        horizon=space.horizon,
        histories=tuple(search.histories) if count else None,
        count_pairs=tuple(search.sizes),
        findings=tuple(findings),
        absorptions=None if space.absorbing is None else tuple(absorptions),
    )


class _Search:
    def __init__(self, space: StateSpace, goals: Sequence[Goal]) -> None:
        self._space, self._open = space, dict(enumerate(goals))
        self._trail: list[Membership] = []
        self._witnesses: dict[int, History] = {}
        self.histories: list[int] = []
        self.sizes: list[int] = []
        self.reason: str | None = None

    def run(
        self, time_limit: Any, counted: bool, whole: bool, pruning: Pruning | None = None
    ) -> None:
        """To the horizon if `whole`, and otherwise only while a goal is open."""
        try:
            with budget.time_limit(time_limit):
                layer: Layer = NarrowLayer.first(self._space, counted)
                while True:
                    self._visit(layer, counted)
                    if layer.round == self._space.horizon or not (whole or self._open):
                        return
                    budget.checkpoint("rounds", layer.round)
                    if pruning and is_due(layer.round) and not (layer := pruning(layer)):
                        return
                    if self._open:
                        self._trail.append(layer.kept())
                    layer = layer.following()
        except Undecided as error:
            self.reason = str(error)
        except MemoryError:
            self.reason = "undecided: out of memory"

    def _visit(self, layer: Layer, counted: bool) -> None:
        if counted:
            total = layer.histories()
            self._space.keep(total.bit_length() // 7)
            self.histories.append(total)
        self.sizes.append(len(layer))
        for number, goal in list(self._open.items()):
            if hit := goal(layer):
                self._witnesses[number] = self._walk_back(hit)
                del self._open[number]

    def _walk_back(self, hit: Hit) -> History:
        """Every state has a predecessor in the layer before, so this never meets a dead end."""
        space, pair = self._space, hit.pair
        backwards: list[Profile] = []
        for contains in reversed(self._trail):
            rows, columns = ([move for move, n in enumerate(counts) if n] for counts in pair)
            # Repeating a profile where possible gives a witness of few runs.
            for profile in backwards[-1:] + [(a, b) for a in rows for b in columns]:
                if profile[0] in rows and profile[1] in columns:
                    earlier, kind = before(pair, profile), space.kind_of(profile)
                    if contains(earlier) and space.kind_at(earlier) & kind == kind:
                        break
            backwards.append(profile)
            pair = earlier
        return History([*reversed(backwards), *hit.ending])

    def verdict(
        self, number: int, wanted: bool
    ) -> tuple[bool | None, Justification, int, History | None, RepeatedGame]:
        """The fields of a finding that holds if a witness is found just when one is `wanted`."""
        space, witness = self._space, self._witnesses.get(number)
        rest = space.horizon, witness, (space.game, *space.learners)
        if witness is not None:
            return wanted, "by a witness", *rest
        if self.reason is not None:
            return None, "undecided", *rest
        return not wanted, "by exhaustive search up to the horizon", *rest
