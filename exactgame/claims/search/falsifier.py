"""The falsifier: list a claim's small box, then sample its wider range."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from contextvars import copy_context
from fractions import Fraction
from functools import partial
from time import monotonic
from typing import Any, Final

from exactgame import budget
from exactgame.claims.claim import Claim
from exactgame.claims.parallel.shipping import CannotShip, pack
from exactgame.claims.search.checkpoints import Checkpoint
from exactgame.claims.search.conclusions import conclude, settle
from exactgame.claims.search.tally import ENDS, STOP, Piece, Stage, Tallies
from exactgame.claims.search.trials import (
    BATCH_SECONDS,
    Batch,
    TrialRunner,
    ignore_progress,
    run_batch,
)
from exactgame.errors import InputError, Overdue, Undecided
from exactgame.formats.text.files import FilePath
from exactgame.numbers import describe, natural
from exactgame.verdicts.verdict import Verdict
from exactgame.workers import ALONE_SECONDS, Workers

# The first batches are short, since nothing is known yet of what an instance costs.
_FIRST_WIDTHS: Final = {"listed": Fraction(1, 256), "drawn": Fraction(1)}
# One quick batch may be luck, so the next is at most this many times as wide.
_MOST_GROWTH: Final = 4
# Sampling gives up when the premise is met less than once in this many draws, after a grace
# period, or when so many draws in a row bring no new instance.
_DRAWS_PER_SAMPLE: Final = 200
_GRACE_DRAWS: Final = 2_000
_REPEATS: Final = 1_000


def falsify(
    claim: Claim,
    *,
    exhaustive: bool | None = None,
    samples: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    checkpoint: FilePath | None = None,
) -> Verdict:
    """Search for a counterexample, or for a witness if the claim is one of existence.

    exhaustive, samples: whether to list the box, and how many distinct drawn instances must meet
        the premise. By default, what the claim declares.
    jobs: the number of processes, by default one a core. They start once a search has proved long.
    executor, scheduler: an executor, or the address of a Dask scheduler, to use instead.
    checkpoint: a JSON file that keeps the finished work, and from which the search resumes.

    The verdict depends on the claim, the effort and the seed alone. It is "undecided" if a
    `time_limit` passes. An exception in the claim is raised as a `ClaimError`.
    """
    claim, seed = with_effort(claim, exhaustive, samples), natural(seed, "seed")
    runner = TrialRunner(claim, seed)
    with (
        Workers(jobs, executor, scheduler) as workers,
        Checkpoint(checkpoint, {claim.name: claim}, seed) as saved,
    ):
        return Search(runner, saved.tallies[claim.name], workers, saved.save_if_due).run()


def assert_holds(claim: Claim, **options: Any) -> Verdict:
    """Search as `falsify` does, with its options, and fail unless the claim holds.

    A premise that was never met, or a search that was undecided, is a failure too.
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    verdict = falsify(claim, **options)
    if verdict:
        return verdict
    message = f"{claim.name}: {verdict}"
    if verdict.counterexample and (study := verdict.counterexample.study):
        message += f"\n\nSave this as a study, and `exactgame check` replays it:\n\n{study}"
    raise AssertionError(message)


def with_effort(claim: Claim, exhaustive: bool | None, samples: int | None) -> Claim:
    if not isinstance(claim, Claim):
        raise InputError.at(
            "claim", f"expected a function under @claim(...), got {describe(claim)}"
        )
    claim = claim.vary(
        exhaustive=claim.exhaustive if exhaustive is None else exhaustive,
        samples=claim.samples if samples is None else samples,
    )
    if not claim.exhaustive and not claim.samples:
        raise InputError.at(claim.name, "nothing to search", "list the box, or ask for samples")
    return claim


