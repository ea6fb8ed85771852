"""An independent checker of exactgame's certificates, on the standard library alone.

Each kind of problem has one module with a function `check(problem, claim, evidence)`, which
returns the statement that it proved or raises `Rejected`. docs/certificates/ is the specification.
"""

import json
import os
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from proofs_checks.reading import Field, Rejected, require

__all__ = ["VERSION", "Proved", "Rejected", "load", "verify"]

VERSION = 1
MAX_FILE_BYTES = 256 * 2**20

KINDS = (
    "lp",
    "minimax",
    "equilibrium",
    "equilibria",
    "admissibility",
    "optimal_strategies",
    "strict_dominance",
    "elimination",
    "best_reply",
    "maximin",
    "decision",
    "history",
    "absorption",
    "experts",
    "value_interval",
    "dirichlet",
)


@dataclass(frozen=True)
class Proved:
    """The claim holds of the problem. Every field of both was read and checked."""

    kind: str
    statement: str
    problem: dict[str, Any] = field(repr=False)
    claim: dict[str, Any]

    def __str__(self) -> str:
        return self.statement


def verify(certificate: Any) -> Proved:
    """Return what the certificate proves, or raise `Rejected`."""
    whole = Field(certificate, "certificate")
    version, problem, claim, evidence = whole.fields("version", "problem", "claim", "evidence")
    version.require(type(version.value) is int and version.value == VERSION, "unknown version")
    name, contents = problem.split("kind")
    kind = name.choice(*KINDS, "bundle")
    try:
        if kind == "bundle":
            statement = _check_bundle(contents, claim, evidence)
        else:
            statement = _check(problem, claim, evidence)
    except RecursionError:
        raise Rejected("the certificate is nested too deeply") from None
    return Proved(kind, statement, certificate["problem"], certificate["claim"])


def _check(problem: Field, claim: Field, evidence: Field) -> str:
    name, contents = problem.split("kind")
    module = import_module(f"proofs_checks.{name.choice(*KINDS)}")
    statement: str = module.check(contents, claim, evidence)
    return statement


def _check_bundle(problem: Field, claim: Field, evidence: Field) -> str:
    problems = problem.fields("parts")[0].items()
    problem.require(problems, "the bundle is empty")
    claims = claim.fields("parts")[0].items(len(problems))
    proofs = evidence.fields("parts")[0].items(len(problems))
    return "\n".join(map(_check, problems, claims, proofs))


def load(path: str | os.PathLike[str]) -> Any:
    """A certificate file's JSON. Raises `Rejected` if it is damaged, `OSError` if unreadable."""
    with open(path, "rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    require(len(data) <= MAX_FILE_BYTES, f"the file is larger than {MAX_FILE_BYTES:,} bytes")
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Rejected(f"not valid JSON: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key would let a reader see one claim and the checker another."""
    members = dict(pairs)
    require(len(members) == len(pairs), "an object repeats a key")
    return members
