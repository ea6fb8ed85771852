"""How each property of a study is decided and told. `exactgame.formats.checks` reads them."""

from collections.abc import Callable
from typing import Any

from exactgame.beliefs.choice import decide
from exactgame.beliefs.credal import CredalSet
from exactgame.beliefs.maximin import maximin
from exactgame.beliefs.replies import best_replies
from exactgame.cli import wording
from exactgame.cli.bounds import BOUND_RUNNERS
from exactgame.cli.findings import Finding
from exactgame.cli.gameless import GAMELESS_RUNNERS
from exactgame.games.admissibility import check_admissible
from exactgame.games.dominance import check_dominated
from exactgame.games.equilibrium import check_equilibrium
from exactgame.games.game import Game, Player
from exactgame.games.minimax import minimax
from exactgame.learning.absorption import check_absorption
from exactgame.learning.compatibility import Violation, check_history
from exactgame.learning.history import History
from exactgame.learning.learner import AnyLearner
from exactgame.numbers import Vector, show


def _labels(game: Game, player: Player) -> tuple[str, ...]:
    return game.row_labels if player == "row" else game.column_labels


def _opposing_labels(game: Game, player: Player) -> tuple[str, ...]:
    return game.column_labels if player == "row" else game.row_labels


def _explain(violation: Violation, game: Game) -> str:
    sentence = violation.explain(_labels(game, violation.player))
    return f"{sentence[0].upper()}{sentence[1:]}."


def _history(game: Game, row: AnyLearner, column: AnyLearner, history: History) -> Finding:
    result = check_history(game, row, column, history)
    violation, details = result.violation, {}
    if violation is not None:
        labels = _labels(game, violation.player)
        details = {
            "player": violation.player,
            "move": labels[violation.move],
            "playable": [labels[move] for move in violation.playable],
        }
    verdict = "is compatible" if result else "is not compatible"
    return Finding(
        f"The history of {wording.rounds(history.rounds)} {verdict} with the learners.",
        [] if violation is None else [_explain(violation, game)],
        {"holds": result.holds, "round": None if violation is None else violation.round},
        result.certificate,
        details,
    )


def _absorption(
    game: Game, row: AnyLearner, column: AnyLearner, history: History, profile: tuple[int, int]
) -> Finding:
    result = check_absorption(game, row, column, history, profile)
    rows, columns = result.playable
    lines = [
        f"It is {_standing(result.equilibrium, result.strict)}.",
        f"Playable next: rows {wording.moves(rows, game.row_labels)}; "
        f"columns {wording.moves(columns, game.column_labels)}.",
    ]
    escape = None
    if result.escape is not None:
        lines.append(f"Play can leave it by continuing {wording.history(result.escape, game)}.")
        escape = [
            [game.row_labels[r], game.column_labels[c], length]
            for (r, c), length in result.escape.runs
        ]
    if result.lock_in:
        lines.append(f"Repeated for {wording.rounds(result.lock_in)}, it would absorb play.")
    if result.max_run is not None:
        lines.append(f"It can be repeated for at most {wording.rounds(result.max_run)}.")
    if result.violation is not None:
        lines.append(f"The history itself is not compatible. {_explain(result.violation, game)}")
    verdict = "is absorbed" if result else "is not absorbed"
    return Finding(
        f"After {wording.rounds(history.rounds)}, play {verdict} in "
        f"{wording.profile(profile, game)}.",
        lines,
        {
            "holds": result.holds,
            "compatible": result.compatible,
            "equilibrium": result.equilibrium,
            "strict": result.strict,
            "lock_in": result.lock_in,
            "max_run": result.max_run,
        },
        result.certificate,
        {
            "playable": [
                [game.row_labels[r] for r in rows],
                [game.column_labels[c] for c in columns],
            ],
            "escape": escape,
        },
    )


def _standing(equilibrium: bool, strict: bool) -> str:
    if not equilibrium:
        return "not an equilibrium"
    return "a strict equilibrium" if strict else "an equilibrium, but not a strict one"


def _equilibrium(game: Game, p: Vector, q: Vector) -> Finding:
    result = check_equilibrium(game, p, q)
    lines, deviation = [], None
    if (move := result.deviation) is not None:
        label = _labels(game, move.player)[move.strategy]
        lines = [f"The {move.player} player gains {show(move.gain)} by playing {label}."]
        deviation = {"player": move.player, "strategy": label, "gain": move.gain}
    pair = f"({wording.mixture(p, game.row_labels)}, {wording.mixture(q, game.column_labels)})"
    return Finding(
        f"{pair} is {_standing(result.holds, result.strict)}.",
        lines,
        {"holds": result.holds, "strict": result.strict},
        result.certificate,
        {
            "row_regret": result.row_regret,
            "column_regret": result.column_regret,
            "deviation": deviation,
        },
    )


