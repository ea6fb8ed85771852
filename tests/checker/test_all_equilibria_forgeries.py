"""False lists of all equilibria, and false proofs of true ones."""

from fractions import Fraction
from itertools import product

import pytest

import exactgame as eg
from proofs_checks import Rejected, verify
from tests.checker.by_hand import E0, E1, EVEN, certificate
from tests.support import assert_rejected

# The row player has one move, and the column player is indifferent. Forms 1 and 2 are the
# columns', so 4 splits on the first one's weight and 5 on the second's.
SEGMENT = certificate(
    "all_equilibria",
    {"game": {"A": [["0", "0"]], "B": [["1", "1"]]}},
    {"rows": [["1"]], "columns": [E0, E1], "pairs": [[0, 0], [0, 1]]},
    {
        "tree": [
            0,
            {"row": {"forms": [0, 3], "multipliers": ["-1", "1"]}},
            4,
            {"pair": [0, 1]},
            {"pair": [0, 0]},
        ]
    },
)


def test_the_statements():
    assert (
        str(verify(SEGMENT))
        == "The 1x2 game has exactly 2 extreme equilibria, the listed profiles."
    )
    only = eg.equilibria(eg.Game([[0], [1]], [[0], [5]])).complete_certificate
    assert str(verify(only)) == "The 2x1 game has exactly one equilibrium, the listed profile."


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"claim.columns": [E0, E1, EVEN], "claim.pairs": [[0, 0], [0, 1], [0, 2]]},
            r"columns\[2\]: the point is not extreme",
        ),
        ({"claim.pairs": [[0, 0], [0, 1], [0, 1]]}, "listed twice"),
        ({"problem.game.B": [["1", "2"]]}, "not a best reply"),
        ({"evidence.tree.3.pair": [0, 0]}, r"pair\[1\]: the case may hold another"),
        ({"evidence.tree": [{"pair": [0, 0]}]}, r"pair\[0\]: the case may hold another"),
        ({"evidence.tree.0": 3}, "negative multiplier"),
        ({"evidence.tree.0": 6}, "expected an index from 0 to 5"),
        ({"evidence.tree.1": {"column": SEGMENT["evidence"]["tree"][1]["row"]}}, "negative mult"),
    ],
)
def test_forgeries(changes, message):
    assert_rejected(SEGMENT, changes, message)


def test_a_pair_is_missed_though_its_strategies_are_listed():
    proof = eg.equilibria(eg.Game([[1, 0], [1, 0]], [[1, 1], [0, 0]])).complete_certificate
    pairs = proof["claim"]["pairs"]
    assert sorted(pairs) == list(map(list, product(range(2), repeat=2)))
    for k in range(4):
        assert_rejected(proof, {"claim.pairs": pairs[:k] + pairs[k + 1 :]}, "is not listed")


def test_no_other_leaf_stands_in_for_a_dropped_equilibrium():
    game = eg.Game([[0, 6], [2, 5], [3, 3]], [[3, 1], [2, 6], [Fraction(5, 2)] * 2])
    proof = eg.equilibria(game).complete_certificate
    tree = proof["evidence"]["tree"]
    leaves = [node for node in tree if isinstance(node, dict)]
    for pair in proof["claim"]["pairs"]:
        for other in (leaf for leaf in leaves if leaf != {"pair": pair}):
            forged = [other if node == {"pair": pair} else node for node in tree]
            with pytest.raises(Rejected):
                verify(proof | {"evidence": {"tree": forged}})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"claim.pairs": [[0, 0], [1, 1], [0, 1]]}, "a pair is missing"),
        ({"problem.game.B": [["2", "2"], ["3", "3"]]}, "not constant-sum"),
        ({"claim.rows": [E0], "claim.pairs": [[0, 0], [0, 1]]}, "evidence.rows"),
        ({"claim.columns": [E0], "claim.pairs": [[0, 0], [1, 0]]}, "evidence.columns"),
        ({"claim.rows.0": EVEN}, "evidence.rows"),
    ],
)
def test_constant_sum_forgeries(changes, message):
    flat = eg.Game([[1, 1], [1, 1]], [[2, 2], [2, 2]])
    assert_rejected(eg.equilibria(flat).complete_certificate, changes, message)


def test_a_constant_sum_game_with_a_poor_column():
    game = eg.Game([[3, 0, 5], [1, 2, 4]], [[2, 5, 0], [4, 3, 1]])
    proved = verify(eg.equilibria(game).complete_certificate)
    assert proved.claim["rows"] == [["1/4", "3/4"]]
