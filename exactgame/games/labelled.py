"""Mixtures and results in the labels of the strategies."""

from fractions import Fraction
from typing import Any

from exactgame.labels import Labels, aligned
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, Vector, distribution, is_long
from exactgame.records import Record, is_abridged, sketch


def row_mixture(payoffs: Matrix, values: Any, place: str, floats: Floats) -> Vector:
    """A mixture of the rows. A weight that labelled input leaves out is 0."""
    weights = aligned(values, payoffs.labels[0], len(payoffs), place, "rows of U", absent=0)
    return distribution(weights, place, floats=floats)


def default_labels(player: str, count: int) -> Labels:
    return tuple([f"{player[0]}{k + 1}" for k in range(count)])


def _is_rounded(entries: tuple[Any, ...]) -> bool:
    return any(type(entry) is Fraction and is_long(entry) for entry in entries)


class LabelledResult(Record):
    """Where the user gave labels, a mixture prints as a dict of the strategies that it uses."""

    __slots__ = ()

    def _printed(self, name: str, part: object) -> object:
        from exactgame.display.labelling import labelled

        if type(part) is tuple and is_abridged(len(part)) and _is_rounded(part):
            # The first few positions would say less than the heaviest weights do.
            return labelled(name, part, self._labels() or (None, None))
        rows, columns = (
            None if not side or any(side == default_labels(p, len(side)) for p in "rc") else side
            for side in self._labels() or (None, None)
        )
        return labelled(name, part, (rows, columns))

    def _sketch(self, name: str, part: object) -> str:
        return sketch(self._printed(name, part))


class TrueIfHolds(Record):
    """A result that is true in an `if` exactly when its part `holds` is."""

    __slots__ = ()

    def __bool__(self: Any) -> bool:
        return bool(self.holds)
