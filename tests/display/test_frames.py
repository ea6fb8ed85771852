"""Results in pandas."""

from fractions import Fraction

import pytest

import exactgame as eg

GAME = eg.Game([[2, -1], [-1, 1]], row_labels=["up", "down"], column_labels=["left", "right"])
UP, DOWN = Fraction(2, 5), Fraction(3, 5)


def test_strategies_keep_their_labels_and_stay_exact():
    found = eg.equilibria(GAME)
    for weights in eg.minimax(GAME).to_pandas(), found[0].to_pandas(), found.to_pandas().loc[0]:
        assert weights["row"].to_dict() == {"up": UP, "down": DOWN}
        assert weights["column"].to_dict() == {"left": UP, "right": DOWN}
    assert eg.security_levels(GAME).column.to_pandas()["row", "left"] == UP


def test_tables_keep_their_labels():
    assert eg.Game(GAME.A.to_pandas()) == GAME
    assert eg.correlated_equilibrium(GAME).to_pandas().loc["up", "right"] == UP * DOWN
    assert eg.solve_lp(eg.value_program(GAME)).to_pandas().loc["down", "x"] == DOWN


def test_floats_are_given_on_request():
    table = eg.rank_strategies(eg.Game([[0, "1/3"], ["-1/3", 0]])).to_pandas(float)
    assert table.loc["r2"].to_dict() == {"rank": 2, "payoff": -1 / 3, "weight": 0}
    with pytest.raises(eg.InputError, match="dtype"):
        eg.minimax(GAME).to_pandas(int)
    with pytest.raises(eg.InputError, match="too large"):
        eg.Matrix.of([[10**400]]).to_pandas(float)


def test_a_choice_has_a_row_for_each_option():
    table = eg.decide(GAME.A, eg.CredalSet.vacuous(2), "maximax").to_pandas()
    assert table.loc["up"].to_dict() == {"chosen": True, "lower": -1, "upper": 2, "score": 2}
    mixed = eg.decide(GAME.A, eg.CredalSet.vacuous(2), "maximin", mixed=True).to_pandas()
    assert mixed["weight"].to_dict() == {"up": UP, "down": DOWN}


def test_observations_go_to_pandas_and_back():
    seen = eg.Observations(["b", "a", "b"], by=["x", "y", "y"])
    assert seen.given("x").to_pandas().to_dict() == {"a": 0, "b": 1}
    assert eg.Observations.from_counts(seen.to_pandas()) == seen
