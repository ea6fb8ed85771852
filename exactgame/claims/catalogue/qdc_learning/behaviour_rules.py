"""Quaeghebeur and de Cooman, Section 5.3: set-myopic behaviour, exactly and in the limit."""

from fractions import Fraction
from typing import Any

from exactgame import spaces
from exactgame.beliefs.criteria.decide import decide
from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.replies.best_replies import best_replies
from exactgame.beliefs.replies.maximin import maximin
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.claims.catalogue import false_statements
from exactgame.claims.catalogue.papers import qdc
from exactgame.claims.catalogue.qdc_decisions.definitions import (
    admissible_maximin_rows,
    is_best_reply,
    is_maximal,
    pure,
)
from exactgame.claims.catalogue.qdc_decisions.ties import PRIORS, TIED_PAYOFFS
from exactgame.claims.catalogue.qdc_learning.definitions import (
    WHOLE,
    PlayerView,
    player_views,
    regret,
    spread,
)
from exactgame.claims.catalogue.qdc_learning.proofs import behaviour
from exactgame.claims.catalogue.qdc_learning.spaces import GAMES, RULES, ZERO_SUM, plays
from exactgame.claims.catalogue.qdc_models.definitions import moved
from exactgame.claims.claim import claim
from exactgame.claims.entry import Entry
from exactgame.games.game import Game
from exactgame.learning.checks.compatibility import check_history, playable_moves
from exactgame.learning.histories.history import History
from exactgame.learning.play.result import play
from exactgame.learning.rules.general import GeneralLearner
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.scripted import Scripted
from exactgame.learning.theorems.myopia import check_near_best_replies
from exactgame.matrices import Matrix
from exactgame.numbers import show
from exactgame.spaces import box
from exactgame.verdicts.evidence import Evidence


def _current(view: PlayerView) -> CredalSet:
    return view.beliefs


@claim(**plays(compatible=False))
def choices_are_best_replies(
    game: Game, row: Learner, column: Learner, history: History, assessed: Any = _current
) -> bool:
    """Every playable move, and every maximin strategy, is a best reply to some current belief."""
    players = player_views(game, row, column, history)
    for view, moves in zip(players, playable_moves(game, row, column, history)):
        U, M = view.U, assessed(view)
        replies = best_replies(U, M)
        for move in moves:
            if (q := replies.belief(move)) is None or q not in M or regret(U, move, q):
                return False
        if view.learner.rule == "maximin":
            # The strategies that are best at one belief form a convex set, so vertices suffice.
            safest = maximin(U, M)
            best = all(is_best_reply(U, p, safest.belief) for p in safest.vertices)
            if not (best and safest.belief in M):
                return False
    return True


def _optimal_moves(U: Matrix, M: CredalSet, rule: str) -> list[int]:
    if rule == "maximin":
        return sorted(admissible_maximin_rows(U, M))
    return [move for move in range(len(U)) if is_maximal(U, M, pure(move, len(U)))]


@claim(
    U=TIED_PAYOFFS,
    M=PRIORS,
    beta=box(spaces.strengths([2]), spaces.strengths()),
    rule=spaces.one_of(RULES),
    counts=spaces.counts("U", total=box((0, 1), (0, 6))),
)
def every_optimal_move_is_playable(
    U: Matrix, M: CredalSet, beta: Fraction, rule: Any, counts: tuple[int, ...]
) -> bool:
    """After these opposing counts a learner can play just the moves that Section 4.3 allows."""
    optimal = _optimal_moves(U, CredalSet([moved(beta, v, counts) for v in M.points]), rule)
    seen = [move for move, count in enumerate(counts) for _ in range(count)]
    setting = Game(U), Learner(IDM(beta, M), rule), Scripted([*seen, 0])
    *before, (first, _) = play(*setting, len(seen) + 1, "lowest")
    *_, (last, _) = play(*setting, len(seen) + 1, "highest")
    accepted = [move for move in range(len(U)) if check_history(*setting, [*before, (move, 0)])]
    offered = list(playable_moves(*setting, before)[0])
    return offered == accepted == optimal and (first, last) == (optimal[0], optimal[-1])


