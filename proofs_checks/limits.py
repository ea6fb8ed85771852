"""What a check may cost. Nothing here can make the checker accept: see docs/certificates/README.md.

A short certificate, true or false, can ask for far more arithmetic than its length suggests, and so
can an honest one. No rule about the text tells them apart, so the cost itself is watched.
"""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from proofs_checks.reading import Rejected

# Far above the cost of a usual certificate, which is in proportion to its length.
SECONDS, SECONDS_PER_MEGABYTE = 30, 10
MEMORY_BYTES, MEMORY_PER_BYTE = 2**30, 16
_TICK_SECONDS = 0.05  # too short to fill much memory


class TooCostly(Rejected):
    """The check was stopped for want of time or memory. It says nothing about the claim."""


@contextmanager
def allowance(file_bytes: int) -> Iterator[None]:
    """Raise `TooCostly` once the block has cost more than a file of this size should.

    A signal interrupts even one long multiplication, and keeps the theorems free of accounting.
    Python has this one on Unix, in the main thread.
    """
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    seconds = SECONDS + SECONDS_PER_MEGABYTE * file_bytes / 2**20
    memory = MEMORY_BYTES + MEMORY_PER_BYTE * file_bytes
    deadline, ceiling = time.thread_time() + seconds, _peak_memory() + memory

    def watch(*_: object) -> None:
        if time.thread_time() > deadline:
            raise TooCostly(f"the check needs more than {seconds:,.0f} seconds")
        if _peak_memory() > ceiling:
            raise TooCostly(f"the check needs more than {memory >> 20:,} MB")
        # One tick at a time, so that none interrupts the clean-up after a stop.
        signal.setitimer(signal.ITIMER_PROF, _TICK_SECONDS)

    handler = signal.signal(signal.SIGPROF, watch)
    timer = signal.setitimer(signal.ITIMER_PROF, _TICK_SECONDS)
    try:
        yield
    finally:
        signal.signal(signal.SIGPROF, signal.SIG_IGN)
        signal.setitimer(signal.ITIMER_PROF, *timer)
        signal.signal(signal.SIGPROF, handler)


def _peak_memory() -> int:
    import resource  # Unix only

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024
