"""Whether a credal set has a member, when its certificate lists none.

Only a history in which a learner makes no legal move can list none. The simplex method proposes a
member, and the set checks it like any listed belief, so no acceptance rests on that method.
"""

from fractions import Fraction

from proofs_checks.algebra import show
from proofs_checks.beliefs.credal import CredalSet
from proofs_checks.reading import Field, Matrix, Vector


def require_member(credal_set: CredalSet, where: Field) -> None:
    weights = _heaviest(credal_set.constraints.rows, credal_set.size)
    where.require(any(weights), "the credal set is empty")
    credal_set.member(Field(list(map(show, weights)), where.place))


def _heaviest(C: list[list[int]], size: int) -> Vector:
    """Maximise sum(w) over w >= 0 with C w >= 0 and sum(w) <= 1, by Bland's rule.

    Row i writes the variable `basic[i]` in terms of the `free` ones, with a constant last. The
    variables are w, then C w, then 1 - sum(w). That is minimised, so it ends the search by leaving.
    """
    rows = [list(map(Fraction, row)) for row in [*([*c, 0] for c in C), [-1] * size + [1]]]
    free, basic = list(range(size)), list(range(size, size + len(rows)))
    while improving := [j for j in range(size) if rows[-1][j] < 0]:
        j = min(improving, key=free.__getitem__)
        # Until the last row leaves, every other constant is 0, so any of them blocks first.
        blocking = [i for i in range(len(C)) if rows[i][j] < 0]
        i = min(blocking, key=basic.__getitem__, default=len(C))
        _pivot(rows, i, j)
        basic[i], free[j] = free[j], basic[i]
        if i == len(C):
            break
    values = {variable: row[-1] for variable, row in zip(basic, rows)}
    return [values.get(variable, Fraction(0)) for variable in range(size)]


def _pivot(rows: Matrix, i: int, j: int) -> None:
    """Solve row i for the variable of column j, and substitute it in the others."""
    pivot = rows[i][j]
    solved = [-x / pivot for x in rows[i]]
    solved[j] = 1 / pivot
    for k, row in enumerate(rows):
        if k != i and (factor := row[j]):
            row[j] = Fraction(0)
            rows[k] = [x + factor * y if y else x for x, y in zip(row, solved)]
    rows[i] = solved