class Search:
    """Fills in the tallies, alone or with workers. `save` is called whenever they have grown."""

    def __init__(
        self, runner: TrialRunner, tallies: Tallies, workers: Workers, save: Callable[[], None]
    ) -> None:
        self._runner = runner
        self._claim = runner.claim
        self._tallies = tallies
        self._workers = workers
        self._save = save
        self._alone_until = monotonic() + ALONE_SECONDS * workers.own_pool
        self._packed: bytes | None = None
        self._promised: dict[Fraction, Fraction] = {}  # the stretches that workers have in hand
        self._width = Fraction(1)  # of the next stretch to hand out
        self._callers_context = copy_context()  # its listener hears of instances, and nothing else

    def run(self) -> Verdict:
        begun: Tallies = {}
        try:
            with budget.progress(ignore_progress):
                for stage in self._stages():
                    begun[stage] = self._tallies[stage]
                    if self._reaches_a_stop(stage):
                        return settle(self._runner, begun, stage)
        except (Undecided, Overdue) as stop:
            return conclude(self._runner, begun, stopped=stop.reason)
        return conclude(self._runner, begun)

    def _stages(self) -> list[Stage]:
        if not self._claim.exhaustive:
            return ["drawn"]
        if self._claim.samples and self._runner.draws_beyond_the_box:
            return ["listed", "drawn"]
        return ["listed"]

    def _reaches_a_stop(self, stage: Stage) -> bool:
        tally = self._tallies[stage]
        self._workers.abandon()
        self._promised.clear()
        self._width = _FIRST_WIDTHS[stage]
        own_trials: Iterator[Piece] = iter(())
        while not self._finished(stage):
            piece = tally.ahead.get(tally.counts.position) if tally.ahead else None
            if piece is None:
                self._save()
                tried = sum(each.counts.tried for each in self._tallies.values())
                self._callers_context.run(budget.checkpoint, "instances", tried)
                if self._shares_the_work():
                    self._exchange(stage)
                    own_trials = iter(())
                    continue
                if (piece := next(own_trials, None)) is None:
                    gap = tally.first_gap(ENDS[stage], {})
                    assert gap is not None
                    own_trials = self._runner.trials(stage, *gap, tally.seen)
                    piece = next(own_trials)
            if piece.trials == STOP:
                return True
            tally.count(piece)
        return False

    def _finished(self, stage: Stage) -> bool:
        position, _, met, undecided, repeats = self._tallies[stage].counts
        if stage == "listed":
            return position == ENDS[stage]
        return (
            met + undecided >= self._claim.samples
            or position >= _GRACE_DRAWS + _DRAWS_PER_SAMPLE * met
            or repeats >= _REPEATS
        )

    def _shares_the_work(self) -> bool:
        if monotonic() >= self._alone_until:
            self._alone_until = math.inf
            if not self._workers.serial:
                with self._alone_if_it_cannot_travel():
                    self._packed = pack((self._claim, self._runner.seed), self._claim.name)
        return self._packed is not None

    @contextmanager
    def _alone_if_it_cannot_travel(self) -> Iterator[None]:
        try:
            yield
        except CannotShip:
            if self._workers.requested:
                raise
            self._packed = None

    def _exchange(self, stage: Stage) -> None:
        """Hand out the earliest work that is left, and take in what has been done."""
        assert self._packed is not None
        tally = self._tallies[stage]
        while self._workers.hungry and (gap := tally.first_gap(ENDS[stage], self._promised)):
            start = gap[0]
            stop = self._promised[start] = min(gap[1], start + self._width)
            task = partial(run_batch, self._packed, stage, start, stop, budget.seconds_left())
            self._workers.submit(start, task)
        with self._alone_if_it_cannot_travel():
            self._workers.collect(partial(self._receive, stage))

    def _receive(self, stage: Stage, start: Fraction, batch: Batch) -> None:
        pieces, seconds = batch
        self._tallies[stage].ahead.update(pieces)
        del self._promised[start]
        covered = next(reversed(pieces.values())).end - start
        fitting = _MOST_GROWTH * self._width
        if seconds:
            fitting = min(fitting, covered * Fraction(BATCH_SECONDS / seconds))
        # A power of two keeps the positions' denominators short.
        power = fitting.numerator.bit_length() - fitting.denominator.bit_length()
        self._width = Fraction(2) ** (max(power, 0) if stage == "drawn" else power)
