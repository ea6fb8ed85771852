"""Answers that depend on a parameter, piece by piece."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, TypeAlias, TypeVar, overload

import sympy

from exactgame.display.grid import Grid
from exactgame.errors import InputError
from exactgame.numbers import describe
from exactgame.records import Record
from exactgame.symbolic.parametric import conversion
from exactgame.symbolic.parametric.quotients import Quotients
from exactgame.symbolic.parametric.spans import AFTER, Span

Formulas: TypeAlias = tuple[Any, ...]


@dataclass(frozen=True)
class Profile:
    """A pair of strategies, and what each earns, for all numbers in a span."""

    span: Span
    row: Quotients
    column: Quotients
    payoffs: tuple[Quotients, ...]


@dataclass(frozen=True, repr=False)
class Piece(Record):
    """Its formulas are SymPy expressions in `symbol`, or numbers if the piece is a point."""

    symbol: Any
    span: Span
    profiles: tuple[Profile, ...]

    @cached_property
    def where(self) -> Any:
        """A SymPy interval, or a set of one number."""
        return conversion.as_set(self.span)

    def _formulas(self, vector: Quotients, span: Span) -> Formulas:
        written = conversion.formulas(vector, self.symbol, span.point)
        if span.point is None or span.point.degree <= 2:
            return written
        return tuple(f.xreplace({self.symbol: conversion.number(span.point)}) for f in written)


@dataclass(frozen=True, repr=False)
class ValuePiece(Piece):
    """For the numbers in `where`, the game has this `value`, and `row` and `column` are optimal.

    Where the strategies change their formulas and the value does not, their weights are Piecewise.
    """

    _shown: ClassVar[tuple[str, ...]] = ("where", "value", "row", "column")

    @cached_property
    def value(self) -> Any:
        widest = next((p for p in self.profiles if not p.span.point), self.profiles[0])
        return self._formulas(widest.payoffs[0], self.span)[0]

    @cached_property
    def row(self) -> Formulas:
        return self._joined([self._formulas(p.row, p.span) for p in self.profiles])

    @cached_property
    def column(self) -> Formulas:
        return self._joined([self._formulas(p.column, p.span) for p in self.profiles])

    def _joined(self, strategies: list[Formulas]) -> Formulas:
        if len(strategies) == 1:
            return strategies[0]
        # Unevaluated, since the range may be wider than the symbol's assumptions allow.
        until = [
            (sympy.Le if side == AFTER else sympy.Lt)(
                self.symbol, conversion.number(end), evaluate=False
            )
            for end, side in (profile.span.end for profile in self.profiles[:-1])
        ]
        return tuple(
            sympy.Piecewise(*zip(weights, [*until, True]), evaluate=False)
            if len(set(weights)) > 1
            else weights[0]
            for weights in zip(*strategies)
        )


@dataclass(frozen=True, repr=False)
class EquilibriumPiece(Piece):
    """For each number in `where`, the extreme `equilibria` (p, q) are these, and all differ.

    `payoffs` has the row and the column player's payoff in each.
    """

    _shown: ClassVar[tuple[str, ...]] = ("where", "equilibria")

    @cached_property
    def equilibria(self) -> tuple[tuple[Formulas, Formulas], ...]:
        return tuple(
            (self._formulas(p.row, p.span), self._formulas(p.column, p.span)) for p in self.profiles
        )

    @cached_property
    def payoffs(self) -> tuple[Formulas, ...]:
        return tuple(
            tuple(self._formulas(payoff, p.span)[0] for payoff in p.payoffs) for p in self.profiles
        )


P = TypeVar("P", bound=Piece)


@dataclass(frozen=True, repr=False)
class Pieces(Record, Sequence[P]):
    """A sequence of pieces that partition the range of `symbol`, from left to right."""

    symbol: Any
    pieces: tuple[P, ...]
    row_labels: tuple[str, ...]
    column_labels: tuple[str, ...]

    _shown: ClassVar[tuple[str, ...]] = ("symbol", "pieces")

    @overload
    def __getitem__(self, index: int) -> P: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[P, ...]: ...
    def __getitem__(self, index: int | slice) -> P | tuple[P, ...]:
        return self.pieces[index]

    def __len__(self) -> int:
        return len(self.pieces)

    def __iter__(self) -> Iterator[P]:
        return iter(self.pieces)

    @property
    def breakpoints(self) -> Formulas:
        """The numbers at which one piece meets another."""
        pairs = zip(self.pieces, self.pieces[1:])
        met = dict.fromkeys(a.span.end.number for a, b in pairs if a.span.end == b.span.start)
        return tuple(map(conversion.number, met))

    def at(self, number: Any) -> P:
        """The piece that holds the number, which may be algebraic."""
        exact = conversion.real(number, "number")
        for piece in self.pieces:
            if piece.span.holds(exact):
                return piece
        raise InputError.at("number", f"{describe(number)} is outside the range that was solved")

    @property
    def payoff_names(self) -> tuple[str, ...]:
        """What the `payoffs` of each profile are."""
        is_value = isinstance(self.pieces[0], ValuePiece)
        return ("Value",) if is_value else ("Row payoff", "Column payoff")

    def _caption(self) -> str:
        what = "The value" if isinstance(self.pieces[0], ValuePiece) else "The extreme equilibria"
        return f"{what} by {self.symbol}, with the strategies p and q"

    def _grid(self) -> Grid:
        profiles = [profile for piece in self.pieces for profile in piece.profiles]

        def row(i: int) -> list[Any]:
            p = profiles[i]
            is_new = not i or profiles[i - 1].span != p.span
            cells = [conversion.as_set(p.span) if is_new else None]
            for vector in (*p.payoffs, p.row, p.column):
                cells += conversion.formulas(vector, self.symbol, p.span.point)
            return cells

        headings = [str(self.symbol), *self.payoff_names]
        headings += [f"p({label})" for label in self.row_labels]
        headings += [f"q({label})" for label in self.column_labels]
        return Grid(len(profiles), row, None, headings)
