"""Quaeghebeur and de Cooman, Theorem 4: whether a strict equilibrium, once played, is kept."""

from dataclasses import replace
from itertools import product
from typing import Any

from exactgame import spaces
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.claims.catalogue import false_statements
from exactgame.claims.catalogue.papers import qdc
from exactgame.claims.catalogue.qdc_decisions.definitions import pure
from exactgame.claims.catalogue.qdc_learning.absorption_proofs import theorems
from exactgame.claims.catalogue.qdc_learning.definitions import followed_by, is_strict
from exactgame.claims.catalogue.qdc_learning.spaces import GAMES, ZERO_SUM, learner_pairs
from exactgame.claims.claim import Claim, claim
from exactgame.claims.entry import Entry
from exactgame.games.game import Game
from exactgame.games.nash.equilibrium import check_equilibrium
from exactgame.learning.checks.compatibility import check_history, playable_moves
from exactgame.learning.histories.history import History, Profile
from exactgame.learning.rules.general import GeneralLearner
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.rule import LearningRule
from exactgame.spaces import Space, box
from exactgame.verdicts.evidence import Evidence

# Play is followed for so many repeats. `check_absorption` is not used: it applies these theorems.
_REPEATS = (0, 1, 2, 1000)


def exits(
    game: Game, row: LearningRule, column: LearningRule, history: History, profile: Profile
) -> list[Profile]:
    """The other profiles that are playable next."""
    return [s for s in product(*playable_moves(game, row, column, history)) if s != profile]


def stays(
    game: Game, row: LearningRule, column: LearningRule, history: History, profile: Profile
) -> Evidence:
    """After 0, 1, 2 and 1,000 more repeats, the profile alone is playable."""
    for repeats in _REPEATS:
        repeated = followed_by(history, profile, repeats)
        if others := exits(game, row, column, repeated, profile):
            return Evidence(
                False,
                check_equilibrium(game, *map(pure, profile, game.shape)),
                check_history(game, row, column, followed_by(repeated, others[0])),
                note=f"In round {repeated.rounds + 1} the learners can play {others[0]} "
                f"instead of {profile}.",
            )
    return Evidence(True)


def _switching(size: int) -> Space:
    """Learners that are sure of one move in round 1, and of one move ever after."""
    pairs = product(CredalSet.vacuous(size).points, repeat=2)
    return spaces.one_of([GeneralLearner({(): first}, default=later) for first, later in pairs])


def row_switching_beliefs(game: Game) -> Space:
    return _switching(game.shape[1])


def column_switching_beliefs(game: Game) -> Space:
    return _switching(game.shape[0])


MYOPIC: dict[str, Any] = {
    "game": ZERO_SUM,
    "row": spaces.derived(row_switching_beliefs, symmetric=True),
    "column": spaces.derived(column_switching_beliefs, symmetric=True),
}


def _ends_at_strict_equilibrium(game: Game, history: History) -> bool:
    return is_strict(game, history.runs[-1].profile)


@claim(
    **MYOPIC,
    history=spaces.histories(box(1, (1, 4)), compatible=True),
    premise=_ends_at_strict_equilibrium,
)
def strict_equilibrium_is_kept(
    game: Game, row: LearningRule, column: LearningRule, history: History
) -> Evidence:
    """A strict equilibrium that was just played is the only playable profile from then on."""
    return stays(game, row, column, history, history.runs[-1].profile)


_STRENGTH = box(spaces.strengths([2]), spaces.strengths())

kept_by_precise_learners = strict_equilibrium_is_kept.vary(
    game=GAMES,
    row=spaces.learners("row", rule="maximality", precise=True, strength=_STRENGTH),
    column=spaces.learners("column", rule="maximality", precise=True, strength=_STRENGTH),
)


def _within_the_papers_terms(game: Game, row: Learner, column: Learner, history: History) -> bool:
    """The priors must be closures of sets of strictly positive beliefs."""
    return _ends_at_strict_equilibrium(game, history) and all(
        all(learner.model.credal_set.upper_probabilities) for learner in (row, column)
    )


kept_under_maximality = strict_equilibrium_is_kept.vary(
    **learner_pairs(("maximality",)), premise=_within_the_papers_terms
)

# In a zero-sum game a maximin player needs three opposing moves to be the first to leave. Witnesses
# are rare, but drawing finds one sooner than listing a box that holds one.
kept_under_maximin = kept_under_maximality.vary(
    game=spaces.games(2, 3, zero_sum=True),
    row=spaces.learners("row", rule="maximin"),
    column=spaces.learners("column", rule="maximin"),
    history=spaces.histories(1, compatible=True),
    exhaustive=False,
    samples=5000,
)


def strict_equilibrium_is_left(
    game: Game, row: LearningRule, column: LearningRule, history: History
) -> Evidence:
    """Some learners can leave a strict equilibrium that they have just played."""
    kept = strict_equilibrium_is_kept(game, row, column, history)
    return Evidence(not kept, *kept.results, note=kept.note)


def _left(kept: Claim) -> Claim:
    function = strict_equilibrium_is_left
    stated = false_statements.selected_equilibrium_is_left
    return replace(kept, name=function.__name__, function=function, exists=True, symbolic=stated)


ENTRIES = (
    Entry(
        "qdc.thm4",
        "Under myopic behaviour, a strict equilibrium that is played once is played for ever.",
        "As printed, the assessments are any points, however they change.",
        claims=(
            strict_equilibrium_is_kept.vary(symbolic=false_statements.strict_equilibrium_is_kept),
        ),
        repaired_by="qdc.thm4-fixed",
        **qdc("5.4", "printed", "refuted"),
    ),
    Entry(
        "qdc.thm4-fixed",
        "Two PDM learners keep a strict equilibrium for ever once they have played it.",
        "The paper states this case too. Each update moves the belief part of the way to the move "
        "observed. The proof is for one player at the first profile; symmetry gives the rest.",
        claims=(kept_by_precise_learners,),
        proofs=(theorems.precise_learner_keeps_strict_equilibrium,),
        proofs_suffice=True,
        **qdc("5.4", "repair"),
    ),
    Entry(
        "qdc.thm4-fails-maximality",
        "IDM learners under maximality can leave a strict equilibrium that they have played.",
        "The game is zero-sum.",
        claims=(_left(kept_under_maximality),),
        **qdc("5.4", "printed"),
    ),
    Entry(
        "qdc.thm4-fails-maximin",
        "IDM learners under maximin can leave a strict equilibrium that they have played.",
        "The game is zero-sum. Both learners use maximin, so a maximin player is first to leave.",
        claims=(_left(kept_under_maximin),),
        **qdc("5.4", "printed"),
    ),
)
