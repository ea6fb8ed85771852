"""Trying a claim on a stretch of instances, here or in a worker."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from time import perf_counter
from typing import Final, TypeAlias

from exactgame.budget import checkpoint, progress, seconds_left, time_limit
from exactgame.claims.claim import Claim, ClaimError, frames_of
from exactgame.claims.parallel.shipping import unpack
from exactgame.claims.search.drawing import Draws
from exactgame.claims.search.fingerprints import digest_of
from exactgame.claims.search.tally import OUTSIDE, PASSES, STOP, UNDECIDED, Piece, Stage
from exactgame.errors import OutOfTime, Undecided
from exactgame.spaces.product import Product
from exactgame.verdicts.evidence import Evidence
from exactgame.verdicts.instances import Instance

# Long enough to hide the cost of a task, and short enough to waste little past a counterexample.
BATCH_SECONDS: Final = 0.25
_LONGEST_BATCH: Final = 2 * BATCH_SECONDS  # a batch of the right width must not be cut short

Batch: TypeAlias = tuple[dict[Fraction, Piece], float]


class TrialRunner:
    """Makes the instances at given positions, and tries the claim on them."""

    def __init__(self, claim: Claim, seed: int) -> None:
        self.claim = claim
        self.seed = seed
        self.space = Product(claim.spaces)
        self.draws = Draws(self.space, seed, self._note)
        self._unfinished: Instance = {}

    @property
    def draws_beyond_the_box(self) -> bool:
        """False only if every draw is listed too."""
        return self.space.listed_text != self.space.drawn_text or any(
            space.drawn.derived for space in self.space.spaces.values()
        )

    def instances(
        self, stage: Stage, start: Fraction, stop: Fraction
    ) -> Iterator[tuple[Instance | None, Fraction]]:
        """Each with the position after it. None stands for a stretch that holds no instance."""
        with self.blaming_the_spaces():
            if stage == "listed":
                for instance, end in self.space.listed_between(start, stop, self._note):
                    start = min(end, stop)
                    yield instance, start
                if start < stop:
                    yield None, stop
                return
            for number in range(int(start), int(stop)):
                yield self.draws.numbered(number)[0], Fraction(number + 1)

    def trials(
        self, stage: Stage, start: Fraction, stop: Fraction, seen: Mapping[str, int]
    ) -> Iterator[Piece]:
        """A piece for each instance. Draws that are known to be repeats are not judged."""
        for instance, end in self.instances(stage, start, stop):
            digest = digest_of(instance) if instance and stage == "drawn" else ""
            if instance is None or (digest in seen and seen[digest] + 1 < end):
                yield Piece(end)
            else:
                yield Piece(end, self.judge(instance)[0], digest)

    def judge(self, instance: Instance) -> tuple[str, Evidence | None]:
        try:
            evidence = self.claim.judge(instance)
        except Undecided:
            if not seconds_left():  # the search's own time is up, and the trial is still to make
                raise
            return UNDECIDED, None
        if evidence is None:
            return OUTSIDE, None
        return STOP if evidence.holds == self.claim.exists else PASSES, evidence

    @contextmanager
    def blaming_the_spaces(self) -> Iterator[None]:
        """An exception in a derived space is an error too, with the values that it was given."""
        try:
            yield
        except (Undecided, ClaimError):
            raise
        except Exception as error:
            message = f"a space of {self.claim.name} failed with {type(error).__name__}: {error}"
            raise ClaimError(
                message, self.claim.name, self._unfinished, frames_of(error)
            ) from error

    def _note(self, known: Instance) -> None:
        self._unfinished = known


def run_batch(
    packed: bytes, stage: Stage, start: Fraction, stop: Fraction, seconds: float
) -> Batch:
    """The pieces of a packed claim and seed from `start` on, and the time that they took.

    A batch ends early at a STOP, or if the stretch holds much more work than was foreseen.
    """
    runner = TrialRunner(*unpack(packed))
    pieces: list[Piece] = []
    began = perf_counter()
    with time_limit(seconds), progress(ignore_progress):
        try:
            for piece in runner.trials(stage, start, stop, {}):
                pieces.append(piece)
                if piece.trials == STOP or perf_counter() > began + _LONGEST_BATCH:
                    break
                checkpoint("instances", len(pieces))
        except OutOfTime:
            raise
        except (ClaimError, Undecided):  # the search meets it again in its turn, and reports it
            pieces.append(Piece(stop, STOP))
    if stage == "listed":
        passed = [piece for piece in pieces if piece.trials != STOP]
        if passed:
            pieces[: len(passed)] = [Piece(passed[-1].end, "".join(p.trials for p in passed))]
    return dict(zip([start, *(piece.end for piece in pieces)], pieces)), perf_counter() - began


def ignore_progress(unit: str, done: int) -> None:
    """A search reports its instances, not the pivots inside each."""
