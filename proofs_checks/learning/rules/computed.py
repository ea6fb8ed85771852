"""Rules whose playable moves the checker computes by itself. See docs/certificates/rules.md."""

from fractions import Fraction
from typing import Protocol

from proofs_checks.algebra import dot, scaled, transposed
from proofs_checks.learning.rule import Rule, Run, first_rounds, later_rounds
from proofs_checks.reading import Field, Matrix

MAX_POWER_BITS = 2**20  # of an exact power of a discount


class Follower(Protocol):
    """A player during play."""

    def best(self) -> list[int]:
        """The playable moves."""

    def observe(self, move: int, opposing: int, rounds: int) -> None:
        """These moves have been played that often."""

    def piece(self, opposing: int) -> int | None:
        """Rounds against this move (None: all) such that a move which is played in them, and is
        playable (or alone playable) in the first and the last, is so between."""


class Computed(Rule):
    opening: int | None = None
    computed = True
    columns: list[list[int]]  # see `whole_columns`

    def __init__(self, U: Matrix, stated: Field, evidence: Field) -> None:
        for listed in evidence.fields("strategies", "beliefs"):
            listed.items(0)

    def follower(self) -> Follower:
        """The player before round 1."""
        raise NotImplementedError

    def playable(self, runs: list[Run], options: Field) -> list[int]:
        options.require(options.value == [], "expected no options")
        if not runs and self.opening is not None:
            return [self.opening]
        player = self.follower()
        for run in runs:
            player.observe(*run)
        return player.best()

    def require_legal(
        self, runs: list[Run], rounds: int, segments: Field, at_fault: bool, given: int = 0
    ) -> None:
        segments.require(segments.value is None, "a learner without a model has no segments")
        player, legal = self.follower(), first_rounds(runs, rounds)
        if legal and not given and self.opening is not None:
            segments.require(legal[0][0] == self.opening, "the opening is another move")
            given = 1
        for run in first_rounds(legal, given):
            player.observe(*run)
        for run in later_rounds(legal, given):
            segments.require(follows(player, *run), "a move is not playable")


def follows(player: Follower, move: int, opposing: int, rounds: int, alone: bool = False) -> bool:
    """Take the player through a run. Whether the move is playable throughout, or `alone` is."""
    while rounds:
        span = min(rounds, player.piece(opposing) or rounds)
        for step in (span - 1, 1) if span > 1 else (1,):
            if (player.best() != [move]) if alone else (move not in player.best()):
                return False
            player.observe(move, opposing, step)
        rounds -= span
    return True


def read_opening(U: Matrix, stated: Field) -> tuple[int | None, bool, list[Fraction], Field]:
    """A fictitious player's opening, whether it `opens`, its weights, and its other keys."""
    opening, stated = stated.split("opening")
    move = None if opening.value is None else opening.index(len(U))
    opens = move is not None or not stated.has("weights")
    weights = [Fraction(0)] * len(U[0])
    if stated.has("weights"):
        listed, stated = stated.split("weights")
        weights = list(listed.vector(len(U[0])))
        listed.require(min(weights) >= 0, "a weight is negative")
    return move, opens, weights, stated


def read_forgetting(stated: Field) -> tuple[int, Fraction]:
    """The memory's length, 0 if endless, and the discount, 1 if none. Other keys are rejected."""
    length, discount = 0, Fraction(1)
    if stated.has("memory"):
        memory, stated = stated.split("memory")
        length = memory.count()
        memory.require(length, "the memory is empty")
    if stated.has("discount"):
        factor, stated = stated.split("discount")
        discount = factor.rational()
        factor.require(0 < discount < 1, "the discount is not between 0 and 1")
    stated.fields()
    return length, discount


def whole_columns(U: Matrix, weights: list[Fraction]) -> list[list[int]]:
    """The payoffs against each opposing move, and last against the weights, in integer units."""
    columns = [*transposed(U), [dot(row, weights) for row in U]]
    flat, _ = scaled([payoff for column in columns for payoff in column])
    return [flat[start : start + len(U)] for start in range(0, len(flat), len(U))]
