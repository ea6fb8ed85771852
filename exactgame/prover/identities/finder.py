"""Finding the step that closes a case: an identity as in docs/certificates/theorem.md."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from exactgame import budget, limits
from exactgame.numbers import numeral
from exactgame.prover.identities.cancelling import Column, cancelling_weights
from exactgame.prover.identities.decompositions import Decompositions, Piece, root_of
from exactgame.prover.identities.equations import Substitution, multipliers
from exactgame.prover.identities.products import Factor, Product, families
from exactgame.prover.identities.ring import Number, Ring, Terms, TooLarge, add, primitive, times
from exactgame.prover.identities.squares import evident_roots
from exactgame.prover.theorems import Syntax
from proofs_checks.theorems.formulas import Sign
from proofs_checks.theorems.polynomials import Monomial, Polynomial

_FEW_EQUATIONS = 6


def find_identity(
    signs: Mapping[int, Sign], *, degree: int = 2, squares: Sequence[Polynomial] = ()
) -> Syntax | None:
    """The step `["identity", summand, ...]` for these numbered hypotheses, if one is found.

    A product has at most `degree` factors. A square, whose root is evident or among `squares`,
    counts as one. From degree 2 on, longer products are also read off the hypotheses themselves.
    At degree 1 the hypotheses are only added up: if they are linear, None means
    that some point meets them all, and an identity has no hypothesis to spare.
    """
    with suppress(TooLarge):
        if summands := _linear_summands(signs):
            return ["identity", *summands]
        linear = all(len(m) < 2 for sign in signs.values() for m in sign.polynomial.terms)
        if degree > 1 and not linear and (summands := _Search(signs, squares).summands(degree)):
            return ["identity", *summands]
    return None


def _linear_summands(signs: Mapping[int, Sign]) -> list[Syntax] | None:
    """Motzkin's transposition theorem, with each monomial taken for an unknown of its own."""
    rows: dict[Monomial, int] = {(): 1}
    columns = [Column({1: 1}, ">")]
    origins: list[tuple[list[int], Number]] = [([], 1)]
    for h, sign in signs.items():
        terms = {rows.setdefault(m, len(rows) + 1): c for m, c in sign.polynomial.terms.items()}
        whole, scale = primitive(terms)
        columns.append(Column(whole, sign.relation))
        origins.append(([h], scale))
    weights = cancelling_weights(columns, complete=True)
    if weights is None:
        return None
    multiples, _ = primitive({j: w * origins[j][1] for j, w in sorted(weights.items()) if w})
    return [[numeral(multiple), origins[j][0]] for j, multiple in multiples.items()]


def _square(root: Terms) -> Factor:
    return Factor(*primitive(times(root, root)), root=root)


