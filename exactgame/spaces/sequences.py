"""Spaces of profiles, histories and gains. Sequences are drawn as runs of equal rounds."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import ceil
from typing import Any

from exactgame.errors import InputError
from exactgame.learning.histories.history import History, Profile
from exactgame.learning.rules.pair import Order, Pair, read_order
from exactgame.numbers import Vector, flag
from exactgame.spaces.choosers import Chooser
from exactgame.spaces.settings import (
    Span,
    draw_size,
    game_named,
    kept,
    numbers_text,
    palette,
    read_name,
    read_numbers,
    read_span,
)
from exactgame.spaces.space import Known, Source, Space, box, space_of

_ROUNDS = box((0, 2), (0, 10))
_EXPERTS, _GAIN_ROUNDS = box(2, (1, 4)), box((1, 3), (1, 24))
_GAINS = box(range(3), range(21))

# How many runs a draw has. What goes wrong in a sequence mostly needs a habit and then a change,
# which independent rounds almost never give. None leaves every round free.
_RUNS = (1, 2, 2, 2, 3, 4, None, None)


def _rounds_text(rounds: Span) -> str:
    return "1 round" if rounds.least == rounds.most == 1 else f"{rounds} rounds"


def _run_lengths(choose: Chooser, rounds: Span) -> Iterator[int]:
    runs = choose.among(_RUNS) if choose.drawing else None
    if runs is None or runs > rounds.most:
        yield from [1] * choose.between(*rounds)
        return
    # Only a single run may be empty, which makes the empty sequence the simplest draw.
    shortest = max(ceil(rounds.least / runs), int(runs > 1))
    left = rounds.most
    for _ in range(runs):
        length = min(choose.between(shortest, max(shortest, rounds.most // runs)), left)
        left -= length
        if length:
            yield length


def profiles(game: str = "game") -> Space:
    """The pairs (row, column) of pure strategies of the game."""
    source = Source(
        partial(_build_profile, read_name(game, "game")), f"profiles of {game}", (game,)
    )
    return Space(source, source)


def _build_profile(game: str, choose: Chooser, known: Known) -> Profile:
    rows, columns = game_named(known, game).shape
    return choose.below(rows), choose.below(columns)


def histories(
    rounds: Any = _ROUNDS,
    *,
    compatible: bool = False,
    game: str = "game",
    row: str = "row",
    column: str = "column",
    order: Order = "simultaneous",
) -> Space:
    """Histories of the game, shortest first: all, or those `compatible` with the two learners."""
    if read_order(order) != "simultaneous" and not compatible:
        raise InputError.at("order", "it bears only on compatible histories", "add compatible=True")
    names = [read_name(game, "game")]
    if flag(compatible, "compatible"):
        names += [read_name(row, "row"), read_name(column, "column")]
    return space_of(_histories, rounds=rounds, names=tuple(names), order=order)


def _histories(rounds: Any, names: tuple[str, ...], order: Order) -> Source:
    span = read_span(rounds, "rounds", 0)
    text = f"histories of {names[0]} of {_rounds_text(span)}"
    if names[1:]:
        text += f" compatible with {names[1]} and {names[2]}"
    build = partial(_build_history, span, names)
    if order != "simultaneous":  # checkpoints hash the arguments, so the default adds none
        text += f" in {order} order"
        build = partial(build, order=order)
    return Source(build, text, names)


def _build_history(
    rounds: Span,
    names: tuple[str, ...],
    choose: Chooser,
    known: Known,
    order: Order = "simultaneous",
) -> History:
    game = game_named(known, names[0])
    played: list[Profile] = []

    def options() -> list[Profile]:
        key = (names, order, tuple(played) if names[1:] else ())
        if key not in choose.memo:
            if names[1:]:
                pair = Pair(game, known[names[1]], known[names[2]], order)
                choose.memo[key] = pair.profiles_after(History(played))
            else:
                choose.memo[key] = list(product(*map(range, game.shape)))
        found: list[Profile] = choose.memo[key]
        return found

    for length in _run_lengths(choose, rounds):
        for repeat in range(length):
            playable = options()
            stays = repeat and played[-1] in playable
            played.append(played[-1] if stays else choose.among(playable))
    return History(played)


def gains(experts: Any = _EXPERTS, rounds: Any = _GAIN_ROUNDS, values: Any = _GAINS) -> Space:
    """Tables `gains[round][expert]` with entries among `values`."""
    return space_of(_gains, experts=experts, rounds=rounds, values=values)


def _gains(experts: Any, rounds: Any, values: Any) -> Source:
    width, length = read_span(experts, "experts"), read_span(rounds, "rounds")
    numbers = read_numbers(values, "values")
    text = f"gains in {numbers_text(numbers)} of {width} experts over {_rounds_text(length)}"
    return Source(partial(_build_gains, width, length, numbers), text)


def _build_gains(
    experts: Span, rounds: Span, values: Vector, choose: Chooser, known: Known
) -> tuple[Vector, ...]:
    width = draw_size(choose, experts) if choose.drawing else choose.between(*experts)
    columns = kept(choose, width, experts.least)
    has_winners = choose.sometimes(2) and len(values) > 1
    table: list[Vector] = []
    for length in _run_lengths(choose, rounds):
        # Each drawn run has a scale of its own, so that small gains may precede large ones.
        used = palette(choose, len(values)) if choose.drawing else len(values)
        if has_winners:  # one expert stands out in each run, which moves the weights fastest
            indices = [0] * width
            indices[choose.below(width)] = choose.between(1, used - 1)
        else:
            indices = choose.many(width, used)
        table += [tuple([values[indices[c]] for c in columns])] * length
    return tuple(table)
