"""Search for a small game on which Nashpy's support enumeration is wrong or incomplete."""

import warnings

import nashpy
import numpy as np
from hypothesis import find, settings
from hypothesis.errors import NoSuchExample

import exactgame as eg
from exactgame import testing

warnings.simplefilter("ignore")  # Nashpy warns whenever it suspects a degenerate game


def answer(game):
    A, B = (np.array(list(payoffs), dtype=float) for payoffs in (game.A, game.B))
    return list(nashpy.Game(A, B).support_enumeration())


def judge(game):
    return eg.audit_equilibria(game, answer(game), tolerance=1e-9)


SEARCHES = {
    "An incomplete list": lambda game: not judge(game),
    "No equilibrium at all": lambda game: not answer(game),
}

print("Nashpy", nashpy.__version__)
for name, is_wrong in SEARCHES.items():
    try:
        game = find(
            testing.games(),
            is_wrong,
            settings=settings(max_examples=3000, derandomize=True, database=None),
        )
    except NoSuchExample:
        print(f"{name}: not found")
    else:
        print(f"{name}: A = {game.A.to_json()}, B = {game.B.to_json()}")
        print(*(f"  {fault}" for fault in judge(game).faults), sep="\n")
