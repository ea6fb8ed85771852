"""The evidence that a list holds all the extreme equilibria of a game."""

from collections.abc import Sequence

from exactgame.certificates import Json
from exactgame.games.game import Game
from exactgame.games.nash.cases import CaseSearch, Empty, Met, Split
from exactgame.numbers import Vector, normalised


def completeness_evidence(game: Game, rows: Sequence[Vector], columns: Sequence[Vector]) -> Json:
    row_place = {row: i for i, row in enumerate(rows)}
    column_place = {column: j for j, column in enumerate(columns)}
    tree: list[int | Json] = []
    for step in CaseSearch(game.A.integers, game.own_payoffs("column").integers).steps():
        match step:
            case Split(side, label):
                tree.append(side * sum(game.shape) + label)
            case Empty(side, refutation):
                tree.append({"column" if side else "row": refutation.to_json()})
            case Met(row, column, _):
                tree.append(
                    {"pair": [row_place[normalised(row)], column_place[normalised(column)]]}
                )
    return {"tree": tree}
