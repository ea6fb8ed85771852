"""The fast routes of credal sets, decisions and dominance."""

import random
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any
from unittest.mock import patch

import exactgame as eg
from benchmarks.corners_dynamics import product
from benchmarks.families import poker
from benchmarks.routes import Route
from exactgame.beliefs.dirichlet import bernstein, models
from exactgame.beliefs.replies import batches, decision_problem, envelope, rowwise
from exactgame.beliefs.sets import exposed_points, extreme_points, hulls, weights
from exactgame.beliefs.sets.constraints import Constraints
from exactgame.beliefs.sets.intervals import Intervals
from exactgame.games.dominance import admissibility
from exactgame.games.dominance import table as table_module
from exactgame.games.dominance.table import DominanceTable
from exactgame.matrices import Matrix

Job = Callable[[], Any]
NEVER = 10**18


def table(rows: int, columns: int, low: int = -100, high: int = 100, seed: int = 0) -> Any:
    rng = random.Random(seed)
    return [[rng.randint(low, high) for _ in range(columns)] for _ in range(rows)]


def points(count: int, outcomes: int) -> Any:
    return [[Fraction(n, sum(row)) for n in row] for row in table(count, outcomes, 1, 30, 1)]


def intervals(size: int) -> eg.CredalSet:
    return eg.CredalSet.from_intervals([Fraction(1, 2 * size)] * size, [Fraction(2, size)] * size)


def previsions(size: int) -> eg.CredalSet:
    return eg.CredalSet.from_inequalities(table(size, size, -9, 9, 2), [2] * size)


def draws(size: int) -> eg.CredalSet:
    """Fifty empirical distributions, each of 100 observations."""
    rng = random.Random(3)
    samples = (rng.choices(range(size), k=100) for _ in range(50))
    return eg.CredalSet([[Fraction(s.count(j), 100) for j in range(size)] for s in samples])


def decision(rows: int, size: int, beliefs: Callable[[int], Any], criterion: str) -> Job:
    U = table(rows, size)
    return lambda: eg.decide(U, beliefs(size), criterion).chosen


def vertices(count: int, outcomes: int) -> Job:
    given = points(count, outcomes)
    return lambda: eg.CredalSet(given).vertices


def maximal(game: Callable[[], eg.Game]) -> Job:
    U = game().A
    return lambda: eg.maximal_strategies(U, eg.CredalSet.vacuous(U.shape[1])).pure


def supports() -> Job:
    U = table(40, 5)
    return lambda: eg.admissible_supports(U).supports


def admissible(rows: int, size: int) -> Job:
    U = eg.Matrix.of(table(rows, size))
    return lambda: [eg.check_dominated(U, a, strict=False).holds for a in range(rows)]


def elimination(game: Callable[[], eg.Game], strict: bool = True) -> Job:
    made = game()
    return lambda: eg.eliminate_dominated(made, strict).rows


def random_game(rows: int, columns: int) -> eg.Game:
    return eg.Game(table(rows, columns), table(rows, columns, seed=1))


def symmetric(size: int, payoff: Callable[[int, int], int]) -> eg.Game:
    A = [[payoff(own, other) for other in range(size)] for own in range(size)]
    return eg.Game(A, list(zip(*A)))


def cournot() -> eg.Game:
    return symmetric(60, lambda own, other: own * (60 - own - other))


def travellers() -> eg.Game:
    return symmetric(40, lambda own, other: min(own, other) + 2 * ((own < other) - (own > other)))


def likelihood(size: int, bound: str) -> Job:
    def job() -> str:
        found = getattr(eg.IDM(2, intervals(size)), bound)([1 + j % 5 for j in range(size)])
        return f"{float(found):.9g}"

    return job


def agreement() -> Job:
    import sympy

    q = sympy.symbols("q:9")
    model = eg.IDM(2, intervals(9)).update([3, 1, 4, 1, 5, 9, 2, 6, 5])
    gamble = sum(q[4 * k] - sum(q[3 * k : 3 * k + 3]) * sum(q[k::3]) for k in range(3))
    return lambda: f"{float(model.upper_expectation(gamble, q)):.3g}"


def inclusion() -> Job:
    whole = points(300, 4)
    part = [[(x + y) / 2 for x, y in zip(p, q)] for p, q in pairwise(whole)]
    return lambda: eg.CredalSet(part) <= eg.CredalSet(whole)


def setting(owner: Any, name: str, value: Any) -> Callable[[], Any]:
    return partial(patch.object, owner, name, value)


def without(owner: Any, name: str) -> Callable[[], Any]:
    return setting(owner, name, lambda *_: None)


def observed(categories: int) -> Job:
    return lambda: eg.IDM.from_observations(2, range(categories)).lower({1})


