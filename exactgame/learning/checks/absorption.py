"""Whether play stays at a pure profile for ever.

Players who reply to counts do so exactly when the profile is an equilibrium and the only playable
one now: docs/certificates/absorption.md gives the argument. Other rules are followed by state.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

from exactgame.certificates import Json, certificate
from exactgame.errors import InputError
from exactgame.games.game import PLAYERS, Game
from exactgame.games.labelled import TrueIfHolds
from exactgame.learning.checks.compatibility import UNCERTIFIED, Replay, Violation
from exactgame.learning.checks.futures import CountingFuture, Future, SpanFuture, StateFuture
from exactgame.learning.counting.evidence import EvidenceWriter
from exactgame.learning.histories.history import Counts, History, Profile
from exactgame.learning.histories.moves import profile_in
from exactgame.learning.rules.pair import Order, Pair, order_along
from exactgame.learning.rules.replying import ReplyReview
from exactgame.learning.rules.rule import BoundRule, LearningRule
from exactgame.numbers import numeral
from exactgame.records import sketch


@dataclass(frozen=True, repr=False)
class AbsorptionCheck(TrueIfHolds):
    """`holds` when every playable continuation of the history repeats the profile for ever.

    playable: the rows and the columns that can be played next; in alternating order, the
    columns that can answer the profile's row.
    escape: when it fails, a playable continuation whose last round leaves the profile.
    Only `compatible` and `violation` depend on whether the history itself was playable.
    """

    holds: bool
    compatible: bool
    equilibrium: bool
    strict: bool
    playable: tuple[tuple[int, ...], tuple[int, ...]]
    escape: History | None
    violation: Violation | None = field(repr=False)
    _replay: Replay = field(repr=False, compare=False)
    _profile: Profile = field(repr=False, compare=False)
    _futures: tuple[Future, ...] = field(repr=False, compare=False)

    _labelled_by = "_replay.game"

    @cached_property
    def lock_in(self) -> int | None:
        """For a strict equilibrium, the fewest repeats after which it absorbs; otherwise None."""
        waits = [future.lock_in() for future in self._futures] if self.strict else [None]
        return None if None in waits else max(cast(list[int], waits))

    @cached_property
    def max_run(self) -> int | None:
        """The most repeats that are playable in a row; None if there is no bound."""
        return _earliest([future.end for future in self._futures])

    @property
    def _certified(self) -> bool:
        return covered(self._replay.players, self._replay.history)

    def _parts(self) -> dict[str, Any]:
        """Outside the theorem, `lock_in` and `max_run` may be undecided where `holds` is not."""
        verdict = ("holds", "compatible", "equilibrium", "strict", "playable")
        spans = ("lock_in", "max_run") if self._certified else ()
        return {name: getattr(self, name) for name in (*verdict, *spans, "escape")}

    @property
    def certificate(self) -> Json | None:
        """None with a script, a general learner or a user's rule, or before an opening."""
        if not self._certified:
            return None
        problem = {**self._replay.problem(), "profile": list(self._profile)}
        claim = {
            "absorbed": self.holds,
            **self._replay.claim(),
            "equilibrium": self.equilibrium,
            "strict": self.strict,
            "playable": [list(moves) for moves in self.playable],
            "lock_in": None if self.lock_in is None else numeral(self.lock_in),
            "max_run": None if self.max_run is None else numeral(self.max_run),
            "escape": None if self.escape is None else self.escape.to_json(),
        }
        evidence: Json = {name: self._evidence(side) for side, name in enumerate(PLAYERS)}
        return certificate("absorption", problem, claim, evidence)

    def _evidence(self, side: int) -> Json:
        replay, future = self._replay, self._futures[side]
        if not isinstance(future, CountingFuture):
            # The checker follows these rules by itself.
            evidence = replay.reviews[side].evidence(*replay.covered(side))
            answers = {"answers": None} if replay.players[side].second else {}
            return evidence | {"repeats": [], "options": []} | answers
        review = cast(ReplyReview, replay.reviews[side])
        writer = EvidenceWriter(future.player)
        moments = {0} if self.escape is None else {0, self.escape.rounds - 1}
        if self.lock_in:
            moments |= {self.lock_in - 1, self.lock_in}
        if self.max_run is not None:
            moments.add(self.max_run)
        return writer.finish(
            history=review.written(writer, *replay.covered(side)),
            repeats=writer.segments(future.segments),
            options=[[numeral(k), writer.options(future.options(k))] for k in sorted(moments)],
            **({"answers": self._answers(writer)} if replay.players[side].second else {}),
        )

    def _answers(self, writer: EvidenceWriter) -> list[Json] | None:
        """The second mover's options in the escape's last round, if the row player leaves."""
        if self.escape is None or (row := self.escape.runs[-1].profile[0]) == self._profile[0]:
            return None
        future = cast(CountingFuture, self._futures[1])
        before = future.after(self.escape.rounds - 2)
        return writer.options(future.player.options(future.player.after(before, row, 1)))

    def _sentence(self) -> str:
        verdict = "absorbed" if self.holds else "not absorbed"
        if not self.compatible:
            verdict += ", after a history that is not compatible"
        if not self._certified:
            return verdict + UNCERTIFIED
        return f"{verdict}: lock_in={sketch(self.lock_in)}, max_run={sketch(self.max_run)}"


