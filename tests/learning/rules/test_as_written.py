"""The standard rules, as users write and read them."""

from fractions import Fraction

import pytest

import exactgame as eg


def test_floats_are_read_as_the_error_advises():
    with pytest.raises(eg.InputError, match='floats="decimal"'):
        eg.FictitiousPlayer(discount=0.9)
    player = eg.FictitiousPlayer(weights=[1, 1.4], discount=0.9, floats="decimal")
    assert player == eg.FictitiousPlayer(weights=[1, "7/5"], discount="9/10")
    assert eg.FictitiousPlayer(discount=0.9, floats="binary").discount == Fraction(0.9)


def test_a_periodic_play_shows_its_order():
    game, player = eg.Game([[1, -1], [-1, 1]]), eg.FictitiousPlayer(memory=1)
    text = repr(eg.play(game, player, player, 10**100, order="alternating"))
    assert "period of 2" in text
    assert "order='alternating'" in text
