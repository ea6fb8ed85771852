"""The corners of symbolic proofs, inverse questions and games with a parameter."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import sympy

import exactgame as eg
from benchmarks.corners import Corner, Job
from benchmarks.corners_dynamics import game
from exactgame import symbolic as sym

C = sympy.Symbol("c", real=True)


def formulas(kind: str, size: int, seed: int) -> list[list[Any]]:
    """Payoffs that all move with the parameter, or with `cost` only those of one strategy."""
    rng = Random(seed)

    def number() -> Any:
        return sympy.Rational(rng.random() if kind == "doubles" else rng.randint(-99, 99))

    def slope(row: int) -> Any:
        return -100 * (row == 0) if kind == "cost" else number()

    return [[number() + slope(i) * C for _ in range(size)] for i in range(size)]


def value(kind: str, size: int) -> Job:
    return partial(sym.minimax, sym.Game(formulas(kind, size, 1)), sympy.Interval(0, 1))


def equilibria(kind: str, size: int) -> Job:
    family = sym.Game(formulas(kind, size, 1), formulas(kind, size, 2))
    return partial(sym.equilibria, family, sympy.Interval(0, 1))


def solve_command(size: int) -> Job:
    lines = (",".join(map(str, row)) + "\n" for row in formulas("whole", size, 1))
    Path("game.csv").write_text("".join(lines))
    return ["solve", "game.csv", "--parameter", "c", "--over", "[0, 1]"]


def maximin_is_best_reply(size: int) -> Any:
    U, p = sym.unknowns("U", size, size), sym.unknowns("p", size)
    M = [sym.unknowns(name, size) for name in "vw"]
    return sym.maximin(U, p, M) >> sym.best_reply(U, p, M)


def equilibrium_is_optimal(size: int) -> Any:
    G, p, q = sym.game(size, size, zero_sum=True), *(sym.unknowns(name, size) for name in "pq")
    return sym.equilibrium(G, p, q) >> sym.optimal_strategy(G.A, p)


def equilibrium_is_admissible(size: int) -> Any:
    """False."""
    G, p, q = sym.game(size, size), sym.unknowns("p", size), sym.unknowns("q", size)
    return sym.equilibrium(G, p, q) >> sym.admissible(G.A, p)


def largest_exceeds_mean(size: int) -> Any:
    x = sym.unknowns("x", size)
    return sympy.Max(*x, evaluate=False) * size >= sum(x)


def proof(statement: Callable[[int], Any], size: int) -> Job:
    return lambda: eg.prove(statement(size))


def exported(export: Callable[[Any], str], size: int) -> Job:
    return partial(export, eg.prove(maximin_is_best_reply(size)))


def explaining_priors(kind: str, rounds: int) -> Job:
    played, other = game(kind, 4), eg.FictitiousPlayer()
    history = eg.play(played, eg.Learner(eg.PDM(4, ["1/4"] * 4)), other, rounds)
    v = sym.unknowns("v", 4)
    return lambda: sym.maximize(v[0], sym.compatible(played, sym.Learner(4, [v]), other, history))


def explaining_games(best: bool, size: int, rounds: int) -> Job:
    player = eg.FictitiousPlayer()
    history = eg.play(game("doubles", size), player, player, rounds)
    G, margin = sym.game(size, size, zero_sum=True), sym.unknowns("margin")

    def job() -> object:
        explains = sym.compatible(G, player, player, history, margin=margin)
        conditions = [explains, *(abs(payoff) <= 1 for payoff in G.A)]
        return sym.maximize(margin, conditions) if best else sym.find([*conditions, margin > 0])

    return job


def an_equilibrium(size: int) -> Job:
    G, p, q = sym.Game(game("general", size)), sym.unknowns("p", size), sym.unknowns("q", size)
    return lambda: sym.find(sym.equilibrium(G, p, q))


def worst(player: Any, size: int, rounds: int) -> Job:
    G = sym.game(size, size, zero_sum=True)
    return partial(sym.worst_case, G, player, player, rounds, payoffs=(0, 1))


CORNERS = [
    *(
        Corner(f"parameter, value, {k}, side", 5, partial(value, k), 16)
        for k in ("whole", "doubles")
    ),
    *(
        Corner(f"parameter, equilibria, {kind}, side", 4, partial(equilibria, kind), large)
        for kind, large in (("whole", 8), ("doubles", 6), ("cost", 8))
    ),
    Corner("`solve --parameter`, side", 5, solve_command, 16),
    Corner("prove, maximin is a best reply, side", 2, partial(proof, maximin_is_best_reply), 6),
    Corner("prove, an equilibrium is optimal, side", 2, partial(proof, equilibrium_is_optimal), 6),
    Corner("refute, an equilibrium is admissible", 2, partial(proof, equilibrium_is_admissible), 6),
    Corner("prove, linear, unknowns", 6, partial(proof, largest_exceeds_mean)),
    Corner("Lean, theorem, side", 2, partial(exported, eg.to_lean), 6),
    Corner("SMT-LIB, theorem, side", 2, partial(exported, eg.to_smtlib), 6),
    Corner("maximize over priors, doubles, rounds", 100, partial(explaining_priors, "doubles")),
    Corner("maximize over 4x4 games, rounds", 100, partial(explaining_games, True, 4)),
    Corner("maximize over games, side", 3, lambda n: explaining_games(True, n, 100), 10),
    Corner("find a 4x4 game, rounds", 100, partial(explaining_games, False, 4)),
    Corner("find an equilibrium, side", 2, an_equilibrium, 6),
    Corner("worst 2x2 game, rounds", 10, partial(worst, eg.FictitiousPlayer(), 2), 20),
    Corner("worst 3x3 game, rounds", 4, partial(worst, eg.FictitiousPlayer(), 3), 6),
    Corner("worst 2x2 game, regret matching, rounds", 4, partial(worst, eg.RegretMatcher(), 2), 7),
]
