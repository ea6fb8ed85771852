"""Quaeghebeur and de Cooman, Theorem 5: absorption under each reading of its premise."""

from collections.abc import Callable
from fractions import Fraction
from operator import gt, sub
from typing import Any

from exactgame import spaces
from exactgame.beliefs.criteria.decide import decide
from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.replies.best_replies import best_replies
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.claims.catalogue import false_statements
from exactgame.claims.catalogue.algebra import proofs
from exactgame.claims.catalogue.papers import qdc
from exactgame.claims.catalogue.qdc_learning.absorption import (
    MYOPIC,
    exits,
    kept_under_maximality,
    stays,
)
from exactgame.claims.catalogue.qdc_learning.absorption_premises import (
    PROFILES,
    best_throughout,
    one_maximin,
    only_admissible_maximin,
    only_admissible_reply,
    only_best_reply,
    only_playable,
    settling,
    strict_and,
)
from exactgame.claims.catalogue.qdc_learning.absorption_proofs import theorems
from exactgame.claims.catalogue.qdc_learning.definitions import (
    followed_by,
    is_equilibrium,
    is_strict,
    player_views,
)
from exactgame.claims.catalogue.qdc_learning.spaces import (
    COARSE_GAMES,
    GAMES,
    RULES,
    ZERO_SUM,
    learner_pairs,
)
from exactgame.claims.claim import Claim, claim
from exactgame.claims.entry import Entry
from exactgame.games.game import Game
from exactgame.learning.checks.absorption import check_absorption
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.histories.history import History, Profile
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.rule import LearningRule
from exactgame.spaces import box
from exactgame.verdicts.evidence import Evidence


@claim(
    **MYOPIC,
    history=spaces.histories(box(0, (0, 4)), compatible=True),
    profile=PROFILES,
    premise=only_playable,
)
def forced_equilibrium_is_kept(
    game: Game, row: LearningRule, column: LearningRule, history: History, profile: Profile
) -> Evidence:
    """A strict equilibrium that is the only playable profile remains so."""
    if kept := stays(game, row, column, history, profile):
        return kept
    # A refused move's certificate lists the moves that were playable, which proves the premise.
    (a, j), (rows, columns) = profile, game.shape
    refused = (
        check_history(game, row, column, followed_by(history, other))
        for other in (((a + 1) % rows, j), (a, (j + 1) % columns))
    )
    return Evidence(False, *kept.results, *refused, note=kept.note)


def _kept(name: str, premise: Callable[..., bool], rules: tuple[str, ...] = RULES) -> Claim:
    return Claim(name, stays, settling(rules), premise)


@claim(
    game=ZERO_SUM,
    **learner_pairs(("maximin",)),
    history=spaces.histories(box((0, 1), (0, 10)), compatible=True),
    profile=PROFILES,
    premise=strict_and(one_maximin),
)
def maximin_equilibrium_is_kept(
    game: Game, row: Learner, column: Learner, history: History, profile: Profile
) -> Evidence:
    """A strict equilibrium whose moves are both maximin is the only playable profile."""
    kept = stays(game, row, column, history, profile)
    # Each move's lower expectation beside the maximin value proves the premise.
    premise = (
        decide(view.U, view.beliefs, "maximin", mixed=mixed)
        for view in player_views(game, row, column, history)
        for mixed in (False, True)
    )
    return kept or Evidence(False, *kept.results, *premise, note=kept.note)


@claim(**settling(("maximin",)), premise=strict_and(one_maximin))
def maximin_equilibrium_is_kept_once_played(
    game: Game, row: Learner, column: Learner, history: History, profile: Profile, played: int = 1
) -> Evidence:
    """Once it is played, a strict equilibrium whose moves were both maximin is kept."""
    return stays(game, row, column, followed_by(history, profile, played), profile)


@claim(**settling(("maximality",)), premise=strict_and(best_throughout))
def ties_are_broken_by_play(
    game: Game, row: Learner, column: Learner, history: History, profile: Profile, played: int = 1
) -> bool:
    """After 1, 2 and 1,000 plays of the profile, each move of it is the only best reply."""
    later = (
        player_views(game, row, column, followed_by(history, profile, k)) for k in (played, 2, 1000)
    )
    return all(
        best_replies(view.U, view.beliefs).pure == (move,)
        for players in later
        for view, move in zip(players, profile)
    )


# Far more repeats than any profile out of equilibrium survives, for the numbers that are drawn.
_LONG = 10**30


@claim(**{**settling(), "game": COARSE_GAMES, "profile": spaces.profiles()})
def absorbed_iff_forced_equilibrium(
    game: Game,
    row: Learner,
    column: Learner,
    history: History,
    profile: Profile,
    stable: Any = is_equilibrium,
) -> Evidence:
    """A profile is forced after 0, 1, 2, 1,000 and 10^30 repeats iff a forced equilibrium."""
    predicted = stable(game, profile) and not exits(game, row, column, history, profile)
    observed = bool(stays(game, row, column, history, profile)) and not exits(
        game, row, column, followed_by(history, profile, _LONG), profile
    )
    decided = check_absorption(game, row, column, history, profile)
    return Evidence(predicted == observed == decided.holds, decided)


@claim(
    game=GAMES,
    profile=PROFILES,
    beliefs=spaces.credal_sets("row"),
    beta=spaces.strengths(),
    k=spaces.integers(0, box(2, 6)),
    premise=is_strict,
)
def lock_in(
    game: Game, profile: Profile, beliefs: CredalSet, beta: Fraction, k: int, exceeds: Any = gt
) -> Evidence:
    """Row a is the only best reply after k plays of j iff the lock-in inequality holds."""
    U, (a, j) = game.A, profile
    predicted = all(
        exceeds(k * (U[a][j] - U[c][j]), beta * beliefs.upper(list(map(sub, U[c], U[a]))))
        for c in range(len(U))
        if c != a
    )
    counts = [k * (column == j) for column in range(game.shape[1])]
    replies = best_replies(U, IDM(beta, beliefs).update(counts))
    return Evidence(predicted == (replies.pure == (a,)), replies)


