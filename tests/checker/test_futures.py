"""Histories and repeats of a profile in either order, against rules followed round by round."""

import random
from copy import deepcopy

import pytest

import exactgame as eg
from exactgame.learning.rules.pair import Pair
from proofs_checks import Rejected, verify
from proofs_checks.learning.alternating import second_view
from proofs_checks.learning.computed_future import ComputedFuture
from proofs_checks.learning.history import Play
from proofs_checks.reading import Field

HORIZON = 16  # repeats, by which the rules below have settled
COMPUTED = {
    "memory": eg.FictitiousPlayer(None, memory=3),
    "both": eg.FictitiousPlayer(weights=[0, 1, 0], memory=3, discount="2/3"),
    "discount": eg.FictitiousPlayer(1, discount="1/2"),
    "regret": eg.RegretMatcher(),
    "plus": eg.RegretMatcher(plus=True),
}
RULES = COMPUTED | {"counts": eg.FictitiousPlayer(1), "precise": eg.Learner(eg.PDM(1, ["1/3"] * 3))}
GAME = eg.Game([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [[1, 0, 0], [0, 1, 0], [0, 0, 1]])
both_orders = pytest.mark.parametrize("order", ["simultaneous", "alternating"])


def drawn(rng):
    game = eg.Game(*([[rng.randint(0, 2) for _ in range(3)] for _ in range(3)] for _ in "AB"))
    *history, profile = [(rng.randrange(3), rng.randrange(3)) for _ in range(rng.randint(2, 4))]
    return game, history, profile


def future_of(game, rule, order, history, profile, side, repeats=(), options=()):
    problem = {"game": game.to_json(), "row": rule.to_json(), "column": rule.to_json()}
    problem["history"] = [[a, b, "1"] for a, b in history]
    problem |= {"order": order} if order == "alternating" else {}
    evidence = Field({"strategies": [], "beliefs": [], "history": None}, "evidence")
    play = Play(Field(problem, "problem"), [evidence] * 2)
    return ComputedFuture(play, side, profile, Field([*repeats], "r"), Field([*options], "o"))


@both_orders
@pytest.mark.parametrize("name", COMPUTED)
def test_a_computed_future_is_that_of_the_rule(name, order):
    rng, rule = random.Random(name + order), COMPUTED[name]
    for _ in range(20):
        game, history, profile = drawn(rng)
        pair, side, other = Pair(game, rule, rule, order), rng.choice([0, 1, 1]), rng.randrange(3)
        future = future_of(game, rule, order, history, profile, side)
        state, offers, move = pair.state_after(eg.History(history)), [], profile[side]
        for t in range(len(history), len(history) + HORIZON):
            offers.append(list(pair.columns(state, profile[0], t) if side else pair.rows(state, t)))
            if side and len(offers) < 3:
                answers = future.answers(len(offers) - 1, other, Field(None, "answers"))
                assert answers == list(pair.columns(state, other, t))
            state = pair.after(state, profile, t)
        for k in range(3):
            assert future.playable(k) == offers[k]
            assert future.can_repeat(k) == all(move in offer for offer in offers[:k])
            assert future.stays(k) == all(offer == [move] for offer in offers[k:])
        assert future.can_repeat(None) == all(move in offer for offer in offers)
        if future.best_replies == {move}:
            assert future.locks_in() == (offers[-1] == [move])


@both_orders
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("name", COMPUTED)
def test_a_future_begins_after_the_opening(name, side, order):
    second = side and order == "alternating"
    if name == "discount" or (second and name != "both"):
        with pytest.raises(Rejected, match="still due"):
            future_of(GAME, COMPUTED[name], order, [], (0, 0), side)
    else:
        assert 1 in future_of(GAME, COMPUTED[name], order, [], (1, 1), side).playable(0)


def test_a_computed_future_takes_no_evidence():
    setting = GAME, eg.RegretMatcher(), "alternating", [(0, 0)], (0, 0), 1
    for evidence in {"repeats": [0]}, {"options": [0]}:
        with pytest.raises(Rejected, match="expected 0"):
            future_of(*setting, **evidence)
    with pytest.raises(Rejected, match="expected null"):
        future_of(*setting).answers(0, 1, Field([], "answers"))


def test_a_regret_matcher_with_one_move_locks_in():
    for U, locks in ([[1]], True), ([[1], [0]], False):
        future = future_of(eg.Game(U), eg.RegretMatcher(), "simultaneous", [], (0, 0), 0)
        assert future.locks_in() == locks


def test_the_view_of_a_second_mover():
    assert second_view([(0, 1, 2), (3, 2, 1)]) == [(0, 1, 2), (0, 2, 1), (3, 2, 1)]


def altered(proof):
    """Copies with one part of the claim changed, or with needless answers."""
    claim = proof["claim"]
    changes = [{key: not claim[key]} for key in ("absorbed", "equilibrium", "strict")]
    for key in "lock_in", "max_run":
        others = ["0", "3"] if claim[key] is None else [None, str(int(claim[key]) + 1)]
        changes += [{key: value} for value in others]
    changes += [{"escape": []}, {"playable": [[3], claim["playable"][1]]}]
    yield from (proof | {"claim": claim | change} for change in changes)
    if proof["evidence"]["column"].get("answers", 0) is None:
        forged = deepcopy(proof)
        forged["evidence"]["column"]["answers"] = []
        yield forged


@both_orders
@pytest.mark.parametrize("name", RULES)
def test_only_the_true_claim_is_accepted(name, order):
    rng = random.Random(name + order)
    for _ in range(6):
        game, history, profile = drawn(rng)
        rules = rng.choice([*RULES.values()]), RULES[name]
        played = list(eg.play(game, *rules, 4, order=order))
        if rng.random() < 0.7:
            history, profile = played[:-1], played[-1]
        proof = eg.check_absorption(game, *rules, history, profile, order=order).certificate
        assert ("absorbs play" in str(verify(proof))) == proof["claim"]["absorbed"]
        for forged in altered(proof):
            with pytest.raises(Rejected):
                verify(forged)
        for t in 0, 1, 3:
            strayed = [*played[:t], (played[t][0], rng.randrange(3))]
            verify(eg.check_history(game, *rules, strayed, order=order).certificate)


def test_a_script_is_blind_in_either_order():
    rules, history = (eg.Scripted([0, 1, 1]), eg.Scripted([1, 0, 2])), [(0, 1), (1, 0), (1, 2)]
    proof = eg.check_history(GAME, *rules, history, order="alternating").certificate
    assert "is compatible" in str(verify(proof))


def test_a_second_mover_answers_the_other_row_once():
    """After (0, 0) the row player may stray, and the column player then has a tie."""
    game = eg.Game([[1, 0], [1, 0]], [[1, 0], [0, 1]])
    rules = eg.FictitiousPlayer(), eg.FictitiousPlayer()
    proof = eg.check_absorption(game, *rules, [(0, 0)], (0, 0), order="alternating").certificate
    assert all("strategy" in option for option in proof["evidence"]["column"]["answers"])
    verify(proof)


def test_a_first_mover_needs_no_opening():
    free = eg.FictitiousPlayer(None)
    proof = eg.check_absorption(GAME, free, free, [], (0, 0)).certificate
    verify(proof)
    proof["claim"]["playable"][0] = [1]
    with pytest.raises(Rejected, match="other moves are playable"):
        verify(proof)


@pytest.mark.parametrize("escape", [[[2, 1, "1"]], [[0, 0, "1"], [1, 1, "1"]]])
def test_an_escape_needs_both_players(escape):
    """The row player must play 1 at every turn, and the column player is indifferent."""
    game, player = eg.Game([[0, 0], [1, 1], [0, 0]], [[0, 0]] * 3), COMPUTED["memory"]
    proof = eg.check_absorption(game, player, player, [(0, 0)], (0, 0)).certificate
    verify(proof)
    proof["claim"]["escape"] = escape
    with pytest.raises(Rejected, match="it is not playable"):
        verify(proof)
