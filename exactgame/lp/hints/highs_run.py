"""Running HiGHS so that it reports progress, obeys the time limit, and yields to Ctrl-C.

All of it happens on a thread of its own, for two reasons. HiGHS fixes its number of workers once
for each calling thread, and then fails any run there that asks for another. And it swallows what
its callbacks raise, so it must not run where signals are handled.
"""

from collections.abc import Callable
from threading import Event, Thread
from time import monotonic
from typing import Any, Generic, TypeVar

import highspy

from exactgame.budget import checkpoint, seconds_left

Found = TypeVar("Found")

# With fewer non-zeros than this, a run is over before anyone could miss a report or press Ctrl-C.
WATCHED_FROM = 10_000
SECONDS_BETWEEN_REPORTS = 0.1


class HighsJob(Generic[Found]):
    """One instance of HiGHS, and the `work` that loads it, calls `run` and reads the answer."""

    def __init__(self, work: Callable[["HighsJob[Found]"], Found], rows: int) -> None:
        self.highs: Any = highspy.Highs()
        self._work, self._rows = work, rows
        self._deadline = monotonic() + seconds_left()
        self._pivots = self._earlier_pivots = 0
        self._abandoned = False
        # Ctrl-C inside `Thread.join` would mark the thread as ended while HiGHS still runs.
        self._done = Event()
        self._error: Exception | None = None

    def result(self) -> Found:
        """Do the work, while the caller's thread reports on it."""
        thread = Thread(target=self._do_work)
        thread.start()
        try:
            running = True
            while running:
                running = not self._done.wait(SECONDS_BETWEEN_REPORTS)
                if self._pivots:
                    checkpoint("floating-point pivots", self._pivots)
                elif not seconds_left():
                    checkpoint("rows loaded for a floating-point guess", self._rows)
        finally:
            self._abandoned = True
            thread.join()
        if self._error:
            raise self._error
        return self._found

    def run(self) -> Any:
        """Solve the loaded model, and return its status."""
        highs = self.highs
        seconds = 0.0 if self._abandoned else max(self._deadline - monotonic(), 0.0)
        highs.setOptionValue("time_limit", highs.getRunTime() + seconds)
        if highs.getNumNz() >= WATCHED_FROM:
            highs.setCallback(self._on_pivots, None)
            highs.startCallback(highspy.cb.HighsCallbackType.kCallbackSimplexInterrupt)
        highs.run()
        status, pivots = highs.getInfoValue("simplex_iteration_count")
        if status == highspy.HighsStatus.kOk:
            self._count(pivots)
        self._earlier_pivots = self._pivots
        return highs.getModelStatus()

    def _do_work(self) -> None:
        try:
            self.highs.setOptionValue("output_flag", False)
            self.highs.setOptionValue("threads", 1)  # all that its simplex method uses
            self._found = self._work(self)
        except Exception as error:
            self._error = error
        finally:
            # The callback closes a cycle that the garbage collector cannot see.
            self.highs.disableCallbacks()
            self.highs = None
            self._done.set()

    def _on_pivots(self, _kind: Any, _message: str, state: Any, orders: Any, _data: Any) -> None:
        self._count(state.simplex_iteration_count)
        orders.user_interrupt = self._abandoned

    def _count(self, pivots: int) -> None:
        """HiGHS counts from 0 in each run, and may forget the count of one that is cut short."""
        self._pivots = max(self._pivots, self._earlier_pivots + pivots)
