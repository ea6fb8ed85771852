"""What is optimal under a credal set, and what is not. See docs/certificates/optimality.md.

After opposing counts n, the beliefs of a Dirichlet model are proportional to beta q + n for q in
the prior set. Payoffs are compared at one such vector at a time, so it need not be normalised.
A single decision is the case beta = 1, n = 0.
"""

from collections.abc import Iterable
from fractions import Fraction
from operator import mul
from typing import NamedTuple, TypeAlias

from proofs_checks.algebra import scaled
from proofs_checks.beliefs.credal import CredalSet, Table
from proofs_checks.dominance import require_dominated
from proofs_checks.reading import Field, Matrix

# A combination of rows: the weight of each row that it mentions.
Weights: TypeAlias = dict[int, Fraction]


class Belief(NamedTuple):
    """A member q of the prior set, as beta U q: `payoffs` over `denominator`, in integer units."""

    payoffs: list[int]
    denominator: int


class Decision:
    """Own payoffs U and beliefs. A list `earned` is U n, in integer units."""

    def __init__(self, U: Matrix, credal_set: Field, beta: Fraction = Fraction(1)) -> None:
        self.U, self.beta, self.size = U, beta, len(U)
        self.prior, self.table = CredalSet(credal_set, len(U[0])), Table(U)
        self.integers, self.unit = self.table.rows, self.table.scale
        self.nothing = [0] * self.size

    def belief(self, weights: Field) -> Belief:
        q, denominator = self.prior.scaled_member(weights)
        payoffs = [self.beta.numerator * payoff for payoff in self.table.times(q)]
        return Belief(payoffs, self.beta.denominator * denominator)

    def payoffs(self, belief: Belief, earned: list[int]) -> list[int]:
        """U (beta q + n), over the belief's denominator."""
        return [x + belief.denominator * y for x, y in zip(belief.payoffs, earned, strict=True)]

    def are_best(self, rows: Iterable[int], belief: Belief, earned: list[int]) -> bool:
        payoffs = self.payoffs(belief, earned)
        best = max(payoffs)
        return all(payoffs[a] == best for a in rows)

    def gamble(self, weights: Weights) -> tuple[list[int], int]:
        """The payoffs of this combination of rows, as numerators and a denominator."""
        shares, denominator = scaled(list(weights.values()))
        columns = zip(*(self.integers[a] for a in weights), strict=True)
        return [sum(map(mul, shares, column)) for column in columns], denominator * self.unit

    def secured(self, weights: Weights, multipliers: Field, earned: list[int]) -> Fraction:
        """At most what this combination of rows earns at any belief, in integer units."""
        from_prior = self.prior.scaled_lower_bound(*self.gamble(weights), multipliers)
        from_counts = sum(weight * earned[a] for a, weight in weights.items() if earned[a])
        return self.beta * self.unit * from_prior + from_counts

    def mixture(self, pairs: Field) -> Weights:
        """A mixed strategy, written as pairs [row, positive weight]."""
        p: Weights = {}
        for pair in pairs.items():
            row, weight = pair.items(2)
            a, mass = row.index(self.size), weight.rational()
            pair.require(mass > 0 and a not in p, "expected a new row with a positive weight")
            p[a] = mass
        shares, denominator = scaled(list(p.values()))
        pairs.require(sum(shares) == denominator, "the weights do not sum to 1")
        return p

    def dominated_rows(self, refusal: Field) -> list[int]:
        """Rows that no admissible strategy uses together: it could swap in the better mixture."""
        dominated, by = map(self.mixture, refusal.fields("dominated", "by"))
        zero = Fraction(0)
        worse, better = ([p.get(a, zero) for a in range(self.size)] for p in (dominated, by))
        require_dominated(self.U, worse, better)
        return sorted(dominated)

    def refused_rows(self, refusal: Field, earned: list[int], admissible: bool) -> list[int]:
        """Rows that no best reply (no admissible one, if so asked) uses together.

        Were they all best at one belief, so would be their even mixture, which is beaten there.
        """
        if admissible and refusal.has("dominated"):
            return self.dominated_rows(refusal)
        beaten, by = refusal.fields("beaten", "by")
        rows = beaten.indices(self.size)
        beaten.require(rows, "expected at least one row")
        mixture, multipliers = by.fields("mixture", "multipliers")
        difference = self.mixture(mixture)
        for a in rows:
            difference[a] = difference.get(a, 0) - Fraction(1, len(rows))
        margin = self.secured(difference, multipliers, earned)
        by.require(margin > 0, "the mixture does not earn more at every belief")
        return rows
