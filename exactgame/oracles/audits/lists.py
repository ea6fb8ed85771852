"""The audit of a list that claims to hold all the equilibria of a game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactgame.budget import checkpoint
from exactgame.games.game import PLAYERS, Game, require_game
from exactgame.games.nash.equilibria import equilibria
from exactgame.labels import aligned, is_series
from exactgame.numbers import brief_vector, sequence
from exactgame.oracles.audits.answers import is_profile, lines_of, profile_of
from exactgame.oracles.audits.games import audit
from exactgame.oracles.audits.judging import (
    BadAnswer,
    Judgement,
    read_tolerance,
    reading_answer,
)
from exactgame.oracles.audits.nearest import MixedProfile, apart
from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class Spurious(Record):
    """The answer at `index` is no equilibrium, for this `reason`."""

    index: int
    reason: str


@dataclass(frozen=True, repr=False)
class EquilibriaAudit(Judgement):
    """`missing` holds the extreme equilibria that no answer matches.

    `not_extreme` holds the indices of answers that match an equilibrium, but no extreme one.
    """

    game: Game
    tolerance: Fraction
    extreme: tuple[MixedProfile, ...]
    missing: tuple[MixedProfile, ...]
    spurious: tuple[Spurious, ...]
    not_extreme: tuple[int, ...]

    _shown = ("holds", "extreme", "missing", "spurious", "not_extreme", "tolerance")
    _labelled_by = "game"

    def _faults(self) -> Iterator[str]:
        for entry in self.spurious:
            yield f"answer {entry.index} is spurious: {entry.reason}"
        for row, column in self.missing:
            yield f"the equilibrium {brief_vector(row)}, {brief_vector(column)} is missing"

    def _measures(self) -> str:
        return f"all extreme equilibria found ({len(self.extreme)}), none spurious"


def audit_equilibria(game: Game, answers: Any, tolerance: Any = None) -> EquilibriaAudit:
    """Judge a list of pairs (p, q) against all the extreme equilibria of the game.

    An answer matches an equilibrium if no weight differs by more than `tolerance`. One that
    matches none, extreme or not, is spurious. So is one that is malformed, or further than
    `tolerance` from the simplex.

    >>> meeting = Game([[1, 0], [0, 1]], [[1, 0], [0, 1]])
    >>> audit_equilibria(meeting, [([1, 0], [1, 0]), ([0, 1], [0, 1])])
    <fails: the equilibrium (1/2, 1/2), (1/2, 1/2) is missing>
    """
    bound = read_tolerance(tolerance)
    require_game(game)
    with reading_answer():
        listed = sequence(lines_of(answers), "answers")
    extreme = tuple(MixedProfile(found.row, found.column) for found in equilibria(game))
    known, matched = set(extreme), set[MixedProfile]()
    spurious, not_extreme = [], []
    for index, answer in enumerate(listed):
        checkpoint("answers", index)
        try:
            measured = audit(game, *_pair(answer, game), tolerance=bound)
        except BadAnswer as error:
            spurious.append(Spurious(index, str(error)))
            continue
        given = MixedProfile(measured.row, measured.column)
        near = {e for e in extreme if apart(e, given) <= bound} if bound else known & {given}
        mixed = measured.simplex_error <= bound
        if mixed and near:
            matched |= near
        elif mixed and (not measured.regret or (bound and measured.nearest(bound))):
            not_extreme.append(index)
        else:
            reason = "; ".join(measured.faults) or "no equilibrium is within the tolerance of it"
            spurious.append(Spurious(index, reason))
    missing = tuple(profile for profile in extreme if profile not in matched)
    return EquilibriaAudit(game, bound, extreme, missing, tuple(spurious), tuple(not_extreme))


def _pair(answer: Any, game: Game) -> Sequence[Any]:
    if is_profile(answer):
        return profile_of(answer, game)
    with reading_answer():
        if isinstance(answer, Mapping) or is_series(answer):
            return aligned(answer, PLAYERS, 2, "the pair (p, q)", "players")
        return sequence(answer, "the pair (p, q)", 2)
