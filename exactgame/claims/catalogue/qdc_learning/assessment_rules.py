"""Quaeghebeur and de Cooman, Section 5.2: adaptive and asymptotically empirical assessments."""

from fractions import Fraction
from functools import partial
from itertools import product
from math import floor
from typing import Any

from exactgame import spaces
from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.claims.catalogue.algebra import proofs
from exactgame.claims.catalogue.papers import qdc
from exactgame.claims.catalogue.qdc_decisions.definitions import pure
from exactgame.claims.catalogue.qdc_learning.definitions import WHOLE, within
from exactgame.claims.catalogue.qdc_learning.proofs import assessments
from exactgame.claims.catalogue.qdc_learning.spaces import plays
from exactgame.claims.claim import claim
from exactgame.claims.entry import Entry
from exactgame.games.game import Game
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.histories.history import History
from exactgame.learning.play.result import play
from exactgame.learning.rules.general import GeneralLearner
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.scripted import Scripted
from exactgame.learning.theorems.assessments import check_adaptive_beliefs, check_empirical_beliefs
from exactgame.learning.theorems.results import BoundCheck
from exactgame.numbers import Vector, normalised
from exactgame.verdicts.evidence import Evidence

_MODEL: dict[str, Any] = {
    "outcomes": spaces.integers(2, spaces.box(2, 4)),
    "beliefs": spaces.credal_sets("outcomes"),
    "counts": spaces.counts("outcomes"),
}


@claim(**_MODEL, beta=spaces.strengths(), epsilon=spaces.one_of([Fraction(1, k) for k in (2, 7)]))
def forgets_in_time(
    beliefs: CredalSet, counts: tuple[int, ...], beta: Fraction, epsilon: Fraction, early: int = 0
) -> bool:
    """A move unseen after round t has probability below epsilon in round T + 1.

    T is max(t + 1, floor((beta m + t) / epsilon - beta)), for its upper prior probability m.
    """
    t, size = sum(counts), len(counts)
    for move, m in enumerate(beliefs.upper_probabilities):
        T = max(t + 1, floor((beta * m + t) / epsilon - beta)) - early
        later = [(T + 1 - t) * (other == (move + 1) % size) for other in range(size)]
        if IDM(beta, beliefs).update(counts).update(later).upper(pure(move, size)) >= epsilon:
            return False
    return True


@claim(**plays(compatible=False))
def unseen_moves_fade(
    game: Game, row: Learner, column: Learner, history: History, share: Fraction = WHOLE
) -> BoundCheck | bool:
    """A move unseen after round s has probability at most (beta m + s) / (beta + t).

    Here s is the round before the last run.
    """
    since = history.rounds - sum(run.length for run in history.runs[-1:])
    return within(check_adaptive_beliefs(game, row, column, history, since), share)


@claim(**plays(compatible=False))
def beliefs_near_frequencies(
    game: Game, row: Learner, column: Learner, history: History, share: Fraction = WHOLE
) -> BoundCheck | bool:
    """After t >= 1 rounds every belief is within beta / (beta + t) of the frequencies."""
    return within(check_empirical_beliefs(game, row, column, history), share)


def _startled(moves: int, guess: int, seen: tuple[int, ...]) -> Vector:
    """The frequencies; but certainty of `guess` at first, and after a history 0, ..., 0, 1."""
    if not seen or seen == (0,) * (len(seen) - 1) + (1,):
        return pure(guess, moves)
    return normalised([seen.count(move) for move in range(moves)])


def _forgets(rule: GeneralLearner, seen: tuple[int, ...]) -> bool:
    chances = rule.assess(seen).upper_probabilities
    return all(2 * chance < 1 for move, chance in enumerate(chances) if move not in seen[1:])


# From three rounds on, the frequencies give less than 1/2 to a move unseen after round 1.
_LENGTHS = range(3, 7)


