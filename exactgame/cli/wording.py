"""Games, strategies and histories in words, with the user's labels."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from exactgame.numbers import Vector, approximate, numeral, show

if TYPE_CHECKING:  # a linear program's report loads neither
    from exactgame.games.game import Game
    from exactgame.learning.history import History


def heading(title: str, game: Game) -> Iterator[str]:
    if title:
        yield title
    total = game.constant_sum
    kind = "general-sum" if total is None else "constant-sum" if total else "zero-sum"
    paid = f" (the payoffs add up to {show(total)})" if total else ""
    yield f"A {game.shape[0]}x{game.shape[1]} {kind} game{paid}."


def mixture(weights: Vector, labels: Sequence[str]) -> str:
    """For example "1/3 Up + 2/3 Down"."""
    return " + ".join(
        label if weight == 1 else f"{show(weight)} {label}"
        for label, weight in zip(labels, weights)
        if weight
    )


def weight_table(weights: Vector, labels: Sequence[str]) -> Iterator[str]:
    """A line for each strategy that is played."""
    played = [(label, weight) for label, weight in zip(labels, weights) if weight]
    width = max(len(label) for label, _ in played)
    return (f"  {label:{width}}  {show(weight)}" for label, weight in played)


def moves(indices: Iterable[int], labels: Sequence[str]) -> str:
    return ", ".join(labels[index] for index in indices)


def profile(pair: tuple[int, int], game: Game) -> str:
    return f"({game.row_labels[pair[0]]}, {game.column_labels[pair[1]]})"


def history(played: History, game: Game) -> str:
    return ", ".join(
        profile(pair, game) + (f" {show(length)} times" if length > 1 else "")
        for pair, length in played.runs
    )


def rounds(count: int) -> str:
    return "1 round" if count == 1 else f"{show(count)} rounds"


def brief(value: Fraction) -> str:
    """The exact numeral if it is short, and otherwise a decimal marked as rounded."""
    text = numeral(value)
    return text if len(text) <= 12 else f"~{approximate(value)}"


def value_between(lower: Fraction, upper: Fraction) -> str:
    if lower == upper:
        return f"The value of the game is {brief(lower)}."
    return (
        f"The value of the game lies from {brief(lower)} to {brief(upper)}, "
        f"a gap of {brief(upper - lower)}."
    )
