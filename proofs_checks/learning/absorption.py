"""Whether play stays at a pure profile for ever. See docs/certificates/absorption.md.

Theorem: it does exactly when the profile is an equilibrium and the only playable profile now.
So a profile that absorbs after k repeats also absorbs after more.
For rules outside the theorem, see computed_future.py.
"""

from typing import TYPE_CHECKING, Protocol, TypeAlias, runtime_checkable

from proofs_checks.algebra import show
from proofs_checks.learning.history import PLAYERS, Play, read_runs
from proofs_checks.learning.rule import Rule, Run, total_rounds
from proofs_checks.learning.witnesses import Witnesses
from proofs_checks.reading import Field

if TYPE_CHECKING:
    from proofs_checks.learning.computed_future import ComputedFuture


@runtime_checkable
class Absorbing(Protocol):
    """A rule that the theorem can cover."""

    def absorbing_witnesses(self, runs: list[Run]) -> Witnesses | None:
        """Its witnesses, if after these runs it replies to a Dirichlet model for ever."""


class Future:
    """What one player's evidence shows about repeating the profile after the history."""

    def __init__(
        self, play: Play, side: int, profile: tuple[int, int], repeats: Field, options: Field
    ) -> None:
        rule, runs = play.rules[side], play.runs[side]
        witnesses = rule.absorbing_witnesses(runs) if isinstance(rule, Absorbing) else None
        if witnesses is None:
            raise repeats.reject("this does not apply to a general learner or a prescribed move")
        repeats.require(runs or not (play.second[side] and rule.opens), "the opening is still due")
        self.move, opposing = profile[side], profile[1 - side]
        self.best_replies = witnesses.best_against(opposing)
        # A second mover has seen the profile's row once more than it has been repeated.
        self._witnesses, self._opposing, self._earned = witnesses, opposing, witnesses.earned(runs)
        now = witnesses.after(self._earned, opposing, int(play.second[side]))

        self._options, self._playable = options, {}
        for entry in options.items():
            moment, listed = entry.items(2)
            k = moment.count()
            self._playable[k] = witnesses.playable(listed, witnesses.after(now, opposing, k))

        self._run: int | None = 0
        for segment in repeats.items():
            if self._run is None:
                raise segment.reject("a segment follows one without end")
            earned = witnesses.after(now, opposing, self._run)
            rounds = witnesses.require_segment(segment, self.move, opposing, earned)
            self._run = None if rounds is None else self._run + rounds

    def playable(self, repeats: int) -> list[int]:
        self._options.require(repeats in self._playable, f"none after {show(repeats)} repeats")
        return self._playable[repeats]

    def answers(self, repeats: int, other: int, options: Field) -> list[int]:
        """What a second mover can play once it has seen those repeats, and then another move."""
        earned = self._witnesses.after(self._earned, self._opposing, repeats)
        return self._witnesses.playable(options, self._witnesses.after(earned, other, 1))

    def can_repeat(self, rounds: int | None) -> bool:
        return self._run is None or (rounds is not None and rounds <= self._run)

    def stays(self, repeats: int) -> bool:
        """Whether the move alone is playable from then on."""
        return self.move in self.best_replies and self.playable(repeats) == [self.move]

    def locks_in(self) -> bool:
        """Given that the move is the only best reply: whether it `stays` in the end."""
        return True


Futures: TypeAlias = list["Future | ComputedFuture"]


def _kind_of_future(rule: Rule) -> "type[Future | ComputedFuture]":
    if not rule.computed:
        return Future
    from proofs_checks.learning.computed_future import ComputedFuture

    return ComputedFuture


def _forced(futures: Futures, repeats: int) -> bool:
    return all(future.playable(repeats) == [future.move] for future in futures)


def check(problem: Field, claim: Field, evidence: Field) -> str:
    stated_profile, problem = problem.split("profile")
    repeats, rest = zip(*(own.split("repeats") for own in evidence.fields(*PLAYERS)))
    options, rest = zip(*(own.split("options") for own in rest))
    own, answers = list(rest), None
    if problem.has("order"):
        answers, own[1] = own[1].split("answers")
    play = Play(problem, own)
    profile = play.read_profile(*stated_profile.items(2))
    kinds = list(map(_kind_of_future, play.rules))
    futures: Futures = [kinds[i](play, i, profile, repeats[i], options[i]) for i in (0, 1)]
    absorbed, compatible, violation, equilibrium, strict, playable, lock_in, max_run, escape = (
        claim.fields(
            *("absorbed", "compatible", "violation", "equilibrium", "strict"),
            *("playable", "lock_in", "max_run", "escape"),
        )
    )
    past = play.check_compatibility(compatible, violation)

    stable = all(future.move in future.best_replies for future in futures)
    equilibrium.require(equilibrium.boolean() == stable, "the payoffs say otherwise")
    unique = all(future.best_replies == {future.move} for future in futures)
    strict.require(strict.boolean() == unique, "the payoffs say otherwise")
    for future, size, moves in zip(futures, play.sizes, playable.items(2), strict=True):
        moves.require(moves.indices(size) == future.playable(0), "other moves are playable")
    holds = all(future.stays(0) for future in futures)
    absorbed.require(absorbed.boolean() == holds, "the playable moves and payoffs say otherwise")

    facts = [f"The profile {list(profile)} {'absorbs' if holds else 'does not absorb'} play."]
    locks = unique and all(future.locks_in() for future in futures)
    lock_in.require(
        (lock_in.value is not None) == locks, "given exactly for a strict equilibrium that locks in"
    )
    if locks:
        facts.append(_check_lock_in(futures, lock_in))
    facts.append(_check_max_run(futures, max_run))
    escape.require((escape.value is None) == holds, "given exactly when play is not absorbed")
    if not holds:
        _check_escape(play, futures, profile, escape, answers)
    elif answers is not None:
        answers.require(answers.value is None, "expected null")
    return " ".join([past, *facts])


def _check_lock_in(futures: Futures, lock_in: Field) -> str:
    k = lock_in.count()
    lock_in.require(
        all(future.stays(k) for future in futures), "another move is still playable then"
    )
    lock_in.require(k == 0 or not _forced(futures, k - 1), "the profile absorbs sooner")
    return f"The fewest repeats after which it absorbs are {show(k)}."


def _check_max_run(futures: Futures, max_run: Field) -> str:
    k = None if max_run.value is None else max_run.count()
    max_run.require(all(future.can_repeat(k) for future in futures), "a repeat has no witness")
    if k is None:
        return "It can be repeated for ever."
    ends = any(future.move not in future.playable(k) for future in futures)
    max_run.require(ends, "the profile is playable once more")
    return f"The longest playable run of it is {show(k)}."


def _check_escape(
    play: Play,
    futures: Futures,
    profile: tuple[int, int],
    escape: Field,
    answers: Field | None,
) -> None:
    """Some repeats of the profile, then one round of another. Only a second mover has answers."""
    runs = read_runs(escape, play.sizes)
    escape.require(runs and runs[-1][2] == 1, "expected a last run of one round")
    before, last = runs[:-1], runs[-1][:2]
    leaves = last != profile and all((a, b) == profile for a, b, _ in before)
    escape.require(leaves, "it must leave the profile in its last round")
    k = total_rounds(before)
    escape.require(all(future.can_repeat(k) for future in futures), "it is not playable")
    if answers is not None and last[0] != profile[0]:
        columns = futures[1].answers(k, last[0], answers)
    else:
        escape.require(answers is None or answers.value is None, "it needs no answers")
        columns = futures[1].playable(k)
    escape.require(last[0] in futures[0].playable(k) and last[1] in columns, "it is not playable")
