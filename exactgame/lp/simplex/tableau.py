"""A dense simplex tableau on integers, pivoted without fractions.

See Edmonds, "Systems of distinct representatives and linear algebra": every entry is a minor of
the first tableau, so the divisions are exact and the numbers stay as short as minors are.
"""


class Tableau:
    """Equations `denominator * x[basic[i]] + sum(row[j] * x[nonbasic[j]]) = row[-1]`.

    Variables are at least 0, and those in `fixed` must be 0. The denominator is positive.
    The last of the rows has the objective, to be maximised, in the place of a basic variable.
    """

    __slots__ = ("basic", "denominator", "feasible", "fixed", "nonbasic", "rows")

    def __init__(self, rows: list[list[int]], equalities: int = 0, feasible: bool = False) -> None:
        """Start from the slack basis. `feasible` promises that it violates no bound."""
        columns = len(rows[0]) - 1
        self.rows = rows
        self.denominator = 1
        self.nonbasic = list(range(columns))
        self.basic = list(range(columns, columns + len(rows) - 1))
        self.fixed = range(columns, columns + equalities)
        self.feasible = feasible

    def improving(self) -> list[tuple[int, int]]:
        """(rate, variable) for each variable that lessens the violations or, if none, gains."""
        costs = self.rows[-1] if self.feasible else self._phase_one_costs()
        fixed = self.fixed
        return [(-cost, v) for cost, v in zip(costs, self.nonbasic) if cost < 0 and v not in fixed]

    def _phase_one_costs(self) -> list[int]:
        violated = [
            row if row[-1] < 0 else [-entry for entry in row]
            for row, variable in zip(self.rows, self.basic)
            if row[-1] < 0 or (row[-1] and variable in self.fixed)
        ]
        if violated:
            return list(map(sum, zip(*violated)))
        self.feasible = True
        return self.rows[-1]

    def blocking(self, entering: int) -> list[tuple[int, int, int]]:
        """(room, speed, variable) for each basic variable that reaches 0 as `entering` grows."""
        j = self.nonbasic.index(entering)
        fixed = self.fixed
        blocks = [
            (row[-1], row[j], variable)
            for row, variable in zip(self.rows, self.basic)
            if row[j] > 0 and row[-1] >= 0
        ]
        if fixed or not self.feasible:
            blocks += [
                (-row[-1], -row[j], variable)
                for row, variable in zip(self.rows, self.basic)
                if row[j] < 0 and (row[-1] < 0 or (not row[-1] and variable in fixed))
            ]
        return blocks

    def lexicographic_leaving(self, entering: int) -> int:
        """The variable that would block first if the k-th bound were raised by epsilon ** k.

        There is no tie, so no basis is degenerate. The start is feasible, and something blocks.
        """
        rows, columns = self.rows, len(self.nonbasic)
        j = self.nonbasic.index(entering)

        def least(tied: list[int], k: int) -> list[int]:
            best = rows[tied[0]]
            for i in tied:
                if rows[i][k] * best[j] < best[k] * rows[i][j]:
                    best = rows[i]
            return [i for i in tied if rows[i][k] * best[j] == best[k] * rows[i][j]]

        tied = least([i for i in range(len(self.basic)) if rows[i][j] > 0], -1)
        slack = columns
        while len(tied) > 1:
            if slack in self.nonbasic:
                tied = least(tied, self.nonbasic.index(slack))
            else:
                tied = [i for i in tied if self.basic[i] != slack]
            slack += 1
        return self.basic[tied[0]]

    def pivot(self, entering: int, leaving: int) -> None:
        """Exchange a nonbasic variable with a basic one whose equation mentions it."""
        rows, old = self.rows, self.denominator
        i, j = self.basic.index(leaving), self.nonbasic.index(entering)
        self.basic[i], self.nonbasic[j] = entering, leaving
        pivot_row = rows[i]
        new, pivot_row[j] = pivot_row[j], old
        if new < 0:
            new = -new
            pivot_row = rows[i] = [-entry for entry in pivot_row]
        for k, row in enumerate(rows):
            if k != i:
                # Column j passes to the leaving variable, which no other equation mentioned.
                factor, row[j] = row[j], 0
                rows[k] = [(a * new - factor * b) // old for a, b in zip(row, pivot_row)]
        self.denominator = new

    def solution(self) -> tuple[list[int], list[int]]:
        """Numerators of the columns' values and of the rows' multipliers."""
        columns = len(self.nonbasic)
        primal, dual = [0] * columns, [0] * len(self.basic)
        for variable, row in zip(self.basic, self.rows):
            if variable < columns:
                primal[variable] = row[-1]
        for variable, cost in zip(self.nonbasic, self.rows[-1]):
            if variable >= columns:
                dual[variable - columns] = cost
        return primal, dual