@claim(
    moves=spaces.one_of([2, 3]),
    guess=spaces.one_of([0, 1, 2]),
    samples=0,
    premise=lambda moves, guess: guess < moves,
)
def startled_rule_is_adaptive(moves: int, guess: int) -> Evidence:
    """At some length from 3 to 6, no history leaves probability 1/2 on a move unseen since round 1.

    The rule assesses the frequencies, except that it is sure of `guess` after 0, ..., 0, 1.
    """
    rule = GeneralLearner(partial(_startled, moves, guess))
    matching = Game([pure(move, moves) for move in range(moves)])
    shown = []
    for length in _LENGTHS:
        histories = product(range(moves), repeat=length)
        if (seen := next((h for h in histories if not _forgets(rule, h)), None)) is None:
            return Evidence(True)
        script = Scripted(seen)
        shown.append(
            check_history(matching, rule, script, play(matching, rule, script, length + 1))
        )
    return Evidence(
        False,
        *shown,
        note=f"Shown: after 0, ..., 0, 1 of each length from 3 to 6, the rule is sure of move "
        f"{guess}, which was never played, and its player matches that move. By argument: the rule "
        "does so at every length, so no T serves; yet an infinite history has at most one such "
        "beginning, after which the rule is exactly the frequencies.",
    )


@claim(**_MODEL, premise=lambda counts: any(counts))
def near_frequencies_is_adaptive(
    beliefs: CredalSet, counts: tuple[int, ...], share: Fraction = WHOLE
) -> bool:
    """Beliefs within d of the frequencies give at most d + s / t to a move played s times in t."""
    seen = normalised(counts)
    distance = max(abs(x - y) for q in beliefs.points for x, y in zip(q, seen))
    return all(top <= share * distance + x for top, x in zip(beliefs.upper_probabilities, seen))


ENTRIES = (
    Entry(
        "qdc.adaptive",
        "The Dirichlet assessments are adaptive: a move unseen after round t has probability below "
        "any given epsilon once more than max(t + 1, floor((beta m + t) / epsilon - beta)) rounds "
        "are played, where m is its upper prior probability.",
        "The paper's definition marks the assessed strategies as the player's own, which has no "
        "meaning; they are read as the opponent's. A whole number of rounds above "
        "the floor is above the quotient itself, from where the bound is proved.",
        claims=(forgets_in_time, unseen_moves_fade),
        proofs=(assessments.unseen_move_is_forgotten,),
        proofs_suffice=True,
        **qdc("5.2", "reading"),
    ),
    Entry(
        "qdc.thm2",
        "The assessments of the PDM and the IDM are asymptotically empirical, and adaptive.",
        "Both limits are proved for all real counts, with the round from which they hold: beyond "
        "beta / epsilon rounds the beliefs are within epsilon of the frequencies, and unseen moves "
        "fade as in qdc.adaptive.",
        claims=(beliefs_near_frequencies, unseen_moves_fade),
        proofs=(
            proofs.empirical_distance,
            assessments.beliefs_approach_frequencies,
            assessments.unseen_move_is_forgotten,
        ),
        proofs_suffice=True,
        **qdc("5.2", "printed"),
    ),
    Entry(
        "qdc.empirical-implies-adaptive",
        "Every asymptotically empirical assessment rule is adaptive.",
        "Both terms are limits. The search tries a family of rules that leave the frequencies at "
        "most once on any path, at four lengths. The certificate shows the assessments at those "
        "lengths; that every length behaves alike is read off the rule's definition.",
        claims=(startled_rule_is_adaptive,),
        repaired_by="qdc.empirical-implies-adaptive-fixed",
        **qdc("5.2", "printed", "refuted"),
    ),
    Entry(
        "qdc.empirical-implies-adaptive-fixed",
        "An assessment rule that approaches the frequencies uniformly over histories is adaptive.",
        "The finite form is checked: beliefs within d of the frequencies after t rounds give at "
        "most d + s / t to a move that was played s times, as at most one unseen after round s is.",
        claims=(near_frequencies_is_adaptive,),
        proofs=(assessments.near_frequencies_forgets,),
        left="The quantifier over rules. Take for T the later of 2 t / epsilon and the round from "
        "which the rule stays within epsilon / 2 of the frequencies; the lemma does the rest.",
        **qdc("5.2", "repair"),
    ),
)
