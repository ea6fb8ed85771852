"""Results as Series and frames of pandas: exact fractions, or with `dtype=float` the nearest."""

from collections.abc import Iterable, Sequence
from typing import Any

from exactgame.display.arrays import require_dtype, rounding_to_floats


def _pandas() -> Any:
    from exactgame import extras

    extras.require("pandas", "pandas")
    import pandas as pd  # type: ignore[import-untyped]

    return pd


def index(labels: Sequence[Any], name: str | None = None) -> Any:
    return _pandas().Index(labels, name=name)


def strategy_index(rows: Sequence[str], columns: Sequence[str]) -> Any:
    """The strategies of both players, so that `["row"]` picks out one player's."""
    pairs = [*(("row", label) for label in rows), *(("column", label) for label in columns)]
    return _pandas().MultiIndex.from_tuples(pairs, names=["player", "strategy"])


def series(values: Iterable[Any], index: Any, name: str, dtype: Any) -> Any:
    return _typed(_pandas().Series(list(values), index, dtype=object, name=name), dtype)


def frame(rows: Iterable[Iterable[Any]], index: Any, columns: Any, dtype: Any) -> Any:
    return _typed(_pandas().DataFrame(list(map(list, rows)), index, columns, dtype=object), dtype)


def _typed(table: Any, dtype: Any) -> Any:
    require_dtype(dtype)
    with rounding_to_floats():
        return table.astype(dtype)
