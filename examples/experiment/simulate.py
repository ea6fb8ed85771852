"""A floating-point simulation of two Bayesian learners, which prints its rounds as CSV.

Usage: python simulate.py [--alternate] > rounds.csv
"""

import sys

import numpy as np

MOVES = ["Rock", "Paper", "Scissors"]
A = np.array([[0, -1, 2], [1, 0, -1], [-2, 1, 0]])
alternate = "--alternate" in sys.argv  # a common slip: the column player sees this round's row


def reply(payoffs, belief):
    return np.argmax((payoffs * belief).sum(axis=1))


def updated(belief, strength, move):
    return (strength * belief + np.eye(3)[move]) / (strength + 1)


about_column = about_row = np.full(3, 1 / 3)
print("row,column")
for strength in range(3, 203):  # 200 rounds from a prior of strength 3
    row = reply(A, about_column)
    before, about_row = about_row, updated(about_row, strength, row)
    column = reply(-A.T, about_row if alternate else before)
    about_column = updated(about_column, strength, column)
    print(MOVES[row], MOVES[column], sep=",")
