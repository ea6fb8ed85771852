"""What the same counts do to some Dirichlet priors: means, likelihoods and distances."""

from fractions import Fraction
from math import factorial, prod

from proofs_checks.algebra import show
from proofs_checks.reading import Field, Matrix, require

MAX_BITS = 2**20  # of the rising factorials, so that a short file cannot ask for long work


def check(problem: Field, claim: Field, evidence: Field) -> str:
    stated_means, stated_strengths, stated_counts = problem.fields("means", "strengths", "counts")
    counts = [count.count() for count in stated_counts.items()]
    priors = [mean.distribution(len(counts)) for mean in stated_means.items()]
    require(priors, "there is no prior")
    strengths = stated_strengths.vector(len(priors))
    parameters = [[b * share for share in rho] for b, rho in zip(strengths, priors)]
    flat = [a for row in parameters for a in row]
    require(min(flat) > 0, "a strength or a share of a mean is not positive")
    t = sum(counts)
    bits = sum(16 + a.numerator.bit_length() + a.denominator.bit_length() for a in flat)
    require(t * bits <= MAX_BITS, "the likelihoods are too long")
    evidence.fields()

    means, likelihoods, factors, spread = claim.fields("means", "likelihoods", "factors", "spread")
    pairs = list(zip(strengths, parameters))
    posteriors = [[(a + n) / (b + t) for a, n in zip(row, counts)] for b, row in pairs]
    means.require(means.matrix() == posteriors, "not the posterior means")
    orders = factorial(t) // prod(map(factorial, counts))
    chances = [orders * prod(map(_rise, row, counts)) / _rise(b, t) for b, row in pairs]
    likelihoods.require(likelihoods.vector() == chances, "not the probabilities of the counts")
    constants = [orders / chance for chance in chances]
    factors.require(factors.vector() == constants, "not the ratios of the unnormalised densities")
    before, after = _spread(priors), _spread(posteriors)
    spread.require(spread.vector() == [before, after], "not the distances between the means")

    sentences = [
        f"The counts ({_listed(counts)}) move the mean ({_listed(rho)}) of strength {show(b)} to "
        f"({_listed(mean)}); Bayes' rule gives {show(c)} times the new unnormalised density."
        for b, rho, mean, c in zip(strengths, priors, posteriors, constants)
    ]
    if len(priors) > 1:
        sentences.append(f"The means are {show(before)} apart before, and {show(after)} after.")
    return " ".join(sentences)


def _rise(start: Fraction | int, steps: int) -> Fraction:
    p, q = start.as_integer_ratio()
    return Fraction(prod(range(p, p + steps * q, q)), q**steps)


def _spread(means: Matrix) -> Fraction:
    return Fraction(max(max(column) - min(column) for column in zip(*means)))


def _listed(numbers: list[int] | list[Fraction]) -> str:
    return ", ".join(map(show, numbers))
