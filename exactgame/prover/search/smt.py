"""Asking Z3, within limits. Nothing that it says is believed without a proof."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from time import monotonic, thread_time
from typing import Any

import z3

from exactgame.budget import checkpoint, seconds_left
from exactgame.numbers import numeral, parse
from exactgame.prover.search.algebra import placeholders, value_at
from proofs_checks.theorems.formulas import All, Condition, Exists, ForAll, Formula, Sign, Some
from proofs_checks.theorems.polynomials import Monomial, Polynomial

_MEGABYTES = 1_000
_DIGITS = 6  # of the rational that stands in for an algebraic number
# Effort is counted in Z3's own steps, so a verdict does not depend on the machine's load. Some of
# its algebra counts no steps, and only there does a clock come to matter: that of the processor.
_STEPS_A_SECOND = 50_000
_LEAST_SECONDS = 2


class Solver:
    """A solver and its terms. If `linear`, each monomial is an unknown of its own."""

    def __init__(self, *, linear: bool, quantified: bool = False) -> None:
        self.context, self.linear = z3.Context(), linear
        if quantified:
            self.z3 = z3.SolverFor("LRA" if linear else "NRA", self.context)
        elif linear:
            self.z3 = z3.SimpleSolver(self.context)
        else:
            self.z3 = z3.Tactic("qfnra-nlsat", self.context).solver()
        self.z3.set("max_memory", _MEGABYTES)
        self.monomials: dict[Monomial, Any] = {}
        self._numbers: dict[Fraction, Any] = {}
        self._limits: tuple[int, int] | None = None
        self._questions = 0

    def number(self, value: Fraction) -> Any:
        if value not in self._numbers:
            self._numbers[value] = z3.RealVal(numeral(value), self.context)
        return self._numbers[value]

    def monomial(self, names: Monomial) -> Any:
        if not names:
            return self.number(Fraction(1))
        if names not in self.monomials:
            if self.linear or len(names) == 1:
                self.monomials[names] = z3.Real("*".join(names), self.context)
            else:
                self.monomials[names] = self._of(z3.Z3_mk_mul, [self.monomial((x,)) for x in names])
        return self.monomials[names]

    def term(self, p: Polynomial) -> Any:
        parts = [
            self._of(z3.Z3_mk_mul, [self.number(value), self.monomial(names)])
            for names, value in p.terms.items()
        ]
        return self._of(z3.Z3_mk_add, parts) if parts else self.number(Fraction(0))

    def formula(self, meaning: Formula, bound: list[str] | None = None) -> Any:
        bound = [] if bound is None else bound
        match meaning:
            case Sign(polynomial, relation):
                make = {">": z3.Z3_mk_gt, ">=": z3.Z3_mk_ge, "=": z3.Z3_mk_eq}[relation]
                left, right = self.term(polynomial), self.number(Fraction(0))
                return z3.BoolRef(make(self.context.ref(), left.ast, right.ast), self.context)
            case All(parts):
                return self.every([self.formula(part, bound) for part in parts])
            case Some(parts):
                return self.some([self.formula(part, bound) for part in parts])
            case Exists(number, body) | ForAll(number, body):
                values = placeholders(number, bound)
                names = [self.monomial(*value.terms) for value in values]
                inner = self.formula(body(values), bound)
                quantifier = z3.Exists if isinstance(meaning, Exists) else z3.ForAll
                return quantifier(names, inner) if names else inner
            case Condition(_, definition, _):
                return self.formula(definition, bound)

    def every(self, parts: Sequence[Any]) -> Any:
        return self._of(z3.Z3_mk_and, parts, z3.BoolRef)

    def some(self, parts: Sequence[Any]) -> Any:
        return self._of(z3.Z3_mk_or, parts, z3.BoolRef)

    def flag(self, number: int) -> Any:
        return z3.Bool(f"#{number}", self.context)

    def add(self, conclusion: Any, premise: Any = None) -> None:
        reference = self.context.ref()
        if premise is not None:
            implication = z3.Z3_mk_implies(reference, premise.ast, conclusion.ast)
            conclusion = z3.BoolRef(implication, self.context)
        z3.Z3_solver_assert(reference, self.z3.solver, conclusion.ast)

    def satisfiable(self, assumptions: Sequence[Any], steps: int) -> bool | None:
        """None if Z3 gave up."""
        self._questions += 1
        checkpoint("questions", self._questions)
        allowed = wait = _LEAST_SECONDS + steps / _STEPS_A_SECOND
        while True:
            began, worked = monotonic(), thread_time()
            answer = self._ask(assumptions, steps, min(wait, seconds_left()))
            if (
                answer is not None
                or monotonic() - began < wait
                or thread_time() - worked > allowed / 2
            ):
                return answer
            wait *= 4  # Z3's timer ran out while other programs had the processor

    def _ask(self, assumptions: Sequence[Any], steps: int, seconds: float) -> bool | None:
        if self._limits != (limits := (steps, int(seconds * 20 + 1) * 50)):
            self._limits = limits
            self.z3.set("rlimit", limits[0], "timeout", limits[1])
        listed = (z3.Ast * len(assumptions))(*(each.ast for each in assumptions))
        try:
            answer = z3.Z3_solver_check_assumptions(
                self.context.ref(), self.z3.solver, len(assumptions), listed
            )
        except z3.Z3Exception:  # it ran out of memory
            answer = z3.Z3_L_UNDEF
        checkpoint("questions", self._questions)
        return None if answer == z3.Z3_L_UNDEF else bool(answer == z3.Z3_L_TRUE)

    def values(self, names: Sequence[str]) -> tuple[dict[str, Fraction], list[str]]:
        """The last model, and the unknowns whose values in it are irrational, and so rounded."""
        model, point, rounded = self.z3.model(), {}, []
        for name in names:
            value = model.eval(self.monomial((name,)), True)
            if z3.is_algebraic_value(value):
                rounded.append(name)
                value = value.approx(_DIGITS)
            point[name] = Fraction(*parse(value.as_string()))
        return point, rounded

    def equals(self, name: str, value: Fraction) -> Any:
        return self.monomial((name,)) == self.number(value)

    def at(self, point: Mapping[str, Fraction]) -> Any:
        """That each monomial has its value at the point."""
        values = {m: value_at(Polynomial([(m, Fraction(1))]), point) for m in self.monomials}
        return self.every([self.monomials[m] == self.number(v) for m, v in values.items()])

    def _of(self, make: Any, parts: Sequence[Any], kind: Any = z3.ArithRef) -> Any:
        """Z3's operators check and coerce their arguments, which takes longer than most proofs."""
        listed = (z3.Ast * len(parts))(*(part.ast for part in parts))
        return kind(make(self.context.ref(), len(parts), listed), self.context)


def at_point(meaning: Formula, point: Mapping[str, Fraction]) -> Formula:
    """With values for the unknowns that the point names."""

    def term(names: Monomial, value: Fraction) -> tuple[Monomial, Fraction]:
        for name in names:
            value *= point.get(name, 1)
        return tuple(name for name in names if name not in point), value

    match meaning:
        case Sign(p, relation):
            return Sign(Polynomial(term(*each) for each in p.terms.items()), relation)
        case All(parts) | Some(parts):
            return type(meaning)(tuple(at_point(part, point) for part in parts))
        case Exists(number, body) | ForAll(number, body):
            return type(meaning)(number, lambda values: at_point(body(values), point))
        case Condition(_, definition, _):
            return at_point(definition, point)
