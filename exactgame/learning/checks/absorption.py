"""Whether play stays at a pure profile for ever.

For these learners it does exactly when the profile is an equilibrium and the only playable one
now. docs/certificates/absorption.md gives the argument.
"""

from dataclasses import dataclass, field
from typing import Any

from exactgame.beliefs.replies.decision_problem import UpdatedProblem, Witness
from exactgame.certificates import Json, certificate
from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.learning.checks.compatibility import Replay, Violation, outlook_after
from exactgame.learning.checks.evidence import EvidenceWriter
from exactgame.learning.histories.history import History, Profile, history_in
from exactgame.learning.histories.moves import profile_in
from exactgame.learning.rules.general import GeneralLearner
from exactgame.learning.rules.learner import AnyLearner, FictitiousPlayer, Scripted
from exactgame.learning.rules.player import PLAYERS, BoundLearner, MoveVerdicts, playable
from exactgame.numbers import numeral
from exactgame.records import Record, sketch


class _Future:
    """One player's prospects if the profile is repeated after the history."""

    def __init__(self, player: BoundLearner, now: UpdatedProblem, move: int, opposing: int) -> None:
        self.player, self.move = player, move
        self._now, self._opposing = now, opposing
        self._options: dict[int, MoveVerdicts] = {}
        payoffs = [row[opposing] for row in player.decision.U.integers]
        self.best = payoffs[move] == max(payoffs)
        self.only_best = self.best and payoffs.count(payoffs[move]) == 1
        self.segments, self.run = player.follow(now, move, opposing, None)

    def after(self, rounds: int) -> UpdatedProblem:
        return self.player.after(self._now, self._opposing, rounds)

    def options(self, rounds: int) -> MoveVerdicts:
        if rounds not in self._options:
            self._options[rounds] = self.player.options(self.after(rounds))
        return self._options[rounds]

    def lock_in(self) -> int:
        """The repeats after which no other move is playable; the move is the only best reply.

        Any other strategy then falls behind, so it is optimal for a bounded stretch, which is
        skipped whole. Once the move alone is playable it stays so.
        """
        if not self.player.maximin:
            return self._last_rival_falls()
        rounds = 0
        while rivals := [
            verdict
            for move, verdict in enumerate(self.options(rounds))
            if move != self.move and isinstance(verdict, Witness)
        ]:
            outlook = self.after(rounds)
            segments = (self.player.extend(outlook, w, self._opposing, None) for w in rivals)
            rounds += max(segment.rounds or 0 for segment in segments)
        return rounds

    def _last_rival_falls(self) -> int:
        """The repeats after which the move beats every undominated rival at every belief."""
        shift, step, move = self._now.shift, self.player.steps[self._opposing], self.move
        waits = [
            ((shift[rival] - shift[move] - lead) // (step[move] - step[rival]) + 1, rival)
            for rival, lead in self.player.least_leads(move).items()
        ]
        late = (pair for pair in sorted(waits, reverse=True) if pair[0] > 0)
        return next((wait for wait, rival in late if not self.player.is_dominated(rival)), 0)


@dataclass(frozen=True, repr=False)
class AbsorptionCheck(Record):
    """`holds` when every playable continuation of the history repeats the profile for ever.

    playable: the rows and the columns that can be played next.
    lock_in: for a strict equilibrium, the fewest repeats after which it absorbs; otherwise None.
    max_run: the most repeats that are playable in a row; None if there is no bound.
    escape: when it fails, a playable continuation whose last round leaves the profile.
    Only `compatible` and `violation` depend on whether the history itself was playable.
    """

    holds: bool
    compatible: bool
    equilibrium: bool
    strict: bool
    playable: tuple[tuple[int, ...], tuple[int, ...]]
    lock_in: int | None
    max_run: int | None
    escape: History | None
    violation: Violation | None = field(repr=False)
    _replay: Replay = field(repr=False, compare=False)
    _futures: tuple[_Future, ...] = field(repr=False, compare=False)

    _labelled_by = "_replay.game"

    def __bool__(self) -> bool:
        return self.holds

    @property
    def certificate(self) -> Json:
        problem = {**self._replay.problem(), "profile": [future.move for future in self._futures]}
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
        evidence = {name: self._evidence(side) for side, name in enumerate(PLAYERS)}
        return certificate("absorption", problem, claim, evidence)

    def _evidence(self, side: int) -> Json:
        future = self._futures[side]
        dossier = EvidenceWriter(future.player)
        moments = {0}
        if self.lock_in:
            moments |= {self.lock_in - 1, self.lock_in}
        if self.max_run is not None:
            moments.add(self.max_run)
        return dossier.finish(
            history=self._replay.evidence(side, dossier),
            repeats=dossier.segments(future.segments),
            options=[[numeral(k), dossier.options(future.options(k))] for k in sorted(moments)],
        )

    def _sentence(self) -> str:
        verdict = "absorbed" if self.holds else "not absorbed"
        if not self.compatible:
            verdict += ", after a history that is not compatible"
        return f"{verdict}: lock_in={sketch(self.lock_in)}, max_run={sketch(self.max_run)}"


def require_covered(row: AnyLearner, column: AnyLearner, past: History) -> None:
    """The theorem applies to these learners after this history."""
    for name, learner in zip(PLAYERS, (row, column)):
        if isinstance(learner, GeneralLearner):
            raise InputError.at(
                f"{name} learner",
                "absorption rests on Dirichlet updating, and a general learner's assessments may "
                "change in any way",
                "use play or check_history for given rounds",
            )
        if isinstance(learner, Scripted):
            raise InputError.at(
                f"{name} learner",
                "a script ignores the payoffs, so absorption does not apply",
                "use play to see what follows",
            )
        if isinstance(learner, FictitiousPlayer) and not past:
            raise InputError.at(
                "history",
                f"the {name} player has no belief before its opening",
                "give at least one round",
            )


def check_absorption(
    game: Game, row: AnyLearner, column: AnyLearner, history: Any, profile: Any
) -> AbsorptionCheck:
    """Whether the learners, after the history, must play the pure profile for ever."""
    past = history_in(game, history)
    require_covered(row, column, past)
    replay = Replay(game, row, column, past)
    moves = profile_in(game, profile, "profile")
    futures = tuple(
        _Future(
            player, outlook_after(player, side, past, past.rounds), moves[side], moves[1 - side]
        )
        for side, player in enumerate(replay.players)
    )
    equilibrium = all(future.best for future in futures)
    strict = all(future.only_best for future in futures)
    rows, columns = (playable(future.options(0)) for future in futures)
    forced = (rows, columns) == ((moves[0],), (moves[1],))
    max_run = min((future.run for future in futures if future.run is not None), default=None)
    holds = equilibrium and forced
    return AbsorptionCheck(
        holds=holds,
        compatible=replay.violation is None,
        equilibrium=equilibrium,
        strict=strict,
        playable=(rows, columns),
        lock_in=max(future.lock_in() for future in futures) if strict else None,
        max_run=max_run,
        escape=None if holds else _escape(futures, moves, (max_run or 0) if forced else 0),
        violation=replay.violation,
        _replay=replay,
        _futures=futures,
    )


def _escape(futures: tuple[_Future, ...], profile: Profile, repeats: int) -> History:
    """Repeat the profile, then leave it; with only one player moving, if that is possible."""
    rows, columns = (playable(future.options(repeats)) for future in futures)
    exits = ((row, column) for row in rows for column in columns if (row, column) != profile)
    last = min(exits, key=lambda other: (other[0] != profile[0]) + (other[1] != profile[1]))
    return History.from_runs([(profile, repeats), (last, 1)])
