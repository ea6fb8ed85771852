"""A game as the text of a table, a JSON file or an .nfg file. Each reads back unchanged."""

import csv
import json
import re
from functools import cache
from itertools import chain

from exactgame import limits
from exactgame.errors import InputError
from exactgame.formats.games.table import CORNER
from exactgame.formats.remedies import RENAME_GAME
from exactgame.formats.tables.spreadsheet import MARK, SHOWN_CHARACTERS, as_text, quoted
from exactgame.games.game import Game
from exactgame.matrices import Matrix
from exactgame.numbers import describe, rational

_GAMBIT_LABEL = re.compile(r"[!-~]+( [!-~]+)*")


def format_table(game: Game, delimiter: str) -> str:
    """Labels are always written, below the title and around the declared corner.

    >>> print(format_table(Game([["1/2", "1/3"]], column_labels=["L", "2"]), ","), end="")
    row\\column,L,'2
    r1,0.5,'1/3
    """
    A = _numerals(game.A)
    if game.constant_sum == 0:
        number = cache(_number_cell)
        cells = [list(map(number, row)) for row in A]
    else:
        cells = [[f"({a}, {b})" for a, b in zip(*rows)] for rows in zip(A, _numerals(game.B))]
    lines = [[as_text(game.title)]] if game.title else []
    lines.append([CORNER, *map(as_text, game.column_labels)])
    lines += [[as_text(label), *row] for label, row in zip(game.row_labels, cells)]
    longest = max(chain(*lines), key=len)
    if len(longest) > csv.field_size_limit():
        raise InputError(
            f"{describe(longest)} does not fit in a cell of {csv.field_size_limit():,} characters",
            "use JSON or .nfg",
        )
    field = cache(quoted)
    return "".join(delimiter.join(map(field, line)) + "\n" for line in lines)


def _number_cell(text: str) -> str:
    """A short decimal if there is one. A spreadsheet would round a long one, and date 1/3."""
    if len(text) <= SHOWN_CHARACTERS and "/" not in text:
        return text
    if len(text) > 2 * SHOWN_CHARACTERS:
        return MARK + text
    value = rational(text)
    decimal = f"{float(value):.{SHOWN_CHARACTERS}g}"
    is_shown = len(decimal) <= SHOWN_CHARACTERS and "e" not in decimal
    return decimal if is_shown and rational(decimal) == value else MARK + text


def format_json(game: Game) -> str:
    """Integers that a double holds are JSON numbers. Other numbers are strings."""
    _require_unicode(game)
    texts = {"title": game.title} if game.title else {}
    labels = {"row_labels": game.row_labels, "column_labels": game.column_labels}
    members = {key: json.dumps(text, ensure_ascii=False) for key, text in (texts | labels).items()}
    number = cache(lambda text: text if re.fullmatch(r"-?\d{1,15}", text) else f'"{text}"')
    for key in "A" if game.constant_sum == 0 else "AB":
        rows = (f"    [{', '.join(map(number, row))}]" for row in _numerals(getattr(game, key)))
        members[key] = "[\n" + ",\n".join(rows) + "\n  ]"
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in members.items()) + "\n}\n"


def format_nfg(game: Game) -> str:
    """A payoff body, with one line for each column: the first player's strategy changes fastest."""
    _require_unicode(game)
    for label in (*game.row_labels, *game.column_labels):
        if not _GAMBIT_LABEL.fullmatch(label):
            raise InputError(
                f"{describe(label)} is no label to Gambit, which takes printable ASCII with "
                "single spaces between words",
                RENAME_GAME,
            )
    rows, columns = (
        " ".join(map(_nfg_string, labels)) for labels in (game.row_labels, game.column_labels)
    )
    head = f'NFG 1 R {_nfg_string(game.title)} {{ "Row" "Column" }}\n'
    strategies = f'{{ {{ {rows} }} {{ {columns} }} }}\n""\n\n'
    A, B = (zip(*_numerals(payoffs)) for payoffs in (game.A, game.B))
    body = (" ".join(chain(*zip(a, b))) + "\n" for a, b in zip(A, B))
    return head + strategies + "".join(body)


def _nfg_string(text: str) -> str:
    """Gambit has no escape for a backslash: it lengthens a run, and one before a quote is lost."""
    if re.search(r'\\(["\\]|\Z)', text):
        raise InputError(
            f"{describe(text)} has a backslash that Gambit would misread, at its end or before a "
            "quote or another backslash",
            RENAME_GAME,
        )
    return '"' + text.replace('"', '\\"') + '"'


def _numerals(payoffs: Matrix) -> list[list[str]]:
    rows = payoffs.to_json()
    if max(map(len, chain(*rows))) > limits.DIGITS:
        raise InputError(f"a number in a file may have at most {limits.DIGITS:,} digits")
    return rows


def _require_unicode(game: Game) -> None:
    for text in (game.title, *game.row_labels, *game.column_labels):
        if re.search("[\ud800-\udfff]", text):
            raise InputError(f"{describe(text)} holds a surrogate, which UTF-8 cannot", "rename it")
