"""Each rule about learners, histories and absorption, with a forgery that only it catches.

Unless it is said otherwise, two near-ignorant learners of strength 1 earn 1 if their moves match.
So a move stays playable until the opponent has made the other one twice more than it.
"""

import pytest

from tests.checker.by_hand import (
    E0,
    E1,
    EMPTY,
    EVEN,
    HALVES,
    HEDGED,
    IDENTITY,
    VACUOUS,
    beaten,
    certificate,
    plan,
    pure,
)
from tests.support import assert_rejected

STRATEGIES = [plan(mixture) | {"positive_belief": EVEN} for mixture in (pure(0), pure(1), HALVES)]
PLAY_0, PLAY_1 = ({"strategy": move, "belief": move} for move in (0, 1))
BOTH, ONLY_0, ONLY_1 = (
    [PLAY_0, PLAY_1],
    [PLAY_0, beaten([1], pure(0))],
    [beaten([0], pure(1)), PLAY_1],
)


def problem(runs, rule="maximality"):
    row, column = ({"rule": name, "beta": "1", "prior": VACUOUS} for name in (rule, "maximality"))
    return {"game": {"A": IDENTITY, "B": IDENTITY}, "row": row, "column": column, "history": runs}


def dossier(segments, at_fault=None, **more):
    past = {"segments": segments, "options": at_fault}
    return {"strategies": STRATEGIES, "beliefs": [E0, E1, EVEN], "history": past, **more}


def verdict(number=None, move=1, playable=(0,)):
    violation = {"round": number, "player": "row", "move": move, "playable": list(playable)}
    return {"compatible": number is None, "violation": number and violation}


def history(stated, claim, row, column):
    return certificate("history", stated, claim, {"row": row, "column": column})


TWICE = [["2", 0, 0, 0]]
LEGAL = history(problem([[0, 0, "2"]]), verdict(), dossier(TWICE), dossier(TWICE))
SWITCH = [[0, 0, "2"], [1, 0, "1"]]
ILLEGAL = history(problem(SWITCH), verdict("3"), dossier(TWICE, ONLY_0), dossier(TWICE))
OVERLONG = history(
    problem([[0, 1, "3"]]),
    verdict("3", move=0, playable=[1]),
    dossier(TWICE, ONLY_1),
    dossier([["2", 1, 1, 1]]),
)
CAUTIOUS = history(
    problem(SWITCH, "maximin"),
    verdict("3"),
    dossier(
        [["1", 2, 2, 2], ["1", 0, 1, 1]],
        [{"strategy": 0, "belief": 1}, {"secure": plan(pure(0)), "cases": [{"belief": E1}]}],
    ),
    dossier(TWICE),
)

# Here the row player has a third move, which is the only maximin strategy.
SPLIT = [{"dominated": HALVES, "by": pure(2)}, {"belief": EVEN}]
BRANCHING = history(
    problem([[0, 0, "1"]], "maximin")
    | {"game": {"A": HEDGED}, "column": {"rule": "maximin", "beta": "1", "prior": {"outcomes": 3}}},
    verdict("1", move=0, playable=[2]),
    dossier([], [{"secure": plan(pure(2)), "cases": SPLIT}] * 2 + [{"strategy": 0, "belief": 2}])
    | {"strategies": [plan(pure(2)) | {"positive_belief": EVEN}]},
    dossier([]) | {"strategies": [], "beliefs": []},
)


def absorption(profile, claim, *futures):
    evidence = {
        name: dossier([], repeats=repeats, options=[[str(k), o] for k, o in enumerate(options)])
        for name, (repeats, options) in zip(("row", "column"), futures)
    }
    shared = {"absorbed": False, "playable": [[0, 1], [0, 1]], "escape": [[1, 1, "1"]]}
    return certificate(
        "absorption", problem([]) | {"profile": profile}, verdict() | shared | claim, evidence
    )


FOR_EVER = [None, 0, 0, 0]
TO_0, TO_1 = ([BOTH, BOTH, last, last] for last in (ONLY_0, ONLY_1))
MATCHED = absorption(
    [0, 0],
    {"equilibrium": True, "strict": True, "lock_in": "2", "max_run": None},
    *[([FOR_EVER], TO_0)] * 2,
)
CROSSED = absorption(
    [0, 1],
    {"equilibrium": False, "strict": False, "lock_in": None, "max_run": "2"},
    (TWICE, TO_1),
    ([["2", 1, 1, 1]], TO_0),
)
ABSORBED = certificate(
    "absorption",
    LEGAL["problem"] | {"kind": "absorption", "profile": [0, 0]},
    MATCHED["claim"] | {"absorbed": True, "playable": [[0], [0]], "lock_in": "0", "escape": None},
    dict.fromkeys(("row", "column"), dossier(TWICE, repeats=[FOR_EVER], options=[["0", ONLY_0]])),
)

SEGMENTS, OPTIONS = "evidence.row.history.segments", "evidence.row.history.options"
REFUSAL = f"{OPTIONS}.1"


