"""The arguments of a condition are read strictly."""

import pytest

from proofs_checks import Rejected
from proofs_checks.reading import Field
from proofs_checks.theorems.case_splits import conjuncts
from proofs_checks.theorems.conditions import CONDITIONS
from proofs_checks.theorems.formulas import Condition, Exists, ForAll, Sign, Some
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
                ["history", ["run", "0", "0", "201"]],
            ],
            "too many rounds",
        ),
        (
            ["forced", ["matrix", *[THREE] * 9], ROW, THREE, "0"],
            "too many moves",
        ),
    ],
)
def test_a_misfit_is_rejected(statement, reason):
    with pytest.raises(Rejected, match=reason):
        read(*statement)


def test_only_a_maximin_learner_is_limited():
    read("compatible", U, U, ROW, COLUMN, ["history", ["run", "0", "0", "200"]])
    read("compatible", U, U, ["scripted"], COLUMN, ["history", ["run", "0", "0", "9" * 99]])
    read("playable", ["matrix", *[THREE] * 8], [*ROW, "unfiltered"], THREE, "0")
    read("playable", ["matrix", *[THREE] * 9], ["maximality", "1", M], THREE, "0")


POINT, TALL = ["matrix", THREE], ["matrix", THREE, THREE, THREE]
SEEN, BOLD = ["vector", "1", "1", "1"], ["maximality", "1", M]
FREE = [*BOLD, "unfiltered"]


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        (["best_reply", U, TWO, POINT], Sign),
        (["best_reply", U, TWO, M], Exists),
        (["maximal", U, TWO, POINT], Sign),
        (["maximal", U, TWO, M], ForAll),
        (["maximin", U, TWO, POINT], Sign),
        (["maximin", U, TWO, M], ForAll),
        (["playable", POINT, FREE, THREE, "0"], Sign),
        (["playable", U, FREE, THREE, "0"], Some),
        (["playable", TALL, FREE, THREE, "0"], Exists),
        (["playable", U, BOLD, THREE, "0"], ForAll),
        (["playable", U, BOLD, SEEN, "0"], Some),
        (["playable", U, BOLD, ["vector", "0", "1", "1"], "0"], Some),
        (["playable", U, ["maximin", "1", POINT], SEEN, "0"], Sign),
        (["playable", U, ["pdm", "1", POINT], THREE, "0"], Sign),
        (["playable", U, ["maximality", "1", ["matrix", SEEN]], THREE, "0"], Sign),
        (["compatible", U, U, BOLD, ["scripted"], ["history", ["run", "0", "0", "2"]]], Some),
        (["playable", U, ["fictitious", "0"], THREE, "0"], Sign),
        (["playable", U, ["fictitious", "0"], ["vector", "0", "0", "0"], "0"], Sign),
    ],
)
def test_the_form_of_the_last_hypothesis(statement, kind):
    """An equivalent form would be as sound, but stored proofs would no longer fit it."""
    last = conjuncts(read(*statement))[-1]
    assert isinstance(last.definition if isinstance(last, Condition) else last, kind)


def test_a_margin_over_no_rival_adds_no_hypothesis():
    alone = ["playable", POINT, ROW, THREE, "0"]
    assert len(conjuncts(read(*alone, "1"))) == len(conjuncts(read(*alone)))
