"""Games, beliefs, learners and histories, from a certificate's form to a study's."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json
from exactgame.games.game import Game
from exactgame.matrices import Matrix
from exactgame.numbers import natural, rational


def matrix(rows: Any) -> list[list[Fraction]]:
    return [list(map(rational, row)) for row in rows]


def game_table(game: Game) -> Json:
    plain = Game(game.A)
    table: Json = {}
    if (game.row_labels, game.column_labels) != (plain.row_labels, plain.column_labels):
        table = {"row_labels": game.row_labels, "column_labels": game.column_labels}
    return table | {name: matrix(payoffs) for name, payoffs in game.to_json().items()}


def mixture_table(weights: Sequence[Any], labels: Sequence[str]) -> str | Json:
    played = {label: w for label, w in zip(labels, map(rational, weights)) if w}
    return next(iter(played)) if len(played) == 1 else played


def credal_set_of(stated: Json) -> CredalSet:
    points = Matrix.of(stated["points"]) if "points" in stated else None
    rows = Matrix.of(stated["constraints"]).integers if "constraints" in stated else ()
    return CredalSet.trusted(
        stated["outcomes"] if points is None else points.shape[1], points, rows
    )


def beliefs(stated: Json) -> Any:
    if "points" in stated:
        return matrix(credal_set_of(stated).points)
    bounds = [{"coefficients": row, "lower": 0} for row in matrix(stated.get("constraints", []))]
    return {"inequalities": bounds} if bounds else "vacuous"


def game_of(stated: Json, games: Sequence[Game]) -> Game:
    """Labels come from any of `games` that fits."""
    fitting = (game for game in games if game.to_json() == stated)
    return next(fitting, None) or Game(stated["A"], stated.get("B"))


def decider(problem: Json, games: Sequence[Game]) -> tuple[Json, tuple[str, ...]]:
    """The keys that say who decides, and that player's labels. A bare matrix is a row player's."""
    U = Matrix.of(problem["U"])
    game = next((g for g in games if U in (g.A, g.own_payoffs("column"))), None) or Game(U)
    player, labels = ("row", game.row_labels) if game.A == U else ("column", game.column_labels)
    keys: Json = {"game": game_table(game), "player": player}
    if "credal_set" in problem:
        keys["beliefs"] = beliefs(problem["credal_set"])
    return keys, labels


def play_tables(problem: Json, game: Game) -> Json:
    """The learners and the history of a certificate about play."""
    rows, columns = game.row_labels, game.column_labels
    runs = [(rows[r], columns[c], natural(times, "times")) for r, c, times in problem["history"]]
    return {
        "row": _learner(problem["row"], rows, (c for _, c, n in runs for _ in range(n))),
        "column": _learner(problem["column"], columns, (r for r, _, n in runs for _ in range(n))),
        "history": {"rounds": [list(run[:2] if run[2] == 1 else run) for run in runs]},
    }


def _learner(stated: Json, own: Sequence[str], opposing: Iterator[str]) -> Json:
    if "opening" in stated:
        return {"rule": "fictitious", "opening": own[stated["opening"]]}
    if "script" in stated:
        moves = [[own[move], rational(times)] for move, times in stated["script"]]
        return {"rule": "scripted", "moves": moves, "repeat": stated["repeat"]}
    table: Json = {key: stated[key] for key in ("rule", "admissible") if key in stated}
    if "assessments" in stated:
        seen = [move for _, move in zip(stated["assessments"], opposing)]
        listed = enumerate(stated["assessments"])
        assessments = [{"after": seen[:t], "beliefs": beliefs(held)} for t, held in listed]
        if next(opposing, None) is not None:
            # The certificate stops at the first illegal round, which no later belief can move.
            table["default"] = "vacuous"
        return table | {"assessments": assessments}
    prior = beliefs(stated["prior"])
    precise = isinstance(prior, list) and len(prior) == 1 and all(prior[0])
    if precise and table["rule"] == "maximality":
        table["rule"], prior = "pdm", prior[0]
    return table | {"beta": rational(stated["beta"]), "prior": prior}
