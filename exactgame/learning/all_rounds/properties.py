"""Deciding a property, up to a horizon or for all rounds."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, overload

import proofs_checks
from exactgame import budget, limits
from exactgame.certificates import Json
from exactgame.errors import InputError, OutOfTime, Undecided
from exactgame.games.game import Game
from exactgame.learning.all_rounds.candidates import lassos, seeming_cycle, unrolled
from exactgame.learning.all_rounds.events import Count, Move, Sought, sought
from exactgame.learning.all_rounds.finite import StateGraph
from exactgame.learning.all_rounds.given import by_condition
from exactgame.learning.all_rounds.linear import Reasoner
from exactgame.learning.all_rounds.long_runs import long_run
from exactgame.learning.all_rounds.regions import Invariant, Unproved
from exactgame.learning.all_rounds.results import AllRoundsCheck, InvariantFlaw
from exactgame.learning.all_rounds.setting import Setting, read_ties
from exactgame.learning.all_rounds.tracing import read_invariant
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.exploration import search
from exactgame.learning.exploration.properties import Always, Never, Property, Sometimes
from exactgame.learning.exploration.results import PropertyCheck
from exactgame.learning.histories.history import History
from exactgame.learning.rules.pair import Order
from exactgame.learning.rules.rule import LearningRule
from exactgame.numbers import describe, natural
from exactgame.prover.theorems import Syntax

# A counterexample is sought before an invariant, and further after: the horizon for all
# tie-breaks, and the runs of single plays.
_NEAR, _FAR = (6, 200), (60, 5000)
_EXPLORED_BYTES = 2**23
# The rounds of a single play: built-in rules jump, and others are followed step by step.
_JUMPED, _STEPPED = 10**100, 20_000


@overload
def check_property(
    game: Game, row: LearningRule, column: LearningRule, rounds: None, asked: Property, **more: Any
) -> AllRoundsCheck: ...
@overload
def check_property(
    game: Game, row: LearningRule, column: LearningRule, rounds: Any, asked: Property, **more: Any
) -> PropertyCheck: ...
def check_property(  # type: ignore[misc]
    game: Game,
    row: LearningRule,
    column: LearningRule,
    rounds: Any,
    asked: Property,
    *,
    order: Order = "simultaneous",
    ties: Any = "all",
    invariant: Any = None,
    time_limit: Any = None,
    max_memory: Any = limits.EXPLORATION_BYTES,
) -> PropertyCheck | AllRoundsCheck:
    """Decide one property of the histories of up to that many rounds, or with None of all rounds.

    For all rounds, `ties` may name a rule, and `invariant` is a condition on the counts to prove it
    by: a function of a position, or a SymPy Boolean in `round`, `row_0`, `column_0`, ...
    """
    if rounds is not None:
        if invariant is not None or read_ties(ties) != ("all", "all"):
            raise InputError("`ties` and `invariant` are for all rounds", "give None for rounds")
        options = {"order": order, "time_limit": time_limit, "max_memory": max_memory}
        return search.check_property(game, row, column, rounds, asked, **options)
    setting = Setting(game, row, column, ties, order)
    if not isinstance(asked, Sometimes | Always | Never):
        expected = "expected Sometimes(event), Always(event) or Never(event)"
        raise InputError.at("property", f"{expected}, got {describe(asked)}")
    decision = _Decision(setting, asked, min(natural(max_memory, "max_memory"), _EXPLORED_BYTES))
    condition = None if invariant is None else read_invariant(invariant, game)
    try:
        with budget.time_limit(time_limit):
            found = decision.decide(condition)
    except OutOfTime as stop:
        found = AllRoundsCheck(None, "undecided", game, reason=str(stop))
    return replace(found, flaw=decision.flaw)


class _Decision:
    def __init__(self, setting: Setting, asked: Property, memory: int) -> None:
        self._setting, self._asked, self._memory = setting, asked, memory
        self._event: Sought = sought(setting, asked)
        self._wanted = isinstance(asked, Sometimes)
        self._obstacle = "no invariant was found"
        self.flaw: InvariantFlaw | None = None

    def decide(self, condition: Syntax | None) -> AllRoundsCheck:
        # A given invariant is judged even if the property fails.
        if condition is None and (found := self._by_witness(*_NEAR)) is not None:
            return found
        if (found := self._by_invariant(condition)) is not None:
            return found
        if self._setting.rounds is None and (found := self._by_states()) is not None:
            return found
        if (found := self._by_witness(*_FAR)) is not None:
            return found
        if (found := self._by_period()) is not None:
            return found
        reason = f"undecided: {self._obstacle}, and no witness was found"
        return AllRoundsCheck(None, "undecided", self._setting.game, reason=reason)

    def _by_invariant(self, condition: Syntax | None) -> AllRoundsCheck | None:
        try:
            proof = self._proof(condition, Reasoner())
        except OutOfTime:
            raise
        except Undecided as stop:
            self._obstacle, proof = stop.reason, None
        if proof is None:
            return None
        proofs_checks.verify(proof)
        return AllRoundsCheck(not self._wanted, "by an invariant", self._setting.game, proof)

    def _proof(self, condition: Syntax | None, reasoner: Reasoner) -> Json | None:
        setting, play, never = self._setting, self._setting.rounds, self._event.never
        if play is None or never is None:
            raise Undecided.because(setting.obstacle if play is None else self._event.obstacle)
        if condition is not None:
            given = by_condition(setting.problem, play, condition, never, reasoner)
            if not isinstance(given, InvariantFlaw):
                return given
            self.flaw = given
            raise Undecided.because(given._sentence())
        cycle = seeming_cycle(setting)
        exact = lassos(setting, play, cycle, reasoner) if cycle else ()
        for first in chain(exact, unrolled(play, reasoner, self._event.hints)):
            found = Invariant(setting.problem, first, reasoner).certified([never])
            if not isinstance(found, Unproved):
                return found
        return None

    def _by_states(self) -> AllRoundsCheck | None:
        event = self._event
        if not isinstance(event, Move | Count):
            return None
        graph = StateGraph(self._setting)
        if isinstance(event, Move) and (witness := graph.witness(event)) is not None:
            return self._shown(witness)
        if graph.complete and (isinstance(event, Move) or graph.excludes(event)):
            return AllRoundsCheck(not self._wanted, "by listing all states", self._setting.game)
        return None

    def _by_period(self) -> AllRoundsCheck | None:
        """A move in a period reaches any count, though the history may be too long to list."""
        setting, event = self._setting, self._event
        if not isinstance(event, Count):
            return None
        ties = setting.simple_ties("lowest")
        end = long_run(setting.game, *setting.rules, ties, order=setting.order)
        if end.outcome != "periodic" or all(p[event.side] != event.move for p in end.profiles):
            return None
        return AllRoundsCheck(self._wanted, "by a period", setting.game, end.certificate)

    def _by_witness(self, horizon: int, runs: int) -> AllRoundsCheck | None:
        return next(map(self._shown, self._witnesses(horizon, runs)), None)

    def _witnesses(self, horizon: int, runs: int) -> Iterator[History]:
        setting = self._setting
        if setting.ties == ("all", "all"):
            question = setting.game, *setting.rules, horizon, self._asked
            near = search.check_property(*question, order=setting.order, max_memory=self._memory)
            if near.witness is not None:
                yield near.witness
        jumps = all(player.certified and player.rule.to_json() for player in setting.pair.players)
        for history in setting.samples(_JUMPED if jumps else _STEPPED, runs):
            if (rounds := self._event.first(history)) is not None:
                yield history.prefix(rounds)
        budget.checkpoint("plays", 0)

    def _shown(self, witness: History) -> AllRoundsCheck:
        game, order = self._setting.game, self._setting.order
        proof = check_history(game, *self._setting.rules, witness, order=order).certificate
        return AllRoundsCheck(self._wanted, "by a witness", game, proof, witness)
