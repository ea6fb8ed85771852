"""`--time-limit` as a bound on the whole command.

A job stops itself at the limit, and has a short grace in which to check and report what it found.
Then a signal stops whatever still runs: a reader, a user's claim, or the checker, which thus needs
no clock of ours.
"""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from time import monotonic

from exactgame import budget
from exactgame.errors import Overdue

GRACE_SECONDS = 0.5
_GRACE_SHARE = 0.05  # a longer job has more to report


@dataclass
class _Clock:
    limit: float  # on the scale of `monotonic`
    grace: float
    running: bool = True

    def ring(self, *_: object) -> None:
        if self.running:
            raise Overdue("undecided: the time limit passed")


_clock: ContextVar[_Clock | None] = ContextVar("clock", default=None)


@contextmanager
def whole_command(seconds: Fraction) -> Iterator[None]:
    """Raise `Overdue` inside once the seconds and the grace have passed, and after each grace."""
    allowed = float(min(seconds, budget.LONGEST))
    grace = max(GRACE_SECONDS, _GRACE_SHARE * allowed)
    clock = _Clock(monotonic() + allowed, grace)
    token = _clock.set(clock)
    try:
        with _alarm(clock, allowed + grace, grace):
            yield
    finally:
        _clock.reset(token)


@contextmanager
def _alarm(clock: _Clock, first: float, every: float) -> Iterator[None]:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        with budget.time_limit(first):  # Python has no such signal here
            yield
        return
    handler = signal.signal(signal.SIGALRM, clock.ring)
    timer = signal.setitimer(signal.ITIMER_REAL, first, every)
    try:
        yield
    finally:
        clock.running = False
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


def seconds_for_the_job() -> float | None:
    """What reading has left of the limit, or None if there is no limit."""
    clock = _clock.get()
    return None if clock is None else max(clock.limit - monotonic(), 0.0)


def seconds_for_the_report() -> float | None:
    """The same, with half of the grace."""
    clock = _clock.get()
    return None if clock is None else max(clock.limit + clock.grace / 2 - monotonic(), 0.0)


def stop_the_clock() -> None:
    """Before a report is printed, since half of one is worse than a late one."""
    if clock := _clock.get():
        clock.running = False
