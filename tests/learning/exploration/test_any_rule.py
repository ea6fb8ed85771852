"""Rules that heed the order of moves, against listing their histories one by one."""

from itertools import count
from random import Random

import pytest

import exactgame as eg
from exactgame import spaces
from tests.learning.exploration.test_exploration import HUNT, HUNTER, compare_with_listing
from tests.support import verified


class Satisficer(eg.LearningRule):
    """Repeats a move that did not lose."""

    def start(self, U):
        return None

    def playable(self, U, state):
        return tuple(range(len(U))) if state is None else (state,)

    def after(self, U, state, own, opposing):
        return own if U[own][opposing] >= 0 else None


def satisficing(payoff, size, history):
    """The same, from the last round alone."""
    if history and payoff(*history[-1]) >= 0:
        return (history[-1][0],)
    return tuple(range(size))


def cournot(size):
    """Believes that the opponent's last move will come again."""
    return eg.GeneralLearner(
        lambda seen: [int(j == seen[-1]) for j in range(size)] if seen else [f"1/{size}"] * size,
        admissible=False,
    )


def replying(payoff, size, opposing, history):
    expected = [history[-1][1]] if history else range(opposing)
    scores = [sum(payoff(move, j) for j in expected) for move in range(size)]
    return tuple(move for move in range(size) if scores[move] == max(scores))


@pytest.mark.parametrize("seed", range(8))
def test_a_users_rule_and_a_general_learner(seed):
    rng = Random(seed)
    m, n = rng.randint(2, 3), rng.randint(2, 3)
    A, B = ([[rng.randint(-1, 1) for _ in range(n)] for _ in range(m)] for _ in "AB")

    def playable(history):
        seen = [profile[::-1] for profile in history]
        rows = satisficing(lambda own, other: A[own][other], m, history)
        if seed % 2:
            return rows, satisficing(lambda own, other: B[other][own], n, seen)
        return rows, replying(lambda own, other: B[other][own], n, m, seen)

    column = Satisficer() if seed % 2 else cournot(m)
    compare_with_listing((eg.Game(A, B), Satisficer(), column), playable, 4, absorbs=False)


def test_counts_that_no_question_reads_do_not_split_nodes():
    """Both always lose, so every history is playable, and all of them share one node."""
    setting = eg.Game([[-1] * 3] * 3, [[-1] * 3] * 3), Satisficer(), Satisficer()
    assert eg.count_histories(*setting, 500, max_memory=10_000) == 9**500
    asked = eg.Sometimes(eg.CountReaches("row", 2, 30))
    assert eg.check_property(*setting, 30, asked, max_memory=10**6).witness.row_counts[2] == 30
    assert eg.explore(*setting, 30, max_memory=10**6).status == "undecided"
    assert eg.check_property(*setting, 30, asked, time_limit=0).holds is None


def test_a_witness_is_certified_if_the_checker_knows_the_rules():
    asked = eg.Sometimes(eg.CountReaches("column", 1, 3))
    assert verified(eg.check_property(*HUNT[:2], cournot(2), 5, asked)).claim["compatible"]
    found = eg.check_property(*HUNT[:2], Satisficer(), 5, asked)
    assert (found.witness.rounds, found.certificate) == (3, None)


def test_a_table_needs_no_entry_for_the_round_after_the_horizon():
    table = eg.GeneralLearner({(): [1, 0], (0,): [1, 0], (1,): [0, 1]})
    assert eg.explore(HUNT[0], table, eg.Scripted([1, 0], repeat=False), 2).histories == (1, 1, 1)
    with pytest.raises(eg.InputError, match="the table has none"):
        eg.count_histories(HUNT[0], table, HUNTER, 3)


@pytest.mark.parametrize(
    ("method", "slip", "message"),
    [
        ("playable", lambda *_: (), "round 1"),
        ("playable", lambda *_: (2,), "round 1"),
        ("after", lambda *_: [], "round 1"),
        ("after", lambda *_, clock=count(): (next(clock),), "different states"),  # noqa: B008
    ],
)
def test_a_slip_in_a_rule_is_named(method, slip, message):
    rule = type("Slip", (Satisficer,), {"playable": lambda *_: (0, 1), method: slip})()
    with pytest.raises(eg.InputError, match=message):
        eg.check_property(*HUNT[:2], rule, 3, eg.Sometimes(eg.CountReaches("column", 0, 2)))


def test_spaces_and_plots_take_a_users_rule():
    game = eg.Game([[1, -1, 0], [-1, 1, 0], [0, -1, 1]])
    rules = {"row": Satisficer(), "column": Satisficer()}
    listed = list(spaces.histories(3, compatible=True).listing(game=game, **rules))
    assert len(set(listed)) == len(listed) == eg.count_histories(game, *rules.values(), 3)
    pytest.importorskip("matplotlib")
    assert len(eg.plot_play(eg.play(game, *rules.values(), 20)).axes) == 4
