"""SymPy's Booleans and expressions, written as docs/certificates/theorem.md specifies."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import sympy
from sympy.core.relational import Relational

from exactgame.errors import InputError, Undecided
from exactgame.limits import PROOF_DEGREE
from exactgame.numbers import numeral
from exactgame.prover.theorems import Syntax, Theorem
from exactgame.symbolic.proving.names import safe_name, unused
from exactgame.symbolic.proving.statements import (
    ANY,
    Expression,
    declared_signs,
    require_real,
    text,
)
from exactgame.symbolic.vocabulary.base import Condition, Defined
from exactgame.symbolic.vocabulary.quantifiers import Exists, ForAll
from exactgame.symbolic.vocabulary.unknowns import name_of

_CONNECTIVES = {sympy.And: "and", sympy.Or: "or", sympy.Not: "not", sympy.Implies: "implies"}
_KINDS = ("integer", "rational", "algebraic")
_BY_CASES = (sympy.Max, sympy.Min, sympy.Abs, sympy.sign, sympy.Piecewise)


class OutsideLanguage(InputError):
    """A function that is not algebraic."""


class _Local(Exception):
    """A term needs a definition, but depends on a quantifier's symbols."""


class Translation:
    """The vocabulary's `Writer`. It names the symbols, and collects the definitions of `where`."""

    def __init__(self, symbols: Iterable[Expression]) -> None:
        self.taken: set[str] = set()
        self._where: list[tuple[str, Syntax]] = []
        self._defined: dict[Any, str] = {}
        self._quantified: dict[Expression, str] = {}
        self._bound: dict[Expression, str] = {}
        self.names: dict[Expression, str] = {}
        # The user's name of each symbol, with a number if another symbol has it too.
        self.labels: dict[Expression, str] = {}
        ordered = sorted(symbols, key=_order)
        plain = {symbol.name for symbol in ordered}
        self.taken |= plain
        for symbol in ordered:
            require_real(symbol, "statement")
            label = symbol.name if symbol.name in plain else unused(symbol.name, self.taken)
            plain.discard(label)
            self.taken.discard(label)
            self.labels[symbol], self.names[symbol] = label, self._fresh(label)
            self.taken.add(label)

    def theorem(self, statement: Syntax) -> Theorem:
        """Call it last: the definitions are those that have been needed so far."""
        return Theorem(tuple(self.names.values()), statement, tuple(self._where))

    def declared(self) -> list[Syntax]:
        """The signs that the symbols were declared to have."""
        return _declared(self.names)

    def values(self, point: dict[str, Fraction]) -> dict[Expression, Fraction]:
        return {symbol: point[name] for symbol, name in self.names.items()}

    def in_users_words(self, message: str) -> str:
        words = {self.names[symbol]: label for symbol, label in self.labels.items()}
        for meaning, name in self._defined.items():
            if isinstance(meaning, sympy.Expr):
                words[name] = f"({text(meaning)})" if meaning.is_Pow else text(meaning)
        return re.sub(r"\w+", lambda word: words.get(word[0], word[0]), message)

    def formula(self, boolean: Any) -> Syntax:
        if boolean is sympy.true or boolean is sympy.false:
            return ["and" if boolean else "or"]
        if isinstance(boolean, (Relational, Condition)):
            return self._atom(boolean)
        if type(boolean) not in (*_CONNECTIVES, sympy.Equivalent, sympy.Xor, sympy.ITE):
            raise InputError.at(text(boolean), "is no relation, connective or condition")
        parts = [self.formula(part) for part in boolean.args]
        if isinstance(boolean, sympy.Equivalent):
            return conjunction([["iff", parts[0], other] for other in parts[1:]])
        if isinstance(boolean, sympy.Xor):
            return _odd(parts)
        if isinstance(boolean, sympy.ITE):
            return ["or", ["and", parts[0], parts[1]], ["and", ["not", parts[0]], parts[2]]]
        return [_CONNECTIVES[boolean.func], *parts]

    def _atom(self, atom: Any) -> Syntax:
        if isinstance(atom, (Exists, ForAll)):
            return self._quantifier(atom)
        try:
            return atom.syntax(self) if isinstance(atom, Condition) else self._relation(atom)
        except _Local as local:
            [term] = local.args
        if not isinstance(term, _BY_CASES):
            raise InputError.at(
                text(term), "depends on a quantified symbol", "give it a symbol and an equation"
            )
        branches = ((test, atom.xreplace({term: value})) for value, test in cases(term))
        return ["or", *(["and", *map(self.formula, branch)] for branch in branches)]

    def _quantifier(self, quantified: Any) -> Syntax:
        """A bound symbol ranges over the numbers of its declared sign."""
        for symbol in quantified.bound_symbols:
            if any(getattr(symbol, f"is_{kind}") is not None for kind in _KINDS):
                raise InputError.at(
                    symbol.name, "a quantifier ranges over reals", "declare it real"
                )
        operator, names, body = quantified.syntax(self)
        if signs := _declared(dict(zip(quantified.bound_symbols, names))):
            body = ["and", *signs, body] if operator == "exists" else implication(signs, body)
        return [operator, names, body]

    def _relation(self, relation: Any) -> Syntax:
        operator, sides = relation.rel_op, relation.args
        if operator in ("==", "!="):
            tables = isinstance(sides[0], (sympy.Tuple, sympy.MatrixBase))
            pairs = zip(*sides, strict=True) if tables else [sides]
            equal = conjunction([["=", self.term(left), self.term(right)] for left, right in pairs])
            return equal if operator == "==" else ["not", equal]
        below, (low, high) = operator.replace(">", "<"), sides[::-1] if ">" in operator else sides
        # A bound on an absolute value is two bounds, which need no split into cases.
        lows = (low.args[0], -low.args[0]) if isinstance(low, sympy.Abs) else (low,)
        return conjunction([[below, self.term(each), self.term(high)] for each in lows])

    def bound(self, symbols: Sequence[Any], body: Any) -> tuple[list[str], Syntax]:
        outer, self._bound = self._bound, dict(self._bound)
        for symbol in symbols:
            require_real(symbol, "statement")
            if symbol in outer or symbol not in self._quantified:
                self._quantified[symbol] = self._fresh(symbol.name)
            self._bound[symbol] = self._quantified[symbol]
        try:
            return [self._bound[symbol] for symbol in symbols], self.formula(body)
        finally:
            self._bound = outer

    def vector(self, exprs: Sequence[Any]) -> Syntax:
        return self._named(tuple(exprs), ["vector", *map(self.term, exprs)], exprs)

    def matrix(self, rows: Sequence[Sequence[Any]]) -> Syntax:
        syntax = ["matrix", *(["vector", *map(self.term, row)] for row in rows)]
        return self._named(tuple(map(tuple, rows)), syntax, [e for row in rows for e in row])

    def _named(self, table: tuple[Any, ...], syntax: Syntax, entries: Sequence[Any]) -> Syntax:
        if (name := name_of(table)) is None or any(entry in self._bound for entry in entries):
            return syntax
        return self._define(table, name, syntax)

    def term(self, expr: Any) -> Syntax:
        e = sympy.sympify(expr, strict=True)
        if e.is_Rational:
            return numeral(Fraction(int(e.p), int(e.q)))
        if e.is_Symbol:
            if e not in self._bound and e not in self.names:
                raise InputError.at(text(e), "is in a hint, but not in the statement")
            return self._bound.get(e) or self.names[e]
        if e.is_Add or e.is_Mul:
            return ["+" if e.is_Add else "*", *map(self.term, e.args)]
        if e.is_Pow and e.exp.is_Integer and e.exp != -1:
            if abs(e.exp) > PROOF_DEGREE:
                raise Undecided.because(f"an exponent is above {PROOF_DEGREE}")
            base = e.base if e.exp >= 0 else sympy.Pow(e.base, -1, evaluate=False)
            return ["^", self.term(base), abs(int(e.exp))]
        if e.is_Float:
            raise InputError.at(text(e), "a float is not exact", "write it with sympy.Rational")
        if not (isinstance(e, (*_BY_CASES, Defined)) or (e.is_Pow and e.exp == -1)):
            raise OutsideLanguage.at(
                text(e),
                "is not built from arithmetic, Max, Min, Abs, sign and Piecewise",
                "for exp, log, gamma and real powers, use equal, at_most or less, with .given",
            )
        if self._bound and not e.free_symbols.isdisjoint(self._bound):
            raise _Local(e)
        return self._defined.get(e) or self._definition(e)

    def _definition(self, e: Expression) -> str:
        if isinstance(e, Defined):
            definition = e.definition(self)
        elif e.is_Pow:
            return self._define(e, "inverse", ["/", "1", self.term(e.base)])
        elif isinstance(e, (sympy.Max, sympy.Min)):
            definition = [type(e).__name__.lower(), *map(self.term, e.args)]
        elif isinstance(e, sympy.Abs):
            return self._define(e, "abs", ["max", self.term(e.args[0]), self.term(-e.args[0])])
        else:
            *earlier, (default, _) = pieces(e)
            rest = self.term(default)
            for k, (value, test) in reversed(list(enumerate(earlier))):
                choice = ["if", self.formula(test), self.term(value), rest]
                rest = self._define((e, k) if k else e, type(e).__name__.lower(), choice)
            return str(rest) if earlier else self._define(e, "piecewise", ["max", rest])
        return self._define(e, definition[0], definition)

    def _define(self, meaning: Any, name: str, definition: Syntax) -> str:
        if meaning not in self._defined:
            # A number sets the name apart from the operator, and from the words of a message.
            wanted = name if isinstance(meaning, tuple) and definition[0] != "if" else f"{name}_1"
            self._defined[meaning] = self._fresh(
                unused(name, self.taken) if wanted in self.taken else wanted
            )
            self._where.append((self._defined[meaning], definition))
        return self._defined[meaning]

    def _fresh(self, wanted: str) -> str:
        name = safe_name(wanted, self.taken)
        self.taken.add(name)
        return name


