"""Claims about payoffs, gambles and previsions: Sections 1 to 3 of Quaeghebeur and de Cooman."""

from collections.abc import Sequence
from fractions import Fraction
from math import factorial, prod

from exactgame import spaces
from exactgame.beliefs.dirichlet.models import IDM, PDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.claims.catalogue.qdc_decisions.definitions import (
    earnings,
    expectation,
    first_mover,
    mixture,
    pure,
    secured,
)
from exactgame.claims.catalogue.qdc_models.certificates import multinomial, spread
from exactgame.claims.catalogue.qdc_models.definitions import (
    Counts,
    added,
    between,
    counts_chance,
    integral,
    one_more,
    with_exponents,
)
from exactgame.claims.claim import claim
from exactgame.games.game import Game
from exactgame.games.nash.equilibrium import check_equilibrium
from exactgame.matrices import Matrix
from exactgame.numbers import ZERO, Vector
from exactgame.spaces import Space, box

PAYOFFS = spaces.payoffs(values=box(range(2), (*range(-4, 10), "1/2", "-1/3")))
OUTCOMES = box((2, 3), (1, 4))


def _weights_on_points(M: CredalSet) -> Space:
    return spaces.beliefs(len(M.points))


WEIGHTS_ON_POINTS = spaces.derived(_weights_on_points)


def payoff(U: Matrix, p: Vector, q: Vector) -> Fraction:
    """Equation 1, cell by cell."""
    return sum((u * x * y for row, x in zip(U, p) for u, y in zip(row, q)), ZERO)


def linear_prevision(model: PDM, gamble: Sequence[Fraction]) -> Fraction:
    """The prevision of a linear gamble, treated as any other polynomial in the chances."""
    import sympy

    chances = sympy.symbols(f"q:{len(gamble)}")
    return model.expectation(sympy.Add(*(y * x for x, y in zip(gamble, chances))), chances)


@claim(
    game=spaces.games(values=box(range(2), range(-4, 10))),
    p=spaces.strategies("row"),
    q=spaces.strategies("column"),
)
def expected_payoff(game: Game, p: Vector, q: Vector) -> bool:
    """Each player's regret is the best pure payoff less the double sum of Equation 1."""
    found, A, B = check_equilibrium(game, p, q), game.A, game.B
    regrets = max(earnings(A, q)) - payoff(A, p, q), max(mixture(B, p)) - payoff(B, p, q)
    return (found.row_regret, found.column_regret) == regrets


@claim(U=PAYOFFS, p=spaces.strategies("U"), q=spaces.beliefs("U"))
def evaluation_gambles(U: Matrix, p: Vector, q: Vector) -> bool:
    """The strategy gamble of p combines the evaluation gambles with the coefficients pU."""
    return CredalSet([q]).lower(mixture(U, p)) == payoff(U, p, q)


@claim(U=PAYOFFS, p=spaces.strategies("U"), M=spaces.credal_sets("U"), weights=WEIGHTS_ON_POINTS)
def prevision_through_mean(U: Matrix, p: Vector, M: CredalSet, weights: Vector) -> bool:
    """A lottery over beliefs has a belief as its mean, and values a strategy as the mean does."""
    mean = mixture(M.points, weights)
    prevision = expectation([payoff(U, p, q) for q in M.points], weights)
    return min(mean) >= 0 and sum(mean) == 1 and prevision == payoff(U, p, mean)


@claim(q=spaces.beliefs(OUTCOMES), r=spaces.beliefs("q"))
def norms_agree(q: Vector, r: Vector) -> bool:
    """The simplex is the hull of N points, and on it 2 d <= the 1-norm <= N d, with d <= 1."""
    size, distance = len(q), spread([q, r])
    corners = CredalSet.from_inequalities(A_eq=[[1] * size], b_eq=[1]).vertices
    one_norm = sum(abs(x - y) for x, y in zip(q, r))
    is_hull = set(corners) == {pure(j, size) for j in range(size)}
    return is_hull and distance <= 1 and 2 * distance <= one_norm <= size * distance


