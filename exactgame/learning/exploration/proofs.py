"""Proofs about every history up to a horizon, as docs/certificates/horizon.md specifies them."""

import json
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.certificates import Json, bundle, certificate
from exactgame.errors import InputError
from exactgame.games.game import PLAYERS, Game
from exactgame.learning.counting.evidence import EvidenceWriter
from exactgame.learning.counting.player import playable
from exactgame.learning.exploration.general import (
    CHECK_EVERY,
    GeneralLayer,
    MergedHistories,
    Watched,
)
from exactgame.learning.exploration.layer import Layer
from exactgame.learning.exploration.packed.narrow import NarrowLayer
from exactgame.learning.exploration.packed.space import PackedSpace
from exactgame.learning.exploration.position import Detail
from exactgame.learning.exploration.setting import SearchSetting
from exactgame.learning.rules.behaviour import behaviour_json
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.general import BoundAssessor
from exactgame.learning.rules.pair import Order
from exactgame.learning.rules.replying import ReplyingRule
from exactgame.learning.rules.rule import BoundRule, LearningRule, Moves
from exactgame.numbers import numeral

RepeatedGame: TypeAlias = tuple[Game, LearningRule, LearningRule]


class ProofTooLarge(InputError):
    """The checker would not accept it in the time that it allows."""


class Statement(NamedTuple):
    """As a certificate has it, with the rounds that it speaks of and the counts that it reads."""

    stated: Json
    rounds: int
    watched: Watched = (), ()
    detail: Detail = Detail.COUNTS


def completed(
    witnessed: Json | None, played: RepeatedGame, order: Order, statements: Sequence[Statement]
) -> Json | None:
    """A proof of these statements about every history, after that of the witnesses."""
    proof = horizon_certificate(played, order, statements)
    return bundle([witnessed, proof]) if witnessed and proof else proof


def horizon_certificate(
    played: RepeatedGame, order: Order, statements: Sequence[Statement]
) -> Json | None:
    """None if nothing is stated, or with a user's rule, which the checker does not know."""
    setting = SearchSetting(*played, 0, limits.EXPLORATION_BYTES, order)
    if not statements or not all(player.certified for player in setting.players):
        return None
    setting.horizon = max(one.rounds for one in statements)
    setting.detail = max(one.detail for one in statements)
    rows, columns = ({a for one in statements for a in one.watched[side]} for side in (0, 1))
    _require_few_products(setting)
    _require_few_count_pairs(setting)
    records = list(map(_record_of, setting.players))
    setting.pair.players = records[0].player, records[1].player
    states = list(_first_steps(setting, (rows, columns)))
    rules: Json = {name: record.statement() for name, record in zip(PLAYERS, records)}
    return certificate(
        "horizon",
        {"game": setting.game.to_json(), **rules, "order": order},
        {"statements": [one.stated for one in statements]},
        {"states": states, **{name: record.evidence() for name, record in zip(PLAYERS, records)}},
    )


def _require_at_most(size: int, limit: int, what: str, round_: int) -> None:
    if size > limit:
        raise ProofTooLarge(
            f"a proof for every history would have over {limit:,} {what} by round {round_:,}",
            "use fewer rounds",
        )


def _require_few_products(setting: SearchSetting) -> None:
    """The checker scores every move afresh in each round, however short the proof is."""
    (m, n), total = setting.game.shape, 0
    for played in range(setting.horizon):
        for player in setting.players:
            total += _products(player, m * n, played)
        _require_at_most(total, limits.PROVED_PRODUCTS, "products to check", played + 1)


def _products(player: BoundRule, payoffs: int, played: int) -> int:
    """The cost of one choice, in products of short integers. The weights are measured ones."""
    rule = player.rule
    if not isinstance(rule, FictitiousPlayer):
        return payoffs if isinstance(player, ReplyingRule) else 0
    remembered, each = min(played, rule.memory or 0), 1
    if rule.discount:
        bits = rule.discount.denominator.bit_length() * (remembered if rule.memory else played)
        each = 50 + bits // 4 + (bits // 512) ** 2
    return payoffs * each + remembered * (4 + each)


