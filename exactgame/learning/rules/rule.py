"""A learning rule, and a rule as one player of one game.

`LearningRule` is the definition: three methods on a state. `BoundRule` is all that play, checks
and the explorer see. It answers every question from those three methods, and a built-in rule
overrides the answers that it can give faster.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Protocol, Self, TypeAlias

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.certificates import Json
from exactgame.errors import InputError, Undecided
from exactgame.games.game import PLAYERS, Game, Player, require_game
from exactgame.learning.histories.history import History, OwnRun, own_runs
from exactgame.learning.histories.moves import Move
from exactgame.numbers import Vector, describe, show

if TYPE_CHECKING:
    from exactgame.beliefs.dirichlet.models import IDM
    from exactgame.learning.counting.player import CountingPlayer
    from exactgame.learning.rules.forms import RuleForm

Payoffs: TypeAlias = Sequence[Sequence[Fraction]]
Moves: TypeAlias = tuple[int, ...]
Reason: TypeAlias = Literal["dominated", "beaten", "not maximin", "prescribed", "not offered"]

_DEFINITION = ("start", "playable", "after")
# What a built-in rule says about itself. It is true only of that rule's own definition.
_CLAIMS = ("bind", "to_json", "in_words", "dirichlet_model", "along")


class LearningRule:
    """What a player may play, as a function of a state. Define `start`, `playable` and `after`.

    `U[a][j]` is the player's payoff for its move a against the opposing move j. A state is any
    hashable value, and all that the rule remembers: equal states must behave alike.

    >>> class TitForTat(LearningRule):
    ...     def start(self, U): return 0
    ...     def playable(self, U, state): return [state]
    ...     def after(self, U, state, own, opposing): return opposing
    >>> from exactgame import Scripted, play
    >>> list(play(Game([[3, 0], [5, 1]]), TitForTat(), Scripted([1, 0]), 3))
    [(0, 1), (1, 0), (0, 1)]
    """

    # How studies and options state a built-in rule.
    forms: ClassVar[tuple[RuleForm, ...]] = ()

    def start(self, U: Payoffs) -> Hashable:
        """The state before round 1."""
        raise NotImplementedError("define start(self, U)")

    def playable(self, U: Payoffs, state: Any) -> Iterable[Move]:
        """The moves that may be played in this state: at least one."""
        raise NotImplementedError("define playable(self, U, state)")

    def after(self, U: Payoffs, state: Any, own: int, opposing: int) -> Hashable:
        """The state once these moves have been played."""
        raise NotImplementedError("define after(self, U, state, own, opposing)")

    def in_game(self, game: Game, player: Player) -> Self:
        """The same rule, with its labels replaced by the game's indices."""
        return self

    def bind(self, game: Game, player: Player) -> BoundRule:
        """Once `in_game`: the rule as that player."""
        return BoundRule(self, game, player)

    def to_json(self) -> Json | None:
        """Once `in_game`: what `form_and_values` reads back. None if the rule is code."""
        return None

    def in_words(self, labels: Sequence[str]) -> str:
        """For a report, given the labels of the player's moves."""
        return f"the rule {type(self).__name__}"

    def dirichlet_model(self) -> IDM | None:
        """The prior model of the opposing moves, if the rule updates one."""
        return None

    def with_opening(self, move: Move) -> Self | None:
        """The same rule with this opening, if it has openings."""
        return None

    def along(self, opposing: Sequence[Move]) -> LearningRule:
        """A rule that agrees with this one along these moves, and is data if that is possible."""
        return self

    def _changed(self, **fields: Any) -> Self:
        """A copy with other fields, and without what was computed from the old ones."""
        kind = type(self)
        twin = object.__new__(kind)
        for name, value in (vars(self) | fields).items():
            if not isinstance(getattr(kind, name, None), cached_property):
                vars(twin)[name] = value
        return twin

    def __init_subclass__(cls) -> None:
        """A subclass that changes a built-in rule's definition is a user's rule."""
        binder = next(base for base in cls.__mro__ if "bind" in vars(base))
        changed = any(getattr(cls, name) is not getattr(binder, name) for name in _DEFINITION)
        if changed and binder is not LearningRule:
            for name in set(_CLAIMS) - set(vars(cls)):
                setattr(cls, name, getattr(LearningRule, name))

    def __repr__(self) -> str:
        return f"<the rule {type(self).__name__}>"


