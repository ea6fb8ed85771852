"""The checker's players with a memory or a discount, against sums over the rounds."""

import random
from fractions import Fraction

import pytest

from proofs_checks import Rejected
from proofs_checks.learning.rule import read_rule
from proofs_checks.learning.rules.discounting import enclosed_power
from proofs_checks.reading import Field

NO_EVIDENCE = Field({"strategies": [], "beliefs": []}, "evidence")


def rule_of(U, **options):
    U = [list(map(Fraction, row)) for row in U]
    return read_rule(U, Field({"opening": None, **options}, "row"), NO_EVIDENCE)


def scores(U, weights, seen, d, memory=None):
    rounds = [weights, *([int(j == k) for k in range(len(weights))] for j in seen)][::-1][:memory]
    return [
        sum(d**age * n * u for age, counts in enumerate(rounds) for n, u in zip(counts, row))
        for row in U
    ]


@pytest.mark.parametrize("memory", [None, 1, 4])
@pytest.mark.parametrize("d", [Fraction(1, 2), Fraction(2, 5), Fraction(9, 10)])
def test_the_scores_are_the_discounted_sums(d, memory):
    rng = random.Random(f"{d} {memory}")
    options = {"discount": str(d)} | ({"memory": str(memory)} if memory else {})
    for _ in range(12):
        U = [[rng.randint(-1, 2) for _ in range(3)] for _ in range(3)]
        weights, seen = [rng.randint(0, 2) for _ in range(3)], []
        player = rule_of(U, weights=list(map(str, weights)), **options).follower()
        for _ in range(4):
            opposing, rounds = rng.randrange(3), rng.choice([1, 1, 2, 3, 90])
            player.observe(0, opposing, rounds)
            seen += [opposing] * rounds
            exact = scores(U, weights, seen, d, memory)
            assert player.best() == [a for a, x in enumerate(exact) if x == max(exact)]
            if memory:
                assert player.scores == [x * d.denominator ** (memory - 1) for x in exact]
                continue
            lowest = [min(column) for column in zip(*U)]
            shift = scores([lowest], weights, seen, d)[0]
            paid = min(sum(w * (u - x) for w, u, x in zip(weights, row, lowest)) for row in U)
            for a, x in enumerate(exact):
                mean = (1 - d) * (x - shift - paid * d ** len(seen)) * 2**player.places
                assert player.low[a] <= mean <= player.high[a] <= player.low[a] + 2**20
                assert player.sign(a, 0) == (x > exact[0]) - (x < exact[0])


def test_a_power_is_enclosed_closely():
    for k in range(1, 40):
        low, high = enclosed_power(5, 7, k, 30)
        assert low <= Fraction(5, 7) ** k * 2**30 <= high <= low + 8
    assert enclosed_power(1, 2, 3, 10) == (128, 128)


def test_only_a_discounted_memory_is_limited():
    assert rule_of([[1]], memory=str(2**30)).follower().best() == [0]
    assert rule_of([[1]], memory=str(2**19), discount="1/2").memory == 2**19
    with pytest.raises(Rejected, match="too large"):
        rule_of([[1]], memory=str(2**19 + 1), discount="1/2")
