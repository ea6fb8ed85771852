"""The best replies to a credal set."""

from fractions import Fraction

from exactgame.certificates import Json
from exactgame.exports.lean.literals import (
    COMPUTED,
    conjunction,
    credal_set,
    define,
    lines,
    listed,
    matrix,
    mixture,
    vector,
)
from exactgame.exports.lean.part import CREDAL, Part


def best_reply(problem: Json, claim: Json, evidence: Json) -> Part:
    U, pure = problem["U"], set(claim["pure"])
    m, n = len(U), len(U[0])
    admissible = "true" if problem["admissible"] else "false"
    is_reply = f"(IsReplyTo {m} {n} (U.over K) M (admissible := {admissible}))"
    numbers = [
        define("U", "Mat Rat", matrix(U)),
        define("M", "CredalSet", credal_set(problem["credal_set"])),
        define("rows", "List Nat", listed(claim["pure"])),
    ]
    witnesses = (f"({a}, {_witness(evidence['pure'][a])})" for a in claim["pure"])
    alone = (_refusal(refusal, m) for a, refusal in enumerate(evidence["pure"]) if a not in pure)
    declarations = [
        "open Replies",
        define("witnesses", "List (Nat × Witness)", lines(witnesses)),
        define("alone", "List Refusal", lines(alone)),
        f"theorem others : RefusesOthers {m} {n} U M {admissible} rows alone := {COMPUTED}",
    ]
    statements = [f"ArePureReplies {m} {is_reply} rows"]
    proof = f"pure_replies others witnesses {COMPUTED}"
    if "supports" in claim:
        numbers.append(define("supports", "List (List Nat)", lines(map(listed, claim["supports"]))))
        statements.append(f"AreMaximalSupports {m} {is_reply} supports")
        declarations += _supports(claim["supports"], evidence["supports"], m)
        proof = (
            f"⟨{proof},\n  maximal_supports others attained refusals cases\n"
            f"    {COMPUTED} {COMPUTED} {COMPUTED}⟩"
        )
    return Part(
        (*CREDAL, "best_reply"),
        numbers,
        conjunction(*statements),
        f"fun _ _ => {proof}",
        tuple(declarations),
    )


def _supports(supports: list[list[int]], evidence: Json, m: int) -> list[str]:
    attained = (
        f"({listed(rows)}, {_even(rows, m)}, {_witness(witness)})"
        for rows, witness in zip(supports, evidence["witnesses"])
    )
    cases = (f".{form} {index}" for case in evidence["cases"] for form, index in case.items())
    return [
        define("attained", "List (List Nat × Vec Rat × Witness)", lines(attained)),
        define("refusals", "List Refusal", lines(_refusal(r, m) for r in evidence["refusals"])),
        define("cases", "List Replies.Case", listed(cases)),
    ]


def _witness(witness: Json) -> str:
    return f"⟨{vector(witness['belief'])}, {vector(witness.get('positive_belief', []))}⟩"


def _refusal(refusal: Json, m: int) -> str:
    by = refusal["by"]
    if "dominated" in refusal:
        rows = [row for row, _ in refusal["dominated"]]
        return f"⟨{listed(rows)}, {mixture(refusal['dominated'], m)}, {mixture(by, m)}, none⟩"
    rows, better = refusal["beaten"], mixture(by["mixture"], m)
    return f"⟨{listed(rows)}, {_even(rows, m)}, {better}, some ({vector(by['multipliers'])})⟩"


def _even(rows: list[int], m: int) -> str:
    return mixture(((row, Fraction(1, len(rows))) for row in rows), m)
