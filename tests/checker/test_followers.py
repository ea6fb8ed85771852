"""The checker's players with a memory or a discount, against sums over the rounds."""

import random
from fractions import Fraction
from itertools import permutations

import pytest

import exactgame as eg
from proofs_checks import Rejected, verify
from proofs_checks.learning.rule import read_rule
from proofs_checks.learning.rules.computed import follows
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


def test_a_move_may_drop_out_of_a_memory_and_return():
    player = rule_of([[0, 0, 0], [-1, 3, 1]], memory="4").follower()
    for opposing, rounds in (1, 1), (0, 3):
        player.observe(0, opposing, rounds)
    assert not follows(player, 1, 2, 9)  # move 1 leads by 0, -2, 0, 2, 4, ...


def test_an_opening_is_played_once_whatever_the_weights():
    rule = rule_of([[1, 0], [0, 1]], opening=1, weights=["2", "0"], memory="3")
    assert rule.opens
    rule.require_legal([(1, 0, 1), (0, 0, 1)], 2, Field(None, "segments"), False)
    with pytest.raises(Rejected, match="not playable"):
        rule.require_legal([(1, 0, 2)], 2, Field(None, "segments"), False)
    for options in [0], None:
        with pytest.raises(Rejected, match="expected no options"):
            rule.playable([], Field(options, "options"))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"weights": ["1", "-1/2"], "memory": "1"}, "negative"),
        ({"discount": "0"}, "between 0 and 1"),
        ({"discount": "-1/2"}, "between 0 and 1"),
    ],
)
def test_an_option_out_of_range_is_rejected(options, reason):
    with pytest.raises(Rejected, match=reason):
        rule_of([[1, 0]], **options)


@pytest.mark.parametrize("stated", [{"discount": "1/2"}, {"memory": "1"}])
def test_a_followed_rule_takes_no_evidence(stated):
    evidence = Field({"strategies": [], "beliefs": [["1"]]}, "evidence")
    for rule in {"opening": 0, **stated}, {"rule": "regret", "plus": True}:
        with pytest.raises(Rejected, match="expected 0"):
            read_rule([[Fraction(1)]], Field(rule, "row"), evidence)


@pytest.mark.parametrize("d", [Fraction(1, 2), Fraction(2, 3), Fraction(1, 5), Fraction(9, 10)])
def test_a_lead_has_its_exact_sign(d):
    rng = random.Random(str(d))
    for _ in range(40):
        U = [[0] * 3, [rng.choice([-1, 0, 1, 2, -3, 7, -40]) for _ in range(3)]]
        player, seen = rule_of(U, discount=str(d)).follower(), []
        for _ in range(4):
            opposing, rounds = rng.randrange(3), rng.choice([1, 1, 2, 3, 5, 8])
            player.observe(0, opposing, rounds)
            seen += [opposing] * rounds
            lead = scores(U, [0] * 3, seen, d)[1]
            assert player.sign(1, 0) == player.sign(1, 0) == (lead > 0) - (lead < 0)


def test_a_lead_outlasts_any_run_of_ties():
    for U in permutations([[0, 5], [1, 5], [2, 5], [2, 5]]):
        player = rule_of(U, discount="1/2").follower()
        player.observe(0, 0, 1)
        player.observe(0, 1, 10**30)
        assert player.best() == [a for a, row in enumerate(U) if row[0] == 2]


def test_an_exact_comparison_is_limited():
    def sign(rounds):
        player = rule_of([[0, 0], [-1, 1]], discount=f"{2**1023 - 1}/{2**1023}").follower()
        player.observe(0, 1, rounds)
        return player.sign(1, 0)

    assert sign(1024) == 1
    with pytest.raises(Rejected, match="too large"):
        sign(1025)


def test_weights_alone_decide_round_one_only_without_an_opening():
    game, script = eg.Game([[1, 0], [0, 1]]), eg.Scripted([0])
    for opening, compatible in (1, True), (None, False):
        player = eg.FictitiousPlayer(opening, [2, 0])
        proof = eg.check_history(game, player, script, [(1, 0)]).certificate
        assert ("is compatible" in str(verify(proof))) == compatible


def test_a_long_run_decides_a_sign_at_once_and_answers_are_kept():
    player = rule_of([[0, 0], [-5, 1]], discount="1/2").follower()
    player.observe(0, 0, 1)
    player.observe(0, 1, 10**30)
    assert player.sign(1, 0) == 1
    player.runs[-1] = None  # not read again
    assert player.sign(1, 0) == 1


def test_the_past_can_outweigh_more_than_the_largest_lead():
    U, d = [[0, 0, 0], [-10, 10, 1]], Fraction(9, 10)
    player = rule_of(U, discount=str(d)).follower()
    for run in (0, 40), (1, 1), (2, 1):
        player.observe(0, *run)
    assert scores(U, [0] * 3, [0] * 40 + [1, 2], d)[1] < 0
    assert player.sign(1, 0) == -1
