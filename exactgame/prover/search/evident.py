"""Identities of any degree that need no linear program: signs read off terms and factors."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from exactgame.budget import checkpoint
from exactgame.numbers import numeral
from exactgame.prover.search.algebra import (
    as_term,
    degree,
    factored,
    quotient,
    times,
    unknowns,
)
from exactgame.prover.theorems import Syntax
from exactgame.prover.trees import Fact
from proofs_checks.theorems.formulas import Sign
from proofs_checks.theorems.polynomials import ONE, Polynomial, constant, unknown

_SUMMANDS = 5_000  # in the product of the factors' sums
_DIVIDED_TERMS = 60  # long division takes time quadratic in them


class _Summand(NamedTuple):
    """A positive multiple of a product of inequalities and of squares."""

    multiple: Fraction
    facts: tuple[Fact, ...] = ()
    roots: tuple[Polynomial, ...] = ()


def _product(left: list[_Summand], right: list[_Summand]) -> list[_Summand]:
    return [
        _Summand(a.multiple * b.multiple, a.facts + b.facts, a.roots + b.roots)
        for a in left
        for b in right
    ]


def evident_identity(signs: Mapping[Fact, Sign]) -> list[Syntax] | None:
    """Summands that contradict one sign, because the opposite of its polynomial has a sign too."""
    known = _KnownSigns({fact: sign for fact, sign in signs.items() if sign.relation != "="})
    for done, (fact, sign) in enumerate(reversed(list(signs.items()))):
        checkpoint("hypotheses", done)
        if degree(sign.polynomial) < 2:
            continue
        for side in (1, -1) if sign.relation == "=" else (1,):
            for summands in known.sums(times(-side, sign.polynomial), fact):
                if sign.relation == ">" or known.positive(summands):
                    return [[numeral(side), [fact]], *map(_written, summands)]
    return None


def _written(summand: _Summand) -> Syntax:
    roots = [["*", *map(as_term, summand.roots)]] if summand.roots else []
    return [numeral(summand.multiple), list(summand.facts), *roots]


class _KnownSigns:
    def __init__(self, inequalities: Mapping[Fact, Sign]) -> None:
        self.signs = inequalities
        self.of_unknown: dict[str, tuple[Fraction, Fact]] = {}
        for fact, sign in inequalities.items():
            match list(sign.polynomial.terms.items()):
                case [((name,), c)] if sign.relation == ">" or name not in self.of_unknown:
                    self.of_unknown[name] = (c, fact)

    def positive(self, summands: list[_Summand]) -> bool:
        return any(
            not s.roots and all(self.signs[f].relation == ">" for f in s.facts) for s in summands
        )

    def sums(self, p: Polynomial, but: Fact) -> Iterator[list[_Summand]]:
        """Ways to write the polynomial as a sum of summands."""
        yield from self._near_hypothesis(p, but)
        if (summands := self._by_factors(p, but)) is not None:
            yield summands

    def _by_terms(self, p: Polynomial) -> list[_Summand] | None:
        summands = []
        for monomial, multiple in p.terms.items():
            facts, roots = [], []
            for name, power in Counter(monomial).items():
                if name in self.of_unknown:
                    scale, fact = self.of_unknown[name]
                    multiple /= scale**power
                    facts += [fact] * power
                elif power % 2:
                    return None
                else:
                    roots += [unknown(name)] * (power // 2)
            if multiple < 0:
                return None
            summands.append(_Summand(multiple, tuple(facts), tuple(roots)))
        return summands

    def _near_hypothesis(self, p: Polynomial, but: Fact) -> Iterator[list[_Summand]]:
        """As terms of known sign, perhaps plus such terms times one hypothesis."""
        if (summands := self._by_terms(p)) is not None:
            yield summands
        names = unknowns(p)
        for fact, sign in self.signs.items():
            h = sign.polynomial
            if fact is but or not degree(h) or not unknowns(h) & names:
                continue
            multiples = [ONE]
            if len(p.terms) <= _DIVIDED_TERMS and unknowns(h) <= names and len(h.terms) > 1:
                multiples.append(quotient(p, h))
            if shared := [m for m in h.terms if m and m in p.terms]:
                multiples.append(constant(p.terms[shared[0]] / h.terms[shared[0]]))
            for multiple in multiples:
                factor = self._by_terms(multiple)
                if factor and (rest := self._by_terms(p - multiple * h)) is not None:
                    yield _product(factor, [_Summand(Fraction(1), (fact,))]) + rest

    def _by_factors(self, p: Polynomial, but: Fact) -> list[_Summand] | None:
        content, factors = factored(p)
        if sum(power for _, power in factors) < 2:
            return None
        summands = [_Summand(abs(content))]
        for factor, power in factors:
            ways = [
                (side, way)
                for side in (1, -1)
                for way in self._near_hypothesis(times(side, factor), but)
            ]
            side, way = max(ways, key=lambda each: self.positive(each[1]), default=(1, []))
            if not self.positive(way) or len(way) ** power > _SUMMANDS:
                square = _Summand(Fraction(1), (), (factor,) * (power // 2))
                summands, power = _product(summands, [square]), power % 2
            if power and (not way or len(summands) * len(way) ** power > _SUMMANDS):
                return None
            for _ in range(power):
                content, summands = content * side, _product(summands, way)
        return summands if content > 0 else None
