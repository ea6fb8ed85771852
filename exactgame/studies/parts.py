"""Games, beliefs, learners and histories, from a certificate's form to a study's."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exactgame.certificates import Json
from exactgame.games.game import Game
from exactgame.learning.rules.codec import credal_set_of as credal_set_of
from exactgame.learning.rules.codec import form_and_values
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
    runs = [(r, c, natural(times, "times")) for r, c, times in problem["history"]]
    entries = [[rows[r], columns[c]] + [times] * (times != 1) for r, c, times in runs]
    order = {"order": problem["order"]} if "order" in problem else {}
    seen = [(r, times) for r, _, times in runs]
    return {
        **order,
        "row": _learner(problem["row"], rows, columns, [(c, times) for _, c, times in runs]),
        "column": _learner(problem["column"], columns, rows, seen, bool(order)),
        "history": {"rounds": entries},
    }


def _learner(
    stated: Json,
    own: Sequence[str],
    opposing: Sequence[str],
    seen: list[tuple[int, int]],
    second: bool = False,
) -> Json:
    """`seen` are the opponent's runs, which may be far too long to spell out."""
    rounds = sum(times for _, times in seen)
    opposing_moves = (move for move, times in seen for _ in range(times))
    form, values = form_and_values(stated, opposing_moves, second)
    table: Json = {"rule": form.name}
    for key, value in values.items():
        match {**form.required, **form.optional}[key]:
            case "opening":
                table[key] = False if value is None else own[value]
            case "weights":
                table[key] = list(map(rational, value))
            case "number" | "positive":
                table[key] = rational(value)
            case "flag":
                table[key] = value
            case "beliefs":
                table[key] = beliefs(value.to_json())
            case "runs":
                table[key] = [[own[move], times] for move, times in value]
            case "assessments":
                if len(value) < rounds:
                    # They stop at the first illegal round, which no later belief can move.
                    table["default"] = "vacuous"
                table[key] = [
                    {"after": [opposing[move] for move in moves], "beliefs": beliefs(M.to_json())}
                    for moves, M in value.items()
                ]
    # Certificates have no name for the precise model, but studies and readers do.
    prior = table.get("prior")
    if form.name == "maximality" and isinstance(prior, list) and len(prior) == 1 and all(prior[0]):
        table |= {"rule": "pdm", "prior": prior[0]}
    return table
