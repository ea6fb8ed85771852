"""Spaces of potential, symmetric and non-degenerate games.

A listing keeps the games that pass the test of the class. A draw is built to be in the class, so
none is discarded and it shrinks within the class.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from exactgame.games.classes.nondegenerate import check_nondegenerate
from exactgame.games.classes.potential import check_potential
from exactgame.games.game import Game
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, flag
from exactgame.spaces.choosers import Chooser
from exactgame.spaces.settings import draw_size, kept, numbers_text, read_numbers, read_span
from exactgame.spaces.space import Known, Source, Space, box, space_of
from exactgame.spaces.tables import SIDE, VALUES, ZERO_SUM, Tables, games


def potential_games(
    rows: Any = SIDE, columns: Any = SIDE, values: Any = VALUES, *, ordinal: bool = False
) -> Space:
    """Games with an exact or an `ordinal` potential, and payoffs among `values`.

    In a drawn game with an exact potential, each payoff is a sum of two of the values.
    """
    return space_of(
        _potential_games,
        rows=rows,
        columns=columns,
        values=values,
        ordinal=ordinal,
        drawn=box(False, True),
    )


def _potential_games(rows: Any, columns: Any, values: Any, ordinal: Any, drawn: bool) -> Source:
    tables, numbers = Tables(rows, columns, False), read_numbers(values, "values")
    kind = "ordinal" if flag(ordinal, "ordinal") else "exact"
    payoffs = "payoffs that are sums of two numbers" if drawn and not ordinal else "payoffs"
    text = tables.text(f"{kind} potential games", f"with {payoffs} in {numbers_text(numbers)}")
    return Source(partial(_build_potential, tables, numbers, ordinal), text)


def _build_potential(
    tables: Tables, values: Vector, ordinal: bool, choose: Chooser, known: Known
) -> Game:
    A, B, *rest = tables.fill(choose, tables.shape(choose), 2 + choose.drawing, values)
    if not choose.drawing:
        game = Game(A, B)
        choose.listed_only_if(check_potential(game, ordinal=ordinal).holds)
        return game
    potential = rest[0]
    if not ordinal:
        # A term that depends only on the other's move changes nobody's gains.
        return Game(
            [[p + u for p, u in zip(line, A[0])] for line in potential],
            [[p + own[0] for p in line] for line, own in zip(potential, B)],
        )
    if check_potential(game := Game(A, B), ordinal=True):
        return game
    ranked = partial(_ranked_like, values)
    columns = map(ranked, zip(*potential), zip(*A))
    return Game(list(zip(*columns)), list(map(ranked, potential, B)))


def _ranked_like(values: Vector, potential: Sequence[Fraction], payoffs: Vector) -> Vector:
    """The payoffs, with other values if they are too few, in the order of the potential."""
    levels = sorted(set(potential))
    distinct = list(dict.fromkeys(payoffs + values[: len(levels)]))[: len(levels)]
    payoff = dict(zip(levels, sorted(distinct)))
    return tuple(payoff[level] for level in potential)


def symmetric_games(size: Any = SIDE, values: Any = VALUES) -> Space:
    """Games in which B is the transpose of A, with payoffs among `values`."""
    return space_of(_symmetric_games, size=size, values=values)


def _symmetric_games(size: Any, values: Any) -> Source:
    span, numbers = read_span(size, "size"), read_numbers(values, "values")
    text = f"symmetric games of {span} moves with payoffs in {numbers_text(numbers)}"
    return Source(partial(_build_symmetric, Tables(span, span, False), numbers), text)


def _build_symmetric(tables: Tables, values: Vector, choose: Chooser, known: Known) -> Game:
    span = tables.rows
    size = draw_size(choose, span) if choose.drawing else choose.between(*span)
    moves = kept(choose, size, span.least)
    A = Tables(size, size, False).fill(choose, (size, size), 1, values)[0]
    return Game([[A[a][b] for b in moves] for a in moves], symmetric=True)


def nondegenerate_games(
    rows: Any = SIDE, columns: Any = SIDE, values: Any = None, *, zero_sum: Any = ZERO_SUM
) -> Space:
    """The non-degenerate ones of `games`. A draw that would be degenerate is perturbed."""
    every = games(rows, columns, values, zero_sum=zero_sum)
    listed, drawn = (
        replace(source, build=partial(_build_nondegenerate, source), text=f"{source.text}, {how}")
        for source, how in (
            (every.listed, "if non-degenerate"),
            (every.drawn, "perturbed if degenerate"),
        )
    )
    return Space(listed, drawn)


def _build_nondegenerate(every: Source, choose: Chooser, known: Known) -> Game:
    """Add Hilbert's matrix over 1, 2, 3, ...

    Degeneracy makes a minor vanish that is bordered by ones. No such minor of Hilbert's matrix
    does, so only finitely many multiples fail.
    """
    game: Game = every.build(choose, known)
    A, B, divisor = game.A, game.B, 0
    while not check_nondegenerate(game):
        choose.listed_only_if(False)
        divisor += 1
        game = Game(_perturbed(A, divisor), _perturbed(B, -divisor))
    return game


def _perturbed(payoffs: Matrix, divisor: int) -> list[list[Fraction]]:
    return [
        [u + Fraction(1, divisor * (a + b + 1)) for b, u in enumerate(row)]
        for a, row in enumerate(payoffs)
    ]
