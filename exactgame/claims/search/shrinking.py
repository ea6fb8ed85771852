"""Shrinking a draw by editing its script. Every script makes an instance of the declared spaces."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import Final, TypeAlias

from exactgame.budget import checkpoint
from exactgame.claims.search.drawing import Draws, Script, ScriptPart
from exactgame.claims.search.fingerprints import digest_of
from exactgame.errors import OutOfTime
from exactgame.verdicts.instances import Instance

# The part, the line and the index of a choice.
Place: TypeAlias = tuple[int, int, int]

# Claims are not monotone, so this many of the least values of a choice, and this many just below
# it, are tried one by one.
_NEARBY: Final = 8
# An element of a sequence takes up at most this many lines.
_ELEMENT_LINES: Final = 4
# A count, unlike a time, leaves the result the same on every machine.
_MOST_EDITS: Final = 20_000


def shrink(draws: Draws, number: int, settles: Callable[[Instance], bool]) -> Instance:
    """The simplest instance that edits reach from the draw with this number, which settles."""
    shrinker = _Shrinker(draws, number, settles)
    with suppress(OutOfTime):  # the simplest so far settles the claim as well
        shrinker.run()
    return draws.following(shrinker.script)[0]


class _Shrinker:
    def __init__(self, draws: Draws, number: int, settles: Callable[[Instance], bool]) -> None:
        self._draws, self._settles = draws, settles
        instance, self.script = draws.numbered(number)
        self._answers = {digest_of(instance): True}
        self._tried: set[Script] = set()

    def run(self) -> None:
        """The edits that change several choices are many, so they wait until the others fail."""
        while True:
            before = self.script
            for place in _places(before):
                self._lower(place)
            if self.script == before and not any(
                self._takes_one_of(edits(before)) for edits in (_deletions, _joint_changes)
            ):
                return

    def _lower(self, place: Place) -> None:
        while choice := _at(self.script, place):
            # Steps of every size, the longest first, find a threshold as a bisection does.
            halving = (choice - (choice >> shift) for shift in range(1, choice.bit_length()))
            near = range(max(choice - _NEARBY, 0), choice)
            lower = (*range(min(choice, _NEARBY)), *halving, *near)
            if not self._takes_one_of(_with(self.script, {place: value}) for value in lower):
                return

    def _takes_one_of(self, edits: Iterable[Script]) -> bool:
        for edit in edits:
            if len(self._tried) == _MOST_EDITS:
                break
            if edit in self._tried:
                continue
            self._tried.add(edit)
            checkpoint("instances", len(self._tried))
            instance, script = self._draws.following(edit)
            if _size(script) < _size(self.script):
                if (digest := digest_of(instance)) not in self._answers:
                    self._answers[digest] = self._settles(instance)
                if self._answers[digest]:
                    self.script = script
                    return True
        return False


def _size(script: Script) -> list[tuple[int, ScriptPart]]:
    """Earlier spaces count first. In each, fewer choices are simpler, and then smaller ones."""
    return [(sum(map(len, part)), part) for part in script]


def _places(script: Script) -> list[Place]:
    return [
        (p, n, k)
        for p, part in enumerate(script)
        for n, line in enumerate(part)
        for k in range(len(line))
    ]


def _at(script: Script, place: Place) -> int:
    """0 for a choice that is no longer made."""
    p, n, k = place
    return script[p][n][k] if n < len(script[p]) and k < len(script[p][n]) else 0


def _with(script: Script, changes: dict[Place, int]) -> Script:
    parts = list(map(list, script))
    for (p, n, k), choice in changes.items():
        parts[p][n] = (*parts[p][n][:k], choice, *parts[p][n][k + 1 :])
    return tuple(map(tuple, parts))


def _deletions(script: Script) -> Iterator[Script]:
    """Remove an element of a sequence, or a strategy from the vectors that range over it."""
    for p, n, k in _places(script):
        choice, width = script[p][n][k], len(script[p][n])
        if choice and width > 1:
            later = [
                tuple(line[:k] + line[k + 1 :] if len(line) == width else line for line in part)
                for part in script[p + 1 :]
            ]
            yield (*_with(script, {(p, n, k): 0})[: p + 1], *later)
        elif choice:  # it may be the length of what follows
            part = _with(script, {(p, n, k): choice - 1})[p]
            for start in range(n + 1, len(part)):
                for stop in range(start + 1, start + 1 + _ELEMENT_LINES):
                    yield (*script[:p], part[:start] + part[stop:], *script[p + 1 :])


def _joint_changes(script: Script) -> Iterator[Script]:
    """Changes that keep the order of a table's entries, a tie, a difference or a sum."""
    choices = {place: _at(script, place) for place in _places(script)}
    for p, part in enumerate(script):
        entries = {at: c for at, c in choices.items() if at[0] == p and len(part[at[1]]) > 1}
        yield _with(script, {at: c // 2 for at, c in entries.items()})
        for least in sorted(set(entries.values()) - {0}):
            yield _with(script, {at: c - 1 for at, c in entries.items() if c >= least})
    for (first, a), (second, b) in combinations(choices.items(), 2):
        for step in sorted({a >> shift for shift in range(a.bit_length())}, reverse=True):
            if b >= step:
                yield _with(script, {first: a - step, second: b - step})
            yield _with(script, {first: a - step, second: b + step})
