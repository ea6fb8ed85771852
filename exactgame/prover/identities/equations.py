"""Using the equations of a case: substituting some away, and multiplying the others."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from exactgame import budget, limits
from exactgame.prover.identities.ring import Number, Ring, Terms, TooLarge, add, plain, times

# Multiples of equations bring new monomials, which ask for new multiples, so many times over.
ROUNDS = 3


@dataclass(frozen=True)
class _Definition:
    """`unknown - value` is `scale` times what the earlier definitions leave of an equation."""

    hypothesis: int
    unknown: int
    value: Terms
    scale: Number

    def divide(self, terms: Terms) -> tuple[Terms, Terms]:
        """The quotient by `unknown - value`, and the remainder, which is free of the unknown."""
        x = self.unknown
        quotient: Terms = {}
        remainder = dict(terms)
        while part := {m // x: remainder.pop(m) for m in [m for m in remainder if m % x == 0]}:
            add(quotient, part)
            add(remainder, times(part, self.value))
            budget.checkpoint("terms", len(remainder))
            if len(remainder) + len(quotient) > limits.IDENTITY_TERMS or _has_swollen(part):
                raise TooLarge
        return quotient, remainder


def _has_swollen(terms: Terms) -> bool:
    """A chain of definitions can double a degree, or the length of a number, at each link."""
    length = sum(c.numerator.bit_length() + c.denominator.bit_length() for c in terms.values())
    return length > limits.COEFFICIENT_BITS or max(terms).bit_length() > 10 * limits.PROOF_DEGREE


class Substitution:
    """Solves equations for unknowns that occur in them only as a term of their own.

    `unsolved` holds what is left of the other equations.
    """

    def __init__(self, ring: Ring, equations: Mapping[int, Terms], others: Iterable[Terms]) -> None:
        self._equations = equations
        self._definitions: list[_Definition] = []
        self.unsolved = {h: terms for h, terms in equations.items() if terms}
        if not self.unsolved:
            return
        uses = Counter(x for terms in others for m in terms for x in ring.unknowns(m))
        while choices := [
            (max(map(ring.degree, terms)), len(terms), uses[x], -x, h)
            for h, terms in self.unsolved.items()
            for x in terms
            if ring.degree(x) == 1 and all(m % x or m == x for m in terms)
        ]:
            *_, negated, h = min(choices)
            self._solve(h, -negated)

    def _solve(self, hypothesis: int, x: int) -> None:
        terms = self.unsolved.pop(hypothesis)
        scale = plain(1 / Fraction(terms[x]))
        value = {m: plain(-c * scale) for m, c in terms.items() if m != x}
        definition = _Definition(hypothesis, x, value, scale)
        self._definitions.append(definition)
        left = {h: definition.divide(other)[1] for h, other in self.unsolved.items()}
        self.unsolved = {h: other for h, other in left.items() if other}

    def __call__(self, terms: Terms) -> Terms:
        for definition in self._definitions:
            terms = definition.divide(terms)[1]
        return terms

    def multiples(self, terms: Terms) -> dict[int, Terms]:
        """Multiples of the solved equations that cancel terms which substitution takes to zero."""
        quotients = []
        for definition in self._definitions:
            quotient, terms = definition.divide(terms)
            quotients.append(quotient)
        assert not terms, "the identity holds after substitution"
        multiples = {}
        # A definition is its equation less multiples of earlier ones, so the last is settled first.
        for k, definition in reversed(list(enumerate(self._definitions))):
            if quotients[k]:
                multiple = {m: -c * definition.scale for m, c in quotients[k].items()}
                multiples[definition.hypothesis] = multiple
                equation = self._equations[definition.hypothesis]
                for earlier, owed in zip(self._definitions[:k], quotients):
                    quotient, equation = earlier.divide(equation)
                    add(owed, times(quotient, multiple))
        return multiples


def multipliers(
    ring: Ring, equations: Mapping[int, Terms], monomials: set[int], degree: int
) -> list[tuple[int, int]]:
    """Pairs of an equation and a monomial whose product meets the monomials, or other such pairs.

    A product may pass the degree of the monomial that it meets only if it has at most `degree`
    factors, counting the unknowns of the multiplier.
    """
    found = dict.fromkeys((h, 1) for h in equations)
    seen = monomials.union(*equations.values())
    fresh, size = sorted(seen), 0
    for _ in range(ROUNDS):
        reached: set[int] = set()
        for h, terms in equations.items():
            budget.checkpoint("multiples of equations", len(found))
            top = max(map(ring.degree, terms))
            for term in terms:
                leads = ring.degree(term) == top
                for multiplier in [m // term for m in fresh if m % term == 0]:
                    if (h, multiplier) not in found and (leads or ring.degree(multiplier) < degree):
                        found[h, multiplier] = None
                        reached.update(m * multiplier for m in terms)
                        size += len(terms)
                if size > limits.IDENTITY_TERMS // 4:
                    return list(found)
        fresh = sorted(reached - seen)
        seen |= reached
    return list(found)
