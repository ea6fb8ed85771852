"""The corners of beliefs, learning, claims and plots.

Where a size is the side of a table, the large one has about ten times the cells.
"""

from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import exactgame as eg
import proofs_checks
from benchmarks.corners import Corner, Job
from exactgame.beliefs.criteria.decide import CRITERIA
from exactgame.learning.rules.behaviour import BehaviourRule

ROCK_PAPER_SCISSORS = [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]


def table(rows: int, columns: int, seed: int = 0, digits: int = 2) -> list[list[Fraction]]:
    rng, top = Random(seed), 10**digits
    return [
        [Fraction(rng.randint(-top, top), rng.choice((1, 2, 3, 10))) for _ in range(columns)]
        for _ in range(rows)
    ]


def game(size: int, digits: int = 2) -> eg.Game:
    return eg.Game(table(size, size, 1, digits))


def points(count: int, outcomes: int, seed: int = 0) -> list[list[Fraction]]:
    """Relative frequencies in samples of different sizes."""
    rng = Random(seed)
    samples = [[rng.randint(1, 30) for _ in range(outcomes)] for _ in range(count)]
    return [[Fraction(n, sum(sample)) for n in sample] for sample in samples]


def beliefs(kind: str, outcomes: int) -> eg.CredalSet:
    if kind == "vacuous":
        return eg.CredalSet.vacuous(outcomes)
    if kind in ("precise", "hull"):
        return eg.CredalSet(points(1 if kind == "precise" else outcomes, outcomes))
    (centre,) = points(1, outcomes)
    if kind == "intervals":
        lower, upper = [p / 2 for p in centre], [min(p * 3 / 2, Fraction(1)) for p in centre]
        return eg.CredalSet.from_intervals(lower, upper, tighten=True)
    gambles = table(outcomes, outcomes, 2)
    bounds = [sum(x * p for x, p in zip(gamble, centre)) - 5 for gamble in gambles]
    return eg.CredalSet.from_previsions(gambles, bounds, tighten=True)


def learner(kind: str, size: int, rule: BehaviourRule = "maximality") -> eg.Learner:
    return eg.Learner(eg.IDM("5/2", beliefs(kind, size)), rule)


def proved(result: Any) -> object:
    return proofs_checks.verify(result.certificate)


def hull_vertices(outcomes: int, count: int) -> Job:
    given = points(count, outcomes)
    return lambda: eg.CredalSet(given).vertices


def hull_inclusion(count: int) -> Job:
    whole = eg.CredalSet(points(count, 6))
    part = eg.IDM(1, whole).update([1] * 6).credal_set
    return lambda: part <= whole


def hull_facets(count: int) -> Job:
    given = points(count, 5)
    return lambda: eg.CredalSet(given).inequalities


def previsions(kind: str, outcomes: int) -> Job:
    return lambda: beliefs(kind, outcomes).upper_probabilities


def updates(kind: str, outcomes: int) -> Job:
    model, (gamble,) = learner(kind, outcomes).model, table(1, outcomes)
    return lambda: [model.update([t] * outcomes).lower(gamble) for t in range(20)]


