"""The rounds, order and tie rules of play, from a study's [play] table or from options."""

from collections.abc import Callable, Mapping
from typing import Any

from exactgame.errors import InputError
from exactgame.formats.text.counts import count
from exactgame.formats.text.documents import fields
from exactgame.formats.text.names import Names
from exactgame.learning.play.stepping import TIE_RULES, read_ties
from exactgame.learning.rules.pair import ORDERS, Order
from exactgame.numbers import natural

_TIES = Names(TIE_RULES, "tie rule")


def read_order_name(value: Any, place: str) -> Order:
    return ORDERS[Names(ORDERS, "order").index(value, place)]


def read_ties_for_all_rounds(value: Any, place: str) -> tuple[str, ...]:
    """A rule for each player."""
    rules = _ties(value, place, Names(("all", "lowest", "highest", "keep"), "tie rule"))
    return (rules, rules) if isinstance(rules, str) else rules


def _ties(value: Any, place: str, known: Names = _TIES) -> str | tuple[str, ...]:
    """One rule, or the row player's and the column player's: as a list, or with a comma."""
    if isinstance(value, str) and "," in value:
        value = [name.strip() for name in value.split(",")]
    if not isinstance(value, list):
        return known.choose(value, place)
    if len(value) != 2:
        raise InputError.at(place, f"there are {len(value)} rules", "give one for each player")
    return tuple(known.choose(name, place) for name in value)


def _draws(settings: Mapping[str, Any]) -> bool:
    return "random" in read_ties(settings.get("ties", "lowest"))


_READERS: dict[str, Callable[[Any, str], Any]] = {
    "rounds": count,
    "ties": _ties,
    "order": read_order_name,
    "seed": natural,
    "max_runs": count,
}


def from_table(value: Any, place: str) -> dict[str, Any]:
    """The arguments of `play` that the table gives."""
    given = fields(value, place, optional=_READERS)
    settings = {key: _READERS[key](item, f"{place}.{key}") for key, item in given.items()}
    if "seed" in settings and not _draws(settings):
        raise InputError.at(f"{place}.seed", "only random ties use it", 'add ties = "random"')
    return settings


def with_options(settings: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """The same arguments, where an option that was typed overrides the table."""
    merged = dict(settings)
    for key, read in _READERS.items():
        if options[key] is not None:
            merged[key] = read(options[key], f"--{key.replace('_', '-')}")
    if not _draws(merged):
        if options["seed"] is not None:
            raise InputError.at("--seed", "only random ties use it", "add --ties random")
        merged.pop("seed", None)
    if "rounds" not in merged:
        raise InputError("--rounds is missing", "say how long to play, such as --rounds 1e6")
    return merged
