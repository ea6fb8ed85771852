"""A statement over every ordered field, or its failure at given rationals."""

from exactgame.certificates import Json
from exactgame.exports.lean.literals import EVERY_FIELD
from exactgame.exports.lean.part import DOMINANCE, Part
from exactgame.exports.lean.theorems.proofs import ARRAYS, State, Steps
from exactgame.exports.lean.theorems.statements import Writer, binder, symbol, written
from proofs_checks.reading import Field
from proofs_checks.theorems.case_splits import Case
from proofs_checks.theorems.formulas import negation
from proofs_checks.theorems.polynomials import constant, unknown
from proofs_checks.theorems.statements import formula

# The subjects of library/theorems/, each after those that it builds on.
ALGEBRA = ("calculus", "formulas")
OF_GAMES = ("duality", "conditions")
ON_DEMAND = ("value", "learners", "repetition")

_CHECKS = "(by kernel_rfl) (by kernel_rfl) (by decide +kernel)"
_TYPES = {"vector": "Nat → K", "matrix": "Nat → Nat → K"}


def theorem(problem: Json, claim: Json, evidence: Json) -> Part:
    unknowns, point = problem["unknowns"], claim["counterexample"]
    if point is None:
        state = State(Case({}), Writer()).padded()
        state = state.reaching(Case({name: unknown(name) for name in unknowns}), unknowns)
        lines = [f"∀ {' '.join(map(symbol, unknowns))} : K,"] * bool(unknowns)
        opening = ".obtain 0 <| "
    else:
        values = {name: constant(Field(point[name], name).rational()) for name in unknowns}
        state = State(Case(values), Writer(point))
        lines = [f"let {symbol(name)} : K := {written(point[name])};" for name in unknowns]
        opening = ""
    namings = ""
    for name, meaning in problem["where"]:
        if meaning[0] in ARRAYS:
            read = written(meaning)
        else:
            read, built = state.writer.definition(meaning)
            namings += f"naming ({built}) fun {symbol(name)} => "
            opening += ".obtain 0 <| "
        lines.append(f"let {symbol(name)} : {_TYPES.get(meaning[0], 'K')} := {read};")
        state = state.named([name, meaning])

    stated = formula(Field(problem["statement"], "statement"), state.case.scope)
    read, built = state.writer.formula(problem["statement"])
    if point is None:
        goal = f"always {binder(unknowns, f'{namings}holds ({built})')}"
        state = state.assuming(negation(stated))
    else:
        read, goal = f"¬ ({read})", f"{namings}fails ({built})"
        state = state.assuming(stated)
    steps = Steps()
    root = steps.proof(state, evidence["proof"])
    return Part(
        _subjects(state.writer.subjects),
        imports=("Lean.Elab.Tactic.Basic", "Lean.Meta.Tactic.Refl"),
        problem=["open Theorems"],
        claim="\n  ".join([EVERY_FIELD, *lines, read]),
        evidence=(
            "open Theorems",
            *_built(goal, list(steps.facts)),
            *(
                f"noncomputable def {name} : Proof := {text}"
                for text, name in steps.declarations.items()
            ),
        ),
        proof=f"by_refutation goal code ({opening}{root})\n  {_CHECKS}",
    )


def _built(goal: str, facts: list[str]) -> list[str]:
    """The same text, once about numbers and once about terms."""
    text = "".join(f"\n  {fact} <|" for fact in reversed(facts)) + f"\n  {goal}"
    return [
        f"open Meaning in\nnoncomputable def goal (K : Type) [OrderedField K] : Goal K :={text}",
        f"open Formula in\nnoncomputable def code : Formula Term :={text}",
    ]


def _subjects(needed: set[str]) -> tuple[str, ...]:
    own = [*ALGEBRA, *OF_GAMES * bool(needed), *(each for each in ON_DEMAND if each in needed)]
    return (*(DOMINANCE if needed else ("field",)), *(f"theorems/{each}" for each in own))
