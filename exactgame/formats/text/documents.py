"""JSON and TOML documents. Decimals stay text, so that no number passes through a float."""

import json
import sys
from collections.abc import Collection
from typing import Any

from exactgame.errors import InputError
from exactgame.formats.text.files import with_line_feeds
from exactgame.formats.text.names import Names, folded
from exactgame.formats.text.sizes import TOO_DEEP, check_document, check_nesting, check_toml
from exactgame.numbers import describe


def parse_json(text: str) -> Any:
    check_document(text)
    try:
        document = json.loads(
            with_line_feeds(text),
            parse_int=sys.intern,
            parse_float=str,
            parse_constant=str,
            object_pairs_hook=distinct_members,
        )
    except json.JSONDecodeError as error:
        raise InputError.at(
            f"line {error.lineno}, column {error.colno}",
            f"not valid JSON ({error.msg})",
            "JSON has no comments or trailing commas, and a fraction goes in double quotes, as "
            '"1/3"',
        ) from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    check_nesting(document)
    return document


def distinct_members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = {}
    for key, value in pairs:
        if key in members:
            raise InputError(f"the key {describe(key)} is given twice", "keep one")
        members[key] = value
    return members


def parse_toml(text: str) -> dict[str, Any]:
    text = with_line_feeds(text)
    check_toml(text)
    import tomllib

    try:
        document = tomllib.loads(text, parse_float=lambda numeral: numeral.replace("_", ""))
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"not valid TOML: {error}", 'labels and fractions go in straight quotes, as "1/3"'
        ) from None
    except ValueError:
        raise InputError("an integer is too long for TOML", "put it in quotes") from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    check_nesting(document)
    return document


def mapping(value: Any, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError.at(place, f"expected keys with values, got {describe(value)}")
    return value


def member(value: Any, key: str, place: str, remedy: str) -> Any:
    """The member that says which other keys a table may have."""
    for typed, item in mapping(value, place).items():
        if folded(typed) == key:
            return item
    raise InputError.at(place, f"the key {key!r} is missing", remedy)


def fields(
    value: Any, place: str, required: Collection[str] = (), optional: Collection[str] = ()
) -> dict[str, Any]:
    """The members of a table under their proper keys. Any other key is refused."""
    keys = Names([*required, *optional], "key")
    members = {}
    for typed, item in mapping(value, place).items():
        key = keys.choose(typed, place)
        if key in members:
            raise InputError.at(place, f"the key {key!r} is given twice", "keep one")
        members[key] = item
    for key in required:
        if key not in members:
            raise InputError.at(place, f"the key {key!r} is missing", "add it")
    return members


def string(value: Any, place: str) -> str:
    if not isinstance(value, str):
        raise InputError.at(place, f"expected text in quotes, got {describe(value)}")
    return value


def boolean(value: Any, place: str) -> bool:
    if not isinstance(value, bool):
        raise InputError.at(place, f"expected true or false without quotes, got {describe(value)}")
    return value
