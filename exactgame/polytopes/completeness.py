"""Evidence that a list holds exactly the vertices, as docs/certificates/vertices.md specifies."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import count
from math import gcd
from operator import neg

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.certificates import Json, certificate
from exactgame.errors import InputError
from exactgame.lp.simplex.dense import Optimum, maximize
from exactgame.matrix_input import Rows
from exactgame.numbers import Vector, dot, numeral, numerals, scaled
from exactgame.polytopes.bitsets import bitset, holders
from exactgame.polytopes.cones import units
from exactgame.polytopes.rays import Ray
from exactgame.polytopes.redundancy import touching
from exactgame.polytopes.triangulation import Boundary, TooMany, flag, maximal
from proofs_checks import MAX_FILE_BYTES

# Residues below this multiply fastest in the checker, and a prime so large seldom divides.
_FIRST_MODULUS = 2**29
_SAMPLED = 100


def vertices_certificate(of: str, problem: Json, claim: Json, evidence: Json) -> Json:
    return certificate("vertices", {"of": of, **problem}, claim, evidence)


def points_json(points: Sequence[Sequence[Fraction]]) -> list[list[str]]:
    """Some evenly spaced points tell the length of all, before any is written."""
    sample = points[:: len(points) // _SAMPLED + 1]
    characters = sum(len(text) + len('"",') for point in sample for text in numerals(point))
    if characters * len(points) > MAX_FILE_BYTES * len(sample):
        raise _too_large(f"a file of more than {MAX_FILE_BYTES:,} bytes")
    return list(map(numerals, points))


def mixtures_proof(constraints: Rows, vertices: Sequence[Sequence[int]]) -> Json:
    """For the distributions w with C w >= 0, whose vertices are proportional to these."""
    size = len(vertices[0])
    if all(map(_bounds_one_weight, constraints)):
        # The checker copies each vertex once for each edge, which is quicker than multiplying.
        require_products(len(vertices) * size * size // 8 if constraints else 0)
        return {}
    require_products(size * (size + len(constraints)) * len(vertices))
    return cone_proof([*units(size), *constraints], vertices)


def _bounds_one_weight(row: Sequence[int]) -> bool:
    return len(row) - row.count(sorted(row)[len(row) // 2]) == 1


def cone_proof(given: Rows, rays: Rows) -> Json:
    """For {x: c.x >= 0 for each given c}, whose extreme rays these are."""
    require_products(len(given) * len(rays) * len(given[0]))
    cuts, everyone = list(map(_whole, given)), (1 << len(rays)) - 1
    rays_on = list(map(bitset, touching(cuts, rays)))
    flat = [i for i, on in enumerate(rays_on) if on == everyone]
    place = {on: i for i, on in enumerate(rays_on) if on != everyone}
    facets = [place[on] for on in maximal(list(place))]
    side, steps, simplices = _smaller_boundary(facets, rays_on, len(rays))
    weights = dict(zip(flat, _cancelling([cuts[i] for i in flat])))
    return {
        "multipliers": [numeral(weights.get(i, 0)) for i in range(len(cuts))],
        "modulus": numeral(modulus_for([cuts[i] for i in flat], len(cuts[0]) - len(steps))),
        "simplices_of": side,
        "flag": steps,
        "simplices": simplices,
    }


class _Side:
    """The cone that the `generators` span, where `on[g]` holds the places of g's `facets`."""

    def __init__(self, name: str, on: dict[int, int], facets: Sequence[int], faces: int) -> None:
        # Pulling first at the generators on the most facets leaves the fewest to be joined.
        self.generators = sorted(on, key=lambda g: -on[g].bit_count())
        self.name, self.facets, self.faces = name, facets, faces
        sets = holders([on[g] for g in self.generators], len(facets))
        self.flag = flag(sets, len(on))
        self.boundary = Boundary(sets, len(on), len(self.flag))

    def written(self) -> tuple[str, list[int], list[Rows]]:
        groups: list[Rows] = [[] for _ in range(self.faces)]
        for done, (face, facet) in enumerate(zip(self.facets, self.boundary.facets)):
            checkpoint("faces", done)
            found = self.boundary.simplices(facet)
            groups[face] = [sorted([self.generators[g] for g in simplex]) for simplex in found]
        return self.name, [self.facets[k] for k in self.flag], groups


def _smaller_boundary(
    facets: list[int], rays_on: list[int], rays: int
) -> tuple[str, list[int], list[Rows]]:
    """A cube needs few simplices of cuts, and a cross-polytope few simplices of vertices."""
    on_facet = {i: rays_on[i] for i in facets}
    at_ray = dict(enumerate(holders(list(on_facet.values()), rays)))
    sides = [
        _Side("cuts", on_facet, range(rays), rays),
        _Side("vertices", at_ray, facets, len(rays_on)),
    ]
    if len(facets) > rays:
        sides.reverse()
    best, most = None, limits.SIMPLEX_ENTRIES // len(sides[0].flag)
    for side in sides:
        with suppress(TooMany):
            # The other side is worth its search only for a proof much smaller.
            best, most = side, side.boundary.count(most) // 4
    if best is None:
        raise _too_large(f"simplices with more than {limits.SIMPLEX_ENTRIES:,} entries")
    return best.written()


