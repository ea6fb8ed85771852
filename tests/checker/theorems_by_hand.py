"""Theorems whose proofs are written by hand. Together they use every rule."""


def theorem(unknowns, statement, proof, where=(), counterexample=None, duality=False):
    problem = {"unknowns": list(unknowns), "where": list(where), "statement": statement}
    return {
        "version": 1,
        "problem": {"kind": "theorem", **problem},
        "claim": {"counterexample": counterexample, "duality": duality},
        "evidence": {"proof": proof},
    }


def add(*summands):
    """The closing step. A number stands for that hypothesis, taken once."""
    return ["identity", *(["1", [s]] if isinstance(s, int) else s for s in summands)]


def cases(number, *steps):
    return ["cases", number, [[step] for step in steps]]


ONE = ["1", []]
TRANSITIVE = ["implies", ["and", ["<", "a", "b"], ["<", "b", "c"]], ["<", "a", "c"]]
SUM_OF_ALL = [add(0, 1, 2)]
POSITIVE = ["<", "0", "x"]
SQUARE = ["<=", "0", ["^", "x", 2]]
BY_SQUARE = add(0, ["1", [], "x"])
COLUMN, FIRST = ["matrix", ["vector", "1"], ["vector", "0"]], ["vector", "1", "0"]
NOT_A_MIXTURE = [cases(1, add(2, ONE), add(2), cases(2, add(3), add(3)))]
NOT_SUPPORTED = [
    ["unfold", 1, "duality"],
    ["apply", 2, ["1"]],
    cases(3, add(4, ONE), cases(4, add(5), add(5, ONE))),
]

PROVED = {
    "sum": theorem("abc", TRANSITIVE, SUM_OF_ALL),
    "square": theorem("x", SQUARE, [BY_SQUARE]),
    "product": theorem(
        "x", ["implies", POSITIVE, ["<", "0", ["*", "x", "x"]]], [add(["1", [0, 0]], 1)]
    ),
    "counterexample": theorem(
        "x", ["<=", "x", ["^", "x", 2]], [add(0, ["1/4", []])], counterexample={"x": "1/2"}
    ),
    "equation": theorem(
        "y", ["<=", ["*", "x", "y"], "0"], [cases(1, add(2, ["y", [3]]))], [["x", ["max", "0"]]]
    ),
    "cases": theorem("x", ["=", ["+", "x", "x"], ["*", "2", "x"]], [cases(0, add(1), add(1))]),
    "iff": theorem(
        "x", ["iff", POSITIVE, ["<", "1", ["+", "x", "1"]]], [cases(0, add(1, 2), add(1, 2))]
    ),
    "apply": theorem(
        "x", ["exists", ["y"], ["<", "x", "y"]], [["apply", 0, [["+", "x", "1"]]], add(1, ONE)]
    ),
    "obtain": theorem(
        "",
        ["forall", ["y"], ["<=", "0", ["^", "y", 2]]],
        [["obtain", 0, ["x"]], add(1, ["1", [], "x"])],
    ),
    "have": theorem("x", SQUARE, [["have", SQUARE, [add(1, ["1", [], "x"])]], add(0, 1)]),
    "let": theorem(
        "xy",
        ["exists", ["z"], ["and", ["<=", "x", "z"], ["<=", "y", "z"]]],
        [["let", ["a", ["max", "x", "y"]]], ["apply", 0, ["a"]], cases(4, add(1, 5), add(2, 5))],
    ),
    "min": theorem("xy", ["<=", "z", "y"], [add(1, 3)], [["z", ["min", "x", "y"]]]),
    "max is attained": theorem("x", ["<=", "z", "x"], [cases(1, add(2, 3))], [["z", ["max", "x"]]]),
    "if": theorem(
        "x",
        ["<=", "0", "y"],
        [cases(0, add(1, 2, ["-1", [3]]), add(1, ["-1", [3]], ONE))],
        [["y", ["if", POSITIVE, "x", "1"]]],
    ),
    "quotient": theorem(
        "x",
        ["<=", ["*", "x", "y"], "1"],
        [cases(0, add(1, 3), add(1, ["y", [2]], ONE))],
        [["y", ["/", "1", "x"]]],
    ),
    "unfold": theorem(
        "",
        ["admissible", "U", "p"],
        [["cases", 0, [NOT_A_MIXTURE, NOT_SUPPORTED]]],
        [["U", COLUMN], ["p", FIRST]],
        duality=True,
    ),
}
