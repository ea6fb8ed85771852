"""The verdict on an algebraic statement, by the certifying prover."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import sympy

from exactgame.certificates import Json, certificate
from exactgame.errors import InputError, OutOfTime, Undecided
from exactgame.numbers import numeral
from exactgame.prover.decide import decide, refute, satisfy
from exactgame.prover.quotients import cleared_proof, has_quotients, quotient_signs
from exactgame.prover.theorems import Hint, OpenCase, Proof, Refutation, Script, Syntax, Theorem
from exactgame.symbolic.proving.hints import Hinted
from exactgame.symbolic.proving.premises import can_hold, require_defined, written_premises
from exactgame.symbolic.proving.samples import breaking_boolean
from exactgame.symbolic.proving.statements import EVALUATED, UNMET, Expression, fits
from exactgame.symbolic.proving.translation import Translation, conjunction, implication
from exactgame.verdicts.evidence import Evidence
from exactgame.verdicts.verdict import Counterexample, Verdict
from proofs_checks.reading import Field
from proofs_checks.theorems import case_splits
from proofs_checks.theorems.theorem import opposite

SMALL_INTEGERS = range(-12, 13)

# SymPy judges a relation as it is typed, and `prove` sees only what is left.
_PLAIN = {
    sympy.true: f"True ({EVALUATED})",
    sympy.false: "False (Python's == gives this for unlike expressions; an equation is sympy.Eq)",
}


class NotAllReals(InputError):
    """The point that was found breaks a symbol's assumption, such as that it is an integer."""


class Question:
    """A claim as the prover is asked it. The declared signs of its symbols are premises."""

    def __init__(self, claim: Hinted) -> None:
        self.claim = claim
        self.writer = writer = Translation(claim.free_symbols)
        self.given = [*writer.declared(), *map(writer.formula, claim.given)]
        statement = implication(self.given, writer.formula(claim.statement))
        self.hints = claim.written_hints(writer)
        self.theorem = writer.theorem(statement)

    def answer(self, duality: bool = True) -> Proof | Refutation | OpenCase:
        """A refutation meets every assumption on the symbols, and the checker has accepted it."""
        found = self._plainly_false() or settle(self.theorem, self.hints, duality)
        if isinstance(found, OpenCase):
            return OpenCase(*map(self.writer.in_users_words, (found.case, found.advice)))
        values = self.writer.values(found.point) if isinstance(found, Refutation) else {}
        for symbol, value in values.items():
            if not fits(value, symbol):
                return self._among_integers(symbol, value)
        return found

    def _plainly_false(self) -> Refutation | None:
        """Cleared denominators raise the degree, which makes even an easy point hard to find."""
        if not has_quotients(self.theorem):
            return None
        if (values := breaking_boolean(self.claim.statement, self.claim.given)) is None:
            return None
        point = {name: values[symbol] for symbol, name in self.writer.names.items()}
        proof = false_at(self.theorem, point)
        return Refutation(point, proof) if proof else None

    def _among_integers(self, unfit: Expression, value: Fraction) -> Refutation:
        ranges = [
            ["or", *(["=", name, str(k)] for k in SMALL_INTEGERS if fits(Fraction(k), symbol))]
            for symbol, name in self.writer.names.items()
            if symbol.is_integer or symbol == unfit
        ]
        point = satisfy(self.about(["and", *ranges, ["not", self.theorem.statement]]))
        values = self.writer.values(point).items() if point else ()
        if (
            point
            and all(fits(x, s) for s, x in values)
            and (proof := false_at(self.theorem, point))
        ):
            return Refutation(point, proof)
        raise NotAllReals.at(
            self.writer.labels[unfit],
            "the prover treats every symbol as real, and the answer turns on the value "
            f"{numeral(value)}, which this one cannot have",
            "declare it real, and state the bounds that you need, such as k >= 1",
        )

    def about(self, statement: Syntax) -> Theorem:
        """Another statement about the same unknowns."""
        return replace(self.theorem, statement=statement)


def settle(
    theorem: Theorem, hints: Sequence[Hint] = (), duality: bool = True
) -> Proof | Refutation | OpenCase:
    """`decide`, after a try with the denominators cleared."""
    scripted = any(isinstance(hint, Script) for hint in hints)  # it names the true hypotheses
    if has_quotients(theorem) and not scripted:
        if proof := cleared_proof(theorem, hints, duality=duality):
            return Proof(proof)
        hints = [quotient_signs(theorem), *hints]
    return decide(theorem, hints, duality=duality)


def false_at(theorem: Theorem, point: dict[str, Fraction]) -> Json | None:
    """The certificate that the statement fails at the point, if a proof is found."""
    values = {name: numeral(point[name]) for name in theorem.unknowns}
    case = opposite(Field(theorem.problem(), "problem"), Field(values, "point"))
    if (proof := refute(case)) is None:
        return None
    claim = {
        "counterexample": values,
        "duality": bool(case_splits.refute(case, Field(proof, "proof"))),
    }
    return certificate("theorem", theorem.problem(), claim, {"proof": proof})


def judge(
    claim: Hinted, scope: str | None = None, duality: bool = True, met: bool | None = False
) -> Verdict:
    """`scope` is the claim in words, and `met` that a point is known to meet its premises."""
    scope = scope or (not claim.given and _PLAIN.get(claim.statement)) or claim._sentence()
    try:
        question = Question(claim)
        require_defined(claim)
        answer = question.answer(duality)
    except OutOfTime:
        raise
    except Undecided as stop:
        return Verdict("undecided", stop.reason)
    if isinstance(answer, OpenCase):
        return Verdict("undecided", f"{answer.case}; {answer.advice}")
    writer = question.writer
    if isinstance(answer, Refutation):
        instance = {writer.labels[s]: x for s, x in writer.values(answer.point).items()}
        return refuted(scope, instance, answer.certificate)
    premises = written_premises(claim.statement, writer)
    if (premises or claim.given) and not met:
        premise = writer.theorem(conjunction(question.given + premises))
        met = can_hold(premise)
        if met is False:
            return never_met(scope)
        if met is None:
            scope += f" ({UNMET})"
    return Verdict("proved", scope, _proofs=(answer.certificate,))


def refuted(scope: str, instance: dict[str, Fraction], proof: Json | None) -> Verdict:
    return Verdict(
        "refuted", scope, counterexample=Counterexample(instance, Evidence(False), _decisive=proof)
    )


def never_met(scope: str) -> Verdict:
    return Verdict("premise never met", f"no point meets the premises of {scope}")
