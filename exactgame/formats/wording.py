"""Games, strategies and histories in words, with the user's labels."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

from exactgame.numbers import Vector, brief, count_text, show

if TYPE_CHECKING:  # a linear program's report loads neither
    from exactgame.games.game import Game, Player
    from exactgame.learning.histories.history import History

T = TypeVar("T")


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


def profile_table(joint: Iterable[Vector], game: Game) -> Iterator[str]:
    """A line for each profile that is played."""
    played = {(r, c): w for r, row in enumerate(joint) for c, w in enumerate(row) if w}
    return weight_table(tuple(played.values()), [profile(pair, game) for pair in played])


def moves(indices: Iterable[int], labels: Sequence[str]) -> str:
    return ", ".join(labels[index] for index in indices)


def profile(pair: tuple[int, int], game: Game) -> str:
    return f"({game.row_labels[pair[0]]}, {game.column_labels[pair[1]]})"


def history(played: History, game: Game) -> str:
    return ", ".join(
        profile(pair, game) + (f" {show(length)} times" if length > 1 else "")
        for pair, length in played.runs
    )


def labels_of(game: Game, player: Player) -> tuple[str, ...]:
    return game.row_labels if player == "row" else game.column_labels


def rounds(count: int) -> str:
    """Always exact, since a verdict may turn on the last digit."""
    return "1 round" if count == 1 else f"{show(count)} rounds"


def plural(number: int, noun: str) -> str:
    return f"{count_text(number)} {noun}{'s' * (number != 1)}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def aligned(rows: Sequence[Sequence[str]], numbers: bool = False) -> Iterator[str]:
    """Cells in columns. A table of numbers is indented, with all but its names flush right."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    indent, justify = ("  ", str.rjust) if numbers else ("", str.ljust)
    for name, *cells in rows:
        padded = [name.ljust(widths[0]), *map(justify, cells, widths[1:])]
        yield (indent + "  ".join(padded)).rstrip()


def both_ends(
    items: Sequence[T], first: int, last: int, cells: Callable[[T], Sequence[str]]
) -> list[Sequence[str]]:
    """The cells of the first and the last items. Dots stand for several others."""
    if len(items) <= first + last + 1:
        return list(map(cells, items))
    dots = ["...", *[""] * (len(cells(items[0])) - 1)]
    return [*map(cells, items[:first]), dots, *map(cells, items[-last:])]


def value_between(lower: Fraction, upper: Fraction) -> str:
    if lower == upper:
        return f"The value of the game is {brief(lower)}."
    return (
        f"The value of the game lies from {brief(lower)} to {brief(upper)}, "
        f"a gap of {brief(upper - lower)}."
    )


def standing(equilibrium: bool, strict: bool) -> str:
    if not equilibrium:
        return "not an equilibrium"
    return "a strict equilibrium" if strict else "an equilibrium, but not a strict one"
