"""Every rule in both orders, and functions of joint play, against listing all histories."""

import pickle
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

import exactgame as eg
from exactgame.learning.exploration.position import Position
from tests.learning.exploration.test_any_rule import Satisficer
from tests.learning.exploration.test_exploration import RPS, any_learner, tallies
from tests.support import verified

ORDERS = "simultaneous", "alternating"
HALF = Fraction(1, 2)


# Each definition takes own payoffs, and the pairs (own move, opposing move) observed so far.
def fictitious(opening=None, weight=None, memory=None, discount=1):
    """`weight` is that of the first opposing move, as if seen in a round 0."""

    def playable(U, seen):
        if not seen and opening is not None:
            return [opening]
        moves = [(0, weight or 0), *((j, 1) for _, j in seen)][::-1][:memory]
        totals = [sum(w * discount**k * row[j] for k, (j, w) in enumerate(moves)) for row in U]
        return [a for a, total in enumerate(totals) if total == max(totals)]

    def rule(size):
        weights = weight and [weight] + [0] * (size - 1)
        return eg.FictitiousPlayer(opening, weights, memory, discount)

    return rule, playable, opening is None and weight is not None


def matching(plus):
    def playable(U, seen):
        regrets = [0] * len(U)
        for own, j in seen:
            regrets = [r + row[j] - U[own][j] for r, row in zip(regrets, U)]
            regrets = [max(r, 0) for r in regrets] if plus else regrets
        return [a for a, r in enumerate(regrets) if r > 0] or range(len(U))

    return lambda size: eg.RegretMatcher(plus), playable, False


def dirichlet(U, seen):
    totals = [sum(row) + sum(row[j] for _, j in seen) for row in U]
    return [a for a, total in enumerate(totals) if total == max(totals)]


def satisficing(U, seen):
    return [seen[-1][0]] if seen and U[seen[-1][0]][seen[-1][1]] >= 0 else range(len(U))


# The rule, its definition, and whether as the column it sees the row's first move before its own.
RULES = {
    "classical": fictitious(1),
    "any opening": fictitious(),
    "weights": fictitious(weight=2),
    "weights and opening": fictitious(1, weight=1),
    "memory": fictitious(memory=2),
    "discount": fictitious(0, discount=HALF),
    "all options": fictitious(weight=2, memory=3, discount=HALF),
    "matching": matching(False),
    "matching plus": matching(True),
    "dirichlet": (
        lambda n: eg.Learner(eg.PDM(n, [Fraction(1, n)] * n), admissible=False),
        dirichlet,
        True,
    ),
    "user's": (lambda size: Satisficer(), satisficing, False),
}


def listing(game, row, column, order, rounds):
    """The histories of each length, and the profiles that can follow a history."""
    A, B = game.A, game.B.transposed()

    @cache
    def following(history):
        rows, seen = row[1](A, history), [(b, a) for a, b in history]
        if order == "simultaneous" or not (history or column[2]):
            return list(product(rows, column[1](B, seen)))
        # Each row goes with the column before it, and the first row with the first column.
        own = [b for b, _ in seen[:1] + seen] or [None]
        past = [a for a, _ in history]
        return [(a, b) for a in rows for b in column[1](B, list(zip(own, [*past, a])))]

    levels = [[()]]
    for _ in range(rounds):
        levels.append([(*h, profile) for h in levels[-1] for profile in following(h)])
    return levels, following


def tied_setting(row, column, seed):
    rng = Random(f"{row} {column} {seed}")
    m, n = rng.choice([(2, 2), (2, 3), (3, 2)])
    A, B = ([[rng.randint(-1, 1) for _ in range(n)] for _ in range(m)] for _ in "AB")
    return eg.Game(A, B), RULES[row][0](n), RULES[column][0](m)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("column", RULES)
def test_every_rule_agrees_with_the_listing(column, order):
    names = list(RULES)
    for row in column, "any opening", names[names.index(column) - 3]:
        compare(row, column, order, 0)


