"""The simplex method's one pivoting rule, apart from how a basis is stored.

Variables are numbered: a program's columns first, then one for each row.
"""

from collections.abc import Sequence
from typing import Any, Protocol

from exactgame.budget import checkpoint

# Dantzig's choice usually leaves a degenerate vertex within a few pivots, and Bland's is slow,
# so Bland's takes over only after this many pivots in a row that did not move.
PATIENCE = 30
# A tiny game is over within this many pivots, each hardly dearer than a look at the clock.
UNWATCHED = 4


class BasicSolution(Protocol):
    """A basis with its point. The numbers are exact: ints or FLINT rationals.

    While the point violates bounds, the objective is the sum of the violations (phase 1).
    """

    def improving(self) -> Sequence[tuple[Any, int]]:
        """(rate, variable) for each nonbasic variable whose move improves the objective."""

    def blocking(self, entering: int, /) -> Sequence[tuple[Any, Any, int]]:
        """(room, speed, variable) for each variable that meets a bound at step room / speed.

        Speeds are positive. The entering variable is listed if it has another bound.
        """

    def pivot(self, entering: int, leaving: int, /) -> None:
        """Exchange the two variables, or move to the other bound if they are the same."""


def improve(solution: BasicSolution) -> int | None:
    """Pivot until nothing improves; or return the variable that improves without end.

    Termination: a pivot that moves strictly improves the objective, so no earlier basis returns.
    A sequence of pivots that do not move ends under Bland's rule, which cannot cycle.
    """
    stalled = pivots = 0
    while candidates := solution.improving():
        if stalled < PATIENCE:
            entering = max(candidates)[1]
        else:
            entering = min(variable for _, variable in candidates)
        blocks = solution.blocking(entering)
        if not blocks:
            return entering
        least_room, least_speed, leaving = blocks[0]
        for room, speed, variable in blocks:
            excess = room * least_speed - least_room * speed
            if excess < 0 or (not excess and variable < leaving):
                least_room, least_speed, leaving = room, speed, variable
        solution.pivot(entering, leaving)
        stalled = 0 if least_room else stalled + 1
        pivots += 1
        if pivots > UNWATCHED:
            checkpoint("pivots", pivots)
    return None
