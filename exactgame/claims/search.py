"""The falsifier: list a claim's small box, then sample its wider range."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from time import monotonic
from typing import Any, Final

from exactgame import budget
from exactgame.claims.checkpoints import Checkpoint
from exactgame.claims.claim import Claim
from exactgame.claims.conclusions import conclude, settle
from exactgame.claims.shipping import CannotShip, pack
from exactgame.claims.tally import END, STOP, Stage, Tallies
from exactgame.claims.trials import Examiner, ignore_progress, run_batch
from exactgame.claims.verdict import Verdict
from exactgame.claims.workers import ALONE_SECONDS, Workers
from exactgame.errors import InputError, Undecided
from exactgame.formats.files import FilePath
from exactgame.numbers import describe, natural

# Long enough to hide the cost of a task, and short enough to waste little past a counterexample.
_BATCH_SECONDS: Final = 0.25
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
    examiner = Examiner(claim, seed)
    with (
        Workers(jobs, executor, scheduler) as workers,
        Checkpoint(checkpoint, {claim.name: claim}, seed) as saved,
    ):
        return Search(examiner, saved.tallies[claim.name], workers, saved.save_if_due).run()


def with_effort(claim: Claim, exhaustive: bool | None, samples: int | None) -> Claim:
    if not isinstance(claim, Claim):
        raise InputError(f"claim: expected a function under @claim(...), got {describe(claim)}")
    if exhaustive not in (None, True, False):
        raise InputError(f"exhaustive: expected True or False, got {describe(exhaustive)}")
    claim = claim.vary(
        exhaustive=claim.exhaustive if exhaustive is None else exhaustive,
        samples=claim.samples if samples is None else samples,
    )
    if not claim.exhaustive and not claim.samples:
        raise InputError(f"{claim.name}: nothing to search; list the box, or ask for samples")
    return claim


class Search:
    """Fills in the tallies, alone or with workers. `save` is called whenever they have grown."""

    def __init__(
        self, examiner: Examiner, tallies: Tallies, workers: Workers, save: Callable[[], None]
    ) -> None:
        self._examiner = examiner
        self._claim = examiner.claim
        self._tallies = tallies
        self._workers = workers
        self._save = save
        self._alone_until = monotonic() + ALONE_SECONDS * workers.own_pool
        self._packed: bytes | None = None
        self._batch_size = 1
        self._next_number = 0  # the first of the stage that no worker has been given

    def run(self) -> Verdict:
        begun: Tallies = {}
        try:
            for stage in self._stages():
                tally = begun[stage] = self._tallies[stage]
                self._complete(stage)
                if tally.halt == STOP:
                    return settle(self._examiner, begun, stage)
        except Undecided as stop:
            return conclude(self._examiner, begun, stopped=str(stop).removeprefix("undecided: "))
        return conclude(self._examiner, begun)

    def _stages(self) -> list[Stage]:
        if not self._claim.exhaustive:
            return ["drawn"]
        if self._claim.samples and self._examiner.draws_beyond_the_box:
            return ["listed", "drawn"]
        return ["listed"]

    def _complete(self, stage: Stage) -> None:
        tally = self._tallies[stage]
        self._batch_size, self._next_number = 1, 0
        while not self._finished(stage):
            if tally.count_next():
                continue
            self._save()
            budget.checkpoint("instances", sum(t.counts.tried for t in self._tallies.values()))
            if self._shares_the_work():
                self._hand_out(stage)
                self._workers.collect(partial(self._receive, stage))
            else:
                number = tally.counts.position
                with budget.progress(ignore_progress):
                    tally.ahead[number] = self._examiner.trial(stage, number, tally.seen)
        self._workers.abandon()

    def _finished(self, stage: Stage) -> bool:
        tally = self._tallies[stage]
        position, _, met, undecided, repeats = tally.counts
        if stage == "drawn" and (
            met + undecided >= self._claim.samples
            or position >= _GRACE_DRAWS + _DRAWS_PER_SAMPLE * met
            or repeats >= _REPEATS
        ):
            # A worker may have run past the last sample. What it met there is not in this search.
            if tally.halt:
                del tally.ahead[position]
            return True
        return tally.halt is not None

    def _shares_the_work(self) -> bool:
        if self._packed is None and monotonic() >= self._alone_until:
            self._alone_until = float("inf")
            try:
                if not self._workers.serial:
                    self._packed = pack((self._claim, self._examiner.seed), self._claim.name)
            except CannotShip:
                if self._workers.requested:
                    raise
        return self._packed is not None

    def _hand_out(self, stage: Stage) -> None:
        assert self._packed is not None
        tally = self._tallies[stage]
        ahead = tally.ahead
        halts = [number for number, trial in ahead.items() if trial in (STOP, END)]
        start = max(self._next_number, tally.counts.position)
        while self._workers.hungry:
            while start in ahead:
                start += 1
            if halts and start > min(halts):
                break
            limit = start + self._batch_size
            stop = next((number for number in range(start, limit) if number in ahead), limit)
            task = partial(
                run_batch, self._packed, stage, range(start, stop), budget.seconds_left()
            )
            self._workers.submit(start, task)
            start = self._next_number = stop

    def _receive(self, stage: Stage, start: int, result: Any) -> None:
        trials, seconds = result
        self._tallies[stage].ahead.update(enumerate(trials, start))
        fitting = int(len(trials) * _BATCH_SECONDS / max(seconds, 1e-6))
        self._batch_size = max(1, min(fitting, 4 * self._batch_size))
