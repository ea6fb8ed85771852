"""Regret matching (Hart and Mas-Colell, "A General Class of Adaptive Strategies") and its plus form
(Tammelin, "Solving Large Imperfect Information Games Using CFR+"), on the moves actually made."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import Any

from exactgame.certificates import Json
from exactgame.games.game import Game, Player
from exactgame.learning.histories.history import OwnRun, repeated
from exactgame.learning.rules.forms import RuleForm
from exactgame.learning.rules.rule import BoundRule, LearningRule, Moves, Payoffs, StateTracker
from exactgame.numbers import flag
from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class RegretMatcher(Record, LearningRule):
    """May play each move whose total regret is positive, and any move if there is none.

    A round adds to a move's regret what it would have earned beyond the move made. With `plus`, a
    regret that falls below 0 is set to 0. Random play draws in proportion to the positive regrets.
    """

    plus: bool = False

    def __post_init__(self) -> None:
        flag(self.plus, "RegretMatcher, plus")

    def start(self, U: Payoffs) -> tuple[Any, ...]:
        return (0,) * len(U)

    def playable(self, U: Payoffs, state: Any) -> Moves:
        return _regretted(state)

    def after(self, U: Payoffs, state: Any, own: int, opposing: int) -> tuple[Any, ...]:
        regrets = (regret + row[opposing] - U[own][opposing] for regret, row in zip(state, U))
        return tuple(max(regret, 0) if self.plus else regret for regret in regrets)

    def bind(self, game: Game, player: Player) -> "MatchingRule":
        return MatchingRule(self, game, player)

    def to_json(self) -> Json:
        return {"rule": "regret", "plus": self.plus}

    def in_words(self, labels: Sequence[str]) -> str:
        return "regret matching" + " plus" * self.plus


RegretMatcher.forms = (RuleForm("regret", {}, {"plus": "flag"}, RegretMatcher),)


def _regretted(regrets: Sequence[Any]) -> Moves:
    return tuple([move for move, regret in enumerate(regrets) if regret > 0] or range(len(regrets)))


class MatchingRule(BoundRule):
    """The state is the regrets in the integer units of the payoffs. A run moves each one way."""

    certified = settles = True
    rule: RegretMatcher

    def __init__(self, rule: RegretMatcher, game: Game, player: Player) -> None:
        super().__init__(rule, game, player)
        self._columns = list(zip(*self.U.integers))

    def start(self) -> tuple[int, ...]:
        return (0,) * len(self.moves)

    def playable(self, state: Any, played: int) -> Moves:
        return _regretted(state)

    def after(self, state: Any, own: int, opposing: int, played: int) -> tuple[int, ...]:
        return self.after_run(state, (own, opposing, 1), played)

    def after_run(self, state: Any, run: OwnRun, played: int) -> tuple[int, ...]:
        own, opposing, length = run
        column = self._columns[opposing]
        earned = column[own]
        regrets = [regret + length * (payoff - earned) for regret, payoff in zip(state, column)]
        return tuple([max(regret, 0) for regret in regrets] if self.rule.plus else regrets)

    def steady(self, state: Any, own: int, opposing: int, played: int) -> int | None:
        """Until a regret becomes positive, or ceases to be."""
        column, spans = self._columns[opposing], []
        for regret, payoff in zip(state, column):
            gain = payoff - column[own]
            if regret <= 0 < gain:
                spans.append(-regret // gain + 1)
            elif gain < 0 < regret:
                spans.append(-(regret // gain))
        return min(spans, default=None)

    def draw(self, state: Any, played: int, random: Random) -> int:
        ends = list(accumulate(max(regret, 0) for regret in state))
        if not ends[-1]:
            return random.choice(self.moves)
        return bisect_right(ends, random.randrange(ends[-1]))

    def recurs(self, before: Sequence[OwnRun], period: Sequence[OwnRun], copies: int) -> bool:
        """Over the last copy each regret returns, or moves away from 0 and keeps to its side."""
        states = [StateTracker(self, [*before, *repeated(period, copies - 1)]).state]
        for run in period:
            states.append(self.after_run(states[-1], run, 0))
        return all(
            path[0] == path[-1] or (min(path) > 0 if path[-1] > path[0] else max(path) <= 0)
            for path in zip(*states)
        )
