"""Symbolic statements as SMT-LIB 2 scripts, which assert that they fail."""

import json
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import proofs_checks
from exactgame.budget import checkpoint
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.numbers import numeral
from proofs_checks.reading import Field
from proofs_checks.theorems.formulas import All, Condition, Exists, ForAll, Formula, Sign, Some
from proofs_checks.theorems.polynomials import Polynomial, unknown
from proofs_checks.theorems.theorem import opposite

HEADER = """\
; A statement about real numbers, exported by exactgame. The script asserts its negation:
; unsat means that the statement holds, and a model is a counterexample.
; A quotient is 0 if its divisor is. Names that begin with w. are witnesses."""

# No solver reserves such a name. Bars would not help the others: |and| is the same symbol as and.
_PLAIN = re.compile(r"[A-Za-z](_?[0-9])*")


def to_smtlib(statement: Any) -> str:
    """An SMT-LIB 2 script that is unsatisfiable just if the statement holds of all real numbers.

    The statement is a SymPy Boolean, proved or not, or a certificate of kind `theorem`, or a
    bundle of those. The parts of a bundle are separated by `(reset)`. A condition is written in
    whichever of its two forms is existential, and a comment says which.

    >>> import sympy
    >>> x = sympy.Symbol("x", real=True)
    >>> print(to_smtlib(2 * x < 1).split("witnesses.")[1].strip())
    (set-logic QF_LRA)
    (declare-const x Real)
    (assert (>= (+ (- 1) (* 2 x)) 0))
    (check-sat)
    """
    certificate = getattr(statement, "certificate", None) or statement
    if not isinstance(certificate, dict):
        return _of_boolean(statement)
    proofs_checks.verify(certificate)
    return smtlib_text(certificate)


def smtlib_text(accepted: Json) -> str:
    """The checker must have accepted the certificate."""
    problem, claim = accepted["problem"], accepted["claim"]
    if problem["kind"] != "bundle":
        return _of_part(problem, claim)
    return "(reset)\n".join(map(_of_part, problem["parts"], claim["parts"]))


def _of_part(problem: Json, claim: Json) -> str:
    if problem["kind"] != "theorem":
        raise InputError(
            f"a certificate of kind {problem['kind']} has no export to SMT-LIB",
            "only the kind theorem has one",
        )
    if claim["counterexample"] is None:
        return _script(problem, ["The certificate proves the statement: expect unsat."])
    return _script(problem, ["The certificate refutes the statement: expect sat."])


def _of_boolean(statement: Any) -> str:
    from exactgame.symbolic.proving.algebra import Question
    from exactgame.symbolic.proving.hints import as_hinted

    question = Question(as_hinted(statement, "statement"))
    notes = []
    for symbol, name in question.writer.names.items():
        if (label := question.writer.labels[symbol]) != name:
            notes.append(f"{_symbol(name)} is {json.dumps(label)}.")
        if symbol.is_integer:
            notes.append(f"{_symbol(name)} was declared an integer, but is real here.")
    try:
        return _script(question.theorem.problem(), notes)
    except proofs_checks.Rejected as reason:
        raise InputError.at("statement", str(reason)) from None


def _script(problem: Json, notes: Iterable[str] = ()) -> str:
    stated = {key: problem[key] for key in ("unknowns", "where", "statement")}
    case = opposite(Field(stated, "problem"), Field(None, "counterexample"))
    writer = _Writer()
    assertions = [f"(assert {writer.formula(fact)})" for fact in case.hypotheses]
    names = [_symbol(name) for name, x in case.scope.items() if isinstance(x, Polynomial)]
    lines = [
        HEADER,
        *(f"; {note}" for note in [*notes, *writer.notes]),
        f"(set-logic {'' if writer.quantified else 'QF_'}{'L' if writer.linear else 'N'}RA)",
        *(f"(declare-const {name} Real)" for name in [*names, *writer.constants]),
        *assertions,
        "(check-sat)\n",
    ]
    return "\n".join(lines)


class _Writer:
    """It notes what the logic must allow, and declares the witnesses that can be constants."""

    def __init__(self) -> None:
        self.linear, self.quantified = True, False
        self.constants: list[str] = []
        self.notes: dict[str, None] = {}
        self.witnesses = 0

    def formula(self, fact: Formula, general: bool = False) -> str:
        """`general`: it stands inside a universal quantifier."""
        match fact:
            case Sign(polynomial, relation):
                self.linear &= all(len(monomial) <= 1 for monomial in polynomial.terms)
                return f"({relation} {_polynomial(polynomial)} 0)"
            case All(parts):
                return _applied("and", [self.formula(part, general) for part in parts], "true")
            case Some(parts):
                return _applied("or", [self.formula(part, general) for part in parts], "false")
            case Condition():
                form = "dual" if isinstance(fact.definition, ForAll) else "definition"
                theorems = "".join(f", by {theorem}" for theorem in fact.theorems_behind(form))
                words = "dual form" if form == "dual" else form
                self.notes[f"The condition {fact.name} appears in its {words}{theorems}."] = None
                return self.formula(getattr(fact, form), general)
            case Exists(count, body) | ForAll(count, body):
                checkpoint("witnesses", self.witnesses)
                names = [f"w.{self.witnesses + k}" for k in range(count)]
                self.witnesses += count
                universal = isinstance(fact, ForAll)
                inner = self.formula(body(list(map(unknown, names))), general or universal)
                if not names or not (general or universal):
                    self.constants += names
                    return inner
                self.quantified = True
                bound = " ".join(f"({name} Real)" for name in names)
                return f"({'forall' if universal else 'exists'} ({bound}) {inner})"


def _symbol(name: str) -> str:
    return name if _PLAIN.fullmatch(name) or name.startswith("w.") else f"?{name}"


def _applied(operator: str, arguments: list[str], neutral: str) -> str:
    if len(arguments) < 2:
        return arguments[0] if arguments else neutral
    return f"({operator} {' '.join(arguments)})"


def _polynomial(polynomial: Polynomial) -> str:
    summands = [
        _applied("*", [_number(c)] * (c != 1) + list(map(_symbol, monomial)), "1")
        for monomial, c in polynomial.terms.items()
    ]
    return _applied("+", summands, "0")


def _number(value: Fraction) -> str:
    top = numeral(value.numerator) if value >= 0 else f"(- {numeral(-value.numerator)})"
    return top if value.denominator == 1 else f"(/ {top} {numeral(value.denominator)})"