def pieces(e: Expression) -> list[tuple[Expression, Any]]:
    """The values of a sign or a Piecewise, each with its test. The first test to hold decides."""
    if isinstance(e, sympy.sign):
        x = e.args[0]
        return [(sympy.S.One, x > 0), (-sympy.S.One, x < 0), (sympy.S.Zero, sympy.true)]
    if e.args[-1].cond is not sympy.true:
        raise InputError.at(text(e), "has no default", "end it with (value, True)")
    return [tuple(pair) for pair in e.args]


def cases(e: Expression) -> list[tuple[Expression, Any]]:
    """The values of a term that is defined by cases, each with the condition for it."""
    if isinstance(e, (sympy.sign, sympy.Piecewise)):
        values, tests = zip(*pieces(e))
        return [(v, sympy.And(tests[k], *(~t for t in tests[:k]))) for k, v in enumerate(values)]
    values = (e.args[0], -e.args[0]) if isinstance(e, sympy.Abs) else e.args
    beats = sympy.Le if isinstance(e, sympy.Min) else sympy.Ge
    return [(v, sympy.And(*(beats(v, w) for w in values if w is not v))) for v in values]


def has_sign(term: Syntax, signs: frozenset[int]) -> Syntax:
    """That the term has one of these signs, which are one or two."""
    formulas: dict[tuple[int, ...], Syntax] = {
        (-1,): ["<", term, "0"],
        (0,): ["=", term, "0"],
        (1,): ["<", "0", term],
        (-1, 0): ["<=", term, "0"],
        (0, 1): ["<=", "0", term],
        (-1, 1): ["not", ["=", term, "0"]],
    }
    return formulas[tuple(sorted(signs))]


def _declared(names: dict[Expression, str]) -> list[Syntax]:
    signs = ((name, declared_signs(symbol)) for symbol, name in names.items())
    return [has_sign(name, allowed) for name, allowed in signs if allowed != ANY]


def conjunction(parts: Sequence[Syntax]) -> Syntax:
    return parts[0] if len(parts) == 1 else ["and", *parts]


def implication(premises: Sequence[Syntax], conclusion: Syntax) -> Syntax:
    return ["implies", conjunction(premises), conclusion] if premises else conclusion


def _odd(parts: list[Syntax]) -> Syntax:
    """By halves, since each level of `iff` doubles the expanded formula."""
    half = len(parts) // 2
    return ["not", ["iff", _odd(parts[:half]), _odd(parts[half:])]] if half else parts[0]


def _order(symbol: Expression) -> tuple[Any, ...]:
    """By name, with A_2 before A_10. Of two symbols with one name, a Dummy comes last."""
    words = [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", symbol.name)]
    return words, getattr(symbol, "dummy_index", -1), sorted(symbol.assumptions0.items())
