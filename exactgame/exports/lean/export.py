"""One self-contained Lean file for a certificate."""

from collections.abc import Iterable
from importlib import import_module, resources
from typing import Any

import proofs_checks
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.exports.lean.part import Part
from exactgame.numbers import describe

# For each kind, the module here whose function of that name takes (problem, claim, evidence).
KINDS = {
    "minimax": "games",
    "lp": "programs",
    "equilibrium": "games",
    "admissibility": "games",
    "best_reply": "replies",
    "theorem": "theorems.theorem",
    "history": "learning",
    "absorption": "learning",
}


def to_lean(certificate: Any) -> str:
    """The text of a Lean 4 file that states the certificate's claim and proves it.

    A result stands for its `.certificate`. Raises `proofs_checks.Rejected` if the checker does,
    and `InputError` for a kind with no export.
    """
    certificate = getattr(certificate, "certificate", certificate)
    if not isinstance(certificate, dict):
        raise InputError.at(
            "certificate",
            f"expected a certificate, got {describe(certificate)}",
            "pass a result that has one, or read a file with proofs_checks.load",
        )
    proofs_checks.verify(certificate)
    return lean_text(certificate)


def lean_text(accepted: Json) -> str:
    """The checker must have accepted the certificate: its numerals are copied as they stand."""
    stated = [accepted[key] for key in ("problem", "claim", "evidence")]
    if stated[0]["kind"] != "bundle":
        return _assembled({"Problem": _part(*stated)})
    parts = zip(*(whole["parts"] for whole in stated))
    return _assembled({f"Part{number}": _part(*part) for number, part in enumerate(parts, 1)})


def _part(problem: Json, claim: Json, evidence: Json) -> Part:
    kind = problem["kind"]
    if kind not in KINDS:
        raise InputError(
            f"a certificate of kind {kind} has no export to Lean",
            f"the kinds that have one are {', '.join(KINDS)}",
        )
    state = getattr(import_module(f"{__package__}.{KINDS[kind]}"), kind)
    part: Part = state(problem, claim, evidence)
    return part


def _assembled(parts: dict[str, Part]) -> str:
    """All that a referee must read comes before the first lemma."""
    subjects = dict.fromkeys(subject for part in parts.values() for subject in part.subjects)
    imports = dict.fromkeys(module for part in parts.values() for module in part.imports)
    sections = [
        "".join(f"import {module}\n" for module in imports) + _library("header"),
        "/-! # Definitions -/",
        *(_library(f"{subject}_definitions") for subject in subjects),
        "/-! # The claim -/",
        *(
            _within(name, [*part.problem, f"def claim : Prop := {part.claim}"])
            for name, part in parts.items()
        ),
        "/-! # Lemmas, for all sizes -/",
        *(_library(f"{subject}_lemmas") for subject in subjects),
        "/-! # The proof -/",
        *(
            _within(name, [*part.evidence, f"theorem proof : claim := {part.proof}"])
            for name, part in parts.items()
        ),
    ]
    claims = " ∧ ".join(f"{name}.claim" for name in parts)
    proofs = ", ".join(f"{name}.proof" for name in parts)
    sections.append(f"theorem main : {claims} := {proofs if len(parts) == 1 else f'⟨{proofs}⟩'}")
    return "\n\n".join([*sections, "#print axioms main\n"])


def _within(namespace: str, declarations: Iterable[str]) -> str:
    return "\n\n".join([f"namespace {namespace}", *declarations, f"end {namespace}"])


def _library(name: str) -> str:
    return (resources.files(__package__) / "library" / f"{name}.lean").read_text("utf-8").strip()