@pytest.mark.parametrize(
    ("genuine", "changes", "message"),
    [
        (LEGAL, {"problem.row.beta": "0"}, "the strength is not positive"),
        (LEGAL, {"problem.row.rule": "minimax"}, "rule: expected one of"),
        (LEGAL, {"problem.game.B": [E0]}, "B: expected 2 entries"),
        (LEGAL, {"problem.history": [[0, 0, "2"], [1, 1, "0"]]}, "the run is empty"),
        (LEGAL, {"evidence.row.strategies.0.positive_belief": ["1", "2"]}, "row 0 is not a best"),
        (LEGAL, {"evidence.row.strategies.0.multipliers": ["1"]}, "expected no multipliers"),
        (LEGAL, {f"{SEGMENTS}.0": ["2", 1, 1, 1]}, "does not use the move"),
        (LEGAL, {f"{SEGMENTS}.0": ["2", 0, 1, 0]}, r"\[2\]: the strategy is not a best reply"),
        (CROSSED, {"evidence.row.repeats.0.0": "3"}, r"\[3\]: the strategy is not a best reply"),
        (LEGAL, {SEGMENTS: [["0", 0, 0, 0], *TWICE]}, "the segment is empty"),
        (LEGAL, {SEGMENTS: [["1", 0, 0, 1], ["1", 0, 0, 0]]}, "expected the first belief"),
        (LEGAL, {SEGMENTS: TWICE * 2}, "beyond the history"),
        (ILLEGAL, {f"{SEGMENTS}.0.0": "3"}, "longer than its run"),
        (LEGAL, {f"{SEGMENTS}.0.0": None}, "longer than its run"),
        (LEGAL, {f"{SEGMENTS}.0.0": "1"}, "a round has no witness"),
        (ILLEGAL, {"evidence.column.history.segments": []}, "a round has no witness"),
        (LEGAL, {OPTIONS: BOTH}, "expected null"),
        (LEGAL, {"claim.compatible": False}, "exactly when there is no violation"),
        (OVERLONG, {"problem.history.0.2": "2"}, "no such round"),
        (ILLEGAL, {"claim.violation.round": "0"}, "no such round"),
        (ILLEGAL, {"problem.history.1.0": 0}, "another move was made"),
        (ILLEGAL, {"claim.violation.playable": []}, "other moves are playable"),
        (ILLEGAL, {"problem.history.1.0": 0, "claim.violation.move": 0}, "the move is playable"),
        (ILLEGAL, {"problem.row.beta": "2"}, "does not earn more at every belief"),
        (
            BRANCHING,
            {"problem.row.rule": "maximality"}
            | {f"{OPTIONS}.{move}": beaten([0, 1], pure(2)) for move in (0, 1)},
            "about other rows",
        ),
        (
            ILLEGAL,
            {
                "problem.row.prior": EMPTY,
                "problem.history": [[1, 0, "1"]],
                "claim": verdict("1", playable=[]),
                "evidence.column.history.segments": [],
                "evidence.row": dossier([], [beaten([a], pure(a), "1") for a in (0, 1)])
                | {"beliefs": []},
            },
            "the credal set is empty",
        ),
        (CAUTIOUS, {f"{SEGMENTS}.0": ["1", 0, 0, 0]}, "does not secure its payoff"),
        (
            CAUTIOUS,
            {
                "problem.history.0.2": "1",
                "claim.violation.round": "2",
                SEGMENTS: [["1", 2, 2, 2]],
                "evidence.column.history.segments.0.0": "1",
            },
            "does not fall short",
        ),
        (CAUTIOUS, {f"{REFUSAL}.cases.0.belief": E0}, "a remaining row earns more"),
        (CAUTIOUS, {f"{REFUSAL}.cases": []}, "a case is left open"),
        (CAUTIOUS, {f"{REFUSAL}.cases": [{"belief": E1}] * 2}, "no case is open"),
        (BRANCHING, {f"{REFUSAL}.cases": SPLIT[:1]}, "a case is left open"),
        (BRANCHING, {f"{REFUSAL}.cases.0.by": HALVES}, "pays more in no column"),
        (CROSSED, {"evidence.row.repeats": [FOR_EVER]}, "not a best reply to the opposing move"),
        (MATCHED, {"evidence.row.repeats": [FOR_EVER] * 2}, "follows one without end"),
        (MATCHED, {"claim.lock_in": "4"}, "none after 4 repeats"),
        (MATCHED, {"claim.equilibrium": False}, "equilibrium: the payoffs say otherwise"),
        (MATCHED, {"claim.strict": False}, "strict: the payoffs say otherwise"),
        (MATCHED, {"claim.playable.1": [0]}, "other moves are playable"),
        (MATCHED, {"claim.absorbed": True}, "absorbed: the playable moves"),
        (CROSSED, {"claim.lock_in": "2"}, "exactly for a strict equilibrium"),
        (MATCHED, {"claim.lock_in": "1"}, "still playable then"),
        (MATCHED, {"claim.lock_in": "3"}, "absorbs sooner"),
        (CROSSED, {"claim.max_run": "3"}, "a repeat has no witness"),
        (CROSSED, {"claim.max_run": None}, "a repeat has no witness"),
        (CROSSED, {"claim.max_run": "1"}, "playable once more"),
        (ABSORBED, {"claim.escape": [[1, 1, "1"]]}, "exactly when play is not absorbed"),
        (MATCHED, {"claim.escape": None}, "exactly when play is not absorbed"),
        (MATCHED, {"claim.escape": [[1, 1, "2"]]}, "a last run of one round"),
        (MATCHED, {"claim.escape": [[0, 0, "1"]]}, "must leave the profile"),
        (MATCHED, {"claim.escape": [[0, 1, "1"], [1, 1, "1"]]}, "must leave the profile"),
        (MATCHED, {"claim.escape": [[0, 0, "2"], [1, 1, "1"]]}, "it is not playable"),
        (CROSSED, {"claim.escape": [[0, 1, "3"], [1, 0, "1"]]}, "it is not playable"),
    ],
)
def test_forgery(genuine, changes, message):
    assert_rejected(genuine, changes, message)
