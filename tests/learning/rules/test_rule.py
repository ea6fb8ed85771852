"""A user's rule in play, checks, the explorer and the falsifier; and the built-in rules as such."""

import json
import pickle
from itertools import pairwise, product
from random import Random

import numpy as np
import pytest

import exactgame as eg
from exactgame import limits
from exactgame.learning.rules.codec import BUILT_IN, form_and_values, form_for


class Satisficer(eg.LearningRule):
    def start(self, U):
        return None

    def playable(self, U, state):
        return tuple(range(len(U))) if state is None else (state,)

    def after(self, U, state, own, opposing):
        return own if U[own][opposing] >= 0 else None


class Plain(eg.LearningRule):
    """Another rule's three methods, without its accelerators."""

    def __init__(self, rule):
        self.start, self.playable, self.after = rule.start, rule.playable, rule.after


def satisficer(**methods):
    return type("Mine", (Satisficer,), methods)()


MATCHING = eg.Game([[1, -1], [-1, 1]], [[1, -1], [-1, 1]], row_labels=["up", "down"])
BOTH = MATCHING, Satisficer(), Satisficer()
FIRST = eg.FictitiousPlayer()
INTERVALS = eg.CredalSet.from_intervals(["1/4", "1/10"])
RULES = [
    eg.RegretMatcher(plus=True),
    eg.FictitiousPlayer(None, [1, "7/5"], 3, "9/10"),
    eg.Learner(eg.PDM(2, ["1/3", "2/3"])),
    eg.Learner(eg.IDM("3/2", INTERVALS), "maximin"),
    eg.Learner(eg.IDM(2, eg.CredalSet.vacuous(2)), admissible=False),
    eg.GeneralLearner({(): [1, 0], (0,): [0, 1]}, "maximin", default=INTERVALS),
    eg.FictitiousPlayer(1),
    eg.Scripted([0, (1, 2)]),
    eg.Scripted([(1, 3), (0, 30)], repeat=False),
]


def test_play():
    played = eg.play(*BOTH, 10**100, history=[(0, 1)])
    assert played.runs == (((0, 1), 1), ((0, 0), 10**100))
    assert [(tie.first, tie.last, tie.rows) for tie in played.ties] == [(2, 2, (0, 1))]
    assert played.certificate is None
    assert pickle.loads(pickle.dumps(played)).runs == played.runs


def test_histories_are_compatible_unless_they_leave_a_match():
    for history in product(product(range(2), repeat=2), repeat=3):
        stays = all(now == then for then, now in pairwise(history) if then[0] == then[1])
        assert eg.check_history(*BOTH, history).holds == stays
    refuted = eg.check_history(*BOTH, [(0, 0), (1, 0)])
    assert refuted.certificate is None
    assert repr(refuted) == (
        "<not compatible: in round 2 the row player could not play down: its rule does not offer "
        "it (playable: up) (no certificate)>"
    )
    assert eg.playable_moves(*BOTH, [(1, 1)]) == ((1,), (1,))


def test_absorption():
    after = eg.check_absorption(*BOTH, [(0, 0)], (0, 0))
    assert (after.holds, after.lock_in, after.max_run, after.certificate) == (True, 0, None, None)
    before = eg.check_absorption(*BOTH, [], (0, 0))
    assert (before.holds, before.lock_in, list(before.escape)) == (False, 1, [(0, 1)])
    assert eg.check_absorption(MATCHING, Satisficer(), FIRST, [(0, 0)], (0, 0)).holds


def test_absorption_against_a_script():
    result = eg.check_absorption(MATCHING, FIRST, eg.Scripted([(0, 9), 1]), [(0, 0)], (0, 0))
    assert (result.holds, result.max_run, result.lock_in) == (False, 8, None)
    assert result.escape.runs == (((0, 0), 8), ((0, 1), 1))
    assert eg.check_absorption(MATCHING, FIRST, eg.Scripted([(0, 10**9)]), [(0, 0)], (0, 0))


def test_states_that_never_recur_leave_absorption_undecided(monkeypatch):
    monkeypatch.setattr(limits, "GENERAL_ROUNDS", 50)
    with pytest.raises(eg.Undecided, match="row player's rule"):
        eg.check_absorption(MATCHING, Plain(FIRST), FIRST, [(0, 0)], (0, 0))
    tied = eg.check_absorption(MATCHING, Plain(FIRST), FIRST, [(0, 0), (0, 1)], (0, 0))
    assert repr(tied) == "<not absorbed, after a history that is not compatible (no certificate)>"
    with pytest.raises(eg.Undecided):
        _ = tied.max_run


def test_a_rule_is_not_followed_without_end(monkeypatch):
    monkeypatch.setattr(limits, "STEPPED_ROUNDS", 50)
    with pytest.raises(eg.Undecided, match="50 changes of state"):
        eg.play(MATCHING, Plain(FIRST), FIRST, 10**100)


