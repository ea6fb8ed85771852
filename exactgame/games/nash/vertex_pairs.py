"""The extreme equilibria of a bimatrix game, as pairs of vertices that carry every label.

See Avis, Rosenberg, Savani and von Stengel, "Enumeration of Nash equilibria for two-player games".
A player's vertices are those of the upper envelope of the other's payoffs. A vertex is labelled
with its own unplayed strategies and with the other's best replies, and a pair is an equilibrium
when every strategy of both players labels one of the two.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from operator import and_, sub
from typing import TypeAlias

from exactgame.budget import checkpoint
from exactgame.matrix_input import Rows
from exactgame.numbers import dot
from exactgame.polytopes.bitsets import holders, members
from exactgame.polytopes.cones import Incidence, extreme_rays, incidence, units
from exactgame.polytopes.memory import TooMany, at_most

VertexWeights: TypeAlias = tuple[int, ...]
Pairs: TypeAlias = Iterator[tuple[VertexWeights, VertexWeights]]
_Listing: TypeAlias = Callable[[Rows, Sequence[int], Sequence[int]], list[VertexWeights]]

# With more than so many times the other's strategies, a player has far more vertices too, and it
# is quicker to search one small face for each of the other's vertices than to list them.
_LOPSIDED = 1.5
# From so many vertices on, FLINT's quicker solves are worth its loading.
_MANY_VERTICES = 200


def vertex_pairs(U: Rows, V: Rows, most: int) -> Pairs | None:
    """Every extreme equilibrium once, or None if that takes lists of over `most` vertices.

    U and V are the players' own payoffs.
    """
    try:
        with at_most(most):
            if len(V) > _LOPSIDED * len(U):
                return _pairs_by_faces(U, V, _envelope(V))
            if len(U) > _LOPSIDED * len(V):
                return ((x, y) for y, x in _pairs_by_faces(V, U, _envelope(U)))
            first = _envelope(V)
        with at_most(2 * most):  # with half of the work done, more patience pays
            return _pairs_by_labels(U, V, first, _envelope(U))
    except TooMany:
        return None


def part(U: Rows, own: Sequence[int], opposing: Sequence[int]) -> list[list[int]]:
    return [[U[a][j] for j in opposing] for a in own]


def spread(weights: Sequence[int], strategies: Sequence[int], size: int) -> VertexWeights:
    placed = [0] * size
    for strategy, weight in zip(strategies, weights):
        placed[strategy] = weight
    return tuple(placed)


def _envelope(V: Rows) -> Incidence:
    """The rays of {(x, v): x >= 0, V x <= v}. The labels of x come first, then those of V's rows.

    One ray has x = 0 and is no strategy; it alone has all the labels of x.
    """
    size = len(V[0])
    replies = [(*[-payoff for payoff in row], 1) for row in V]
    return incidence([*units(size + 1)[:size], *replies], dimension=size + 1)


def _face(V: Rows, allowed: Sequence[int], best: Sequence[int]) -> list[VertexWeights]:
    """The vertices among the mixtures of `allowed` to which all the rows `best` of V are best."""
    rows = part(V, range(len(V)), allowed)
    leads = [list(map(sub, rows[best[0]], row)) for row in rows]
    ties = [leads[reply] for reply in best[1:]]
    rays = extreme_rays([*units(len(allowed)), *leads], ties, dimension=len(allowed)).rays
    return [spread(ray, allowed, len(V[0])) for ray in rays]


def sole_tie(V: Rows, allowed: Sequence[int], best: Sequence[int]) -> list[int] | None:
    """The weights of `allowed` that tie as many rows `best`, if just one combination does."""
    from exactgame.lp.linear.squares import solve_square

    size = len(allowed)
    if len(best) != size:
        return None
    first, *others = part(V, best, allowed)
    system = [[1] * size, *[list(map(sub, row, first)) for row in others]]
    found = solve_square(system, [1] + [0] * (size - 1))
    return None if found is None else found[0]


def _face_by_solving(V: Rows, allowed: Sequence[int], best: Sequence[int]) -> list[VertexWeights]:
    if (weights := sole_tie(V, allowed, best)) is None:
        return _face(V, allowed, best)
    if min(weights) < 0:
        return []
    vertex = spread(weights, allowed, len(V[0]))
    payoffs = [dot(row, vertex) for row in V]
    return [vertex] if payoffs[best[0]] == max(payoffs) else []


def _support_and_replies(labels: int, size: int) -> tuple[list[int], list[int]]:
    return list(members(~labels & (1 << size) - 1)), list(members(labels >> size))


def _strategies(
    V: Rows, envelope: Incidence, face: _Listing = _face
) -> Callable[[int], VertexWeights]:
    """The weights of each vertex, worked out from its labels if the search dropped them."""

    @cache
    def weights(vertex: int) -> VertexWeights:
        if ray := envelope.ray(vertex):
            return tuple(ray[:-1])
        return face(V, *_support_and_replies(envelope.labels[vertex], len(V[0])))[0]

    return weights


def labelled_vertices(V: Rows) -> tuple[dict[int, int], Callable[[int], VertexWeights]]:
    """The labels of each vertex of the player to whom V replies, and a way to its weights."""
    envelope = _envelope(V)
    labels = {vertex: own for vertex, own in enumerate(envelope.labels) if own >> len(V[0])}
    return labels, _strategies(V, envelope)


def _pairs_by_faces(U: Rows, V: Rows, envelope: Incidence) -> Pairs:
    """The partners of each of the first player's vertices are the vertices of one face."""
    face = _face if len(envelope.labels) < _MANY_VERTICES else _face_by_solving
    strategy = _strategies(V, envelope, face)
    for vertex, labels in enumerate(envelope.labels):
        checkpoint("faces", vertex)
        support, replies = _support_and_replies(labels, len(U))
        if support:
            for partner in face(U, replies, support):
                yield strategy(vertex), partner


def _pairs_by_labels(U: Rows, V: Rows, first: Incidence, second: Incidence) -> Pairs:
    """Match both players' vertices."""
    m, n = len(U), len(V)
    row, column = _strategies(V, first), _strategies(U, second)
    own = (1 << n) - 1
    rows_first = [(labels & own) << m | labels >> n for labels in second.labels]
    for x, y in _complementary(first.labels, rows_first, m, n):
        if first.labels[x] >> m:  # only x = 0 has no best reply
            yield row(x), column(y)


def _complementary(
    first: list[int], second: list[int], m: int, n: int
) -> Iterator[tuple[int, int]]:
    """The positions of the pairs of sets that together hold all m + n labels.

    The first sets have at least m members and the second at least n. Without more, as always in
    a game that is not degenerate, partners are each other's complements.
    """
    everything = (1 << m + n) - 1
    plain = {everything ^ labels: y for y, labels in enumerate(second) if labels.bit_count() == n}
    yield from ((x, plain[labels]) for x, labels in enumerate(first) if labels in plain)
    yield from _covering(first, m, second, m + n)
    for y, x in _covering(second, n, first, m + n):
        if first[x].bit_count() == m:
            yield x, y


def _covering(
    sets: list[int], least: int, others: list[int], size: int
) -> Iterator[tuple[int, int]]:
    """Each set with more than `least` members, paired with the others that hold what it lacks."""
    crowded = [k for k, labels in enumerate(sets) if labels.bit_count() > least]
    holding = holders(others, size) if crowded else []
    for done, k in enumerate(crowded):
        checkpoint("degenerate vertices", done)
        lacking = members(~sets[k] & (1 << size) - 1)
        partners = reduce(and_, map(holding.__getitem__, lacking))
        yield from ((k, partner) for partner in members(partners))
