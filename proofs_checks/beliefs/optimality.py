"""What is optimal under a credal set, and what is not. See docs/certificates/optimality.md.

After opposing counts n, the beliefs of a Dirichlet model are proportional to beta q + n for q in
the prior set. Payoffs are compared at one such vector at a time, so it need not be normalised.
A single decision is the case beta = 1, n = 0.
"""

from collections.abc import Iterable
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from proofs_checks.beliefs.credal import CredalSet, Table
from proofs_checks.reading import Field, Matrix, Ratio, over_common_denominator


class Combination(NamedTuple):
    """Each row that it mentions has the weight of its share over the positive `denominator`."""

    shares: dict[int, int]
    denominator: int

    def minus(self, other: "Combination") -> "Combination":
        shares = {a: share * other.denominator for a, share in self.shares.items()}
        for a, share in other.shares.items():
            shares[a] = shares.get(a, 0) - share * self.denominator
        return Combination(shares, self.denominator * other.denominator)

    def average(self, payoffs: list[int]) -> Fraction:
        total = sum(share * payoffs[a] for a, share in self.shares.items())
        return Fraction(total, self.denominator)


def even_mixture(rows: list[int]) -> Combination:
    return Combination(dict.fromkeys(rows, 1), len(rows))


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

    def require_admissible(self, rows: Iterable[int], weights: Field) -> None:
        """Every mixture of these rows is admissible: whatever dominated it would pay more here."""
        belief, _ = over_common_denominator(weights.ratios(len(self.U[0])))
        weights.require(min(belief) > 0, "the belief is not strictly positive")
        payoffs = self.table.times(belief)
        best = max(payoffs)
        for a in rows:
            weights.require(payoffs[a] == best, f"row {a} is not a best reply to this belief")

    def gamble(self, p: Combination) -> tuple[list[int], int]:
        """The payoffs of this combination of rows, as numerators and a denominator."""
        columns = zip(*(self.integers[a] for a in p.shares), strict=True)
        payoffs = [sum(map(mul, p.shares.values(), column)) for column in columns]
        return payoffs, p.denominator * self.unit

    def secured(self, p: Combination, multipliers: Field, earned: list[int]) -> Fraction:
        """At most what this combination of rows earns at any belief, in integer units."""
        from_prior = self.prior.scaled_lower_bound(*self.gamble(p), multipliers)
        return self.beta * self.unit * from_prior + p.average(earned)

    def mixture(self, pairs: Field) -> Combination:
        """A mixed strategy, written as pairs [row, positive weight]."""
        p: dict[int, Ratio] = {}
        for pair in pairs.items():
            row, weight = pair.items(2)
            a, mass = row.index(self.size), weight.ratio()
            pair.require(mass[0] > 0 and a not in p, "expected a new row with a positive weight")
            p[a] = mass
        shares, denominator = over_common_denominator(list(p.values()))
        pairs.require(sum(shares) == denominator, "the weights do not sum to 1")
        return Combination(dict(zip(p, shares)), denominator)

    def dominated_rows(self, refusal: Field) -> list[int]:
        """Rows that no admissible strategy uses together: it could swap in the better mixture."""
        dominated, by = map(self.mixture, refusal.fields("dominated", "by"))
        gains, _ = self.gamble(by.minus(dominated))
        for j, gain in enumerate(gains):
            refusal.require(gain >= 0, f"the dominating strategy pays less in column {j}")
        refusal.require(any(gains), "the dominating strategy pays more in no column")
        return sorted(dominated.shares)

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
        difference = self.mixture(mixture).minus(even_mixture(rows))
        margin = self.secured(difference, multipliers, earned)
        by.require(margin > 0, "the mixture does not earn more at every belief")
        return rows
