"""The arguments of the checks that need no game."""

import json
from typing import Any

from exactgame.errors import InputError
from exactgame.formats.text.documents import boolean, parse_json, string
from exactgame.formats.text.files import located
from exactgame.formats.text.names import Names
from exactgame.numbers import positive, rational, sequence, vector

_UPDATES = Names(["power", "linear"], "update")
_NORMALISATIONS = Names(["g_max", "sum", "max"], "normalisation")


def read_experts(given: dict[str, Any], place: str) -> dict[str, Any]:
    """The arguments of `weighted_majority`."""
    rounds = enumerate(sequence(given["gains"], f"{place}, gains"), 1)
    return {
        "gains": [vector(gains, f"{place}, gains of round {t}") for t, gains in rounds],
        "epsilon": positive(given["epsilon"], f"{place}, epsilon"),
        "g_max": positive(given.get("g_max", 1), f"{place}, g_max"),
        "update": _UPDATES.choose(given.get("update", "power"), f"{place}, update"),
        "normalise": _NORMALISATIONS.choose(given.get("normalise", "g_max"), f"{place}, normalise"),
        "signed": boolean(given.get("signed", False), f"{place}, signed"),
        "target": rational(given["target"], f"{place}, target") if "target" in given else None,
    }


def read_certificate(given: dict[str, Any], place: str) -> dict[str, Any]:
    text = string(given["json"], f"{place}, json")
    with located(f"{place}, json"):
        parse_json(text)  # names the line of a fault, and refuses a repeated key
    try:
        return {"certificate": json.loads(text)}
    except ValueError:
        raise InputError.at(
            f"{place}, json", "an integer is too long", "put it in quotes"
        ) from None
