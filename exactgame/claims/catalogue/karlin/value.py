"""Claims about the value of a zero-sum game. U is the row player's payoffs."""

from fractions import Fraction
from itertools import chain, product

from exactgame import spaces
from exactgame.beliefs.criteria.decide import decide
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.claims.catalogue.qdc_decisions.definitions import (
    centre,
    earnings,
    expectation,
    first_mover,
    mixture,
    secured,
)
from exactgame.claims.claim import claim
from exactgame.games.game import Game
from exactgame.games.nash.equilibrium import check_equilibrium
from exactgame.games.zero_sum.minimax import minimax
from exactgame.games.zero_sum.solution_sets import optimal_strategies
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, show
from exactgame.spaces import box
from exactgame.verdicts.evidence import Evidence

_VALUES = box((-1, 0, 1), (*range(-6, 7), "1/2", "-1/3"))
_SIDE = box((1, 2), (1, 4))
_U = spaces.payoffs(_SIDE, _SIDE, _VALUES)
_UNLABELLED = spaces.payoffs(values=_VALUES, up_to_relabelling=True)
_P, _Q = spaces.strategies("U"), spaces.beliefs("U")
_POSITIVE = box((1, 2), (1, 2, 3, 10, "1/2", "2/7"))
_CONSTANTS = spaces.integers(box(0, -5), box(1, 5))


def row_program(U: Matrix) -> Vector:
    """The optimal (p, A)."""
    return first_mover(U).x


def column_program(U: Matrix) -> Vector:
    """The optimal (q, B)."""
    *q, negated = first_mover(-U.transposed()).x
    return (*q, -negated)


def going_first(U: Matrix) -> Fraction:
    return row_program(U)[-1]


def going_second(U: Matrix) -> Fraction:
    return column_program(U)[-1]


def best_pure_reply(U: Matrix, q: Vector) -> Fraction:
    return max(earnings(U, q))


@claim(
    U=_U,
    factor=spaces.one_of([1, 2, -1, -2, Fraction(1, 2), Fraction(-1, 2)]),
    shift=_CONSTANTS,
    total=_CONSTANTS,
)
def rescaling_keeps_solutions(U: Matrix, factor: Fraction, shift: int, total: int) -> Evidence:
    """A solution of U is an equilibrium of factor U + shift, where the payoffs sum to total."""
    solution = minimax(Game(U))
    A = [[factor * x + shift for x in row] for row in U]
    rescaled = Game(A, [[total - x for x in row] for row in A])
    kept = check_equilibrium(rescaled, solution.row, solution.column)
    return Evidence(kept, solution, kept)


positive_rescaling_keeps_solutions = rescaling_keeps_solutions.vary(
    factor=spaces.strengths(_POSITIVE)
)


@claim(U=_UNLABELLED, p=_P, q=_Q)
def payoff_is_an_expectation(U: Matrix, p: Vector, q: Vector) -> bool:
    """The double sum lies among the payoffs, and is the prevision of pU under q and Uq under p."""
    total = sum(p[i] * q[j] * x for i, row in enumerate(U) for j, x in enumerate(row))
    if not min(chain(*U)) <= total <= max(chain(*U)):
        return False
    return total == CredalSet([q]).lower(mixture(U, p)) == expectation(earnings(U, q), p)


@claim(U=_UNLABELLED, p=_P, q=_Q)
def going_first_is_no_better(U: Matrix, p: Vector, q: Vector) -> bool:
    """min(pU) <= max(Uq)."""
    return min(mixture(U, p)) <= max(earnings(U, q))


@claim(U=_U, q=_Q, earned=spaces.derived(best_pure_reply))
def second_mover_can_be_pure(U: Matrix, q: Vector, earned: Fraction) -> bool:
    """Against q, no mixture earns more than the best row."""
    return earned == secured([[x] for x in earnings(U, q)])


@claim(U=_U, exists=True)
def first_mover_may_need_to_mix(U: Matrix) -> Evidence:
    """No row secures the value."""
    mixed, unmixed = minimax(Game(U)), decide(U, CredalSet.vacuous(U.shape[1]), "maximin")
    best = max(map(min, U))
    note = f"a row secures {show(best)}, and a mixture {show(mixed.value)}"
    return Evidence(best < mixed.value, mixed, unmixed, note=note)


@claim(U=_U, first=spaces.derived(going_first), second=spaces.derived(going_second))
def minimax_theorem(U: Matrix, first: Fraction, second: Fraction) -> Evidence:
    """The two programs, solved apart, have the same optimum: the certified value."""
    solution = minimax(Game(U))
    return Evidence(first == second == solution.value, solution)


@claim(U=_U, row=spaces.derived(row_program), column=spaces.derived(column_program))
def programs_solve_the_game(U: Matrix, row: Vector, column: Vector) -> Evidence:
    """With the optima (p, A) and (q, B): min(pU) = A = the value = B = max(Uq)."""
    (*p, A), (*q, B), solution = row, column, minimax(Game(U))
    return Evidence(min(mixture(U, p)) == A == solution.value == B == max(earnings(U, q)), solution)


@claim(U=_U)
def relaxing_changes_nothing(U: Matrix) -> Evidence:
    """The row player's program has the same optimum with sum(p) <= 1 as with sum(p) = 1."""
    exact, relaxed = first_mover(U), first_mover(U, "<= 1")
    note = f"the optimum is {show(-exact.objective)}, and {show(-relaxed.objective)} if relaxed"
    return Evidence(exact.objective == relaxed.objective, exact, relaxed, note=note)


def _value_is_not_negative(U: Matrix) -> bool:
    return minimax(Game(U)).value >= 0


relaxing_keeps_a_nonnegative_value = relaxing_changes_nothing.vary(premise=_value_is_not_negative)


@claim(
    game=spaces.games(zero_sum=True, up_to_relabelling=True),
    p=spaces.strategies("row", weights=box(1, 6)),
    q=spaces.strategies("column", weights=box(1, 6)),
)
def solutions_are_the_equilibria(game: Game, p: Vector, q: Vector) -> Evidence:
    """Two strategies both attain the value exactly if they are an equilibrium.

    A drawn pair seldom is one, so the optimal vertices and their centres are paired up too.
    """
    solutions = optimal_strategies(Game(game.A))
    rows = p, centre(solutions.row_vertices), *solutions.row_vertices
    columns = q, centre(solutions.column_vertices), *solutions.column_vertices
    secures = {x: min(mixture(game.A, x)) == solutions.value for x in rows}
    concedes = {y: max(earnings(game.A, y)) == solutions.value for y in columns}
    for x, y in product(secures, concedes):
        stable = check_equilibrium(game, x, y)
        if stable.holds != (secures[x] and concedes[y]):
            return Evidence(False, solutions, stable)
    return Evidence(True, solutions)
