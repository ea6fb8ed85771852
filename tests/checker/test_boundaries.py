"""Forgeries that miss by the least amount, or on the side that is easier to forget."""

import json

import pytest

from proofs_checks import verify
from tests.checker import test_decision_forgeries as decisions
from tests.checker import test_learning_forgeries as learning
from tests.checker import test_play_forgeries as play
from tests.checker.by_hand import (
    E0,
    E1,
    EVEN,
    IDENTITY,
    VACUOUS,
    beaten,
    certificate,
    plan,
    pure,
)
from tests.checker.test_decision_forgeries import AT_0, WITNESSES, listing
from tests.support import assert_rejected

each = pytest.mark.parametrize
FORGERY = ("genuine", "changes", "message")

SLACK = certificate(
    "admissibility",
    {"U": [["0", "0"], E0, ["2", "0"]], "strategy": ["1", "0", "0"]},
    {"admissible": False, "slack": "2"},
    {"belief": ["1", "10"], "dominating": ["0", "0", "1"]},
)
TWINS = [["0", "0"], ["1", "1"], ["1", "1"]]
REPLIES = decisions.replies(TWINS, [1, 2], [beaten([0], pure(1)), *[decisions.AT_0] * 2])
TWO_CUTS = decisions.replies(
    IDENTITY,
    [0],
    [decisions.AT_0, beaten([1], pure(0), "1", "0")],
    {"outcomes": 2, "constraints": [["1/2", "-3/2"], ["1", "0"]]},
)


@each(
    FORGERY,
    [
        (SLACK, {"claim.slack": "1"}, "gains another amount"),
        (SLACK, {"claim.slack": "1", "evidence.dominating": ["0", "1", "0"]}, "a larger slack"),
        (REPLIES, {"claim.pure": [1], "evidence.pure.2": beaten([0], pure(1))}, "other rows"),
        (REPLIES, {"evidence.pure.0.by.mixture": [[1, "1"], [2, "0"]]}, "a positive weight"),
        (REPLIES, {"problem.credal_set.outcomes": 3}, "an index from 0 to 2"),
        (decisions.SUPPORTS, listing([[0, 2], [1, 2], []], [*WITNESSES, AT_0]), "not maximal"),
        (
            decisions.SUPPORTS,
            listing([[]], [AT_0]) | {"evidence.supports.cases": [{"within": 0}]},
            "does not lie within",
        ),
        (REPLIES, {"claim.pure": [1, 1, 2]}, "ascending"),
        (REPLIES, {"claim.pure": [-1, 1, 2]}, "an index from 0 to 2"),
        (REPLIES, {"problem.U": [[]]}, "a table that is not empty"),
        (TWO_CUTS, {"evidence.pure.0": {"belief": ["2/3", "1/3"]}}, "outside the set"),
        (TWO_CUTS, {"evidence.pure.1.by.multipliers.1": "-1"}, "a weight is negative"),
        (TWO_CUTS, {"evidence.pure.1.by.multipliers.0": "2"}, "does not earn more"),
        (TWO_CUTS, {"evidence.pure.1.by.multipliers.0": "2/3"}, "does not earn more"),
    ],
)
def test_replies(genuine, changes, message):
    assert_rejected(genuine, changes, message)


def decision(criterion, U, claim, evidence, mixed=False, beliefs=(E0, E1, EVEN), **more):
    problem = {"U": U, "credal_set": VACUOUS, "criterion": criterion, "mixed": mixed, **more}
    return certificate("decision", problem, claim, {"beliefs": list(beliefs), **evidence})


def at(*beliefs):
    return [{"belief": k, "multipliers": []} for k in beliefs]


