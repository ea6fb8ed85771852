"""A credal set {w V : w a probability vector with C w >= 0}. See docs/certificates/decisions.md."""

from fractions import Fraction

from proofs_checks.algebra import mix, times
from proofs_checks.reading import Field, Matrix, Vector


class CredalSet:
    """The rows of V are `points`, None standing for the unit vectors; C is `constraints`."""

    def __init__(self, stated: Field, outcomes: int) -> None:
        self.points: Matrix | None = None
        self.constraints: Matrix = []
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
        if constraints is not None:
            self.constraints = constraints.matrix(columns=self.size)

    def member(self, weights: Field) -> Vector:
        """The belief w V, where w must be allowed."""
        w = weights.distribution(self.size)
        if self.constraints:
            weights.require(min(times(self.constraints, w)) >= 0, "the belief is outside the set")
        return w if self.points is None else mix(w, self.points)

    def lower_bound(self, gamble: Vector, multipliers: Field) -> Fraction:
        """At most the gamble's expectation at any belief: g(w V) >= (V g - m C) w for m >= 0."""
        m = multipliers.weights(len(self.constraints))
        at_points = gamble if self.points is None else times(self.points, gamble)
        if not self.constraints:
            return min(at_points)
        return min(x - y for x, y in zip(at_points, mix(m, self.constraints), strict=True))
