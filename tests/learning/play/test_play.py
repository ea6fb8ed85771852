"""Play in jumps agrees with play round by round, by the definitions."""

import pickle
import random
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactgame as eg
from exactgame.formats.text.names import Names
from exactgame.learning.play.result import Tie, play
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.scripted import Scripted
from exactgame.studies.learners import learner as read_learner
from tests import naive, strategies
from tests.support import verified

SHAPLEY = eg.Game([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [[0, 0, 1], [1, 0, 0], [0, 1, 0]])
PENNIES = eg.Game([[1, -1], [-1, 1]])
FLAT = eg.Game([[0, 0], [0, 0]])
FIRST, SECOND = FictitiousPlayer(0), FictitiousPlayer(1)


def naive_playable(U, learner, opposing):
    """The playable moves after this list of the opponent's moves."""
    counts = tuple(opposing.count(j) for j in range(len(U[0])))
    if isinstance(learner, Scripted):
        moves = [move for move, length in learner.runs for _ in range(length)]
        return (moves[len(opposing) % len(moves)],)
    if isinstance(learner, FictitiousPlayer):
        payoffs = [sum(u * n for u, n in zip(row, counts)) for row in U]
        top = max(payoffs)
        best = tuple(a for a, payoff in enumerate(payoffs) if payoff == top)
        return best if opposing else (learner.opening,)
    return tuple(naive.playable(U, learner, counts))


class Pair:
    def __init__(self, A, B, *learners):
        self.payoffs, self.learners = (A, naive.transposed(B)), learners
        real = (strategies.learner(x) if isinstance(x, naive.Learner) else x for x in learners)
        self.setting = (eg.Game(A, B), *real)

    def __repr__(self):
        return f"Pair{self.payoffs, self.learners}"

    def playable(self, history):
        return tuple(
            naive_playable(self.payoffs[side], self.learners[side], [p[1 - side] for p in history])
            for side in (0, 1)
        )

    def stepped(self, rule, rounds, history=()):
        history = list(history)
        for _ in range(rounds):
            profile = []
            for side, moves in enumerate(self.playable(history)):
                if rule == "keep" and history and history[-1][side] in moves:
                    profile.append(history[-1][side])
                elif rule is by_round:
                    profile.append(moves[(len(history) + 1 + side) % len(moves)])
                else:
                    profile.append(moves[-1 if rule == "highest" else 0])
            history.append(tuple(profile))
        return history


def by_round(choice):
    return choice[(choice.round + (choice.player == "column")) % len(choice)]


@st.composite
def pairs(draw):
    drawn = draw(strategies.plays())

    def any_kind(modelled, size):
        move = st.integers(0, size - 1)
        script = st.lists(move | st.tuples(move, st.integers(1, 5)), min_size=1, max_size=3)
        precise = modelled._replace(prior=modelled.prior[:1])
        kinds = [st.just(modelled), st.just(precise), move.map(FictitiousPlayer)]
        return draw(st.one_of(*kinds, script.map(Scripted)))

    shape = len(drawn.A), len(drawn.A[0])
    pair = Pair(drawn.A, drawn.B, *map(any_kind, (drawn.row, drawn.column), shape))
    return pair, draw(st.lists(strategies.profiles(drawn), max_size=3))


@pytest.mark.parametrize("rule", ["lowest", "highest", "keep", "random", by_round])
@settings(max_examples=50)
@given(pairs(), st.booleans(), st.integers(0, 14))
def test_jumping_is_stepping(rule, drawn, fresh, rounds):
    pair, past = drawn[0], [] if fresh else drawn[1]
    played = play(*pair.setting, rounds, rule, seed=1, history=past)
    history = list(played)
    assert (played.status, history[: len(past)]) == ("complete", past)
    assert played.runs == eg.History(history).runs
    assert len(history) == len(past) + rounds
    if rule != "random":
        assert history == pair.stepped(rule, rounds, past)
    options = {t + 1: pair.playable(history[:t]) for t in range(len(past), len(history))}
    assert all(history[t - 1][s] in moves[s] for t, moves in options.items() for s in (0, 1))
    tied = {t: (x.rows, x.columns) for x in played.ties for t in range(x.first, x.last + 1)}
    assert tied == {t: moves for t, moves in options.items() if max(map(len, moves)) > 1}

    def absorbs(t):
        (r, c), (U, V) = history[t - 1], pair.payoffs
        stable = U[r][c] == max(row[c] for row in U) and V[c][r] == max(row[r] for row in V)
        exempt = (Scripted, FictitiousPlayer) if t == 1 else Scripted
        return stable and t not in tied and not any(isinstance(x, exempt) for x in pair.learners)

    assert played.absorbed_from == next(filter(absorbs, options), None)
    claim = verified(played).claim
    if played.absorbed_from:
        claim, absorption = claim["parts"]
        assert absorption["absorbed"]
    assert claim["compatible"] or past


@settings(max_examples=100)
@given(pairs(), st.integers(0, 8), st.integers(1, 6))
def test_first_fault(drawn, rounds, repeats):
    pair, tail = drawn
    history = pair.stepped("keep", rounds) + [p for p in tail for _ in range(repeats)]
    faults = (
        (t + 1, player, move, moves)
        for t, profile in enumerate(history)
        for player, move, moves in zip(("row", "column"), profile, pair.playable(history[:t]))
        if move not in moves
    )
    result = eg.check_history(*pair.setting, history)
    found = (v := result.violation) and (v.round, v.player, v.move, v.playable)
    assert found == next(faults, None)
    assert verified(result).claim["compatible"] == result.holds
    assert eg.playable_moves(*pair.setting, history) == pair.playable(history)
    if history and not any(isinstance(x, Scripted) for x in pair.learners):
        future = eg.check_absorption(*pair.setting, history, history[-1])
        assert future.playable == pair.playable(history)
        assert verified(future).claim["absorbed"] == future.holds


@pytest.mark.parametrize("rule", ["lowest", "highest", "keep"])
@pytest.mark.parametrize("unit", [1, 2**32 + 1, 10**20 + 1])
def test_wide_games_within_and_beyond_machine_numbers(rule, unit):
    rng = random.Random(unit)
    A = [[unit * rng.randint(-1, 1) + rng.randint(0, 1) for _ in range(14)] for _ in range(12)]
    scores, history, moves = [[0] * 12, [0] * 14], [], [0, 1]
    for _ in range(4000):
        history.append(tuple(moves))
        scores[0] = [x + row[moves[1]] for x, row in zip(scores[0], A)]
        scores[1] = [y - payoff for y, payoff in zip(scores[1], A[moves[0]])]
        for side, top in enumerate(map(max, scores)):
            best = [a for a, score in enumerate(scores[side]) if score == top]
            if rule != "keep" or moves[side] not in best:
                moves[side] = best[-1 if rule == "highest" else 0]
    assert list(play(eg.Game(A), FIRST, SECOND, 4000, rule)) == history


@pytest.mark.parametrize(
    ("rule", "lengths"),
    [
        ("lowest", [1, 2, 3, 6, 10, 15, 23, 35, 52, 77, 114, 168, 247, 363, 533, 782]),
        ("keep", [1, 2, 4, 7, 12, 19, 29, 44, 66, 98, 145, 214, 315, 463, 680, 998]),
    ],
)
def test_shapley(rule, lengths):
    played = play(SHAPLEY, FIRST, SECOND, 10**100, rule)
    cycle = [(0, 1), (0, 2), (1, 2), (1, 0), (2, 0), (2, 1)]
    assert played.runs[:16] == tuple(zip(cycle * 3, lengths))
    assert sum(played.row_counts) == sum(played.column_counts) == 10**100
    assert verified(played).claim["compatible"]


@pytest.mark.parametrize("k", [3, 10, 200])
def test_slow_start(k):
    game = eg.Game([[0, -(2**k), -1], [2**k, 0, -1], [1, 1, 0]])
    played = play(game, FIRST, FIRST, 10**100)
    assert played.runs == (((0, 0), 1), ((1, 1), 2**k), ((2, 2), 10**100 - 2**k - 1))
    assert played.absorbed_from == 2**k + 2
    assert verified(played).claim["parts"][1]["absorbed"]


@pytest.mark.parametrize("rule", ["lowest", "highest", "keep", "random", max])
@pytest.mark.parametrize("kind", ["maximality", "maximin"])
def test_absorbed_play_is_free(rule, kind):
    learner = eg.Learner(eg.IDM(2, eg.CredalSet.vacuous(2)), kind)
    played = play(eg.Game([[1, 2], [0, 3]]), learner, learner, 10**100, rule, seed=0)
    assert (played.status, played.runs[-1].profile) == ("complete", (0, 0))
    assert verified(played).claim["parts"][1]["absorbed"]


def test_endless_ties_and_long_scripts():
    assert play(FLAT, FIRST, FIRST, 10**50).ties == (Tie(2, 10**50, (0, 1), (0, 1)),)
    played = play(PENNIES, FIRST, Scripted([(0, 10**40), (1, 3 * 10**40)]), 4 * 10**40)
    assert played.row_counts == (2 * 10**40 + 1, 2 * 10**40 - 1)
    assert verified(play(PENNIES, FIRST, Scripted([1]), 10**100)).claim["compatible"]


def test_seeds_are_recorded_and_results_pickle():
    played = play(FLAT, FIRST, FIRST, 200, "random")
    assert played == play(FLAT, FIRST, FIRST, 200, "random", seed=played.seed)
    assert len(set(played)) == 4
    for result in (played, play(FLAT, FIRST, FIRST, 5, lambda moves: moves[-1])):
        assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("rule", ["lowest", min])
def test_budgets_keep_what_was_played(rule):
    whole = play(SHAPLEY, FIRST, SECOND, 10**9)
    part = play(SHAPLEY, FIRST, SECOND, 10**9, rule, max_runs=10)
    assert (part.status, part.runs) == ("undecided", whole.runs[:10])
    rest = play(SHAPLEY, FIRST, SECOND, 10**9 - part.rounds, rule, history=part)
    assert rest.runs == whole.runs
    assert play(SHAPLEY, FIRST, SECOND, 10**9, rule, max_runs=len(whole.runs)).status == "complete"
    late = play(SHAPLEY, FIRST, SECOND, 10, rule, history=part, time_limit=0)
    assert (late.status, late.runs) == ("undecided", part.runs)


def test_a_function_is_not_asked_for_ever():
    played = play(FLAT, FIRST, FIRST, 10**100, min, max_runs=5)
    assert (played.status, list(islice(played, 9))) == ("undecided", [(0, 0)] * 6)


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (lambda: play(FLAT, FIRST, FIRST, -1), "rounds: must not be negative"),
        (lambda: play(FLAT, FIRST, FIRST, "1/2"), "rounds: expected a whole number"),
        (lambda: play(FLAT, FIRST, FIRST, 3, "first"), "ties: 'first' is unknown"),
        (lambda: play(FLAT, FIRST, FIRST, 3, lambda _: 2), "round 2 .* row player 2, which is not"),
        (lambda: play(FLAT, FIRST, FIRST, 3, lambda _: None), "not playable"),
        (lambda: play(FLAT, FIRST, FIRST, 3, seed=-1), "seed"),
        (lambda: play(FLAT, FIRST, FIRST, 3, max_runs=-1), "max_runs"),
        (lambda: play(FLAT, FIRST, FIRST, 3, time_limit=-1), "time_limit"),
        (lambda: play(FLAT, FIRST, FIRST, 3, history=[(0, 2)]), "no move 2"),
        (lambda: play(FLAT, FictitiousPlayer(2), FIRST, 3), "row learner, opening"),
        (lambda: play(FLAT, FIRST, Scripted([0, 2]), 3), "column learner, scripted move"),
        (lambda: play(FLAT, FIRST, Scripted([0, 1], False), 3), "script ends at round 2"),
        (lambda: play(FLAT, FIRST, "fictitious", 3), "column: expected Learner"),
        (lambda: Scripted([]), "the script is empty"),
        (lambda: play(FLAT, FIRST, Scripted(["1"]), 1), "do not include '1'"),
        (lambda: eg.check_absorption(FLAT, FIRST, FIRST, [], (0, 0)), "before its opening"),
    ],
)
def test_bad_input(job, message):
    with pytest.raises(eg.InputError, match=message):
        job()


def test_learners_in_a_study():
    names = Names(["Up", "Down"], "row"), Names(["Left", "Right"], "column")
    assert read_learner({"rule": "fictitious"}, *names, "row") == FIRST
    assert read_learner({"Rule": "Fictitious", "opening": "down"}, *names, "row") == SECOND
    script = {"rule": "scripted", "moves": ["Up", ["Down", 3]], "repeat": False}
    assert read_learner(script, *names, "row") == Scripted([0, 1, 1, 1], repeat=False)
    with pytest.raises(eg.InputError, match="entry 1: unknown row 'Left'"):
        read_learner({"rule": "scripted", "moves": ["Left"]}, *names, "row")
