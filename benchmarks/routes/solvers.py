"""The routes of reading matrices, of linear programs and matrix games, and of polytopes."""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import product
from math import inf
from random import Random
from unittest.mock import patch

import numpy as np

import exactgame as eg
from benchmarks.families import low_rank
from benchmarks.routes import Route
from exactgame.lp.linear.lifting import solve_sides
from exactgame.lp.linear.reconstruction import convergent_denominator
from exactgame.lp.linear.words import product_is_nonnegative
from exactgame.lp.matrix_games import large_game
from exactgame.lp.simplex.dense import maximize
from exactgame.polytopes.cones import extreme_rays


def table(height, width, low=-100, high=100):
    draw = Random(height * width)
    return [[draw.randint(low, high) for _ in range(width)] for _ in range(height)]


def value(rows):
    return lambda: eg.minimax(eg.Game(rows)).value


def random_game(height, width, largest=100):
    return lambda: value(table(height, width, -largest, largest))


def normal_draws(size):
    return np.random.default_rng(size).normal(size=(size, size))


def reading_decimals():
    return partial(eg.Matrix.of, [list(map(repr, row)) for row in normal_draws(200).tolist()])


def game_of_doubles(size):
    A = normal_draws(size)
    return lambda: eg.minimax(eg.Game(A, floats="binary")).value


def long_fraction(bits=14_000):
    draw, places = Random(0), 2 * bits + 100
    digits = (draw.getrandbits(bits) << places) // draw.getrandbits(bits)
    return partial(convergent_denominator, digits, places, 2)


def system_of_doubles(size=100):
    matrix, side = eg.Matrix.of(normal_draws(size), floats="binary").doubles, [1] * size
    return lambda: Fraction((found := solve_sides(matrix, side, side))[0][0], found[2])


def checking_a_saddle():
    payoffs = eg.Matrix.of(normal_draws(1500)[:150], floats="binary").doubles
    saddle, units = large_game.solve_large_game(payoffs), np.ones((150, 1), np.int64)
    return partial(large_game._is_optimal, payoffs, units, saddle)


def small_product():
    matrix, vector = np.array(table(20, 11, 0, 200)), table(1, 11, 0, 2**80)[0]
    return lambda: product_is_nonnegative(matrix, vector)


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


def blotto_in_doubles(troops=8, worths=(0.1, 0.2, 0.3, 0.4)):
    """Rounding breaks the ties of a degenerate game, by less than doubles can follow."""
    plans = [plan for plan in product(range(troops + 1), repeat=4) if sum(plan) == troops]

    def score(own, other):
        return sum(worth * ((x > y) - (x < y)) for worth, x, y in zip(worths, own, other))

    game = eg.Game([[score(own, other) for other in plans] for own in plans], floats="binary")
    return lambda: eg.minimax(game).value


def positive_program(size):
    """Like that of a game, its optimum uses a large share of the columns."""
    A = table(size, size, 1, 99)
    return lambda: eg.linprog([-1] * size, A, [1] * size).objective


def restarted_program(size=150):
    best = eg.linprog([-1] * size, table(size, size, 1, 99), [1] * size)
    return lambda: eg.solve_lp(best.program, start=best.basis).objective


def best_correlated(size=50):
    A, noise = np.random.default_rng(size).uniform(-100, 100, (2, size, size))
    game = eg.Game(A, (noise - A) / 2, floats="binary")
    return lambda: eg.correlated_equilibrium(game).value


def nearly_parallel_program(size=40):
    """Its entries differ only in digits that doubles lose."""
    A = [[10**20 + entry for entry in row] for row in table(size, size)]
    return lambda: eg.linprog([-1] * size, A, [1] * size).objective


def with_huge_entries(size, huge, share):
    draw = Random(1)
    return [[huge if draw.random() < share else x for x in row] for row in table(size, size, 1, 99)]


def big_m_program(size=60):
    A = with_huge_entries(size, 10**15, 0.05)
    return lambda: eg.linprog([-1] * size, A, [1] * size).objective


def compound_interest(periods=600):
    draw, links = Random(0), periods - 1
    rows = [{t: Fraction(draw.randint(900, 1100), 1000), t + 1: -1} for t in range(links)]
    bounds = [1] + [0] * links, [None] * periods
    program = eg.Program([1] * periods, rows, [0] * links, [0] * links, *bounds)
    return lambda: eg.solve_lp(program).x


def cournot(size=20):
    A = [[own * (size - own - other) for other in range(size)] for own in range(size)]
    game = eg.Game(A, symmetric=True)
    return lambda: eg.equilibria(game).pairs


def cube(size=11):
    cuts = [([s * (i == j) for j in range(size)], 1) for i in range(size) for s in (1, -1)]
    return lambda: eg.Polytope.from_inequalities(cuts).vertices


def optimal_sets():
    game = eg.Game(table(60, 60))
    return lambda: eg.optimal_strategies(game).row_vertices


