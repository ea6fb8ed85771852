"""Dominance and its iteration, against the definitions by brute force."""

import pickle
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame import testing
from exactgame.errors import InputError, Undecided
from exactgame.games.dominance.dominated import check_dominated
from exactgame.games.dominance.elimination import eliminate_dominated
from exactgame.games.game import Game
from tests import naive
from tests.games.strategies import tables
from tests.support import assert_rejected, cases, exact, verified

ENTRIES = st.sampled_from([(-1, 0, 1), (0, 2, 3, 5)]).map(st.sampled_from)


def is_dominated(U, p, strict):
    """A strategy is strictly dominated exactly when it is best at no belief."""
    U = tuple(map(tuple, U))
    if strict:
        return not naive.is_reply(U, naive.units(len(U[0])), naive.support(p), False)
    return not naive.admissible(U, tuple(p))


@given(st.data(), st.booleans())
def test_the_verdict_and_its_witness(data, strict):
    U = data.draw(tables(data.draw(ENTRIES)))
    p = data.draw(testing.mixed_strategies(len(U)))
    check = check_dominated(U, p, strict)
    assert bool(check) == is_dominated(U, p, strict)
    if check:
        gains = [x - y for x, y in zip(naive.mix(check.dominating, U), naive.mix(p, U))]
        assert min(gains) == check.margin if strict else min(gains) >= 0 < max(gains)
    else:
        earnings = [naive.dot(row, check.belief) for row in U]
        assert naive.dot(p, earnings) == max(earnings)
    verified(check)


def test_a_narrow_margin():
    (case,) = (case for case in cases("pitfalls", "other") if case.id == "other-25")
    problem, expected = case.values
    check = check_dominated(problem["A"], problem["row"])
    assert check.holds == expected["strictly_dominated"]
    assert check.margin == Fraction(expected["best_margin"])
    assert check.dominating == exact(expected["mixture"])


@given(st.data(), st.booleans())
def test_each_round_removes_exactly_the_dominated(data, strict):
    entries = data.draw(ENTRIES)
    A = data.draw(tables(entries))
    B = data.draw(tables(entries, (len(A), len(A[0]))))

    def dominated(U, own, opposing):
        left = [[U[a][j] for j in opposing] for a in own]
        return [a for a, p in zip(own, naive.units(len(own))) if is_dominated(left, p, strict)]

    rows, columns, trace = range(len(A)), range(len(A[0])), []
    for number in range(1, len(rows) + len(columns) + 1):
        gone = dominated(A, rows, columns), dominated(naive.transposed(B), columns, rows)
        trace += [(number, who, a) for who, some in zip(("row", "column"), gone) for a in some]
        rows = tuple(r for r in rows if r not in gone[0])
        columns = tuple(c for c in columns if c not in gone[1])
        if not any(gone):
            break
    found = eliminate_dominated(Game(A, B), strict)
    assert [(step.round, step.player, step.strategy) for step in found.trace] == trace
    assert (found.rows, found.columns) == (rows, columns)
    assert list(found.game.B) == [tuple(B[r][c] for c in columns) for r in rows]
    assert found.game.row_labels == tuple(f"r{r + 1}" for r in rows)
    verified(found)
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("strict", [True, False])
def test_the_travellers_dilemma_unravels(strict):
    A = [[i if i == j else i + 2 if i < j else j - 2 for j in range(20)] for i in range(20)]
    found = eliminate_dominated(Game(A, naive.transposed(A)), strict)
    assert found.rows == found.columns == (0,)
    verified(found)


def test_bad_input_and_budgets():
    for strategy, strict in [(2, True), (-1, True), ([1], True), ("r1", True), (0, "weak")]:
        with pytest.raises(InputError, match=r"strategy|strict"):
            check_dominated([[1], [2]], strategy, strict)
    with pytest.raises(InputError, match="expected a Game"):
        eliminate_dominated([[1]])
    with pytest.raises(Undecided):
        eliminate_dominated(Game([[1]]), time_limit=0)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"claim.dominated": False}, "says otherwise"),
        ({"claim.margin": "1"}, "gains less"),
        ({"claim.margin": "1/4"}, "larger margin"),
    ],
)
def test_forged_margins(changes, message):
    assert_rejected(check_dominated([[1, 1], [3, 0], [0, 3]], 0).certificate, changes, message)


def proof(strategy, key, used, weights=("1",)):
    return {"strategy": strategy, key: used, "weights": list(weights)}


NOTHING = {"row": [], "column": []}
FIRST, LAST = "evidence.rounds.0.row", "evidence.rounds.1.row"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"problem.strict": True}, "does not dominate"),
        ({"claim.rows": [0, 1]}, "others survive"),
        ({"claim.removed.0.row": [0]}, "others are dominated"),
        ({f"{FIRST}.1": proof(1, "by", [1])}, "does not dominate"),
        ({f"{FIRST}.1": proof(1, "belief", [1])}, "not a best reply"),
        ({f"{FIRST}.1": proof(1, "belief", [0])}, "a tie needs"),
        ({f"{FIRST}.1": proof(1, "belief", [0, 1], "10")}, "a weight is 0"),
        ({FIRST: [proof(1, "by", [0])]}, "no belief keeps strategy 0"),
        ({LAST: [proof(1, "by", [0])]}, "removed before"),
        ({LAST: [proof(0, "by", [1])]}, "uses a removed"),
        ({"evidence.rounds.1.column": []}, "no belief keeps"),
    ],
)
def test_forged_eliminations(changes, message):
    game = Game([[1, 1], [1, 0]], [[0, 0], [0, 0]])
    assert_rejected(eliminate_dominated(game, strict=False).certificate, changes, message)


def test_rounds_can_be_neither_dropped_nor_padded():
    certificate = eliminate_dominated(Game([[1], [0]])).certificate
    rounds, removed = certificate["evidence"]["rounds"], certificate["claim"]["removed"]
    dropped = {"claim.removed": [], "claim.rows": [0, 1], "evidence.rounds": rounds[:1]}
    assert_rejected(certificate, dropped, "a survivor is dominated")
    padded = {"claim.removed": [*removed, NOTHING], "evidence.rounds": [*rounds, NOTHING]}
    assert_rejected(certificate, padded, "removes nothing")