def covered(players: Sequence[BoundRule], past: History) -> bool:
    """Whether a verdict after this history has a certificate."""
    known = all(p.counting is not None or p.settles for p in players)
    return known and not any(opening_due(p, past.rounds) for p in players)


def opening_due(player: BoundRule, played: int) -> bool:
    """Whether the next move is prescribed, or is a second mover's that it makes without looking."""
    return player.prescribed(played) is not None or player.looks(played) != player.second


def can_absorb(players: Sequence[BoundRule], profile: Profile) -> bool:
    """Whether the profile is an equilibrium of players who reply to counts."""
    row, column = players[0].counting, players[1].counting
    if row is None or column is None:
        return False
    return row.is_best(*profile) and column.is_best(profile[1], profile[0])


def require_opened(players: Sequence[BoundRule], past: History) -> None:
    for player in players:
        if player.counting is not None and opening_due(player, past.rounds):
            raise InputError.at(
                "history",
                f"the {player.name} player has no belief before its opening",
                "give at least one round",
            )


def check_absorption(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    history: Any,
    profile: Any,
    *,
    order: Order | None = None,
) -> AbsorptionCheck:
    """Whether the learners, after the history, must play the pure profile for ever.

    It raises `Undecided` if a rule that does not reply to counts keeps finding new states.
    """
    replay = Replay(Pair(game, row, column, order_along(history, order)), history)
    players, past = replay.players, replay.history
    require_opened(players, past)
    moves = profile_in(game, profile, "profile")
    futures = tuple(_future(p, past, moves[p.side], moves[1 - p.side]) for p in players)
    replies = [_best_replies(player, moves[1 - player.side]) for player in players]
    departure = _earliest([future.departure for future in futures])
    result = AbsorptionCheck(
        holds=departure is None,
        compatible=replay.violation is None,
        equilibrium=all(move in best for move, best in zip(moves, replies)),
        strict=all([move] == best for move, best in zip(moves, replies)),
        playable=(futures[0].playable(0), futures[1].playable(0)),
        escape=None if departure is None else _escape(replay, futures, moves, departure),
        violation=replay.violation,
        _replay=replay,
        _profile=moves,
        _futures=futures,
    )
    result._parts()  # what it shows is computed now, within the caller's time limit
    return result


def _future(player: BoundRule, past: History, move: int, opposing: int) -> Future:
    if player.counting is None:
        return (SpanFuture if player.settles else StateFuture)(player, past, move, opposing)
    counts, _ = player.choosing_after(past, opposing)
    return CountingFuture(player.counting, cast(Counts, counts), move, opposing)


def _best_replies(player: BoundRule, opposing: int) -> list[int]:
    payoffs = [row[opposing] for row in player.U.integers]
    best = max(payoffs)
    return [move for move, payoff in enumerate(payoffs) if payoff == best]


def _earliest(searches: Sequence[Callable[[int], int | None]]) -> int | None:
    """The first time at which one of the searches of a `Future` succeeds."""
    repeats = 0
    while times := [time for search in searches if (time := search(repeats)) is not None]:
        if min(times) == repeats:
            return repeats
        repeats = min(times)
    return None


def _escape(replay: Replay, futures: Sequence[Future], profile: Profile, repeats: int) -> History:
    """Repeat the profile, then leave it; with only one player moving, if that is possible."""
    rows, columns = (future.playable(repeats) for future in futures)
    exits = [(row, column) for row in rows for column in columns if (row, column) != profile]
    if replay.players[1].second:
        # Those columns answer the profile's row, and another row has other answers.
        exits = [other for other in exits if other[0] == profile[0]]
        if not exits:
            row = next(row for row in rows if row != profile[0])
            before = History.from_runs([*replay.history.runs, (profile, repeats)])
            exits = [(row, column) for column in replay.players[1].playable_after(before, row)]
    last = min(exits, key=lambda other: (other[0] != profile[0]) + (other[1] != profile[1]))
    return History.from_runs([(profile, repeats), (last, 1)])
