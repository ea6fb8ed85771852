"""The maximal convex sets and connected components that extreme equilibria span.

Extreme equilibria are the edges of a bipartite graph on the players' extreme strategies. Its
maximal bicliques span the maximal convex sets, and its components are those of the equilibria.
"""

from collections import defaultdict
from collections.abc import Sequence

from exactgame.budget import checkpoint
from exactgame.polytopes.bitsets import members
from exactgame.polytopes.memory import require_room

Edges = Sequence[tuple[int, int]]


def components(edges: Edges) -> list[list[int]]:
    """The positions of the edges in each connected component, in order."""
    touching: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for position, edge in enumerate(edges):
        for end in enumerate(edge):
            touching[end].append(position)
    found = []
    for row, _ in edges:
        component, frontier = set(), touching.pop((0, row), [])
        while frontier:
            component.add(position := frontier.pop())
            for end in enumerate(edges[position]):
                frontier += touching.pop(end, [])
        if component:
            found.append(sorted(component))
    return found


def maximal_bicliques(edges: Edges) -> list[list[int]]:
    """The positions of the edges in each maximal biclique.

    Their right sides are the non-empty intersections of the left nodes' neighbourhoods.
    """
    numbers: dict[int, int] = {}
    neighbours: defaultdict[int, int] = defaultdict(int)
    positions = {}
    for position, (left, right) in enumerate(edges):
        number = numbers.setdefault(right, len(numbers))
        neighbours[left] |= 1 << number
        positions[left, number] = position
    sides: set[int] = set()
    for neighbourhood in set(neighbours.values()):
        checkpoint("convex sets", len(sides))
        require_room(2 * len(sides), 100 + len(numbers) // 7, "convex sets")
        sides |= {neighbourhood, *(side & neighbourhood for side in sides)}
    bicliques: list[list[int]] = []
    listed = 0
    for side in sides - {0}:
        checkpoint("convex sets", len(bicliques))
        lefts = [left for left, around in neighbours.items() if around & side == side]
        bicliques.append(sorted(positions[a, b] for b in members(side) for a in lefts))
        listed += len(bicliques[-1])
        require_room(listed, 32, "members of convex sets")
    return sorted(bicliques)