@claim(game=ZERO_SUM, beliefs=spaces.credal_sets("row"))
def fixed_beliefs_lose_nothing(game: Game, beliefs: CredalSet) -> Evidence:
    """Under beliefs that never change, some move loses nothing at any of them.

    Its loss is the same in every round, so otherwise no vanishing sequence bounds it.
    """
    least = decide(game.A, beliefs, "minimax_regret")
    if not least.value:
        return Evidence(True)
    rule, script = GeneralLearner(beliefs), Scripted([0])
    move = playable_moves(game, rule, script)[0][0]
    return Evidence(
        False,
        check_history(game, rule, script, [(move, 0)] * 2),
        least,
        note=f"Shown: a learner that always holds these beliefs can play row {move}, a best reply "
        f"to one of them, yet every row loses at least {show(least.value)} at some other. By "
        "argument: neither fact depends on the round, so no bound on the loss tends to 0.",
    )


@claim(game=GAMES, beliefs=spaces.credal_sets("row"))
def loss_within_spread(game: Game, beliefs: CredalSet, share: Fraction = WHOLE) -> bool:
    """A best reply to one belief of M loses at most D(M) at any other."""
    U, points = game.A, beliefs.points
    losses = (regret(U, move, q) for move in best_replies(U, beliefs).pure for q in points)
    return max(losses) <= share * spread(U, points)


@claim(**plays(compatible=True))
def loss_vanishes(
    game: Game, row: Learner, column: Learner, history: History, share: Fraction = WHOLE
) -> Evidence:
    """After t rounds a playable move loses at most D(M_0) beta / (beta + t) at any belief held."""
    players = player_views(game, row, column, history)
    for view, moves in zip(players, playable_moves(game, row, column, history)):
        prior = view.learner.model
        bound = spread(view.U, prior.credal_set.points) * prior.beta / (prior.beta + history.rounds)
        if any(regret(view.U, a, q) > share * bound for q in view.beliefs.points for a in moves):
            return Evidence(False, check_history(game, row, column, history))
    return Evidence(check_near_best_replies(game, row, column, history))


ENTRIES = (
    Entry(
        "qdc.thm3",
        "The IDM's behaviour rules are set-myopic and the PDM's is myopic: whatever they choose is "
        "a best reply to one of the current beliefs.",
        "The history need not be compatible. Every payoff is unknown in the proofs, so the first "
        "move stands for any.",
        claims=(choices_are_best_replies, every_optimal_move_is_playable),
        proofs=(behaviour.mixtures_reply_to_a_belief, behaviour.moves_reply_to_a_belief),
        proofs_suffice=True,
        **qdc("5.3", "printed"),
    ),
    Entry(
        "qdc.weakening",
        "Every set-myopic rule is strongly asymptotically set-myopic: what its moves lose, at the "
        "worst of the assessed beliefs, tends to 0.",
        "The assessment rule is any set-valued one. The search tries constant rules, for which "
        "the limit equals the loss in any one round. The certificate proves that loss.",
        claims=(
            fixed_beliefs_lose_nothing.vary(symbolic=false_statements.fixed_beliefs_lose_nothing),
        ),
        left="A loss that is the same in every round is its own limit.",
        repaired_by="qdc.weakening-fixed",
        **qdc("5.3", "printed", "refuted"),
    ),
    Entry(
        "qdc.weakening-fixed",
        "A set-myopic rule is strongly asymptotically set-myopic if its assessments are points, or "
        "if their diameters tend to 0 uniformly over histories.",
        "The finite form is checked: a best reply to one belief of M loses at most D(M) at any "
        "other. D(M) is the most by which one move's lead over another varies on M.",
        claims=(loss_within_spread,),
        proofs=(
            behaviour.best_reply_loses_the_spread,
            behaviour.loss_is_greatest_at_a_point,
            behaviour.near_beliefs_lose_little,
        ),
        left="The quantifier over rules. Beliefs of diameter d lose at most a fixed multiple of d,"
        " by the last lemma, so the loss tends to 0 with the diameters.",
        **qdc("5.3", "repair"),
    ),
    Entry(
        "qdc.idm-epsilon",
        "The Dirichlet learners are strongly asymptotically set-myopic: after t rounds a playable "
        "move loses at most D(M_0) beta / (beta + t) at any belief held.",
        "The paper needs this to apply Theorems 6 and 7 to the IDM, and does not state it. D is "
        "as in qdc.weakening-fixed. In the proofs, the first two moves stand for any two.",
        claims=(loss_vanishes,),
        proofs=(
            behaviour.playable_move_loses_little,
            behaviour.loss_is_greatest_at_a_point,
            behaviour.bound_on_loss_vanishes,
        ),
        proofs_suffice=True,
        **qdc("5.4", "ours"),
    ),
)
