"""A game as JSON: a matrix, cells keyed by row and column, or the arguments of `Game`."""

from typing import Any

from exactgame.errors import InputError
from exactgame.formats.games.diagonal import open_diagonal
from exactgame.formats.games.disguise import UNDISGUISED, Disguise
from exactgame.formats.tables.layout import UNSTATED, Layout
from exactgame.formats.text.documents import fields, parse_json, string
from exactgame.games.game import Game
from exactgame.numbers import describe, sequence


def parse_json_game(
    text: str,
    layout: Layout = UNSTATED,
    diagonal: str | None = None,
    disguise: Disguise = UNDISGUISED,
) -> Game:
    data = disguise.json(parse_json(text))
    is_keyed = isinstance(data, dict) and {type(inner) for inner in data.values()} == {dict}
    forms = ("by-row", "by-column") if is_keyed else ("stacked", "single")
    if layout.labels or layout.marks not in (None, "pairs") or layout.form not in (None, *forms):
        raise InputError.at("layout", f"this JSON takes only pairs, {' or '.join(forms)}")
    if is_keyed:
        data = _from_keys(data, layout)
    elif layout.form == "stacked":
        data = dict(zip("AB", sequence(data, "the two matrices", 2)))
    elif isinstance(data, list):
        if layout == UNSTATED and _fits_pairs_and_matrices(data):
            reason = "it may hold two rows of pairs, or two matrices of two columns"
            raise layout.ambiguous("the list", reason, "pairs", "stacked")
        data = {"A": data}
    return game_from_fields(data, diagonal)


def game_from_fields(data: Any, diagonal: str | None = None) -> Game:
    """Also reads the game that a study gives inline."""
    members = fields(data, "game", ["A"], ["B", "row_labels", "column_labels", "title"])
    given = {key: value for key, value in members.items() if value is not None or key == "A"}
    for key in given.keys() & {"row_labels", "column_labels"}:
        given[key] = [string(label, key) for label in sequence(given[key], key)]
    string(given.get("title", ""), "title")
    if "B" not in given and _holds_lists(given["A"]):
        given["A"], given["B"] = _unpaired(given["A"])
    if diagonal is None and _lacks_diagonal(given["A"]):
        raise open_diagonal("A[0][0]")
    return Game(**given, diagonal=diagonal)


def _lacks_diagonal(rows: Any) -> bool:
    if not isinstance(rows, list) or len(rows) < 2:
        return False
    return all(isinstance(row, list) and row[i : i + 1] == [None] for i, row in enumerate(rows))


def _holds_lists(rows: Any) -> bool:
    first = rows[0] if isinstance(rows, list) and rows else None
    return isinstance(first, list) and any(isinstance(cell, list) for cell in first)


def _fits_pairs_and_matrices(rows: list[Any]) -> bool:
    """Whether the shape is 2 x n x 2. At n = 2 it is the common way to write a game of pairs."""
    if len(rows) != 2 or not all(isinstance(row, list) for row in rows):
        return False
    are_pairs = all(isinstance(cell, list) and len(cell) == 2 for row in rows for cell in row)
    return are_pairs and len(rows[0]) == len(rows[1]) not in (0, 2)


def _unpaired(rows: list[Any]) -> list[list[list[Any]]]:
    rows = [[[None, None] if cell is None else cell for cell in sequence(row, "A")] for row in rows]
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            if not isinstance(cell, list) or len(cell) != 2:
                advice = f"if the list is [A, B], {UNSTATED.advice('stacked')}"
                problem = f"expected a pair of payoffs, got {describe(cell)}"
                raise InputError.at(f"A[{i}][{j}]", problem, advice if len(rows) == 2 else None)
    return [[[cell[player] for cell in row] for row in rows] for player in (0, 1)]


def _from_keys(data: dict[str, dict[str, Any]], layout: Layout) -> dict[str, Any]:
    outer, inner = list(data), list(dict.fromkeys(key for line in data.values() for key in line))
    if set(inner) == set(outer):
        inner = outer
    for key, line in data.items():
        if missing := next((other for other in inner if other not in line and other != key), None):
            raise InputError.at(describe(key), f"the key {describe(missing)} is missing", "add it")
    cells = [[line.get(key) for key in inner] for line in data.values()]
    if layout.form is None and not _holds_lists(cells):
        reason = "its outer keys may be the rows, or the columns as pandas writes them"
        raise layout.ambiguous("the object", reason, "by-row", "by-column")
    if layout.form == "by-column":
        outer, inner, cells = inner, outer, list(map(list, zip(*cells)))
    return {"A": cells, "row_labels": outer, "column_labels": inner}
