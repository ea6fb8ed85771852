"""A mistyped option or an absurd size is refused at once, by its name."""

from fractions import Fraction

import pytest

import exactgame as eg
from exactgame import limits, spaces
from exactgame.learning.exploration.packed import narrow

U, M = [[1, 0], [0, 1]], eg.CredalSet.vacuous(2)
MODEL, TINY = eg.IDM(1, M), Fraction(1, 10**100_000)


@eg.claim(n=spaces.integers(0, 1))
def is_natural(n):
    return n >= 0


CALLS = [
    ("floats", lambda: eg.CredalSet([[1, 0]], floats="typo")),
    ("floats", lambda: eg.CredalSet.from_intervals([0, 0], floats="typo")),
    ("floats", lambda: M.lower([Fraction(1), Fraction(0)], floats="typo")),
    ("floats", lambda: eg.IDM(1, M, floats="typo")),
    ("floats", lambda: eg.maximin(U, M, floats="typo")),
    ("floats", lambda: eg.weighted_majority(U, 1, 1, floats="typo")),
    ("tighten", lambda: eg.CredalSet.from_intervals([0, 0], tighten="false")),
    ("tighten", lambda: eg.CredalSet.from_previsions(U, [0, 0], tighten="false")),
    ("admissible", lambda: eg.best_replies(U, M, "false")),
    ("exact", lambda: eg.weighted_majority(U, 1, 1, exact="false")),
    ("signed", lambda: eg.weighted_majority(U, 1, 1, signed="false")),
    ("width", lambda: MODEL.upper_likelihood([1, 2], width=TINY)),
    ("width", lambda: eg.weighted_majority(U, 1, 1).bound.refined(TINY)),
    ("lower", lambda: eg.Enclosure("low", 1)),
    ("upper", lambda: eg.Enclosure(1, 0)),
    ("jobs", lambda: eg.falsify(is_natural, jobs=limits.JOBS + 1)),
    ("entries", lambda: eg.run_entries(["thm2"])),
    ("ax", lambda: eg.plot_regret(eg.weighted_majority(U, 1, 1), ax="left")),
    ("plot", lambda: eg.save_plot("play.png", "play.png")),
]


@pytest.mark.parametrize(("name", "call"), CALLS)
def test_the_argument_is_named(name, call):
    with pytest.raises(eg.InputError, match=f"^{name}: "):
        call()


def test_no_budget_allows_more_runs_than_memory_holds(monkeypatch):
    monkeypatch.setattr(limits, "PLAYED_RUNS", 100)
    pennies, player = eg.Game([[1, -1], [-1, 1]]), eg.FictitiousPlayer()
    result = eg.play(pennies, player, player, 10**30, max_runs=10**30)
    assert (result.stopped_by, len(result.runs)) == ("max_runs", 100)


def test_the_explorer_is_charged_for_states_and_not_for_moves_that_merge(monkeypatch):
    """In round 3 of 8 tied moves, 82,944 moves lead to 14,400 states of about 200 bytes."""
    monkeypatch.setattr(narrow, "WIDE", 10**9)
    both, game = eg.Learner(eg.PDM(1, ["1/8"] * 8)), eg.Game([[0] * 8] * 8)
    assert eg.count_histories(game, both, both, 3, max_memory=8 * 10**6) == 64**3
    with pytest.raises(eg.Undecided, match="memory"):
        eg.count_histories(game, both, both, 3, max_memory=4 * 10**6)