_SETTING = (
    "Both learners update by equation 7, and the history need not be compatible. The proofs are "
    "for one player at the first profile; the others follow by symmetry. They take it that some "
    "move is always playable (Proposition 2)."
)

ENTRIES = (
    Entry(
        "qdc.thm5",
        "Under set-myopic behaviour, if the next profile can only be a certain strict equilibrium, "
        "then that is played for ever.",
        "As printed, the assessments are any sets, however they change.",
        claims=(
            forced_equilibrium_is_kept.vary(symbolic=false_statements.forced_equilibrium_is_kept),
        ),
        repaired_by="qdc.thm5-fixed",
        **qdc("5.4", "printed", "refuted"),
    ),
    Entry(
        "qdc.thm5-fixed",
        "Dirichlet learners keep a strict equilibrium for ever once nothing else is playable.",
        _SETTING,
        claims=(_kept("only_playable_profile_is_kept", only_playable),),
        proofs=(theorems.forced_equilibrium_stays_forced,),
        proofs_suffice=True,
        **qdc("5.4", "repair"),
    ),
    Entry(
        "qdc.thm5-best-reply",
        "A strict equilibrium is kept for ever if each of its moves is the only best reply at "
        "every belief held.",
        _SETTING,
        claims=(_kept("only_best_reply_is_kept", strict_and(only_best_reply)),),
        proofs=(theorems.only_best_reply_stays_forced,),
        proofs_suffice=True,
        **qdc("5.4", "reading"),
    ),
    Entry(
        "qdc.thm5-admissible-reply",
        "A strict equilibrium is kept for ever if each of its moves is the only admissible best "
        "reply to the beliefs held.",
        _SETTING,
        claims=(_kept("only_admissible_reply_is_kept", strict_and(only_admissible_reply)),),
        proofs=(theorems.only_admissible_reply_stays_forced,),
        proofs_suffice=True,
        **qdc("5.4", "reading"),
    ),
    Entry(
        "qdc.thm5-maximin",
        "Maximin learners keep a strict equilibrium for ever if each of its moves is the only "
        "admissible maximin strategy.",
        _SETTING,
        claims=(_kept("only_maximin_is_kept", strict_and(only_admissible_maximin), ("maximin",)),),
        proofs=(theorems.only_maximin_stays_forced,),
        proofs_suffice=True,
        **qdc("5.4", "reading"),
    ),
    Entry(
        "qdc.thm5-some-maximin",
        "Maximin learners play a strict equilibrium for ever if each of its moves is maximin, "
        "perhaps among others.",
        "The paper does not claim this: the premise of its Theorem 5 is stronger.",
        claims=(
            maximin_equilibrium_is_kept.vary(symbolic=false_statements.maximin_equilibrium_is_kept),
        ),
        repaired_by="qdc.thm5-some-maximin-fixed",
        **qdc("5.4", "ours", "refuted"),
    ),
    Entry(
        "qdc.thm5-some-maximin-fixed",
        "If each move of a strict equilibrium is maximin, perhaps among others, and it is then "
        "played, maximin learners keep it for ever.",
        _SETTING,
        claims=(maximin_equilibrium_is_kept_once_played,),
        proofs=(theorems.maximin_move_is_forced_once_played,),
        proofs_suffice=True,
        **qdc("5.4", "repair"),
    ),
    Entry(
        "qdc.thm5-selected",
        "Learners under maximality keep a strict equilibrium for ever once their rules happen to "
        "select it.",
        "The paper does not claim this: its Theorem 5 requires that nothing else is playable.",
        claims=(
            kept_under_maximality.vary(symbolic=false_statements.selected_equilibrium_is_kept),
        ),
        repaired_by="qdc.thm5-weak",
        **qdc("5.4", "ours", "refuted"),
    ),
    Entry(
        "qdc.thm5-weak",
        "If each move of a strict equilibrium is best at every belief held, ties allowed, and it "
        "is then played, each is the only best reply for as long as it is repeated.",
        _SETTING,
        claims=(ties_are_broken_by_play,),
        proofs=(theorems.best_move_is_only_best_once_played,),
        proofs_suffice=True,
        **qdc("5.4", "ours"),
    ),
    Entry(
        "qdc.thm5-iff",
        "Dirichlet learners must play a pure profile for ever exactly when it is an equilibrium, "
        "strict or not, and the only playable profile now.",
        _SETTING,
        claims=(absorbed_iff_forced_equilibrium,),
        proofs=(
            theorems.forced_equilibrium_stays_forced,
            theorems.lasting_move_is_best_reply,
        ),
        proofs_suffice=True,
        **qdc("5.4", "ours"),
    ),
    Entry(
        "qdc.lock-in",
        "After k more plays of j, row a is the only best reply exactly when, for every other row "
        "c, k (U_a - U_c) e_j exceeds beta times the upper expectation of U_c - U_a.",
        "(a, j) is a strict equilibrium; beta and the beliefs are those held before the k plays. "
        "Under maximin or the admissibility filter, absorption can come sooner.",
        claims=(lock_in,),
        proofs=(theorems.only_best_reply_iff_locked_in, proofs.lock_in_inequality),
        proofs_suffice=True,
        **qdc("5.4", "ours"),
    ),
)
