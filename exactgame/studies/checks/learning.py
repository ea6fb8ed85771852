"""The checks of histories and absorption."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from exactgame.certificates import Json
from exactgame.formats import wording
from exactgame.formats.text.documents import boolean
from exactgame.formats.text.json_output import runs_data
from exactgame.formats.text.names import folded
from exactgame.formats.wording import sentence, standing
from exactgame.games.game import Game
from exactgame.learning.checks.absorption import check_absorption
from exactgame.learning.checks.compatibility import Violation, check_history
from exactgame.learning.histories.history import History
from exactgame.learning.rules.pair import Order
from exactgame.learning.rules.rule import LearningRule
from exactgame.numbers import natural, rational
from exactgame.studies.checks.keys import order, play, pure_profile
from exactgame.studies.checks.kinds import Finding, Games, check
from exactgame.studies.parts import game_of, game_table, play_tables


def _count_or_none(value: Any, place: str) -> int | None:
    return None if isinstance(value, str) and folded(value) == "none" else natural(value, place)


def _written_count(stated: str | None) -> Fraction | str:
    return "none" if stated is None else rational(stated)


def _explain(violation: Violation, game: Game) -> str:
    return sentence(violation.explain(game.names(violation.player)))


def _note(order: Order) -> str:
    return "" if order == "simultaneous" else f", in {order} order"


@check("history", play, order, holds=boolean, round=_count_or_none)
def _history(
    game: Game, row: LearningRule, column: LearningRule, history: History, order: Order
) -> Finding:
    result = check_history(game, row, column, history, order=order)
    violation, details = result.violation, {}
    if violation is not None:
        labels = game.names(violation.player)
        details = {
            "player": violation.player,
            "move": labels[violation.move],
            "playable": [labels[move] for move in violation.playable],
        }
    verdict = f"is {'' if result else 'not '}compatible with the learners{_note(order)}"
    return Finding(
        f"The history of {wording.rounds(history.rounds)} {verdict}.",
        [] if violation is None else [_explain(violation, game)],
        {"holds": result.holds, "round": None if violation is None else violation.round},
        result.certificate,
        details,
    )


@_history.replays("history")
def _write_history(problem: Json, claim: Json, games: Games) -> Iterator[Json]:
    game = game_of(problem["game"], games)
    expect = claim["compatible"] or {
        "holds": False,
        "round": _written_count(claim["violation"]["round"]),
    }
    setting = {"game": game_table(game), **play_tables(problem, game)}
    yield {"property": "history", **setting, "expect": expect}


@check(
    "absorption",
    play,
    order,
    pure_profile,
    holds=boolean,
    compatible=boolean,
    equilibrium=boolean,
    strict=boolean,
    lock_in=_count_or_none,
    max_run=_count_or_none,
)
def _absorption(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    history: History,
    order: Order,
    profile: tuple[int, int],
) -> Finding:
    result = check_absorption(game, row, column, history, profile, order=order)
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
    return Finding(
        f"After {wording.rounds(history.rounds)}, play {verdict} in "
        f"{wording.profile(profile, game)}{_note(order)}.",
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


@_absorption.replays("absorption")
def _write_absorption(problem: Json, claim: Json, games: Games) -> Iterator[Json]:
    game, (r, c) = game_of(problem["game"], games), problem["profile"]
    yield {
        "property": "absorption",
        "game": game_table(game),
        **play_tables(problem, game),
        "profile": [game.row_labels[r], game.column_labels[c]],
        "expect": {
            "holds": claim["absorbed"],
            **{fact: claim[fact] for fact in ("compatible", "equilibrium", "strict")},
            **{fact: _written_count(claim[fact]) for fact in ("lock_in", "max_run")},
        },
    }
