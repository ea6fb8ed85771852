"""A credal set {w V : w a distribution with C w >= 0}. See docs/certificates/optimality.md."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import compress
from operator import mul

from proofs_checks.algebra import scaled
from proofs_checks.reading import Field, Matrix, Vector, over_common_denominator

TALL = 32  # with fewer rows, the shortcut saves nothing


class Table:
    """A matrix as integer `rows` over `scale`. Products are over `scale` as well."""

    def __init__(self, matrix: Matrix) -> None:
        entries, self.scale = scaled([entry for row in matrix for entry in row])
        width = len(matrix[0]) if matrix else 1
        self.rows = [entries[start : start + width] for start in range(0, len(entries), width)]
        self._shortcut = None
        if len(self.rows) >= TALL:
            from proofs_checks.shortcuts.packed_products import PackedMatrix

            self._shortcut = PackedMatrix(self.rows)

    def times(self, vector: Sequence[int]) -> list[int]:
        """The product of each row with the vector."""
        if self._shortcut and (products := self._shortcut.times(vector)):
            return products
        return [sum(map(mul, row, vector)) for row in self.rows]

    def mix(self, weights: Sequence[int]) -> list[int]:
        """The weighted sum of the rows. Some weight must not be 0."""
        used = list(filter(None, weights))
        return [sum(map(mul, used, column)) for column in zip(*compress(self.rows, weights))]


class CredalSet:
    """The rows of V are `points`, None standing for the unit vectors; `constraints` holds C."""

    def __init__(self, stated: Field, outcomes: int) -> None:
        self.points: Matrix | None = None
        constraints = None
        if stated.has("constraints"):
            constraints, stated = stated.split("constraints")
        if stated.has("outcomes"):
            (size,) = stated.fields("outcomes")
            size.require(size.index(outcomes + 1) == outcomes, f"expected {outcomes} outcomes")
        else:
            (points,) = stated.fields("points")
            self.points = [point.distribution(outcomes) for point in points.items()]
            points.require(self.points, "the credal set is empty")
        self.size = outcomes if self.points is None else len(self.points)
        self.C = [] if constraints is None else constraints.matrix(columns=self.size)
        self._points, self.constraints = Table(self.points or []), Table(self.C)

    def member(self, weights: Field) -> Vector:
        """The belief w V, where w must be allowed."""
        q, denominator = self.scaled_member(weights)
        return [Fraction(mass, denominator) for mass in q]

    def scaled_member(self, weights: Field) -> tuple[list[int], int]:
        """The same, as numerators and their sum."""
        w = weights.shares(self.size)
        allowed = min(self.constraints.times(w), default=0) >= 0
        weights.require(allowed, "the belief is outside the set")
        q = w if self.points is None else self._points.mix(w)
        return q, sum(q)

    def scaled_lower_bound(self, gamble: Sequence[int], unit: int, multipliers: Field) -> Fraction:
        """At most the expectation of g = gamble / unit: g(w V) >= (V g - m C) w for m >= 0."""
        m, scale = over_common_denominator(multipliers.ratios(len(self.constraints.rows)))
        multipliers.require(min(m, default=0) >= 0, "a weight is negative")
        if self.points is not None:
            gamble, unit = self._points.times(gamble), unit * self._points.scale
        if not any(m):
            return Fraction(min(gamble), unit)
        scale *= self.constraints.scale
        pairs = zip(gamble, self.constraints.mix(m), strict=True)
        return Fraction(min(x * scale - y * unit for x, y in pairs), unit * scale)
