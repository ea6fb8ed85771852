"""A number for each profile of a game: a joint distribution, or an objective."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain, product
from typing import Any

from exactgame.errors import InputError
from exactgame.games.game import PLAYERS, Game, Player
from exactgame.games.tables import read_table
from exactgame.labels import AxisKeys, axis_labels, is_keyed, is_series, positions
from exactgame.matrices import Matrix
from exactgame.numbers import (
    ZERO,
    Floats,
    Vector,
    describe,
    distribution,
    is_frame,
    rational,
    require_floats,
    sequence,
    show,
    vector,
)
from exactgame.records import Record


def profile_name(game: Game, cell: int) -> str:
    """Cells are numbered row by row."""
    r, c = divmod(cell, game.shape[1])
    return f"({game.row_labels[r]}, {game.column_labels[c]})"


def as_table(game: Game, cells: Sequence[Fraction]) -> Matrix:
    n = game.shape[1]
    rows = [list(cells[start : start + n]) for start in range(0, len(cells), n)]
    return Matrix.of(rows).with_labels(*game.A.labels)


def read_distribution(game: Game, given: Any, place: str, floats: Floats) -> Matrix:
    """Nothing is normalised."""
    cells = read_profiles(game, carried_distribution(given, place), place, floats)
    for cell, weight in enumerate(cells):
        if weight < 0:
            name = describe(profile_name(game, cell))
            raise InputError.at(place, f"the weight {show(weight)} of {name} is negative")
    return as_table(game, distribution(cells, place))


def carried_distribution(given: Any, place: str) -> Any:
    """That of one of our results, or the joint play of a state. Anything else stays as it is."""
    if hasattr(given, "runs") and isinstance(given, Record):  # its rounds could pass for rows
        raise InputError.at(place, "a history is no distribution", "give a result of state_at")
    if not isinstance(given, Record):
        return given
    if (joint := getattr(given, "joint", given)) is None:
        raise InputError.at(place, "no round has been played", "take a later state")
    return getattr(joint, "distribution", joint)


def read_profiles(game: Game, given: Any, place: str, floats: Floats) -> Vector:
    """A number for each profile, row by row. What labelled input leaves out is 0.

    >>> print(*read_profiles(Game([[1, 0], [0, 1]]), {("r2", "c1"): 3}, "x", None))
    0 0 3 0
    """
    require_floats(floats)
    m, n = game.shape
    if is_keyed(given) and any(type(key) is tuple for key in given.keys()):  # noqa: SIM118
        return _by_profile(game, list(given.items()), place, floats)
    if isinstance(given, Mapping) and is_keyed(given):
        return _by_line(game, game.aligned("row", given, place), place, floats)
    if not (isinstance(given, Matrix) or is_frame(given) or len(getattr(given, "shape", ())) == 2):
        if is_series(given) and axis_labels(given.index):
            raise InputError.at(place, "a Series needs pairs (row, column) as its index")
        given = given if hasattr(given, "nrows") else sequence(given, place)
        if isinstance(given, Sequence) and any(isinstance(line, Mapping) for line in given):
            return _by_line(game, sequence(given, place, m), place, floats)
        if isinstance(given, Sequence) and all(map(_is_number, given)):
            return vector(given, place, m * n, floats)
    table, rows, columns = read_table(given, place, floats)
    down = _places(game, "row", rows, table.shape[0], place)
    across = _places(game, "column", columns, table.shape[1], place)
    cells = [ZERO] * (m * n)
    for (r, c), number in zip(product(down, across), chain(*table)):
        cells[r * n + c] = number
    return tuple(cells)


def _is_number(entry: Any) -> bool:
    return isinstance(entry, str) or not hasattr(entry, "__iter__")


def _by_line(game: Game, lines: Sequence[Any], place: str, floats: Floats) -> Vector:
    cells: list[Fraction] = []
    for label, line in zip(game.row_labels, lines):
        here, left_out = f"{place}[{describe(label)}]", type(line) is int and not line
        cells += vector(game.aligned("column", {} if left_out else line, here), here, None, floats)
    return tuple(cells)


def _by_profile(game: Game, items: list[tuple[Any, Any]], place: str, floats: Floats) -> Vector:
    for key, _ in items:
        if type(key) is not tuple or len(key) != 2:
            raise InputError.at(place, f"{describe(key)} is no profile", "use (row, column)")
    rows, columns = (
        _strategies(game, player, [key[side] for key, _ in items], place)
        for side, player in enumerate(PLAYERS)
    )
    m, n = game.shape
    cells: dict[int, Fraction] = {}
    for r, c, (key, number) in zip(rows, columns, items):
        if r * n + c in cells:
            raise InputError.at(place, f"the profile {describe(key)} is given twice", "keep one")
        cells[r * n + c] = rational(number, f"{place}[{describe(key)}]", floats)
    return tuple(cells.get(cell, ZERO) for cell in range(m * n))


def _strategies(game: Game, player: Player, keys: Sequence[Any], place: str) -> list[int]:
    """Numbers are indices, unless one of them is a label."""
    if any(str(key) in game.names(player) for key in set(keys) if not isinstance(key, str)):
        keys = list(map(str, keys))
    found = {key: game.strategy(player, key, place) for key in dict.fromkeys(keys)}
    return [found[key] for key in keys]


def _places(game: Game, player: Player, keys: AxisKeys, count: int, place: str) -> Sequence[int]:
    """The strategy that each line of a table stands for."""
    names = game.names(player)
    if keys is None or not (axis_labels(keys) or set(map(str, keys)) <= set(names)):
        if count != len(names):
            raise InputError.at(
                place, f"expected {len(names)} {player}s, got {count}", "or give them labels"
            )
        return range(count)
    by_label = game.labels(player) or any(isinstance(key, str) for key in keys)
    return positions(keys, names if by_label else None, len(names), place, f"{player}s")
