"""A user's condition on positions, as a formula of the checker.

A function is called on unknown counts, once for each way in which its comparisons can come out.
"""

import math
import sys
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from numbers import Rational
from typing import Any, NoReturn

from exactgame.callbacks import as_truth
from exactgame.errors import InputError
from exactgame.games.game import PLAYERS, Game
from exactgame.learning.all_rounds.linear import as_term
from exactgame.numbers import describe, numeral
from exactgame.prover.theorems import Syntax
from proofs_checks.theorems.polynomials import Polynomial, constant, product, unknown

_MOST_CALLS, _MOST_COMPARISONS, _HIGHEST_POWER = 4096, 64, 8


class _NotSymbolic(BaseException):
    """No `except Exception` in a user's function can hide this."""


class _Fork(BaseException):
    """Its argument is a comparison that has no answer yet."""


class _Term:
    def __init__(self, p: Polynomial, answers: dict[str, bool]) -> None:
        self._p, self._answers = p, answers

    def _of(self, other: Any) -> Polynomial:
        if isinstance(other, _Term):
            return other._p
        if not isinstance(other, Rational):
            raise _NotSymbolic(f"it computes with {describe(other)}")
        return constant(Fraction(int(other.numerator), int(other.denominator)))

    def __add__(self, other: Any) -> "_Term":
        return _Term(self._p + self._of(other), self._answers)

    def __mul__(self, other: Any) -> "_Term":
        return _Term(self._p * self._of(other), self._answers)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "_Term":
        return self * -1

    def __sub__(self, other: Any) -> "_Term":
        return _Term(self._p - self._of(other), self._answers)

    def __rsub__(self, other: Any) -> "_Term":
        return _Term(self._of(other) - self._p, self._answers)

    def __abs__(self) -> "_Term":
        return self if self >= 0 else -self

    def __truediv__(self, other: Any) -> "_Term":
        return self * (1 / other) if isinstance(other, Fraction) else self._refuse()

    def __pow__(self, n: Any) -> "_Term":
        if not isinstance(n, int) or not 0 <= n <= _HIGHEST_POWER:
            self._refuse()
        return _Term(product([self._p] * n), self._answers)

    def _is(self, relation: str, other: Any) -> bool:
        exact = isinstance(other, float) and math.isfinite(other)
        right = self._of(Fraction(other) if exact else other)
        comparison = [relation, as_term(self._p), as_term(right)]
        if str(comparison) not in self._answers:
            raise _Fork(comparison)
        return self._answers[str(comparison)]

    def __le__(self, other: Any) -> bool:
        return self._is("<=", other)

    def __lt__(self, other: Any) -> bool:
        return self._is("<", other)

    def __ge__(self, other: Any) -> bool:
        return not self._is("<", other)

    def __gt__(self, other: Any) -> bool:
        return not self._is("<=", other)

    def __eq__(self, other: object) -> bool:
        return self._is("=", other)

    def __bool__(self) -> bool:
        return self != 0

    def _refuse(self, *_: Any) -> NoReturn:
        raise _NotSymbolic("it does more with a count than add, multiply and compare")

    __hash__ = __index__ = __float__ = __str__ = __repr__ = __format__ = _refuse
    __rtruediv__ = __floordiv__ = __mod__ = _refuse


class _Position:
    """As the explorer's, as far as its parts are polynomials in the counts, or maxima of such."""

    def __init__(self, game: Game, named: Callable[[str], Any], largest: Any = max) -> None:
        self._game, self._named, self._largest = game, named, largest
        self.round = named("round")
        self.row_counts, self.column_counts = (
            tuple(named(f"{player}_{a}") for a in range(moves))
            for player, moves in zip(PLAYERS, game.shape)
        )

    def __getattr__(self, name: str) -> Any:
        player, _, what = name.partition("_")
        if player not in PLAYERS or what not in ("payoff", "regret"):
            raise _NotSymbolic(f"it reads `{name}`")
        rows = player == "row"
        table = enumerate(self._game.A if rows else self._game.B)
        earned = sum(self._named(f"n_{a}_{b}") * u for a, us in table for b, u in enumerate(us))
        if what == "payoff":
            return earned
        seen = self.column_counts if rows else self.row_counts
        U = self._game.own_payoffs("row" if rows else "column")
        return self._largest([sum(n * u for n, u in zip(seen, us)) for us in U]) - earned