@claim(U=PAYOFFS, p=spaces.strategies("U"), r=spaces.strategies("U"), share=spaces.rationals())
def strategy_gambles(U: Matrix, p: Vector, r: Vector, share: Fraction) -> bool:
    """Strategy gambles mix as their strategies do, and their distance is attained at a column."""
    first, second = mixture(U, p), mixture(U, r)
    columns = [pure(j, len(first)) for j in range(len(first))]
    mixed = tuple(payoff(U, between(p, r, share), column) for column in columns)
    supremum = max(secured([sign * (x - y)] for x, y in zip(first, second)) for sign in (1, -1))
    return mixed == between(first, second, share) and supremum == spread([first, second])


@claim(exponents=spaces.counts(OUTCOMES), n=spaces.counts("exponents"))
def dirichlet_integrals(exponents: Counts, n: Counts) -> bool:
    """For whole parameters, integration gives B, the mean rho and the likelihood of counts."""
    model, whole = with_exponents(exponents), integral(exponents)
    B = Fraction(prod(map(factorial, exponents)), factorial(int(model.beta) - 1))
    mean = tuple(integral(one_more(exponents, j)) / whole for j in range(len(exponents)))
    likelihood = multinomial(n) * integral(added(exponents, n)) / whole
    return (whole, mean, likelihood) == (B, model.rho, model.likelihood(n))


@claim(rho=spaces.beliefs(OUTCOMES, interior=True), b=spaces.strengths(), n=spaces.counts("rho"))
def positive_likelihood(rho: Vector, b: Fraction, n: Counts) -> bool:
    """For any parameters, counts have the chance that Polya's urn gives them, which is positive."""
    chance = counts_chance(b, rho, n)
    return chance > 0 and chance == PDM(b, rho).likelihood(n)


@claim(
    U=PAYOFFS,
    p=spaces.strategies("U"),
    M=spaces.credal_sets("U", weights=box(2, 6), interior=True),
    b=spaces.strengths(),
)
def lower_envelope(U: Matrix, p: Vector, M: CredalSet, b: Fraction) -> bool:
    """The IDM values a strategy as the least of its PDMs does, and one at a vertex is least."""
    gamble = mixture(U, p)
    return IDM(b, M).lower(gamble) == min(linear_prevision(PDM(b, v), gamble) for v in M.vertices)


def dominates(q: Vector, model: IDM) -> bool:
    """Whether q values every linear gamble at the model's lower prevision or more.

    Adding a constant to a gamble and scaling it change nothing, so mixtures of the evaluation
    gambles are enough. A program finds the one on which the prior means lead q most.
    """
    leads = ([v[j] - x for v in model.credal_set.points] for j, x in enumerate(q))
    gambles = first_mover(leads).x[:-1], *(pure(j, len(q)) for j in range(len(q)))
    return all(expectation(gamble, q) >= model.lower(gamble) for gamble in gambles)


_STRENGTH = box(spaces.strengths([2]), spaces.strengths())


@claim(M=spaces.credal_sets(OUTCOMES, weights=box(2, 6)), b=_STRENGTH, q=spaces.beliefs("M"))
def dominating_means(M: CredalSet, b: Fraction, q: Vector) -> bool:
    """A mean dominates the IDM exactly when it lies in the hull of the prior means."""
    return dominates(q, IDM(b, M)) == (q in M)


@claim(
    M=spaces.credal_sets(OUTCOMES, weights=box(2, 6), interior=True),
    b=_STRENGTH,
    weights=WEIGHTS_ON_POINTS,
)
def hull_is_filled(M: CredalSet, b: Fraction, weights: Vector) -> bool:
    """A mixture of the IDM's PDMs has that mixture of their means, and dominates the IDM."""
    size, models = len(M.points[0]), [PDM(b, rho) for rho in M.points]
    # The prevision of an evaluation gamble is the likelihood of that one outcome.
    chances = ([model.likelihood(one_more([0] * size, j)) for j in range(size)] for model in models)
    mean = mixture(chances, weights)
    return mean == mixture(M.points, weights) and dominates(mean, IDM(b, M))
