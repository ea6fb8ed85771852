"""Which products of hypotheses to try, judged without expanding them.

Products are offered in growing families, the likeliest first:

1. the hypotheses alone;
2. products whose leading monomial divides a monomial of some hypothesis;
3. products in which no unknown has a higher power than in some hypothesis;
4. products with at most one factor that is not linear;
5. any others.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from exactgame import budget, limits
from exactgame.prover.identities.ring import Number, Ring, Terms

# The last family seldom helps in a large case, and most cases have no identity at all.
LONG_SHOT_TERMS = 20_000
# The second family is small, so it may have this many factors whatever degree is asked for.
MEETING_FACTORS = 4

Product: TypeAlias = tuple[int, ...]  # places in the list of factors, in order, with repeats


@dataclass(frozen=True)
class Factor:
    """`terms` are `scale` times a hypothesis after substitution, or times the square of a root."""

    terms: dict[int, int]
    scale: Number
    strict: bool = False
    hypothesis: int | None = None
    root: Terms | None = None


def families(ring: Ring, factors: Sequence[Factor], degree: int) -> Iterator[list[Product]]:
    """Growing lists of products of at most `degree` factors, or in the second family more."""
    chosen: dict[Product, None] = dict.fromkeys([(), *((i,) for i in range(len(factors)))])
    yield list(chosen)

    leading = [max(f.terms, key=lambda m: (ring.degree(m), m)) for f in factors]
    powers = [math.lcm(*f.terms) for f in factors]
    curved = [ring.degree(m) > 1 for m in leading]
    stated = [i for i, f in enumerate(factors) if f.root is None]
    highest = math.lcm(*(powers[i] for i in stated))
    divisors = _divisors(ring, {m for i in stated for m in factors[i].terms})

    def meets_a_hypothesis(product: Product) -> bool:
        return math.prod([leading[i] for i in product]) in divisors

    def raises_no_power(product: Product) -> bool:
        return highest % math.prod([powers[i] for i in product]) == 0

    def is_nearly_linear(product: Product) -> bool:
        return sum([curved[i] for i in product]) <= 1

    def size(product: Product) -> int:
        return math.prod([len(factors[i].terms) for i in product])

    blocks = _blocks([powers[i] for i in stated if not curved[i]])

    def rank(product: Product) -> tuple[int, int]:
        """First those that raise powers only in small blocks of unknowns, then the short ones."""
        whole = math.prod([powers[i] for i in product])
        excess = whole // math.gcd(whole, highest)
        return sum([ring.degree(b) for b in blocks if math.gcd(b, excess) > 1]), size(product)

    stages: list[tuple[Callable[[Product], bool], int, int]]
    stages = [
        (meets_a_hypothesis, degree, limits.IDENTITY_TERMS),
        (meets_a_hypothesis, MEETING_FACTORS, LONG_SHOT_TERMS),
    ]
    for most in range(2, degree + 1):
        stages += [
            (raises_no_power, most, limits.IDENTITY_TERMS),
            (is_nearly_linear, most, limits.IDENTITY_TERMS),
            (bool, most, LONG_SHOT_TERMS),
        ]
    room = limits.IDENTITY_TERMS
    for admits, most, allowance in stages:
        before = len(chosen)
        new = {p: rank(p) for p in _products(factors, admits, most) if p not in chosen}
        # Products of one rank tend to be images of each other, and to be of use only together.
        for (_, each), group in groupby(sorted(new, key=new.__getitem__), new.__getitem__):
            alike = list(group)
            cost = each * len(alike)
            if cost > min(allowance, room) or len(chosen) + len(alike) > limits.IDENTITY_PRODUCTS:
                break
            chosen |= dict.fromkeys(alike)
            allowance, room = allowance - cost, room - cost
        if len(chosen) > before:
            yield list(chosen)


def _products(
    factors: Sequence[Factor], admits: Callable[[Product], bool], most: int
) -> list[Product]:
    """Those with two to `most` factors. No extension of a product that is refused is admitted."""
    found: list[Product] = []
    level: list[Product] = [(i,) for i in range(len(factors))]
    for _ in range(most - 1):
        longer: list[Product] = []
        for product in level:
            budget.checkpoint("products", len(found) + len(longer))
            # Squares come last among the factors, and a summand has at most one.
            if factors[product[-1]].root is None:
                longer += filter(admits, [(*product, i) for i in range(product[-1], len(factors))])
            if len(found) + len(longer) > limits.IDENTITY_PRODUCTS:
                return found
        found += longer
        level = longer
    return found


def _blocks(linear_forms: list[int]) -> list[int]:
    """The unknowns that these forms tie together, such as the weights of one mixture.

    A form or a block is given as the product of its unknowns.
    """
    blocks: list[int] = []
    for form in linear_forms:
        apart = [block for block in blocks if math.gcd(block, form) == 1]
        blocks = [*apart, math.lcm(form, *(block for block in blocks if block not in apart))]
    return blocks


def _divisors(ring: Ring, monomials: set[int]) -> set[int]:
    found = set(monomials)
    while monomials and len(found) < limits.IDENTITY_TERMS // 4:
        monomials = {m // x for m in monomials for x in ring.unknowns(m)} - found
        found |= monomials
    return found