SCORES = decision(
    "hurwicz",
    IDENTITY,
    {"chosen": [0, 1], "value": "0", "scores": ["0", "0"]},
    {"lower": at(1, 0)},
    optimism="0",
)
ENDS = {"lower": ["0", "0"], "upper": ["1", "1"], "chosen": [0, 1]}
EXTREMES = {"lower": at(1, 0), "upper": at(0, 1)}
INTERVALS = decision("interval_dominance", IDENTITY, ENDS | {"value": "0"}, EXTREMES)
HEDGE = decision(
    "interval_dominance",
    IDENTITY,
    ENDS | {"value": "1/2", "strategy": EVEN},
    EXTREMES | {"worst": at(0)[0], "cap": 2},
    mixed=True,
)
UNBEATEN = decision(
    "maximality", TWINS, {"chosen": [1, 2]}, {"options": [beaten([0], pure(1)), [0], [0]]}
)
# Row 0 regrets 1 at worst, and row 1 regrets 2.
REGRET = decision(
    "minimax_regret",
    [["2", "0"], E1],
    {"chosen": [0], "value": "1"},
    {"options": [{"belief": 1, "bounds": [[], []]}, {"belief": 0}]},
)
MIXED_REGRET = decision(
    "minimax_regret",
    IDENTITY,
    {"chosen": [0, 1], "value": "1/2", "strategy": EVEN},
    {"bounds": [[], []], "prior": ["1/2", "1/2", "0"]},
    mixed=True,
    beliefs=[E0, E1, ["3/4", "1/4"]],
)


@each(
    FORGERY,
    [
        (SCORES, {"problem.optimism": "-1/2"}, "from 0 to 1"),
        (SCORES, {"claim.value": "1", "claim.chosen": []}, "not the best score"),
        (INTERVALS, {"claim.value": "1/2"}, "not the greatest lower"),
        (INTERVALS, {"claim.upper.0": "1/2"}, "not the upper"),
        (HEDGE, {"claim.strategy": E1}, "score is not the value"),
        (HEDGE, {"claim.strategy": E0}, "not shown to be extreme"),
        (UNBEATEN, {"claim.chosen": [1], "evidence.options.2": beaten([0], pure(1))}, "other rows"),
        (UNBEATEN, {"evidence.options.0.dominated": pure(0)}, "the keys .'beaten', 'by'"),
        (UNBEATEN, {"problem.mixed": True, "evidence.options.1": [0, 1]}, "expected 1 entries"),
        (REGRET, {"claim.value": "0", "evidence.options.0.belief": 0}, "may be greater"),
        (
            REGRET,
            {"claim.value": "3", "claim.chosen": [], "evidence.options.0": {"belief": 1}},
            "not the least regret",
        ),
        (REGRET, {"evidence.options.1.bounds": [[], []]}, "exactly the keys"),
        (MIXED_REGRET, {"evidence.prior": ["0", "1/2", "1/2"]}, "less regret"),
    ],
)
def test_decisions(genuine, changes, message):
    assert_rejected(genuine, changes, message)


def by(strategy, row):
    return {"strategy": strategy, "by": [row], "weights": ["1"]}


def kept(strategy, *columns):
    weights = [f"1/{len(columns)}"] * len(columns)
    return {"strategy": strategy, "belief": list(columns), "weights": weights}


def elimination(A, strict, removed, rows, *rounds):
    """The column player is indifferent, and keeps both columns."""
    game = {"A": A, "B": [["0", "0"]] * 2}
    claim = {"removed": [{"row": r, "column": []} for r in removed], "rows": rows}
    proofs = [{"row": row, "column": [kept(j, *left) for j in (0, 1)]} for row, left in rounds]
    return certificate(
        "elimination",
        {"game": game, "strict": strict},
        claim | {"columns": [0, 1]},
        {"rounds": proofs},
    )


WEAKLY = elimination(
    [["1", "1"], E0], False, [[1]], [0], ([kept(0, 1), by(1, 0)], (0, 1)), ([], (0,))
)
TIED = elimination([["1", "1"], E0], True, [], [0, 1], ([kept(0, 0), kept(1, 0)], (0,)))


@each(
    FORGERY,
    [
        (WEAKLY, {"problem.game.A.1.0": "3/2"}, "does not dominate"),
        (WEAKLY, {"claim.removed.0.row": [0, 1]}, "others are dominated"),
        (WEAKLY, {"claim.rows": []}, "others survive"),
        (TIED, {"problem.strict": False}, "a tie needs a positive belief"),
    ],
)
def test_elimination(genuine, changes, message):
    assert_rejected(genuine, changes, message)


def experts(gains, best, expected, evidence, holds=True, **stated):
    problem = {"gains": gains, "denominator": "1", "epsilon": "7", "g_max": "3", "target": "0"}
    problem |= {"update": "power", "normalise": "g_max", "signed": False} | stated
    claim = {"holds": holds, "best_gain": best, "expected_gain": [expected] * 2}
    return certificate("experts", problem, claim, evidence)


