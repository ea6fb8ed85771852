"""Seeded draws and shrinking, on Hypothesis's engine.

`@given` will not do here. Its examples depend on those before them and on the constants in
whatever modules the process has imported, and it writes to the working folder. Below, a draw
depends on its seed and its number alone, so any worker can make it.
"""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from hypothesis import Verbosity, settings
from hypothesis.control import BuildContext
from hypothesis.errors import StopTest, UnsatisfiedAssumption
from hypothesis.internal.conjecture.data import ConjectureData, ConjectureResult
from hypothesis.internal.conjecture.engine import ConjectureRunner, RunIsComplete
from hypothesis.internal.conjecture.providers import HypothesisProvider
from hypothesis.internal.escalation import InterestingOrigin
from hypothesis.strategies import SearchStrategy

from exactgame.claims.verdict import Instance
from exactgame.errors import OutOfTime
from exactgame.numbers import numeral

_SETTLES = InterestingOrigin(AssertionError, None, None, (), ())


class _WithoutConstants(HypothesisProvider):
    def _maybe_draw_constant(self, *args: Any, **options: Any) -> None:
        return None


def _source(seed: int, number: int) -> ConjectureData:
    return ConjectureData(random=Random(f"{numeral(seed)}/{number}"), provider=_WithoutConstants)


def _build(strategy: SearchStrategy[Instance], source: ConjectureData) -> Instance:
    with BuildContext(source, wrapped_test=_build):
        try:
            return source.draw(strategy)
        except UnsatisfiedAssumption:
            source.mark_invalid()


def draw(strategy: SearchStrategy[Instance], seed: int, number: int) -> Instance | None:
    """The draw with this number; None if the strategy rejected its own attempt."""
    try:
        return _build(strategy, _source(seed, number))
    except StopTest:
        return None


def shrink(
    strategy: SearchStrategy[Instance], seed: int, number: int, settles: Callable[[Instance], bool]
) -> Instance:
    """The simplest instance that Hypothesis can find from a draw that settles a claim."""
    source = _source(seed, number)
    instance = _build(strategy, source)

    def attempt(candidate: ConjectureData) -> None:
        if settles(_build(strategy, candidate)):
            candidate.mark_interesting(_SETTLES)

    quiet = settings(settings.get_profile("default"), database=None, verbosity=Verbosity.quiet)
    runner = ConjectureRunner(attempt, settings=quiet, random=Random(0), ignore_limits=True)
    runner.provider = _WithoutConstants
    with suppress(RunIsComplete, OutOfTime):  # the simplest so far settles the claim as well
        first = runner.cached_test_function(source.choices)
        if runner.interesting_test_cases and isinstance(first, ConjectureResult):
            runner.shrink(first, lambda result: result.status == first.status)
    for simplest in runner.interesting_test_cases.values():
        instance = _build(strategy, ConjectureData.for_choices(simplest.choices))
    return instance