def likelihoods(observations: int) -> Job:
    model, counts = learner("intervals", 4).model, [observations * k // 10 for k in (1, 2, 3, 4)]
    return lambda: (model.lower_likelihood(counts), model.upper_likelihood(counts))


def uneven_intervals(outcomes: int, doubles: bool) -> eg.CredalSet:
    rng, top = Random(outcomes), 1000 * outcomes
    ends = [(rng.randint(100, 900), rng.randint(1100, 1900)) for _ in range(outcomes)]
    bounds = ([x / top if doubles else Fraction(x, top) for x in side] for side in zip(*ends))
    return eg.CredalSet.from_intervals(*bounds, floats="binary")


def wide_likelihood(bound: str, doubles: bool, outcomes: int) -> Job:
    model = eg.IDM(2, uneven_intervals(outcomes, doubles))
    return partial(
        getattr(model, f"{bound}_likelihood"), Random(0).choices(range(1, 6), k=outcomes)
    )


def covariance(prior: str, side: int) -> Job:
    import sympy

    size = side * side
    q = sympy.symbols(f"q:{size}")
    x, y, xy = (
        sum((k // side) ** a * (k % side) ** b * q[k] for k in range(size))
        for a, b in ((1, 0), (0, 1), (1, 1))
    )
    M = eg.CredalSet.vacuous(size) if prior == "vacuous" else uneven_intervals(size, True)
    model = eg.IDM(2, M).update(Random(0).choices(range(10), k=size))
    return lambda: (model.lower_expectation(xy - x * y, q), model.upper_expectation(xy - x * y, q))


def conditioning(outcomes: int) -> Job:
    M, (gamble,) = beliefs("intervals", outcomes), table(1, outcomes)
    return lambda: proved(M.condition(range(outcomes // 2)).prevision(gamble))


def inference(lines: int) -> Job:
    rng = Random(0)
    with open("seen.csv", "w") as file:
        file.write("part,grade\n")
        file.writelines(f"{part},grade {rng.randrange(10)}\n" for part in range(lines))
    return ["infer", "seen.csv", "--column", "grade"]


def ranking(size: int) -> Job:
    """Win rates as a simulation leaves them: doubles, whose pairs only nearly sum to 1."""
    rng = Random(0)
    skill = [[rng.random() for _ in range(size)] for _ in range(size)]
    rates = [[a / (a + b) for a, b in zip(*pair)] for pair in zip(skill, zip(*skill))]
    return lambda: proved(eg.rank_strategies(eg.Game(rates, floats="binary")))


def expectations(degree: int) -> Job:
    import sympy

    x, y, z = chances = sympy.symbols("x y z")
    return partial(learner("hull", 3).model.upper_expectation, (x - y) ** degree * z, chances)


def replies(kind: str, size: int) -> Job:
    U, M = table(size, size), beliefs(kind, size)
    return lambda: proved(eg.maximal_strategies(U, M))


def supports(size: int) -> Job:
    U = table(size, size)
    return lambda: eg.best_replies(U, eg.CredalSet.vacuous(size)).supports


def maximin(kind: str, size: int) -> Job:
    U, M = table(size, size, digits=20), beliefs(kind, size)
    return lambda: (proved(found := eg.maximin(U, M)), found.vertices)


def decisions(kind: str, options: int) -> Job:
    U, M = table(options, 8), beliefs(kind, 8)
    optimism = {"hurwicz": "1/3"}
    return lambda: [proved(eg.decide(U, M, c, optimism=optimism.get(c))) for c in CRITERIA]


def played(kind: str, rule: BehaviourRule, size: int, rounds: int) -> tuple[Any, ...]:
    setting = game(size), learner(kind, size, rule), learner(kind, size, rule)
    return *setting, eg.History(eg.play(*setting, rounds))


def histories(kind: str, rule: BehaviourRule, rounds: int) -> Job:
    subject = played(kind, rule, 6, rounds)
    return lambda: proved(eg.check_history(*subject))


def absorption(kind: str, size: int) -> Job:
    A = table(size, size)
    A[0][0] = Fraction(101)
    both = learner(kind, size)
    return lambda: proved(eg.check_absorption(eg.Game(A, A), both, both, [], (0, 0)))


def fictitious_play(ties: str, rounds: int) -> Job:
    both = eg.FictitiousPlayer()
    return partial(eg.play, eg.Game(ROCK_PAPER_SCISSORS), both, both, rounds, ties, seed=0)


def long_payoffs(digits: int) -> Job:
    both = eg.FictitiousPlayer()
    return partial(eg.play, game(20, digits), both, both, 10**5)


def against_script(kind: str, rounds: int) -> Job:
    script = eg.Scripted([0, 1, 1, 2, 4])
    return partial(eg.play, game(5), learner(kind, 5), script, rounds)


def imprecise_play(kind: str, rule: BehaviourRule, size: int) -> Job:
    both = learner(kind, size, rule)
    return partial(eg.play, game(size), both, both, 50)


def general_play(rounds: int) -> Job:
    recent = eg.GeneralLearner(lambda seen: points(2, 4, sum(seen[-3:])))
    return lambda: proved(eg.play(game(4), recent, eg.FictitiousPlayer(), rounds))


def statistics(count: int) -> Job:
    G, row, column, history = played("precise", "maximality", 10, 10**6)
    return partial(eg.states_at, G, history, range(1, 10**6, 10**6 // count), row, column)


def theorem(name: str, kind: str, size: int) -> Job:
    return partial(getattr(eg, name), *played(kind, "maximality", size, 30))


def thresholds(kind: str, rounds: int) -> Job:
    return partial(eg.compatible_strengths, *played(kind, "maximality", 10, rounds))


def absorbing_strengths(size: int) -> Job:
    A = table(size, size)
    A[0][0] = Fraction(101)
    both = learner("intervals", size)
    return partial(eg.absorbing_strengths, eg.Game(A, A), both, both, [(0, 0)] * 5, (0, 0))


def experts(update: Any, rounds: int) -> Job:
    gains = [[abs(gain) for gain in row] for row in table(rounds, 10)]
    return lambda: proved(eg.weighted_majority(gains, "1/7", 100, update))


def experts_game(rounds: int) -> Job:
    return partial(eg.weighted_majority_game, game(10), rounds, "1/20")


def exploration(kind: str, size: int, rounds: int) -> Job:
    both = learner(kind, size)
    return partial(eg.explore, game(size), both, both, rounds, eg.Never(eg.Leaves()))


def falsifier(samples: int) -> Job:
    from exactgame import spaces

    @eg.claim(game=spaces.games())
    def security_is_attained(game: eg.Game) -> bool:
        found = eg.maximin(game.A, eg.CredalSet.vacuous(game.shape[1]))
        return bool(eg.check_admissible(game.A, found.strategy))

    return partial(eg.falsify, security_is_attained, samples=samples, jobs=1)


def plots(rounds: int) -> Job:
    both = learner("precise", 3)
    result = eg.play(eg.Game(ROCK_PAPER_SCISSORS), both, both, rounds)
    return lambda: eg.save_plot(eg.plot_play(result), "play.png")


def regions(rows: int) -> Job:
    return partial(eg.best_reply_regions, table(rows, 3))


def command(name: str, *options: str, size: int, rounds: int) -> Job:
    eg.write_game(game(size), "game.csv")
    return [name, "game.csv", "--rounds", str(rounds), *options]


def play_command(rounds: int) -> Job:
    options = "--row", "maximality", "--column", "maximin", "--certificate", "proof.json"
    return command("play", *options, size=6, rounds=rounds)


def fictitious_command(options: tuple[str, ...], runs: int) -> Job:
    """About n^2 rounds of rock-paper-scissors have n runs."""
    eg.write_game(eg.Game(ROCK_PAPER_SCISSORS), "game.csv")
    learners = "--row", "fictitious", "--column", "fictitious"
    return ["play", "game.csv", "--rounds", str(runs**2), *learners, *options]


def script_command(rounds: int) -> Job:
    return command("play", "--row", "pdm", "--column", "scripted:c1,c2*2", size=5, rounds=rounds)


def explore_command(rounds: int) -> Job:
    options = "--row", "maximality", "--column", "pdm", "--sometimes", "leave"
    return command("explore", *options, size=4, rounds=rounds)


def decide_command(options: int) -> Job:
    lines = (",".join(map(str, row)) + "\n" for row in table(options, 8))
    Path("options.csv").write_text("".join(lines))
    return ["decide", "options.csv", "--interval", "c1=0.1..0.3", "--certificate", "proof.json"]


def claims_command(samples: int) -> Job:
    return ["claims", eg.entries()[0].id, "--samples", str(samples), "--jobs", "1"]


SETS = ("intervals", "previsions", "hull")
LEARNERS: tuple[tuple[str, BehaviourRule], ...] = (
    ("intervals", "maximality"),
    ("vacuous", "maximality"),
    ("hull", "maximin"),
)
THEOREMS = (
    "check_empirical_beliefs",
    "check_near_best_replies",
    "check_repetition_limit",
    "check_frequency_equilibrium",
)

CORNERS = [
    Corner("vertices of points, 4 outcomes", 100, partial(hull_vertices, 4)),
    Corner("vertices of points, 12 outcomes", 50, partial(hull_vertices, 12)),
    Corner("inclusion of hulls, points", 50, hull_inclusion),
    Corner("inequalities of a hull, points", 50, hull_facets),
    Corner("set from previsions, outcomes", 20, partial(previsions, "previsions"), 64),
    *(Corner(f"IDM updates, {k}, outcomes", 20, partial(updates, k), 64) for k in SETS),
    Corner("likelihoods, observations", 100, likelihoods),
    *(
        Corner(f"{b} likelihood, {k}, outcomes", 20, partial(wide_likelihood, b, k == "doubles"))
        for b in ("lower", "upper")
        for k in ("fractions", "doubles")
    ),
    Corner("covariance of a table, vacuous, side", 3, partial(covariance, "vacuous"), 10),
    Corner("covariance of a table, intervals, side", 2, partial(covariance, "intervals"), 3),
    Corner("conditional prevision proved, intervals, outcomes", 200, conditioning, 640),
    Corner("infer from a CSV file, lines", 10**6, inference),
    Corner("ranking by win rates proved, side", 40, ranking, 126),
    Corner("polynomial expectation, degree", 2, expectations),
    *(Corner(f"best replies proved, {k}, side", 20, partial(replies, k), 64) for k in SETS),
    Corner("supports of best replies, side", 12, supports, 15),
    *(Corner(f"maximin proved, {k}, side", 20, partial(maximin, k), 64) for k in SETS),
    *(Corner(f"all criteria proved, {k}, options", 30, partial(decisions, k)) for k in SETS),
    *(
        Corner(f"history proved, {k} {rule}, rounds", 1000, partial(histories, k, rule))
        for k, rule in LEARNERS
    ),
    *(
        Corner(f"absorption proved, {k}, side", 30, partial(absorption, k), 100)
        for k in ("intervals", "vacuous", "hull")
    ),
    *(
        Corner(f"fictitious play, {ties} ties, rounds", 10**7, partial(fictitious_play, ties))
        for ties in ("lowest", "random")
    ),
    Corner("fictitious play, digits of a payoff", 30, long_payoffs),
    *(
        Corner(f"play against a script, {k}, rounds", 10**5, partial(against_script, k))
        for k in ("precise", "intervals")
    ),
    *(
        Corner(f"50 rounds of play, {k} {rule}, side", 30, partial(imprecise_play, k, rule), 100)
        for k, rule in LEARNERS
    ),
    Corner("general learner proved, rounds", 200, general_play),
    Corner("states of a million rounds, states", 100, statistics),
    *(Corner(f"{name}, side", 20, partial(theorem, name, "intervals"), 64) for name in THEOREMS),
    *(
        Corner(f"compatible strengths, {k}, rounds", 1000, partial(thresholds, k))
        for k in ("precise", "intervals")
    ),
    Corner("absorbing strengths, intervals, side", 20, absorbing_strengths, 64),
    *(
        Corner(f"weighted majority proved, {update}, rounds", 300, partial(experts, update))
        for update in ("power", "linear")
    ),
    Corner("weighted majority in a game, rounds", 1000, experts_game),
    Corner("explore 4x4, intervals, rounds", 70, partial(exploration, "intervals", 4), 120),
    Corner("explore 15x15, vacuous, rounds", 3, partial(exploration, "vacuous", 15), 4),
    Corner("falsify, samples", 200, falsifier),
    Corner("plot of play, rounds", 10**7, plots),
    Corner("best-reply regions, rows", 30, regions),
    Corner("command play, proved, rounds", 1000, play_command),
    Corner("command play, fictitious, runs", 10**5, partial(fictitious_command, ())),
    Corner("command play, fictitious, JSON, runs", 10**5, partial(fictitious_command, ("--json",))),
    Corner("command play, script, rounds", 10**5, script_command),
    Corner("command explore, rounds", 100, explore_command, 200),
    Corner("command decide, proved, options", 30, decide_command),
    Corner("command claims, samples", 100, claims_command),
]