CUBE_ROOT = {"bits": 2**17, "root": "2", "degree": 3}
CUBE = experts([E0, E0], "2", "7/6", CUBE_ROOT)
LOSS = experts([["-3", "3"]], "3", "0", CUBE_ROOT, signed=True)
LONG = experts([["1" + "0" * 600] * 2], *["1" + "0" * 600] * 2, {"bits": 9}, g_max="1" + "0" * 600)
# With one expert the bound is G (1 - epsilon/2), which is 1 here.
ALONE = experts([["2"]], "2", "2", {"bits": 9}, epsilon="1", target=None)


@each(
    FORGERY,
    [
        (CUBE, {"evidence.bits": 2**17 + 1}, "from 0 to 131072"),
        (LONG, {"evidence.bits": 2**17 + 1}, "from 0 to 131072"),
        (CUBE, {"evidence.root": "4", "evidence.degree": 2}, "not that root"),
        (CUBE, {"evidence.root": "3/2"}, "not that root"),
        (CUBE, {"problem.epsilon": "3", "evidence.root": "-2", "evidence.degree": 2}, "that root"),
        (CUBE, {"problem.gains": [[]]}, "a table that is not empty"),
        (CUBE, {"problem.gains.1": ["1", "0", "0"]}, "expected 2 entries"),
        (CUBE, {"problem.gains.1": "10"}, "expected a list"),
        (LOSS, {"problem.update": "linear"}, "a weight is not positive"),
        (LONG, {"problem.gains.0.1": "1/2"}, "whole numbers"),
        (ALONE, {"claim.expected_gain.0": "999/1000"}, "reach the bound"),
    ],
)
def test_experts(genuine, changes, message):
    assert_rejected(genuine, changes, message)


def test_a_gain_equal_to_the_bound_reaches_it():
    assert verify(ALONE | {"claim": ALONE["claim"] | {"expected_gain": ["1", "2"]}}).claim["holds"]


def direct(A, row, runs, column=play.SCRIPT, evidence=play.DIRECT, claim=play.COMPATIBLE):
    genuine = play.history(A, row, runs, evidence, claim)
    genuine["problem"]["column"] = column
    return genuine


def at_fault(options, **more):
    return play.DIRECT | {"history": {"segments": None, "options": options}} | more


def script(*moves):
    return {"script": [[move, "1"] for move in moves], "repeat": True}


ONE_ROW = direct([["1", "2", "3"]], {"opening": 0}, [[0, 2, "1"]], script(2))
# After one round against column 1, a fictitious player has only that round to go by.
FICTITIOUS = direct([["9", "0"], E1], {"opening": 0}, [[0, 1, "1"], [1, 1, "1"]])
WRONG_OPENING = direct(
    IDENTITY, {"opening": 0}, [[1, 1, "1"]], evidence=at_fault([]), claim=learning.verdict("1")
)
POSITIVE = direct(IDENTITY, play.precise(EVEN), [[0, 1, "1"]])
EDGE = direct(
    [["1", "0", "0"]],
    play.precise(["1/2", "1/2", "0"]),
    [[0, 1, "1"]],
    evidence=play.DIRECT | {"strategies": [plan(pure(0)) | {"positive_belief": ["1"] * 3}]},
)
ROUND = {"strategies": [plan(pure(0)) | {"positive_belief": EVEN}], "beliefs": [["1"]]}
GENERAL = {"rule": "maximality", "assessments": [{"points": [E0]}]}
NO_ROUNDS = direct(
    IDENTITY,
    GENERAL | {"assessments": []},
    [],
    evidence={"rounds": [], "history": play.DIRECT["history"]},
)
GENERAL_FAULT = direct(
    IDENTITY,
    GENERAL,
    [[1, 1, "1"]],
    evidence={"rounds": [ROUND], "history": {"segments": None, "options": learning.ONLY_0}},
    claim=learning.verdict("1"),
)
TWIN_FAULT = direct(
    TWINS,
    play.precise(EVEN),
    [[0, 1, "1"]],
    evidence=at_fault(
        [beaten([0], pure(1)), *({"strategy": k, "belief": 0} for k in (0, 1))],
        strategies=[plan(pure(a)) | {"positive_belief": EVEN} for a in (1, 2)],
        beliefs=[["1"]],
    ),
    claim=learning.verdict("1", move=0, playable=[1, 2]),
)
OPTIONS = learning.OPTIONS
# At the belief E1 row 1 earns more than is secured, but the split has set that row aside.
SET_ASIDE = json.loads(json.dumps(learning.BRANCHING))
SET_ASIDE["evidence"]["row"]["history"]["options"][0]["cases"][1] = {"belief": E1}


