"""The checks of a study on histories and absorption, in words."""

from exactgame.formats import wording
from exactgame.formats.text.json_output import runs_data
from exactgame.formats.wording import labels_of, sentence, standing
from exactgame.games.game import Game
from exactgame.learning.checks.absorption import check_absorption
from exactgame.learning.checks.compatibility import Violation, check_history
from exactgame.learning.histories.history import History
from exactgame.learning.rules.learner import AnyLearner
from exactgame.studies.checks.findings import CheckResult, Runner


def _explain(violation: Violation, game: Game) -> str:
    return sentence(violation.explain(labels_of(game, violation.player)))


def _history(game: Game, row: AnyLearner, column: AnyLearner, history: History) -> CheckResult:
    result = check_history(game, row, column, history)
    violation, details = result.violation, {}
    if violation is not None:
        labels = labels_of(game, violation.player)
        details = {
            "player": violation.player,
            "move": labels[violation.move],
            "playable": [labels[move] for move in violation.playable],
        }
    verdict = "is compatible" if result else "is not compatible"
    return CheckResult(
        f"The history of {wording.rounds(history.rounds)} {verdict} with the learners.",
        [] if violation is None else [_explain(violation, game)],
        {"holds": result.holds, "round": None if violation is None else violation.round},
        result.certificate,
        details,
    )


def _absorption(
    game: Game, row: AnyLearner, column: AnyLearner, history: History, profile: tuple[int, int]
) -> CheckResult:
    result = check_absorption(game, row, column, history, profile)
    rows, columns = result.playable
    lines = [
        f"It is {standing(result.equilibrium, result.strict)}.",
        f"Playable next: rows {wording.moves(rows, game.row_labels)}; "
        f"columns {wording.moves(columns, game.column_labels)}.",
    ]
    escape = None
    if result.escape is not None:
        lines.append(f"Play can leave it by continuing {wording.history(result.escape, game)}.")
        escape = runs_data(result.escape, game)
    if result.lock_in:
        lines.append(f"Repeated for {wording.rounds(result.lock_in)}, it would absorb play.")
    if result.max_run is not None:
        lines.append(f"It can be repeated for at most {wording.rounds(result.max_run)}.")
    if result.violation is not None:
        lines.append(f"The history itself is not compatible. {_explain(result.violation, game)}")
    verdict = "is absorbed" if result else "is not absorbed"
    return CheckResult(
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


RUNNERS: dict[str, Runner] = {
    "history": _history,
    "absorption": _absorption,
}
