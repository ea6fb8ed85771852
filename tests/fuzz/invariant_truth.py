"""Whether statements about all rounds hold in the first rounds of some histories."""

from fractions import Fraction

from exactgame.learning import measures
from tests.learning.all_rounds.cases import histories


def assert_statements_hold(game, row, column, problem, statements):
    for played in histories(game, row, column, problem["ties"], problem["order"], rounds=30):
        for stated in statements:
            for t in range(int(Fraction(stated["after"])), len(played)):
                if "plays" in stated:
                    assert list(played[t]) in stated["plays"][t % len(stated["plays"])]
                elif "stays" in stated:
                    if t and list(played[t - 1]) in stated["stays"]:
                        assert played[t] == played[t - 1]
                else:
                    counts = (
                        tuple(sum(p[side] == a for p in played[:t]) for a in range(moves))
                        for side, moves in enumerate(game.shape)
                    )
                    assert measures.gap(game, *counts) >= Fraction(stated["gap"])
