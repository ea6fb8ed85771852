"""Each rule of the LP checker, with a forgery that only it catches."""

import pytest

from tests.support import assert_rejected


def certificate(claim, evidence, **changes):
    """By default: maximise 2 x0 + x1 + 5 with x0 + x1 <= 3, 0 <= x0 <= 1 and x1 >= 0."""
    problem = {
        "kind": "lp",
        "direction": "maximise",
        "objective": ["2", "1"],
        "constant": "5",
        "rows": [{"columns": [0, 1], "entries": ["1", "1"]}],
        "row_lower": [None],
        "row_upper": ["3"],
        "lower": ["0", "0"],
        "upper": ["1", None],
    }
    return {"version": 1, "problem": problem | changes, "claim": claim, "evidence": evidence}


OPTIMAL = certificate(
    {"status": "optimal", "objective": "9", "x": ["1", "2"]},
    {"duals": ["1"], "reduced_costs": ["1", "0"]},
)
FARKAS = certificate({"status": "infeasible"}, {"farkas": ["1"]}, row_upper=["-1/2"])
CROSSED = certificate({"status": "infeasible"}, {"crossed": 0}, lower=["2", "0"])
UNBOUNDED = certificate(
    {"status": "unbounded"}, {"point": ["0", "0"], "ray": ["0", "1"]}, row_upper=[None]
)


@pytest.mark.parametrize(
    ("genuine", "changes", "message"),
    [
        (OPTIMAL, {"problem.lower.1": "3"}, "column 1 is below its lower bound"),
        (OPTIMAL, {"problem.upper.1": "1"}, "column 1 is above its upper bound"),
        (OPTIMAL, {"problem.row_lower.0": "4"}, "row 0 is below its lower bound"),
        (OPTIMAL, {"claim.objective": "10"}, "is not the objective at x"),
        (OPTIMAL, {"problem.constant": "0"}, "is not the objective at x"),
        (OPTIMAL, {"evidence.duals.0": "2"}, "column 0 is not the objective less"),
        (OPTIMAL, {"evidence.reduced_costs.0": "2"}, "column 0 is not the objective less"),
        (OPTIMAL, {"problem.row_upper.0": "4"}, "row 0 has a multiplier"),
        (OPTIMAL, {"problem.row_upper.0": None}, "row 0 has a multiplier"),
        (OPTIMAL, {"problem.upper.0": "2"}, "column 0 has a multiplier"),
        (OPTIMAL, {"problem.direction": "minimise"}, "column 0 has a multiplier"),
        (FARKAS, {"problem.row_upper.0": "0"}, "no contradiction"),
        (FARKAS, {"problem.lower.0": "-1/2"}, "no contradiction"),
        (FARKAS, {"evidence.farkas.0": "0"}, "no contradiction"),
        (FARKAS, {"problem.lower.1": None}, "bound that column 1 lacks"),
        (FARKAS, {"problem.row_upper.0": None}, "bound that row 0 lacks"),
        (CROSSED, {"problem.lower.0": "1"}, "do not cross"),
        (CROSSED, {"evidence.crossed": 1}, "do not cross"),
        (CROSSED, {"evidence.crossed": 2}, "do not cross"),
        (CROSSED, {"evidence.crossed": 3}, "expected an index"),
        (UNBOUNDED, {"evidence.point.0": "2"}, "column 0 is above its upper bound"),
        (UNBOUNDED, {"evidence.ray.0": "1"}, "column 0 runs into a bound"),
        (UNBOUNDED, {"evidence.ray.0": "-1/3"}, "column 0 runs into a bound"),
        (UNBOUNDED, {"problem.row_upper.0": "3"}, "row 0 runs into a bound"),
        (UNBOUNDED, {"evidence.ray.1": "0"}, "does not improve"),
        (UNBOUNDED, {"problem.direction": "minimise"}, "does not improve"),
        (OPTIMAL, {"claim.status": "solved"}, "expected one of"),
        (OPTIMAL, {"claim.unique": True}, "exactly the keys"),
        (FARKAS, {"claim.objective": "0"}, "exactly the keys"),
        (UNBOUNDED, {"claim.objective": "0"}, "exactly the keys"),
        (CROSSED, {"evidence.farkas": ["1"]}, "exactly the keys"),
        (OPTIMAL, {"problem.rows.0.columns": [0, 0]}, "ascending"),
        (OPTIMAL, {"problem.rows.0.columns": [0, 2]}, "expected an index"),
        (OPTIMAL, {"problem.rows.0.entries": ["1"]}, "expected 2 entries"),
        (OPTIMAL, {"problem.upper": ["1"]}, "expected 2 entries"),
        (OPTIMAL, {"claim.x": ["1", "2", "0"]}, "expected 2 entries"),
        (OPTIMAL, {"evidence.duals": []}, "expected 1 entries"),
    ],
)
def test_forgery(genuine, changes, message):
    assert_rejected(genuine, changes, message)
