"""A restricted game whose rows are shifted again and again, solved from the last basis."""

from collections.abc import Sequence
from copy import copy
from itertools import compress

from exactgame.beliefs.sets.constraints import Constraints, is_large
from exactgame.budget import checkpoint
from exactgame.lp.simplex.pivoting import improve
from exactgame.lp.simplex.tableau import Tableau
from exactgame.matrix_input import Rows
from exactgame.numbers import dot

# A walk that is not over after this many pivots is taken to be a long one.
NEAR = 12


class _Briefly:
    """A tableau that stops improving after a few pivots."""

    def __init__(self, tableau: Tableau) -> None:
        self._tableau, self._left = tableau, NEAR
        self.blocking, self.pivot = tableau.blocking, tableau.pivot

    def improving(self) -> list[tuple[int, int]]:
        self._left -= 1
        return self._tableau.improving() if self._left >= 0 else []


class MovingGame:
    """Maximise, over mixtures p, the least of p G w over the allowed beliefs w, plus p . shift.

    By duality that least payoff is the greatest z with z <= p G - m C for some m >= 0. The shift
    enters the objective only, so every basis stays feasible, and its reduced costs are linear in
    the shift. The variables are p, z, m, and then a slack for each column of G.
    """

    def __init__(self, rows: Rows, constraints: Constraints) -> None:
        self.size = len(rows)
        self._rows, self._constraints = rows, constraints
        # With positive payoffs z is positive too, and need not be a free variable.
        self._lift = 1 - min(map(min, rows))
        lifted = [[payoff + self._lift for payoff in row] for row in rows]
        self._floor, self._scale, slack, walls, limits = constraints.above_floor
        prices = [-limit for limit in limits]
        self._unshifted = [*(dot(row, self._floor) for row in lifted), slack, *prices]
        equations = [
            [*(-payoff for payoff in column), 1, *(-wall[k] for wall in walls), 0]
            for k, column in enumerate(zip(*lifted))
        ]
        width = len(self._unshifted)
        equations += [[1] * self.size + [0] * (width - self.size) + [1], [0] * (width + 1)]
        self._first = tableau = Tableau(equations, feasible=True)
        # Start at the first row. The weights sum to 1 exactly, so that equation's slack is dropped.
        tableau.pivot(0, tableau.basic[-1])
        for row in [*tableau.rows, tableau.nonbasic]:
            del row[0]
        self._tableau = _copied(tableau)

    def copy(self) -> "MovingGame":
        twin = copy(self)
        twin._tableau = _copied(self._tableau)
        return twin

    def solve(self, shift: Sequence[int]) -> None:
        objective = self._unshifted.copy()
        for row, add in enumerate(shift):
            objective[row] += self._scale * add
        self._tableau.rows[-1] = self._priced(objective)
        if is_large(self._rows):
            improve(_Briefly(self._tableau))
            if not self._tableau.improving():
                return
            self._restart(shift)
            self._tableau.rows[-1] = self._priced(objective)
        improve(self._tableau)

    def _restart(self, shift: Sequence[int]) -> None:
        """Pivot straight to the basis that a fresh solution suggests. It may need repair."""
        shifted = [[payoff + add for payoff in row] for row, add in zip(self._rows, shift)]
        _, _, plan, belief = solution = self._constraints.solve(shifted)
        mass, width = sum(belief), len(self._unshifted)
        above = [self._scale * weight - mass * low for weight, low in zip(belief, self._floor)]
        binding = self._constraints.binding(solution)
        entering = [*compress(range(self.size + 1, width), binding), self.size, *plan.support]
        leaving = {width + k for k, weight in enumerate(above) if weight} | {0}.difference(entering)
        self._tableau = tableau = _copied(self._first)
        for done, variable in enumerate(filter(None, entering)):
            checkpoint("pivots", done)
            j = tableau.nonbasic.index(variable)
            for other, row in zip(tableau.basic, tableau.rows):
                if other in leaving and row[j]:
                    tableau.pivot(variable, other)
                    break
        tableau.feasible = False

    def rates(self, step: Sequence[int]) -> list[int]:
        """What adding `step` to the shift adds to `costs`, for as long as the basis is kept."""
        return self._priced([self._scale * add for add in step])

    def advance(self, rates: Sequence[int], times: int) -> bool:
        """Take the step with these rates so many times. If this is false, `solve` must follow."""
        rows = self._tableau.rows
        rows[-1] = costs = [cost + times * rate for cost, rate in zip(rows[-1], rates)]
        return min(costs[:-1]) >= 0

    def _priced(self, objective: Sequence[int]) -> list[int]:
        """The tableau's last row for an objective in the first variables."""
        tableau, width = self._tableau, len(objective)
        factor = -tableau.denominator
        priced = [factor * objective[v] if v < width else 0 for v in tableau.nonbasic] + [0]
        for variable, row in zip(tableau.basic, tableau.rows):
            if variable < width and (gain := objective[variable]):
                priced = [total + gain * entry for total, entry in zip(priced, row)]
        return priced

    @property
    def costs(self) -> list[int]:
        """The reduced cost of each nonbasic variable."""
        return self._tableau.rows[-1][:-1]

    @property
    def value(self) -> int:
        """The value times `unit`. The last of the `rates` is its rate."""
        return self._tableau.rows[-1][-1] - self._lift * self.unit

    @property
    def unit(self) -> int:
        return self._scale * self._tableau.denominator

    def mixture(self) -> dict[int, int]:
        """The positive weights of an optimal mixture. They sum to `unit`."""
        tableau = self._tableau
        pairs = zip(tableau.basic, tableau.rows)
        return {a: self._scale * row[-1] for a, row in pairs if a < self.size and row[-1]}

    def belief(self) -> list[int]:
        """Unnormalised weights at which no row earns more than the value."""
        tableau, first = self._tableau, len(self._unshifted)
        weights = [tableau.denominator * low for low in self._floor]
        for variable, cost in zip(tableau.nonbasic, tableau.rows[-1]):
            if variable >= first:
                weights[variable - first] += cost
        return weights

    def face(self) -> frozenset[int]:
        """The variables whose being 0 defines the set of all optima."""
        return frozenset(compress(self._tableau.nonbasic, self.costs))


def _copied(tableau: Tableau) -> Tableau:
    twin = copy(tableau)
    twin.rows = [row.copy() for row in tableau.rows]
    twin.basic, twin.nonbasic = tableau.basic.copy(), tableau.nonbasic.copy()
    return twin
