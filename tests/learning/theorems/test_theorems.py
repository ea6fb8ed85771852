import json
import pickle
from fractions import Fraction
from itertools import groupby

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import exactgame as eg
from exactgame.cli.main import main
from exactgame.learning.play.result import play as played_by
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.scripted import Scripted
from exactgame.learning.theorems import frequencies
from exactgame.learning.theorems.assessments import check_adaptive_beliefs, check_empirical_beliefs
from exactgame.learning.theorems.frequencies import check_frequency_equilibrium
from exactgame.learning.theorems.myopia import check_near_best_replies
from exactgame.learning.theorems.repetition import check_repetition_limit
from exactgame.learning.theorems.results import Reading, judged
from tests import naive, strategies

GAME = eg.Game([[1, 0], [0, 1]])
IGNORANT = eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(2)))
SETTING = GAME, IGNORANT, IGNORANT


class View:
    """One player's side of a compatible history, round by round from the definitions."""

    def __init__(self, play, history, side):
        self.play, self.history, self.side = play, history, side
        self.U = naive.transposed(play.B) if side else play.A
        self.learner = play.column if side else play.row
        self.beta, self.T = self.learner.beta, len(history)

    def check(self, function, *more, **options):
        player = ("row", "column")[self.side]
        return function(
            *strategies.setting(self.play), self.history, *more, player=player, **options
        )

    def counts(self, t):
        seen = [profile[1 - self.side] for profile in self.history[:t]]
        return [seen.count(j) for j in range(len(self.U[0]))]

    def kappa(self, t):
        return [Fraction(n, t) for n in self.counts(t)]

    def beliefs(self, t):
        return self.learner.beliefs(self.counts(t))

    def regret(self, a, q):
        return max(naive.dot(row, q) for row in self.U) - naive.dot(self.U[a], q)

    def spread(self, points):
        table = [[naive.dot(row, v) for v in points] for row in self.U]
        gaps = ([x - y for x, y in zip(c, a)] for a in table for c in table)
        return max(max(gap) - min(gap) for gap in gaps)

    def lasts(self, t, a, j, rule):
        learner = naive.Learner(rule, self.beta, self.learner.prior)
        counts, rounds = self.counts(t), 0
        while a in naive.playable(self.U, learner, tuple(counts)):
            counts[j] += 1
            rounds += 1
        return rounds


@st.composite
def views(draw):
    play, history = draw(strategies.plays()), []
    for _ in range(draw(st.integers(1, 8))):
        history.append(draw(st.tuples(*map(st.sampled_from, play.playable(history)))))
    return View(play, history, draw(st.integers(0, 1)))


@settings(max_examples=40)
@given(views(), st.integers(0, 8))
def test_beliefs_against_the_definitions(view, since):
    beta, T = view.beta, view.T
    distance = {
        t: max(abs(x - k) for v in view.beliefs(t) for x, k in zip(v, view.kappa(t)))
        for t in range(1, T + 1)
    }
    result = view.check(check_empirical_beliefs)
    assert result and (result.actual, result.bound) == (distance[T], beta / (beta + T))
    assert result.worst.ratio == max(d * (beta + t) / beta for t, d in distance.items())

    since = min(since, T)
    unseen = {
        (
            max(v[j] for v in view.beliefs(T)),
            (beta * max(v[j] for v in view.learner.prior) + since) / (beta + T),
        )
        for j, count in enumerate(view.counts(T))
        if count == view.counts(since)[j]
    }
    result = view.check(check_adaptive_beliefs, since)
    assert result.holds == result.premise_met == bool(unseen)
    if unseen:
        assert (result.actual, result.bound) in unseen
        assert all(a * result.bound <= result.actual * b or not a for a, b in unseen)


@settings(max_examples=40)
@given(views())
def test_losses_against_the_definitions(view):
    beta, T, D = view.beta, view.T, view.spread(view.learner.prior)
    moves = view.play.playable(view.history)[view.side]
    loss = max(view.regret(a, v) for a in moves for v in view.beliefs(T))
    result = view.check(check_near_best_replies)
    assert result and (result.actual, result.bound) == (loss, D * beta / (beta + T))
    played = (
        view.regret(profile[view.side], v) * (beta + t)
        for t, profile in enumerate(view.history)
        for v in view.beliefs(t)
    )
    assert result.worst.actual * (beta + result.worst.round) == max(loss * (beta + T), *played)


