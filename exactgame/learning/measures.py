"""The gap, the regrets and the joint distribution of play, as functions of counts.

`side` is 0 for the row player and 1 for the column player.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from math import gcd
from typing import TypeAlias

from exactgame.games.game import PLAYERS, Game
from exactgame.learning.histories.history import Counts, Profile
from exactgame.matrices import Matrix
from exactgame.numbers import dot

# How often each profile was played. One that never was may be left out.
JointCounts: TypeAlias = Mapping[Profile, int]


def best_total(game: Game, side: int, opposing: Counts) -> Fraction:
    """The most that one fixed move would have earned against the opposing moves."""
    U = game.own_payoffs(PLAYERS[side])
    return Fraction(max([dot(payoffs, opposing) for payoffs in U.integers]), U.scale)


def gap(game: Game, rows: Counts, columns: Counts) -> Fraction:
    """What both players together could gain by deviating from the frequencies of some rounds.

    >>> gap(Game([[1, 0], [0, 1]]), (3, 0), (1, 2))
    Fraction(2, 3)
    """
    rounds = sum(rows)

    def gain(U: Matrix, own: Counts, opposing: Counts) -> Fraction:
        totals = [dot(payoffs, opposing) for payoffs in U.integers]
        return Fraction(rounds * max(totals) - dot(own, totals), rounds**2 * U.scale)

    return gain(game.A, rows, columns) + gain(game.own_payoffs("column"), columns, rows)


def total_payoff(game: Game, side: int, joint: JointCounts) -> Fraction:
    payoffs = game.B if side else game.A
    table = payoffs.integers
    return Fraction(sum([table[a][b] * times for (a, b), times in joint.items()]), payoffs.scale)


def regret(game: Game, side: int, opposing: Counts, earned: Fraction) -> Fraction:
    """The external regret, in total, of a player who `earned` so much. It may be negative."""
    return best_total(game, side, opposing) - earned


def swap_regret(game: Game, side: int, joint: JointCounts) -> Fraction:
    """The total gain from replacing each move, wherever it was played, by the best other one.

    >>> swap_regret(Game([[1, 0], [0, 1]]), 0, {(0, 1): 2, (1, 0): 3})
    Fraction(5, 1)
    """
    U = game.own_payoffs(PLAYERS[side])
    faced: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for profile, times in joint.items():
        faced[profile[side]].append((profile[1 - side], times))
    gain = 0
    for move, opposing in faced.items():
        totals = [sum([payoffs[j] * times for j, times in opposing]) for payoffs in U.integers]
        gain += max(totals) - totals[move]
    return Fraction(gain, U.scale)


def joint_distribution(game: Game, joint: JointCounts) -> Matrix:
    """The share of some rounds in which each profile was played, with the game's labels."""
    (m, n), common = game.shape, gcd(*joint.values())
    table: dict[int, list[int]] = defaultdict(lambda: [0] * n)
    for (a, b), times in joint.items():
        table[a][b] = times // common
    unplayed = (0,) * n
    shares = tuple([tuple(table.get(a, unplayed)) for a in range(m)])
    return Matrix(shares, sum(joint.values()) // common, game.A.labels)
