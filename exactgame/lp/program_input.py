"""The fields of a `Program` that hold labels or NumPy's integers, made plain."""

from collections.abc import Collection, Iterable, Mapping, Set
from fractions import Fraction
from numbers import Rational
from typing import Any

from flint import fmpq

from exactgame.errors import InputError
from exactgame.labels import distinct_labels, is_keyed, is_series, positions
from exactgame.lp.labelled import in_order, names_in
from exactgame.numbers import describe, is_frame, rational, sequence

LINES = {
    "column": ("objective", "lower", "upper"),
    "row": ("rows", "row_lower", "row_upper"),
}


def by_position(fields: dict[str, Any]) -> dict[str, Any]:
    """Lists in the order of the names, which the first labelled field gives if there are none."""
    for field in (*LINES["column"], *LINES["row"], "column_names", "row_names"):
        _check_container(field, fields[field])
    plain: dict[str, Any] = {}
    for kind, parts in LINES.items():
        given = fields[f"{kind}_names"]
        names = None if given is None else tuple(map(str, given))
        names = names or next(filter(None, (names_in(fields[part]) for part in parts)), None)
        count = len(names or fields[parts[0]])
        for part in parts:
            if names and names_in(fields[part]):
                distinct_labels(names, part, f"{kind}s")
            plain[part] = sequence(in_order(fields[part], names, count, part, f"{kind}s"), part)
        plain[f"{kind}_names"] = names
    lent = None if fields["column_names"] is not None else plain["column_names"]
    if lent and any(map(str.isdecimal, lent)):
        # Numbers that label the columns mean the same in the rows.
        plain["rows"] = [
            {str(key): entry for key, entry in row.items()} if isinstance(row, Mapping) else row
            for row in plain["rows"]
        ]
    return plain


def numbered_rows(rows: Iterable[Any], names: Any, width: int) -> list[dict[int, Any]]:
    """Rows keyed by position. Their whole-number keys are positions, and other keys are names."""
    named = distinct_labels(names, "column_names", "columns") if names else None
    position = {name: j for j, name in enumerate(named or ())}
    numbered = []
    for i, row in enumerate(rows):
        place = f"rows[{i}]"
        if not is_keyed(row):
            raise InputError.at(place, "expected a dict from column to entry, as {0: 3, 2: 1}")
        keys = list(row.keys())
        entries = sequence(row, place) if is_series(row) else list(row.values())
        if set(keys) <= position.keys():
            columns = [position[key] for key in keys]
        elif (is_series(row) and names_in(row)) or not all(
            hasattr(key, "__index__") for key in keys
        ):
            columns = positions(keys, named, width, place, "columns")
        elif all(0 <= key < width for key in keys):
            columns = list(map(int, keys))
        else:
            raise InputError(f"{place} has an unknown column", f"use 0 to {width - 1}")
        if len(set(columns)) < len(columns):
            raise InputError.at(place, "names a column twice")
        numbered.append(dict(zip(columns, entries)))
    return numbered


def are_plain(numbers: list[Any]) -> bool:
    """A Fraction made of NumPy integers keeps them, and they overflow silently."""
    types = set(map(type, numbers))
    if Fraction in types:
        # The slots are read, since each use of the public properties is a Python call.
        fractions: list[Any] = [x for x in numbers if type(x) is Fraction]
        types |= {type(x._numerator) for x in fractions} | {type(x._denominator) for x in fractions}
    return types <= {int, Fraction, fmpq}


def plain_number(number: Any) -> Any:
    if type(number) in (int, fmpq):
        return number
    if isinstance(number, bool) or not isinstance(number, Rational):
        raise InputError(f"the program holds a {type(number).__name__}", "use ints or Fractions")
    return rational(number)


def _check_container(field: str, given: Any) -> None:
    is_names = field.endswith("_names")
    unordered = isinstance(given, str | bytes | Set) or (is_names and isinstance(given, Mapping))
    flat = getattr(given, "ndim", 1) == 1 and not is_frame(given)
    if (unordered or not flat or not isinstance(given, Collection)) and not (
        is_names and given is None
    ):
        raise InputError.at(field, f"expected a list, got {describe(given)}")