@settings(max_examples=40)
@given(views())
def test_the_gain_at_the_frequencies_against_the_definition(view):
    beta, T, final = view.beta, view.T, view.kappa(view.T)
    gain = sum(view.regret(profile[view.side], final) for profile in view.history) / T
    total = sum(
        beta / (beta + t) + sum(abs(x - y) for x, y in zip(view.kappa(t), final)) / 2
        for t in range(1, T)
    )
    bound = view.spread(naive.units(len(final))) / T * (1 + total)
    result = view.check(check_frequency_equilibrium)
    assert result and result.exact and (result.actual, result.bound) == (gain, bound)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(frequencies, "EXACT_ROUNDS", 0)
        (enclosed,) = view.check(check_frequency_equilibrium).readings
    assert enclosed.bound <= bound <= enclosed.bound + enclosed.error <= bound + Fraction(1, 10**18)


@settings(max_examples=40)
@given(views())
def test_repeats_against_stepping(view):
    start, limited = 0, []
    for profile, rounds in groupby(view.history):
        a, j, length = profile[view.side], profile[1 - view.side], len(list(rounds))
        asked = view.check(check_repetition_limit, profile, round=start)
        assert asked.premise_met == (view.U[a][j] < max(row[j] for row in view.U))
        if asked.premise_met:
            bound = view.lasts(start, a, j, "maximality")
            assert asked and asked.bound == bound
            assert asked.actual == view.lasts(start, a, j, view.learner.rule)
            loose = view.check(check_repetition_limit, profile, round=start, closed_form=True)
            assert loose.bound == bound or (loose.bound > bound and len(view.learner.prior) > 1)
            limited.append((length, bound))
        start += length
    result = view.check(check_repetition_limit)
    assert result.holds == result.premise_met == bool(limited)
    if limited:
        assert (result.actual, result.bound) == limited[-1]
        assert result.worst.ratio == max(Fraction(*pair) for pair in limited)


def test_a_prior_stated_by_bounds_equals_its_vertices():
    game = eg.Game([["1/2", 0], [0, 3]])
    priors = eg.CredalSet.from_intervals(["1/5", "1/10"]), [["1/5", "4/5"], ["9/10", "1/10"]]
    stated, listed = (eg.Learner(eg.IDM("7/2", prior)) for prior in priors)
    for check in (check_empirical_beliefs, check_near_best_replies):
        result = check(game, stated, IGNORANT, [(0, 0), (1, 1)], player="row")
        assert result and result == check(game, listed, IGNORANT, [(0, 0), (1, 1)], player="row")


def test_classical_fictitious_play_against_a_script():
    setting = GAME, FictitiousPlayer(0), Scripted([1])
    history = [(0, 1), (1, 1), (1, 1)]
    (reading,) = check_frequency_equilibrium(*setting, history).readings
    assert (reading.actual, reading.bound) == (Fraction(1, 3), Fraction(2, 3))
    result = check_repetition_limit(*setting, history, closed_form=True)
    assert (result.actual, result.bound) == (1, 1)
    assert not check_repetition_limit(*setting, [], (1, 0)).premise_met


def test_shapleys_game_for_a_googol_of_rounds():
    game = eg.Game([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [[0, 1, 0], [0, 0, 1], [1, 0, 0]])
    learner = eg.Learner(eg.PDM(1, ["1/2", "1/3", "1/6"]))
    played = game, learner, learner, played_by(game, learner, learner, 10**100)
    assert check_empirical_beliefs(*played) and check_near_best_replies(*played)
    assert check_repetition_limit(*played).worst.ratio == 1
    # The frequencies cycle, so the gain stays large.
    result = check_frequency_equilibrium(*played)
    assert result and result.actual > Fraction(1, 20)


def test_a_googol_of_rounds():
    n = 10**100
    setting = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]]), IGNORANT, IGNORANT
    history = eg.History.from_runs([((0, 1), 1), ((0, 0), n - 1)])
    assert check_empirical_beliefs(*setting, history).bound == Fraction(1, n + 1)
    assert check_adaptive_beliefs(*setting, history, 1, player="row").actual == Fraction(2, n + 1)
    assert check_near_best_replies(*setting, history).worst == Reading("row", 1, 1, 1)
    assert check_repetition_limit(*setting, history).actual == 1
    result = check_frequency_equilibrium(*setting, history, player="row")
    # D = 2 and TV = 1/t - 1/n, so the bound is (2/n)(2 H_n - 1), with H_n = ln n + 0.57721...
    assert result and not result.exact
    assert float(result.bound * n) == pytest.approx(4 * (230.2585092994 + 0.5772156649) - 2)
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    ("check", "history", "more", "reason"),
    [
        (check_empirical_beliefs, [], (), "no round"),
        (check_adaptive_beliefs, [(0, 0), (1, 1)], (0,), "every opposing move"),
        (check_near_best_replies, [(0, 0)] * 3, (), "in round 3 the column player"),
        (check_frequency_equilibrium, [(0, 0)] * 3, (), "not compatible"),
        (check_frequency_equilibrium, [], (), "no round"),
        (check_repetition_limit, [(0, 0)] * 3, (), "not compatible"),
        (check_repetition_limit, [(0, 0)] * 2, ((0, 0),), "column player cannot play"),
    ],
)
def test_an_unmet_premise_is_false(check, history, more, reason):
    result = check(*SETTING, history, *more)
    assert not result and not result.premise_met and result.actual is None
    assert reason in result.reason


