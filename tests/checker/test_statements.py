"""The sentence that the checker returns is what a reader takes away, so it must be the true one."""

import pytest

import exactgame as eg
from exactgame.claims.catalogue.qdc_models.certificates import UpdatedModels
from proofs_checks import verify
from tests.checker import test_decision_forgeries as decisions
from tests.checker import test_learning_forgeries as learning
from tests.checker import test_play_forgeries as play
from tests.checker.by_hand import E0, E1, EVEN, IDENTITY, certificate

MATCHING = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]])
WIDE = eg.Game([[1, 0, 2], [0, 1, 2]])
ANY = eg.CredalSet.vacuous(2)
# For now each has one playable move, and the two do not match.
STUBBORN = [eg.Learner(eg.PDM(9, mean)) for mean in (["3/4", "1/4"], ["1/4", "3/4"])]


@pytest.mark.parametrize(
    ("genuine", "words"),
    [
        (learning.LEGAL, "The history of 2 rounds is compatible"),
        (play.ABSORBED, "The history of 1 round is compatible"),
        (learning.ILLEGAL, "first fails in round 3: the row player made move 1, and exactly [0]"),
        (learning.ABSORBED, "[0, 0] absorbs play. The fewest repeats after which it absorbs are 0"),
        (learning.MATCHED, "it absorbs are 2. It can be repeated for ever."),
        (learning.CROSSED, "[0, 1] does not absorb play. The longest playable run of it is 2."),
        (decisions.PLAIN, "The pure best replies are exactly the rows [0, 1]."),
        (decisions.FILTERED, "The pure admissible best replies are exactly the rows [1]."),
        (decisions.SUPPORTS, "and the maximal supports exactly [[0, 2], [1, 2]]."),
        (decisions.MAXIMIN, "The maximin value is 1/2,"),
    ],
)
def test_of_a_certificate_written_by_hand(genuine, words):
    assert words in verify(genuine).statement


def line(maximise):
    return eg.solve_lp(eg.Program([1], [], [], [], [-2], [3], maximise=maximise))


def experts(gains, **options):
    return eg.weighted_majority(gains, 1, 1, **options)


@pytest.mark.parametrize(
    ("solve", "words"),
    [
        (lambda: line(True), "has the maximum 3,"),
        (lambda: line(False), "has the minimum -2,"),
        (lambda: eg.minimax(WIDE), "The 2x3 matrix game has the value 1/2,"),
        (lambda: eg.optimal_strategies(WIDE), "2x3 matrix game has the value 1/2, and each"),
        (lambda: eg.optimal_strategies(eg.Game([[0, 0]])), "value 0 and several solutions"),
        (lambda: eg.check_equilibrium(MATCHING, E0, E0), "is a strict equilibrium"),
        (lambda: eg.check_equilibrium(MATCHING, EVEN, EVEN), "is a non-strict equilibrium"),
        (lambda: eg.check_equilibrium(WIDE, E0, [0, 0, 1]), "the column player can gain 2."),
        (
            lambda: eg.check_absorption(MATCHING, *STUBBORN, [], (0, 1)),
            "The profile [0, 1] does not absorb play.",
        ),
        (lambda: eg.equilibria(WIDE), "The listed profile is an equilibrium."),
        (lambda: eg.equilibria(MATCHING), "The 3 listed profiles are distinct"),
        (lambda: eg.check_dominated([[0], ["1/2"]], 0), "and the best margin is 1/2."),
        (lambda: eg.check_dominated([[0], ["1/2"]], 1), "is not strictly dominated."),
        (lambda: eg.eliminate_dominated(WIDE), "all strictly dominated"),
        (lambda: eg.eliminate_dominated(WIDE, strict=False), "all weakly dominated"),
        (
            lambda: eg.decide(IDENTITY, ANY, "maximin"),
            "Over pure options, maximin chooses at the value 0 exactly the rows [0, 1].",
        ),
        (
            lambda: eg.decide(IDENTITY, ANY, "maximin", mixed=True),
            "Over mixtures, maximin chooses at the value 1/2 a mixture of the rows [0, 1].",
        ),
        (
            lambda: experts([[1, 0], [1, 0]]),
            "Over 2 rounds of gains divided by g_max, weighted majority with the power update "
            "expects to gain exactly 7/6, which is at least G (1 - epsilon/2) - g_max ln(2)",
        ),
        (lambda: experts([[1, 0]], normalise="max"), "divided by each round's max,"),
        (lambda: experts([[1, -1]], signed=True, target=1), "of signed gains"),
        (lambda: experts([[1, 0]], target=1), "which is below the target 1."),
        (lambda: experts([[1, 0]], target="1/2"), "which is at least the target 1/2."),
        (lambda: experts([["1/2", 0], [1, 0]]), "expects to gain from "),
        (
            lambda: UpdatedModels(
                (eg.PDM(1, ["1/2", "1/4", "1/4"]), eg.PDM(1, ["1/3"] * 3)), (1, 0, 0)
            ),
            "The means are 1/6 apart before, and 1/12 after.",
        ),
    ],
)
def test_of_a_result(solve, words):
    assert words in verify(solve().certificate).statement


def test_one_prior_is_apart_from_nothing():
    problem = {"means": [EVEN], "strengths": ["1"], "counts": ["1", "0"]}
    claim = {"means": [["3/4", "1/4"]], "likelihoods": ["1/2"], "factors": ["2"]}
    proved = verify(certificate("dirichlet", problem, claim | {"spread": ["0", "0"]}, {}))
    assert proved.statement.endswith("gives 2 times the new unnormalised density.")


def test_an_interval_names_the_size_of_its_game():
    evidence = {"row": ["1"], "column": EVEN}
    proved = verify(certificate("value_interval", {"A": [E1]}, {"value": ["0", "1/2"]}, evidence))
    assert str(proved) == "The value of the 1x2 matrix game lies from 0 to 1/2."
    assert "'A'" not in repr(proved)
