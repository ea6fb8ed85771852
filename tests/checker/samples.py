"""Certificates of every kind, by name. Add one for each new kind.

In each the answer is unique, so that no changed claim is true.
"""

import exactgame as eg
from exactgame.beliefs.criteria.decide import decide
from exactgame.certificates import bundle
from exactgame.claims.catalogue.qdc_models.certificates import UpdatedModels
from exactgame.games.dominance.dominated import check_dominated
from exactgame.games.dominance.elimination import eliminate_dominated
from exactgame.games.nash.equilibria import equilibria
from exactgame.games.zero_sum.solution_sets import optimal_strategies
from exactgame.learning.experts.majority import weighted_majority
from exactgame.learning.experts.repeated_game import weighted_majority_game
from tests.checker.theorems_by_hand import SUM_OF_ALL, TRANSITIVE, theorem

HEDGED = [[3, 0], [0, 3], [2, 2], [3, -1], [1, 1]]
GAME = eg.Game([[1, 2], [0, 3]])
BOLD, CAUTIOUS = (
    eg.Learner(eg.IDM("3/2", eg.CredalSet.vacuous(2)), rule) for rule in ("maximality", "maximin")
)
CUT = eg.CredalSet.trusted(2, eg.Matrix.of([["1/4", "3/4"], [1, 0]]), [[1, -2]])
PROGRAM = eg.Program([2, 1], [{0: 1, 1: 1}], [None], [3], [0, 0], [1, None], maximise=True)
CONDITIONAL = (
    eg.CredalSet.from_intervals(["1/5"] * 3).condition({0, 1}, "natural").marginal([{0}, {1, 2}])
)


def sure_loss(lower):
    try:
        eg.CredalSet.from_intervals(lower)
    except eg.SureLoss as error:
        return error.certificate
    raise AssertionError("these bounds avoid sure loss")


def _last(whole):
    return {**whole, **{key: whole[key]["parts"][-1] for key in ("problem", "claim", "evidence")}}


SAMPLES = {
    "lp": lambda: eg.solve_lp(PROGRAM).certificate,
    "minimax": lambda: eg.minimax(eg.Game([[3, -1], [0, 2]])).certificate,
    "equilibrium": lambda: eg.check_equilibrium(GAME, [0, 1], [1, 0]).certificate,
    "equilibria": lambda: equilibria(eg.Game([[3, -1], [0, 2]])).certificate,
    "all_equilibria": lambda: (
        equilibria(eg.Game([[3, 0], [1, 2]], [[1, 2], [4, 0]])).complete_certificate
    ),
    "correlated": lambda: (
        eg.correlated_equilibrium(eg.Game([[6, 2], [7, 0]], symmetric=True)).certificate
    ),
    "admissibility": lambda: eg.check_admissible(HEDGED, ["1/2", "1/2", 0, 0, 0]).certificate,
    "optimal_strategies": lambda: optimal_strategies(eg.Game([[3, -1], [0, 2]])).certificate,
    "strict_dominance": lambda: check_dominated(HEDGED, 4).certificate,
    "elimination": lambda: eliminate_dominated(GAME, strict=False).certificate,
    "best_reply": lambda: eg.maximal_strategies(HEDGED, BOLD.model).supports_certificate,
    "maximin": lambda: eg.maximin([[1, 0], [0, 3]], CUT).certificate,
    "decision": lambda: decide(HEDGED, CUT, "hurwicz", optimism="1/3").certificate,
    "prevision": lambda: eg.IDM(2, CUT).prevision([4, 1], [1, 3]).certificate,
    "conditional": lambda: CONDITIONAL.prevision([4, 1]).certificate,
    "sure_loss": lambda: sure_loss(["3/4", "1/2"]),
    "vertices": lambda: optimal_strategies(eg.Game([[1, 2, 4], [1, 0, 3]])).complete_certificate,
    "history": lambda: eg.check_history(GAME, CAUTIOUS, BOLD, [(0, 0), (1, 0)]).certificate,
    "absorption": lambda: eg.check_absorption(GAME, BOLD, CAUTIOUS, [(0, 0)], (0, 0)).certificate,
    "invariant": lambda: eg.long_run(GAME, *[eg.FictitiousPlayer(1)] * 2).certificate,
    "horizon": lambda: _last(eg.worst_case(GAME, CAUTIOUS, BOLD, 2).complete_certificate),
    "strengths": lambda: eg.strengths_certificate(GAME, BOLD, BOLD, [(0, 0), (0, 0), (1, 0)]),
    "experts": lambda: weighted_majority([[1, 0], [0, 2]], 3, 2).certificate,
    "value_interval": lambda: weighted_majority_game(GAME, 5, 1).certificate,
    "dirichlet": lambda: (
        UpdatedModels((eg.PDM(1, ["1/3", "2/3"]), eg.PDM(2, ["1/2"] * 2)), (2, 1)).certificate
    ),
    "theorem": lambda: theorem("abc", TRANSITIVE, SUM_OF_ALL),
    "bundle": lambda: bundle([SAMPLES["minimax"](), SAMPLES["maximin"]()]),
}