def test_a_verdict_uses_the_safe_end_of_an_enclosure():
    def verdict(actual, earlier=0):
        now, before = (
            Reading("row", 1, Fraction(x), Fraction(1), Fraction(1)) for x in (actual, earlier)
        )
        return judged([now], [before]).verdict

    assert [verdict(1), verdict(2), verdict(3)] == ["holds", "undecided", "refuted"]
    assert verdict(0, earlier=3) == "refuted"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: check_empirical_beliefs(*SETTING, [], round=1), "round: the history ends"),
        (lambda: check_empirical_beliefs(*SETTING, [], player="both"), "player: 'both'"),
        (lambda: check_empirical_beliefs(GAME, None, None, []), "Dirichlet model"),
        (lambda: check_adaptive_beliefs(*SETTING, [], 1), "since: the history ends"),
        (lambda: check_repetition_limit(*SETTING, [], (0, 2)), r"profile\[1\]"),
        (lambda: check_repetition_limit(*SETTING, [], closed_form="no"), "closed_form"),
        (lambda: check_frequency_equilibrium(*SETTING, [(2, 0)]), "no move 2"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(eg.InputError, match=message):
        call()


STUDY = """
game = { A = [[1, 0], [0, 1]] }
row = { rule = "maximality", beta = 1, prior = "vacuous" }
column = { rule = "maximality", beta = 1, prior = "vacuous" }
history = { rounds = [["r1", "c1", 3]] }
"""


@pytest.mark.parametrize(
    ("checks", "status"),
    [
        ('{ property = "empirical_beliefs", expect = { bound = "1/4" } }', 0),
        ('{ property = "adaptive_beliefs", since = 1, player = "row" }', 0),
        ('{ property = "adaptive_beliefs", since = 4 }', 2),
        ('{ property = "near_best_replies", after = 1, expect = false }', 1),
        ('{ property = "repetition_limit", after = 0, profile = ["r1", "c1"] }', 0),
        ('{ property = "repetition_limit", after = 2, closed_form = true }', 0),
        ('{ property = "frequency_equilibrium" }', 3),
        ('{ property = "frequency_equilibrium", expect = false }', 3),
        ('{ property = "frequency_equilibrium", expect = { premise_met = false } }', 0),
        ('{ property = "frequency_equilibrium" }, { property = "history" }', 1),
    ],
)
def test_studies(tmp_path, checks, status):
    study = tmp_path / "study.toml"
    study.write_text(f"{STUDY}check = [{checks}]\n")
    plain, as_json = (
        CliRunner().invoke(main, ["check", str(study), *flags], catch_exceptions=False)
        for flags in ([], ["--json"])
    )
    assert plain.exit_code == as_json.exit_code == status
    if status != 2:
        assert json.loads(as_json.stdout)["passed"] == (status == 0)
        assert "This check has no certificate." in plain.stdout


def test_a_study_of_bounds_alone_refuses_to_save_a_certificate(tmp_path):
    study, proof = tmp_path / "study.toml", tmp_path / "proof.json"
    study.write_text(STUDY + 'check = [{ property = "empirical_beliefs" }]')
    result = CliRunner().invoke(main, ["check", str(study), "--certificate", str(proof)])
    assert result.exit_code == 2 and "no check of this study has one" in result.stderr
    assert not proof.exists()


def test_a_bound_of_many_digits_is_printed_rounded_and_kept_exact():
    learner = eg.Learner(eg.PDM(1, ["1/2", "1/2"]))
    setting = GAME, learner, learner
    result = check_frequency_equilibrium(*setting, eg.play(*setting, 1000))
    assert result.exact
    assert result.bound.denominator > 10**100
    assert "the bound ~0." in repr(result)
    assert len(repr(result)) < 120
