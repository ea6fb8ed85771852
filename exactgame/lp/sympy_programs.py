"""Linear programs in SymPy's symbols and relations."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

import sympy

from exactgame.certificates import Json
from exactgame.errors import InputError, OutOfTime
from exactgame.frozen import FrozenDict
from exactgame.lp.program import Bound, Program
from exactgame.lp.results import Optimal, ProgramOutcome
from exactgame.lp.solve import solve_lp
from exactgame.numbers import (
    Floats,
    Vector,
    brief,
    describe,
    rational,
    readable,
    sequence,
)
from exactgame.records import Record, abridged

if TYPE_CHECKING:
    from exactgame.display.grid import AxisLabels

# The coefficient of each symbol, and under None the constant term.
Form: TypeAlias = defaultdict[Any, Fraction]


@dataclass(frozen=True, repr=False)
class SymbolicOutcome(Record):
    """The `outcome` of a program whose columns are `symbols` and whose rows are the relations.

    It unpacks as SymPy's answer does, into `value` and `point`; without an optimum, unpacking
    raises what SymPy raises.
    """

    symbols: tuple[Any, ...]
    outcome: ProgramOutcome

    @property
    def status(self) -> str:
        return self.outcome.status

    @property
    def objective(self) -> Fraction | None:
        return self.outcome.objective

    @property
    def x(self) -> Vector | None:
        return self.outcome.x

    @property
    def duals(self) -> Vector | None:
        """For each relation, the rate at which the optimum grows with its right-hand side."""
        return self.outcome.duals if isinstance(self.outcome, Optimal) else None

    @property
    def reduced_costs(self) -> Vector | None:
        return self.outcome.reduced_costs if isinstance(self.outcome, Optimal) else None

    @property
    def certificate(self) -> Json | None:
        return self.outcome.certificate

    @property
    def value(self) -> Any:
        """The optimum as a SymPy Rational, or None."""
        return None if self.objective is None else sympy.Rational(self.objective)

    @property
    def point(self) -> dict[Any, Any] | None:
        """An optimal point as SymPy Rationals by symbol, or None."""
        return (
            None if self.x is None else FrozenDict(zip(self.symbols, map(sympy.Rational, self.x)))
        )

    def __iter__(self) -> Iterator[Any]:
        if self.status == "optimal":
            return iter((self.value, self.point))
        from sympy.solvers.simplex import InfeasibleLPError, UnboundedLPError

        errors = {"infeasible": InfeasibleLPError, "unbounded": UnboundedLPError}
        raise errors.get(self.status, OutOfTime)(f"no optimum: the program is {self.status}")

    def _sentence(self) -> str:
        if not isinstance(self.outcome, Optimal):
            return self.outcome._sentence()
        assigned = (f"{s} = {brief(v)}" for s, v in zip(self.symbols, self.outcome.x))
        values = abridged(assigned, len(self.symbols))
        return f"optimal: objective {readable(self.outcome.objective)} at {values or 'any point'}"

    def _parts(self) -> dict[str, Any]:
        return self.outcome._parts()

    def _labels(self) -> "AxisLabels":
        return None, [str(symbol) for symbol in self.symbols]


def lpmin(f: Any, constr: Any, *, floats: Floats = None, time_limit: Any = None) -> SymbolicOutcome:
    """Minimise the linear expression f under linear relations made with `<=`, `>=` and `Eq`.

    A symbol is free, unless it was declared `nonnegative` or `nonpositive`.

    >>> x, y = sympy.symbols("x y")
    >>> lpmin(x, [2*x - 3*y >= -1, sympy.Eq(x + 3*y, 2)])
    <optimal: objective 1/3 at x = 1/3, y = 5/9>
    >>> lpmin(x, [x > 0])
    Traceback (most recent call last):
    exactgame.errors.InputError: relations[0], x > 0: is strict; use <= or >=
    """
    return _solve(f, constr, False, floats, time_limit)


def lpmax(f: Any, constr: Any, *, floats: Floats = None, time_limit: Any = None) -> SymbolicOutcome:
    """As `lpmin`, for the maximum."""
    return _solve(f, constr, True, floats, time_limit)


def _solve(
    objective: Any, relations: Any, maximise: bool, floats: Floats, time_limit: Any
) -> SymbolicOutcome:
    if isinstance(objective, sympy.MatrixBase) and objective.shape == (1, 1):
        objective = objective[0]
    try:
        costs = _form(objective, floats)
    except InputError as error:
        raise InputError(f"the objective, {_printed(objective)}: {error}") from None
    constant = costs.pop(None, 0)
    forms, row_lower, row_upper = [], [], []
    for i, relation in enumerate(_listed(relations)):
        try:
            form, low, high = _row(relation, floats)
        except InputError as error:
            raise InputError(f"relations[{i}], {_printed(relation)}: {error}") from None
        forms.append(form)
        row_lower.append(low)
        row_upper.append(high)

    symbols = tuple(sorted(set(costs).union(*forms), key=sympy.default_sort_key))
    for symbol in symbols:
        _check_assumptions(symbol)
    column = {symbol: j for j, symbol in enumerate(symbols)}
    names = list(map(str, symbols))
    program = Program(
        objective=[costs[symbol] for symbol in symbols],
        rows=[{column[symbol]: entry for symbol, entry in form.items()} for form in forms],
        row_lower=row_lower,
        row_upper=row_upper,
        # SymPy turns `x >= 0` into True for a nonnegative x, so the assumption must stand for it.
        lower=[0 if symbol.is_extended_nonnegative else None for symbol in symbols],
        upper=[0 if symbol.is_extended_nonpositive else None for symbol in symbols],
        maximise=maximise,
        constant=constant,
        column_names=names if len(set(names)) == len(names) else None,
    )
    return SymbolicOutcome(symbols, solve_lp(program, time_limit=time_limit))


def _listed(relations: Any) -> list[Any]:
    if isinstance(relations, sympy.logic.boolalg.Boolean):
        return [relations]
    if isinstance(relations, Set):
        return sorted(relations, key=_printed)
    return list(sequence(relations, "relations"))


def _row(relation: Any, floats: Floats) -> tuple[Form, Bound, Bound]:
    """A form without a constant term, and its bounds."""
    if relation is sympy.true:
        return defaultdict(Fraction), None, None
    if relation is sympy.false:
        return defaultdict(Fraction), 1, None
    if isinstance(relation, bool):
        raise InputError(
            "Python's == and != compare expressions as they are written",
            "write Eq(a, b), or sympy.true or sympy.false for a relation that is already decided",
        )
    if isinstance(relation, sympy.Lt | sympy.Gt):
        raise InputError("is strict", "use <= or >=")
    if not isinstance(relation, sympy.Le | sympy.Ge | sympy.Eq):
        raise InputError("is not a linear relation", "make each one with <=, >= or Eq(a, b)")
    # The sides are subtracted here, since SymPy would round their floats.
    form = _form(relation.lhs, floats)
    _add(form, _form(relation.rhs, floats), Fraction(-1))
    side = -form.pop(None, 0)
    low = None if isinstance(relation, sympy.Le) else side
    return form, low, None if isinstance(relation, sympy.Ge) else side


def _form(expression: Any, floats: Floats) -> Form:
    form: Form = defaultdict(Fraction)
    if isinstance(expression, str):
        raise InputError("is text", "build the expression from SymPy symbols")
    if not isinstance(expression, sympy.Basic) or expression.is_Rational or expression.is_Float:
        form[None] = rational(expression, "a number", floats)
    elif _is_variable(expression):
        form[expression] = Fraction(1)
    elif expression.is_Add:
        for term in expression.args:
            _add(form, _form(term, floats), Fraction(1))
    elif expression.is_Mul:
        factor, variable = Fraction(1), None
        for part in (_form(argument, floats) for argument in expression.args):
            if part.keys() <= {None}:
                factor *= part[None]
            elif variable is None:
                variable = part
            else:
                raise InputError(f"the term {_printed(expression)} is not linear")
        _add(form, variable or defaultdict(Fraction, {None: Fraction(1)}), factor)
    elif expression.is_Pow and expression.exp == -1 and expression.base.is_Rational:
        form[None] = rational(1 / expression.base, "a quotient")  # left unevaluated
    elif expression.free_symbols:
        raise InputError(f"the term {_printed(expression)} is not linear")
    else:
        raise InputError(f"{_printed(expression)} is not a rational number", "use a Rational")
    return form


def _add(total: Form, form: Form, factor: Fraction) -> None:
    for key, coefficient in form.items():
        term = coefficient if factor == 1 else factor * coefficient
        total[key] = total[key] + term if key in total else term


def _is_variable(expression: Any) -> bool:
    """With symbolic indices, x[i] and x[j] might be the same variable."""
    if isinstance(expression, sympy.Indexed | sympy.matrices.expressions.matexpr.MatrixElement):
        return all(index.is_Integer for index in expression.indices)
    return isinstance(expression, sympy.Symbol)


def _check_assumptions(symbol: Any) -> None:
    """The assumptions must leave a closed interval of the reals, which then holds 0."""
    if symbol.is_integer and not symbol.is_zero:
        raise InputError(
            f"the symbol {symbol} is an integer, but only continuous variables are supported",
            "drop the assumption to solve the relaxation",
        )
    if symbol.is_zero is False:
        raise InputError(
            f"the assumptions of the symbol {symbol} exclude 0, which is a strict condition",
            "declare it plain, nonnegative=True or nonpositive=True",
        )


def _printed(expression: Any) -> str:
    if not isinstance(expression, sympy.Basic):
        return describe(expression)
    try:
        return textwrap.shorten(str(expression), 120, placeholder=" ...")
    except ValueError:  # it holds an int beyond the interpreter's digit limit
        return "(too long to print)"
