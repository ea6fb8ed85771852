"""The search of `cases`, on hundreds of cases at once.

Floats choose the splits, and any choice is sound. A case ends only by a check in integers: that it
is empty, or that it holds just one equilibrium. Where that check fails, exact pivots take over.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from time import monotonic
from typing import NamedTuple, TypeAlias

import numpy as np

from exactgame import budget
from exactgame.games.nash.cases import Case, CaseSearch, Empty, Labels, Split, Step
from exactgame.games.nash.float_faces import OPEN, POSITIVE, ZERO, Array, Faces, Polyhedron
from exactgame.matrix_input import Rows
from exactgame.polytopes.memory import require_room
from exactgame.workers import ALONE_SECONDS, Workers

# A step, and the path to its case: a 1, and then in binary the branch taken at each split. Steps
# with the same path come in preorder.
Placed: TypeAlias = tuple[int, Step]

_BATCH_BYTES = 2**22  # of the tableaux that are split at once
_CLEARLY_POSITIVE = 1e-6
_TASK_SECONDS = 1.0


class Cases(NamedTuple):
    """A case to each index: its two faces, and its path."""

    sides: tuple[Faces, ...]
    paths: Array

    def at(self, places: Array | slice) -> "Cases":
        return Cases(tuple(faces.at(places) for faces in self.sides), self.paths[places])

    @staticmethod
    def joined(batches: Sequence["Cases"]) -> "Cases":
        sides, paths = zip(*batches)
        return Cases(tuple(map(Faces.joined, zip(*sides))), np.concatenate(paths))

    def having(self, sign: int, k: int) -> Labels:
        return [frozenset(np.flatnonzero(faces.signs[k] == sign).tolist()) for faces in self.sides]


# A case as it goes to and from a worker: its path, and each side's signs. Its tableaux would be
# hundreds of times as large, and take just a few more pivots to rebuild.
_Packed: TypeAlias = tuple[int, bytes, bytes]
# A worker's steps, the cases that it left open, and how many it took up.
_Finished: TypeAlias = tuple[list[Placed], list[_Packed], int]


class BatchedSearch:
    """U and V are the players' own payoffs. Unless `proving`, only exact steps are yielded."""

    def __init__(self, U: Rows, V: Rows, proving: bool) -> None:
        self._given, self._proving = (U, V, proving), proving
        self._exact = CaseSearch(U, V)
        rows, columns = self._exact.own
        self._polyhedra = Polyhedron(V, rows, columns), Polyhedron(U, columns, rows)
        self._case_bytes = 16 * (len(U) + 2) * (len(V) + 2)
        self._batch = max(_BATCH_BYTES // self._case_bytes, 1)
        self._waiting: list[Cases] = []

    @property
    def done(self) -> int:
        return self._exact.done

    def steps(self, workers: Workers | None = None) -> Iterator[Placed]:
        """The whole tree, in no fixed order."""
        opening, start = self._exact.opening()
        if self._proving:
            yield from ((1, step) for step in opening)
        yield from self._keep_open(self._rebuilt([_packed(start, sum(map(len, self._exact.own)))]))
        began = monotonic()
        while self._waiting:
            yield from self._advance()
            if workers and monotonic() - began >= ALONE_SECONDS * workers.own_pool:
                yield from () if workers.serial else self._shared(workers)

    def _shared(self, workers: Workers) -> Iterator[Placed]:
        """A worker searches below some cases for a moment, and hands back those still open."""
        waiting, running, finished = self._hand_over(), 0, list[_Finished]()
        while waiting or running:
            self._exact.count(0)
            while waiting and workers.hungry:
                some = waiting[-self._batch :]
                del waiting[-self._batch :]
                workers.submit(None, partial(_work, *self._given, some, budget.seconds_left()))
                running += 1
            workers.collect(lambda _, result: finished.append(result))
            while finished:
                steps, left, done = finished.pop()
                waiting += left
                running -= 1
                self._exact.count(done)
                yield from steps

    def for_a_moment(self, cases: list[_Packed]) -> _Finished:
        steps, until = list(self._keep_open(self._rebuilt(cases))), monotonic() + _TASK_SECONDS
        while self._waiting:
            steps += self._advance()
            if monotonic() >= until:
                break
        return steps, self._hand_over(), self.done

    def _hand_over(self) -> list[_Packed]:
        batches, self._waiting = self._waiting, []
        return [
            (path, first.tobytes(), second.tobytes())
            for sides, paths in batches
            for path, first, second in zip(paths, sides[0].signs, sides[1].signs)
        ]

    def _rebuilt(self, cases: list[_Packed]) -> Cases:
        paths, *sides = zip(*cases)
        signs = (np.array([np.frombuffer(one, np.int8) for one in side]) for side in sides)
        return Cases(tuple(map(Polyhedron.faces, self._polyhedra, signs)), np.array(paths, object))

    def _take(self) -> Cases:
        """A batch of the latest cases. Going deep first keeps few of them waiting."""
        parts, room = [], self._batch
        while self._waiting and room > 0:
            parts.append(self._waiting.pop())
            room -= len(parts[-1].paths)
        if room < 0:
            self._waiting.append(parts[-1].at(np.arange(-room)))
            parts[-1] = parts[-1].at(slice(-room, None))
        return parts[0] if len(parts) == 1 else Cases.joined(parts)

    def _advance(self) -> Iterator[Placed]:
        require_room(sum(len(paths) for _, paths in self._waiting), self._case_bytes, "open cases")
        cases = self._take()
        self._exact.count(len(cases.paths))
        sides, labels, splitting = self._splits(cases)
        for k in np.flatnonzero(~splitting).tolist():
            yield from self._end(cases, k)
        if not splitting.any():
            return
        sides, labels, parents = sides[splitting], labels[splitting], np.flatnonzero(splitting)
        children = cases.at(np.tile(parents, 2))
        if self._proving:
            paths = cases.paths[parents]
            yield from zip(paths, map(Split, sides.tolist(), labels.tolist()))
            children.paths[:] = np.concatenate([2 * paths, 2 * paths + 1])
        for side, faces in enumerate(children.sides):
            signs = np.where(sides == side, [[ZERO], [POSITIVE]], [[OPEN], [ZERO]])
            faces.require(np.tile(labels, 2), signs.ravel())
        yield from self._keep_open(children)

    @np.errstate(all="ignore")
    def _splits(self, cases: Cases) -> tuple[Array, Array, Array]:
        """The side and label that `CaseSearch` would split each case on, and whether there is one.

        Only an OPEN form is ever split, so the search ends whatever the floats say.
        """
        first, second = (
            np.where((faces.signs == OPEN) & (values > _CLEARLY_POSITIVE), values, 0)
            for faces, values in ((faces, faces.values()) for faces in cases.sides)
        )
        violations = first * second
        labels, violated = violations.argmax(axis=1), violations.max(axis=1) > 0
        sides = labels >= len(self._exact.own[0])
        if violated.all():
            return sides.astype(int), labels, violated
        loose = [~faces.pinned()[:, None] for faces in cases.sides]
        undecided = np.hstack([first * loose[0], second * loose[1]])
        other_sides, other_labels = np.divmod(undecided.argmax(axis=1), first.shape[1])
        return (
            np.where(violated, sides, other_sides),
            np.where(violated, labels, other_labels),
            violated | undecided.any(axis=1),
        )

    def _keep_open(self, cases: Cases) -> Iterator[Placed]:
        """Bring each case to a pair of vertices, or end it."""
        alive = np.ones(len(cases.paths), bool)
        for side, (faces, polyhedron) in enumerate(zip(cases.sides, self._polyhedra)):
            reached, faults = faces.restore()
            failed = np.flatnonzero(alive & ~reached)
            if not len(failed):
                continue
            alive &= reached
            proved, multipliers = polyhedron.refute(faces, failed, faults[failed])
            for k in failed[~proved].tolist():
                yield from self._exactly(cases, k)
            if self._proving:
                for k, found in zip(failed[proved].tolist(), multipliers[proved].tolist()):
                    refutation = self._exact.refutation(side, found, cases.having(ZERO, k)[side])
                    yield cases.paths[k], Empty(side, refutation)
        if alive.any():
            self._waiting.append(cases.at(alive))

    def _end(self, cases: Cases, k: int) -> Iterable[Placed]:
        self._exact.count(0)
        nonbasic = [frozenset(faces.nonbasic[k].tolist()) for faces in cases.sides]
        met = self._exact.met_at(nonbasic, cases.having(ZERO, k), cases.having(POSITIVE, k))
        return [(cases.paths[k], met)] if met else self._exactly(cases, k)

    def _exactly(self, cases: Cases, k: int) -> Iterator[Placed]:
        case = self._exact.case(cases.having(ZERO, k), cases.having(POSITIVE, k))
        return ((cases.paths[k], step) for step in self._exact.steps_below(case))


def _packed(start: Case, labels: int) -> _Packed:
    signs = np.full((2, labels), OPEN, np.int8)
    for side, (face, positive) in enumerate(zip(start.faces, start.positive)):
        signs[side, list(face.zero)], signs[side, list(positive)] = ZERO, POSITIVE
    return 1, signs[0].tobytes(), signs[1].tobytes()


def _work(U: Rows, V: Rows, proving: bool, cases: list[_Packed], seconds: float) -> _Finished:
    with budget.time_limit(seconds):
        return BatchedSearch(U, V, proving).for_a_moment(cases)
