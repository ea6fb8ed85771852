"""Quaeghebeur and de Cooman, Theorems 6 and 7: what repeated play can converge to."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from exactgame import spaces
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.claims.catalogue.papers import qdc
from exactgame.claims.catalogue.qdc_learning.assessment_rules import beliefs_near_frequencies
from exactgame.claims.catalogue.qdc_learning.behaviour_rules import choices_are_best_replies
from exactgame.claims.catalogue.qdc_learning.definitions import (
    WHOLE,
    followed_by,
    is_equilibrium,
    regret,
    spread,
    within,
)
from exactgame.claims.catalogue.qdc_learning.proofs import assessments, behaviour
from exactgame.claims.catalogue.qdc_learning.spaces import COARSE_GAMES, GAMES, learner_pairs, plays
from exactgame.claims.claim import claim
from exactgame.claims.entry import Entry
from exactgame.games.game import Game
from exactgame.games.nash.equilibrium import check_equilibrium
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.histories.history import History
from exactgame.learning.play.result import play
from exactgame.learning.rules.learner import Learner
from exactgame.learning.statistics import counts_at
from exactgame.learning.theorems.frequencies import check_frequency_equilibrium
from exactgame.learning.theorems.repetition import check_repetition_limit
from exactgame.numbers import Vector, normalised
from exactgame.verdicts.evidence import Evidence


@claim(game=GAMES, held=spaces.beliefs("row"), limit=spaces.beliefs("row"))
def regret_is_continuous(game: Game, held: Vector, limit: Vector, share: Fraction = WHOLE) -> bool:
    """A move's regrets at two beliefs differ by at most D times half their 1-norm distance."""
    U = game.A
    distance = Fraction(sum(abs(x - y) for x, y in zip(held, limit)), 2)
    bound = share * spread(U, CredalSet.vacuous(len(held)).points) * distance
    return all(regret(U, a, limit) - regret(U, a, held) <= bound for a in range(len(U)))


def _ends_out_of_equilibrium(game: Game, history: History) -> bool:
    return bool(history) and not is_equilibrium(game, history.runs[-1].profile)


@claim(**plays(compatible=True), premise=_ends_out_of_equilibrium)
def repetition_ends(
    game: Game, row: Learner, column: Learner, history: History, early: int = 0
) -> Evidence:
    """The last profile, which is no equilibrium, lasts at most floor(K) + 1 rounds.

    Maximality learners can stay that long, and the closed form is never smaller.
    """
    before, profile = history.prefix(history.rounds - 1), history.runs[-1].profile
    exact, closed = (
        check_repetition_limit(game, row, column, before, profile, closed_form=form)
        for form in (False, True)
    )
    most, looser = (int(min(r.bound for r in check.readings)) for check in (exact, closed))
    longer = check_history(game, row, column, followed_by(before, profile, most + 1 - early))
    if longer.violation is None:
        return Evidence(False, longer)
    attained = longer.violation.round == before.rounds + most + 1
    return Evidence(most <= looser and (attained or "maximin" in (row.rule, column.rule)), longer)


@claim(**plays(compatible=True), premise=lambda history: bool(history))
def frequencies_near_equilibrium(
    game: Game, row: Learner, column: Learner, history: History, share: Fraction = WHOLE
) -> Evidence:
    """A deviation from the frequencies gains at most the bound of `check_frequency_equilibrium`."""
    bounded = check_frequency_equilibrium(game, row, column, history)
    holds = Evidence(within(bounded, share)).holds
    at = check_equilibrium(game, *map(normalised, counts_at(game.shape, history, history.rounds)))
    gains = [reading.actual for reading in bounded.readings]
    return Evidence(holds and gains == [at.row_regret, at.column_regret], at)


def _finite_forms(game: Game, row: Learner, column: Learner, history: History) -> bool:
    runs = check_repetition_limit(game, row, column, history)
    return bool(
        beliefs_near_frequencies(game, row, column, history)
        and choices_are_best_replies(game, row, column, history)
        and (runs or not runs.premise_met)
        and check_frequency_equilibrium(game, row, column, history)
    )


@claim(game=COARSE_GAMES, **learner_pairs(), ties=spaces.one_of(["lowest", "highest"]))
def either_rule_will_do(
    game: Game, row: Learner, column: Learner, ties: Any, results: Any = _finite_forms
) -> bool:
    """The finite forms of Theorems 2, 3, 6 and 7 hold of six rounds under each rule of the row."""
    for learner in (replace(row, rule="maximality"), replace(row, rule="maximin")):
        if not results(game, learner, column, play(game, learner, column, 6, ties)):
            return False
    return True


_ANY_RULE = (
    "For other rules, the step that carries the proof is checked: a move's regret changes by at "
    "most a fixed multiple of the change in belief."
)

ENTRIES = (
    Entry(
        "qdc.thm6",
        "A pure profile that is played for ever from some round on is an equilibrium.",
        "Assessments are adaptive, and behaviour is strongly asymptotically set-myopic. Finite "
        "histories establish no limit. For Dirichlet learners the finite form is checked: a "
        "profile that is no equilibrium lasts at most floor(K) + 1 rounds, where K is the most "
        "repeats after which the move of a player who could gain is still best at some belief. "
        + _ANY_RULE,
        claims=(repetition_ends, regret_is_continuous),
        proofs=(behaviour.bad_reply_is_given_up, behaviour.near_beliefs_lose_little),
        left="Rules other than the Dirichlet learners', for which the repeats are proved to be "
        "bounded. Adaptive beliefs tend to the repeated move and the loss at them to 0, so by"
        " the lemma the loss against that move is below every positive number.",
        **qdc("5.4", "printed"),
    ),
    Entry(
        "qdc.thm7",
        "If both players' frequencies converge, their limits form an equilibrium.",
        "Assessments are asymptotically empirical, and behaviour is strongly asymptotically "
        "set-myopic. Finite histories establish no limit. For Dirichlet learners the finite form "
        "is checked: after T rounds a deviation from the frequencies k_T gains at most (D / T) "
        "(1 + the sum over 0 < t < T of beta / (beta + t) + TV(k_t, k_T)). " + _ANY_RULE,
        claims=(frequencies_near_equilibrium, regret_is_continuous),
        proofs=(behaviour.near_beliefs_lose_little, behaviour.best_support_makes_best_reply),
        left="The passage to the limit. A move that the limit uses is played infinitely often, at "
        "beliefs that tend to the opposing limit and with losses that tend to 0. By the first"
        " lemma it is a best reply there, and the second extends "
        "that to the limit's mixture.",
        **qdc("5.4", "printed"),
    ),
    Entry(
        "qdc.rule-irrelevant",
        "The theorems on convergence hold under maximality and under maximin alike, whatever the "
        "tie rule and the opponent's model.",
        "The finite forms of Theorems 2, 3, 6 and 7 are checked. Whether the premise of Theorem 5 "
        "is met does depend on the rule.",
        claims=(either_rule_will_do,),
        proofs=(
            behaviour.maximin_moves_are_maximal,
            assessments.beliefs_approach_frequencies,
            behaviour.mixtures_reply_to_a_belief,
            behaviour.moves_reply_to_a_belief,
            behaviour.playable_move_loses_little,
            behaviour.bad_reply_is_given_up,
        ),
        left="The passage to the limit in Theorem 7, as in qdc.thm7. Its hypotheses, and Theorems "
        "2, 3 and 6, are proved of one player under each rule, for every playable move and "
        "all counts.",
        **qdc("4.3", "printed"),
    ),
)
