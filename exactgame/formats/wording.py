"""Games, strategies and histories in words, with the user's labels."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

from exactgame.display.labelling import played
from exactgame.numbers import Vector, brief, count_text, is_long, readable, show

if TYPE_CHECKING:  # a linear program's report loads neither
    from exactgame.games.game import Game, Player
    from exactgame.learning.histories.history import History

T = TypeVar("T")

_SCREEN_WIDTH = 80
_FEW_LINES = 8  # two such lists, with their headings, fit a screen


def heading(title: str, game: Game) -> Iterator[str]:
    if title:
        yield title
    total = game.constant_sum
    kind = "general-sum" if total is None else "constant-sum" if total else "zero-sum"
    paid = f" (the payoffs add up to {readable(total)})" if total else ""
    yield f"A {game.shape[0]}x{game.shape[1]} {kind} game{paid}."


def mixture(weights: Vector, labels: Sequence[str]) -> str:
    """For example "1/3 Up + 2/3 Down"."""
    return " + ".join(
        label if weight == 1 else f"{readable(weight)} {label}"
        for label, weight in played(zip(labels, weights))
    )


def weight_table(weights: Vector, labels: Sequence[str]) -> Iterator[str]:
    """The strategies that are played. Many rounded weights run down several columns."""
    lines = amount_table(played(zip(labels, weights)))
    if len(lines) <= _FEW_LINES or not any(map(is_long, weights)):
        return iter(lines)
    width = max(map(len, lines)) + 2
    height = math.ceil(len(lines) / max(_SCREEN_WIDTH // width, 1))
    return ("".join(x.ljust(width) for x in lines[k::height]).rstrip() for k in range(height))


def amount_table(amounts: Sequence[tuple[str, Fraction]]) -> list[str]:
    """A line for each name and its number."""
    width = max(len(name) for name, _ in amounts)
    return [f"  {name:{width}}  {readable(amount)}" for name, amount in amounts]


def profile_table(joint: Iterable[Vector], game: Game) -> Iterator[str]:
    """A line for each profile that is played."""
    used = {(r, c): w for r, row in enumerate(joint) for c, w in enumerate(row) if w}
    return weight_table(tuple(used.values()), [profile(pair, game) for pair in used])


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
