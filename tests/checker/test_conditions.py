"""The arguments of a condition are read strictly."""

import pytest

from proofs_checks import Rejected
from proofs_checks.reading import Field
from proofs_checks.theorems.conditions import CONDITIONS, MAX_MAXIMIN_MOVES, MAX_MAXIMIN_ROUNDS
from proofs_checks.theorems.statements import formula

TWO, THREE = ["vector", "1", "0"], ["vector", "1", "0", "0"]
U, M = ["matrix", THREE, THREE], ["matrix", THREE, THREE]
SQUARE = ["matrix", TWO, TWO]
ROW, COLUMN = ["maximin", "1", M], ["maximality", "1", SQUARE, "unfiltered"]

VALID = {
    "mixture": [TWO],
    "in_hull": [THREE, M],
    **dict.fromkeys(["admissible", "weakly_dominated", "strictly_dominated"], (U, TWO)),
    "optimal_strategy": [U, TWO],
    **dict.fromkeys(["best_reply", "maximal", "maximin"], (U, TWO, M)),
    "equilibrium": [U, U, TWO, THREE],
    "strict_equilibrium": [U, U, "1", "2", "1/2"],
    "playable": [U, ROW, THREE, "1", "1/2"],
    "forced": [U, ["fictitious", "1"], THREE, "1"],
    "optimal_mixture": [U, ["pdm", "1", ["matrix", THREE]], THREE, TWO],
    "compatible": [U, U, ROW, COLUMN, ["history", ["run", "1", "2", "3"]], "1/2"],
    "absorbed": [U, U, ROW, COLUMN, TWO, THREE, "1", "2"],
}


def read(*statement):
    return formula(Field(list(statement), "statement"), {})


def misfits(argument):
    """The argument with one part of another size, out of range, or no text that may be printed."""
    yield "<b>"
    if argument in (TWO, THREE):
        yield [*argument, "0"]
    elif isinstance(argument, list):
        yield [*argument, "<b>"]
        for i, part in enumerate(argument):
            yield from ([*argument[:i], other, *argument[i + 1 :]] for other in misfits(part))


@pytest.mark.parametrize("name", CONDITIONS)
def test_every_argument_is_read(name):
    statement = [name, *VALID[name]]
    read(*statement)
    forged = [other for other in misfits(statement) if other != ["mixture", THREE]]
    for other in [*forged, [*statement, "0"], statement[:1]]:
        with pytest.raises(Rejected):
            formula(Field(other, "statement"), {})


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        (["strict_equilibrium", U, SQUARE, "0", "0"], "3 columns"),
        (["strict_equilibrium", U, U, "2", "0"], "a move from 0 to 1"),
        (["strict_equilibrium", U, U, "0", "-1"], "a count"),
        (["best_reply", U, TWO, SQUARE], "3 columns"),
        (["playable", U, ["pdm", "1", M], THREE, "0"], "1 rows"),
        (["playable", U, ["scripted"], THREE, "0"], "expected one of"),
        (["playable", U, ["fictitious", "2"], THREE, "0"], "a move from 0 to 1"),
        (["compatible", U, U, ROW, COLUMN, ["history", ["run", "0", "0", "0"]]], "one round"),
        (["compatible", U, U, COLUMN, ROW, ["history"]], "3 columns"),
        (
            [
                "compatible",
                U,
                U,
                ROW,
                COLUMN,
                ["history", ["run", "0", "0", str(MAX_MAXIMIN_ROUNDS + 1)]],
            ],
            "too many rounds",
        ),
        (
            ["forced", ["matrix", *[THREE] * (MAX_MAXIMIN_MOVES + 1)], ROW, THREE, "0"],
            "too many moves",
        ),
    ],
)
def test_a_misfit_is_rejected(statement, reason):
    with pytest.raises(Rejected, match=reason):
        read(*statement)
