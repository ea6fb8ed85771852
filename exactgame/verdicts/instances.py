"""The values on which a claim is tried, by name, and how they are written out."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from exactgame.games.game import Game
from exactgame.learning.rules.rule import LearningRule
from exactgame.records import Record, render

Instance: TypeAlias = dict[str, Any]


def assignments(instance: Instance) -> Iterator[str]:
    return (f"{name} = {in_full(value)}" for name, value in instance.items())


def show_instance(instance: Instance) -> str:
    return "\n".join(f"  {line}" for line in assignments(instance))


def in_full(value: object) -> str:
    """A game, or a rule that has no repr of its own, as the call that makes it."""
    if isinstance(value, Game):
        payoffs = [value.A] if value.constant_sum == 0 else [value.A, value.B]
        return f"Game({', '.join(render(tuple(map(tuple, matrix))) for matrix in payoffs)})"
    if type(value).__repr__ is LearningRule.__repr__ and not isinstance(value, Record):
        settings = (f"{name}={render(v)}" for name, v in vars(value).items() if name[0] != "_")
        return f"{type(value).__name__}({', '.join(settings)})"
    return render(value)
