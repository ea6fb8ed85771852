"""Seeded draws, each with the script of the choices that made it.

A draw depends on its seed and its number alone, so any worker can make it. Hypothesis's examples
depend on those before them and on the constants of whatever modules the process has imported.
"""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Final, TypeAlias

from exactgame.numbers import numeral
from exactgame.spaces.choosers import Chooser
from exactgame.spaces.product import Product
from exactgame.verdicts.instances import Instance

# The choices that a space asked for at once, such as the entries of a row.
ScriptLine: TypeAlias = tuple[int, ...]
ScriptPart: TypeAlias = tuple[ScriptLine, ...]
# A part for each space, so that editing one leaves the choices of the later ones in place.
Script: TypeAlias = tuple[ScriptPart, ...]
Answer: TypeAlias = Callable[[int, int], ScriptLine]

# Among more options than this, even odds would seldom give a small value or an end of the range.
_EVEN_OPTIONS: Final = 128
# Where such a choice then falls. Faults gather at small values and, less often, at the far end.
_REGIONS: Final = ("anywhere",) * 4 + ("first",) * 3 + ("last",)


class _Recorder(Chooser):
    def __init__(self, answer: Answer) -> None:
        super().__init__()
        self._answer = answer
        self.lines: list[ScriptLine] = []

    def below(self, options: int) -> int:
        return self.many(1, options)[0]

    def many(self, count: int, options: int) -> list[int]:
        self.lines.append(self._answer(count, options))
        return list(self.lines[-1])


def _by_chance(random: Random, count: int, options: int) -> ScriptLine:
    if options <= _EVEN_OPTIONS:
        return tuple([random.randrange(options) for _ in range(count)])
    return tuple([_of_any_magnitude(random, options) for _ in range(count)])


def _of_any_magnitude(random: Random, options: int) -> int:
    region = random.choice(_REGIONS)
    if region == "anywhere":
        return random.randrange(options)
    offset = random.getrandbits(random.randrange(options.bit_length()))
    return offset if region == "first" else options - 1 - offset


def _as_written(lines: Iterator[ScriptLine], count: int, options: int) -> ScriptLine:
    line = (*next(lines, ()), *[0] * count)
    return tuple([min(choice, options - 1) for choice in line[:count]])


class Draws:
    """`note` is given the values so far whenever another is about to be built."""

    def __init__(self, space: Product, seed: int, note: Callable[[Instance], None]) -> None:
        self._space, self._seed, self._note = space, numeral(seed), note

    def numbered(self, number: int) -> tuple[Instance, Script]:
        answer = partial(_by_chance, Random(f"{self._seed}/{number}"))
        return self._build([answer] * len(self._space.spaces))

    def following(self, script: Script) -> tuple[Instance, Script]:
        """Any script makes an instance: choices are cut to fit, and missing ones are 0."""
        return self._build([partial(_as_written, iter(part)) for part in script])

    def _build(self, answers: list[Answer]) -> tuple[Instance, Script]:
        known: Instance = {}
        recorders = list(map(_Recorder, answers))
        for (name, space), recorder in zip(self._space.spaces.items(), recorders):
            self._note(known)
            known[name] = space.drawn.build(recorder, known)
        return known, tuple([tuple(recorder.lines) for recorder in recorders])
