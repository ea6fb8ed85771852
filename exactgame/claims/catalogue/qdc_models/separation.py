"""Hints that separate a point from the hull of two or three others, with no appeal to duality.

Let G be the table of inner products of the points, as seen from the lone one. Gordan's alternative
says that some weights c have Gc > 0, which gives the separating gamble, or some mixture z has
zGz <= 0, which puts the point in the hull. It is proved by induction on the points. Suppose that
neither holds. Then G has no kernel, so its determinant is not 0, and Cramer's rule gives such a c.
"""

from collections.abc import Sequence
from functools import partial
from itertools import combinations, combinations_with_replacement

from exactgame.prover.goals import Goal
from exactgame.prover.theorems import Script, Split, Square, Syntax
from exactgame.prover.trees import Fact
from proofs_checks.theorems.formulas import Condition, Exists, ForAll, Some

Row = Sequence[Syntax]
Table = Sequence[Row]


def separate(lone: Row, points: Table, goal: Goal) -> None:
    """The goal's facts: the lone point dominates the others, and is outside their hull."""
    dominance = goal.the(ForAll)
    outside = goal.the(ForAll, goal.unfold(goal.the(Condition)))
    rays = [[["+", x, _minus(y)] for x, y in zip(point, lone)] for point in points]
    pairs = list(combinations_with_replacement(range(len(points)), 2))
    entries = [f"gram_{i}_{j}" for i, j in pairs]
    G = _symmetric(entries, len(points))
    alternative: Syntax = ["forall", entries, ["or", _solvable(G), _flat(G)]]
    [gordan] = goal.have(alternative, Script(partial(_gordan, len(points))), using=[])
    [either] = goal.apply(gordan, [_dot(rays[i], rays[j]) for i, j in pairs])
    separated, inside = goal.cases(either)

    c, facts = separated.obtain(separated.the(Exists, separated.added))
    separated.finish(using=facts + separated.apply(dominance, _times(list(zip(*rays)), c)))

    z, facts = inside.obtain(inside.the(Exists, inside.added))
    gaps = _times(list(zip(*rays)), z)
    for gap in gaps:
        facts = facts + inside.have(["=", gap, "0"], *map(Square, gaps), using=facts)
    inside.finish(using=facts + inside.apply(outside, z))


def _gordan(count: int, goal: Goal) -> None:
    entries, facts = goal.obtain(goal.the(Exists))
    G = _symmetric(entries, count)
    unsolvable, curved = goal.every(ForAll, facts)
    solved: dict[tuple[int, ...], Fact] = {}
    for size in range(1, count + 1):
        for kept in combinations(range(count), size):
            block = [[G[i][j] for j in kept] for i in kept]
            smaller = [solved[rest] for rest in combinations(kept, size - 1) if rest]
            z = _names("weight", size)
            padded = [z[kept.index(i)] if i in kept else "0" for i in range(count)]
            [positive] = goal.have(
                ["forall", z, ["implies", _weights(z), ["<", "0", _dot(z, _times(block, z))]]],
                Script(partial(_rescale, curved, z, padded)),
                using=[curved],
            )
            [solved[kept]] = goal.have(
                _solvable(block),
                Script(partial(_cramer, block, positive, smaller[::-1])),
                using=[positive, *smaller],
            )
    c, facts = goal.obtain(solved[tuple(range(count))])
    goal.finish(using=facts + goal.apply(unsolvable, c))


def _rescale(curved: Fact, bound: Row, padded: Row, goal: Goal) -> None:
    """What holds of zGz for mixtures holds for all weights."""
    z, _ = goal.obtain(goal.the(Exists))
    scale, _ = goal.let(["/", "1", ["+", *z]])
    goal.have(["<", "0", scale])
    goal.apply(curved, [["*", scale, z[bound.index(x)]] if x in bound else x for x in padded])
    goal.finish(using=[fact for fact in goal.facts if fact is not curved])