def traced(function: Callable[[Any], Any], game: Game) -> Syntax:
    """An `InputError` says why the function cannot be followed on unknown counts."""
    calls = 0

    def follow(answers: dict[str, bool]) -> Syntax:
        nonlocal calls
        if (calls := calls + 1) > _MOST_CALLS or len(answers) > _MOST_COMPARISONS:
            raise _NotSymbolic("it makes too many comparisons")
        try:
            answer = function(_Position(game, lambda name: _Term(unknown(name), answers)))
        except _Fork as fork:
            [test] = fork.args
        except Exception as error:
            raise _NotSymbolic(f"it raised {type(error).__name__}: {error}") from error
        else:
            if (truth := as_truth(answer)) is None:
                raise _NotSymbolic("it does not return True or False")
            return ["and" if truth else "or"]
        return _either(test, *(follow(answers | {str(test): way}) for way in (True, False)))

    try:
        return follow({})
    except _NotSymbolic as reason:
        raise InputError(f"the function cannot be followed on unknown counts: {reason}") from None


def _either(test: Syntax, then: Syntax, otherwise: Syntax) -> Syntax:
    if then == otherwise:
        return then
    for condition, one, other in ((test, then, otherwise), (["not", test], otherwise, then)):
        if other == ["or"]:
            return condition if one == ["and"] else ["and", condition, one]
    for condition, one, other in ((test, then, otherwise), (["not", test], otherwise, then)):
        if one == ["and"]:
            return ["or", condition, other]
    return ["or", ["and", test, then], ["and", ["not", test], otherwise]]


def read_invariant(given: Any, game: Game) -> Syntax:
    """From a function of a position, or a SymPy Boolean."""
    sympy = sys.modules.get("sympy")
    try:
        if sympy and isinstance(given, sympy.Basic):
            return _from_sympy(given, game, sympy)
        if not callable(given):
            expected = "expected a function of a position, or a SymPy Boolean"
            raise InputError(f"{expected}, got {describe(given)}")
        try:
            return traced(given, game)
        except InputError:
            if sympy:  # the function may build a SymPy Boolean
                with suppress(Exception, _NotSymbolic):
                    at = _Position(game, sympy.Symbol, lambda terms: sympy.Max(*terms))
                    return _from_sympy(given(at), game, sympy)
            raise
    except InputError as error:
        raise error.within("invariant") from None


def _from_sympy(boolean: Any, game: Game, sympy: Any) -> Syntax:
    m, n = game.shape
    names = {"round", *(f"row_{a}" for a in range(m)), *(f"column_{b}" for b in range(n))}
    names |= {f"n_{a}_{b}" for a in range(m) for b in range(n)}

    def term(e: Any) -> Syntax:
        if e.is_Rational:
            return numeral(Fraction(e.p, e.q))
        if e.is_Symbol and e.name in names:
            return str(e.name)
        if e.is_Add or e.is_Mul:
            return ["+" if e.is_Add else "*", *map(term, e.args)]
        if e.is_Pow and e.exp.is_Integer and 0 <= e.exp <= _HIGHEST_POWER:
            return ["^", term(e.base), int(e.exp)]
        raise InputError(
            f"{e} is no polynomial in the counts", "use rationals, round, row_0, column_0, ..."
        )

    def formula(f: Any) -> Syntax:
        if f is sympy.true or f is sympy.false:
            return ["and" if f else "or"]
        if isinstance(f, sympy.And | sympy.Or | sympy.Not | sympy.Implies):
            return [type(f).__name__.lower(), *map(formula, f.args)]
        if not isinstance(f, sympy.Rel):
            raise InputError(f"{f} is no relation, And, Or, Not or Implies")
        for part in f.atoms(sympy.Abs, sympy.Max, sympy.Min):
            if isinstance(part, sympy.Abs):
                x = part.args[0]
                ways = [(x >= 0, x), (x < 0, -x)]
            else:
                beats = sympy.Ge if isinstance(part, sympy.Max) else sympy.Le
                ways = [(sympy.And(*(beats(x, y) for y in part.args)), x) for x in part.args]
            return formula(sympy.Or(*(sympy.And(test, f.xreplace({part: x})) for test, x in ways)))
        sides = [term(side) for side in f.args][:: -1 if ">" in f.rel_op else 1]
        if f.rel_op in ("==", "!="):
            return ["=", *sides] if f.rel_op == "==" else ["not", ["=", *sides]]
        return [f.rel_op.replace(">", "<"), *sides]

    return formula(boolean)