class Tracker(Protocol):
    """One player during play. Spans count the present round too, and None is for ever."""

    def playable(self) -> Moves:
        """The moves that are playable now, in ascending order."""

    def steady(self, own: int, opposing: int, /) -> int | None:
        """A span of repeats of these moves in which the playable set surely stays the same."""

    def lasts(self, own: int, opposing: int, /) -> int | None:
        """A span of repeats of these moves in which the own move surely stays playable."""

    def observe(self, own: int, opposing: int, rounds: int, /) -> None:
        """These moves have been played that often."""

    def draw(self, random: Random, /) -> int:
        """A uniform playable move; under maximin, a sample of an admissible optimal mixture."""


class BoundRule:
    """A rule as one player of one game. `played` is always the number of opposing moves seen."""

    # Whether the checker knows the rule, so that its `review` writes evidence.
    certified = False
    # Whether the counts of the opposing moves alone decide what is playable.
    by_counts = False
    # Whether its tracker passes any run in a few spans, of which the last has no end.
    settles = False
    # If the rule replies optimally to those counts wherever no move is `prescribed`: who does so.
    counting: CountingPlayer | None = None
    # The runs (move, rounds) that it repeats whatever happens, or the round at which it ends.
    cycle: Sequence[tuple[int, int]] = ()
    last_round: int | None = None
    # Whether `after` reads the own move, and whether it reads neither move.
    reads_own, blind = True, False
    # Whether round 1 is chosen from the start state in either order. It must be if `reads_own`.
    opens = True
    # Whether it sees the opposing move of a round before it makes its own. `Pair` sets this.
    second = False

    def __init__(self, rule: LearningRule, game: Game, player: Player) -> None:
        self.rule, self.game, self.name, self.side = rule, game, player, PLAYERS.index(player)
        self.U = game.own_payoffs(player)
        self.moves = range(self.U.shape[0])
        self._steps = 0

    def start(self) -> Hashable:
        return self._state("start", 1)

    def after(self, state: Any, own: int, opposing: int, played: int) -> Hashable:
        return self._state("after", played + 1, state, own, opposing)

    def playable(self, state: Any, played: int) -> Moves:
        """In ascending order, and never empty."""
        try:
            offered = self.rule.playable(self._payoffs, state)
            if isinstance(offered, str | Mapping) or not isinstance(offered, Iterable):
                raise InputError(f"must return a list of moves, but returned {describe(offered)}")
            if not (moves := {self._move(move) for move in offered}):
                raise InputError("it offers no move", "return at least one")
        except (Undecided, MemoryError):
            raise
        except Exception as error:
            raise self._slip("playable", max(played + 1 - self.second, 1), error) from error
        return tuple(sorted(moves))

    def prescribed(self, played: int) -> int | None:
        """The move that an opening or a script dictates, if any."""
        return None

    def looks(self, rounds: int) -> bool:
        """Whether, after that many rounds, it observes the next opposing move before it chooses."""
        return self.second and (rounds > 0 or not self.opens)

    def observed(self, runs: Iterable[OwnRun]) -> Iterable[OwnRun]:
        """What it observes in these rounds: if `second`, each opposing move with its latest own."""
        return _lagged(runs) if self.second else runs

    def require_rounds(self, rounds: int) -> None:
        """Refuse more rounds than the rule can be followed for."""

    def draw(self, state: Any, played: int, random: Random) -> int:
        return random.choice(self.playable(state, played))

    def steady(self, state: Any, own: int, opposing: int, played: int) -> int | None:
        """As `Tracker.steady`. A state that these moves leave unchanged stays for ever."""
        return None if self.after(state, own, opposing, played) == state else 1

    def after_run(self, state: Any, run: OwnRun, played: int) -> Hashable:
        own, opposing, length = run
        for now in range(played, played + length):
            checkpoint("rounds", now)
            self._steps += 1
            if self._steps > limits.STEPPED_ROUNDS:
                raise Undecided(
                    f"undecided: the {self.name} player's rule is followed through at most "
                    f"{limits.STEPPED_ROUNDS:,} changes of state; use fewer rounds"
                )
            state, before = self.after(state, own, opposing, now), state
            if state == before:
                break
        return state  # type: ignore[no-any-return]

    def recurs(self, before: Sequence[OwnRun], period: Sequence[OwnRun], copies: int) -> bool:
        """Whether further copies of a period would surely offer only what these copies did.

        The rule has observed `before`, then two or more copies, with a playable own move in each
        round of them. A further copy must offer, round by round, the same sets as one of those.
        """
        tracker = StateTracker(self.rule.bind(self.game, self.name), before)  # with its own budget
        mark = tracker.state
        for copy in range(1, copies + 1):
            for run in period:
                tracker.observe(*run)
            if tracker.state == mark:
                return True
            if copy.bit_count() == 1:
                mark = tracker.state
        return False

    def state_after(self, history: History) -> Hashable:
        """Whether or not the history was playable."""
        return StateTracker(self, self.observed(own_runs(history, self.side))).state

    def choosing_after(self, history: History, opposing: int) -> tuple[Hashable, int]:
        """The state and the `played` from which it chooses next, in a round with that move."""
        state, played = self.state_after(history), history.rounds
        for own, _, _ in self._look(history, opposing):
            state, played = self.after(state, own, opposing, played), played + 1
        return state, played

    def tracker_after(self, history: History, opposing: int) -> Tracker:
        """The player as it chooses next, in a round with that opposing move."""
        observed = self.observed(own_runs(history, self.side))
        return self.tracker(chain(observed, self._look(history, opposing)))

    def _look(self, history: History, opposing: int) -> list[OwnRun]:
        """What it observes of the next round before it chooses."""
        latest = history.runs[-1].profile[self.side] if history else 0
        return [(latest, opposing, 1)] * self.looks(history.rounds)

    def playable_after(self, history: History, opposing: int = 0) -> Moves:
        """The opposing move of the next round matters only if the player `looks`."""
        return self.playable(*self.choosing_after(history, opposing))

    def tracker(self, runs: Iterable[OwnRun] = ()) -> Tracker:
        """The player once it has observed these runs."""
        return StateTracker(self, runs)

    def review(self, history: History, rounds: int) -> Review:
        """Judge the player's moves in the first rounds of the history."""
        return Review(self, history, rounds)

    @cached_property
    def _payoffs(self) -> Payoffs:
        return tuple(self.U)

    def _state(self, method: str, round_: int, *arguments: Any) -> Hashable:
        try:
            state: Hashable = getattr(self.rule, method)(self._payoffs, *arguments)
            try:
                hash(state)
            except TypeError:
                problem = f"the state {describe(state)} is not hashable"
                raise InputError(problem, "use tuples and frozensets") from None
        except (Undecided, MemoryError):
            raise
        except Exception as error:
            raise self._slip(method, round_, error) from error
        return state

    def _move(self, move: Any) -> int:
        if isinstance(move, str):
            return self.game.strategy(self.name, move, "move")
        if isinstance(move, bool) or not isinstance(move, Integral) or move not in self.moves:
            raise InputError(f"{describe(move)} is no move", f"use 0 to {self.moves[-1]}")
        return int(move)

    def _slip(self, method: str, round_: int, error: Exception) -> Exception:
        place = f"{self.name} learner, {type(self.rule).__name__}.{method} in round {show(round_)}"
        if isinstance(error, InputError):
            return error.within(place)
        return InputError.at(place, f"it raised {type(error).__name__}: {error}")


