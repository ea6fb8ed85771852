"""Weak dominance, which several kinds share. See docs/certificates/admissibility.md."""

from collections.abc import Iterable

from proofs_checks.algebra import mix, times
from proofs_checks.reading import Field, Matrix, Vector, require


def require_admissible(U: Matrix, support: Iterable[int], belief_node: Field) -> None:
    """Every mixture of these rows is admissible: whatever dominated it would pay more here."""
    payoffs = times(U, positive_belief(U, belief_node))
    best = max(payoffs)
    for a in support:
        belief_node.require(payoffs[a] == best, f"row {a} is not a best reply to this belief")


def require_dominated(U: Matrix, mixture: Vector, by: Vector) -> Vector:
    """`by` weakly dominates `mixture`; returns its gain in each column.

    Both must have been read as distributions over the rows of U.
    """
    gains = mix([t - p for t, p in zip(by, mixture, strict=True)], U)
    for j, gain in enumerate(gains):
        require(gain >= 0, f"the dominating strategy pays less in column {j}")
    require(any(gains), "the dominating strategy pays more in no column")
    return gains


def positive_belief(U: Matrix, node: Field) -> Vector:
    """Weights on the columns. Their sum is free, since no use of them depends on it."""
    belief = node.vector(len(U[0]))
    node.require(min(belief) > 0, "the belief is not strictly positive")
    return belief
