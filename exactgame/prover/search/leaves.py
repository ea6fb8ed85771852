"""Closing a case that has only signs left, and the splits that may help where that fails."""

from collections.abc import Mapping, Sequence

from exactgame.prover.identities.finder import find_identity
from exactgame.prover.search.algebra import (
    degree,
    direction,
    factored,
    unknowns,
)
from exactgame.prover.theorems import Syntax
from exactgame.prover.trees import Fact
from proofs_checks.theorems.formulas import Sign
from proofs_checks.theorems.polynomials import Polynomial, unknown

Signs = Mapping[Fact, Sign]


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
