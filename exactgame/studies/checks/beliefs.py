"""The checks of choices under a credal set."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from exactgame.beliefs.criteria.decide import criterion_named, decide
from exactgame.beliefs.replies.best_replies import best_replies
from exactgame.beliefs.replies.maximin import maximin
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.formats import wording
from exactgame.formats.text.documents import boolean, string
from exactgame.games.game import Game, Player
from exactgame.numbers import Vector, rational, readable, sequence
from exactgame.studies.beliefs import by_label, credal_set
from exactgame.studies.checks.keys import (
    Given,
    history_in,
    key,
    keys,
    optional,
    player,
    player_in,
    strategy,
)
from exactgame.studies.checks.kinds import Finding, Games, check
from exactgame.studies.context import StudyContext
from exactgame.studies.parts import decider, mixture_table


@keys(optional=("beliefs", "after"))
def held_beliefs(setting: StudyContext, given: Given, place: str) -> Given:
    """Those stated, or else what the player's learner holds after the history."""
    player = player_in(given, place)
    if "beliefs" in given:
        if "after" in given:
            raise InputError.at(place, "'beliefs' and 'after' both set the beliefs", "keep one")
        return {
            "beliefs": credal_set(given["beliefs"], setting.opposing(player), f"{place}, beliefs")
        }
    side = 1 if player == "row" else 0
    counts = [0] * setting.game.shape[side]
    for profile, length in history_in(setting, given, place).runs:
        counts[profile[side]] += length
    if (model := setting.learner(player, place).dirichlet_model()) is None:
        raise InputError.at(place, f"the {player} player holds no Dirichlet model", "add 'beliefs'")
    return {"beliefs": model.update(counts).credal_set}


_admissible = optional(key("admissible", boolean), admissible=False)


def _label_list(value: Any, place: str) -> tuple[str, ...]:
    return tuple(sequence(value, place))


@check("best_replies", player, held_beliefs, _admissible, pure=_label_list)
def _best_replies(game: Game, player: Player, beliefs: CredalSet, admissible: bool) -> Finding:
    result = best_replies(game.own_payoffs(player), beliefs, admissible)
    own = game.names(player)
    replies = "admissible best replies" if admissible else "best replies"
    return Finding(
        f"The {player} player's pure {replies}: {wording.moves(result.pure, own)}.",
        [],
        {"pure": tuple(own[move] for move in result.pure)},
        result.certificate,
        {},
    )


@_best_replies.replays("best_reply")
def _write_best_replies(problem: Json, claim: Json, games: Games) -> Iterator[Json]:
    table, labels = decider(problem, games)
    table["admissible"] = problem["admissible"]
    yield {"property": "best_replies", **table, "expect": [labels[a] for a in claim["pure"]]}
    supports = claim.get("supports", [])
    # The supports are maximal, so if there are several, no reply mixes all the pure ones.
    for rows in [*supports, claim["pure"]] if supports else []:
        even = [Fraction(a in rows, len(rows)) for a in range(len(labels))]
        yield reply_check(problem, even, rows in supports, games)


@check("best_reply", player, strategy, held_beliefs, _admissible, holds=boolean)
def _best_reply(
    game: Game, player: Player, beliefs: CredalSet, admissible: bool, strategy: Vector
) -> Finding:
    replies = best_replies(game.own_payoffs(player), beliefs, admissible)
    own, holds = game.names(player), strategy in replies
    reply = "an admissible best reply" if admissible else "a best reply"
    supports = "; ".join(wording.moves(support, own) for support in replies.supports)
    return Finding(
        f"The {player} player's strategy {wording.mixture(strategy, own)} is {reply} to "
        f"{'some' if holds else 'no'} belief of the set.",
        [f"Such replies are the mixtures within one of: {supports}."],
        {"holds": holds},
        replies.supports_certificate,
        {"supports": [[own[move] for move in support] for support in replies.supports]},
    )


def reply_check(problem: Json, strategy: Sequence[Fraction], holds: bool, games: Games) -> Json:
    """The check that a mixture is, or is not, a best reply in a `best_reply` problem."""
    table, labels = decider(problem, games)
    table |= {"admissible": problem["admissible"], "strategy": mixture_table(strategy, labels)}
    return {"property": "best_reply", **table, "expect": holds}


@keys("gamble")
def _gamble(setting: StudyContext, given: Given, place: str) -> Given:
    outcomes, stated = setting.opposing(player_in(given, place)), given["gamble"]
    gamble = by_label(stated, outcomes, f"{place}, gamble")
    if isinstance(stated, dict) and len(stated) < len(gamble):
        raise InputError.at(f"{place}, gamble", "a gamble must name every outcome")
    return {"gamble": gamble}


@check("prevision", player, _gamble, held_beliefs, lower=rational, upper=rational)
def _prevision(game: Game, player: Player, gamble: Vector, beliefs: CredalSet) -> Finding:
    result = beliefs.prevision(gamble)
    return Finding(
        f"The {player} player expects from {readable(result.lower)} to {readable(result.upper)}.",
        [],
        {"lower": result.lower, "upper": result.upper},
        result.certificate,
        {"lower_belief": result.lower_belief, "upper_belief": result.upper_belief},
    )


@check("maximin", player, held_beliefs, value=rational)
def _maximin(game: Game, player: Player, beliefs: CredalSet) -> Finding:
    result = maximin(game.own_payoffs(player), beliefs)
    strategy = wording.mixture(result.strategy, game.names(player))
    return Finding(
        f"The {player} player's maximin value is {readable(result.value)}.",
        [f"An admissible strategy that secures it is {strategy}."],
        {"value": result.value},
        result.certificate,
        {"strategy": result.strategy},
    )


@_maximin.replays("maximin")
def _write_maximin(problem: Json, claim: Json, games: Games) -> Iterator[Json]:
    table, _ = decider(problem, games)
    yield {"property": "maximin", **table, "expect": rational(claim["value"])}


@check(
    "decision",
    player,
    key("criterion", lambda value, place: criterion_named(string(value, place), place)),
    held_beliefs,
    optional(key("mixed", boolean), mixed=False),
    optional(key("optimism", rational), optimism=None),
    chosen=_label_list,
    value=rational,
)
def _decision(game: Game, player: Player, beliefs: CredalSet, **question: Any) -> Finding:
    result = decide(game.own_payoffs(player), beliefs, **question)
    own, criterion = game.names(player), result.criterion.replace("_", " ")
    return Finding(
        f"By {criterion}, the {player} player chooses {wording.moves(result.chosen, own)}.",
        [] if result.value is None else [f"The criterion's value is {readable(result.value)}."],
        {"chosen": tuple(own[move] for move in result.chosen), "value": result.value},
        result.certificate,
        {"strategy": result.strategy},
    )


@_decision.replays("decision")
def _write_decision(problem: Json, claim: Json, games: Games) -> Iterator[Json]:
    table, labels = decider(problem, games)
    table |= {key: problem[key] for key in ("criterion", "mixed", "optimism") if key in problem}
    expect: Json = {"chosen": [labels[a] for a in claim["chosen"]]}
    if "value" in claim:
        expect["value"] = rational(claim["value"])
    yield {"property": "decision", **table, "expect": expect}