def _lagged(runs: Iterable[OwnRun]) -> Iterator[OwnRun]:
    """The own moves one round late. The first opposing move goes with the first own move."""
    latest = None
    for own, opposing, length in runs:
        if latest is not None and latest != own:
            yield latest, opposing, 1
            length -= 1
        if length:
            yield own, opposing, length
        latest = own


class StateTracker:
    """Follows any rule by its state."""

    def __init__(self, player: BoundRule, runs: Iterable[OwnRun] = ()) -> None:
        self._player, self.state, self.played = player, player.start(), 0
        for run in runs:
            self.observe(*run)

    def playable(self) -> Moves:
        return self._player.playable(self.state, self.played)

    def steady(self, own: int, opposing: int) -> int | None:
        return self._player.steady(self.state, own, opposing, self.played)

    lasts = steady

    def observe(self, own: int, opposing: int, rounds: int) -> None:
        self.state = self._player.after_run(self.state, (own, opposing, rounds), self.played)
        self.played += rounds

    def draw(self, random: Random) -> int:
        return self._player.draw(self.state, self.played, random)


class IllegalMove(NamedTuple):
    """What was playable in place of a move, why the move was not, and a better mixture if any."""

    playable: Moves
    reason: Reason
    better: Vector | None = None


class Review:
    """One player's moves in a history: the first `legal` rounds were playable.

    A certificate covers the rounds that both players made legally, and one more for the player
    `at_fault`. The first `given` rounds are only observed: see `Replay`.
    """

    def __init__(self, player: BoundRule, history: History, rounds: int) -> None:
        self.player, self.history = player, history
        self.given = min(1 + player.opens, history.rounds) if player.second else 0
        self.before = list(own_runs(history, player.side, self.given))
        self.legal = self._legal_rounds(rounds)

    def judged(self, rounds: int) -> Iterator[OwnRun]:
        """The first rounds of the history, without those that are given."""
        skipped, runs = self.given, own_runs(self.history, self.player.side, rounds)
        while skipped and (run := next(runs, None)):
            own, opposing, length = run
            if length > skipped:
                return chain([(own, opposing, length - skipped)], runs)
            skipped -= length
        return runs

    def _legal_rounds(self, rounds: int) -> int:
        tracker, played = self.player.tracker(self.before), self.given
        for own, opposing, length in self.judged(rounds):
            end = played + length
            while played < end:
                if own not in tracker.playable():
                    return played
                span = end - played
                if span > 1:
                    span = min(span, tracker.lasts(own, opposing) or span)
                tracker.observe(own, opposing, span)
                played += span
        return played

    def fault(self, move: int) -> IllegalMove:
        """About the move that ended the legal rounds."""
        if (due := self.player.prescribed(self.legal)) is not None:
            return IllegalMove((due,), "prescribed")
        tracker = self.player.tracker(own_runs(self.history, self.player.side, self.legal))
        return IllegalMove(tracker.playable(), "not offered")

    def statement(self, rounds: int, at_fault: bool) -> Json | None:
        """The rule, as a certificate states it."""
        return self.player.rule.to_json()

    def evidence(self, rounds: int, at_fault: bool) -> Json:
        """This is empty: it serves a rule whose moves the checker computes by itself."""
        history: Json = {"segments": None, "options": [] if at_fault else None}
        return {"strategies": [], "beliefs": [], "history": history}


def require_rule(rule: Any, place: str) -> LearningRule:
    if isinstance(rule, type) and issubclass(rule, LearningRule):
        raise InputError.at(place, f"{rule.__name__} is a class", f"give {rule.__name__}(...)")
    if not isinstance(rule, LearningRule):
        raise InputError.at(
            place,
            "expected Learner(model, rule), GeneralLearner(assessment, rule), "
            "FictitiousPlayer(opening), Scripted(moves) or another LearningRule, "
            f"got {describe(rule)}",
        )
    return rule


def bind_rule(game: Game, player: Player, rule: Any) -> BoundRule:
    """Past this point, moves and outcomes are the game's indices."""
    require_game(game)
    return require_rule(rule, player).in_game(game, player).bind(game, player)


def bind_rules(game: Game, row: Any, column: Any) -> tuple[BoundRule, BoundRule]:
    return bind_rule(game, "row", row), bind_rule(game, "column", column)


def require_rounds(players: Iterable[BoundRule], rounds: int) -> None:
    for player in players:
        player.require_rounds(rounds)
