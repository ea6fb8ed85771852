"""Formulas that bind unknowns."""

from collections.abc import Iterator
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from exactgame.errors import InputError
from exactgame.numbers import describe
from exactgame.prover.theorems import Syntax
from exactgame.symbolic.vocabulary.base import Condition, Writer
from exactgame.symbolic.vocabulary.unknowns import is_finite


def exists(unknowns: Any, body: Any) -> Any:
    """The body holds for some real values of the unknowns: symbols, vectors or matrices.

    `.subs` leaves them alone, so it takes `eg.prove` to decide a formula that still has them.
    """
    return Exists(*_read(unknowns, body))


def forall(unknowns: Any, body: Any) -> Any:
    """The body holds for all real values of the unknowns, which are given as to `exists`."""
    return ForAll(*_read(unknowns, body))


def _read(unknowns: Any, body: Any) -> tuple[Any, Any]:
    if not isinstance(body, bool | Boolean) or isinstance(body, sympy.Symbol):
        raise InputError.at(
            "body", f"expected a formula, got {describe(body)}", "join several with sympy.And"
        )
    return sympy.Tuple(*dict.fromkeys(_symbols(unknowns))), body


def _symbols(given: Any) -> Iterator[Any]:
    if isinstance(given, list | tuple | sympy.Tuple | sympy.MatrixBase):
        for part in given:
            yield from _symbols(part)
    elif isinstance(given, sympy.Symbol) and given.is_real:
        yield given
    else:
        raise InputError.at("unknowns", f"{describe(given)} is no real symbol", "use sym.unknowns")


class _Quantified(Condition):
    """Its arguments are the bound symbols and the body."""

    def __new__(cls, *given: Any) -> Any:
        bound, body = sympy.Tuple(*given)
        is_finite(body, cls.operator)  # refuses floats
        if body.free_symbols.isdisjoint(bound):
            return body
        return sympy.Basic.__new__(cls, bound, body)

    @property
    def bound_symbols(self) -> list[Any]:
        return list(self.args[0])

    @property
    def free_symbols(self) -> set[Any]:
        return set(self.args[1].free_symbols) - set(self.args[0])

    def syntax(self, writer: Writer) -> Syntax:
        return [self.operator, *writer.bound(self.bound_symbols, self.args[1])]

    def _eval_subs(self, old: Any, new: Any) -> Any:
        if not old.free_symbols.isdisjoint(self.bound_symbols):
            return self
        bound, body = self._apart_from(new.free_symbols)
        return self.func(bound, body._subs(old, new))

    def _xreplace(self, rule: Any) -> tuple[Any, bool]:
        if self in rule:
            return rule[self], True
        free = {
            old: new
            for old, new in rule.items()
            if getattr(old, "free_symbols", set()).isdisjoint(self.bound_symbols)
        }
        bound, body = self._apart_from(sympy.Tuple(*free.values()).free_symbols)
        body, changed = body._xreplace(free)
        return (self.func(bound, body), True) if changed else (self, False)

    def _apart_from(self, incoming: set[Any]) -> tuple[Any, Any]:
        """The arguments, renamed so that no incoming symbol is captured."""
        captured = incoming.intersection(self.bound_symbols)
        fresh = {symbol: sympy.Dummy(symbol.name, **symbol.assumptions0) for symbol in captured}
        bound, body = (argument.xreplace(fresh) for argument in self.args)
        return bound, body


class Exists(_Quantified):
    operator = "exists"


class ForAll(_Quantified):
    operator = "forall"
