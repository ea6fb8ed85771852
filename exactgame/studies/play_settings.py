"""How long to play and how to break ties, from a study's [play] table or from options."""

from collections.abc import Callable, Mapping
from typing import Any

from exactgame.errors import InputError
from exactgame.formats.text.counts import count
from exactgame.formats.text.documents import fields
from exactgame.formats.text.names import Names
from exactgame.learning.play.result import TIE_RULES
from exactgame.numbers import natural

_READERS: dict[str, Callable[[Any, str], Any]] = {
    "rounds": count,
    "ties": Names(TIE_RULES, "tie rule").choose,
    "seed": natural,
    "max_runs": count,
}


def from_table(value: Any, place: str) -> dict[str, Any]:
    """The arguments of `play` that the table gives."""
    given = fields(value, place, optional=_READERS)
    settings = {key: _READERS[key](item, f"{place}.{key}") for key, item in given.items()}
    if "seed" in settings and settings.get("ties") != "random":
        raise InputError.at(f"{place}.seed", "only random ties use it", 'add ties = "random"')
    return settings


def with_options(settings: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """The same arguments, where an option that was typed overrides the table."""
    merged = dict(settings)
    for key, read in _READERS.items():
        if options[key] is not None:
            merged[key] = read(options[key], f"--{key.replace('_', '-')}")
    if merged.get("ties") != "random":
        if options["seed"] is not None:
            raise InputError.at("--seed", "only random ties use it", "add --ties random")
        merged.pop("seed", None)
    if "rounds" not in merged:
        raise InputError("--rounds is missing", "say how long to play, such as --rounds 1e6")
    return merged
