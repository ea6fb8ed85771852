"""The corners of games, linear programs, polytopes, oracles and audits.

A job that has a certificate also builds it, and has the checker accept it.
"""

import json
import math
import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import exactgame as eg
from benchmarks.corners import Corner, Job
from benchmarks.families import low_rank, poker, tournament
from benchmarks.minimax import random_game
from benchmarks.peers import Payoffs
from proofs_checks import verify

Table = Callable[[int], Payoffs]
Maker = Callable[[int], eg.Game]


def whole(n: int, seed: int = 0) -> Payoffs:
    return random_game(n, n, seed)


def fractions(n: int, seed: int = 0) -> Payoffs:
    return random_game(n, n, seed, range(1, 13))


def long_numbers(n: int, seed: int = 0) -> Payoffs:
    draw = random.Random(seed)
    return [[draw.randrange(10**30) for _ in range(n)] for _ in range(n)]


def ties(n: int, seed: int = 0) -> Payoffs:
    return [[entry % 3 - 1 for entry in row] for row in whole(n, seed)]


def tall(n: int, seed: int = 0) -> Payoffs:
    return random_game(n, 5, seed)


def zero_sum(table: Table) -> Maker:
    return lambda n: eg.Game(table(n))


def bimatrix(table: Callable[[int, int], Payoffs]) -> Maker:
    return lambda n: eg.Game(table(n, 0), table(n, 1))


def symmetric(payoff: Callable[[int, int, int], int]) -> Maker:
    def make(n: int) -> eg.Game:
        A = [[payoff(n, own, other) for other in range(n)] for own in range(n)]
        return eg.Game(A, list(zip(*A)))

    return make


travellers = symmetric(lambda _, a, b: min(a, b) + 2 * ((a < b) - (a > b)))
cournot = symmetric(lambda n, a, b: a * (n - a - b))


def program_arrays(n: int, denominators: Sequence[int] = ()) -> tuple[Any, ...]:
    """Dense, feasible at 0 and bounded."""
    c, b, *A = random_game(n + 2, n, 0, denominators)
    return c, [*A, [1] * n], [*(max(side, -side) + 1 for side in b), n]


def transport(n: int) -> eg.Program:
    """n sources and n sinks, with equal supplies and demands: sparse and highly degenerate."""
    costs = [max(cost, -cost) for row in whole(n) for cost in row]
    rows: list[dict[int, Any]] = [{i * n + j: 1 for j in range(n)} for i in range(n)]
    rows += [{i * n + j: 1 for i in range(n)} for j in range(n)]
    return eg.Program(costs, rows, [1] * 2 * n, [1] * 2 * n, [0] * n * n, [None] * n * n)


def ball(n: int, dimension: int) -> list[list[int]]:
    """Points near a sphere, so that nearly all are extreme."""
    draw = random.Random(n)
    points = [[draw.gauss(0, 1) for _ in range(dimension)] for _ in range(n)]
    return [[round(1000 * x / math.hypot(*point)) for x in point] for point in points]


def proved(solve: Callable[[Any], Any], make: Callable[[int], Any]) -> Callable[[int], Job]:
    def prepare(size: int) -> Job:
        problem = make(size)
        return lambda: verify(solve(problem).certificate)

    return prepare


def plain(work: Callable[[Any], object], make: Callable[[int], Any]) -> Callable[[int], Job]:
    return lambda size: partial(work, make(size))


def command(line: str, make: Callable[[int], Any], name: str) -> Callable[[int], Job]:
    def prepare(size: int) -> Job:
        problem = make(size)
        (eg.write_game if isinstance(problem, eg.Game) else eg.write_lp)(problem, name)
        verb, *rest = line.split()
        return [verb, name, *rest]

    return prepare


def even(size: int) -> list[Fraction]:
    return [Fraction(1, size)] * size


def check_even(game: eg.Game) -> Any:
    return eg.check_equilibrium(game, *map(even, game.shape))


