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
    TooMerged,
    absorbed,
    every_move,
    goal_of,
    unabsorbed,
)
from exactgame.learning.exploration.layer import Layer, StepBack
from exactgame.learning.exploration.packed.narrow import NarrowLayer
from exactgame.learning.exploration.packed.space import PackedSpace
from exactgame.learning.exploration.position import Detail
from exactgame.learning.exploration.proofs import RepeatedGame
from exactgame.learning.exploration.properties import Property, Sometimes
from exactgame.learning.exploration.results import (
    Absorption,
    Exploration,
    Justification,
    PropertyCheck,
    Sought,
)
from exactgame.learning.exploration.setting import BITS_A_BYTE, SearchSetting
from exactgame.learning.histories.history import History, Profile
from exactgame.learning.rules.pair import Order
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
    order: Order = "simultaneous",
    time_limit: Any = None,
    max_memory: Any = limits.EXPLORATION_BYTES,
) -> int:
    """How many histories of that many rounds the learners can produce, under all tie-breaks.

    It raises `Undecided` if the seconds or the bytes that are allowed do not suffice.
    """
    setting = SearchSetting(game, row, column, rounds, max_memory, order)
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
    order: Order = "simultaneous",
    time_limit: Any = None,
    max_memory: Any = limits.EXPLORATION_BYTES,
) -> PropertyCheck:
    """Decide one property of the histories of up to that many rounds. It stops at a witness."""
    setting = SearchSetting(game, row, column, rounds, max_memory, order)
    goal = goal_of(setting, asked, "property")
    search = _Search(setting, [goal], counted=False)
    search.run(time_limit, alone=True)
    return PropertyCheck(*search.verdict(0, isinstance(asked, Sometimes)))


def explore(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    rounds: Any,
    properties: Any = (),
    *,
    count: bool = True,
    order: Order = "simultaneous",
    time_limit: Any = None,
    max_memory: Any = limits.EXPLORATION_BYTES,
) -> Exploration:
    """Count the histories of each length, decide the properties, and find where play is absorbed.

    `count=False` leaves out the numbers of histories, which is quicker. If a budget runs out, the
    rounds and the witnesses so far are kept, and the rest is undecided.
    """
    flag(count, "count")
    setting = SearchSetting(game, row, column, rounds, max_memory, order)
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
        _played=(game, row, column),
        _order=setting.pair.order,
    )


def first_layer(setting: SearchSetting, watched: Watched, counted: bool) -> Layer:
    if goes_by_counts(setting):
        return NarrowLayer.first(PackedSpace(setting), counted)
    return GeneralLayer.first(setting, watched)


def goes_by_counts(setting: SearchSetting) -> bool:
    """Whether the packed search applies: the counts fix both states and every question."""
    row, column = setting.players
    return row.by_counts and column.by_counts and not setting.detail


def _prunes(played: int) -> bool:
    """Never in round 0, where an opening may be prescribed."""
    return played % PRUNING_PERIOD == 1


class _Search:
    """A goal that turns out to need more than the nodes keep is put off to a search of its own."""

    def __init__(self, setting: SearchSetting, goals: Sequence[Goal], counted: bool) -> None:
        self._setting, self._goals, self._counted = setting, goals, counted
        self._open: list[int] = []
        self._put_off: dict[int, Detail] = {}
        self._trail: list[StepBack] = []
        # None for a goal that has been sought to the horizon in vain.
        self._witnesses: dict[int, History | None] = {}
        self.histories: list[int] = []
        self.sizes: list[int] = []
        self.reason: str | None = None

    def run(self, time_limit: Any, alone: bool = False) -> None:
        """To the horizon or, for a goal that is sought `alone`, only as far as that needs."""
        try:
            with budget.time_limit(time_limit):
                self._seek(self._setting, range(len(self._goals)), alone)
                while self._put_off:
                    number = min(self._put_off, key=self._put_off.__getitem__)
                    self._seek(self._setting.keeping(self._put_off.pop(number)), [number], True)
        except Undecided as error:
            self.reason = str(error)
        except MemoryError:
            self.reason = "undecided: out of memory"

    def _seek(self, setting: SearchSetting, numbers: Sequence[int], alone: bool) -> None:
        self._open, self._trail = list(numbers), []
        goal = self._goals[numbers[0]] if alone else None
        watched = goal.watched if goal else every_move(setting)
        layer = first_layer(setting, watched, self._counted and not alone)
        while True:
            if not alone:
                self._count(layer)
            self._visit(layer)
            if layer.round == setting.horizon or (alone and not self._open):
                break
            budget.checkpoint("rounds", layer.round)
            if goal and goal.hopeful and _prunes(layer.round):
                layer = goal.hopeful(layer)
                if not layer:
                    break
            if self._open:
                self._trail.append(layer.kept())
            layer = layer.following()
        self._witnesses.update(dict.fromkeys(self._open))

    def _count(self, layer: Layer) -> None:
        if self._counted:
            total = layer.histories()
            self._setting.memory.keep(total.bit_length() // BITS_A_BYTE)
            self.histories.append(total)
        self.sizes.append(layer.count_pairs())

    def _visit(self, layer: Layer) -> None:
        for number in list(self._open):
            try:
                if not (hit := self._goals[number].find(layer)):
                    continue
                self._witnesses[number] = self._walk_back(hit)
            except TooMerged as error:
                self._put_off[number] = error.needed
            self._open.remove(number)

    def _walk_back(self, hit: Hit) -> History:
        node, backwards = hit.node, list[Profile]()
        for step_back in reversed(self._trail):
            node, profile = step_back(node, backwards[-1] if backwards else None)
            backwards.append(profile)
        return History([*reversed(backwards), *hit.ending])

    def verdict(
        self, number: int, wanted: bool
    ) -> tuple[bool | None, Justification, int, History | None, RepeatedGame, Order, Sought]:
        """The fields of a finding that holds if a witness is found just when one is `wanted`."""
        setting, witness = self._setting, self._witnesses.get(number)
        goal, played = self._goals[number], (setting.game, *setting.rules)
        rest = setting.horizon, witness, played, setting.pair.order, (goal.event, goal.watched)
        if witness is not None:
            return wanted, "by a witness", *rest
        if number not in self._witnesses:
            return None, "undecided", *rest
        return not wanted, "by exhaustive search up to the horizon", *rest
