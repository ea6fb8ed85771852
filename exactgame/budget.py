"""Time limits and progress, for every long loop.

A loop calls `checkpoint` as it goes. The limit and the listener belong to the caller's context, so
no kernel needs a parameter for them and threads do not share them.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from numbers import Real
from time import monotonic
from typing import Any, TypeAlias

from exactgame.errors import InputError, OutOfTime
from exactgame.numbers import describe, rational

Listener: TypeAlias = Callable[[str, int], None]

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)

# About three years: anything longer is no limit, and might not fit a float.
LONGEST = Fraction(10**8)


@contextmanager
def time_limit(seconds: Any) -> Iterator[None]:
    """Inside, long jobs raise `Undecided` once the seconds have passed. None is no limit."""
    if seconds is None or (isinstance(seconds, Real) and seconds == math.inf):
        yield
        return
    allowed = rational(seconds, "time_limit", "binary")
    if allowed < 0:
        raise InputError.at("time_limit", f"must not be negative, got {describe(seconds)}")
    token = _deadline.set(min(_deadline.get(), monotonic() + float(min(allowed, LONGEST))))
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def progress(listener: Listener) -> Iterator[None]:
    """Inside, long jobs call the listener with what they count and how many are done."""
    if not callable(listener):
        raise InputError.at("progress", f"expected a function, got {describe(listener)}")
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def seconds_left() -> float:
    """For a library call that keeps its own clock. Infinite if there is no limit."""
    return max(_deadline.get() - monotonic(), 0.0)


def checkpoint(unit: str, done: int) -> None:
    """Report progress, such as ("pivots", 120), and stop the job if its time is up."""
    if monotonic() >= _deadline.get():
        # A count of 0 or 1 is that of a stage just begun, and says nothing of the work before it.
        count = f" after {done:,} {unit}" if done > 1 else ""
        raise OutOfTime.because(f"the time limit passed{count}")
    if listener := _listener.get():
        listener(unit, done)
