"""A game as JSON data: a matrix, or an object with the arguments of `Game`."""

from typing import Any

from exactgame.formats.documents import fields, parse_json, string
from exactgame.games.game import Game
from exactgame.numbers import sequence


def parse_json_game(text: str) -> Game:
    data = parse_json(text)
    return Game(data) if isinstance(data, list) else game_from_fields(data)


def game_from_fields(data: Any) -> Game:
    """Also reads the game that a study gives inline."""
    members = fields(data, "game", ["A"], ["B", "row_labels", "column_labels", "title"])
    given = {key: value for key, value in members.items() if value is not None or key == "A"}
    for key in given.keys() & {"row_labels", "column_labels"}:
        given[key] = [string(label, key) for label in sequence(given[key], key)]
    string(given.get("title", ""), "title")
    return Game(**given)
