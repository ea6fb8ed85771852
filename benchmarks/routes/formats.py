"""The short cuts of the readers."""

import random
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from unittest import mock

import exactgame as eg
from benchmarks.routes import Route
from exactgame.formats.programs import numerals

_folder = cache(tempfile.TemporaryDirectory)


def _reading(read: Callable[[Path], Any], name: str, lines: list[str]) -> Callable[[], Any]:
    path = Path(_folder().name, name)
    path.write_text("\n".join(lines) + "\n")
    return lambda: read(path)


def _table() -> Callable[[], Any]:
    draw, size = random.Random(0), 500
    rows = [[str(draw.randint(-1000, 1000)) for _ in range(size)] for _ in range(size)]
    return _reading(eg.read_game, "game.csv", [",".join(row) for row in rows])


def _program() -> Callable[[], Any]:
    draw, rows = random.Random(0), range(100)
    entries = [f" x{j} r{i} {draw.uniform(-99, 99):.4f}" for j in range(500) for i in rows]
    lines = ["ROWS", " N cost", *(f" L r{i}" for i in rows), "COLUMNS", *entries, "ENDATA"]
    return _reading(eg.read_lp, "program.mps", lines)


ROUTES = [
    Route(
        "Integers between commas are read unsplit",
        "500x500 CSV",
        _table,
        lambda: mock.patch("exactgame.formats.games.table_game.bare_game", return_value=None),
    ),
    Route(
        "Short decimals skip the general parser",
        "MPS with 50,000 entries",
        _program,
        lambda: mock.patch.object(numerals, "_SHORT", 0),
    ),
]
