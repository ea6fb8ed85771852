"""Self-play and its audit, against the definitions in fractions, mpmath and doubles."""

import math
import pickle
from fractions import Fraction
from random import Random

import mpmath
import numpy as np
import pandas as pd
import pytest

import exactgame as eg
from exactgame import MultiplicativeWeights as Weights
from exactgame.learning.self_play import iterates

RULES = [
    eg.RegretMatcher(),
    eg.RegretMatcher(plus=True),
    Weights(eta="1/3"),
    Weights(eta="1/3", optimistic=True),
    Weights(eta="1/9", update="linear"),
    Weights(epsilon=3),
    Weights(epsilon="1/2", g_max=20, optimistic=True),
    Weights(epsilon="1/2", update="linear", optimistic=True),
]
GAME = eg.Game(
    [[0, -1, 2], [1, 0, -1], [-1, 1, 0]], row_labels=list("RPS"), column_labels=list("rps")
)


def real(x):
    return mpmath.mpf(x.numerator) / x.denominator


def expected(U, q):
    return [sum(u * w for u, w in zip(row, q)) for row in U]


def mean(p, payoffs):
    return expected([payoffs], p)[0]


def learner(rule, U, p, number, exp):
    """Yields mixtures, and is sent the opposing ones."""
    weights, regrets = p, [0] * len(p)
    least, most = min(map(min, U)), max(map(max, U))
    while True:
        u = expected(U, (yield p))
        if isinstance(rule, eg.RegretMatcher):
            regrets = [r + v - mean(p, u) for r, v in zip(regrets, u)]
            shares = [max(r, 0) for r in regrets]
            regrets = shares if rule.plus else regrets
            shares = shares if any(shares) else [number(Fraction(1))] * len(p)
        else:
            rate, x = number(rule.eta or rule.epsilon), u
            if rule.epsilon:
                x = [(v - least) / (number(rule.g_max or Fraction(0)) or most - least) for v in u]
            if rule.update == "linear":
                factors = [1 + rate * v for v in x]
            else:
                factors = [exp(rate * v) if rule.eta else (1 + rate) ** v for v in x]
            weights = [w * f for w, f in zip(weights, factors)]
            shares = [w * f for w, f in zip(weights, factors)] if rule.optimistic else weights
        p = [share / sum(shares) for share in shares]


def naive(game, rules, rounds, order="simultaneous", start=None, number=real, exp=mpmath.exp):
    start = start or [[Fraction(1, size)] * size for size in game.shape]
    tables = [[list(map(number, row)) for row in U] for U in (game.A, game.B.transposed())]
    row, column = (
        learner(rule, U, list(map(number, p)), number, exp)
        for rule, U, p in zip(rules, tables, start)
    )
    xs, ys = [next(row)], [next(column)]
    while len(xs) < rounds:
        xs.append(row.send(ys[-1]))
        ys.append(column.send(xs[-1 if order == "alternating" else -2]))
    return xs, ys, tables


def measures(xs, ys, tables):
    """The last mixtures, the averages, the gap and the regrets, in one list."""
    p, q = ([sum(weights) / len(xs) for weights in zip(*side)] for side in (xs, ys))
    gap, regrets = 0, []
    for U, own, other, ours, theirs in zip(tables, (p, q), (q, p), (xs, ys), (ys, xs)):
        gap += max(expected(U, other)) - mean(own, expected(U, other))
        earned = sum(mean(x, expected(U, y)) for x, y in zip(ours, theirs))
        regrets.append(len(xs) * max(expected(U, other)) - earned)
    return [*xs[-1], *ys[-1], *p, *q, gap, *regrets]


def reported(at):
    mixtures = *at.row, *at.column, *at.row_average, *at.column_average
    return [*mixtures, at.gap, at.row_regret, at.column_regret]


def assert_enclosed(run, t, xs, ys, tables):
    noise = mpmath.mpf(10) ** -60
    for enclosure, value in zip(reported(run.at(t)), measures(xs[:t], ys[:t], tables), strict=True):
        assert real(enclosure.lower) - noise <= value <= real(enclosure.upper) + noise
        assert enclosure.width < Fraction(1, 10**25)


@pytest.mark.parametrize("order", ["simultaneous", "alternating"])
@pytest.mark.parametrize("rule", [r for r in RULES if getattr(r, "update", "") != "power"])
def test_early_rounds_are_the_fractions_of_the_definition(rule, order):
    random = Random(4)
    for _ in range(25):
        m, n = random.randint(1, 3), random.randint(2, 3)
        A, B = ([[random.randrange(3) for _ in range(n)] for _ in range(m)] for _ in "AB")
        A[0][:2] = B[0][:2] = 0, 2
        game = eg.Game(A, B)
        run = eg.self_play(game, rule, 3, order=order)
        truth = measures(*naive(game, [rule, rule], 3, order, number=Fraction))
        assert [x.value for x in reported(run.last)] == truth


@pytest.mark.parametrize("order", ["simultaneous", "alternating"])
@pytest.mark.parametrize("rules", [*zip(RULES, RULES), (RULES[1], RULES[3])])
def test_later_rounds_enclose_the_definition(rules, order):
    game = eg.Game([[3, -1, "1/2"], [-2, 4, 1]], [[-3, 2, 0], [2, -4, "1/3"]])
    start = [Fraction(1, 5), Fraction(4, 5)], [Fraction(1, 2), Fraction(1, 3), Fraction(1, 6)]
    run = eg.self_play(game, rules, 80, order=order, start=start)
    assert run.exact_rounds < 80
    assert all(p.width <= Fraction(1, 10**30) for x in run.mixtures("row") for p in x)
    with mpmath.workprec(700):
        truth = naive(game, rules, 80, order, start)
        for t in (1, 2, run.exact_rounds + 1, 80):
            assert_enclosed(run, t, *truth)


