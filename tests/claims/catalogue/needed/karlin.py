"""False neighbours of the theorems of Karlin's lecture."""

import sympy

import exactgame as eg
from exactgame import symbolic as sym
from exactgame.claims.catalogue.karlin import proofs
from tests.claims.catalogue.needed import drop, spoil


def with_a_pure_row(statement):
    """What the statement says to exist, but with p pure."""
    [exists] = [x for x in sympy.And.make_args(statement) if hasattr(x, "bound_symbols")]
    bound, body = exists.args
    return sym.exists(bound, body & (sympy.Eq(bound[0], 0) | sympy.Eq(bound[0], 1)))


def rows_must_mix(point):
    A = [[point[f"A_{i}_{j}"] for j in range(2)] for i in range(2)]
    return max(map(min, A)) < eg.minimax(eg.Game(A)).value


NEEDED = {
    "karlin.wlog-zero-sum-fixed": drop(proofs.rescaling_keeps_solutions, 1),
    "karlin.def3.1": drop(proofs.payoff_is_an_expectation, 0),
    "karlin.going-first": drop(proofs.going_first_is_no_better, 0),
    "karlin.pure-reply": drop(proofs.only_the_first_mover_must_mix, 0),
    "karlin.thm3.1": spoil(proofs.minimax_theorem, with_a_pure_row, confirm=rows_must_mix),
    "karlin.lp": spoil(proofs.programs_solve_the_game, with_a_pure_row, confirm=rows_must_mix),
    "karlin.sum-le-one-fixed": drop(proofs.relaxing_keeps_a_nonnegative_value, 0),
    "karlin.thm3.2": drop(proofs.solutions_are_the_equilibria, 1),
    "karlin.average-vs-value": drop(proofs.best_row_earns_the_value, 0),
    "karlin.linear-update": drop(proofs.linear_round, 3, part=1),
    "karlin.negative-gains-fixed": drop(proofs.shifted_round, 0),
    "karlin.long-run-value-fixed": drop(proofs.regret_bounds_the_mean_gain, 4),
}