def unbounded_set():
    cuts = [([-abs(first), *rest], 100) for first, *rest in table(50, 8)]

    def refused():
        with suppress(eg.InputError):
            return eg.Polytope.from_inequalities(cuts)

    return refused


def hull():
    points = table(1000, 4)
    return lambda: eg.Polytope.from_vertices(points).vertices


def written_array():
    return eg.Matrix.of(np.array(table(500, 500))).to_json


def transport(size=300, links=5):
    """Each source serves a few sinks, and loses a part of the load on the way."""
    draw = Random(size)
    arcs = [(i, (i + k * k) % size) for i in range(size) for k in range(links)]
    rows = [{} for _ in range(2 * size)]
    for arc, (source, sink) in enumerate(arcs):
        rows[source][arc], rows[size + sink][arc] = draw.randint(10, 15), 10
    gains = [draw.randint(1, 99) for _ in arcs]
    room = [draw.randint(50, 99) for _ in rows]
    ends = [0] * len(arcs), [None] * len(arcs)
    program = eg.Program(gains, rows, [None] * len(rows), room, *ends, maximise=True)
    return lambda: eg.solve_lp(program).objective


def all_equilibria(height, width):
    def prepare():
        game = eg.Game(table(height, width), table(height, width, 0, 999))
        return lambda: eg.equilibria(game).pairs

    return prepare


def coordination(size=15):
    game = eg.Game([[int(i == j) for j in range(size)] for i in range(size)], symmetric=True)
    return lambda: eg.equilibria(game).pairs


def complete_proof(size=15):
    found = eg.equilibria(eg.Game(table(size, size), table(size, size, 0, 999)))
    return lambda: found.complete_certificate["claim"]


def inner_program():
    A = table(6, 6, 1, 99)
    return lambda: Fraction((best := maximize([1] * 6, A, [1] * 6)).value, best.denominator)


def one_equilibrium():
    game = eg.Game(table(50, 50), table(50, 50, 0, 999))
    return lambda: [eg.one_equilibrium(game, label=k).row for k in range(5)]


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


