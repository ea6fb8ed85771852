"""Pieces of certificates written from the specification, without the library."""

E0, E1, EVEN = ["1", "0"], ["0", "1"], ["1/2", "1/2"]
IDENTITY = [E0, E1]
HEDGED = [["3", "0"], ["0", "3"], ["2", "2"]]
HALVES = [[0, "1/2"], [1, "1/2"]]
VACUOUS = {"outcomes": 2}
# No weights satisfy this constraint, so that its multiplier proves anything.
EMPTY = {"outcomes": 2, "constraints": [["-1", "-1"]]}


def certificate(kind, problem, claim, evidence):
    problem = {"kind": kind, **problem}
    return {"version": 1, "problem": problem, "claim": claim, "evidence": evidence}


def pure(row):
    return [[row, "1"]]


def plan(mixture, *multipliers):
    return {"mixture": mixture, "multipliers": list(multipliers)}


def beaten(rows, mixture, *multipliers):
    return {"beaten": rows, "by": plan(mixture, *multipliers)}