ROUTES = [
    Route(
        "Bounds for many categories",
        "a model from 500 categories",
        partial(observed, 500),
        setting(models, "_LISTED_CATEGORIES", NEVER),
    ),
    Route(
        "Greedy bounds for intervals",
        "maximin, 200 options, 20 outcomes",
        partial(decision, 200, 20, intervals, "maximin"),
        setting(Intervals, "_solve_constrained", Constraints._solve_constrained),
    ),
    Route(
        "Batches of margins",
        "E-admissibility, 100 options, intervals on 10 outcomes",
        partial(decision, 100, 10, intervals, "e_admissibility"),
        setting(batches, "BATCH_WORK", NEVER),
    ),
    Route(
        "Batches of lower expectations",
        "maximin, 200 options, 20 inequalities",
        partial(decision, 200, 20, previsions, "maximin"),
        setting(batches, "BATCH_WORK", NEVER),
    ),
    Route(
        "A batch for admissibility",
        "maximal strategies, 150x10",
        partial(maximal, partial(random_game, 150, 10)),
        setting(decision_problem, "ROWS_BEFORE_BATCH", NEVER),
    ),
    Route(
        "An option's own corner",
        "E-admissibility, 100 options, intervals on 100 outcomes",
        partial(decision, 100, 100, intervals, "e_admissibility"),
        setting(rowwise, "_best_at_own_corner", lambda problem: [None] * len(problem.table)),
    ),
    Route(
        "An option's best generator",
        "E-admissibility, 20 options, vacuous on 100 outcomes",
        partial(decision, 20, 100, eg.CredalSet.vacuous, "e_admissibility"),
        without(decision_problem.UpdatedProblem, "best_generator"),
    ),
    Route(
        "Payoffs in NumPy",
        "E-admissibility, 1,000 options, intervals on 20 outcomes",
        partial(decision, 1000, 20, intervals, "e_admissibility"),
        setting(weights, "MANY_CELLS", NEVER),
    ),
    Route(
        "Expectations in NumPy",
        "maximin, 1,000 options, 50 points",
        partial(decision, 1000, 20, draws, "maximin"),
        setting(hulls, "MANY_CELLS", NEVER),
    ),
    Route(
        "The upper envelope",
        "admissible supports, 40x5",
        supports,
        setting(envelope, "_affordable_programs", lambda *_: NEVER),
    ),
    Route(
        "Extreme points by facets",
        "300 points on 4 outcomes",
        partial(vertices, 300, 4),
        setting(extreme_points, "FEW_OUTCOMES", 0),
    ),
    Route(
        "Exposing gambles",
        "100 points on 10 outcomes",
        partial(vertices, 100, 10),
        setting(exposed_points, "exposed", lambda _: set()),
    ),
    Route(
        "A point that leads in an outcome",
        "vertices of a contaminated distribution on 10 outcomes",
        lambda: lambda: eg.CredalSet.contaminated(["1/10"] * 10, "1/5").vertices,
        without(extreme_points, "_leads"),
    ),
    Route(
        "Admissibility: an evident belief",
        "every row of 20x40",
        partial(admissible, 20, 40),
        without(admissibility, "_evident_belief"),
    ),
    Route(
        "Elimination: a pure belief",
        "random 60x60",
        partial(elimination, partial(random_game, 60, 60)),
        without(DominanceTable, "_pure_belief"),
    ),
    Route(
        "Elimination: a pure rival",
        "Cournot, 60 quantities, weakly",
        partial(elimination, cournot, False),
        without(DominanceTable, "_pure_dominator"),
    ),
    Route(
        "Elimination: an even belief",
        "random 60x60",
        partial(elimination, partial(random_game, 60, 60)),
        without(DominanceTable, "_even_belief"),
    ),
    Route(
        "Elimination: a chain of rivals",
        "traveller's dilemma, 40 claims",
        partial(elimination, travellers),
        without(DominanceTable, "_chain"),
    ),
    Route(
        "Elimination: earlier witnesses",
        "one-card poker with 5 cards",
        partial(elimination, lambda: eg.Game(poker(5))),
        without(DominanceTable, "_earlier"),
    ),
    Route(
        "Elimination: few rivals first",
        "random 500x4",
        partial(elimination, partial(random_game, 500, 4)),
        setting(table_module, "_TALL", NEVER),
    ),
    Route(
        "Inclusion by facets",
        "two hulls of 300 points on 4 outcomes",
        inclusion,
        setting(extreme_points, "FEW_OUTCOMES", 0),
    ),
    Route(
        "Least likelihood without vertices",
        "intervals on 10 outcomes",
        partial(likelihood, 10, "lower_likelihood"),
        without(Intervals, "interval_bounds"),
    ),
    Route(
        "Quadratic gambles by faces",
        "agreement beyond chance in a 3x3 table, within intervals",
        agreement,
        without(bernstein, "least_value"),
    ),
    Route(
        "Strong products in integers",
        "intervals on 6 outcomes, squared, and one prevision",
        partial(product, 6),
        partial(patch.object, Matrix, "short_scale", None),
    ),
    Route(
        "Greatest likelihood by levels",
        "intervals on 20 outcomes",
        partial(likelihood, 20, "upper_likelihood"),
        without(Intervals, "interval_bounds"),
    ),
]
