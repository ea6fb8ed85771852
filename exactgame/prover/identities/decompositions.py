"""Products of any length that are read off a hypothesis, because they may add up to its opposite.

A polynomial's sign is plain if that of each term is, or of each factor, or if it is a multiple of
a hypothesis plus a rest, both of plain sign. This module only lists the products involved. A linear
program settles their signs and weights, so a useless one does no harm.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, combinations_with_replacement, islice, product
from typing import Any, NamedTuple

from exactgame import budget, limits
from exactgame.prover.identities.products import Factor, Product
from exactgame.prover.identities.ring import Ring, times
from exactgame.prover.identities.squares import FEW_UNKNOWNS

# Of the ways to multiply out one term, or one list of factors.
MOST_CHOICES = 1_000
# Dividing and factoring are for cases with no more hypotheses times terms than this.
DIVISION_WORK = 20_000


class Piece(NamedTuple):
    """A product of hypotheses, times the square of the product of some roots."""

    product: Product = ()
    roots: tuple[tuple[tuple[int, int], ...], ...] = ()  # each as its terms


def _joined(choices: Iterable[Iterable[Piece]]) -> list[Piece]:
    """The products of one piece from each list."""
    return [
        Piece(
            tuple(sorted(chain.from_iterable(piece.product for piece in pieces))),
            tuple(sorted(chain.from_iterable(piece.roots for piece in pieces))),
        )
        for pieces in islice(product(*choices), MOST_CHOICES)
    ]


def root_of(piece: Piece) -> dict[int, int]:
    return reduce(times, map(dict, piece.roots), {1: 1})


class Decompositions:
    """`hypotheses` are inequalities, and a piece names them by their places."""

    def __init__(self, ring: Ring, hypotheses: Sequence[Factor]) -> None:
        self._ring, self._hypotheses = ring, hypotheses
        self._bounds: defaultdict[int, list[int]] = defaultdict(list)  # places, by unknown
        for i, hypothesis in enumerate(hypotheses):
            monomials = [m for m in hypothesis.terms if m > 1]
            if len(monomials) == 1 and ring.degree(monomials[0]) == 1:
                self._bounds[monomials[0]].append(i)

    def pieces(self, equations: Iterable[dict[int, int]]) -> Iterator[Piece]:
        polynomials = [*(hypothesis.terms for hypothesis in self._hypotheses), *equations]
        for terms in polynomials:
            yield from self._by_terms(terms)
        if len(polynomials) * sum(map(len, polynomials)) > DIVISION_WORK:
            return
        if high := list(filter(self._is_worth_factoring, polynomials)):
            flint = _Flint(self._ring, polynomials)
            facts = [flint.polynomial(hypothesis.terms) for hypothesis in self._hypotheses]
            for terms in high:
                yield from self._by_division(flint, flint.polynomial(terms), facts)
                yield from self._by_factors(flint, flint.polynomial(terms), facts)

    def _is_worth_factoring(self, terms: dict[int, int]) -> bool:
        """The families of products already serve degree 2, and long multilinear forms."""
        unknowns = self._ring.unknowns(math.lcm(*terms))
        repeats = len(set(unknowns)) < len(unknowns)
        return max(map(self._ring.degree, terms)) > 2 and (repeats or len(unknowns) <= FEW_UNKNOWNS)

    def _by_terms(self, terms: dict[int, int]) -> Iterator[Piece]:
        highest = Counter(self._ring.unknowns(math.lcm(*terms)))
        for done, m in enumerate(terms):
            budget.checkpoint("terms", done)
            powers = Counter(self._ring.unknowns(m))
            if all(x in self._bounds or k % 2 == 0 for x, k in powers.items()):
                yield from _joined(self._power(x, k, highest[x]) for x, k in powers.items())

    def _power(self, x: int, k: int, highest: int) -> list[Piece]:
        """For x^k, in a polynomial of degree `highest` in x."""
        bounds = self._bounds.get(x, [])
        pieces = [] if k % 2 else [Piece((), (((x ** (k // 2), 1),),))]
        for i in bounds:  # Taylor's expansion at the bound
            least = 0 if 1 in self._hypotheses[i].terms else k
            pieces += [Piece((i,) * j) for j in range(least, k + 1)]
        if len(bounds) == 2 and highest > 1:  # Bernstein's basis between the bounds
            pieces += map(Piece, combinations_with_replacement(bounds, highest))
        return pieces

    def _by_division(self, flint: "_Flint", dividend: Any, facts: list[Any]) -> Iterator[Piece]:
        for i, fact in enumerate(facts):
            # FLINT cannot be interrupted, so the size of the quotient is estimated first.
            steps = int(dividend.total_degree()) // max(int(fact.total_degree()), 1)
            if len(dividend) * math.comb(len(fact) - 1 + steps, steps) > limits.PROOF_TERMS:
                continue
            quotient, rest = divmod(dividend, fact)
            if quotient:
                yield from _joined([[Piece((i,))], self._by_terms(flint.terms(quotient))])
                yield from self._by_terms(flint.terms(rest))

    def _by_factors(self, flint: "_Flint", polynomial: Any, facts: list[Any]) -> list[Piece]:
        factors = polynomial.factor()[1]
        if sum(k for _, k in factors) < 2:
            return []
        choices = []
        for factor, k in factors:
            terms = flint.terms(factor)
            found = chain(self._by_terms(terms), self._by_division(flint, factor, facts))
            once = list(dict.fromkeys([*found, Piece()]))
            square = Piece((), (tuple(terms.items()),) * (int(k) // 2))
            each = _joined([[square], once]) if k % 2 else [square]
            # Only a product without a root can be strict.
            if k > 1 and math.comb(len(once) + int(k) - 1, int(k)) <= MOST_CHOICES:
                for pieces in combinations_with_replacement(once, int(k)):
                    each += _joined([piece] for piece in pieces)
            choices.append(each)
        return _joined(choices)


class _Flint:
    """To FLINT's polynomials and back, up to a constant factor."""

    def __init__(self, ring: Ring, polynomials: list[dict[int, int]]) -> None:
        from flint import fmpq_mpoly_ctx

        self._ring = ring
        self._unknowns = sorted(
            {x for terms in polynomials for m in terms for x in ring.unknowns(m)}
        )
        self._context = fmpq_mpoly_ctx.get(("x", len(self._unknowns)), "deglex")

    def polynomial(self, terms: dict[int, int]) -> Any:
        return self._context.from_dict(
            {tuple(map(self._ring.unknowns(m).count, self._unknowns)): c for m, c in terms.items()}
        )

    def terms(self, polynomial: Any) -> dict[int, int]:
        common = math.lcm(*(int(c.q) for c in polynomial.coeffs()))
        return {
            math.prod(x ** int(k) for x, k in zip(self._unknowns, powers) if k): int(c * common)
            for powers, c in polynomial.terms()
        }