def _whole(row: Sequence[int]) -> Ray:
    divisor = gcd(*row) or 1
    return tuple([entry // divisor for entry in row])


def _cancelling(cuts: Sequence[Ray]) -> list[int]:
    """Positive weights under which these cuts, which are 0 throughout their cone, sum to 0."""
    copies = Counter(cuts)
    if all(opposites := [copies[tuple(map(neg, cut))] for cut in cuts]):
        return opposites
    # A unit vector absorbs any negative sum in its coordinate, so it needs no variable.
    absorbing = {
        cut.index(1): i for i, cut in enumerate(cuts) if sum(map(abs, cut)) == sum(cut) == 1
    }
    others = sorted(set(range(len(cuts))) - set(absorbing.values()))
    columns = [[cuts[i][j] for i in others] for j in range(len(cuts[0]))]
    order = sorted(range(len(columns)), key=absorbing.__contains__)
    sides = [-sum(columns[j]) - (j in absorbing) for j in order]
    equations = len(columns) - len(absorbing)
    found = maximize([-1] * len(others), [columns[j] for j in order], sides, equations)
    assert isinstance(found, Optimum)
    y = [weight + found.denominator for weight in found.primal]
    weights = dict(zip(others, y)) | {i: -dot(columns[j], y) for j, i in absorbing.items()}
    return [weights[i] for i in range(len(cuts))]


def emptiness_proof(given: Rows) -> Json:
    """Weights under which the cuts sum to 0, with a positive one on the first."""
    first, *cuts = map(_whole, given)
    found = maximize([0] * len(cuts), list(zip(*cuts)), list(map(neg, first)), len(first))
    assert isinstance(found, Optimum)
    return {"multipliers": numerals([found.denominator, *found.primal])}


def modulus_for(rows: Rows, rank: int) -> int:
    """A prime modulo which the rows keep their rank."""
    if not rank:
        return 2
    from flint import fmpz, nmod_mat

    primes = (n for n in count(_FIRST_MODULUS) if fmpz(n).is_prime())
    return next(p for p in primes if nmod_mat(list(map(list, rows)), p).rank() == rank)


def hull_proof(points: Sequence[Vector], vertices: Sequence[Vector], facets: Rows = ()) -> Json:
    """For the hull of the points. Its `facets`, as cuts (b, -a), spare a program at each vertex."""
    require_products(len(vertices) ** 2 * len(vertices[0]) if vertices else 0)
    rays, known = [_ray(vertex) for vertex in vertices], set(vertices)
    normals = []
    for k, tight in enumerate(touching(rays, facets)):
        if tight:
            normals.append([-sum(column) for column in zip(*(facets[i][1:] for i in tight))])
        else:
            normals.append(_exposing(rays[k], rays[:k] + rays[k + 1 :]))
    mixtures = []
    for done, point in enumerate(points):
        checkpoint("points", done)
        if point not in known:
            mixtures.append(_mixture(_ray(point), rays))
    return {"normals": list(map(numerals, normals)), "mixtures": mixtures}


def _ray(point: Vector) -> list[int]:
    numerators, denominator = scaled(point)
    return [denominator, *numerators]


def _exposing(vertex: Sequence[int], others: Rows) -> list[int]:
    """The duals of the vain attempt to balance the steps from the vertex to the others."""
    if not others:
        return [0] * (len(vertex) - 1)
    steps = [[vertex[0] * x - ray[0] * v for x, v in zip(ray[1:], vertex[1:])] for ray in others]
    size, ones = len(steps[0]), [1] * len(steps)
    found = maximize(ones, [*zip(*steps), ones], [0] * size + [1], size)
    assert isinstance(found, Optimum)
    return list(_whole([-price for price in found.dual[:size]]))


def _mixture(point: Sequence[int], rays: Rows) -> Json:
    found = maximize([0] * len(rays), list(zip(*rays)), point, len(point))
    assert isinstance(found, Optimum)
    used = [k for k, weight in enumerate(found.primal) if weight]
    whole = found.denominator * point[0]
    weights = (Fraction(found.primal[k] * rays[k][0], whole) for k in used)
    return {"vertices": used, "weights": numerals(weights)}


def require_products(products: int) -> None:
    if products > limits.VERTEX_PRODUCTS:
        raise _too_large(f"{products:,} products, and the limit is {limits.VERTEX_PRODUCTS:,}")


def _too_large(needs: str) -> InputError:
    problem = f"a proof that no vertex is missing needs {needs}"
    return InputError.at("certificate", problem, "the list is exact without it")
