"""Mutation-test the checker: `python -m tests.checker.mutants`, on a POSIX system.

The checker's tests run once, to learn which lines each reaches. Each mutant then gets a forked
process, in which the tests that reach it run until one fails or hangs. No file is changed.
The run fails unless the survivors are exactly those that harmless.txt gives a reason for.
"""

import argparse
import gc
import inspect
import io
import mmap
import os
import pkgutil
import resource
import signal
import sys
import threading
import time
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

import proofs_checks
from tests.checker.mutants.operators import mutants

HERE = Path(__file__).resolve().parent
MODULES = [proofs_checks] + [
    import_module(found.name)
    for found in pkgutil.walk_packages(proofs_checks.__path__, "proofs_checks.")
]
# What the conditions of a theorem mean is tested beside the numeric checks.
MEANINGS = HERE.parents[1] / "symbolic" / "vocabulary" / "test_agreement.py"
MEMORY = 2**31  # a mutant may ask for a number of any length


@dataclass(eq=False)
class Trial:
    """A test that passes, with its time and the lines that it reaches in each file."""

    item: pytest.Function
    seconds: float
    lines: dict

    def reaches(self, mutant):
        reached = self.lines[mutant.module.__file__]
        return not mutant.lines.isdisjoint(reached) if mutant.lines else bool(reached)


def is_of_the_checker(path):
    return path.parent == HERE.parent or path == MEANINGS


def passes(item):
    given = item.callspec.params if hasattr(item, "callspec") else {}
    if given.keys() != inspect.signature(item.obj).parameters.keys():
        return all(report.passed for report in runtestprotocol(item, log=False))
    try:  # without fixtures a plain call does the same, in far less time
        item.obj(**given)
    except (Exception, pytest.fail.Exception):
        return False
    return True


def clear_caches():
    for module in MODULES:
        for member in vars(module).values():
            if hasattr(member, "cache_clear"):
                member.cache_clear()


def record(item):
    lines = {module.__file__: set() for module in MODULES}

    def trace(frame, event, argument):
        if (reached := lines.get(frame.f_code.co_filename)) is None:
            return None
        reached.add(frame.f_lineno)
        return trace

    clear_caches()
    start = time.process_time()
    sys.settrace(trace)
    threading.settrace(trace)
    passed = passes(item)
    sys.settrace(None)
    threading.settrace(None)
    if not passed:
        pytest.exit(f"{item.nodeid} fails without any mutant", returncode=2)
    return Trial(item, time.process_time() - start, lines)


def killer(mutant, trials):
    """The first of the trials that fails on the mutant, or None."""
    with mmap.mmap(-1, 4) as running:
        if not (child := os.fork()):
            status = 2
            try:
                resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
                sys.stdout = sys.stderr = io.StringIO()
                mutant.install()
                for number, trial in enumerate(trials, 1):
                    running[:] = number.to_bytes(4)
                    signal.setitimer(signal.ITIMER_VIRTUAL, 0.3 + 3 * trial.seconds)
                    if not passes(trial.item):
                        break
                else:
                    status = 0
            finally:
                os._exit(status)
        if not os.waitpid(child, 0)[1]:
            return None
        if not (number := int.from_bytes(running[:])):
            pytest.exit(f"could not make {mutant.name}", returncode=2)
        return trials[number - 1]


def survivors(chosen, trials):
    for mutant in chosen:
        reaching = [trial for trial in trials if trial.reaches(mutant)]
        if trial := killer(mutant, reaching):
            # The next mutant is close by, so the same test is likely to kill it.
            trials.remove(trial)
            trials.insert(0, trial)
        else:
            yield mutant.name


class Plugin:
    def __init__(self, texts, quick):
        self.texts, self.quick, self.clean = texts, quick, False

    def wanted(self, name):
        return not self.texts or any(text in name for text in self.texts)

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            pytest.exit("the tests could not be collected", returncode=2)
        items = [
            item
            for item in session.items
            if is_of_the_checker(item.path) or "assert_rejected" in inspect.getsource(item.obj)
        ]
        trials = sorted(map(record, items), key=lambda trial: trial.seconds)
        chosen = [m for module in MODULES for m in mutants(module) if self.wanted(m.name)]
        lines = (HERE / "harmless.txt").read_text().splitlines()
        harmless = {line for line in lines if line and line[0] != "#" and self.wanted(line)}
        clear_caches()
        gc.freeze()
        alive = harmless & {mutant.name for mutant in chosen} if self.quick else set()
        for name in survivors([m for m in chosen if m.name not in alive], trials):
            alive.add(name)
            if name not in harmless:
                print(f"survived: {name}", flush=True)
        for name in sorted(harmless - alive):
            print(f"listed as harmless, but killed or gone: {name}")
        print(
            f"{len(chosen)} mutants, {len(trials)} tests: {len(chosen) - len(alive)} killed, "
            f"{len(alive & harmless)} harmless, {len(alive - harmless)} unexplained"
        )
        self.clean = alive == harmless
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__, fromfile_prefix_chars="@")
    parser.add_argument("text", nargs="*", help="try only mutants whose name holds one of these")
    parser.add_argument("--quick", action="store_true", help="do not try the harmless ones again")
    arguments = parser.parse_args()
    plugin = Plugin(arguments.text, arguments.quick)
    files = [
        str(path)
        for path in sorted(HERE.parents[1].rglob("test_*.py"))
        if is_of_the_checker(path) or "assert_rejected" in path.read_text(encoding="utf-8")
    ]
    options = ["-qq", "-s", "--tb=no", "--assert=plain", "-o", "addopts="]
    return pytest.main([*options, *files], [plugin]) or int(not plugin.clean)


if __name__ == "__main__":
    sys.exit(main())