class _Search:
    """Looks among products after substitution, and writes what it finds in the original terms."""

    def __init__(self, signs: Mapping[int, Sign], squares: Sequence[Polynomial]) -> None:
        self.signs = signs
        self.ring = ring = Ring([*(sign.polynomial for sign in signs.values()), *squares])
        self.stated = {h: ring.terms(sign.polynomial) for h, sign in signs.items()}
        equations = {h: terms for h, terms in self.stated.items() if signs[h].relation == "="}
        self.substitute = Substitution(ring, equations, self.stated.values())
        self.factors = self._distinct([*self._hypotheses()])
        shapes: list[Terms] = [dict(factor.terms) for factor in self.factors]
        for terms in self.substitute.unsolved.values():
            shapes += [terms, {m: -c for m, c in terms.items()}]
        roots = [*(self.substitute(ring.terms(r)) for r in squares), *evident_roots(ring, shapes)]
        self.factors += self._distinct(list(map(_square, roots)))
        self.columns: dict[Product, Column] = {(): Column({1: 1}, ">")}
        self.expanded = 0  # terms of these columns

    def _hypotheses(self) -> Iterator[Factor]:
        for h, sign in self.signs.items():
            if sign.relation != "=":
                yield Factor(*primitive(self.substitute(self.stated[h])), sign.relation == ">", h)

    @staticmethod
    def _distinct(factors: list[Factor]) -> list[Factor]:
        """One for each polynomial, strict if any is, and none that merely says 1 > 0 or 0 >= 0."""
        kept: dict[frozenset[tuple[int, int]], Factor] = {}
        for factor in factors:
            if factor.terms != {1: 1} and (factor.terms or factor.strict):
                key = frozenset(factor.terms.items())
                if key not in kept or factor.strict > kept[key].strict:
                    kept[key] = factor
        return list(kept.values())

    def summands(self, degree: int) -> list[Syntax] | None:
        for products in self._candidates(degree):
            unsolved = self.substitute.unsolved
            # Many equations have very many multiples, and often serve as they stand.
            if len(unsolved) > _FEW_EQUATIONS and (
                found := self._among(products, [(h, 1) for h in unsolved])
            ):
                return found
            monomials = {m for p in products for m in self._column(p).terms} if unsolved else set()
            if found := self._among(products, multipliers(self.ring, unsolved, monomials, degree)):
                return found
        return None

    def _among(self, products: list[Product], pairs: list[tuple[int, int]]) -> list[Syntax] | None:
        """An identity of these products, and of these equations, each times its monomial."""
        scaled = {h: primitive(terms) for h, terms in self.substitute.unsolved.items()}
        columns = list(map(self._column, products))
        columns += [Column(times({m: 1}, scaled[h][0]), "=") for h, m in pairs]
        if not (weights := cancelling_weights(columns, complete=False)):
            return None
        multiples: dict[int, Terms] = {}
        for j, (h, m) in enumerate(pairs, len(products)):
            if weights.get(j):
                multiples.setdefault(h, {})[m] = weights[j] * scaled[h][1]
        used = {p: weights[j] for j, p in enumerate(products) if weights.get(j)}
        return self._written(used, multiples)

    def _candidates(self, degree: int) -> Iterator[list[Product]]:
        # The first family settles 0 > 0, so later ones may assume that each factor has a term.
        yield from families(self.ring, self.factors, degree)
        products = dict.fromkeys([(), *((i,) for i in range(len(self.factors)))])
        hypotheses = [factor for factor in self.factors if factor.root is None]
        equations = [primitive(terms)[0] for terms in self.substitute.unsolved.values()]
        limit, seen = self.expanded + limits.IDENTITY_TERMS // 4, {Piece()}
        for piece in Decompositions(self.ring, hypotheses).pieces(equations):
            if self.expanded > limit or len(seen) > limits.IDENTITY_PRODUCTS:
                break
            if piece not in seen:
                seen.add(piece)
                product = piece.product
                if piece.roots:
                    product += (len(self.factors),)
                    self.factors.append(_square(dict(root_of(piece))))
                products[product] = None
                self._column(product)
        if any(len(piece.product) > 1 or piece.roots for piece in seen):
            yield list(products)

    def _column(self, product: Product) -> Column:
        known = len(product)
        while product[:known] not in self.columns:
            known -= 1
        for k in range(known, len(product)):
            budget.checkpoint("products", len(self.columns))
            rest, last = self.columns[product[:k]], self.factors[product[k]]
            terms = times(rest.terms, last.terms)
            self.expanded += len(terms)
            if self.expanded > 2 * limits.IDENTITY_TERMS:
                raise TooLarge
            strict = last.strict and rest.relation == ">"
            self.columns[product[: k + 1]] = Column(terms, ">" if strict else ">=")
        return self.columns[product]

    def _written(self, products: dict[Product, int], multiples: dict[int, Terms]) -> list[Syntax]:
        """With the multiples of the solved equations that substitution left out."""
        summands: list[Syntax] = []
        total: Terms = {}
        for product, weight in products.items():
            factors = [self.factors[i] for i in product]
            multiple = math.prod((factor.scale for factor in factors), start=weight)
            hypotheses = [f.hypothesis for f in factors if f.hypothesis is not None]
            roots = [f.root for f in factors if f.root is not None]
            terms: Terms = {1: multiple}
            for each in (*(self.stated[h] for h in hypotheses), *roots, *roots):
                terms = times(terms, each)
            add(total, terms)
            summands.append([numeral(multiple), hypotheses, *map(self.ring.syntax, roots)])
        for h, terms in multiples.items():
            add(total, times(terms, self.stated[h]))
        multiples |= self.substitute.multiples(total)
        return summands + [[self.ring.syntax(terms), [h]] for h, terms in multiples.items()]
