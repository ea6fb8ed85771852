"""Conditions of learning, where a shortcut in their expansion could go wrong."""

import pytest

from proofs_checks.theorems.formulas import negation
from tests.checker.test_conditions import read
from tests.symbolic.vocabulary.test_agreement import has_witness


def matrix(*rows):
    return ["matrix", *(["vector", *map(str, row)] for row in rows)]


def repeats(U, learner, move, opposing, rounds):
    history = ["history", ["run", str(move), str(opposing), str(rounds)]]
    return ["compatible", U, U, learner, ["scripted"], history]


EYE, HEDGED = matrix([1, 0], [0, 1]), matrix([5, 0], [0, 5], [3, 3])
NOTHING, FIRST = ["vector", "0", "0"], ["vector", "1", "0"]
BOLD, CAUTIOUS = ["maximality", "1", EYE], ["maximin", "1", EYE]
LEANING = ["pdm", "2", matrix(["3/4", "1/4"])]
# Move 0 is in a maximin mixture after no repeat of column 2 and after two, but not after one.
RETURNING = matrix(*[[1, 7, 3], [3, 6, 2], [6, 5, 0]])
UNFILTERED = ["maximin", "1", matrix([1, 0, 0], [0, 1, 0]), "unfiltered"]
# After column 3, move 1 is optimal only in equal parts with move 2, which move 0 dominates.
SPOILED = matrix([1, 1, 1, 0], [3, 1, 0, -1], [-1, 1, 0, 1])
FILTERED = ["maximin", "1", matrix([1, 0, 0, 0], [0, 1, 0, 0])]


@pytest.mark.parametrize(
    ("statement", "truth"),
    [
        (["optimal_mixture", EYE, BOLD, NOTHING, FIRST], True),
        (["optimal_mixture", EYE, CAUTIOUS, NOTHING, FIRST], False),
        (["playable", HEDGED, BOLD, NOTHING, "0"], True),
        (["playable", HEDGED, CAUTIOUS, NOTHING, "0"], False),
        (["playable", EYE, BOLD, NOTHING, "0", "1"], True),
        (["playable", EYE, CAUTIOUS, NOTHING, "0", "1"], False),
        (repeats(EYE, LEANING, 0, 1, 2), True),
        (repeats(EYE, LEANING, 0, 1, 3), False),
        (repeats(matrix([0, 0], [0, 1]), BOLD, 0, 0, 1), False),
        (repeats(RETURNING, UNFILTERED, 0, 2, 1), True),
        (["playable", RETURNING, UNFILTERED, ["vector", "0", "0", "2"], "0"], True),
        (repeats(RETURNING, UNFILTERED, 0, 2, 3), False),
        (repeats(SPOILED, FILTERED, 1, 3, 1), True),
        (repeats(SPOILED, FILTERED, 1, 3, 2), False),
    ],
)
def test_the_condition_or_else_its_negation_has_a_witness(statement, truth):
    assert has_witness(read(*statement)) == truth
    assert has_witness(negation(read(*statement))) != truth
