"""Breadth-first search through all histories, one round at a time.

Histories with the same future are merged into a node. general.py does that for any rules.
"""

from collections.abc import Sequence
from typing import Any

from exactgame import budget, limits
from exactgame.errors import Undecided
from exactgame.games.game import Game
from exactgame.learning.exploration.general import GeneralLayer, Watched
from exactgame.learning.exploration.goals import (
    Goal,
    Hit,
    absorbed,
    every_move,
    goal_of,
    unabsorbed,
)
from exactgame.learning.exploration.layer import Layer, StepBack
from exactgame.learning.exploration.packed.narrow import NarrowLayer
from exactgame.learning.exploration.packed.space import PackedSpace
from exactgame.learning.exploration.properties import Property, Sometimes
from exactgame.learning.exploration.results import (
    Absorption,
    Exploration,
    Justification,
    PropertyCheck,
    RepeatedGame,
)
from exactgame.learning.exploration.setting import BITS_A_BYTE, SearchSetting
from exactgame.learning.histories.history import History, Profile
from exactgame.learning.rules.rule import LearningRule
from exactgame.numbers import flag, sequence

# Dropping nodes costs about half a round, so it is done in one round of so many.
PRUNING_PERIOD = 4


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
    setting = SearchSetting(game, row, column, rounds, max_memory)
    settled = 0  # an absorbed history has one continuation, so it need not be followed
    with budget.time_limit(time_limit):
        layer: Layer = first_layer(setting, ((), ()), counted=True)
        for played in range(setting.horizon):
            budget.checkpoint("rounds", played)
            if setting.absorbing and _prunes(played):
                whole, layer = layer, unabsorbed(setting.absorbing, layer)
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
    setting = SearchSetting(game, row, column, rounds, max_memory)
    goal = goal_of(setting, asked, "property")
    search = _Search(setting, [goal], counted=False)
    search.run(time_limit, alone=goal)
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
    setting = SearchSetting(game, row, column, rounds, max_memory)
    asked = [properties] if isinstance(properties, Property) else sequence(properties, "properties")
    goals = [goal_of(setting, one, f"properties[{k}]") for k, one in enumerate(asked)]
    equilibria = setting.absorbing or []
    search = _Search(setting, goals + [absorbed(setting, profile) for profile in equilibria], count)
    search.run(time_limit)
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
        horizon=setting.horizon,
        histories=tuple(search.histories) if count else None,
        count_pairs=tuple(search.sizes),
        findings=tuple(findings),
        absorptions=None if setting.absorbing is None else tuple(absorptions),
    )


def first_layer(setting: SearchSetting, watched: Watched, counted: bool) -> Layer:
    if goes_by_counts(setting):
        return NarrowLayer.first(PackedSpace(setting), counted)
    return GeneralLayer.first(setting, watched)


def goes_by_counts(setting: SearchSetting) -> bool:
    """Whether the packed search applies. The counts then fix both states, and every question."""
    return all(player.by_counts for player in setting.players)


def _prunes(played: int) -> bool:
    """Never in round 0, where an opening may be prescribed."""
    return played % PRUNING_PERIOD == 1


class _Search:
    def __init__(self, setting: SearchSetting, goals: Sequence[Goal], counted: bool) -> None:
        self._setting, self._open, self._counted = setting, dict(enumerate(goals)), counted
        self._trail: list[StepBack] = []
        self._witnesses: dict[int, History] = {}
        self.histories: list[int] = []
        self.sizes: list[int] = []
        self.reason: str | None = None

    def run(self, time_limit: Any, alone: Goal | None = None) -> None:
        """To the horizon or, for a goal that is sought `alone`, only as far as that needs."""
        setting = self._setting
        watched = alone.watched if alone else every_move(setting)
        try:
            with budget.time_limit(time_limit):
                layer = first_layer(setting, watched, self._counted)
                while True:
                    self._visit(layer)
                    if layer.round == setting.horizon or (alone and not self._open):
                        return
                    budget.checkpoint("rounds", layer.round)
                    if alone and alone.hopeful and _prunes(layer.round):
                        layer = alone.hopeful(layer)
                        if not layer:
                            return
                    if self._open:
                        self._trail.append(layer.kept())
                    layer = layer.following()
        except Undecided as error:
            self.reason = str(error)
        except MemoryError:
            self.reason = "undecided: out of memory"

    def _visit(self, layer: Layer) -> None:
        if self._counted:
            total = layer.histories()
            self._setting.memory.keep(total.bit_length() // BITS_A_BYTE)
            self.histories.append(total)
        self.sizes.append(layer.count_pairs())
        for number, goal in list(self._open.items()):
            if hit := goal.find(layer):
                self._witnesses[number] = self._walk_back(hit)
                del self._open[number]

    def _walk_back(self, hit: Hit) -> History:
        node, backwards = hit.node, list[Profile]()
        for step_back in reversed(self._trail):
            node, profile = step_back(node, backwards[-1] if backwards else None)
            backwards.append(profile)
        return History([*reversed(backwards), *hit.ending])

    def verdict(
        self, number: int, wanted: bool
    ) -> tuple[bool | None, Justification, int, History | None, RepeatedGame]:
        """The fields of a finding that holds if a witness is found just when one is `wanted`."""
        setting, witness = self._setting, self._witnesses.get(number)
        rest = setting.horizon, witness, (setting.game, *setting.rules)
        if witness is not None:
            return wanted, "by a witness", *rest
        if self.reason is not None:
            return None, "undecided", *rest
        return not wanted, "by exhaustive search up to the horizon", *rest
