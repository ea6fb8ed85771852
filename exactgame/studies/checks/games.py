"""The checks of a study on a game's strategies and value, in words."""

from exactgame.formats import wording
from exactgame.formats.wording import labels_of, standing
from exactgame.games.dominance.admissibility import check_admissible
from exactgame.games.dominance.dominated import check_dominated
from exactgame.games.game import Game, Player
from exactgame.games.nash.equilibrium import check_equilibrium
from exactgame.games.zero_sum.minimax import minimax
from exactgame.numbers import Vector, show
from exactgame.studies.checks.findings import CheckResult, Runner


def _equilibrium(game: Game, p: Vector, q: Vector) -> CheckResult:
    result = check_equilibrium(game, p, q)
    lines, deviation = [], None
    if (move := result.deviation) is not None:
        label = labels_of(game, move.player)[move.strategy]
        lines = [f"The {move.player} player gains {show(move.gain)} by playing {label}."]
        deviation = {"player": move.player, "strategy": label, "gain": move.gain}
    pair = f"({wording.mixture(p, game.row_labels)}, {wording.mixture(q, game.column_labels)})"
    return CheckResult(
        f"{pair} is {standing(result.holds, result.strict)}.",
        lines,
        {"holds": result.holds, "strict": result.strict},
        result.certificate,
        {
            "row_regret": result.row_regret,
            "column_regret": result.column_regret,
            "deviation": deviation,
        },
    )


def _admissibility(game: Game, player: Player, strategy: Vector) -> CheckResult:
    result = check_admissible(game.own_payoffs(player), strategy)
    own, lines = labels_of(game, player), []
    if result.belief is not None:
        belief = wording.mixture(
            result.belief, labels_of(game, "column" if player == "row" else "row")
        )
        lines.append(f"It is a best reply to {belief}.")
    if result.dominating is not None:
        lines.append(f"It is weakly dominated by {wording.mixture(result.dominating, own)}.")
    verdict = "is admissible" if result else "is not admissible"
    return CheckResult(
        f"The {player} player's strategy {wording.mixture(strategy, own)} {verdict}.",
        lines,
        {"holds": result.holds},
        result.certificate,
        {"belief": result.belief, "dominating": result.dominating},
    )


def _minimax(game: Game) -> CheckResult:
    result = minimax(game)
    return CheckResult(
        f"The value of the game to the row player is {show(result.value)}.",
        [
            f"The row player plays {wording.mixture(result.row, game.row_labels)}.",
            f"The column player plays {wording.mixture(result.column, game.column_labels)}.",
        ],
        {"value": result.value},
        result.certificate,
        {"row": result.row, "column": result.column},
    )


def _strict_dominance(game: Game, player: Player, strategy: Vector) -> CheckResult:
    result = check_dominated(game.own_payoffs(player), strategy)
    own, verdict = labels_of(game, player), "is not strictly dominated"
    if result.dominating is not None:
        verdict = f"is strictly dominated by {wording.mixture(result.dominating, own)}"
    return CheckResult(
        f"The {player} player's strategy {wording.mixture(strategy, own)} {verdict}.",
        [],
        {"holds": bool(result), "margin": result.margin},
        result.certificate,
        {"dominating": result.dominating},
    )


RUNNERS: dict[str, Runner] = {
    "equilibrium": _equilibrium,
    "admissibility": _admissibility,
    "minimax": _minimax,
    "strict_dominance": _strict_dominance,
}
