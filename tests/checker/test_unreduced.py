"""A verdict depends on the numbers, and not on whether they are in lowest terms."""

import random
import re
from fractions import Fraction

import pytest

from exactgame.games.game import Game
from exactgame.games.zero_sum.minimax import minimax
from exactgame.lp.linprog import linprog
from proofs_checks import Rejected, verify


def rewritten(value, change):
    if isinstance(value, dict):
        return {key: rewritten(member, change) for key, member in value.items()}
    if isinstance(value, list):
        return [rewritten(item, change) for item in value]
    is_numeral = isinstance(value, str) and re.fullmatch(r"[-0-9/]+", value)
    return change(Fraction(value)) if is_numeral else value


def verdict(certificate):
    try:
        return verify(certificate).statement
    except Rejected as reason:
        return f"rejected: {reason}"


@pytest.mark.parametrize(
    "solve",
    [
        lambda: minimax(Game([[2, -1, 5], [-1, 1, 4], [-3, -2, 0]])),
        lambda: minimax(Game([["1/2", -1, 5], [-1, "1/3", 4], [-3, -2, 0]])),
        lambda: linprog([1, 2, 7], [[-3, -2, 1]], [-1], [[1, "-1/2", 0]], [0], (0, 4)),
        lambda: linprog([1, 1], [[3, 2], [-1, -1]], [1, -1]),
        lambda: linprog([1], bounds=("1/2", "1/3")),
        lambda: linprog([-1, 0], [[2, -3]], [1]),
    ],
)
def test_common_factors_change_no_verdict(solve):
    draw = random.Random(0)

    def inflate(number):
        factor = draw.choice([1, 2, 21, 10**40])
        return f"{number.numerator * factor}/{number.denominator * factor}"

    def nudge(number):
        return str(number + draw.choice([0] * 12 + [1, Fraction(-1, 10**30)]))

    genuine = solve().certificate
    assert verify(rewritten(genuine, inflate)).statement == verify(genuine).statement
    forgeries = [rewritten(genuine, nudge) for _ in range(60)]
    verdicts = list(map(verdict, forgeries))
    assert any(text.startswith("rejected") for text in verdicts)
    assert [verdict(rewritten(forgery, inflate)) for forgery in forgeries] == verdicts