def marks(game: eg.Game) -> list[bool]:
    return [component.admissible for component in eg.equilibria(game).components]


def hull(points: list[list[int]]) -> object:
    polytope = eg.Polytope.from_vertices(points)
    return polytope.vertices, polytope.inequalities


def intersection(normals: list[list[int]]) -> object:
    polytope = eg.Polytope.from_inequalities([(normal, 1000) for normal in normals])
    return polytope.vertices, polytope.inequalities


def symbolic(n: int) -> Job:
    import sympy

    x = sympy.symbols(f"x:{n}", nonnegative=True)
    c, A, b = program_arrays(n)
    cost, *forms = (sympy.Add(*(a * v for a, v in zip(row, x))) for row in (c, *A))
    relations = [form <= side for form, side in zip(forms, b)]
    return lambda: verify(eg.lpmin(cost, relations).certificate)


def floats(numbers: Any) -> list[float]:
    return [float(Fraction(number)) for number in numbers]


def audit_game(n: int) -> Job:
    solved = eg.minimax(eg.Game(fractions(n)))
    game, p, q = eg.Game(fractions(n)), floats(solved.row), floats(solved.column)
    return lambda: eg.audit(game, p, q, value=float(solved.value), tolerance=1e-9).exact


def audit_program(n: int) -> Job:
    solved = eg.linprog(*program_arrays(n))
    return lambda: eg.audit_lp(solved.program, floats(solved.x), tolerance=1e-9).exact


def audit_list(n: int) -> Job:
    game = bimatrix(ties)(n)
    answers = [(floats(found.row), floats(found.column)) for found in eg.equilibria(game)]
    return lambda: eg.audit_equilibria(game, answers, tolerance=1e-9).faults


def audit_command(kind: str, count: int) -> Job:
    cases = list(eg.oracle_cases(kind, count))
    answers = [{"id": case.id, **case.expected} for case in reversed(cases)]
    for name, lines in (("cases", [case.to_json() for case in cases]), ("answers", answers)):
        Path(name).write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return ["audit", "cases", "answers"]


def verify_command(n: int) -> Job:
    Path("proof.json").write_text(json.dumps(eg.minimax(eg.Game(fractions(n))).certificate))
    return ["verify", "proof.json"]


def oracle_command(options: str) -> Callable[[int], Job]:
    return lambda size: ["oracle", *options.format(size).split()]


def draws(count: int) -> Job:
    from hypothesis import given, settings

    from exactgame import testing

    @settings(max_examples=count, deadline=None, database=None, derandomize=True)
    @given(testing.games(zero_sum=True))
    def test(game: eg.Game) -> None:
        solved = eg.minimax(game)
        testing.assert_minimax(game, floats(solved.row), floats(solved.column), tolerance=1e-9)

    return test


weakly = partial(eg.eliminate_dominated, strict=False)

