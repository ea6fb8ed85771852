"""Time and peak memory of every public feature, at its usual size and at ten times that.

Each measurement has a process, an empty working folder and a limit on CPU time to itself. So a
time includes the loading of whatever libraries the job needs.
"""

import argparse
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.timing import duration, print_table

PARTS = ("games", "learning", "dynamics", "symbolic")
UNDECIDED = 3  # a command's exit status
Job = Callable[[], object] | list[str]


class Corner(NamedTuple):
    """`prepare(size)` makes the input, untimed, and may write files in the working folder.

    It returns a function to time, or the arguments of an `exactgame` command. Where the answer
    itself grows exponentially, `large` is the size at which the answer is about ten times as long.
    """

    feature: str
    size: int
    prepare: Callable[[int], Job]
    large: int | None = None


def _corners(part: str) -> list[Corner]:
    return list(import_module(f"benchmarks.corners_{part}").CORNERS)


def describe(part: str) -> None:
    print(json.dumps([(c.feature, c.size, c.large or 10 * c.size) for c in _corners(part)]))


def perform(part: str, index: int, size: int) -> None:
    """Print the seconds that the job takes, or the command that is still to be run."""
    job = _corners(part)[index].prepare(size)
    if isinstance(job, list):
        print(json.dumps(job))
        return
    # Under a limit on CPU time, `time.process_time` moves only in ticks of some milliseconds.
    start = _seconds(resource.getrusage(resource.RUSAGE_SELF))
    job()
    print(_seconds(resource.getrusage(resource.RUSAGE_SELF)) - start)


def _seconds(usage: resource.struct_rusage) -> float:
    return usage.ru_utime + usage.ru_stime


class _Run(NamedTuple):
    output: str
    status: int
    seconds: float
    megabytes: float


def _python(arguments: list[str], folder: str, limit: int) -> _Run:
    def restrict() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (limit, limit + 1))

    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent.parent)}
    log = Path(folder, ".output")
    with log.open("wb") as output:
        child = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=None if arguments[0] == "-c" else output,
            preexec_fn=restrict,
        )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    text = log.read_text() if arguments[0] == "-c" else ""
    return _Run(text, child.returncode, _seconds(usage), peak)


def _call(function: str, *arguments: object) -> list[str]:
    """A child starts out with its parent's peak memory, so only children load the corners."""
    return ["-c", f"from benchmarks.corners import {function}; {function}(*{arguments!r})"]


def measure(part: str, index: int, size: int, limit: int) -> tuple[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        run = _python(_call("perform", part, index, size), folder, limit)
        # A command exits with 1 when its answer is no.
        answers: tuple[int, ...] = (0,)
        if not run.status:
            result: Any = json.loads(run.output.splitlines()[-1])
            if isinstance(result, list):
                run, answers = _python(["-m", "exactgame", *result], folder, limit), (0, 1)
            else:
                run = run._replace(seconds=result)
    if run.status in answers:
        outcome = duration(run.seconds)
    elif run.status == UNDECIDED:
        outcome = f"{duration(run.seconds)}, undecided"
    elif run.status == -signal.SIGXCPU:
        outcome = f"over {limit} s"
    else:
        outcome = f"failed (exit {run.status})"
    return outcome, f"{run.megabytes:.0f} MB"


def rows(part: str, words: list[str], limit: int) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        listing = _python(_call("describe", part), folder, limit)
    if listing.status:
        sys.exit(f"benchmarks/corners_{part}.py could not be loaded")
    for index, (feature, *sizes) in enumerate(json.loads(listing.output)):
        if not words or any(word in feature for word in words):
            cells = [(f"{size:,}", *measure(part, index, size, limit)) for size in sizes]
            yield [feature, *cells[0], *cells[1]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the features that hold one of these")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--limit", type=int, default=60, help="CPU seconds for each process")
    options = parser.parse_args()
    header = ["Feature", "Usual size", "Time", "Peak", "Large size", "Time", "Peak"]
    for part in options.parts:
        print_table(f"Corners: {part}", header, rows(part, options.words, options.limit))


if __name__ == "__main__":
    main()
