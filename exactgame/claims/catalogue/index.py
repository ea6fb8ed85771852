"""The catalogue's entries, by id."""

from difflib import get_close_matches
from importlib import import_module

from exactgame.claims.entry import Entry
from exactgame.errors import InputError
from exactgame.numbers import describe

_MODULES = (
    "qdc_models.entries",
    "qdc_decisions.entries",
    "qdc_learning.equilibria",
    "qdc_learning.assessment_rules",
    "qdc_learning.behaviour_rules",
    "qdc_learning.absorption",
    "qdc_learning.conditional_absorption",
    "qdc_learning.convergence",
    "karlin.entries",
)


def entries() -> tuple[Entry, ...]:
    """Every entry, in the order of the papers."""
    modules = (import_module(f"exactgame.claims.catalogue.{name}") for name in _MODULES)
    return tuple(entry for module in modules for entry in module.ENTRIES)


def find_entry(id: str) -> Entry:
    """The entry with this id. An unknown id is refused, with the nearest ones."""
    known = {entry.id: entry for entry in entries()}
    typed = id.strip().lower() if isinstance(id, str) else ""
    if typed in known:
        return known[typed]
    nearest = [name for name in known if name.partition(".")[2] == typed]
    nearest = nearest or get_close_matches(typed, known, cutoff=0.4)
    hint = f"did you mean {' or '.join(nearest)}?" if nearest else "`exactgame claims` lists them"
    raise InputError(f"no claim has the id {describe(id)}", hint)
