"""Trying a claim on numbered instances, here or in a worker."""

import pickle
import threading
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import islice
from time import perf_counter
from typing import Any

from exactgame.budget import checkpoint, progress, seconds_left, time_limit
from exactgame.claims.claim import Claim
from exactgame.claims.evidence import Evidence
from exactgame.claims.fingerprints import digest_of
from exactgame.claims.tally import END, OUTSIDE, PASSES, SKIPPED, STOP, UNDECIDED, Stage
from exactgame.claims.verdict import Instance
from exactgame.errors import OutOfTime, Undecided
from exactgame.spaces.product import Product


class Examiner:
    """Makes the instance with a given number, and tries the claim on it."""

    def __init__(self, claim: Claim, seed: int) -> None:
        self.claim = claim
        self.seed = seed
        self.space = Product(claim.spaces)
        self._listing: Iterator[Instance] | None = None
        self._last: tuple[int, Instance | None] = -1, None

    @cached_property
    def strategy(self) -> Any:
        return self.space.strategy()

    @property
    def draws_beyond_the_box(self) -> bool:
        """False only if every draw is listed too. A derived space may, whatever its text."""
        listed, drawn = self.space.listed_text, self.space.drawn_text
        return listed != drawn or "given by" in drawn

    def instance(self, stage: Stage, number: int) -> Instance | None:
        """None past the end of the list, or for a rejected draw."""
        if stage == "drawn":
            from exactgame.claims.drawing import draw

            return draw(self.strategy, self.seed, number)
        if number != self._last[0]:
            listing, self._listing = self._listing, None  # an exception leaves it spent
            passed, self._last = self._last[0] + 1, (-1, None)
            if listing is None or number < passed:
                listing, passed = self.space.listing(), 0
            self._last = number, next(islice(listing, number - passed, None), None)
            self._listing = listing
        return self._last[1]

    def trial(self, stage: Stage, number: int, seen: Container[str] = ()) -> str:
        instance = self.instance(stage, number)
        if instance is None:
            return END if stage == "listed" else SKIPPED
        digest = digest_of(instance) if stage == "drawn" else ""
        if digest in seen:
            return SKIPPED
        letter, _ = self.judge(instance)
        return STOP if letter == STOP else letter + digest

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


# A worker keeps its place in the list from one batch to the next.
_worker = threading.local()


def run_batch(
    packed: bytes, stage: Stage, numbers: range, seconds: float
) -> tuple[list[str], float]:
    """The trials of a packed claim and seed, up to the first halt, and the time that they took."""
    if getattr(_worker, "packed", None) != packed:
        _worker.examiner = Examiner(*pickle.loads(packed))
        _worker.packed = packed
    trials: list[str] = []
    start = perf_counter()
    with time_limit(seconds), progress(ignore_progress):
        for number in numbers:
            checkpoint("instances", number)
            try:
                trials.append(_worker.examiner.trial(stage, number))
            except OutOfTime:
                raise
            except Exception:  # the search meets it again in its turn, and reports it
                trials.append(STOP)
            if trials[-1] in (STOP, END):
                break
    return trials, perf_counter() - start


def ignore_progress(unit: str, done: int) -> None:
    """A search reports its instances, not the pivots inside each."""
