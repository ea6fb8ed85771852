"""Squares that the shape of the hypotheses suggests."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from exactgame import budget
from exactgame.prover.identities.ring import Ring, Terms, add, times

# With no more unknowns than this, x + y and x - y are tried wherever x y occurs.
FEW_UNKNOWNS = 6


def evident_roots(ring: Ring, polynomials: Sequence[Terms]) -> Iterator[Terms]:
    monomials = sorted(set().union(*polynomials))
    unknowns = sorted({x for m in monomials for x in ring.unknowns(m)})
    few = len(unknowns) <= FEW_UNKNOWNS
    for terms in polynomials:
        yield from _completed_squares(ring, {m: -c for m, c in terms.items()})
    repeated = {x for x in unknowns if any(m % (x * x) == 0 for m in monomials)}
    squared = unknowns if few else sorted(repeated)
    for u in sorted({*squared, *_square_roots(monomials)} - {1}):
        yield {u: 1}
    present = set(monomials)
    for x, y in combinations(squared, 2):
        # A longer monomial may come from a multiple of the square, as in z (x - y)^2.
        if x * y in present or ({x, y} <= repeated and any(m % (x * y) == 0 for m in monomials)):
            yield {x: 1, y: -1}
            yield {x: 1, y: 1}


def _square_roots(monomials: Sequence[int]) -> list[int]:
    return [root for m in monomials if (root := math.isqrt(m)) ** 2 == m]


def _completed_squares(ring: Ring, terms: Terms) -> Iterator[Terms]:
    """Complete one square after another, as the LDL factorisation does.

    A polynomial of degree 2 that is never negative is a constant plus multiples of these squares.
    """
    roots = _square_roots(list(terms))
    if not set(roots) - {1}:
        return
    unknowns = (x for m in terms for x in ring.unknowns(m))
    basis = sorted(dict.fromkeys([*roots, *unknowns, 1]), key=ring.degree, reverse=True)
    for k, u in enumerate(basis[:-1]):
        budget.checkpoint("squares", k)
        if (pivot := terms.get(u * u, 0)) > 0:
            root: Terms = {u: 1}
            root |= {v: Fraction(terms[u * v], 2 * pivot) for v in basis[k + 1 :] if u * v in terms}
            add(terms, times(root, root), -pivot)
            yield root
