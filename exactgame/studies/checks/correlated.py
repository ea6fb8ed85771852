"""The checks of correlated equilibria."""

from collections.abc import Iterator
from typing import Any

from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.formats import wording
from exactgame.formats.text.documents import boolean
from exactgame.formats.text.files import located
from exactgame.formats.text.names import Names
from exactgame.games.correlated.check import check_correlated_equilibrium, concept
from exactgame.games.correlated.optimum import OBJECTIVES, Goal, optimise, read_goal
from exactgame.games.correlated.profiles import read_distribution
from exactgame.games.game import Game
from exactgame.learning.measures import joint_distribution
from exactgame.matrices import Matrix
from exactgame.numbers import rational, readable
from exactgame.studies.beliefs import by_label
from exactgame.studies.checks.keys import Given, history_in, key, keys, optional
from exactgame.studies.checks.kinds import Finding, Games, check
from exactgame.studies.context import StudyContext
from exactgame.studies.parts import game_of, game_table, matrix

_coarse = optional(key("coarse", boolean), coarse=False)


def _table(setting: StudyContext, value: Any, place: str) -> Any:
    """Rows, or a table of them by label. Each is written as a mixture is."""
    if not isinstance(value, dict):
        return value
    rows, columns = setting.strategies("row"), setting.strategies("column")
    lines = {
        rows.choose(label, place): by_label(line, columns, f"{place}.{label}")
        for label, line in value.items()
    }
    if len(lines) < len(value):
        raise InputError.at(place, "a row is given twice", "keep one")
    return lines


@keys(optional=("distribution", "after"))
def _joint(setting: StudyContext, given: Given, place: str) -> Given:
    if "distribution" in given:
        if "after" in given:
            raise InputError.at(place, "give distribution or after, not both")
        here = f"{place}, distribution"
        table = _table(setting, given["distribution"], here)
        return {"joint": read_distribution(setting.game, table, here, None)}
    counts: dict[tuple[int, int], int] = {}
    for profile, length in history_in(setting, given, place).runs:
        counts[profile] = counts.get(profile, 0) + length
    if not counts:
        raise InputError.at(place, "no round has been played", "add a distribution or a [history]")
    return {"joint": joint_distribution(setting.game, counts)}


@check(
    "correlated_equilibrium",
    _joint,
    _coarse,
    holds=boolean,
    row_regret=rational,
    column_regret=rational,
)
def _equilibrium(game: Game, joint: Matrix, coarse: bool) -> Finding:
    result = check_correlated_equilibrium(game, joint, coarse)
    move, proof = result.deviation, result.certificate
    regrets = {"row_regret": result.row_regret, "column_regret": result.column_regret}
    return Finding(
        f"The distribution is {'a' if result else 'not a'} {concept(coarse)}.",
        [wording.sentence(move.explain(game, readable))] if move else [],
        {"holds": result.holds, **regrets},
        proof,
        {"distribution": list(joint), "deviation": proof["claim"]["deviation"]},
    )


@keys(optional=("maximize", "minimize"))
def _goal(setting: StudyContext, given: Given, place: str) -> Given:
    def objective(name: str) -> Any:
        if isinstance(value := given.get(name), str):
            return Names(OBJECTIVES, "objective").choose(value, name)
        return _table(setting, value, name)

    with located(place):
        return {"goal": read_goal(setting.game, objective("maximize"), objective("minimize"), None)}


@check("correlated_optimum", _goal, _coarse, value=rational)
def _optimum(game: Game, goal: Goal, coarse: bool) -> Finding:
    result = optimise(game, goal, coarse)
    return Finding(
        f"The {goal.in_words()} in a {concept(coarse)} is {readable(result.value)}.",
        list(wording.profile_table(result.distribution, game)),
        {"value": result.value},
        result.certificate,
        {"distribution": list(result.distribution)},
    )


@_equilibrium.replays("correlated")
def _write(problem: Json, claim: Json, games: Games) -> Iterator[Json]:
    shared = {"game": game_table(game_of(problem["game"], games)), "coarse": problem["coarse"]}
    if "objective" in problem:
        objective, sense = problem["objective"], problem["direction"].replace("ise", "ize")
        yield {
            "property": "correlated_optimum",
            **shared,
            sense: objective if isinstance(objective, str) else matrix(objective),
            "expect": rational(claim["value"]),
        }
    yield {
        "property": "correlated_equilibrium",
        **shared,
        "distribution": matrix((problem | claim)["distribution"]),
        "expect": claim.get("equilibrium", True),
    }
