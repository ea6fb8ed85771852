"""The checks of a study on choices under a credal set, in words."""

from typing import Any

from exactgame.beliefs.criteria.decide import decide
from exactgame.beliefs.replies.best_replies import best_replies
from exactgame.beliefs.replies.maximin import maximin
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.formats import wording
from exactgame.formats.wording import labels_of
from exactgame.games.game import Game, Player
from exactgame.numbers import Vector, show
from exactgame.studies.checks.findings import CheckResult, Runner


def _best_replies(game: Game, player: Player, beliefs: CredalSet, admissible: bool) -> CheckResult:
    result = best_replies(game.own_payoffs(player), beliefs, admissible)
    own = labels_of(game, player)
    replies = "admissible best replies" if admissible else "best replies"
    return CheckResult(
        f"The {player} player's pure {replies}: {wording.moves(result.pure, own)}.",
        [],
        {"pure": tuple(own[move] for move in result.pure)},
        result.certificate,
    )


def _maximin(game: Game, player: Player, beliefs: CredalSet) -> CheckResult:
    result = maximin(game.own_payoffs(player), beliefs)
    strategy = wording.mixture(result.strategy, labels_of(game, player))
    return CheckResult(
        f"The {player} player's maximin value is {show(result.value)}.",
        [f"An admissible strategy that secures it is {strategy}."],
        {"value": result.value},
        result.certificate,
        {"strategy": result.strategy},
    )


def _best_reply(
    game: Game, player: Player, beliefs: CredalSet, admissible: bool, strategy: Vector
) -> CheckResult:
    replies = best_replies(game.own_payoffs(player), beliefs, admissible)
    own, holds = labels_of(game, player), strategy in replies
    reply = "an admissible best reply" if admissible else "a best reply"
    supports = "; ".join(wording.moves(support, own) for support in replies.supports)
    return CheckResult(
        f"The {player} player's strategy {wording.mixture(strategy, own)} is {reply} to "
        f"{'some' if holds else 'no'} belief of the set.",
        [f"Such replies are the mixtures within one of: {supports}."],
        {"holds": holds},
        replies.supports_certificate,
        {"supports": [[own[move] for move in support] for support in replies.supports]},
    )


def _decision(game: Game, player: Player, beliefs: CredalSet, **question: Any) -> CheckResult:
    result = decide(game.own_payoffs(player), beliefs, **question)
    own, criterion = labels_of(game, player), result.criterion.replace("_", " ")
    return CheckResult(
        f"By {criterion}, the {player} player chooses {wording.moves(result.chosen, own)}.",
        [] if result.value is None else [f"The criterion's value is {show(result.value)}."],
        {"chosen": tuple(own[move] for move in result.chosen), "value": result.value},
        result.certificate,
        {"strategy": result.strategy},
    )


RUNNERS: dict[str, Runner] = {
    "best_replies": _best_replies,
    "maximin": _maximin,
    "best_reply": _best_reply,
    "decision": _decision,
}
