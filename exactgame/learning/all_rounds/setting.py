"""The question that every method for all rounds is given, and sample plays of it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from exactgame import limits
from exactgame.certificates import Json
from exactgame.errors import InputError, OutOfTime, Undecided
from exactgame.games.game import Game
from exactgame.learning.histories.history import History
from exactgame.learning.play.periodic import PeriodicPlay
from exactgame.learning.play.result import play
from exactgame.learning.rules.pair import Pair
from exactgame.learning.rules.rule import LearningRule
from exactgame.numbers import describe
from proofs_checks.all_rounds.rounds import TIES, Rounds
from proofs_checks.reading import Field, Rejected


def read_ties(value: Any) -> tuple[str, str]:
    rules = tuple(value) if isinstance(value, tuple | list) else (value, value)
    if len(rules) != 2 or not all(isinstance(rule, str) and rule in TIES for rule in rules):
        advice = 'use "all", "lowest", "highest" or "keep", or one for each player'
        raise InputError.at("ties", f"{describe(value)} is no rule for all rounds", advice)
    return rules[0], rules[1]


class Setting:
    """`rounds` is the checker's view of a round, if it has one; `obstacle` says why not."""

    def __init__(
        self, game: Game, row: LearningRule, column: LearningRule, ties: Any, order: Any
    ) -> None:
        self.pair, self.ties = Pair(game, row, column, order), read_ties(ties)
        self.game, self.rules, self.order = game, (row, column), self.pair.order
        for player in self.pair.players:
            if player.last_round is not None:
                raise InputError.at(f"{player.name} learner", "its script ends", "let it repeat")
        m, n = game.shape
        self.profiles = [(a, b) for a in range(m) for b in range(n)]
        self.problem: Json = {}
        self.rounds: Rounds | None = None
        self.obstacle = "the checker does not know these rules"
        stated = [player.rule.to_json() for player in self.pair.players]
        if m * n > limits.INVARIANT_PROFILES:
            self.obstacle = f"the game has more than {limits.INVARIANT_PROFILES} profiles"
        elif None not in stated:
            self.problem = {"game": game.to_json(), "row": stated[0], "column": stated[1]}
            self.problem |= {"order": self.order, "ties": list(self.ties)}
            with suppress(Rejected):
                self.rounds = Rounds(Field(self.problem, "problem"))

    def samples(self, rounds: int, runs: int) -> Iterator[History]:
        """Plays under the tie rules, with some simple ones in the place of "all"."""
        for ties in dict.fromkeys(map(self.simple_ties, ("lowest", "highest", "keep"))):
            try:
                played = play(self.game, *self.rules, rounds, ties, order=self.order, max_runs=runs)
            except OutOfTime:
                raise
            except Undecided:
                continue
            if isinstance(played, PeriodicPlay):
                copies = runs // len(played.period.runs) + 2
                listed = played.listed.rounds + copies * played.period.rounds
                yield played.prefix(min(listed, rounds))
            else:
                yield played

    def simple_ties(self, rule: str) -> tuple[str, str]:
        row, column = (rule if given == "all" else given for given in self.ties)
        return row, column
