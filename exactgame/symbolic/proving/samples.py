"""Rational points that meet a statement's hypotheses, or break it. No proof rests on them."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import sympy
from flint import arb

from exactgame.enclosures import ball
from exactgame.limits import DIGITS, PROOF_DEGREE
from exactgame.symbolic.proving.statements import ANY, Expression, Signs, Statement, fits

Point: TypeAlias = dict[Expression, Fraction]
Fact: TypeAlias = tuple[Expression, Signs]

# Simplest first, and wide enough to break a bound that only fails near zero or far from it.
VALUES = [
    sign * Fraction(text)
    for text in ("0", "1", "1/2", "2", "1/3", "3", "1/10", "10", "1/1000", "1000")
    for sign in (1, -1)
]
TRIES = 600  # a tenth of a second for a statement of ordinary size
GLANCE = 20  # tries that cost less than the question to the prover that they may save


def example(statement: Statement, tries: int = TRIES) -> Point | None:
    """A point that certainly meets the hypotheses."""
    return next(_points(statement.symbols, _facts(statement.hypotheses), tries), None)


def counterexample(statement: Statement) -> Point | None:
    """A point that certainly meets the hypotheses and certainly breaks the conclusion."""
    [goal] = _facts([statement])
    return breaking(goal, _facts(statement.hypotheses), TRIES)


def breaking(goal: Fact, facts: Sequence[Fact], tries: int) -> Point | None:
    """A point at which the facts certainly hold, and the goal certainly fails."""
    symbols = sorted(set().union(*(e.free_symbols for e, _ in (goal, *facts))), key=str)
    points = _points(symbols, facts, tries)
    return next((point for point in points if not _signs(goal[0], point) & goal[1]), None)


def breaking_boolean(statement: Any, given: Sequence[Any]) -> Point | None:
    """A point, among a few, at which SymPy finds the premises true and the statement false."""
    symbols = sorted(sympy.Tuple(statement, *given).free_symbols, key=sympy.default_sort_key)
    for point in _points(symbols, (), GLANCE):
        values = {s: sympy.Rational(*x.as_integer_ratio()) for s, x in point.items()}
        with suppress(TypeError, ValueError):  # a denominator vanishes there
            met = all(premise.xreplace(values) is sympy.true for premise in given)
            if met and statement.xreplace(values) is sympy.false:
                return point
    return None


def _facts(statements: Iterable[Statement]) -> list[Fact]:
    # SymPy's subtraction would cancel a term that is undefined.
    return [(sympy.Add(s.right, -s.left, evaluate=False), s.allowed) for s in statements]


def _points(symbols: Sequence[Expression], facts: Sequence[Fact], tries: int) -> Iterator[Point]:
    choices = list(map(_choices, symbols))
    if not all(choices):
        return
    generator = random.Random(0)
    for attempt in range(tries):
        reach = 2 + attempt // 5
        point = {s: generator.choice(values[:reach]) for s, values in zip(symbols, choices)}
        if all(_signs(e, point) <= allowed for e, allowed in facts):
            yield point


@lru_cache(maxsize=1024)
def _choices(symbol: Expression) -> list[Fraction]:
    return [value for value in VALUES if fits(value, symbol)]


def _signs(e: Expression, point: Point) -> Signs:
    try:
        value = _value(e, point)
    except ArithmeticError:
        return ANY
    # A comparison of balls is true only if it holds of all their members.
    outcomes = {-1: value < 0, 0: value == 0, 1: value > 0}
    return frozenset(sign for sign, certain in outcomes.items() if certain) or ANY


def _value(e: Expression, point: Point) -> Any:
    """A Fraction, or else a ball that is proved to hold the value."""
    if e.is_Rational:
        return Fraction(e.p, e.q)
    if e.is_Symbol:
        return point[e]
    if e is sympy.E:
        return arb.const_e()
    if not isinstance(e, (sympy.Add, sympy.Mul, sympy.Pow, sympy.exp, sympy.log, sympy.gamma)):
        raise ArithmeticError
    values = [_value(argument, point) for argument in e.args]
    if e.is_Add or e.is_Mul:
        return (sum if e.is_Add else math.prod)(_alike(values))
    if e.is_Pow and isinstance(values[1], Fraction):
        base, exponent = values
        bits = max(map(int.bit_length, base.as_integer_ratio())) if type(base) is Fraction else 1
        if exponent.denominator == 1 and abs(exponent) <= min(PROOF_DEGREE, DIGITS // bits):
            return _finite(base ** int(exponent))
    first, *others = map(_ball, values)
    if isinstance(e, sympy.exp):
        return _finite(first.exp())
    if not first > 0 or (others and not e.is_Pow):
        raise ArithmeticError
    if e.is_Pow:
        return _finite(first ** others[0])
    return _finite(first.log() if isinstance(e, sympy.log) else first.gamma())


def _finite(value: Any) -> Any:
    if isinstance(value, arb) and not value.is_finite():
        raise ArithmeticError
    return value


def _ball(value: Any) -> Any:
    return ball(value) if isinstance(value, Fraction) else value


def _alike(values: list[Any]) -> list[Any]:
    return values if all(isinstance(v, Fraction) for v in values) else list(map(_ball, values))
