"""What the prover is asked: equations and inequalities between real SymPy expressions.

SymPy's own relations turn into True or False on construction, by rules that are not ours, so a
statement keeps its two sides apart.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal, Self, TypeAlias

from exactgame.display.escaping import visible
from exactgame.errors import InputError
from exactgame.numbers import numeral
from exactgame.records import Record

Expression: TypeAlias = Any  # SymPy has no type annotations
Signs: TypeAlias = frozenset[int]  # the signs, of -1, 0 and 1, that a quantity may have

ZERO, POSITIVE, NEGATIVE = frozenset({0}), frozenset({1}), frozenset({-1})
NONNEGATIVE, NONPOSITIVE, ANY = ZERO | POSITIVE, ZERO | NEGATIVE, frozenset({-1, 0, 1})

# Why a proof may say less than it seems to. Its scope keeps these words, however it is reworded.
UNMET = "no point was found that meets the premise"
EVALUATED = "SymPy had reduced a statement to True, as it also does if a premise is false"
CAVEATS = (UNMET, EVALUATED)


@dataclass(frozen=True, repr=False)
class Statement(Record):
    """`left relation right`, wherever the symbols' signs and the hypotheses allow."""

    left: Expression
    relation: Literal["=", "<=", "<"]
    right: Expression
    hypotheses: tuple["Statement", ...] = ()
    lemmas: tuple[tuple[Expression, "Statement"], ...] = ()
    path: tuple[Expression, Expression] | None = None

    @property
    def gap(self) -> Expression:
        return self.right - self.left

    @property
    def allowed(self) -> Signs:
        """The signs of the gap under which the statement holds."""
        return {"=": ZERO, "<=": NONNEGATIVE, "<": POSITIVE}[self.relation]

    @property
    def symbols(self) -> tuple[Expression, ...]:
        """Those of the two sides and of the hypotheses, by name."""
        sides = (side for part in (self, *self.hypotheses) for side in (part.left, part.right))
        return tuple(sorted(set().union(*(side.free_symbols for side in sides)), key=str))

    def given(self, *hypotheses: "Statement") -> Self:
        """The statement under further inequalities."""
        if any(statement(h, "given").relation == "=" for h in hypotheses):
            raise InputError.at(
                "given", "a hypothesis is an inequality", "substitute an equation instead"
            )
        if any(h.hypotheses for h in hypotheses):
            raise InputError.at(
                "given", "a hypothesis has none of its own", "list them side by side"
            )
        return replace(self, hypotheses=self.hypotheses + hypotheses)

    def using(self, lemma: "Statement", times: Any = 1) -> Self:
        """A hint: take this multiple of a lemma's gap off the gap. The lemma is proved too."""
        hint = expression(times, "times"), statement(lemma, "using")
        return replace(self, lemmas=(*self.lemmas, hint))

    def along(self, variable: Expression, start: Any) -> Self:
        """A hint: the gap only grows as the variable moves away from `start`."""
        base = expression(start, "start")
        if not expression(variable, "along").is_Symbol or base.has(variable):
            raise InputError.at(
                "along", "expected a symbol, and a start that does not depend on it"
            )
        return replace(self, path=(variable, base))

    def __bool__(self) -> bool:
        raise InputError("a statement is neither true nor false until it is passed to prove")

    def __str__(self) -> str:
        conclusion = visible(f"{text(self.left)} {self.relation} {text(self.right)}")
        if not self.hypotheses:
            return conclusion
        return f"{conclusion} given {' and '.join(map(str, self.hypotheses))}"

    def _sentence(self) -> str:
        return str(self)

    def _parts(self) -> dict[str, Any]:
        """The sentence says it all."""
        return {}

    def _written(self, write: Callable[[object], str]) -> str:
        return repr(self)


def equal(left: Any, right: Any) -> Statement:
    """The statement left = right."""
    return Statement(expression(left, "left"), "=", expression(right, "right"))


def at_most(left: Any, right: Any) -> Statement:
    """The statement left <= right."""
    return Statement(expression(left, "left"), "<=", expression(right, "right"))


def less(left: Any, right: Any) -> Statement:
    """The statement left < right."""
    return Statement(expression(left, "left"), "<", expression(right, "right"))


def statement(value: Any, place: str) -> Statement:
    if not isinstance(value, Statement):
        raise InputError.at(
            place,
            f"expected a statement made by equal, at_most or less, not {type(value).__name__}",
        )
    return value


def expression(value: Any, place: str) -> Expression:
    """An exact, real expression. Text is refused, because SymPy would run it as code."""
    import sympy

    if type(value) is int or isinstance(value, Fraction):
        return sympy.Rational(value.numerator, value.denominator)
    if not isinstance(value, sympy.Expr):
        raise InputError.at(
            place,
            f"expected a SymPy expression, an integer or a Fraction, not {type(value).__name__}",
        )
    if value.has(sympy.Float):
        raise InputError.at(place, "a float is not exact", "write it with sympy.Rational")
    for symbol in sorted(value.atoms(sympy.Symbol), key=str):
        require_real(symbol, place)
    return value


def require_real(symbol: Expression, place: str) -> None:
    if not symbol.is_Symbol or symbol.is_Indexed:
        raise InputError.at(place, f"{symbol} is no plain symbol", "use symbolic.unknowns")
    if not symbol.is_real:
        raise InputError.at(
            place, f"declare {str(symbol)!r} with real=True, nonnegative=True or positive=True"
        )


def fits(value: Fraction, symbol: Expression) -> bool:
    """Whether the value meets all that was declared of the symbol."""
    import sympy

    number = sympy.Rational(value.numerator, value.denominator)
    return all(getattr(number, f"is_{key}") == holds for key, holds in symbol.assumptions0.items())


def text(value: Expression) -> str:
    """As SymPy prints it, but for numbers of any length."""
    from sympy.printing.str import StrPrinter

    printer = StrPrinter()
    printer._print_Integer = printer._print_Rational = lambda r: numeral(Fraction(r.p, r.q))
    return str(printer.doprint(value))


def declared_signs(symbol: Expression) -> Signs:
    possible = {-1: symbol.is_negative, 0: symbol.is_zero, 1: symbol.is_positive}
    return frozenset(sign for sign, answer in possible.items() if answer is not False)