def test_rational_powers_stay_exact():
    # The gains are 1/2 and 0 of the range, so the weights grow by 4^(1/2) and by 1.
    run = eg.self_play(eg.Game([[1, 1], [0, 0]], [[0, 0], [0, 0]]), Weights(epsilon=3, g_max=2), 11)
    assert run.last.row[1].value == Fraction(1, 1025)


def test_chaos_raises_the_precision(monkeypatch):
    game, rule = eg.Game([[-3, 0], [0, -7]], symmetric=True), Weights(eta=5)
    start = [[Fraction(2, 5), Fraction(3, 5)]] * 2
    run = eg.self_play(game, rule, 400, start=start)
    with mpmath.workprec(3000):
        assert_enclosed(run, 400, *naive(game, [rule, rule], 400, start=start))
    monkeypatch.setattr(iterates, "_MOST_BITS", 200)
    with pytest.raises(eg.Undecided, match="do not settle round"):
        eg.self_play(game, rule, 400, start=start)


def test_regrets_that_stay_exactly_zero_are_not_guessed():
    """The first two columns keep equal, irrational weights, so the rows keep equal payoffs."""
    game = eg.Game([[1, 0, 5], [0, 1, 5]], [[1, 2, 0], [2, 1, 0]])
    run = eg.self_play(game, (eg.RegretMatcher(), Weights(eta=1)), 30)
    assert all(Fraction(1, 2) in x[0] for x in run.mixtures("row"))
    # The least difference in a payoff makes the rule jump.
    tiny = eg.Game([[1, 0, 5], [0, 1 + Fraction(1, 10**90), 5]], game.B)
    assert eg.self_play(tiny, (eg.RegretMatcher(), Weights(eta=1)), 3).last.row[1].value == 1


def test_a_player_stays_exact_while_what_it_has_seen_is():
    game, rules = eg.Game([[1, 0, 1], [0, 0, 2]]), (eg.RegretMatcher(), Weights(eta=1))
    run = eg.self_play(game, rules, 20)
    assert run.exact_rounds == 1
    assert run.at(2).row[0].value == Fraction(1, 2)


def doubles(rule, rounds, exp=math.exp):
    return [np.array(side) for side in naive(GAME, [rule] * 2, rounds, number=float, exp=exp)[:2]]


def test_the_audit_finds_the_round_of_a_bug():
    rule = Weights(eta="1/10")
    run = eg.self_play(GAME, rule, 200)
    assert eg.audit_self_play(run, *doubles(rule, 200)).earlier_error < 1e-12
    # Clipping the exponent first matters in the round after a payoff passes 1/2.
    xs, ys = doubles(rule, 200, lambda x: math.exp(min(x, 0.05)))
    A = np.array(GAME.A.integers)
    first = 2 + np.argmax(np.maximum((ys @ A.T).max(1), (-xs @ A).max(1)) > 0.5)
    frames = pd.DataFrame(xs, columns=list("RPS"))[list("SRP")], pd.DataFrame(ys)
    for given in ((xs, ys), frames, (lambda t: (xs[t - 1], dict(zip("rps", ys[t - 1]))),)):
        audit = eg.audit_self_play(run, *given)
        assert not audit
        assert audit.round == first > 2
        assert audit.earlier_error < 1e-12 < 1e-9 < audit.error.lower


def test_the_audit_names_the_move_and_the_error():
    run = eg.self_play(GAME, RULES[1], 30)
    xs, ys = doubles(RULES[1], 30)
    assert eg.audit_self_play(run, xs, ys)
    ys[19, 2] += 1e-6
    audit = eg.audit_self_play(run, None, ys)
    assert (audit.round, audit.player, audit.move) == (20, "column", 2)
    assert float(audit.error) == pytest.approx(1e-6)
    assert "in round 20 the column player's s has" in repr(audit)
    assert eg.audit_self_play(run, xs, ys, tolerance=1e-5)
    for result in (run, run.last, audit):
        assert pickle.loads(pickle.dumps(result)) == result
        assert result._repr_html_()
    xs[4, 0] = math.nan
    for given, message in ((xs, "row, round 5"), (xs[1:], "29 rounds"), (print, "a pair")):
        with pytest.raises(eg.InputError, match=message):
            eg.audit_self_play(run, given)
    middles = [[(p.lower + p.upper) / 2 for p in x] for x in run.mixtures("row")]
    with pytest.raises(eg.Undecided, match="too near the tolerance"):
        eg.audit_self_play(run, middles, tolerance=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (Weights, "exactly one rate"),
        (lambda: Weights(eta=0), "eta"),
        (lambda: eg.self_play(GAME, Weights(eta=1, update="linear"), 2), "less than 1"),
        (lambda: eg.self_play(GAME, eg.FictitiousPlayer(), 2), "does not play mixtures"),
        (lambda: eg.self_play(GAME, RULES[0], 10**9), "rounds"),
        (lambda: eg.self_play(GAME, RULES[0], 2, start=({"X": 1}, None)), "start of the row"),
        (lambda: eg.self_play(GAME, RULES[0], 2).at(0), "use 1 to 2"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(eg.InputError, match=message):
        call()
