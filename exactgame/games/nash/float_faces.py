"""Many faces of one player's polyhedron, pivoted at once in floating point.

The forms are those of `cases`. The dual simplex method proposes that a face is empty, and its
multipliers are rounded to integers and checked in integers. Nothing else here is relied upon.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactgame.matrix_input import Rows

Array: TypeAlias = NDArray[Any]

# What a case says of a form.
ZERO, OPEN, POSITIVE = -1, 0, 1

# Payoffs are scaled to [0, 1]. A positive form is kept above a margin, far above rounding errors.
_MARGIN, _TOLERANCE, _LEAST_PIVOT = 1e-8, 1e-11, 1e-9
_PAYOFF_BITS = 28  # longer payoffs are rounded for the check, which allows for that
_RELIABLE_BITS = 40  # of a tableau's entry


class Faces(NamedTuple):
    """A face to each index. In its table, basic + entries . nonbasic = the last column.

    The last row is the objective: to lower the payoff of the best reply.
    """

    tables: Array
    basic: Array
    nonbasic: Array
    determinants: Array
    signs: Array  # ZERO, OPEN or POSITIVE, by label

    def at(self, places: Array | slice) -> "Faces":
        return Faces(*(part[places] for part in self))

    @staticmethod
    def joined(batches: Sequence["Faces"]) -> "Faces":
        return Faces(*map(np.concatenate, zip(*batches)))

    def values(self) -> Array:
        """The forms at each vertex, by label, less the margins."""
        values = np.zeros(self.signs.shape)
        values[np.arange(len(values))[:, None], self.basic] = self.tables[:, :-1, -1]
        return values

    def pinned(self) -> Array:
        """Whether the zero forms alone determine each vertex."""
        return np.asarray((np.take_along_axis(self.signs, self.nonbasic, 1) == ZERO).all(axis=1))

    @np.errstate(all="ignore")
    def require(self, labels: Array, signs: Array) -> None:
        """Give a form of each face a sign, unless OPEN. A positive one counts from its margin."""
        changed = np.flatnonzero(signs != OPEN)
        self.signs[changed, labels[changed]] = signs[changed]
        raised = np.where(signs == POSITIVE, labels, -1)[:, None]
        faces, rows = np.nonzero(self.basic == raised)
        self.tables[faces, rows, -1] -= _MARGIN
        faces, columns = np.nonzero(self.nonbasic == raised)
        self.tables[faces, :, -1] -= _MARGIN * self.tables[faces, :, columns]

    @np.errstate(all="ignore")
    def restore(self) -> tuple[Array, Array]:
        """Pivot each face to a vertex. Return which got there, and the others' rows at fault."""
        count, height, width = self.tables.shape
        reached, faults = np.zeros(count, bool), np.zeros(count, int)
        every = np.arange(count)[:, None]
        fixed = self.signs[every, self.basic] == ZERO
        free = self.signs[every, self.nonbasic] != ZERO
        places, tables = every[:, 0], self.tables
        for _ in range(4 * (height + width)):
            each = every[: len(places), 0]
            values = tables[:, :-1, -1]
            errors = np.where(fixed, abs(values), -values)
            i = errors.argmax(axis=1)
            feasible = errors[each, i] <= _TOLERANCE
            rows = tables[each, i]
            helpful = rows[:, :-1] * np.sign(rows[:, -1:]) * free
            merits = (helpful - _LEAST_PIVOT) / (abs(tables[:, -1, :-1]) + _LEAST_PIVOT)
            j = merits.argmax(axis=1)
            going = (merits[each, j] > 0) & ~feasible
            if tables is self.tables or not going.all():
                ended = places[~going]
                reached[ended], faults[ended] = feasible[~going], i[~going]
                if tables is not self.tables:
                    self.tables[ended] = tables[~going]
                if not going.any():
                    break
                places, tables, fixed, free, rows, i, j = (
                    part[going] for part in (places, tables, fixed, free, rows, i, j)
                )
                each = each[: len(places)]
            pivots, columns = rows[each, j], tables[each, :, j]
            rows[each, j] = 1
            rows /= pivots[:, None]
            tables[each, :, j] = 0
            tables -= np.einsum("fi,fj->fij", columns, rows)
            tables[each, i] = rows
            free[each, j], fixed[each, i] = ~fixed[each, i], False
            leaving, entering = self.basic[places, i], self.nonbasic[places, j]
            self.basic[places, i], self.nonbasic[places, j] = entering, leaving
            self.determinants[places] *= abs(pivots)
        return reached, faults