def _cramer(G: Table, positive: Fact, smaller: list[Fact], goal: Goal) -> None:
    """`smaller[i]` solves the table without its row and column i."""
    size, unsolvable = len(G), goal.the(ForAll, goal.added)
    facts = goal.apply(positive, ["1"] + ["0"] * (size - 1))
    if smaller:
        z = _names("weight", size)
        [regular] = goal.have(
            ["forall", z, ["implies", _zero(_times(G, z)), _zero(z)]],
            Script(partial(_no_kernel, G, positive, unsolvable, smaller)),
        )
        # Were the determinant 0, each of these would be in the kernel, down to one with G[0][0].
        for rank in range(2, size + 1):
            block = [row[:rank] for row in G[:rank]]
            cofactors = [_cofactor(block, rank - 1, j) for j in range(rank)]
            facts = facts + goal.apply(regular, cofactors + ["0"] * (size - rank))
    c: Row = [["+", *(_cofactor(G, i, j) for j in range(size))] for i in range(size)]
    facts = facts + goal.apply(unsolvable, c) + goal.apply(unsolvable, list(map(_minus, c)))
    goal.finish(using=facts)


def _no_kernel(G: Table, positive: Fact, unsolvable: Fact, smaller: list[Fact], goal: Goal) -> None:
    """A vector of the kernel has both signs. Among three entries or fewer, one sign stands alone.

    Weights that solve the table without that row then solve that row too.
    """
    z, kernel = goal.obtain(goal.the(Exists, goal.added))
    flat = goal.have(["=", _dot(z, _times(G, z)), "0"], using=kernel)
    facts = goal.every(Some, kernel)
    for signed in z, list(map(_minus, z)):
        facts = facts + goal.have(
            ["not", _weights(signed)], using=flat + goal.apply(positive, signed)
        )
    for i, solved in enumerate(smaller):
        weights, solving = goal.obtain(solved)
        c = [*weights[:i], "0", *weights[i:]]
        image = _times(G, c)
        solving = solving + goal.have(
            ["<=", image[i], "0"], using=solving + goal.apply(unsolvable, c)
        )
        solving = solving + goal.have(["=", _dot(z, image), "0"], using=kernel)
        for signed in z, list(map(_minus, z)):
            alone: Syntax = [
                "and",
                ["<", signed[i], "0"],
                _weights([*signed[:i], *signed[i + 1 :]]),
            ]
            splits = [Split(["<", "0", x]) for x in signed]
            facts = facts + goal.have(["not", alone], *splits, using=solving)
    goal.finish(using=facts)


def _solvable(G: Table) -> Syntax:
    c = _names("c", len(G))
    return ["exists", c, ["and", *(["<", "0", entry] for entry in _times(G, c))]]


def _flat(G: Table) -> Syntax:
    z = _names("weight", len(G))
    mixture: Row = [*(["<=", "0", x] for x in z), ["=", ["+", *z], "1"]]
    return ["exists", z, ["and", *mixture, ["<=", _dot(z, _times(G, z)), "0"]]]


def _weights(z: Row) -> Syntax:
    return ["and", *(["<=", "0", x] for x in z), ["<", "0", ["+", *z]]]


def _zero(vector: Row) -> Syntax:
    return ["and", *(["=", x, "0"] for x in vector)]


def _names(stem: str, count: int) -> list[Syntax]:
    return [f"{stem}_{i}" for i in range(count)]


def _symmetric(entries: Row, size: int) -> Table:
    upper = dict(zip(combinations_with_replacement(range(size), 2), entries))
    return [[upper[min(i, j), max(i, j)] for j in range(size)] for i in range(size)]


def _minus(term: Syntax) -> Syntax:
    return ["*", "-1", term]


def _dot(first: Row, second: Row) -> Syntax:
    return ["+", *(["*", x, y] for x, y in zip(first, second))]


def _times(G: Table, vector: Row) -> list[Syntax]:
    return [_dot(row, vector) for row in G]


def _cofactor(G: Table, i: int, j: int) -> Syntax:
    rest = [[*row[:j], *row[j + 1 :]] for k, row in enumerate(G) if k != i]
    minor = _dot(rest[0], [_cofactor(rest, 0, k) for k in range(len(rest))]) if rest else "1"
    return _minus(minor) if (i + j) % 2 else minor
