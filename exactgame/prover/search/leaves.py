"""Closing a case that has only signs left, and the splits that may help where that fails."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from exactgame.prover.identities.finder import find_identity
from exactgame.prover.search.algebra import (
    degree,
    direction,
    divided,
    factored,
    square_root,
    times,
    unknowns,
)
from exactgame.prover.theorems import Syntax
from exactgame.prover.trees import Fact
from proofs_checks.theorems.formulas import Sign
from proofs_checks.theorems.polynomials import Polynomial, unknown

Signs = Mapping[Fact, Sign]
_ROOTS = 80


def identity(signs: Signs, factors: int, squares: Sequence[Polynomial] = ()) -> list[Syntax] | None:
    """Summands with at most this many factors each, which name their hypotheses by fact."""
    facts = list(signs)
    step = find_identity(dict(enumerate(signs.values())), degree=factors, squares=squares)
    if step is None:
        return None
    return [[multiple, [facts[h] for h in used], *root] for multiple, used, *root in step[1:]]


def if_strict(
    signs: Signs, weak: Sequence[Fact], factors: int, squares: Sequence[Polynomial] = ()
) -> list[Syntax] | None:
    """An identity that would close the case if these inequalities were strict.

    This is how a sum over a mixture is strict: it is, whichever weight is positive.
    """
    return identity(
        {**signs, **{f: Sign(signs[f].polynomial, ">") for f in weak}}, factors, squares
    )


def likely_roots(signs: Signs) -> list[Polynomial]:
    """Terms whose squares may cancel the products in the signs."""
    roots: dict[object, Polynomial] = {}
    for sign in reversed(list(signs.values())):
        p = sign.polynomial
        if any(monomial and square_root(monomial) for monomial in p.terms):
            found = [*_completed_squares(-p), *_completed_squares(p), *_pairs(p)]
            roots |= {direction(root): root for root in found if degree(root)}
    return list(roots.values())[:_ROOTS]


def _completed_squares(p: Polynomial) -> Iterator[Polynomial]:
    """Lagrange's method, which writes any quadratic that is never negative as a sum of squares."""
    for _ in range(len(p.terms)):
        even = [m for m, c in p.terms.items() if m and c > 0 and square_root(m)]
        if not even:
            return
        top = max(even, key=lambda monomial: (len(monomial), monomial))
        half, weight = top[::2], p.terms[top]
        rests = ((divided(m, half), c) for m, c in p.terms.items() if m != top)
        cross = [(rest, c / (2 * weight)) for rest, c in rests if rest is not None]
        root = Polynomial([(half, Fraction(1)), *(t for t in cross if len(t[0]) <= len(half))])
        yield root
        p = p - times(weight, root * root)


def _pairs(p: Polynomial) -> Iterator[Polynomial]:
    """The roots m of the squares in p, and m + n or m - n where p has a term m n."""
    halves = [monomial[::2] for monomial in p.terms if square_root(monomial) is not None][:_ROOTS]
    for place, m in enumerate(halves):
        yield Polynomial([(m, Fraction(1))])
        for n in halves[:place]:
            if cross := p.terms.get(tuple(sorted(m + n))):
                yield Polynomial([(m, Fraction(1)), (n, Fraction(1 if cross < 0 else -1))])
                yield Polynomial([(m, Fraction(1)), (n, Fraction(-1 if cross < 0 else 1))])


def unsigned(signs: Signs) -> list[Polynomial]:
    """Factors of the products, and then the unknowns in them, whose signs no hypothesis gives."""
    known = {direction(sign.polynomial) for sign in signs.values()}
    products = [sign.polynomial for sign in signs.values() if degree(sign.polynomial) > 1]
    factorings = (factored(p)[1] for p in products)
    factors = [f for each in factorings if sum(k for _, k in each) > 1 for f, _ in each]
    multiplied = (Polynomial(t for t in p.terms.items() if len(t[0]) > 1) for p in products)
    names = sorted({name for p in multiplied for name in unknowns(p)})
    candidates = {direction(p): p for p in [*factors, *map(unknown, names)]}
    return [p for key, p in candidates.items() if key not in known]