ROUTES = [
    Route(
        "Fractions read by their slots",
        "200x200 hundredths",
        reading(lambda n: Fraction(n, 100)),
        declining("matrix_input.dense._from_fractions"),
    ),
    Route(
        "Floats read as a whole array",
        "200x200 normal draws",
        lambda: partial(eg.Matrix.of, normal_draws(200), floats="binary"),
        declining("matrix_input.floats.float_cells"),
    ),
    Route(
        "Rounded floats read without printing them",
        "200x200 draws, 4 places",
        lambda: partial(eg.Matrix.of, normal_draws(200).round(4), floats="decimal"),
        declining("matrix_input.floats._short_decimals"),
    ),
    Route(
        "Decimals read many at once",
        "200x200 numerals, 17 digits",
        reading_decimals,
        declining("matrix_input.dense.scaled_decimals"),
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
        "Packed equations",
        "10x10 game",
        random_game(10, 10),
        declining("lp.matrix_games.solve.solve_packed"),
    ),
    Route(
        "One gcd for a strategy",
        "400x400 game, 53 bits",
        random_game(400, 400, 2**53),
        setting("numbers._LONG_DENOMINATOR", inf),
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
        "Regular part of a start",
        "100x100 game, each strategy twice",
        lambda: value([row * 2 for row in table(100, 100, -100, 100)] * 2),
        setting("lp.matrix_games.float_game._regular_part", lambda _, *kernel: kernel),
    ),
    Route(
        "Low rank from a sample",
        "400x400 game of rank 10",
        lambda: value(np.array(low_rank(10, 400))),
        setting("lp.matrix_games.float_game.SAMPLE", inf),
    ),
    Route(
        "Small products without digits",
        "Signs of a 20x11 product, 80 bits",
        small_product,
        setting("lp.linear.words.FEW_WORDS", 0),
    ),
    Route(
        "Sifting of rows",
        "10x5000 game",
        random_game(10, 5000),
        setting("lp.matrix_games.float_game.LOPSIDED", inf),
    ),
    Route(
        "Fixed-point tableau",
        "Blotto, 8 troops, payoffs in doubles",
        blotto_in_doubles,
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
        "300x300 game, 30 digits",
        random_game(300, 300, 10**30),
        setting("lp.linear.lifting.LONG_LIFTING_FROM", inf),
    ),
    Route(
        "Lifting in words that wrap around",
        "System of 100x100 normal draws",
        system_of_doubles,
        setting("lp.linear.lifting.WIDE_BITS", 0),
    ),
    Route(
        "Long integers kept as doubles",
        "400x400 normal draws",
        lambda: game_of_doubles(400),
        setting("matrix_input.floats._KEPT_BITS", 0),
    ),
    Route(
        "Euclid's steps in batches",
        "A fraction of 14,000 bits",
        long_fraction,
        setting("lp.linear.reconstruction.BATCH_BITS", 10**6),
    ),
    Route(
        "Signs from leading digits",
        "Checking a 150x1500 game of normal draws",
        checking_a_saddle,
        setting("lp.linear.words.HEADS_FROM", inf),
    ),
    Route(
        "Dense core in FLINT",
        "Dense 150x150 program, from its basis",
        restarted_program,
        lambda: patch.multiple(
            "exactgame.lp.linear.elimination", CORE_COST=inf, is_dense=lambda *_: False
        ),
    ),
    Route(
        "Heavy cores lifted",
        "Best correlated equilibrium, 50x50 doubles",
        best_correlated,
        setting("lp.linear.lifted_block.HEAVY", inf),
    ),
    Route(
        "Sparse elimination",
        "Transport, 300 sources and 300 sinks",
        transport,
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
        "Kernel of a dense program",
        "Dense 300x300 program",
        partial(positive_program, 300),
        setting("lp.dense_rows.DENSE_ENTRIES", inf),
    ),
    Route(
        "First-order start for programs",
        "Dense 500x500 program",
        partial(positive_program, 500),
        setting("lp.hints.dense_basis.ROUGH_START_FROM", inf),
    ),
    Route(
        "Programs kept as matrices",
        "Dense 500x500 program",
        partial(positive_program, 500),
        declining("lp.dense_rows._looks_dense"),
    ),
    Route(
        "Lemke-Howson in floating point",
        "50x50 game, 5 labels",
        one_equilibrium,
        setting("games.nash.lemke_howson.FEW_CELLS", inf),
    ),
    Route(
        "Equilibria by cases",
        "All equilibria, 16x16",
        all_equilibria(16, 16),
        setting("games.nash.listing._FEW_VERTICES", 10**9),
    ),
    Route(
        "Equilibria from few vertices",
        "All equilibria, 4x200",
        all_equilibria(4, 200),
        declining("games.nash.listing.vertex_pairs"),
    ),
    Route(
        "Equilibria from more vertices",
        "All equilibria, 15x15 coordination",
        coordination,
        setting("games.nash.listing._EXACT_STEP", 0),
    ),
    Route(
        "Cases in batches",
        "Proof of all equilibria, 15x15",
        complete_proof,
        setting("games.nash.completeness._FEW_CELLS", inf),
    ),
    Route(
        "Equilibria from one polytope",
        "All equilibria, 8x40",
        all_equilibria(8, 40),
        setting("games.nash.vertex_pairs._LOPSIDED", inf),
    ),
    Route(
        "Equilibria from two polytopes",
        "All equilibria, 12x12",
        all_equilibria(12, 12),
        setting("games.nash.vertex_pairs._LOPSIDED", 0),
    ),
    Route(
        "Faces ruled out by FLINT",
        "All equilibria, 10x16",
        all_equilibria(10, 16),
        setting("games.nash.vertex_pairs._MANY_VERTICES", inf),
    ),
    Route(
        "Double description on arrays",
        "All equilibria, 12x12",
        all_equilibria(12, 12),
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
    Route(
        "Iterative refinement",
        "40x40 program, entries 10^20 + k",
        nearly_parallel_program,
        setting("lp.simplex.refinement.PATIENCE", 0),
    ),
    Route(
        "Refinement without outliers",
        "60x60 program with a big M",
        big_m_program,
        declining("lp.simplex.refinement._without_outliers"),
    ),
    Route(
        "Penalties cut down",
        "100x100 game with forbidden cells",
        lambda: value(with_huge_entries(100, -(10**15), 0.03)),
        setting("lp.matrix_games.large_game.PENALTY", inf),
    ),
    Route(
        "Fractions without a second gcd",
        "Compound interest, 600 periods",
        compound_interest,
        setting("lp.simplex.sparse.from_coprime", Fraction),
    ),
    Route(
        "Beaten strategies removed first",
        "All equilibria, Cournot with 20 quantities",
        cournot,
        setting("games.nash.listing._unbeaten", lambda U, own, opposing: own),
    ),
    Route(
        "Coordinates shared between vertices",
        "Cube in dimension 11",
        cube,
        setting("polytopes.points.lru_cache", lambda maxsize: lambda function: function),
    ),
    Route(
        "Null space of an optimal face",
        "All optima, 60x60",
        optimal_sets,
        setting("games.zero_sum.optimal_face.FEW_ROWS", inf),
    ),
    Route(
        "Unboundedness by a program",
        "50 cuts in dimension 8",
        unbounded_set,
        setting("polytopes.recession._MANY_VERTICES", inf),
    ),
    Route(
        "Incidence modulo a word",
        "Hull of 1,000 points in dimension 4",
        hull,
        setting("polytopes.redundancy._MANY_PRODUCTS", inf),
    ),
    Route(
        "Numerals from a table",
        "500x500 array written out",
        written_array,
        setting("matrices._CELLS_PER_VALUE", inf),
    ),
]
