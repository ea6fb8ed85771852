"""What the conditions and terms of the vocabulary have in common.

Their arguments are terms, vectors (a `Tuple` of terms), matrices (a `Tuple` of rows) and words
(`Str`). SymPy rebuilds an expression from its arguments after a substitution, and that is when one
whose terms are all rational is handed to the numeric check.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Protocol

import sympy
from sympy.core.symbol import Str
from sympy.logic.boolalg import Boolean

from exactgame.prover.theorems import Syntax
from exactgame.symbolic.vocabulary.unknowns import is_finite, name_of


class Writer(Protocol):
    """Writes SymPy's expressions as docs/certificates/theorem.md specifies."""

    def term(self, expr: Any) -> Syntax: ...

    def vector(self, exprs: Sequence[Any]) -> Syntax: ...

    def matrix(self, rows: Sequence[Sequence[Any]]) -> Syntax: ...

    def formula(self, boolean: Any) -> Syntax: ...

    def bound(self, symbols: Sequence[Any], body: Any) -> tuple[list[str], Syntax]: ...


class _Applied:
    """An operator of the certificate, applied to arguments."""

    __slots__ = ()
    operator: ClassVar[str]
    args: tuple[Any, ...]

    def _written(self, writer: Writer) -> Syntax:
        return [self.operator, *(_syntax(argument, writer) for argument in self.args)]

    def _sympystr(self, printer: Any) -> str:
        return f"{self.operator}({', '.join(_text(each, printer) for each in self.args)})"

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        name = self.operator.replace("_", r"\_")
        listed = ", ".join(_latex(argument, printer) for argument in self.args)
        power = "" if exp is None else f"^{{{exp}}}"
        return rf"\operatorname{{{name}}}\left({listed}\right){power}"


class Condition(_Applied, Boolean):  # type: ignore[misc]
    """A formula of the vocabulary. Of rational arguments it is `sympy.true` or `sympy.false`.

    It is false of arguments that are not well formed, as when a denominator has become 0.
    """

    def __new__(cls, *given: Any) -> Any:
        arguments = sympy.Tuple(*given)
        if not is_finite(arguments, cls.operator):
            return sympy.false
        if (numbers := _rationals(arguments)) is None:
            return sympy.Basic.__new__(cls, *arguments)
        return sympy.true if cls.holds(numbers) else sympy.false

    @classmethod
    def holds(cls, arguments: tuple[Any, ...]) -> bool:
        """The numeric check, of fractions, words and tuples of them."""
        raise NotImplementedError

    def syntax(self, writer: Writer) -> Syntax:
        """The formula, as a certificate holds it."""
        return self._written(writer)

    def __bool__(self) -> bool:
        raise TypeError(f"{self} is neither true nor false yet; use .subs or eg.prove")

    @property
    def binary_symbols(self) -> set[Any]:
        return set()


class Defined(_Applied, sympy.Expr):  # type: ignore[misc]
    """A real number that its arguments determine. Of rational arguments it is a `Rational`."""

    is_commutative = True
    is_real = True
    is_number = False

    def __new__(cls, *given: Any) -> Any:
        arguments = sympy.Tuple(*given)
        if not is_finite(arguments, cls.operator):
            return sympy.nan
        if (numbers := _rationals(arguments)) is None:
            return sympy.Expr.__new__(cls, *arguments)
        return sympy.Rational(*cls.computed(numbers).as_integer_ratio())

    @classmethod
    def computed(cls, arguments: tuple[Any, ...]) -> Fraction:
        """The exact number, of tuples of fractions."""
        raise NotImplementedError

    def definition(self, writer: Writer) -> Syntax:
        """The definition of a name for it, as `where` holds it."""
        return self._written(writer)


class _NotRational(Exception):
    """A term is no rational number."""


def _rationals(arguments: Iterable[Any]) -> tuple[Any, ...] | None:
    """The arguments as fractions, text and tuples. None if a term is no rational number."""

    def converted(argument: Any) -> Any:
        if isinstance(argument, Str):
            return argument.name
        if isinstance(argument, sympy.Tuple):
            return tuple(map(converted, argument))
        if not argument.is_Rational:
            raise _NotRational
        return Fraction(int(argument.p), int(argument.q))

    try:
        return tuple(map(converted, arguments))
    except _NotRational:
        return None


def _syntax(argument: Any, writer: Writer) -> Syntax:
    if isinstance(argument, Str):
        return argument.name
    if not isinstance(argument, sympy.Tuple):
        return writer.term(argument)
    if isinstance(argument[0], Str):
        return [_syntax(part, writer) for part in argument]
    if isinstance(argument[0], sympy.Tuple):
        return writer.matrix([list(row) for row in argument])
    return writer.vector(list(argument))


def _text(argument: Any, printer: Any) -> str:
    if isinstance(argument, Str):
        return str(argument.name)
    if not isinstance(argument, sympy.Tuple):
        return str(printer._print(argument))
    parts = [_text(part, printer) for part in argument]
    if isinstance(argument[0], Str):
        return f"{parts[0]}({', '.join(parts[1:])})"
    return name_of(argument) or f"[{', '.join(parts)}]"


def _latex(argument: Any, printer: Any) -> str:
    if isinstance(argument, Str):
        return r"\text{" + str(argument.name).replace("_", r"\_") + "}"
    if not isinstance(argument, sympy.Tuple):
        return str(printer._print(argument))
    if name := name_of(argument):
        return str(printer._print(sympy.Symbol(name)))
    parts = [_latex(part, printer) for part in argument]
    head = parts.pop(0) if isinstance(argument[0], Str) else ""
    return rf"{head}\left({', '.join(parts)}\right)"
