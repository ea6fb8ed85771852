"""Results about options and outcomes, which print and export with the labels of both."""

from dataclasses import dataclass, field
from typing import Any

from exactgame.labels import Labels, positions
from exactgame.numbers import natural
from exactgame.records import Record

_OF_OPTIONS = ("chosen", "pure", "supports", "strategy", "rival")
_OF_OUTCOMES = ("belief", "beliefs")


@dataclass(frozen=True, repr=False, eq=False)
class Labelled(Record):
    """Attributes count from 0, in the order of `options` and `outcomes`: labels, or None."""

    options: Labels | None = field(repr=False, compare=False)
    outcomes: Labels | None = field(repr=False, compare=False)

    def _parts(self) -> dict[str, Any]:
        from exactgame.display.labelling import named

        axes = dict.fromkeys(_OF_OPTIONS, self.options) | dict.fromkeys(_OF_OUTCOMES, self.outcomes)
        return {name: named(part, axes.get(name)) for name, part in super()._parts().items()}

    def _exported(self) -> object:
        axes = {"options": self.options, "outcomes": self.outcomes}
        return super()._parts() | {name: labels for name, labels in axes.items() if labels}

    def _option(self, option: Any, count: int, place: str) -> int:
        """The index of an option that is given by its index or its label."""
        if self.options is not None and isinstance(option, str):
            return positions([option], self.options, count, place, "options")[0]
        return natural(option, place, count)
