"""Where tasks run: a pool of processes, a Dask cluster, or the caller's own executor."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import Any, Final, Self

from exactgame import limits
from exactgame.errors import InputError, Undecided
from exactgame.extras import require
from exactgame.numbers import describe, natural

# Starting a pool takes about this long, so a job runs alone until it has proved longer.
ALONE_SECONDS: Final = 1.0
# A task that has killed so many pools would kill the next one too.
_ATTEMPTS: Final = 3
# The longest wait between two looks at the clock.
_POLL_SECONDS: Final = 0.2
_CONNECT_SECONDS: Final = 10  # a scheduler that is up answers well within this
_PR_SET_PDEATHSIG: Final = 1  # from Linux's prctl.h


class Workers:
    """Runs pure tasks, and repeats those that a dead worker took with it. Nothing starts early."""

    def __init__(self, jobs: Any = None, executor: Any = None, scheduler: Any = None) -> None:
        if executor is not None and scheduler is not None:
            raise InputError("give an executor or a scheduler, not both")
        if executor is not None and not isinstance(executor, Executor):
            raise InputError.at(
                "executor", f"expected a concurrent.futures.Executor, got {describe(executor)}"
            )
        if scheduler is not None:
            if not isinstance(scheduler, str) or not scheduler.strip():
                raise InputError.at("scheduler", f"expected an address, got {describe(scheduler)}")
            require("distributed", "dask")
        self._jobs = None if jobs is None else natural(jobs, "jobs")
        if self._jobs is not None and not 1 <= self._jobs <= limits.JOBS:
            raise InputError.at("jobs", f"must be at least 1, and at most {limits.JOBS:,}")
        self.own_pool = executor is None and scheduler is None
        self.requested = jobs is not None or not self.own_pool
        self._executor: Any = executor
        self._scheduler = scheduler
        self._running: dict[Future[Any], tuple[Hashable, Callable[[], Any], int]] = {}
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.abandon()
        self._cleanup.close()

    @cached_property
    def count(self) -> int:
        """How many tasks can run at once, as far as that can be known."""
        if self._jobs:
            return self._jobs
        if self._scheduler:
            return max(sum(self._client.nthreads().values()), 2)
        from loky import cpu_count  # type: ignore[import-untyped]

        return int(cpu_count())

    @property
    def serial(self) -> bool:
        """A daemon, such as a worker of Dask or `multiprocessing.Pool`, may start no process."""
        from multiprocessing import current_process

        return self.own_pool and (current_process().daemon or self.count == 1)

    @property
    def hungry(self) -> bool:
        """Whether to submit more. Each worker has a task in reserve, so that it never waits."""
        if len(self._running) < 2 * self.count:
            return True
        if self.own_pool or self._jobs or len(self._running) >= limits.JOBS:
            return False
        # An executor does not tell its size, but it has room as long as no task waits.
        return all(future.running() for future in self._running)

    def submit(self, key: Hashable, task: Callable[[], Any], attempt: int = 1) -> None:
        if self._executor is None:
            self._executor = self._start()
        try:
            future = self._executor.submit(task)
        except BrokenExecutor as error:
            future = Future()
            future.set_exception(error)
        self._running[future] = key, task, attempt

    def collect(self, deliver: Callable[[Any, Any], None]) -> None:
        """Wait a moment, and deliver the key and the result of each task that has finished."""
        done, _ = wait(self._running, _POLL_SECONDS, FIRST_COMPLETED)
        failures = []
        for future in done:
            if future.cancelled():
                failures.append(BrokenExecutor())
            elif (failure := future.exception()) is not None:
                failures.append(failure)  # type: ignore[arg-type]
            else:
                deliver(self._running.pop(future)[0], future.result())
        for failure in failures:
            if not isinstance(failure, BrokenExecutor) and not _is_lost_by_dask(failure):
                raise failure
        if failures:
            self._restart(deliver)

    def abandon(self) -> None:
        """Forget the tasks that have not been collected."""
        if not self.own_pool:  # a loky pool cannot be shut down cleanly with cancelled tasks
            for future in self._running:
                future.cancel()
        self._running.clear()

    def _restart(self, deliver: Callable[[Any, Any], None]) -> None:
        if not self.own_pool:
            raise Undecided("a worker died, and its executor gave up")
        lost, self._running = self._running, {}
        self._cleanup.close()
        self._executor = None
        for future, (key, task, attempt) in lost.items():
            if future.done() and future.exception() is None:
                deliver(key, future.result())
            elif attempt == _ATTEMPTS:
                raise Undecided(f"workers died {_ATTEMPTS} times on one task; is memory short?")
            else:
                self.submit(key, task, attempt + 1)

    def _start(self) -> Any:
        if self._scheduler:
            return self._client.get_executor(pure=False)
        # Unlike the standard pool, loky's neither forks nor runs the user's script again.
        from multiprocessing import Pipe

        from loky import ProcessPoolExecutor

        lifeline, held_here = Pipe(duplex=False)
        self._cleanup.enter_context(lifeline)
        self._cleanup.enter_context(held_here)
        pool = ProcessPoolExecutor(self.count, initializer=_depend_on_parent, initargs=(lifeline,))
        self._cleanup.callback(pool.shutdown, kill_workers=True)
        return pool

    @cached_property
    def _client(self) -> Any:
        from distributed import Client

        connect: Any = Client
        try:
            client = connect(self._scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError.at(
                "scheduler",
                f"cannot reach {describe(self._scheduler)} ({error})",
                "give the address that `dask scheduler` prints",
            ) from None
        self._cleanup.callback(client.close)
        return client


def _is_lost_by_dask(failure: BaseException) -> bool:
    """Dask repeats a dead worker's tasks itself, and raises one of its own errors to give up."""
    return type(failure).__module__.partition(".")[0] == "distributed"


def _depend_on_parent(lifeline: Any) -> None:
    """Leave interrupts to the parent, and end when it does, however it dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_at_end_of, args=(lifeline,), daemon=True).start()
    if sys.platform == "linux":  # the thread would have to wait for one long multiplication
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))


def _exit_at_end_of(lifeline: Any) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()  # nothing is ever sent
    os._exit(1)
