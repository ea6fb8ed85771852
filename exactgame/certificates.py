"""The envelope that every certificate shares. docs/certificates/ specifies the contents."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from proofs_checks import VERSION

Json: TypeAlias = dict[str, Any]


def certificate(kind: str, problem: Json, claim: Json, evidence: Json) -> Json:
    return {
        "version": VERSION,
        "problem": {"kind": kind, **problem},
        "claim": claim,
        "evidence": evidence,
    }


def bundle(certificates: Iterable[Json]) -> Json:
    """Several certificates as one, which proves all of their claims."""
    parts: list[Json] = []
    for whole in certificates:
        if whole["problem"]["kind"] == "bundle":
            columns = (whole[key]["parts"] for key in ("problem", "claim", "evidence"))
            parts += ({"problem": p, "claim": c, "evidence": e} for p, c, e in zip(*columns))
        else:
            parts.append(whole)
    problem, claim, evidence = (
        {"parts": [part[key] for part in parts]} for key in ("problem", "claim", "evidence")
    )
    return certificate("bundle", problem, claim, evidence)
