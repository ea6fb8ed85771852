"""The exact least value of any quadratic form on a polytope.

Of the least points, take one inside a face of least dimension. The form is strictly convex on that
face, or the point could slide to a smaller one, and it is stationary there. Strict convexity passes
to smaller faces, so all such faces are reached by climbing from the vertices through such faces.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from operator import sub

from flint import fmpq, fmpq_mat, fmpz, fmpz_mat

from exactgame.budget import checkpoint
from exactgame.numbers import Vector, rational, scaled


def least_value(
    H: fmpq_mat, points: Sequence[Vector], sides: Sequence[Sequence[int]] | None, most: int
) -> Fraction | None:
    """The least q H q in the hull of these distributions, or None if over `most` faces are met.

    The hull is where every one of the `sides` has side . q >= 0. If they are not known, the faces
    are those of the simplex of weights on the points.
    """
    size = H.nrows()
    masses, scale = scaled([mass for point in points for mass in point])
    V, (form, divisor) = fmpz_mat(len(points), size, masses), H.numer_denom()
    rows: list[list[fmpz]] = V.tolist()
    slacks: Sequence[Sequence[int | fmpz]]
    if sides is None:
        slacks = [[int(k == j) for j in range(len(points))] for k in range(len(points))]
    else:
        slacks = (V * fmpz_mat(list(sides)).transpose()).tolist()
    lattice = _Lattice(slacks, len(points) if sides is None else size)
    columns = {k: fmpz_mat(size, 1, rows[k]) for k in lattice.vertices}
    values = {k: (column.transpose() * form * column)[0, 0] for k, column in columns.items()}
    least = fmpq(min(values.values()))

    # A face is its tight sides, a vertex, and neighbours of that vertex which span the face.
    convex: list[tuple[int, int, list[int]]] = [(lattice.tight[k], k, []) for k in lattice.vertices]
    met: set[int] = set()
    while convex:
        face, base, span = convex.pop()
        for larger, neighbour in lattice.covers(face, base).items():
            if larger in met:
                continue
            checkpoint("faces", len(met))
            met.add(larger)
            if len(met) > most:
                return None
            ends = [*span, neighbour]
            edges = fmpz_mat([list(map(sub, rows[k], rows[base])) for k in ends])
            bent = edges * form
            curvature = bent * edges.transpose()
            # The smaller leading minors are those of the face below, and so positive.
            if curvature.det() <= 0:
                continue
            convex.append((larger, base, ends))
            slopes = bent * columns[base]
            steps = fmpq_mat(curvature).solve(fmpq_mat(-slopes))
            value = values[base] + (slopes.transpose() * steps)[0, 0]
            if value < least:
                weights = fmpq_mat([[1 - sum(steps.entries()), *steps.entries()]])
                if min((weights * fmpz_mat([slacks[k] for k in (base, *ends)])).entries()) >= 0:
                    least = value
    return rational(least / (divisor * scale**2))


class _Lattice:
    """The faces of a polytope of distributions, each as the bit set of its tight sides."""

    def __init__(self, slacks: Sequence[Sequence[int | fmpz]], coordinates: int) -> None:
        self.tight = [sum(1 << s for s, slack in enumerate(row) if not slack) for row in slacks]
        self.vertices = list(_maximal(zip(self.tight, range(len(slacks)))).values())
        self._edge_sides = coordinates - 2
        self._neighbours = cache(self._find_neighbours)

    def _find_neighbours(self, vertex: int) -> list[int]:
        tight, own, enough = self.tight, self.tight[vertex], self._edge_sides
        near = (k for k in self.vertices if (own & tight[k]).bit_count() >= enough)
        return list(_maximal((own & tight[k], k) for k in near if k != vertex).values())

    def covers(self, face: int, vertex: int) -> dict[int, int]:
        """The faces of one more dimension around this one, each with a neighbour of its vertex."""
        joins = ((face & self.tight[k], k) for k in self._neighbours(vertex))
        return _maximal(join for join in joins if join[0] != face)


def _maximal(marked: Iterable[tuple[int, int]]) -> dict[int, int]:
    """The bit sets that lie within no other, each with its mark."""
    kept: dict[int, int] = {}
    larger: list[int] = []
    size = None
    for bits, mark in sorted(marked, key=lambda pair: -pair[0].bit_count()):
        if bits.bit_count() != size:
            size, larger = bits.bit_count(), list(kept)
        if not any(bits & other == bits for other in larger):
            kept[bits] = mark
    return kept