def compare(row, column, order, seed, rounds=4):
    setting = tied_setting(row, column, seed)
    game = setting[0]
    levels, following = listing(game, RULES[row], RULES[column], order, rounds)
    every, visited = [history for level in levels for history in level], set()
    profiles = list(product(*map(range, game.shape)))
    shown_by = {
        **{eg.Sometimes(eg.Plays(p)): lambda h, p=p: p in h for p in profiles},
        **{eg.Sometimes(eg.Leaves(p)): lambda h, p=p: h[-2:-1] == (p,) != h[-1:] for p in profiles},
        eg.Sometimes(eg.CountReaches("column", 0, 3)): lambda h: tallies(h, game.shape)[1][0] > 2,
    }
    watching = eg.Never(lambda at: bool(visited.add(tuple(at))))
    result = eg.explore(*setting, rounds, [*shown_by, watching], order=order)
    assert result.histories == tuple(map(len, levels))
    assert eg.count_histories(*setting, rounds, order=order) == len(levels[-1])
    assert visited == {
        (len(h), *tallies(h, game.shape), *(tuple(sorted({*m})) for m in zip(*following(h))))
        for h in every
    }
    for (asked, shows), together in zip(shown_by.items(), result.findings):
        witnesses = list(filter(shows, every))
        for found in together, eg.check_property(*setting, rounds, asked, order=order):
            assert found.holds is bool(witnesses)
            if witnesses:
                assert tuple(found.witness) in witnesses
                assert found.witness.rounds == len(witnesses[0])
        if witnesses and "user's" not in (row, column):
            assert verified(together).claim["compatible"]
    for found in result.absorptions or ():
        profile = found.profile
        kept = [
            h for h in every if all(following(h + (profile,) * k) == [profile] for k in (0, 1, 9))
        ]
        opens = any(getattr(rule, "opening", None) is not None for rule in setting[1:])
        assert found.after == min((len(h) for h in kept if len(h) >= opens), default=None)
        assert not found or verified(found).claim["absorbed"]


@pytest.mark.parametrize("seed", range(10))
def test_imprecise_learners_and_scripts_alternate_as_in_the_checks(seed):
    rng = Random(seed)
    game = tied_setting("classical", "classical", seed)[0]
    m, n = game.shape
    setting = game, any_learner(rng, m, n), any_learner(rng, n, m)
    level = [()]
    for _ in range(3):
        longer = ((*h, profile) for h in level for profile in product(range(m), range(n)))
        level = [h for h in longer if eg.check_history(*setting, h, order="alternating")]
    result = eg.explore(*setting, 3, order="alternating")
    assert result.histories[3] == len(level)
    assert all(verified(found).claim["absorbed"] for found in result.absorptions or () if found)


FIGURES = "gap joint row_payoff column_regret row_regret row_swap_regret column_swap_regret"


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("figure", FIGURES.split())
def test_a_function_meets_every_value_of_a_figure(figure, order):
    game = eg.Game([["1/2", 0], [0, "1/2"], ["1/4", "1/4"]], [[0, 1], [1, 0], ["1/3", "1/3"]])
    rule = RULES["any opening"]
    levels, _ = listing(game, rule, rule, order, 5)
    states = [eg.state_at(game, history) for level in levels[1:] for history in level]
    expected = {(s.row_counts, s.column_counts, getattr(s, figure)) for s in states}
    met = set()

    @cache  # positions with equal counts must not pass for each other
    def watch(at):
        return at.round > 0 and bool(met.add((*at[1:3], getattr(at, figure))))

    assert eg.check_property(game, rule[0](2), rule[0](3), 5, eg.Never(watch), order=order)
    assert met == expected
    assert figure == "gap" or max(Counter(value[:2] for value in met).values()) > 1


def test_a_function_that_catches_errors_is_still_answered_rightly():
    def regrets(at):
        try:
            return at.row_swap_regret >= 5
        except Exception:
            return False

    found = eg.check_property(*RPS, 4, eg.Sometimes(regrets))
    # A round adds at most 2.
    assert (found.witness.rounds, verified(found).claim["compatible"]) == (3, True)
    assert eg.state_at(RPS[0], found.witness).row_swap_regret >= 5


def test_round_0_has_no_gap_and_so_is_no_witness():
    assert eg.check_property(*RPS, 3, eg.Always(lambda at: at.gap <= 2))
    assert eg.check_property(*RPS, 3, eg.Sometimes(lambda at: at.gap == 0)).witness.rounds == 3


def test_only_the_function_that_reads_joint_play_pays_for_it():
    asked = [eg.Always(lambda at: at.joint[0][0] <= 1), eg.Always(lambda at: at.round <= 8)]
    result = eg.explore(*RPS, 8, asked, max_memory=2 * 10**6)
    assert (result.status, result.histories[8]) == ("undecided", 3501624)
    assert [found.holds for found in result.findings] == [None, True]


def test_a_position_is_a_tuple_and_guesses_nothing():
    kept = []
    eg.check_property(*RPS, 1, eg.Never(lambda at: bool(kept.append(at))))
    assert kept[0] == Position(0, (0, 0, 0), (0, 0, 0), (0, 1, 2), (0, 1, 2)) == (*kept[0],)
    assert pickle.loads(pickle.dumps(kept[1])).gap == 2
    with pytest.raises(eg.InputError, match="inside the function"):
        _ = kept[1].joint


def test_an_unknown_order():
    with pytest.raises(eg.InputError, match="order"):
        eg.count_histories(*RPS, 2, order="sequential")
