"""An independent checker of exactgame's certificates, on the standard library alone.

Each kind of problem has one module with a function `check(problem, claim, evidence)`, which
returns the statement that it proved or raises `Rejected`. docs/certificates/ is the specification,
and its README gives an order in which to read the modules.
"""

import json
import os
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from proofs_checks.limits import TooCostly, allowance
from proofs_checks.reading import Field, Rejected, require

__all__ = ["VERSION", "Proved", "Rejected", "TooCostly", "load", "verify", "verify_file"]

VERSION = 1
MAX_FILE_BYTES = 256 * 2**20
MAX_CONTAINERS = 16_000_000  # lists and objects in a file, which take some 100 bytes each

# Each kind has the module of its name, here or in one of the folders.
KINDS = {
    "lp": "lp",
    "minimax": "games.minimax",
    "value_interval": "games.value_interval",
    "optimal_strategies": "games.optimal_strategies",
    "equilibrium": "games.equilibrium",
    "equilibria": "games.equilibria",
    "all_equilibria": "games.all_equilibria",
    "correlated": "games.correlated",
    "admissibility": "games.admissibility",
    "strict_dominance": "games.strict_dominance",
    "elimination": "games.elimination",
    "best_reply": "beliefs.best_reply",
    "maximin": "beliefs.maximin",
    "decision": "beliefs.decision",
    "prevision": "beliefs.prevision",
    "sure_loss": "beliefs.sure_loss",
    "vertices": "vertices",
    "history": "learning.history",
    "absorption": "learning.absorption",
    "strengths": "learning.strengths",
    "horizon": "horizon",
    "invariant": "all_rounds.invariant",
    "experts": "experts",
    "dirichlet": "dirichlet",
    "theorem": "theorems.theorem",
}


@dataclass(frozen=True)
class Proved:
    """The claim holds of the problem. Both are copies, and every field of them was checked."""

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
    with suppress(MemoryError):
        if kind == "bundle":
            statement = _check_bundle(contents, claim, evidence)
        else:
            statement = _check(problem, claim, evidence)
        return Proved(kind, statement, _copy(problem.value), _copy(claim.value))
    raise TooCostly("the check ran out of memory")


def verify_file(path: str | os.PathLike[str], *, unlimited: bool = False) -> Proved:
    """Verify a stranger's file, within time and memory that suit its size.

    Beyond them it raises `TooCostly`, a kind of `Rejected`. An unreadable file raises `OSError`.
    """
    certificate, size = _load(path)
    with nullcontext() if unlimited else allowance(size):
        return verify(certificate)


def load(path: str | os.PathLike[str]) -> Any:
    """A certificate file's JSON. Raises `Rejected` if it is damaged, `OSError` if unreadable."""
    return _load(path)[0]


def _check(problem: Field, claim: Field, evidence: Field) -> str:
    name, contents = problem.split("kind")
    module = import_module(f"proofs_checks.{KINDS[name.choice(*KINDS)]}")
    statement: str = module.check(contents, claim, evidence)
    return statement


def _check_bundle(problem: Field, claim: Field, evidence: Field) -> str:
    problems = problem.fields("parts")[0].items()
    problem.require(problems, "the bundle is empty")
    claims = claim.fields("parts")[0].items(len(problems))
    proofs = evidence.fields("parts")[0].items(len(problems))
    statements = []
    for number, part in enumerate(zip(problems, claims, proofs), 1):
        try:
            statements.append(f"Part {number}: {_check(*part)}")
        except TooCostly:
            raise  # the cost is that of the whole file
        except Rejected as reason:
            raise Rejected(f"part {number}: {reason}") from None
    return "\n".join(statements)


def _copy(value: Any) -> Any:
    """Of an accepted problem or claim."""
    if isinstance(value, dict):
        return {key: _copy(member) for key, member in value.items()}
    if not isinstance(value, list):
        return value
    return value[:] if {list, dict}.isdisjoint(map(type, value)) else list(map(_copy, value))


def _load(path: str | os.PathLike[str]) -> tuple[Any, int]:
    """The JSON and its size. Parsing cannot be interrupted, so its cost is bounded beforehand."""
    with suppress(MemoryError), open(path, "rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
        require(len(data) <= MAX_FILE_BYTES, f"the file is larger than {MAX_FILE_BYTES:,} bytes")
        few = data.count(b"[") + data.count(b"{") <= MAX_CONTAINERS
        require(few, f"the file has more than {MAX_CONTAINERS:,} lists and objects")
        try:
            return json.loads(data, object_pairs_hook=_without_repeats), len(data)
        except (ValueError, RecursionError) as error:
            raise Rejected(f"not valid JSON: {error}") from None
    raise TooCostly("reading the file ran out of memory")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key would let a reader see one claim and the checker another."""
    members = dict(pairs)
    require(len(members) == len(pairs), "an object repeats a key")
    return members
