"""The three outcomes of a linear program."""

from collections.abc import Iterable

from exactgame.certificates import Json
from exactgame.exports.lean.literals import (
    COMPUTED,
    bare,
    conjunction,
    define,
    exact,
    lines,
    listed,
    number,
    numbers,
    vector,
)
from exactgame.exports.lean.part import VECTORS, Part

_SUBJECTS = (*VECTORS, "lp")


def lp(problem: Json, claim: Json, evidence: Json) -> Part:
    # One constraint for each of the certificate's variables: the columns, then the rows.
    width = len(problem["objective"])
    forms = [_form(["1"], [j]) for j in range(width)]
    forms += [_form(row["entries"], row["columns"]) for row in problem["rows"]]
    lower, upper = (problem[side] + problem[f"row_{side}"] for side in ("lower", "upper"))
    constraints = (
        f"⟨{_bound(low)}, {form}, {_bound(high)}⟩" for low, form, high in zip(lower, forms, upper)
    )
    program = [
        define("objective", "Form", _form(problem["objective"], range(width))),
        define("constant", "Rat", bare(problem["constant"])),
        "/-- The bounds of each variable, then the rows. -/\n"
        + define("constraints", "List Constraint", lines(constraints)),
    ]
    outcome = {"optimal": _optimal, "infeasible": _infeasible, "unbounded": _unbounded}
    part = outcome[claim["status"]](problem, claim, evidence)
    return part._replace(problem=[*program, *part.problem])


def _optimal(problem: Json, claim: Json, evidence: Json) -> Part:
    maximise = problem["direction"] == "maximise"
    multipliers = list(map(exact, evidence["reduced_costs"] + evidence["duals"]))
    at_z = "objective.at z + ofRat constant"
    no_better = f"{at_z} ≤ ofRat optimum" if maximise else f"ofRat optimum ≤ {at_z}"
    bound = f"{'at_most' if maximise else 'at_least'} multipliers {_bits(problem)} {COMPUTED}"
    return Part(
        _SUBJECTS,
        [
            define("x", "Vec Rat", vector(claim["x"])),
            define("optimum", "Rat", bare(claim["objective"])),
        ],
        conjunction(
            "IsFeasible constraints (x.over K)",
            "objective.at (x.over K) + ofRat constant = ofRat optimum",
            f"∀ z : Vec K, IsFeasible constraints z → {no_better}",
        ),
        f"fun _ _ =>\n  ⟨Satisfies.feasible {COMPUTED}, attained {COMPUTED}, {bound}⟩",
        (define("multipliers", "List Rat", numbers(y if maximise else -y for y in multipliers)),),
    )


def _infeasible(problem: Json, claim: Json, evidence: Json) -> Part:
    statement = conjunction("¬ ∃ z : Vec K, IsFeasible constraints z")
    if "crossed" in evidence:
        return Part(_SUBJECTS, [], statement, f"fun _ _ => infeasible_by_crossing {COMPUTED}")
    # The rows times y, less the columns times y A, add up to the zero form.
    y = list(map(exact, evidence["farkas"]))
    on_columns = [exact("0")] * len(problem["objective"])
    for weight, row in zip(y, problem["rows"]):
        for j, entry in zip(row["columns"], row["entries"]):
            on_columns[j] -= weight * exact(entry)
    return Part(
        _SUBJECTS,
        [],
        statement,
        f"fun _ _ => infeasible_by_farkas multipliers {_bits(problem)} {COMPUTED}",
        (define("multipliers", "List Rat", numbers(on_columns + y)),),
    )


def _unbounded(problem: Json, claim: Json, evidence: Json) -> Part:
    at_z = "objective.at z + ofRat constant"
    side, beyond = ("above", f"b < {at_z}")
    if problem["direction"] == "minimise":
        side, beyond = ("below", f"{at_z} < b")
    return Part(
        _SUBJECTS,
        [],
        conjunction(f"∀ b : K, ∃ z : Vec K, IsFeasible constraints z ∧ {beyond}"),
        f"fun _ _ => unbounded_{side} point ray {COMPUTED}",
        tuple(define(name, "Vec Rat", vector(evidence[name])) for name in ("point", "ray")),
    )


def _form(entries: Iterable[str], columns: Iterable[int]) -> str:
    return listed(f"({bare(entry)}, {j})" for entry, j in zip(entries, columns) if entry != "0")


def _bound(bound: str | None) -> str:
    return "none" if bound is None else f"some {number(bound)}"


def _bits(problem: Json) -> int:
    """Enough to tell the columns apart."""
    return len(problem["objective"]).bit_length()
