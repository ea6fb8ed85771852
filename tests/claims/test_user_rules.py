"""A user's learning rule as a value of an instance."""

import pytest

import exactgame as eg
from exactgame.claims.search import falsifier
from exactgame.claims.search.fingerprints import digest_of, fingerprints

# The column player wins by mismatching. With an aspiration of 0 she keeps any move, so she is
# content to lose. With 1 she may leave (0, 0), and then 1 is the least such aspiration.
SOURCE = """
import exactgame as eg
from exactgame import spaces

class Satisficer(eg.LearningRule):
    def __init__(self, aspiration):
        self.aspiration = aspiration
    def start(self, U):
        return None
    def playable(self, U, state):
        return tuple(range(len(U))) if state is None else (state,)
    def after(self, U, state, own, opposing):
        return own if U[own][opposing] >= self.aspiration else None

PENNIES = eg.Game([[1, 0], [0, 1]], [[0, 1], [1, 0]])

@eg.claim(game=spaces.one_of([PENNIES]), row=spaces.one_of([Satisficer(0)]),
          column=spaces.one_of([Satisficer(0), Satisficer(1), Satisficer(2)]),
          history=spaces.one_of([eg.History([(0, 0), (0, 1)])]))
def nobody_switches(game, row, column, history):
    return not eg.check_history(game, row, column, history)
"""


@pytest.fixture
def load(tmp_path):
    def load(source=SOURCE):
        (tmp_path / "rules.py").write_text(source, encoding="utf-8")
        return eg.load_claims(tmp_path / "rules.py")[0]

    return load


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_rule_is_part_of_a_counterexample(load, jobs, monkeypatch):
    monkeypatch.setattr(falsifier, "ALONE_SECONDS", 0)
    found = eg.falsify(load(), jobs=jobs).counterexample
    assert found.instance["column"].aspiration == 1
    assert "column = Satisficer(aspiration=1)" in str(found)
    assert found.certificate is None and found.study is None  # no file can state the rule


def test_draws_of_rules_are_told_apart_by_their_settings(load):
    conjecture = load().vary(function=lambda column: True)
    assert eg.falsify(conjecture, exhaustive=False, jobs=1).tried == 3


def test_a_fingerprint_covers_the_code_of_a_rule(load):
    first, stricter = load(), load(SOURCE.replace(">= self", "> self"))
    before = fingerprints(first, 0)
    eg.falsify(first, jobs=1)
    assert before == fingerprints(first, 0) == fingerprints(load(), 0) != fingerprints(stricter, 0)


def test_a_digest_does_not_change_when_the_rule_is_used(load):
    instance = eg.falsify(load(), jobs=1).counterexample.instance
    before = digest_of(instance)
    eg.play(instance["game"], instance["row"], instance["column"], 5)
    assert digest_of(instance) == before
