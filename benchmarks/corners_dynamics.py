"""The corners of learning rules, worst cases, all rounds, self-play and complete proofs."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

import exactgame as eg
import proofs_checks
from benchmarks.corners import Corner, Job
from benchmarks.corners_learning import beliefs, learner, proved, table

Task = Callable[[int], Job]


def doubles(size: int, seed: int = 0) -> list[list[float]]:
    rng = Random(seed)
    return [[rng.gauss(0, 1) for _ in range(size)] for _ in range(size)]


def game(kind: str, size: int) -> eg.Game:
    """Play does not settle in the zero-sum games, and `ties` gives it many choices."""
    if kind == "doubles":
        return eg.Game(doubles(size, 4), floats="binary")
    if kind == "fractions":
        return eg.Game(table(size, size, 1))
    if kind == "general":
        return eg.Game(doubles(size, 4), doubles(size, 5), floats="binary")
    rng = Random(3)
    return eg.Game([[rng.randint(-1, 1) for _ in range(size)] for _ in range(size)])


class Satisficer(eg.LearningRule):
    def start(self, U: Any) -> Any:
        return None

    def playable(self, U: Any, state: Any) -> Any:
        return range(len(U)) if state is None else [state]

    def after(self, U: Any, state: Any, own: int, opposing: int) -> Any:
        return own if U[own][opposing] > 0 else None


RULES: dict[str, Callable[[int], eg.LearningRule]] = {
    "fictitious": lambda _: eg.FictitiousPlayer(opening=None),
    "memory": lambda _: eg.FictitiousPlayer(memory=20),
    "discount": lambda _: eg.FictitiousPlayer(discount="0.99"),
    "regret": lambda _: eg.RegretMatcher(),
    "regret plus": lambda _: eg.RegretMatcher(plus=True),
    "intervals": partial(learner, "intervals"),
    "own rule": lambda _: Satisficer(),
}


def meeting(rule: str, kind: str, size: int) -> tuple[eg.Game, Any, Any]:
    return game(kind, size), RULES[rule](size), RULES[rule](size)


def playing(rule: str, order: Any, rounds: int) -> Job:
    players = meeting(rule, "doubles", 8)

    def job() -> object:
        played = eg.play(*players, rounds, ties="random", seed=1, order=order)
        return played.certificate and proved(played)

    return job


def checking(rule: str, rounds: int) -> Job:
    players = meeting(rule, "fractions", 8)
    history = list(eg.play(*players, rounds, ties="random", seed=1))
    return lambda: eg.check_history(*players, history)


def counting(rule: str, kind: str, order: Any, rounds: int) -> Job:
    return partial(eg.count_histories, *meeting(rule, kind, 4), rounds, order=order)


def worst(rule: str, kind: str, of: Any, order: Any, rounds: int) -> Job:
    return partial(eg.worst_case, *meeting(rule, kind, 4), rounds, of, order=order)


def long_run(rule: str, kind: str, size: int) -> Job:
    return partial(eg.long_run, *meeting(rule, kind, size))


def self_play(rule: Any, size: int, rounds: int) -> Job:
    played = game("doubles", size)
    return lambda: eg.self_play(played, rule, rounds).last.gap


def audited(rounds: int) -> Job:
    run = eg.self_play(game("doubles", 5), eg.MultiplicativeWeights(eta="1/10"), rounds)
    sides = ([[float(x) for x in p] for p in run.mixtures(side)] for side in ("row", "column"))
    return partial(eg.audit_self_play, run, *sides)


def complete(prepare: Task, size: int) -> Job:
    job: Any = prepare(size)
    return lambda: proofs_checks.verify(job().complete_certificate)


def never(rounds: int) -> Job:
    event = eg.Never(eg.CountReaches("row", 0, rounds))
    return partial(eg.check_property, *meeting("intervals", "fractions", 4), rounds, event)


def strengths(rounds: int) -> Job:
    players = meeting("intervals", "doubles", 5)
    history = eg.play(*players, rounds)
    return lambda: proofs_checks.verify(eg.strengths_certificate(*players, history))


def of_game(function: Callable[[eg.Game], object], kind: str, size: int) -> Job:
    return partial(function, game(kind, size))


def potential(ordinal: bool, size: int) -> Job:
    common = doubles(size)
    return partial(eg.check_potential, eg.Game(common, common, floats="binary"), ordinal=ordinal)


def relabelled(size: int) -> Job:
    rng = Random(0)
    A = [[rng.randrange(2) for _ in range(size)] for _ in range(size)]
    order = rng.sample(range(size), size)
    both = [[row[j] for j in order] for row in A], [[A[j][i] for j in order] for i in range(size)]
    return partial(eg.check_symmetric, eg.Game(*both), up_to_relabelling=True)


def product(size: int) -> Job:
    M = beliefs("intervals", size)
    gamble = [Fraction(x) for row in doubles(size) for x in row]
    return lambda: M.strong_product(M).lower(gamble)


def masses(size: int) -> Job:
    rng = Random(0)
    events = {frozenset(rng.sample(range(size), 3)) for _ in range(5 * size)}
    given = dict.fromkeys(events, Fraction(1, len(events)))
    return lambda: eg.CredalSet.from_masses(given).lower(table(1, size)[0])


def exported(prepare: Task, size: int) -> Job:
    job: Any = prepare(size)
    return partial(eg.to_lean, job().certificate)


def fictitious(rounds: int) -> Job:
    return partial(eg.play, *meeting("fictitious", "doubles", 8), rounds)


def command(line: str, kind: str, side: int, size: int) -> Job:
    """The `size` fills the line's braces. Without any, it is the game's side."""
    eg.write_game(game(kind, side or size), "game.csv")
    name, *options = line.format(size).split()
    return [name, "game.csv", *options]


SAME, TURNS = "simultaneous", "alternating"
UPDATES = {
    "exponential": eg.MultiplicativeWeights(eta="1/10"),
    "optimistic": eg.MultiplicativeWeights(eta="1/10", update="linear", optimistic=True),
    "regret plus": eg.RegretMatcher(plus=True),
}
CORNERS = [
    *(Corner(f"play proved, {r}, rounds", 2000, partial(playing, r, SAME)) for r in [*RULES][1:]),
    Corner("play proved, alternating, rounds", 10**7, partial(playing, "fictitious", TURNS)),
    *(Corner(f"check, {r}, rounds", 2000, partial(checking, r)) for r in ("discount", "regret")),
    *(
        Corner(
            f"count, {rule}, {kind}, {order}, rounds", n, partial(counting, rule, kind, order), N
        )
        for rule, kind, order, n, N in (
            ("intervals", "doubles", SAME, 50, 100),
            ("intervals", "doubles", TURNS, 50, 100),
            ("fictitious", "ties", TURNS, 100, 300),
            ("regret", "ties", SAME, 10, 16),
            ("memory", "ties", SAME, 15, 25),
        )
    ),
    *(
        Corner(f"worst {of}, {rule}, {order}, rounds", n, partial(worst, rule, kind, of, order), N)
        for rule, kind, of, order, n, N in (
            ("fictitious", "doubles", "gap", SAME, 1000, None),
            ("fictitious", "ties", "gap", TURNS, 100, 300),
            ("fictitious", "ties", "swap_regret", SAME, 20, 40),
            ("intervals", "doubles", "gap", SAME, 30, 60),
            ("regret", "fractions", "regret", SAME, 8, 12),
        )
    ),
    *(
        Corner(f"long run, {rule}, {kind}, side", 3, partial(long_run, rule, kind), 10)
        for rule, kind in (
            ("fictitious", "general"),
            ("fictitious", "fractions"),
            ("regret", "general"),
            ("intervals", "general"),
        )
    ),
    *(
        Corner(f"self-play, {k}, rounds", 1000, partial(self_play, r, 5))
        for k, r in UPDATES.items()
    ),
    Corner("self-play, side", 30, lambda n: self_play(UPDATES["exponential"], n, 300), 100),
    Corner("self-play audited, rounds", 1000, audited),
    Corner("complete exploration, rounds", 15, partial(complete, never), 30),
    Corner(
        "complete worst case, rounds",
        10,
        partial(complete, partial(worst, "fictitious", "ties", "gap", SAME)),
        16,
    ),
    Corner(
        "complete equilibria, side",
        8,
        partial(complete, partial(of_game, eg.equilibria, "general")),
        11,
    ),
    Corner(
        "complete vertices, intervals, outcomes",
        6,
        partial(complete, lambda n: partial(beliefs, "intervals", n)),
        9,
    ),
    Corner("strengths proved, rounds", 1000, strengths),
    Corner("exact potential, side", 100, partial(potential, False), 320),
    Corner("ordinal potential, side", 100, partial(potential, True), 320),
    Corner("symmetric up to relabelling, side", 100, relabelled, 320),
    Corner("non-degenerate, side", 8, partial(of_game, eg.check_nondegenerate, "general"), 11),
    Corner("correlated, side", 10, partial(of_game, eg.correlated_equilibrium, "general"), 32),
    Corner("even strategy, side", 40, partial(of_game, partial(eg.minimax, select="even"), "ties")),
    Corner("strong product, outcomes", 5, product, 8),
    Corner("set from masses, outcomes", 20, masses),
    Corner(
        "Lean, minimax, side", 30, partial(exported, partial(of_game, eg.minimax, "doubles")), 100
    ),
    Corner("Lean, history, rounds", 10**5, partial(exported, fictitious), 10**7),
    *(
        Corner(f"`{line.format('N')}`", size, partial(command, line, kind, side), large)
        for line, kind, side, size, large in (
            ("long-run", "general", 0, 3, 10),
            ("worst-case --rounds {}", "doubles", 4, 100, None),
            ("explore --rounds {} --order alternating --row maximality", "ties", 4, 30, 60),
            (
                "play --rounds {} --row regret --column regret --ties random",
                "doubles",
                8,
                2000,
                None,
            ),
            ("correlated", "general", 0, 5, 16),
            ("equilibria --certificate proof.json", "general", 0, 8, 11),
            ("solve --vertices", "ties", 0, 10, 32),
        )
    ),
]