def _require_few_count_pairs(setting: SearchSetting) -> None:
    """Where these are states, the packed search counts them in a fraction of the time."""
    row, column = setting.players
    if isinstance(row, ReplyingRule) and isinstance(column, ReplyingRule):
        layer: Layer = NarrowLayer.first(PackedSpace(setting), False)
        total = 0
        while layer.round < setting.horizon:
            checkpoint("rounds", layer.round)
            layer = layer.following()
            total += layer.count_pairs()
            _require_at_most(total, limits.PROVED_STATES, "states", layer.round)


def _first_steps(setting: SearchSetting, watched: Watched) -> Iterator[list[int]]:
    """For each round, the number of the first step to each of its states."""
    (m, n), states, steps = setting.game.shape, 0, 0
    reached: dict[MergedHistories, int] = dict.fromkeys(
        GeneralLayer.first(setting, watched).nodes(), 0
    )
    for played in range(setting.horizon):
        numbers, reached = dict(zip(reached, count())), {}
        for node, (a, b), later in GeneralLayer(setting, watched, played, numbers).steps():
            reached.setdefault(later, (numbers[node] * m + a) * n + b)
            if (steps := steps + 1) % CHECK_EVERY == 0:
                _require_at_most(states + len(reached), limits.PROVED_STATES, "states", played + 1)
                _require_at_most(steps, limits.PROVED_STEPS, "steps", played + 1)
        states += len(reached)
        yield list(reached.values())


class _Record:
    """A rule whose moves the checker computes by itself."""

    def __init__(self, player: BoundRule) -> None:
        self.player = player

    def statement(self) -> Json | None:
        return self.player.rule.to_json()

    def evidence(self) -> Any:
        return None


class _Choices(_Record):
    """`player` is the same rule, but keeps the reasons for each choice that it is asked for."""

    def __init__(self, player: BoundRule) -> None:
        super().__init__(copy(player))
        self._listed: list[Any] = []
        chosen = cache(self._chosen)

        def asked(state: Any, played: int) -> Moves:
            _require_at_most(len(self._listed), limits.PROVED_CHOICES, "choices", played + 1)
            return chosen(state)

        vars(self.player)["playable"] = asked

    def _chosen(self, state: Any) -> Moves:
        raise NotImplementedError


class _DirichletChoices(_Choices):
    def __init__(self, player: ReplyingRule) -> None:
        super().__init__(player)
        self._counting, self._writer = player.counting, EvidenceWriter(player.counting)
        self._numbers: dict[str, int] = {}  # of the different options, as text

    def _chosen(self, state: Any) -> Moves:
        options = self._counting.options(self._counting.updated(state))
        text = json.dumps(self._writer.options(options))
        number = self._numbers.setdefault(text, len(self._numbers))
        self._listed.append([list(map(numeral, state)), number])
        return playable(options)

    def evidence(self) -> Json:
        options = list(map(json.loads, self._numbers))
        return self._writer.finish(options=options, choices=self._listed)


class _AssessedChoices(_Choices):
    """The certificate states the assessments that were used, even those of a function."""

    player: BoundAssessor

    def _chosen(self, state: Any) -> Moves:
        decider = self.player.decider(state)
        options, writer = decider.options(decider.start), EvidenceWriter(decider)
        assessment = {"after": list(state), "beliefs": decider.decision.M.to_json()}
        self._listed.append((assessment, writer.finish(options=writer.options(options))))
        return playable(options)

    def statement(self) -> Json:
        behaviour = behaviour_json(self.player.rule.rule, self.player.rule.admissible)
        return {**behaviour, "assessments": [assessment for assessment, _ in self._listed]}

    def evidence(self) -> list[Json]:
        return [proof for _, proof in self._listed]


def _record_of(player: BoundRule) -> _Record:
    if isinstance(player, BoundAssessor):
        return _AssessedChoices(player)
    if isinstance(player, ReplyingRule) and (
        not player.counting.precise or player.counting.filters
    ):
        return _DirichletChoices(player)
    return _Record(player)
