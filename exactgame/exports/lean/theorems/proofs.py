"""A proof's steps, as data for the checker of library/theorems/calculus_lemmas.lean.

That checker splits in two and counts hypotheses back from the newest. It has no `have` or `let`:
each is an instance of a general fact, which is put before the other hypotheses.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import lcm

from exactgame.budget import checkpoint
from exactgame.exports.lean.literals import listed
from exactgame.exports.lean.theorems.statements import Writer, binder
from exactgame.numbers import numeral
from exactgame.prover.theorems import Syntax
from proofs_checks.reading import Field
from proofs_checks.theorems.case_splits import Case, inferred
from proofs_checks.theorems.formulas import Formula, Sign, Some, negation
from proofs_checks.theorems.polynomials import Polynomial, constant
from proofs_checks.theorems.statements import formula
from proofs_checks.theorems.terms import term

ARRAYS = ("vector", "matrix")


@dataclass(frozen=True)
class State:
    """A case, with the places of its hypotheses among Lean's and the numbers of its unknowns."""

    case: Case
    writer: Writer
    places: tuple[int, ...] = ()
    size: int = 0
    unknowns: dict[str, int] = field(default_factory=dict)

    def reaching(self, case: Case, names: Sequence[str] = ()) -> "State":
        """Given the case after a step, which introduced these names."""
        size = self.size + len(case.hypotheses) - len(self.places)
        places = (*self.places, *range(self.size, size))
        numbers = {name: number for number, name in enumerate(names, len(self.unknowns))}
        return State(case, self.writer, places, size, self.unknowns | numbers)

    def assuming(self, fact: Formula) -> "State":
        return self.reaching(self.case.assuming(fact))

    def padded(self, count: int = 1) -> "State":
        """With hypotheses that only Lean has."""
        return replace(self, size=self.size + count)

    def named(self, definition: Syntax) -> "State":
        """After `[name, meaning]`. Lean obtains a number from its newest hypothesis."""
        name, meaning = definition
        case = inferred(self.case, "let", [Field(definition, "let")])
        if meaning[0] in ARRAYS:
            return replace(self, case=case, writer=self.writer.knowing(name, meaning))
        return self.padded().reaching(case, [name])

    def back(self, hypothesis: int) -> int:
        return self.size - 1 - self.places[hypothesis]

    def meaning(self, syntax: Syntax) -> Polynomial:
        return term(Field(syntax, "term"), self.case.scope)

    def coded(self, polynomial: Polynomial) -> str:
        summands = [
            _joined("mul", [_number(c)] * (c != 1 or not monomial) + self._variables(monomial))
            for monomial, c in polynomial.terms.items()
        ]
        return _joined("add", summands or ["(.num 0)"])

    def _variables(self, names: Sequence[str]) -> list[str]:
        return [f"(.var {self.unknowns[name]})" for name in names]


class Steps:
    """Writes proofs, and collects the general facts and the declarations that they need."""

    def __init__(self) -> None:
        self.facts: dict[str, int] = {}  # the first stands just before the case's own hypotheses
        self.declarations: dict[str, str] = {}

    def proof(self, state: State, steps: Syntax) -> str:
        checkpoint("cases", len(self.declarations))
        *inferences, (rule, *arguments) = steps
        calls = []
        for step in inferences:
            state, call = self._inference(state, step)
            calls.append(call)
        last = _identity(state, arguments) if rule == "identity" else self._cases(state, *arguments)
        text = "".join(calls) + last
        return self.declarations.setdefault(text, f"case{len(self.declarations)}")

    def _inference(self, state: State, step: Syntax) -> tuple[State, str]:
        rule, *arguments = step
        if rule == "let":
            meaning = arguments[0][1]
            if meaning[0] in ARRAYS:
                return state.named(arguments[0]), ""
            built = state.writer.definition(meaning).built
            call = self._instance(state, "byNaming", meaning, built)
            return state.named(arguments[0]), f"{call}.obtain 0 <| "
        if rule == "have":
            stated, proof = arguments
            call = self._instance(state, "byCases", stated, state.writer.formula(stated).built)
            fact, state = formula(Field(stated, "have"), state.case.scope), state.padded()
            refuted = self.proof(state.assuming(negation(fact)), proof)
            return state.assuming(fact), f"{call}.split 0 {refuted} <| "
        number, given = arguments
        case = inferred(state.case, rule, [Field(each, rule) for each in arguments])
        call = f".{rule} {state.back(number)}"
        if rule == "obtain":
            return state.reaching(case, given), f"{call} <| "
        if rule == "unfold":
            return state.reaching(case), f"{call} {'true' if given == 'duality' else 'false'} <| "
        terms = listed(state.coded(state.meaning(each)) for each in given)
        return state.reaching(case), f"{call} {terms} <| "

    def _instance(self, state: State, builder: str, syntax: Syntax, built: str) -> str:
        words = dict.fromkeys(_words(syntax, state.writer))
        names = [word for word in words if word in state.unknowns]
        number = self.facts.setdefault(f"{builder} {binder(names, built)}", len(self.facts))
        terms = listed(f".var {state.unknowns[name]}" for name in names)
        return f".apply {state.size + number} {terms} <| "

    def _cases(self, state: State, number: int, proofs: Syntax) -> str:
        """After each split, what is left of the disjunction is the newest hypothesis."""
        disjunction, back, calls = state.case.hypotheses[number], state.back(number), []
        assert isinstance(disjunction, Some)
        for done, (part, proof) in enumerate(zip(disjunction.parts, proofs)):
            calls.append(
                f".split {back} {self.proof(state.padded(done).assuming(part), proof)} <| "
            )
            back = 0
        return f"{''.join(calls)}.absurd {back}"


def _words(syntax: Syntax, writer: Writer) -> Iterator[str]:
    if isinstance(syntax, list):
        for part in syntax[1:]:
            yield from _words(part, writer)
    elif syntax in writer.known:
        yield from _words(writer.known[syntax], writer)
    elif isinstance(syntax, str):
        yield syntax


def _identity(state: State, summands: Syntax) -> str:
    multiples = [state.meaning(summand[0]) for summand in summands]
    scale = constant(lcm(*(c.denominator for each in multiples for c in each.terms.values())))
    parts = []
    for multiple, (_, numbers, *roots) in zip(multiples, summands):
        factors = [f"(.given {state.back(number)})" for number in numbers]
        factors += [f"(.square {state.coded(state.meaning(root))})" for root in roots]
        signs = (state.case.hypotheses[number] for number in numbers)
        whole = multiple * scale
        if any(isinstance(sign, Sign) and sign.relation == "=" for sign in signs):
            parts.append(f"(.multiple {state.coded(whole)} {_joined('times', factors)})")
        else:
            if whole.terms[()] != 1 or not factors:
                factors.insert(0, f"(.positive {numeral(whole.terms[()] - 1)})")
            parts.append(_joined("times", factors))
    return f".identity {_joined('plus', parts)}"


def _joined(operator: str, parts: list[str]) -> str:
    """A balanced tree, so that Lean merges polynomials of like lengths."""
    if len(parts) == 1:
        return parts[0]
    half = len(parts) // 2
    return f"(.{operator} {_joined(operator, parts[:half])} {_joined(operator, parts[half:])})"


def _number(value: Fraction) -> str:
    text = f"(.num {numeral(abs(value.numerator))})"
    text = f"(.neg {text})" if value < 0 else text
    return text if value.denominator == 1 else f"(.over {text} {numeral(value.denominator - 1)})"
