"""Finding the step that closes a case."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement

from exactgame.lp.simplex.dense import maximize
from exactgame.numbers import numeral, scaled
from exactgame.prover.theorems import Syntax
from proofs_checks.theorems.formulas import Sign
from proofs_checks.theorems.polynomials import ONE, Polynomial, product, unknown


def find_identity(
    signs: Mapping[int, Sign], *, degree: int = 2, squares: Sequence[Polynomial] = ()
) -> Syntax | None:
    """The step `["identity", summand, ...]`, with at most `degree` factors in a product."""
    names = sorted({x for s in signs.values() for m in s.polynomial.terms for x in m})
    columns = []
    for count in range(degree + 1):
        for hs in combinations_with_replacement(signs, count):
            relations = {signs[h].relation for h in hs}
            p = product(signs[h].polynomial for h in hs)
            if "=" not in relations:
                columns.append((p, hs, ONE, None, ">=" not in relations))
                if count + 2 <= degree:
                    columns += [(p * r * r, hs, ONE, r, False) for r in squares]
            elif count == 1:
                for m in [ONE, *map(unknown, names if degree > 1 else ())]:
                    columns += [(p * m, hs, m, None, False), (-p * m, hs, -m, None, False)]
    while True:
        seen = {(m, c > 0) for column in columns for m, c in column[0].terms.items()}
        kept = [k for k in columns if all((m, c < 0) in seen for m, c in k[0].terms.items())]
        if len(kept) == len(columns):
            break
        columns = kept
    if not any(k[4] for k in columns):
        return None
    rows = [
        list(scaled([k[0].terms.get(m, Fraction(0)) for k in columns])[0])
        for m in sorted({m for m, _ in seen})
    ]
    rows.append([int(k[4]) for k in columns])
    best = maximize([-1] * len(columns), rows, [0] * (len(rows) - 1) + [1], len(rows))
    if isinstance(best, str):
        return None
    return ["identity"] + [
        [_term(m, w), list(hs), *([_term(r, 1)] if r else [])]
        for (_, hs, m, r, _), w in zip(columns, best.primal)
        if w
    ]


def _term(p: Polynomial, weight: int) -> Syntax:
    parts = [
        ["*", numeral(c * weight), *m] if m else numeral(c * weight) for m, c in p.terms.items()
    ]
    return parts[0] if len(parts) == 1 else ["+", *parts]
