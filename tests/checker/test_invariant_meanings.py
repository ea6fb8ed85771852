"""What the checker of invariants takes a round and a statement to mean, against the definitions."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import exactgame as eg
from exactgame.learning.all_rounds.linear import Reasoner
from exactgame.learning.all_rounds.setting import Setting
from exactgame.learning.all_rounds.unrolling import following
from proofs_checks import Rejected
from proofs_checks.all_rounds.invariant import Cell, period_of, within
from proofs_checks.all_rounds.rounding import FALSE, TRUE, rounded
from proofs_checks.all_rounds.rounds import Mode, Rounds
from proofs_checks.all_rounds.statements import failure, in_words, read_profiles
from proofs_checks.reading import Field
from tests.learning.all_rounds.cases import COORDINATION

FREE = eg.FictitiousPlayer(None)


def intervals(n):
    return eg.CredalSet.from_intervals([Fraction(1, n + 1)] * n, [Fraction(2, n + 1)] * n)


# For m own and n opposing moves. The checker allows exactly the moves that these rules do.
RULES = {
    "opening": lambda m, n: eg.FictitiousPlayer(1),
    "free": lambda m, n: FREE,
    "weights": lambda m, n: eg.FictitiousPlayer(weights=["3/2", 0, 1][:n]),
    "memory": lambda m, n: eg.FictitiousPlayer(0, [0, 2, 1][:n], memory=2),
    "both": lambda m, n: eg.FictitiousPlayer(None, [3, 0, 1][:n], memory=3, discount="1/2"),
    "discount": lambda m, n: eg.FictitiousPlayer(weights=[0, 2, 1][:n], discount="1/2"),
    "regret": lambda m, n: eg.RegretMatcher(),
    "plus": lambda m, n: eg.RegretMatcher(plus=True),
    "script": lambda m, n: eg.Scripted([1, 1, 0, m - 1], repeat=True),
    "precise": lambda m, n: eg.Learner(eg.PDM("3/2", [Fraction(1, n)] * n)),
    "boundary": lambda m, n: eg.Learner(eg.IDM(1, [[0, 1, 0][:n]]), admissible=False),
    "imprecise": lambda m, n: eg.Learner(eg.IDM(3, intervals(n)), admissible=False),
}


def rounds_of(game, row=FREE, column=FREE, ties="all", order="simultaneous"):
    return Rounds(Field(Setting(game, row, column, ties, order).problem, "problem"))


def chosen(moves, rule, last):
    if rule == "keep" and last in moves:
        return [last]
    return moves if rule == "all" else [max(moves) if rule == "highest" else min(moves)]


@pytest.mark.parametrize("order", ["simultaneous", "alternating"])
@pytest.mark.parametrize("name", RULES)
def test_the_steps_are_those_of_the_rules(name, order):
    rng = random.Random(name + order)
    for rule in ["all"] + ["lowest", "highest", "keep"] * (name != "imprecise"):
        m, n = rng.choice([(2, 3), (3, 2), (3, 3)])
        A, B = (
            [[Fraction(rng.randint(0, 2), 2) for _ in range(n)] for _ in range(m)] for _ in "AB"
        )
        ties = rng.sample([rule, "all"], 2)
        setting = Setting(eg.Game(A, B), RULES[name](m, n), RULES[name](n, m), ties, order)
        pair, play = setting.pair, setting.rounds
        state, mode, point, last = pair.start(), Mode(), play.start, (None, None)
        for t in range(7):
            steps = list(following(play, mode, point, Reasoner()))
            assert [profile for profile, _, _ in steps] == [
                (a, b)
                for a in chosen(pair.rows(state, t), ties[0], last[0])
                for b in chosen(pair.columns(state, a, t), ties[1], last[1])
            ]
            last, mode, point = rng.choice(steps)
            state = pair.after(state, last, t)
            assert all(point[x].denominator == 1 for x in play.integers)


@pytest.mark.parametrize(
    ("U", "prior", "admissible", "rows"),
    [
        ([[1, 1], [1, 1], [1, 0]], [[1, 0]], True, [0, 1]),
        ([[1, 0], [1, 1], [1, 1]], [[1, 0]], False, [0]),
        ([[1, 1], [1, 1], [1, 0]], [["1/3", "2/3"]], True, [0]),
        ([[1, 1], [1, 1], [1, 0]], [[1, 0], [0, 1]], False, [0, 1, 2]),
        ([[3, 0], [0, 3], [2, 2]], [["1/4", "3/4"], ["1/2", "1/2"]], True, [1, 2]),
    ],
)
def test_a_tie_rule_binds_only_a_learner_whose_moves_are_known(U, prior, admissible, rows):
    learner = eg.Learner(eg.IDM(1, prior), admissible=admissible)
    play = rounds_of(eg.Game(U), learner, eg.FictitiousPlayer(), "lowest")
    assert [a for (a, _), _, _ in following(play, Mode(), play.start, Reasoner())] == rows


def test_only_regrets_and_counts_are_integers():
    play = rounds_of(COORDINATION, eg.RegretMatcher(), eg.FictitiousPlayer(discount="1/2"))
    assert play.start.keys() - play.integers == {"column_state_0", "column_state_1"}
    play = rounds_of(eg.Game([["1/2", 0], [0, "1/3"]]), eg.RegretMatcher())
    later = {p: point for p, _, point in following(play, Mode(), play.start, Reasoner())}
    assert (later[1, 0]["row_state_0"], later[1, 0]["row_state_1"]) == (3, 0)


def test_a_game_may_have_one_row_and_names_stand_for_sums():
    learner = eg.Learner(eg.PDM(1, ["1/2", "1/2"]))
    play = rounds_of(eg.Game([[0, 0]]), learner)
    scope = play.scope(play.values({"n_0_0": Fraction(2), "n_0_1": Fraction(3)}))
    sums = [scope[name] for name in ("row_0", "column_0", "column_1", "round")]
    assert [x.terms for x in sums] == [{(): k} for k in (5, 2, 3, 5)]
    assert read_profiles(Field([[0, 1]], "claim"), play) == [(0, 1)]
    with pytest.raises(Rejected, match="expected an index"):
        read_profiles(Field([[1, 0]], "claim"), play)


def test_the_mode_keeps_the_phase_and_the_place_in_a_script():
    script = eg.Scripted([0, 1], repeat=True)
    problem = Field(Setting(COORDINATION, script, script, "all", "simultaneous").problem, "problem")
    for play, phase in (Rounds(problem, 5), 2), (Rounds(problem), 0):
        [step] = play.steps(Mode((0, 0), (1,), (1,), 1), play.values({}))
        assert step.mode == Mode((1, 1), (), (), phase)
    assert next(play.steps(Mode(), play.values({}))).mode.phase == 0


def test_a_step_branches_only_on_regrets_that_fall():
    play = rounds_of(eg.Game([[1], [0]]), eg.RegretMatcher(plus=True))
    assert [len(step.branches) for step in play.steps(Mode(), play.values({}))] == [2, 1]


def test_a_learner_with_a_memory_has_no_unknowns():
    play = rounds_of(COORDINATION, eg.FictitiousPlayer(memory=2, discount="1/2"))
    assert play.states == [[], []]


def test_constraints_bear_on_the_outcomes_that_they_name():
    prior = {"outcomes": 2, "constraints": [["1", "-2"]]}  # the first is at least twice as likely
    problem = Setting(COORDINATION, FREE, eg.FictitiousPlayer(), "all", "simultaneous").problem
    row = {"rule": "maximality", "beta": "1", "prior": prior}
    play = Rounds(Field(problem | {"row": row}, "problem"))
    assert [p for p, _, _ in following(play, Mode(), play.start, Reasoner())] == [(0, 0)]


def values_after(play, history):
    counts = Counter(history)
    return {name: Fraction(counts[profile]) for profile, name in play.counts.items()}


def fails(play, history, **stated):
    mode = Mode(history[-1] if history else None, phase=len(history))
    values = play.values(values_after(play, history))
    steps = list(play.steps(mode, values))
    found = rounded(failure(Field(stated, "claim"), play, mode, values, steps), set())
    assert found in (TRUE, FALSE)
    return found == TRUE


def test_each_statement_fails_where_it_is_false():
    play, history = rounds_of(COORDINATION), [(0, 1)] * 2  # only (1, 0) can follow
    for stated in {"plays": [[[0, 1]]]}, {"stays": [[0, 1]]}, {"holds": ["=", "row_0", "1"]}:
        assert [fails(play, history, after=t, **stated) for t in "023"] == [True, True, False]
    assert not fails(play, history, after="0", plays=[[], [], [[1, 0]]])
    assert not fails(play, history, after="0", stays=[[1, 0]])
    assert not fails(play, [(1, 1)], after="0", stays=[[1, 1]])
    assert not fails(play, history, after="0", holds=["=", "column_1", "round"])
    assert fails(play, [(0, 1), (1, 0)], after="0", plays=[[[0, 0], [0, 1], [1, 0]]])


def test_a_gap_needs_a_move_with_that_share_and_loss():
    game = eg.Game([[2, 0, 1], [0, 1, 0]], [[0, 1, 3], [2, 0, 0]])
    play, rng = rounds_of(game), random.Random(0)
    for _ in range(8):
        history = [(rng.randrange(2), rng.randrange(3)) for _ in range(4)]
        costs = []
        for side, U in enumerate(map(game.own_payoffs, ("row", "column"))):
            means = [sum(row[profile[1 - side]] for profile in history) / 4 for row in U]
            made = Counter(profile[side] for profile in history)
            costs += [(Fraction(k, 4), max(means) - means[a]) for a, k in made.items()]
        for share, loss in product([Fraction(k, 4) for k in (1, 2, 3)], repeat=2):
            costly = any(x >= share and y >= loss for x, y in costs)
            stated = {"after": "1", "gap": str(share * loss), "share": str(share)}
            assert fails(play, history, **stated) != costly
    assert not fails(play, [(0, 0)], after="2", gap="100", share="1")
    for gap, share in ("0", "1"), ("1", "0"):
        with pytest.raises(Rejected, match="positive"):
            fails(play, history, after="1", gap=gap, share=share)


def test_what_is_known_of_the_counts_in_a_cell():
    play = rounds_of(COORDINATION)

    def known(last, **changes):
        cell = Cell(values_after(play, [(0, 1)]) | changes, Field(["and"], "condition"))
        return rounded(within(play, cell, Mode(last)), set()) == TRUE

    assert known((0, 1))
    assert not known((1, 0))
    assert not known((0, 1), n_1_1=Fraction(-1))


def test_the_period_serves_every_cycle():
    cycles = [{"after": "0", "plays": [[]] * p} for p in (4, 6)]
    assert period_of(Field([*cycles, {"after": "0", "stays": []}], "claim").items()) == 12


@pytest.mark.parametrize(
    ("after", "stated", "words"),
    [
        ("3", {"holds": ["<", "row_0", "2"]}, "after 3 or more rounds, row_0 < 2"),
        ("3", {"gap": "1/9", "share": "1/2"}, "after 3 or more rounds, the gap is at least 1/9"),
        ("0", {"stays": [[0, 1]]}, "from round 1 on, no profile in [(0, 1)] is left"),
        ("3", {"stays": [[0, 1]]}, "from round 3 on, no profile in [(0, 1)] is left"),
        ("0", {"plays": [[[0, 1]]]}, "from round 1 on, the profile is in [(0, 1)]"),
        (
            "1",
            {"plays": [[[0, 1]], [[1, 0]]]},
            "from round 2 on, the profile is in [(1, 0)], then in [(0, 1)], and so again",
        ),
    ],
)
def test_a_statement_in_words(after, stated, words):
    assert in_words(Field({"after": after, **stated}, "claim"), rounds_of(COORDINATION)) == words