CORNERS = [
    Corner("minimax, n x n fractions", 30, proved(eg.minimax, zero_sum(fractions))),
    Corner("minimax, n x n of 30 digits", 15, proved(eg.minimax, zero_sum(long_numbers))),
    Corner("minimax, n x n of rank 10", 30, proved(eg.minimax, zero_sum(partial(low_rank, 10)))),
    Corner("minimax, n x 5", 2000, proved(eg.minimax, zero_sum(tall))),
    Corner("security_levels, n x n ties", 30, proved(eg.security_levels, bimatrix(ties))),
    Corner("optimal_strategies, fractions", 30, proved(eg.optimal_strategies, zero_sum(fractions))),
    Corner("optimal_strategies, ties", 30, proved(eg.optimal_strategies, zero_sum(ties))),
    Corner(
        "optimal_strategies, tournament", 30, proved(eg.optimal_strategies, zero_sum(tournament))
    ),
    Corner("check_equilibrium, fractions", 30, proved(check_even, bimatrix(fractions))),
    Corner(
        "check_admissible, fractions",
        20,
        proved(lambda U: eg.check_admissible(U, even(len(U))), fractions),
    ),
    Corner("check_dominated, fractions", 30, proved(lambda U: eg.check_dominated(U, 0), fractions)),
    Corner("eliminate_dominated, traveller's", 20, proved(eg.eliminate_dominated, travellers)),
    Corner("eliminate_dominated, weak, traveller's", 20, proved(weakly, travellers)),
    Corner(
        "eliminate_dominated, poker, cards", 4, proved(eg.eliminate_dominated, zero_sum(poker)), 5
    ),
    Corner("eliminate_dominated, Cournot", 30, proved(eg.eliminate_dominated, cournot)),
    Corner(
        "eliminate_dominated, fractions", 20, proved(eg.eliminate_dominated, bimatrix(fractions))
    ),
    Corner("eliminate_dominated, weak, ties", 20, proved(weakly, bimatrix(ties))),
    Corner("eliminate_dominated, n x 5", 300, proved(eg.eliminate_dominated, bimatrix(tall))),
    Corner("equilibria, fractions", 10, proved(eg.equilibria, bimatrix(fractions)), 13),
    Corner("equilibria, ties, with sets and marks", 8, plain(marks, bimatrix(ties)), 11),
    Corner("equilibria, n x 5", 30, proved(eg.equilibria, bimatrix(tall))),
    Corner("equilibria, Cournot", 20, proved(eg.equilibria, cournot)),
    Corner("one_equilibrium, fractions", 10, proved(eg.one_equilibrium, bimatrix(fractions))),
    Corner("one_equilibrium, traveller's", 20, proved(eg.one_equilibrium, travellers)),
    Corner("linprog, dense n x n", 30, proved(lambda a: eg.linprog(*a), program_arrays)),
    Corner(
        "linprog, dense fractions",
        20,
        proved(lambda a: eg.linprog(*a), lambda n: program_arrays(n, range(1, 13))),
    ),
    Corner("solve_lp, n x n assignment", 20, proved(eg.solve_lp, transport)),
    Corner("lpmin, dense n x n", 10, symbolic),
    Corner("Polytope, hull of n points in 3-D", 300, plain(hull, lambda n: ball(n, 3))),
    Corner("Polytope, n inequalities in 5-D", 60, plain(intersection, lambda n: ball(n, 5))),
    Corner("Polytope, n inequalities in 8-D", 40, plain(intersection, lambda n: ball(n, 8)), 80),
    Corner("audit and nearest solution, n x n", 20, audit_game),
    Corner("audit_lp and nearest solution, n x n", 20, audit_program),
    Corner("audit_equilibria, ties", 8, audit_list, 11),
    Corner("testing, n games drawn and judged", 100, draws),
    Corner("`solve`, n x n fractions", 30, command("solve", zero_sum(fractions), "game.csv")),
    Corner("`solve`, n x n assignment", 20, command("solve", transport, "program.mps")),
    Corner("`equilibria`, ties", 8, command("equilibria", bimatrix(ties), "game.nfg"), 11),
    Corner("`equilibria --one`", 10, command("equilibria --one", bimatrix(whole), "game.json")),
    Corner("`verify`, n x n fractions", 30, verify_command),
    Corner("`convert`, n x n game", 50, command("convert to.nfg", bimatrix(fractions), "game.csv")),
    Corner("`convert`, n x n assignment", 20, command("convert to.lp", transport, "program.mps")),
    Corner("`oracle`, n 5x5 programs", 200, oracle_command("lp --size 5 --count {}")),
    Corner("`oracle`, n 5x5 bimatrix games", 200, oracle_command("bimatrix --size 5 --count {}")),
    Corner("`oracle`, one n x n program", 10, oracle_command("lp --size {} --count 1")),
    Corner("`oracle`, one n x n game", 30, oracle_command("zero_sum --size {} --count 1")),
    Corner("`audit`, n programs", 100, partial(audit_command, "lp")),
    Corner("`audit`, n bimatrix games", 100, partial(audit_command, "bimatrix")),
]
