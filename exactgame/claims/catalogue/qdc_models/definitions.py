"""The Dirichlet model as its definitions state it: by integrals, by an urn, and by Bayes' rule.

The catalogue holds these against the models' closed forms, which share none of this code.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, prod

from exactgame.beliefs.dirichlet.models import PDM
from exactgame.claims.catalogue.qdc_models.certificates import multinomial
from exactgame.numbers import Vector, normalised

Counts = Sequence[int]


def added(first: Counts, second: Counts) -> list[int]:
    return [x + y for x, y in zip(first, second)]


def one_more(counts: Counts, outcome: int) -> list[int]:
    return [count + (j == outcome) for j, count in enumerate(counts)]


def with_exponents(exponents: Counts) -> PDM:
    """The model whose f is the monomial with these exponents: b rho - 1 = exponents."""
    parameters = [exponent + 1 for exponent in exponents]
    return PDM(sum(parameters), normalised(parameters))


def monomial(exponents: Counts, q: Vector) -> Fraction:
    return prod((x**exponent for x, exponent in zip(q, exponents)), start=Fraction(1))


def integral(exponents: Counts) -> Fraction:
    """That of a monomial over the simplex, in all coordinates but the last.

    With the first coordinate x fixed, the others fill a simplex scaled by 1 - x. What remains is
    x^a (1 - x)^c, which is expanded and integrated term by term.
    """
    a, *others = exponents
    if not others:
        return Fraction(1)
    c = sum(others) + len(others) - 1
    return integral(others) * sum(Fraction((-1) ** k * comb(c, k), a + k + 1) for k in range(c + 1))


def sequence_chance(b: Fraction, mean: Vector, counts: Counts) -> Fraction:
    """The chance of one sequence with these counts from Polya's urn, a draw at a time."""
    urn, chance = [b * share for share in mean], Fraction(1)
    for outcome, count in enumerate(counts):
        for _ in range(count):
            chance *= urn[outcome] / sum(urn)
            urn[outcome] += 1
    return chance


def counts_chance(b: Fraction, mean: Vector, counts: Counts) -> Fraction:
    return multinomial(counts) * sequence_chance(b, mean, counts)


def conditional_mean(b: Fraction, mean: Vector, counts: Counts) -> Vector:
    """The next outcome's chances by Bayes' rule, for counts whose chance is positive."""
    seen = sequence_chance(b, mean, counts)
    return tuple(sequence_chance(b, mean, one_more(counts, j)) / seen for j in range(len(mean)))


def moved(b: Fraction, mean: Vector, counts: Counts) -> Vector:
    """Equation 6."""
    return tuple((b * share + count) / (b + sum(counts)) for share, count in zip(mean, counts))


def between(first: Vector, second: Vector, share: Fraction) -> Vector:
    """The point that lies this share of the way from the first to the second."""
    return tuple(x + share * (y - x) for x, y in zip(first, second))