def _admissibility(game: Game, player: Player, strategy: Vector) -> Finding:
    result = check_admissible(game.own_payoffs(player), strategy)
    own, lines = _labels(game, player), []
    if result.belief is not None:
        belief = wording.mixture(result.belief, _opposing_labels(game, player))
        lines.append(f"It is a best reply to {belief}.")
    if result.dominating is not None:
        lines.append(f"It is weakly dominated by {wording.mixture(result.dominating, own)}.")
    verdict = "is admissible" if result else "is not admissible"
    return Finding(
        f"The {player} player's strategy {wording.mixture(strategy, own)} {verdict}.",
        lines,
        {"holds": result.holds},
        result.certificate,
        {"belief": result.belief, "dominating": result.dominating},
    )


def _minimax(game: Game) -> Finding:
    result = minimax(game)
    return Finding(
        f"The value of the game to the row player is {show(result.value)}.",
        [
            f"The row player plays {wording.mixture(result.row, game.row_labels)}.",
            f"The column player plays {wording.mixture(result.column, game.column_labels)}.",
        ],
        {"value": result.value},
        result.certificate,
        {"row": result.row, "column": result.column},
    )


def _best_replies(game: Game, player: Player, beliefs: CredalSet, admissible: bool) -> Finding:
    result = best_replies(game.own_payoffs(player), beliefs, admissible)
    own = _labels(game, player)
    replies = "admissible best replies" if admissible else "best replies"
    return Finding(
        f"The {player} player's pure {replies}: {wording.moves(result.pure, own)}.",
        [],
        {"pure": tuple(own[move] for move in result.pure)},
        result.certificate,
    )


def _maximin(game: Game, player: Player, beliefs: CredalSet) -> Finding:
    result = maximin(game.own_payoffs(player), beliefs)
    strategy = wording.mixture(result.strategy, _labels(game, player))
    return Finding(
        f"The {player} player's maximin value is {show(result.value)}.",
        [f"An admissible strategy that secures it is {strategy}."],
        {"value": result.value},
        result.certificate,
        {"strategy": result.strategy},
    )


def _best_reply(
    game: Game, player: Player, beliefs: CredalSet, admissible: bool, strategy: Vector
) -> Finding:
    replies = best_replies(game.own_payoffs(player), beliefs, admissible)
    own, holds = _labels(game, player), strategy in replies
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


def _strict_dominance(game: Game, player: Player, strategy: Vector) -> Finding:
    result = check_dominated(game.own_payoffs(player), strategy)
    own, verdict = _labels(game, player), "is not strictly dominated"
    if result.dominating is not None:
        verdict = f"is strictly dominated by {wording.mixture(result.dominating, own)}"
    return Finding(
        f"The {player} player's strategy {wording.mixture(strategy, own)} {verdict}.",
        [],
        {"holds": bool(result), "margin": result.margin},
        result.certificate,
        {"dominating": result.dominating},
    )


def _decision(game: Game, player: Player, beliefs: CredalSet, **question: Any) -> Finding:
    result = decide(game.own_payoffs(player), beliefs, **question)
    own, criterion = _labels(game, player), result.criterion.replace("_", " ")
    return Finding(
        f"By {criterion}, the {player} player chooses {wording.moves(result.chosen, own)}.",
        [] if result.value is None else [f"The criterion's value is {show(result.value)}."],
        {"chosen": tuple(own[move] for move in result.chosen), "value": result.value},
        result.certificate,
        {"strategy": result.strategy},
    )


# Each is called with the game and the arguments of the study's check.
RUNNERS: dict[str, Callable[..., Finding]] = {
    "history": _history,
    "absorption": _absorption,
    "equilibrium": _equilibrium,
    "admissibility": _admissibility,
    "minimax": _minimax,
    "best_replies": _best_replies,
    "maximin": _maximin,
    "best_reply": _best_reply,
    "strict_dominance": _strict_dominance,
    "decision": _decision,
    **GAMELESS_RUNNERS,
    **BOUND_RUNNERS,
}
