"""What the search does with the checker's polynomials, beyond adding and multiplying them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import prod

from exactgame.numbers import numeral, show
from exactgame.prover.theorems import Syntax
from proofs_checks.theorems.formulas import All, Condition, Exists, ForAll, Formula, Sign, Some
from proofs_checks.theorems.polynomials import Monomial, Polynomial, unknown

Point = dict[str, Fraction]


def degree(p: Polynomial) -> int:
    return max(map(len, p.terms), default=0)


def unknowns(p: Polynomial) -> set[str]:
    return {name for monomial in p.terms for name in monomial}


def times(factor: Fraction | int, p: Polynomial) -> Polynomial:
    return Polynomial((monomial, factor * value) for monomial, value in p.terms.items())


def direction(p: Polynomial) -> frozenset[tuple[Monomial, Fraction]]:
    """The same for all multiples of a polynomial but zero."""
    lead = p.terms[max(p.terms)] if p.terms else Fraction(1)
    return frozenset(times(1 / lead, p).terms.items())


def value_at(p: Polynomial, point: Mapping[str, Fraction]) -> Fraction:
    """An unknown that the point leaves out is 0."""
    values = (c * prod(point.get(x, 0) for x in monomial) for monomial, c in p.terms.items())
    return sum(values, Fraction(0))


def as_term(p: Polynomial) -> Syntax:
    parts = []
    for monomial, value in p.terms.items():
        factors = list(monomial) if value == 1 and monomial else [numeral(value), *monomial]
        parts.append(factors[0] if len(factors) == 1 else ["*", *factors])
    return ["+", *parts] if len(parts) > 1 else parts[0] if parts else "0"


def as_formula(sign: Sign) -> Syntax:
    return [sign.relation.replace(">", "<"), "0", as_term(sign.polynomial)]


def in_words(sign: Sign) -> str:
    def side(terms: list[tuple[Monomial, Fraction]]) -> str:
        products = []
        for monomial, value in terms:
            powers = [x if k == 1 else f"{x}^{k}" for x, k in Counter(monomial).items()]
            products.append("*".join(powers if value == 1 and powers else [show(value), *powers]))
        return " + ".join(products[:4] + ["..."] * (len(products) > 4)) or "0"

    terms = sign.polynomial.terms.items()
    left, right = [(m, c) for m, c in terms if c > 0], [(m, -c) for m, c in terms if c < 0]
    return f"{side(left)} {sign.relation} {side(right)}"


def signs_in(meaning: Formula, bound: list[str]) -> Iterator[Sign]:
    """All signs inside. The names given to quantified numbers are appended to `bound`."""
    match meaning:
        case Sign():
            yield meaning
        case All(parts) | Some(parts):
            for part in parts:
                yield from signs_in(part, bound)
        case Exists(number, body) | ForAll(number, body):
            yield from signs_in(body(placeholders(number, bound)), bound)
        case Condition(_, definition, _):
            yield from signs_in(definition, bound)


def placeholders(number: int, bound: list[str]) -> list[Polynomial]:
    """Unknowns that no statement can name. Their names are appended to `bound`."""
    names = [f"?{k}" for k in range(len(bound), len(bound) + number)]
    bound += names
    return list(map(unknown, names))


def factored(p: Polynomial) -> tuple[Fraction, list[tuple[Polynomial, int]]]:
    """A number, and the irreducible factors with their multiplicities."""
    if degree(p) == 0:
        return p.terms.get((), Fraction(0)), []
    if degree(p) == 1:
        return Fraction(1), [(p, 1)]
    from flint import fmpq, fmpq_mpoly_ctx

    names = sorted(unknowns(p))
    ring = fmpq_mpoly_ctx.get(("x", len(names)), "lex")
    terms = {tuple(map(m.count, names)): fmpq(*c.as_integer_ratio()) for m, c in p.terms.items()}
    content, factors = ring.from_dict(terms).factor()
    return Fraction(int(content.p), int(content.q)), [
        (
            Polynomial(
                (
                    tuple(x for x, k in zip(names, powers) for _ in range(int(k))),
                    Fraction(int(c.p), int(c.q)),
                )
                for powers, c in factor.to_dict().items()
            ),
            int(multiplicity),
        )
        for factor, multiplicity in factors
    ]