@pytest.mark.parametrize("rule", RULES, ids=repr)
def test_accelerators_agree_with_the_three_methods(rule):
    rng = Random(0)
    for ties in ("lowest", "highest", "keep") * 4:
        game = eg.Game(*([[rng.randint(-1, 1) for _ in "ab"] for _ in "ab"] for _ in "AB"))
        quick, plain = (eg.play(game, one, RULES[0], 12, ties) for one in (rule, Plain(rule)))
        assert (quick.runs, quick.ties) == (plain.runs, plain.ties)
        history = [*quick.prefix(rng.randrange(6)), *[(rng.randrange(2), rng.randrange(2))] * 4]
        quick, plain = (eg.check_history(game, x, RULES[0], history) for x in (rule, Plain(rule)))
        assert quick.holds == plain.holds
        for part in () if quick else ("round", "player", "playable"):
            assert getattr(quick.violation, part) == getattr(plain.violation, part)


def test_a_subclass_that_changes_a_built_in_rule_is_a_users_rule():
    class Contrary(eg.FictitiousPlayer):
        def after(self, U, state, own, opposing):
            return super().after(U, state, own, 1 - opposing)

    played = eg.play(MATCHING, Contrary("up"), eg.Scripted([0]), 2)
    assert (list(played), played.certificate) == ([(0, 0), (1, 0)], None)
    assert played.row.to_json() is None


@pytest.mark.parametrize("moves", [["down"], {1}, np.array([1, 1]), range(1, 2)], ids=repr)
def test_moves_in_any_collection(moves):
    rule = satisficer(playable=lambda *_: moves)
    assert eg.playable_moves(MATCHING, rule, FIRST) == ((1,), (0,))


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"start": lambda *_: [0]}, "Mine.start in round 1: the state .* is not hashable"),
        ({"after": lambda *_: ([],)}, "Mine.after in round 1: the state .* is not hashable"),
        ({"after": lambda *_: 2}, "Mine.playable in round 2: 2 is no move"),
        ({"after": lambda *_: 1 / 0}, "Mine.after in round 1: it raised ZeroDivisionError"),
        ({"after": eg.LearningRule.after}, r"define after\(self, U, state, own, opposing\)"),
        ({"playable": lambda *_: ()}, "Mine.playable in round 1: it offers no move"),
        ({"playable": lambda *_: 0}, "must return a list of moves, but returned 0"),
        ({"playable": lambda *_: [True, False]}, "True is no move"),
        ({"playable": lambda *_: ["left"]}, "Mine.playable in round 1: .*left"),
    ],
)
def test_slips_name_the_rule_and_the_round(methods, message):
    setting = MATCHING, satisficer(**methods), FIRST
    for job, argument in ((eg.play, 3), (eg.check_history, [(0, 0)] * 3)):
        with pytest.raises(eg.InputError, match=f"^row learner, .*{message}"):
            job(*setting, argument)


def test_a_class_is_no_rule():
    with pytest.raises(eg.InputError, match=r"column: Satisficer is a class; give Satisficer\("):
        eg.play(MATCHING, FIRST, Satisficer, 1)


def rule_from_json(stated, opposing=()):
    form, values = form_and_values(stated, opposing)
    return form.build(**values)


@pytest.mark.parametrize("rule", RULES, ids=repr)
def test_json_is_read_back(rule):
    stated = json.loads(json.dumps(rule.to_json()))
    assert rule_from_json(stated).to_json() == stated
    played = eg.play(MATCHING, rule, FIRST, 6, "highest")
    proof = eg.check_history(MATCHING, rule, FIRST, played).certificate
    again = rule_from_json(proof["problem"]["row"], (column for _, column in played))
    assert eg.play(MATCHING, again, FIRST, 6, "highest").runs == played.runs


def test_the_registry():
    assert set(BUILT_IN) == set(map(type, RULES))
    assert form_for("maximin", ["default"]).build(default=INTERVALS).assess([0]) == INTERVALS
    with pytest.raises(eg.InputError, match="'sarsa' is unknown; use pdm, maximality"):
        form_for("sarsa")


def test_exploring():
    # Two of the four profiles are matches, which are kept. The other two offer all four again.
    assert eg.explore(*BOTH, 3).histories == (1, 4, 10, 22)


def test_falsifying():
    @eg.claim(game=eg.spaces.games(2, 2))
    def satisficers_settle_in_equilibria(game):
        kept = eg.check_absorption(game, Satisficer(), Satisficer(), [(0, 0)], (0, 0))
        return kept.equilibrium or not kept.holds

    verdict = eg.falsify(satisficers_settle_in_equilibria)
    game = verdict.counterexample.instance["game"]
    assert min(game.A[0][0], game.B[0][0]) >= 0
    assert not eg.check_equilibrium(game, [1, 0], [1, 0])


def test_a_script_in_words():
    assert eg.Scripted([(0, 2000), 1]).in_words("ab") == "a script of 2,001 rounds"
