"""Very long runs, bad input, and results as values."""

import pickle

import pytest

import exactgame as eg
from tests.support import verified

GAME = eg.Game([[1, 2], [0, 3]])
COORDINATION = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]])
IGNORANT = eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(2)))
N = 10**50

each_rule = pytest.mark.parametrize("rule", ["maximality", "maximin"])


def ignorant(beta, rule):
    return eg.Learner(eg.IDM(beta, eg.CredalSet.vacuous(2)), rule)


@each_rule
def test_lock_in_of_fifty_digits(rule):
    """At the worst belief, move 0 earns k and move 1 earns N. Both are playable at the tie."""
    learner = ignorant(N, rule)
    result = eg.check_absorption(COORDINATION, learner, learner, [], (0, 0))
    assert (result.lock_in, result.max_run) == (N + 1, None)
    assert verified(result).claim["lock_in"] == str(N + 1)


@each_rule
def test_max_run_of_fifty_digits(rule):
    """Move 0 earns at most N, and move 1 at least k after k repeats."""
    play = COORDINATION, ignorant(N, rule), ignorant(N, rule)
    result = eg.check_absorption(*play, [], (0, 1))
    assert verified(result).claim["max_run"] == str(N + 1)
    assert verified(eg.check_history(*play, eg.History.from_runs([((0, 1), N + 1)])))
    longer = eg.check_history(*play, eg.History.from_runs([((0, 1), 2 * N)]))
    assert verified(longer).claim["violation"]["round"] == str(N + 2)


def test_escape_after_a_forced_run_of_fifty_digits():
    """The prior favours the profile by N, and each repeat takes 1 from that."""
    row, column = (eg.Learner(eg.PDM(2 * N, rho)) for rho in (["3/4", "1/4"], ["1/4", "3/4"]))
    result = eg.check_absorption(COORDINATION, row, column, [], (0, 1))
    assert result.escape == eg.History.from_runs([((0, 1), N + 1), ((1, 0), 1)])
    assert verified(result).claim["max_run"] == str(N + 1)


def test_numbers_beyond_the_limit_on_digits():
    learner = ignorant(10**5000, "maximality")
    result = eg.check_absorption(COORDINATION, learner, learner, [], (0, 0))
    digits = "1" + "0" * 4999 + "1"
    assert digits in repr(result)
    assert digits in verified(result).statement


def test_a_history_is_copied_by_its_runs():
    history = eg.History.from_runs([((0, 0), N)])
    assert eg.History(history) == history


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: eg.Learner(eg.CredalSet.vacuous(2)), "model: expected a PDM or an IDM"),
        (lambda: eg.Learner(IGNORANT.model, "minimax"), "rule: .* is unknown"),
        (lambda: eg.History([(0, 0), (0,)]), r"history\[1\]: expected 2 entries"),
        (lambda: eg.History([(0, -1)]), r"history\[0\]\[1\]: must not be negative"),
        (lambda: eg.History("00"), "history: expected a list"),
        (lambda: eg.History.from_runs([((0, 0), "1/2")]), r"runs\[0\]\[1\]: expected a whole"),
        (lambda: eg.check_history([[1]], IGNORANT, IGNORANT, []), "game"),
        (lambda: eg.check_history(GAME, IGNORANT, IGNORANT.model, []), "column: expected Learner"),
        (
            lambda: eg.check_history(GAME, IGNORANT, IGNORANT, [(0, 0), (0, 2)]),
            "round 2: the column player has no move 2",
        ),
        (
            lambda: eg.playable_moves(eg.Game([[1, 2, 3], [0, 3, 1]]), IGNORANT, IGNORANT),
            "row learner: its prior is over 2 moves, but the opponent has 3",
        ),
        (
            lambda: eg.check_absorption(GAME, IGNORANT, IGNORANT, [], (2, 0)),
            r"profile\[0\]: 2 is out of range",
        ),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(eg.InputError, match=message):
        call()


@each_rule
def test_results_survive_pickling(rule):
    play = GAME, ignorant(1, rule), ignorant(2, rule), [(0, 0), (1, 1), (0, 1)]
    for result in eg.check_history(*play), eg.check_absorption(*play, (0, 0)):
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, hash(copy), copy.certificate) == (result, hash(result), result.certificate)


def test_results_print_their_verdicts():
    precise = eg.Learner(eg.PDM(2, ["1/2", "1/2"]))
    assert (
        repr(precise)
        == "Learner(model=PDM(beta=2, rho=(1/2, 1/2)), rule='maximality', admissible=True)"
    )
    checked = eg.check_history(GAME, precise, precise, [(0, 0), (1, 0)])
    assert repr(checked).startswith("<not compatible: in round 2 the row player could not play r2")
    assert repr(checked.violation) == (
        "Violation(round=2, player='row', move=1, playable=(0,), reason='beaten', better=(1, 0))"
    )


def test_a_label_is_never_read_as_an_index():
    game = eg.Game([[1, 2], [0, 3]], row_labels=["1", "2"], column_labels=["1", "2"])
    assert eg.state_at(game, [("1", "1")]).row_counts == (1, 0)
    checked = eg.check_absorption(game, IGNORANT, IGNORANT, [], (0, "1"))
    assert checked.certificate["problem"]["profile"] == [0, 0]
    with pytest.raises(eg.InputError, match=r"history\[0\]: a History holds indices"):
        eg.History([("1", "1")])


def test_one_round_is_singular():
    assert "of 1 round is" in str(verified(eg.check_history(GAME, IGNORANT, IGNORANT, [(0, 0)])))
