"""The signs that an expression can take, with its *atoms* as further unknowns.

Atoms are logarithms, powers with real exponents and gamma values. Only their signs are kept, which
can lose a proof but cannot make a false one. The prover decides the algebra that is left. The
conversion also shows the expression defined everywhere: no denominator vanishes, and what stands
under an atom is positive.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import sympy

from exactgame.errors import OutOfTime, Undecided
from exactgame.limits import COEFFICIENT_BITS, PROOF_DEGREE
from exactgame.prover.quotients import cleared_proof
from exactgame.symbolic.proving.samples import GLANCE, Fact, breaking
from exactgame.symbolic.proving.statements import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    POSITIVE,
    ZERO,
    Expression,
    Signs,
    Statement,
    text,
)
from exactgame.symbolic.proving.translation import Translation, has_sign, implication


class Unproved(Exception):
    """A step that the prover cannot make. The statement may still be true."""


def product(first: Signs, second: Signs) -> Signs:
    return frozenset(a * b for a in first for b in second)


def total(first: Signs, second: Signs) -> Signs:
    if -1 in product(first, second):
        return ANY
    return frozenset(a or b for a in first for b in second)


@lru_cache(maxsize=1024)
def _follows(goal: Fact, facts: tuple[Fact, ...]) -> bool:
    if goal[0].is_Rational and int(sympy.sign(goal[0])) in goal[1]:
        return True
    if breaking(goal, facts, GLANCE) is not None:
        return False
    writer = Translation(set().union(*(e.free_symbols for e, _ in (goal, *facts))))
    try:
        *known, wanted = (has_sign(writer.term(e), signs) for e, signs in (*facts, goal))
        return bool(cleared_proof(writer.theorem(implication(writer.declared() + known, wanted))))
    except OutOfTime:
        raise
    except Undecided as stop:
        raise Unproved(stop.reason) from None


class Region:
    """The points at which every symbol has its declared sign and some inequalities hold.

    `laws` gains each law that a conversion uses.
    """

    def __init__(self, hypotheses: Iterable[Statement], laws: set[str]) -> None:
        self.laws = laws
        self._atoms: dict[Any, Expression] = {}
        self._converted: dict[Expression, Expression] = {}
        self._facts: list[Fact] = []
        for hypothesis in hypotheses:
            self._facts.append((self._gap(hypothesis), hypothesis.allowed))

    def shows(self, statement: Statement) -> bool:
        return self._has(self._gap(statement), statement.allowed)

    def is_empty(self) -> bool:
        """Whether the hypotheses are shown to contradict each other."""
        return self._has(sympy.S.Zero, POSITIVE)

    def signs(self, expression: Expression) -> Signs:
        """A set that holds the expression's sign at every point."""
        e = self._convert(expression)
        if e.is_Rational:
            return frozenset({int(sympy.sign(e))})
        for weak, stronger in (NONNEGATIVE, (POSITIVE, ZERO)), (NONPOSITIVE, (NEGATIVE,)):
            if self._has(e, weak):
                return next((signs for signs in stronger if self._has(e, signs)), weak)
        return ANY

    def _has(self, converted: Expression, signs: Signs) -> bool:
        return _follows((converted, signs), tuple(self._facts))

    def _is_positive(self, expression: Expression) -> bool:
        return self._has(self._convert(expression), POSITIVE)

    def _gap(self, statement: Statement) -> Expression:
        # Side by side, since SymPy's subtraction would cancel a term that is undefined.
        return self._convert(statement.right) - self._convert(statement.left)

    def _convert(self, expression: Expression) -> Expression:
        if expression not in self._converted:
            self._converted[expression] = self._convert_anew(expression)
        return self._converted[expression]

    def _convert_anew(self, e: Expression) -> Expression:
        if e.is_Rational or e.is_Symbol:
            return e
        if e.is_Add or e.is_Mul:
            return e.func(*map(self._convert, e.args))
        if e.is_Pow and e.exp.is_Integer:
            base = self._convert(e.base)
            if e.exp < 0 and not (self._has(base, POSITIVE) or self._has(base, ANY - ZERO)):
                raise Unproved(f"the denominator {text(e.base)} may be zero")
            return _raised(base, int(e.exp))
        if e is sympy.E:
            self.laws.add("the laws of powers")
            return self._atom((e, sympy.S.One), POSITIVE)
        if e.is_Pow or isinstance(e, sympy.exp):
            self.laws.add("the laws of powers")
            return self._real_power(e.base, e.exp)
        if isinstance(e, sympy.log) and len(e.args) == 1:
            self.laws.add("the laws of logarithms")
            return self._logarithm(e.args[0])
        if isinstance(e, sympy.gamma):
            self.laws.add("gamma(a + 1) = a gamma(a) > 0 for a > 0")
            return self._gamma(e.args[0])
        raise Unproved(f"the prover has no rule for {type(e).__name__}")

    def _atom(self, key: Any, signs: Signs) -> Expression:
        if key not in self._atoms:
            # Declared as a symbol's, its sign is a hypothesis only where the atom occurs.
            excluded = {"negative": -1, "zero": 0, "positive": 1}.items()
            declared = {word: False for word, sign in excluded if sign not in signs}
            self._atoms[key] = sympy.Dummy("atom", real=True, **declared)
        return self._atoms[key]

    def _require_positive(self, argument: Expression) -> None:
        if not self._is_positive(argument):
            raise Unproved(f"{text(argument)} is not shown to be positive")

    def _real_power(self, base: Expression, exponent: Expression) -> Expression:
        """A product with one atom for each term of the exponent: a^(2x+1) = (a^x)^2 a."""
        self._require_positive(base)
        self._convert(exponent)
        result = sympy.S.One
        for term in sympy.Add.make_args(sympy.expand(exponent)):
            multiple, rest = term.as_coeff_Mul()
            root = rest / multiple.q
            key = sympy.expand(base), root
            atom = self._convert(base) if root == 1 else self._atom(key, POSITIVE)
            result *= _raised(atom, multiple.p)
        return result

    def _logarithm(self, argument: Expression) -> Expression:
        self._require_positive(argument)
        if argument.is_Mul and all(map(self._is_positive, argument.args)):
            return sympy.Add(*map(self._logarithm, argument.args))
        base, exponent = argument.as_base_exp()
        if exponent != 1 and self._is_positive(base):
            return self._convert(exponent) * self._convert(sympy.log(base))
        return self._atom(("log", sympy.expand(argument)), self.signs(argument - 1))

    def _gamma(self, argument: Expression) -> Expression:
        """Whole steps come off by the recurrence: Gamma(a + 1) = a Gamma(a)."""
        self._require_positive(argument)
        whole = sympy.expand(argument)
        steps, rest = whole.as_coeff_Add()
        if steps.is_Integer and 0 < steps <= PROOF_DEGREE and self._is_positive(rest):
            return sympy.Mul(self._gamma(rest), *(self._convert(rest + k) for k in range(steps)))
        return self._atom(("gamma", whole), POSITIVE)


def _raised(base: Expression, exponent: int) -> Expression:
    if abs(exponent) > PROOF_DEGREE:
        raise Unproved(f"an exponent is above {PROOF_DEGREE}")
    # SymPy works out a power of a product's coefficient at once.
    coefficient = base.as_coeff_Mul()[0]
    if abs(exponent) * max(abs(coefficient.p), coefficient.q).bit_length() > COEFFICIENT_BITS:
        raise Unproved(f"a power has more than {COEFFICIENT_BITS:,} bits")
    return base**exponent
