"""The nodes of one round, up to symmetry, for any rules. The explorer takes the steps."""

from array import array
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import count
from operator import itemgetter
from typing import NamedTuple, Protocol

from exactgame.budget import checkpoint
from exactgame.games.symmetries import Symmetry
from exactgame.learning import measures
from exactgame.learning.exploration.general import (
    CHECK_EVERY,
    GeneralLayer,
    MergedHistories,
    Watched,
    node_bytes,
)
from exactgame.learning.exploration.setting import SearchSetting
from exactgame.learning.rules.replying import ReplyingRule
from exactgame.learning.worst_cases.objectives import Objective
from exactgame.learning.worst_cases.orbits import Orbits

WORD_BYTES = 8


class Links(NamedTuple):
    """For each node of a round, the number of its parent and the profile, as a * columns + b.

    `turns` has the number of the symmetry that took the outcome of that step to the node.
    """

    parents: Sequence[int]
    profiles: Sequence[int]
    turns: Sequence[int]


class Frontier(Protocol):
    """Every history of `round` rounds leads to an image of one of its nodes."""

    round: int

    def __len__(self) -> int: ...

    def nodes(self) -> Iterator[tuple[MergedHistories, int]]:
        """Each with the least total payoff, as a scaled integer, if the objective is a regret."""

    def worst(self) -> tuple[Fraction, int]:
        """The largest value of the objective, and the number of a node that has it."""

    def following(self) -> tuple["Frontier", Links]: ...


class Search:
    """What the rounds share. `turns` numbers the symmetries that have been applied to nodes."""

    def __init__(self, setting: SearchSetting, objective: Objective, symmetry: bool) -> None:
        self.setting, self.objective, game = setting, objective, setting.game
        kind, side = objective.kind, objective.side
        self.orbits = Orbits(setting.pair, symmetry and kind != "function", kind == "gap")
        self.turns = {self.orbits.symmetries[0]: 0}
        self.payoffs = game.B if side else game.A
        self.by_counts = kind in ("gap", "regret") and all(
            isinstance(player, ReplyingRule) for player in setting.players
        )
        rows, columns = (player.moves for player in setting.players)
        self.watched: Watched = rows, columns
        if kind == "regret" and not self.by_counts:
            self.watched = (rows, ()) if side else ((), columns)

    def turn(self, applied: Sequence[Symmetry]) -> int:
        """The number of their product."""
        if not applied:
            return 0
        return self.turns.setdefault(reduce(Symmetry.then, applied), len(self.turns))


class GeneralFrontier:
    def __init__(self, search: Search, played: int, earned: dict[MergedHistories, int]) -> None:
        self._search, self.round, self._earned = search, played, earned
        self._layer = GeneralLayer(search.setting, search.watched, played, earned)

    def __len__(self) -> int:
        return len(self._earned)

    def nodes(self) -> Iterator[tuple[MergedHistories, int]]:
        return zip(self._layer.nodes(), self._earned.values())

    def worst(self) -> tuple[Fraction, int]:
        objective = self._search.objective
        if objective.function is None:
            values = (self._value(node, earned) for node, earned in self.nodes())
            return max(zip(values, count()), key=itemgetter(0))
        found = ((objective.at(position), node) for node, position in self._layer.positions())
        value, node = max(found, key=itemgetter(0))
        return value, list(self._earned).index(node)

    def _value(self, node: MergedHistories, earned: int) -> Fraction:
        game, (kind, side, _) = self._search.setting.game, self._search.objective
        if kind == "gap":
            return measures.gap(game, node.row_counts, node.column_counts)
        if kind == "swap_regret":
            return measures.swap_regret(game, side, dict(node.sums))
        opposing = node.row_counts if side else node.column_counts
        return measures.regret(game, side, opposing, Fraction(earned, self._search.payoffs.scale))

    def following(self) -> tuple[Frontier, Links]:
        search = self._search
        payoffs, width = search.payoffs.integers, search.setting.game.shape[1]
        paid = search.objective.kind == "regret"
        numbers = dict(zip(self._earned, count()))
        reached: dict[MergedHistories, tuple[int, int, int, int]] = {}
        for done, (node, (a, b), successor) in enumerate(self._layer.steps()):
            earned = self._earned[node] + payoffs[a][b] if paid else 0
            kept, applied = search.orbits.representative(successor)
            if (known := reached.get(kept)) is None or earned < known[0]:
                reached[kept] = earned, numbers[node], a * width + b, search.turn(applied)
            if done % CHECK_EVERY == 0:
                checkpoint("rounds", self.round)
                search.setting.memory.require((len(self) + len(reached)) * node_bytes(kept, earned))
        least, *links = zip(*reached.values())
        following = GeneralFrontier(search, self.round + 1, dict(zip(reached, least)))
        return following, Links(*(array("q", numbers) for numbers in links))
