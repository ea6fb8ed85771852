import pickle
import random
from fractions import Fraction
from itertools import product

import pytest

import exactgame as eg
from exactgame.learning.play.result import play
from exactgame.learning.rules.scripted import Scripted
from exactgame.learning.statistics import state_at, states_at
from tests import naive

GAME = eg.Game([[1, 0], [0, 1]])
LEARNER = eg.Learner(eg.PDM(2, ["1/2", "1/2"]))


@pytest.mark.parametrize("total", [0, Fraction(5, 2), None])
def test_every_round_equals_the_definitions(total):
    draw = random.Random(1)
    A, B = (
        [[Fraction(draw.randint(-9, 9), draw.randint(1, 4)) for _ in range(3)] for _ in range(2)]
        for _ in range(2)
    )
    B = B if total is None else [[total - x for x in row] for row in A]
    runs = [((draw.randrange(2), draw.randrange(3)), draw.randint(1, 3)) for _ in range(130)]
    history = eg.History.from_runs(runs)
    listed = list(history)
    state_at(eg.Game(B), history)  # the sums of another game must not be reused
    rounds = range(len(listed), 0, -1)
    for t, state in zip(rounds, states_at(eg.Game(A, B), history, rounds, column=LEARNER)):
        past = listed[:t]
        assert (list(history.prefix(t)), history.profile_at(t)) == (past, past[-1])
        rows = tuple(sum(r == a for r, _ in past) for a in range(2))
        columns = tuple(sum(c == j for _, c in past) for j in range(3))
        assert (state.round, state.row_counts, state.column_counts) == (t, rows, columns)
        p, q = (tuple(Fraction(n, t) for n in counts) for counts in (rows, columns))
        assert (state.row_frequencies, state.column_frequencies) == (p, q)
        assert state.row_beliefs is None
        assert state.column_beliefs.rho == tuple(Fraction(1 + n, 2 + t) for n in rows)
        earned = sum(A[r][c] for r, c in past), sum(B[r][c] for r, c in past)
        assert (state.row_payoff, state.column_payoff) == earned
        assert (t * state.row_mean_payoff, t * state.column_mean_payoff) == earned
        assert state.row_regret == max(naive.dot(row, columns) for row in A) - earned[0]
        assert state.column_regret == max(naive.mix(rows, B)) - earned[1]
        bounds = min(naive.mix(p, A)), max(naive.dot(row, q) for row in A)
        assert (state.lower, state.upper) == ((None, None) if total is None else bounds)
        joint = [[Fraction(past.count((r, c)), t) for c in range(3)] for r in range(2)]
        assert state.joint == eg.Matrix.of(joint)
        deviations = max(naive.dot(row, q) for row in A) + max(naive.mix(p, B))
        assert state.gap == deviations - sum(naive.dot(naive.mix(p, M), q) for M in (A, B))
        if t % 20 == 1:
            swapped = (sum(A[f[r]][c] for r, c in past) for f in product(range(2), repeat=2))
            assert state.row_swap_regret == max(swapped) - earned[0]
            swapped = (sum(B[r][f[c]] for r, c in past) for f in product(range(3), repeat=3))
            assert state.column_swap_regret == max(swapped) - earned[1]


def test_a_googol_of_rounds():
    n = 10**100
    history = eg.History.from_runs([((0, 0), n), ((0, 1), 2 * n)])
    assert history and not eg.History()
    assert (history.row_counts, history.column_counts) == ((3 * n,), (n, 2 * n))
    assert (history.profile_at(n), history.profile_at(n + 1)) == ((0, 0), (0, 1))
    assert len(history.prefix(7)) == 7
    state = state_at(GAME, history)
    assert (state.row_counts, state.row_regret, state.upper) == ((3 * n, 0), n, Fraction(2, 3))
    assert (state.gap, state.row_swap_regret, state.column_swap_regret) == (Fraction(2, 3), n, n)
    assert state.joint == eg.Matrix.of([["1/3", "2/3"], [0, 0]])
    assert pickle.loads(pickle.dumps((history, state))) == (history, state)
    with pytest.raises(OverflowError, match=r"use \.rounds"):
        len(history)


def test_a_play_knows_its_game_and_learners():
    state = play(GAME, LEARNER, Scripted([1]), 10**100).at(4)
    assert (state.row_counts, state.row_regret, state.column_beliefs) == ((1, 3), 1, None)
    assert state.row_beliefs == eg.PDM(6, ["1/6", "5/6"])


def test_joint_play_carries_the_labels():
    game = eg.Game([[1, 0], [0, 1]], row_labels=["Up", "Down"], column_labels=["Left", "Right"])
    joint = state_at(game, [("Down", "Left"), ("Up", "Left")]).joint
    assert (joint.labels, joint[1][0]) == ((("Up", "Down"), ("Left", "Right")), Fraction(1, 2))


def test_before_the_first_round():
    state = state_at(GAME, [], row=LEARNER)
    assert (state.row_counts, state.row_regret, state.row_beliefs) == ((0, 0), 0, LEARNER.model)
    assert state.row_frequencies is state.lower is state.row_mean_payoff is None
    assert state.gap is state.joint is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: state_at(GAME, [(0, 0)], 2), "round: the history ends at round 1"),
        (lambda: state_at(GAME, [(0, 0)], -1), "round"),
        (lambda: states_at(GAME, [(0, 0)], [1, "1/2"]), r"rounds\[1\]"),
        (lambda: state_at(GAME, [(0, 2)]), "column player has no move 2"),
        (lambda: state_at(GAME, [(10**30, 0)]), "move"),
        (lambda: state_at([[1]], []), "expected a Game"),
        (lambda: state_at(GAME, [], row=LEARNER.model), "row: expected Learner"),
        (lambda: state_at(eg.Game([[1, 2, 3]]), [], row=LEARNER), "prior is over 2 moves"),
        (lambda: eg.History([(0, 0)]).profile_at(0), "counted from 1"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(eg.InputError, match=message):
        call()
