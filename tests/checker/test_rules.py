"""What holds of every learning rule, and of a prior that no round uses."""

import random

import pytest

from proofs_checks import Rejected, verify
from tests import naive
from tests.checker.by_hand import certificate

NO_EVIDENCE = {"strategies": [], "beliefs": [], "history": {"segments": None, "options": None}}


def history(A, row, runs, row_evidence=NO_EVIDENCE):
    column = {"script": [[0, "1"]], "repeat": True}
    problem = {"game": {"A": A}, "row": row, "column": column, "history": runs}
    evidence = {"row": row_evidence, "column": NO_EVIDENCE}
    return certificate("history", problem, {"compatible": True, "violation": None}, evidence)


@pytest.mark.parametrize("seed", range(8))
def test_an_unused_prior_is_accepted_exactly_if_it_has_a_member(seed):
    rng = random.Random(seed)
    evidence = NO_EVIDENCE | {"history": {"segments": [], "options": None}}
    for _ in range(15):
        size = rng.randint(1, 4)
        cuts = [rng.choices(range(-3, 4), k=size) for _ in range(rng.randint(1, 5))]
        prior = {"outcomes": size, "constraints": [list(map(str, cut)) for cut in cuts]}
        row = {"rule": "maximin", "beta": "1", "prior": prior}
        proof = history([["0"] * size], row, [], evidence)
        if naive.vertices(cuts, size):
            assert verify(proof).claim["compatible"]
        else:
            with pytest.raises(Rejected, match=r"row\.prior: the credal set is empty"):
                verify(proof)


def test_an_unknown_rule():
    with pytest.raises(Rejected, match=r"problem\.row: expected an object with one of the keys"):
        verify(history([["0"]], {"regret": True}, []))


@pytest.mark.parametrize("key", ["strategies", "beliefs"])
def test_a_script_has_no_witnesses(key):
    script = {"script": [[0, "1"]], "repeat": True}
    with pytest.raises(Rejected, match=f"{key}: expected 0 entries"):
        verify(history([["0"]], script, [], NO_EVIDENCE | {key: [["1"]]}))


@pytest.mark.parametrize("size", [2, 40])
def test_best_replies_among_few_and_many_moves(size):
    A = [["0"]] * (size - 1) + [["1"]]
    assert verify(history(A, {"opening": 0}, [[0, 0, "1"], [size - 1, 0, "9"]])).claim["compatible"]
    with pytest.raises(Rejected, match="not a best reply"):
        verify(history(A, {"opening": 0}, [[0, 0, "2"]]))


def test_an_empty_assessment_refutes_no_move():
    row = {"rule": "maximality", "assessments": [{"outcomes": 1, "constraints": [["-1"]]}]}
    refusal = {"beaten": [0], "by": {"mixture": [[0, "1"]], "multipliers": ["1"]}}
    evidence = {
        "rounds": [{"strategies": [], "beliefs": []}],
        "history": {"segments": None, "options": [refusal]},
    }
    proof = history([["0"]], row, [[0, 0, "1"]], evidence)
    violation = {"round": "1", "player": "row", "move": 0, "playable": []}
    proof["claim"] = {"compatible": False, "violation": violation}
    with pytest.raises(Rejected, match="some move is always playable"):
        verify(proof)


def unused(beliefs):
    prior = {"outcomes": 2, "constraints": [["1", "-1"]]}
    evidence = NO_EVIDENCE | {"beliefs": beliefs, "history": {"segments": [], "options": None}}
    return history([["0", "0"]], {"rule": "maximin", "beta": "1", "prior": prior}, [], evidence)


def test_the_search_for_a_member_is_not_trusted_and_a_listed_belief_spares_it(monkeypatch):
    monkeypatch.setattr("proofs_checks.beliefs.emptiness._heaviest", lambda *_: [0, 1])
    with pytest.raises(Rejected, match="outside the set"):
        verify(unused([]))
    assert verify(unused([["1", "0"]])).claim["compatible"]


@pytest.mark.parametrize("row", [{"opening": 0}, {"script": [[0, "1"]], "repeat": True}])
def test_a_prescribed_move_has_no_options_and_no_segments(row):
    def departure(segments, options):
        evidence = NO_EVIDENCE | {"history": {"segments": segments, "options": options}}
        violation = {"round": "1", "player": "row", "move": 1, "playable": [0]}
        proof = history([["0"], ["0"]], row, [[1, 0, "1"]], evidence)
        return proof | {"claim": {"compatible": False, "violation": violation}}

    assert not verify(departure(None, [])).claim["compatible"]
    for options in (None, [0]):
        with pytest.raises(Rejected, match="expected no options"):
            verify(departure(None, options))
    with pytest.raises(Rejected, match="has no segments"):
        verify(departure([], []))


def test_absorption_does_not_cover_an_opening():
    player = {"opening": 0}
    problem = {"game": {"A": [["0"]]}, "row": player, "column": player, "history": []}
    own = NO_EVIDENCE | {"repeats": [], "options": []}
    proof = certificate(
        "absorption", problem | {"profile": [0, 0]}, {}, {"row": own, "column": own}
    )
    with pytest.raises(Rejected, match="a prescribed move"):
        verify(proof)