class Polyhedron:
    """One side's mixtures of the strategies `own`. The table has the payoffs of the `replies`."""

    def __init__(self, table: Rows, own: range, replies: range) -> None:
        self._own, self._replies = own, replies
        least = min(map(min, table))
        span = max(map(max, table)) - least or 1
        self._scaled = np.array([[(payoff - least) / span for payoff in row] for row in table])
        self._dropped = dropped = max(span.bit_length() - _PAYOFF_BITS, 0)
        rounded = [[payoff - least >> dropped for payoff in row] for row in table]
        self._rounded, self._span = np.array(rounded, np.int64), span >> dropped
        # No sum in the check can then pass 2**63.
        spare = 61 - self._span.bit_length() - len(table).bit_length()
        self._largest = 2.0 ** min(spare, _RELIABLE_BITS)

    def faces(self, signs: Array) -> Faces:
        """Each at the pure strategy that is worst for the first reply, ready for `restore`."""
        first = self._scaled[0]
        pure = int(first.argmin())
        leads = first - self._scaled[1:]
        rows = np.vstack([np.ones_like(first), leads[:, [pure]] - leads, first[pure] - first])
        slack = [0.0] + [-1.0] * len(self._replies)
        table = np.column_stack([np.delete(rows, pure, axis=1), slack, [1, *leads[:, pure], 0]])
        others = list(self._own)
        basic = [others.pop(pure), *self._replies[1:]]
        nonbasic = [*others, self._replies[0]]
        count, margins = len(signs), _MARGIN * (signs == POSITIVE)
        tables = np.tile(table, (count, 1, 1))
        tables[:, :, -1] -= margins[:, nonbasic] @ table[:, :-1].T
        tables[:, :-1, -1] -= margins[:, basic]
        labels = np.tile(basic, (count, 1)), np.tile(nonbasic, (count, 1))
        return Faces(tables, *labels, np.ones(count), signs)

    @np.errstate(all="ignore")
    def refute(self, faces: Faces, places: Array, faults: Array) -> tuple[Array, Array]:
        """Which of these faces are proved empty, and by what multipliers of the replies' forms."""
        each, signs = np.arange(len(places)), faces.signs[places]
        rows, basic = faces.tables[places, faults], faces.basic[places, faults]
        nonbasic = faces.nonbasic[places]
        equations = np.zeros(signs.shape)
        equations[each[:, None], nonbasic], equations[each, basic] = rows[:, :-1], 1
        guesses = equations[:, _part(self._replies)] * -np.sign(rows[:, -1:])
        scales = self._largest / abs(guesses).max(axis=1)
        if not self._dropped:
            # A tie needs the true multipliers. By Cramer's rule, this scale makes them whole.
            ties = self._is_reply(nonbasic).sum(axis=1) + self._is_reply(basic)
            whole = faces.determinants[places] * float(self._span) ** (ties - 2)
            scales = np.fmin(scales, whole)
        rounded = np.nan_to_num(np.rint(guesses * scales[:, None]))
        multipliers = rounded.clip(-self._largest, self._largest).astype(np.int64)
        # The bound v must cancel.
        multipliers[each, multipliers.argmin(axis=1)] -= multipliers.sum(axis=1)
        return self.proves_empty(multipliers, signs), multipliers

    def proves_empty(self, multipliers: Array, signs: Array) -> Array:
        """Whether they extend to a `Refutation`, given that each set of them sums to 0.

        The replies' forms then sum to minus the `gains` of the weights. The unit takes the least
        gain of a weight that may be used as its multiplier, and each weight the rest of its own.
        """
        own, replies = signs[:, _part(self._own)], signs[:, _part(self._replies)]
        gains = multipliers @ self._rounded
        if self._dropped:  # each payoff was rounded down, by less than 1
            gains += np.minimum(multipliers, 0).sum(axis=1, keepdims=True)
        allowed = ((multipliers >= 0) | (replies == ZERO)).all(axis=1)
        allowed &= ((gains >= 0) | (own == ZERO)).all(axis=1)
        strict = ((gains > 0) | (own == ZERO)).all(axis=1)
        strict |= ((gains > 0) & (own == POSITIVE)).any(axis=1)
        strict |= ((multipliers > 0) & (replies == POSITIVE)).any(axis=1)
        return np.asarray(allowed & strict)

    def _is_reply(self, labels: Array) -> Array:
        return (labels >= self._replies.start) & (labels < self._replies.stop)


def _part(labels: range) -> slice:
    return slice(labels.start, labels.stop)
