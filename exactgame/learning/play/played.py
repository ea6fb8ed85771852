"""What two learners played, with its ties and its certificate."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import chain, starmap
from typing import TYPE_CHECKING, Any, Literal, cast

from exactgame import budget
from exactgame.certificates import Json, bundle
from exactgame.games.game import Game
from exactgame.learning.checks.absorption import can_absorb, check_absorption, opening_due
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.histories.history import History, Run
from exactgame.learning.histories.running_sums import paced
from exactgame.learning.play.log import Log, Stretch
from exactgame.learning.play.stepping import TieRules, trackers
from exactgame.learning.play.ties import Tie, joined, precise_ties
from exactgame.learning.rules.pair import Order, Pair
from exactgame.learning.rules.rule import BoundRule, LearningRule
from exactgame.learning.statistics import State, state_at
from exactgame.numbers import show

if TYPE_CHECKING:
    from exactgame.display.grid import Grid

_SHARED_RUNS = 4096


@dataclass(frozen=True, init=False, repr=False)
class PlayResult(History):
    """A history that two learners played, of which the first `given` rounds were handed to them.

    `tie_rule` is one of `TIE_RULES`, or "function"; a pair of them if the players' rules differ.
    `status` is "undecided" if a budget ran out before the `horizon`; `stopped_by` names it, and
    the rounds up to then are kept.
    """

    game: Game
    row: LearningRule
    column: LearningRule
    tie_rule: str | tuple[str, str]
    order: Order
    seed: int | None
    given: int
    horizon: int
    stopped_by: Literal["max_runs", "time_limit"] | None
    _log: Log = field(compare=False)

    _labelled_by = "game"

    def __init__(self, **parts: Any) -> None:
        self.__dict__.update(parts)

    @cached_property  # type: ignore[misc]
    def runs(self) -> tuple[Run, ...]:
        # Runs share their profiles, and short runs each other, since there may be a million.
        profile = cache(lambda row, column: (row, column))
        run = lru_cache(_SHARED_RUNS)(lambda row, column, length: Run(profile(row, column), length))
        return tuple(starmap(run, paced(self._log)))

    @cached_property
    def rounds(self) -> int:
        return self._log.rounds

    @cached_property
    def row_counts(self) -> tuple[int, ...]:
        return tuple(self._log.counts(0, self.game.shape[0]))

    @cached_property
    def column_counts(self) -> tuple[int, ...]:
        return tuple(self._log.counts(1, self.game.shape[1]))

    @property
    def status(self) -> Literal["complete", "undecided"]:
        return "complete" if self.rounds == self.horizon else "undecided"

    @property
    def tie_rules(self) -> tuple[str, str]:
        """The row player's tie rule and the column player's."""
        rule = self.tie_rule
        return (rule, rule) if isinstance(rule, str) else rule

    def at(self, round: Any = None) -> State:
        """Counts, beliefs, payoffs and regret after a round, by default the last."""
        return state_at(self.game, self, round, self.row, self.column)

    def _players(self) -> tuple[BoundRule, BoundRule]:
        return Pair(self.game, self.row, self.column, self.order).players

    @cached_property
    def ties(self) -> tuple[Tie, ...]:
        """The stretches of played rounds in which a player had more than one playable move."""
        return tuple(starmap(Tie, self._tied()))

    def _tied(self) -> Iterator[Stretch]:
        players, rules = self._players(), self.tie_rules
        if scorers := scorers_of(players, rules):
            # The first round may be an opening, and so goes by no scores.
            first = () if self.given else self._tied_after(0, 1)
            later = precise_ties(scorers, self._log, self.given or 1, players[1].second)
            return joined(chain(first, later))
        if "keep" in rules or not self._log.holds_ties:
            return joined(self._tied_after(self.given, self.rounds))
        return joined(self._log.tied)

    @cached_property
    def absorbed_from(self) -> int | None:
        """The first played round from which no tie rule could ever leave the profile.

        None if there is none, or unless both players reply to counts: see `check_absorption`.
        """
        players, last = self._players(), self._log.last
        if last is None or not can_absorb(players, last):
            return None
        opens = any(opening_due(player, 0) for player in players)
        before = max(self.rounds - self._log.cells[-1], self.given, int(opens))
        # An equilibrium absorbs as soon as it is the only playable profile.
        for first, end, _, _ in self._tied_after(before, self.rounds):
            if first > before + 1:
                break
            before = end
        return before + 1 if before < self.rounds else None

    def _tied_after(self, played: int, until: int) -> Iterator[Stretch]:
        """The tied stretches between two rounds, found by going through the play again."""
        players = self._players()
        row, column = trackers(players, past := Log(self.prefix(played), 0))
        latest = (past.last or (0, 0))[1]
        for number, (a, b, end) in enumerate(_ends(self._log)):
            if played >= until:
                return
            end = min(end, until)
            while played < end:
                budget.checkpoint("runs", number)
                if looks := players[1].looks(played):
                    column.observe(latest, a, 1)
                rows, columns = row.playable(), column.playable()
                length = left = end - played if looks == players[1].second else 1
                if left > 1:
                    length = min(left, row.steady(a, b) or left, column.steady(b, a) or left)
                if len(rows) > 1 or len(columns) > 1:
                    yield played + 1, played + length, rows, columns
                elif played and can_absorb(players, (a, b)):
                    return
                row.observe(a, b, length)
                if length > looks:
                    column.observe(b, a, length - looks)
                played, latest = played + length, b

    @property
    def certificate(self) -> Json | None:
        """That the history is compatible; bundled, if play was absorbed, with the proof of that.

        None with a user's rule.
        """
        setting = self.game, self.row, self.column
        compatible = check_history(*setting, self, order=self.order).certificate
        if compatible is None or self.absorbed_from is None:
            return compatible
        past = self.prefix(self.absorbed_from - 1)
        absorbed = check_absorption(*setting, past, self._log.last, order=self.order)
        return bundle([compatible, cast(Json, absorbed.certificate)])

    def _choices(self) -> str:
        seed = "" if self.seed is None else f", seed={show(self.seed)}"
        order = "" if self.order == "simultaneous" else f", order={self.order!r}"
        return f"ties={self.tie_rule!r}{seed}{order}"

    def _sentence(self) -> str:
        return (
            f"Play {self.status}: rounds={show(self.rounds)}, runs={len(self._log)}, "
            f"{self._choices()}"
        )

    def _grid(self) -> "Grid":
        """Read from the log, since `runs` would be built whole."""
        from exactgame.display.grid import Grid

        def run(k: int) -> Run:
            row, column, length = self._log.cells[3 * k : 3 * k + 3]
            return Run((row, column), length)

        return Grid(len(self._log), run, None, Run._fields, of_parts=True)


def tied_stretches(result: PlayResult) -> Iterator[Stretch]:
    """The ties one at a time, without keeping them."""
    return result._tied()


def scorers_of(players: Sequence[BoundRule], rules: TieRules) -> list[CountingPlayer]:
    """Both players, if their scores alone fix the play; otherwise none."""
    precise = [p.counting for p in players if p.counting is not None and p.counting.precise]
    fixed = all(rule in ("lowest", "highest", "keep") for rule in rules)
    return precise if len(precise) == 2 and fixed else []


def _ends(runs: Iterable[tuple[int, int, int]]) -> Iterator[tuple[int, int, int]]:
    """Each run with its last round in place of its length."""
    end = 0
    for row, column, length in runs:
        end += length
        yield row, column, end
