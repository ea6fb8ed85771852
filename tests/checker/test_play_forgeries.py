"""Each rule about histories without segments, with a forgery that only it catches."""

import pytest

from tests.checker.by_hand import E0, EVEN, IDENTITY, VACUOUS, beaten, certificate, plan, pure
from tests.support import assert_rejected

DIRECT = {"strategies": [], "beliefs": [], "history": {"segments": None, "options": None}}
COMPATIBLE = {"compatible": True, "violation": None}
SCRIPT = {"script": [[1, "5"], [0, "1"]], "repeat": True}


def history(A, row, runs, evidence=DIRECT, claim=COMPATIBLE):
    problem = {"game": {"A": A}, "row": row, "column": SCRIPT, "history": runs}
    return certificate("history", problem, claim, {"row": evidence, "column": DIRECT})


def precise(point):
    return {"rule": "maximality", "beta": "2", "prior": {"points": [point]}}


CLASSICAL = history(IDENTITY, {"opening": 0}, [[0, 1, "1"], [1, 1, "4"], [1, 0, "1"], [1, 1, "1"]])
# Row 0 starts 2 ahead, so it is best in three rounds.
BOUNDARY = history(
    IDENTITY,
    precise(E0),
    [[0, 1, "3"]],
    DIRECT | {"strategies": [plan(pure(0)) | {"positive_belief": EVEN}]},
)
OFF_SCRIPT = history(
    IDENTITY,
    SCRIPT,
    [[0, 1, "1"]],
    DIRECT | {"history": {"segments": None, "options": []}},
    {"compatible": False, "violation": {"round": "1", "player": "row", "move": 0, "playable": [1]}},
)
SETTLED = {
    "strategies": [plan(pure(0)) | {"positive_belief": None}],
    "beliefs": [["1"]],
    "history": DIRECT["history"],
    "repeats": [[None, 0, 0, 0]],
    "options": [["0", [{"strategy": 0, "belief": 0}, beaten([1], pure(0))]]],
}
ABSORBED = certificate(
    "absorption",
    {
        "game": {"A": IDENTITY, "B": IDENTITY},
        "row": {"opening": 0},
        "column": {"opening": 0},
        "history": [[0, 0, "1"]],
        "profile": [0, 0],
    },
    COMPATIBLE
    | {"absorbed": True, "equilibrium": True, "strict": True, "playable": [[0], [0]]}
    | {"lock_in": "0", "max_run": None, "escape": None},
    {"row": SETTLED, "column": SETTLED},
)


def scripted(player):
    return {
        f"problem.{player}": {"script": [[0, "1"]], "repeat": True},
        f"evidence.{player}.strategies": [],
        f"evidence.{player}.beliefs": [],
    }


@pytest.mark.parametrize(
    ("genuine", "changes", "message"),
    [
        (CLASSICAL, {"problem.row.opening": 1}, "the opening is another move"),
        (CLASSICAL, {"problem.history.3.0": 0}, "not a best reply"),
        (CLASSICAL, {"problem.history.3.0": True}, "expected an index"),
        (CLASSICAL, {"problem.history.3.1": 2}, "expected an index"),
        (CLASSICAL, {"problem.history.3.1": 0}, "departs from the script"),
        (CLASSICAL, {"problem.history.1.2": "5"}, "departs from the script"),
        (CLASSICAL, {"problem.column.repeat": False}, "the script has ended"),
        (CLASSICAL, {"problem.column.script": []}, "expected runs"),
        (CLASSICAL, {"problem.column.script.1.1": "0"}, "none of them empty"),
        (CLASSICAL, {"evidence.row.history.segments": []}, "without a model has no segments"),
        (BOUNDARY, {"problem.history.0.2": "4"}, "not a best reply"),
        (BOUNDARY, {"problem.history": [[1, 1, "5"]]}, "not a best reply"),
        (BOUNDARY, {"problem.row.prior": VACUOUS}, "a set of beliefs needs segments"),
        (BOUNDARY, {"evidence.row.strategies": []}, "not shown admissible"),
        (OFF_SCRIPT, {"evidence.row.history.options": None}, "expected no options"),
        (OFF_SCRIPT, {"problem.row.script.0.0": 0}, "other moves are playable"),
        (ABSORBED, {"evidence.row.strategies.0.positive_belief": EVEN}, "expected no belief"),
        (
            ABSORBED,
            {"evidence.row.options.0.1.1": {"dominated": pure(1), "by": pure(0)}},
            "exactly the keys",
        ),
        (ABSORBED, scripted("row"), "prescribed move"),
    ],
)
def test_forgery(genuine, changes, message):
    assert_rejected(genuine, changes, message)
