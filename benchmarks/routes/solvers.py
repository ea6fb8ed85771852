"""The routes of reading matrices, of linear programs and matrix games, and of polytopes."""

from fractions import Fraction
from functools import partial
from itertools import product
from math import inf
from random import Random
from unittest.mock import patch

import exactgame as eg
from benchmarks.routes import Route
from exactgame.lp.simplex.dense import maximize
from exactgame.polytopes.cones import extreme_rays


def table(height, width, low=-100, high=100):
    draw = Random(height * width)
    return [[draw.randint(low, high) for _ in range(width)] for _ in range(height)]


def value(rows):
    return lambda: eg.minimax(eg.Game(rows)).value


def random_game(height, width, largest=100):
    return lambda: value(table(height, width, -largest, largest))


def hilbert(size, sign):
    cells = range(size)
    return lambda: value([[Fraction(sign(i, j), i + j + 1) for j in cells] for i in cells])


def packing(height, width, sparsity=0):
    """A program in which all but one of `sparsity + 1` entries are about 0."""

    def prepare():
        rows = table(height, width, -99 * sparsity, 99)
        A = [[max(entry, 0) for entry in row] for row in rows]
        c = [-gain for gain in table(1, width, 1, 99)[0]]
        return lambda: eg.linprog(c, [*A, [1] * width], [1000] * (height + 1)).objective

    return prepare


def inner_program():
    A = table(6, 6, 1, 99)
    return lambda: Fraction((best := maximize([1] * 6, A, [1] * 6)).value, best.denominator)


def one_equilibrium():
    game = eg.Game(table(50, 50), table(50, 50, 0, 999))
    return lambda: eg.lemke_howson(game).row


def vertices(dimension, cuts):
    def prepare():
        normals = [(100, *row) for row in table(cuts, dimension)]
        return partial(extreme_rays, normals, dimension=dimension + 1)

    return prepare


def cross_polytope():
    normals = [(1, *signs) for signs in product((1, -1), repeat=9)]
    return partial(extreme_rays, normals, dimension=10)


def reading(cell):
    return lambda: partial(eg.Matrix.of, [list(map(cell, row)) for row in table(200, 200)])


def setting(name, replacement):
    return partial(patch, f"exactgame.{name}", replacement)


def declining(name):
    return setting(name, lambda *_: None)


# Each row: the route, the work, how it is prepared, and how the route is switched off.
ROUTES = [
    Route(
        "Fractions read by their slots",
        "200x200 hundredths",
        reading(lambda n: Fraction(n, 100)),
        declining("matrix_input.dense._from_fractions"),
    ),
    Route(
        "Each numeral read once",
        "200x200 numerals",
        reading(str),
        declining("matrix_input.dense._from_numerals"),
    ),
    Route(
        "Integer tableau for games",
        "5x5 game",
        random_game(5, 5),
        setting("lp.matrix_games.solve.TABLEAU_WORK", 0),
    ),
    Route(
        "Floating-point kernel",
        "40x40 game",
        random_game(40, 40),
        setting("lp.matrix_games.solve.TABLEAU_WORK", inf),
    ),
    Route(
        "First-order start",
        "500x500 game",
        random_game(500, 500),
        setting("lp.matrix_games.float_game.ROUGH_START_FROM", inf),
    ),
    Route(
        "Sifting of rows",
        "20000x10 game",
        random_game(20000, 10),
        setting("lp.matrix_games.float_game.LOPSIDED", inf),
    ),
    Route(
        "Fixed-point tableau",
        "Hilbert game, 40, signs by row",
        hilbert(40, lambda i, _: (-1) ** i),
        setting("lp.matrix_games.precise_game.ATTEMPTS", 0),
    ),
    Route(
        "Whole matrix as the kernel",
        "Hilbert game, 40, signs by cell",
        hilbert(40, lambda i, j: (-1) ** (i + j)),
        declining("lp.matrix_games.large_game._fades_out"),
    ),
    Route(
        "Lifting in words",
        "200x200 game",
        random_game(200, 200),
        declining("lp.linear.lifting._lift"),
    ),
    Route(
        "Lifting of long integers",
        "150x150 game, 20 digits",
        random_game(150, 150, 10**20),
        setting("lp.linear.lifting.LONG_LIFTING_FROM", inf),
    ),
    Route(
        "Dense core in FLINT",
        "Dense 150x150 program",
        packing(150, 150),
        lambda: patch.multiple(
            "exactgame.lp.linear.elimination", CORE_COST=inf, is_dense=lambda *_: False
        ),
    ),
    Route(
        "Sparse elimination",
        "400x400 program, 1% full",
        packing(400, 400, 99),
        lambda: patch.multiple(
            "exactgame.lp.linear.elimination",
            _take_singletons=lambda _: ([], []),
            is_dense=lambda *_: True,
        ),
    ),
    Route(
        "Integer tableau with bounds",
        "5x5 program",
        packing(5, 5),
        setting("lp.simplex.bounded.MOST_CELLS", 0),
    ),
    Route(
        "Integer tableau for inner programs",
        "6x6 program",
        inner_program,
        lambda: patch.multiple(
            "exactgame.lp.simplex.dense", FEW_CELLS=0, TABLEAU_WORK=0, HINT_PIVOTS=0
        ),
    ),
    Route(
        "Basis from HiGHS",
        "100x100 program, 10% full",
        packing(100, 100, 9),
        setting("lp.solve.COLD_VARIABLES", inf),
    ),
    Route(
        "Basis from a floating-point tableau",
        "Dense 300x300 program",
        packing(300, 300),
        setting("lp.hints.dense_basis.DENSE_ENTRIES", inf),
    ),
    Route(
        "Double description on arrays",
        "40 cuts in dimension 8",
        vertices(8, 40),
        setting("polytopes.cones._WORD_BITS", 0),
    ),
    Route(
        "Double description on the skeleton",
        "1,500 cuts in dimension 4",
        vertices(4, 1500),
        setting("polytopes.cones._MANY_RAYS", inf),
    ),
    Route(
        "Double description on bitsets",
        "Cross-polytope in dimension 9",
        cross_polytope,
        lambda: patch.multiple("exactgame.polytopes.cones", _MANY_RAYS=1, _CROWDED=0),
    ),
]
