"""Claims that the solvers find all that the definitions allow, and no more, where rows tie.

A theorem about optimal strategies stays true of a solver that loses some of them, and small or
drawn tables seldom tell mixed rivals from pure ones. So these claims list tables that do.
"""

from itertools import compress, product

from exactgame import spaces
from exactgame.beliefs.replies.best_replies import maximal_strategies
from exactgame.beliefs.replies.maximin import maximin
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.claims.catalogue.qdc_decisions.choices import all_beliefs
from exactgame.claims.catalogue.qdc_decisions.definitions import (
    admissible_maximin_rows,
    at_points,
    is_admissible,
    mixture,
    secured,
    support,
)
from exactgame.claims.claim import claim
from exactgame.games.dominance.admissibility import check_admissible
from exactgame.matrices import Matrix
from exactgame.numbers import Vector
from exactgame.spaces import box

# All tie in column 0. A mixture of the first two dominates the third, though neither does alone,
# and the fourth dominates their even mixture, though it dominates neither.
_ROWS = ((1, 3, 0), (1, 0, 3), (1, 1, 1), (1, 2, 2))

TIED_PAYOFFS = box(
    spaces.one_of([Matrix.of(rows) for rows in product(_ROWS, repeat=3)]),
    spaces.payoffs(values=range(4)),
)


PRIORS = box(spaces.derived(all_beliefs), spaces.credal_sets("U"))


@claim(U=TIED_PAYOFFS, p=spaces.strategies("U", weights=box(1, 6)))
def rivals_may_be_mixed(U: Matrix, p: Vector) -> bool:
    """p is admissible, and maximal under near-ignorance, exactly if no mixture dominates it."""
    maximal = maximal_strategies(U, all_beliefs(U))
    return is_admissible(U, p) == check_admissible(U, p).holds == (p in maximal)


@claim(U=TIED_PAYOFFS, M=PRIORS)
def no_maximin_row_is_lost(U: Matrix, M: CredalSet) -> bool:
    """The vertices are optimal, and the admissible ones use every row that such an optimum can."""
    found, table = maximin(U, M), at_points(U, M)
    guarantees = {min(mixture(table, p)) for p in found.vertices}
    used = {row for p in compress(found.vertices, found.admissible) for row in support(p)}
    return guarantees == {found.value} == {secured(table)} and used == admissible_maximin_rows(U, M)
