"""Theorems with quotients, proved by clearing the denominators.

Once a divisor is shown not to vanish, every hypothesis is multiplied by a positive power of it, and
so loses the quotient. The search sees only these cleared hypotheses. Its proof is carried back:
before each identity, a lemma derives each cleared hypothesis from the true one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from exactgame.budget import checkpoint
from exactgame.certificates import Json, certificate
from exactgame.errors import Undecided
from exactgame.limits import PROOF_UNKNOWNS
from exactgame.prover.decide import refute
from exactgame.prover.goals import Goal
from exactgame.prover.search.algebra import as_term, signs_in, unknowns
from exactgame.prover.sizes import require_small
from exactgame.prover.theorems import Hint, Lemma, Script, Syntax, Theorem
from exactgame.prover.trees import Fact
from proofs_checks.reading import Field
from proofs_checks.theorems import case_splits
from proofs_checks.theorems.case_splits import Case, conjuncts, inferred
from proofs_checks.theorems.formulas import (
    All,
    Condition,
    Exists,
    ForAll,
    Formula,
    Sign,
    Some,
    negation,
)
from proofs_checks.theorems.polynomials import ZERO, Polynomial
from proofs_checks.theorems.statements import defined, formula
from proofs_checks.theorems.terms import term
from proofs_checks.theorems.theorem import opposite

_NOTHING = Sign(ZERO, ">=")
# Each further denominator may double a polynomial. Past this many terms, they are better left in.
_WORTHWHILE = 5_000


class _TooLong(Exception):
    """A cleared hypothesis would have too many terms."""


def has_quotients(theorem: Theorem) -> bool:
    return any(definition[0] == "/" for _, definition in theorem.where)


def quotient_signs(theorem: Theorem) -> Script:
    """A hint for quotients that stay: the inverse of a number has its sign."""

    def steps(goal: Goal) -> None:
        first: dict[str, Fact] = {}  # a name's definition is the first fact that has it
        for fact in goal.facts:
            for sign in signs_in(fact.formula, []):
                first = dict.fromkeys(unknowns(sign.polynomial), fact) | first
        for name, definition in theorem.where:
            if definition[:2] == ["/", "1"] and name in first:
                d = definition[2]
                above, below = [["<", "0", d], ["<", "0", name]], [["<", d, "0"], ["<", name, "0"]]
                lemma = ["or", ["and", *above], ["and", *below], ["=", d, "0"]]
                goal.have(lemma, using=[first[name]])

    return Script(steps)


def cleared_proof(
    theorem: Theorem, hints: Sequence[Hint] = (), *, duality: bool = True
) -> Json | None:
    """The certificate of the theorem as it is stated, if a proof is found."""
    if len(theorem.unknowns) > PROOF_UNKNOWNS:
        raise Undecided.because(f"there are more than {PROOF_UNKNOWNS} unknowns")
    require_small([theorem.statement, theorem.where])
    try:
        return _certified(theorem, hints, duality)
    except _TooLong:
        return None


def _certified(theorem: Theorem, hints: Sequence[Hint], duality: bool) -> Json | None:
    start = opposite(_field(theorem.problem()), _field(None))
    clearing = _Clearing(duality)
    case, steps = start, list[Syntax]()
    waiting = {name for name, definition in theorem.where if definition[0] == "/"}
    scope, number = {name: start.scope[name] for name in theorem.unknowns}, 0
    for name, definition in theorem.where:
        if name in waiting:
            for step in clearing.admit(case, name, definition, number, waiting):
                steps.append(step)
                case = case.assuming(formula(_field(step[1]), case.scope))
        named, fact = defined(_field([name, definition]), scope)
        scope, number = {**scope, **named}, number + len(conjuncts(fact))
    if (rest := clearing.refute(case, hints)) is None:
        return None
    claim = {
        "counterexample": None,
        "duality": bool(case_splits.refute(start, _field(steps + rest))),
    }
    return certificate("theorem", theorem.problem(), claim, {"proof": steps + rest})


@dataclass(frozen=True)
class _Quotient:
    """name = n / d, where scale * d is positive. Each number is that of a hypothesis."""

    name: str
    numerator: Polynomial
    scale: Polynomial
    divisor: Polynomial
    definition: int
    positive: int  # scale * d > 0
    equation: int  # n - d * name = 0


class _Clearing:
    def __init__(self, duality: bool) -> None:
        self.duality = duality
        self.quotients: list[_Quotient] = []

    def admit(
        self, case: Case, name: str, definition: Syntax, number: int, waiting: set[str]
    ) -> list[Syntax]:
        """Two lemmas: the divisor's sign, and the quotient's equation. Or none, if it has none."""
        _, n, d = definition
        for scale in ("1", "-1", d):
            positive = ["<", "0", ["*", scale, d]]
            denied = case.assuming(negation(formula(_field(positive), case.scope)))
            if (proof := self.refute(denied, hidden=waiting)) is not None:
                break
        else:
            return []
        k = len(case.hypotheses)
        polynomials = (term(_field(part), case.scope) for part in (n, scale, d))
        self.quotients.append(_Quotient(name, *polynomials, number, k, k + 1))  # type: ignore
        waiting.remove(name)
        # Hypothesis k + 1 denies the equation, and the definition's two cases add k + 2 and k + 3.
        sides = [[["identity", ["1", [k + 4]], [sign, [k + 3]]]] for sign in ("-1", "1")]
        vanishing = [["identity", ["1", [k]], [scale, [k + 2]]]]
        by_definition = [["cases", number, [[["cases", k + 1, sides]], vanishing]]]
        return [["have", positive, proof], ["have", ["=", ["*", d, name], n], by_definition]]

    def refute(
        self, case: Case, hints: Sequence[Hint] = (), hidden: set[str] | None = None
    ) -> list[Syntax] | None:
        """The steps that close the case. Signs that name a hidden unknown go unused."""
        steps = []
        for hint in hints:
            if isinstance(hint, Lemma):
                lemma = formula(_field(hint.formula), case.scope)
                if proof := self.refute(case.assuming(negation(lemma)), hint.hints):
                    steps.append(["have", hint.formula, proof])
                    case = case.assuming(lemma)

        def cleared(sign: Sign) -> Sign:
            if hidden and any(not hidden.isdisjoint(names) for names in sign.polynomial.terms):
                return _NOTHING
            return Sign(self._clear(sign.polynomial)[0], sign.relation)

        used_up = {quotient.definition for quotient in self.quotients}
        facts = (
            _NOTHING if number in used_up else _mapped(fact, cleared)
            for number, fact in enumerate(case.hypotheses)
        )
        shadow = Case(case.scope, tuple(facts))
        others = [hint for hint in hints if not isinstance(hint, Lemma)]
        proof = refute(shadow, others, duality=self.duality)
        return None if proof is None else steps + self._carried(proof, case, shadow)

    def _clear(self, polynomial: Polynomial) -> tuple[Polynomial, list[int], dict[int, Polynomial]]:
        """N, factors and multiples: polynomial * factors = N + the sum of multiple * equation."""
        factors: list[int] = []
        multiples: dict[int, Polynomial] = {}
        for q in reversed(self.quotients):
            positive = q.scale * q.divisor
            while any(q.name in monomial for monomial in polynomial.terms):
                checkpoint("denominators", len(factors))
                if len(polynomial.terms) * len(positive.terms) > _WORTHWHILE:
                    raise _TooLong
                slope, rest = _divided(polynomial, q.name)
                polynomial = q.scale * q.numerator * slope + positive * rest
                multiples = {number: m * positive for number, m in multiples.items()}
                multiples[q.equation] = multiples.get(q.equation, ZERO) - q.scale * slope
                factors.append(q.positive)
        return polynomial, factors, multiples

    def _carried(self, proof: list[Syntax], case: Case, shadow: Case) -> list[Syntax]:
        """The proof of the shadow as one of the case. The two number their hypotheses alike."""
        steps = []
        for step in proof[:-1]:
            if step[0] == "have":
                lemma = formula(_field(step[1]), case.scope)
                denied = (each.assuming(negation(lemma)) for each in (case, shadow))
                steps.append(["have", step[1], self._carried(step[2], *denied)])
                case, shadow = case.assuming(lemma), shadow.assuming(lemma)
            else:
                steps.append(step)
                arguments = list(map(_field, step[1:]))
                case, shadow = (inferred(each, step[0], arguments) for each in (case, shadow))
        if proof[-1][0] == "identity":
            return steps + self._identity(proof[-1][1:], case, shadow)
        _, number, proofs = proof[-1]
        parts = (each.hypothesis(_field(number), Some).parts for each in (case, shadow))
        branches = [
            self._carried(branch, case.assuming(true), shadow.assuming(cleared))
            for branch, true, cleared in zip(proofs, *parts)
        ]
        return [*steps, ["cases", number, branches]]

    def _identity(self, summands: list[Syntax], case: Case, shadow: Case) -> list[Syntax]:
        used = {h: shadow.hypothesis(_field(h), Sign) for each in summands for h in each[1]}
        empty = {
            h for h, sign in used.items() if sign.relation != ">" and not sign.polynomial.terms
        }
        lemmas: list[Syntax] = []
        renumbered = {}
        for h in sorted(used.keys() - empty):
            true = case.hypothesis(_field(h), Sign)
            if true.polynomial.terms != used[h].polynomial.terms:
                renumbered[h] = len(case.hypotheses) + len(lemmas)
                lemmas.append(self._lemma(true, h, renumbered[h]))
        kept = (
            [multiple, [renumbered.get(h, h) for h in factors], *root]
            for multiple, factors, *root in summands
            if empty.isdisjoint(factors)
        )
        return [*lemmas, ["identity", *kept]]

    def _lemma(self, sign: Sign, number: int, denial: int) -> Syntax:
        """The step that derives the cleared form of a hypothesis."""
        cleared, factors, multiples = self._clear(sign.polynomial)

        def identity(denied: int, side: int) -> list[Syntax]:
            equations = ([as_term(m if side < 0 else -m), [e]] for e, m in multiples.items())
            return [["identity", ["1", [denied]], [str(side), [number, *factors]], *equations]]

        if sign.relation == "=":
            proof = [["cases", denial, [identity(denial + 1, side) for side in (-1, 1)]]]
        else:
            proof = identity(denial, 1)
        return ["have", [sign.relation.replace(">", "<"), "0", as_term(cleared)], proof]


def _divided(polynomial: Polynomial, name: str) -> tuple[Polynomial, Polynomial]:
    """The quotient and the remainder, on division by an unknown."""
    terms = polynomial.terms.items()
    slope = ((m[: m.index(name)] + m[m.index(name) + 1 :], c) for m, c in terms if name in m)
    return Polynomial(slope), Polynomial((m, c) for m, c in terms if name not in m)


def _mapped(fact: Formula, change: Callable[[Sign], Sign]) -> Formula:
    match fact:
        case Sign():
            return change(fact)
        case All(parts) | Some(parts):
            return replace(fact, parts=tuple(_mapped(part, change) for part in parts))
        case Exists(_, body) | ForAll(_, body):
            return replace(fact, body=lambda values: _mapped(body(values), change))
        case Condition(_, definition, dual):
            return replace(fact, definition=_mapped(definition, change), dual=_mapped(dual, change))


def _field(value: Any) -> Field:
    return Field(value, "theorem")