@each(
    FORGERY,
    [
        (ONE_ROW, {"problem.history.0.0": 1}, "an index from 0 to 0"),
        (FICTITIOUS, {"problem.history.1.0": 2}, "an index from 0 to 1"),
        (FICTITIOUS, {"problem.history.1.0": 0}, "not a best reply"),
        (FICTITIOUS, {"problem.history.1": [True, True, "1"]}, "an index from 0 to 1"),
        (WRONG_OPENING, {"problem.row.opening": 1}, "other moves are playable"),
        (WRONG_OPENING, {"claim.violation.move": 0}, "another move was made"),
        (POSITIVE, {"problem.row.prior.points.0": E0}, "not shown admissible"),
        (EDGE, {"evidence.row.strategies": []}, "not shown admissible"),
        (NO_ROUNDS, {"problem.row.rule": "whim"}, "expected one of"),
        (
            GENERAL_FAULT,
            {"problem.row.assessments": [{"points": [E0]}] * 2, "evidence.row.rounds": [ROUND] * 2},
            "one is not used",
        ),
        (TWIN_FAULT, {f"{OPTIONS}.2.strategy": 0}, "does not use the move"),
        (TWIN_FAULT, {f"{OPTIONS}.2": beaten([0], pure(1))}, "about other rows"),
        (TWIN_FAULT, {f"{OPTIONS}.0": beaten([0, 1], pure(2))}, "about other rows"),
        (
            learning.BRANCHING,
            {"problem.row.admissible": False, "evidence.row.strategies.0.positive_belief": None},
            "dominance bars no strategy",
        ),
        (SET_ASIDE, {f"{OPTIONS}.0.cases": [{"belief": E1}]}, "a remaining row earns more"),
        (learning.CAUTIOUS, {f"{learning.SEGMENTS}.0.3": 0}, "expected the first belief"),
        (play.ABSORBED, play.scripted("column"), "prescribed move"),
        (learning.MATCHED, {"claim.lock_in": None}, "exactly for a strict equilibrium"),
        (learning.MATCHED, {"evidence.column.repeats": []}, "max_run: a repeat has no witness"),
    ],
)
def test_histories(genuine, changes, message):
    assert_rejected(genuine, changes, message)


def unique(A, modulus):
    claim = {"value": A[0][0], "rows": [["1"]], "columns": [["1"]], "unique": True}
    return certificate("optimal_strategies", {"A": A}, claim, {"modulus": str(modulus)})


FIRST = ["1", "0", "0"]
ZEROS = {"problem.A": [["0"], ["0"]]}
SEVERAL = certificate(
    "optimal_strategies",
    {"A": [["0"], ["0"]]},
    {"value": "0", "rows": IDENTITY, "columns": [["1"]], "unique": False},
    {},
)
HALF = certificate(
    "minimax", {"A": [["1/2", "9/2", "3/2"]]}, {"value": "1/2", "row": ["1"], "column": FIRST}, {}
)
FALLING = certificate(
    "lp",
    {"direction": "minimise", "objective": ["1"], "constant": "0", "lower": [None], "upper": ["0"]}
    | {"rows": [], "row_lower": [], "row_upper": []},
    {"status": "unbounded"},
    {"point": ["0"], "ray": ["-1"]},
)


@each(
    FORGERY,
    [
        (unique([["0"]], 2), {"evidence.modulus": "1"}, "a modulus from 2"),
        (unique([["1"]], 2**64), {"evidence.modulus": str(2**64 + 1)}, "a modulus from 2"),
        (unique([["0"]], 3), ZEROS | {"claim.rows": [EVEN]}, "supports differ in size"),
        (SEVERAL, {"claim.unique": True}, "the lists say otherwise"),
        (SEVERAL, {"evidence.modulus": "2"}, "exactly the keys"),
        (HALF, {"claim.value": "1"}, "against column 0"),
        (HALF, {"problem.A.0.2": "-1/2"}, "against column 2"),
        (FALLING, {"problem.lower": ["-5"]}, "runs into a bound"),
    ],
)
def test_games_and_programs(genuine, changes, message):
    assert_rejected(genuine, changes, message)
