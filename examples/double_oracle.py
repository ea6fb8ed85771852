"""A double oracle for zero-sum games: McMahan, Gordon and Blum, "Planning in the presence of cost
functions controlled by an adversary". `hasty` has a seeded bug.
"""

import numpy as np
from scipy.optimize import linprog


def maximin(A):
    """The row player's optimal mixture, from the program for a game with positive payoffs."""
    m, n = A.shape
    weights = linprog(np.ones(m), -(A - A.min() + 1).T, -np.ones(n)).x
    return weights / weights.sum()


def solve(A, gap=1e-12):
    A, rows, columns = np.array(A), [0], [0]
    while True:
        row, column = np.zeros(A.shape[0]), np.zeros(A.shape[1])
        restricted = A[np.ix_(rows, columns)]
        row[rows], column[columns] = maximin(restricted), maximin(-restricted.T)
        earned, conceded = A @ column, row @ A
        best_row, best_column = earned.argmax(), conceded.argmin()
        if earned.max() - conceded.min() <= gap or (best_row in rows and best_column in columns):
            return {"value": row @ A @ column, "row": row, "column": column}
        rows, columns = sorted({*rows, best_row}), sorted({*columns, best_column})


def hasty(A):
    return solve(A, gap=1e-4)
