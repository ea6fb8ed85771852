"""The readings of Theorem 5's premise, and spaces in which they are often met."""

from collections.abc import Callable
from itertools import compress, product
from typing import Any, TypeAlias

from exactgame import spaces
from exactgame.beliefs.replies.best_replies import maximal_strategies
from exactgame.beliefs.replies.maximin import maximin
from exactgame.claims.catalogue.qdc_decisions.definitions import earnings, pure
from exactgame.claims.catalogue.qdc_learning.absorption import (
    exits,
)
from exactgame.claims.catalogue.qdc_learning.definitions import (
    PlayerView,
    followed_by,
    is_equilibrium,
    is_strict,
    player_views,
    regret,
)
from exactgame.claims.catalogue.qdc_learning.spaces import (
    GAMES,
    RULES,
    learner_pairs,
)
from exactgame.games.game import Game
from exactgame.learning.histories.history import History, Profile
from exactgame.learning.rules.learner import Learner
from exactgame.learning.rules.rule import LearningRule
from exactgame.spaces import Space, box

MovePremise: TypeAlias = Callable[[PlayerView, int], bool]


def pure_equilibria_if_any(game: Game) -> Space:
    rows, columns = game.shape
    profiles = list(product(range(rows), range(columns)))
    return spaces.one_of([s for s in profiles if is_equilibrium(game, s)] or profiles)


def the_start_then_repeats(start: History, profile: Profile, repeats: int) -> History:
    return followed_by(start, profile, repeats)


PROFILES = spaces.derived(pure_equilibria_if_any, symmetric=True)


def settling(rules: tuple[str, ...] = RULES) -> dict[str, Any]:
    """Any history, then repeats of the profile, so that the premises below are often met."""
    return {
        "game": GAMES,
        **learner_pairs(rules),
        "profile": PROFILES,
        "start": spaces.histories(box(0, (0, 4))),
        "repeats": spaces.integers(0, box(1, 30)),
        "history": spaces.derived(the_start_then_repeats, symmetric=True),
    }


def only_playable(
    game: Game, row: LearningRule, column: LearningRule, history: History, profile: Profile
) -> bool:
    return is_strict(game, profile) and not exits(game, row, column, history, profile)


def strict_and(condition: MovePremise) -> Callable[..., bool]:
    """The premise that the profile is strict, and each player's part of it meets the condition."""

    def premise(
        game: Game, row: Learner, column: Learner, history: History, profile: Profile
    ) -> bool:
        return is_strict(game, profile) and all(
            map(condition, player_views(game, row, column, history), profile)
        )

    return premise


def only_best_reply(view: PlayerView, move: int) -> bool:
    earned = (earnings(view.U, q) for q in view.beliefs.points)
    return all(x < at[move] for at in earned for other, x in enumerate(at) if other != move)


def only_admissible_reply(view: PlayerView, move: int) -> bool:
    return maximal_strategies(view.U, view.beliefs).pure == (move,)


def only_admissible_maximin(view: PlayerView, move: int) -> bool:
    safest = maximin(view.U, view.beliefs)
    return list(compress(safest.vertices, safest.admissible)) == [pure(move, len(view.U))]


def one_maximin(view: PlayerView, move: int) -> bool:
    beliefs = view.beliefs
    return beliefs.lower(view.U[move]) == maximin(view.U, beliefs).value


def best_throughout(view: PlayerView, move: int) -> bool:
    return not any(regret(view.U, move, q) for q in view.beliefs.points)
