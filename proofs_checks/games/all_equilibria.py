"""Exactly the extreme equilibria of a game. See docs/certificates/all_equilibria.md."""

from operator import mul

from proofs_checks.algebra import mix, transposed
from proofs_checks.games import read_game
from proofs_checks.games.cases import Case, Cone, leaves
from proofs_checks.games.equilibria import Pairs, read_equilibria, whole
from proofs_checks.reading import Field, Matrix

_OTHERS = "the case may hold another strategy"


class _Side:
    """One player's weights x, with a bound v on what the other player's replies earn."""

    def __init__(self, replies: Matrix, listed: Field, weights_first: bool) -> None:
        table, size = whole(replies), len(replies[0])
        weights = [{a: 1} for a in range(size)]
        shortfalls = [dict(enumerate([*(-payoff for payoff in row), 1])) for row in table]
        by_strategy = weights + shortfalls if weights_first else shortfalls + weights
        self.cone = Cone([*by_strategy, dict.fromkeys(range(size), 1)], size + 1)
        self.supports = []
        for strategy in listed.items():
            x = strategy.shares(size)
            v = max(sum(map(mul, row, x)) for row in table)
            self.supports.append(self.cone.extreme_support([*x, v], strategy))


def check(problem: Field, claim: Field, evidence: Field) -> str:
    A, B = read_game(problem.fields("game")[0])
    pairs = read_equilibria(A, B, claim)
    if evidence.has("tree"):
        _check_cases(A, B, claim, pairs, evidence.fields("tree")[0])
    else:
        _check_optimal_sets(A, B, claim, pairs, evidence)
    game = f"The {len(A)}x{len(A[0])} game has"
    if len(pairs) == 1:
        return f"{game} exactly one equilibrium, the listed profile."
    return f"{game} exactly {len(pairs)} extreme equilibria, the listed profiles."


def _check_optimal_sets(A: Matrix, B: Matrix, claim: Field, pairs: Pairs, evidence: Field) -> None:
    """The equilibria of a constant-sum game are all the pairs of optimal strategies."""
    from proofs_checks.polytopes.mixtures import require_vertices

    sums = {a + b for both in zip(A, B) for a, b in zip(*both)}
    evidence.require(len(sums) == 1, "a game that is not constant-sum needs a tree")
    rows, columns, listed = claim.fields("rows", "columns", "pairs")
    P, Q = rows.matrix(), columns.matrix()
    listed.require(len(pairs) == len(P) * len(Q), "a pair is missing")
    value = min(mix(P[0], A))  # a strategy of an equilibrium is optimal
    gains = [[payoff - value for payoff in column] for column in transposed(A)]
    savings = [[value - payoff for payoff in row] for row in A]
    row_proof, column_proof = evidence.fields("rows", "columns")
    require_vertices(gains, P, rows, row_proof)
    require_vertices(savings, Q, columns, column_proof)


def _check_cases(A: Matrix, B: Matrix, claim: Field, pairs: Pairs, tree: Field) -> None:
    rows, columns, _ = claim.fields("rows", "columns", "pairs")
    first, second = _Side(transposed(B), rows, True), _Side(A, columns, False)
    strategies = len(A) + len(A[0])
    for case, leaf in leaves(tree, 2 * strategies, Case()):
        row_case = _part(case, 0, strategies)
        column_case = _part(case, 1, strategies)
        if leaf.has("row"):
            first.cone.refute(row_case, leaf.fields("row")[0])
        elif leaf.has("column"):
            second.cone.refute(column_case, leaf.fields("column")[0])
        else:
            row, column = leaf.fields("pair")[0].items(2)
            i, j = row.index(len(first.supports)), column.index(len(second.supports))
            leaf.require((i, j) in pairs, "the pair is not listed")
            row.require(first.cone.covers(row_case, first.supports[i]), _OTHERS)
            column.require(second.cone.covers(column_case, second.supports[j]), _OTHERS)


def _part(case: Case, side: int, strategies: int) -> Case:
    """What a case says of one side. In equilibrium, no strategy has both its forms positive."""
    zero = [k % strategies for k in case.zero if k // strategies == side]
    zero += [k % strategies for k in case.positive if k // strategies != side]
    positive = [k % strategies for k in case.positive if k // strategies == side]
    return Case(frozenset(zero), frozenset([*positive, strategies]))
