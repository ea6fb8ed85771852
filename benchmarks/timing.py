"""What the benchmarks share: CPU time on one thread, absent peers, and Markdown tables."""

import importlib.util
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TypeVar

T = TypeVar("T")


def cpu_time() -> float:
    """Seconds used by this process and by its finished children."""
    import resource  # Unix only, and the games that the benchmarks build are used elsewhere too

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(job: Callable[[], T], budget: float = 0.3) -> tuple[float, T]:
    """The least time of as many runs as begin within the budget, and the job's result."""
    times: list[float] = []
    while True:
        start = cpu_time()
        result = job()
        times.append(cpu_time() - start)
        if sum(times) >= budget:
            return min(times), result


@cache
def available(peer: str, *, module: bool = False) -> bool:
    """Whether a program or a module is installed. Names it, once, if it is not."""
    found = importlib.util.find_spec(peer) if module else shutil.which(peer)
    if not found:
        print(f"Peer not found, and left out: {peer}", file=sys.stderr)
    return bool(found)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.3g} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3g} µs"


def ratio(peer: float, ours: float) -> str:
    return f"{peer / ours:.1f}x"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print each row as soon as it has been measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
