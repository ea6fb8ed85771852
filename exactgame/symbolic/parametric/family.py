"""A game with a parameter, checked and turned into polynomials."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

import sympy

from exactgame.display.escaping import visible
from exactgame.errors import InputError
from exactgame.numbers import describe
from exactgame.symbolic.parametric import conversion
from exactgame.symbolic.parametric.quotients import Quotients, dot
from exactgame.symbolic.parametric.reals import Polynomial, roots
from exactgame.symbolic.parametric.spans import Span
from exactgame.symbolic.vocabulary.game import Game, as_game


@dataclass(frozen=True)
class Table:
    """One player's payoffs, indexed by own strategy first, over a common denominator."""

    rows: list[list[Polynomial]]
    denominator: Polynomial

    def on(self, span: Span) -> "Table":
        """The same payoffs, with a denominator that is positive on a span that has no pole."""
        if span.sample().sign(self.denominator) > 0:
            return self
        return Table([[-entry for entry in row] for row in self.rows], -self.denominator)

    def transposed(self) -> "Table":
        return Table(list(map(list, zip(*self.rows))), self.denominator)

    def payoff(self, own: Quotients, opposing: Quotients) -> Quotients:
        total = dot(own.numerators, [dot(row, opposing.numerators) for row in self.rows])
        return Quotients.of([total], own.denominator * opposing.denominator * self.denominator)


@dataclass(frozen=True)
class Family:
    """The games for all values of `symbol` in the `spans`, which are connected and apart."""

    game: Game
    symbol: Any
    spans: list[Span]
    row: Table
    column: Table

    @property
    def is_constant_sum(self) -> bool:
        """Whether all cells have the same sum, which may depend on the symbol."""
        row, column = self.row, self.column.transposed()
        first, *others = (
            a * column.denominator + b * row.denominator
            for lines in zip(row.rows, column.rows)
            for a, b in zip(*lines)
        )
        return all(total == first for total in others)


def family(game: Any, over: Any, most: int) -> Family:
    """`most` is the limit on the number of cells."""
    game = as_game(game)
    if game.shape[0] * game.shape[1] > most:
        raise InputError.at(
            "game",
            "a {}x{} game is past the limit of {:,} cells for a parameter".format(
                *game.shape, most
            ),
            "solve it at single values",
        )
    symbol = _symbol(game)
    spans = conversion.spans(_range(symbol) if over is None else over)
    A, B = (_table(game, name, symbol, spans) for name in "AB")
    return Family(game, symbol, spans, A, B.transposed())


def _place(game: Game, name: str, i: int, j: int) -> str:
    return f"{name}[{i}][{j}] ({visible(game.row_labels[i])}, {visible(game.column_labels[j])})"


def _symbol(game: Game) -> Any:
    first = None
    for name in "AB":
        for k, payoff in enumerate(getattr(game, name)):
            for symbol in sympy.ordered(payoff.free_symbols):
                first = symbol if first is None else first
                if symbol != first:
                    raise InputError.at(
                        _place(game, name, *divmod(k, game.shape[1])),
                        f"{symbol} is a second symbol, beside {first}",
                        "give a number for all but one",
                    )
    return sympy.Symbol("t", real=True) if first is None else first


def _range(symbol: Any) -> Any:
    low = 0 if symbol.is_nonnegative else -sympy.oo
    high = 0 if symbol.is_nonpositive else sympy.oo
    whole = sympy.Interval(low, high)
    return whole - sympy.FiniteSet(0) if symbol.is_zero is False else whole


def _table(game: Game, name: str, symbol: Any, spans: list[Span]) -> Table:
    height, width = game.shape
    cells = []
    for k, payoff in enumerate(getattr(game, name)):
        place = _place(game, name, *divmod(k, width))
        divisors: list[Polynomial] = []
        cells.append(conversion.rational_function(payoff, place, divisors))
        for pole in (root for divisor in divisors for root in roots(divisor)):
            if any(span.holds(pole) for span in spans):
                raise InputError.at(
                    place,
                    f"{describe(str(payoff))} is undefined at {symbol} = {conversion.number(pole)}",
                    "leave that value out of the range (over)",
                )

    def multiple(a: Polynomial, b: Polynomial) -> Polynomial:
        conversion.require_small(least := a * b // a.gcd(b), place=f"{name}'s common denominator")
        return least

    common = reduce(multiple, (cell.denominator for cell in cells))
    entries = [cell.numerators[0] * (common // cell.denominator) for cell in cells]
    return Table([entries[i * width : (i + 1) * width] for i in range(height)], common)
