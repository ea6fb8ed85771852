"""Deciding a statement about all real numbers, with a certificate either way."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import proofs_checks
from exactgame.certificates import Json, certificate
from exactgame.errors import InputError, OutOfTime, Undecided
from exactgame.limits import PROOF_UNKNOWNS
from exactgame.numbers import numeral, show
from exactgame.prover.goals import Goal, uses_duality
from exactgame.prover.search.searching import Outcome
from exactgame.prover.sizes import require_small
from exactgame.prover.theorems import Effort, Hint, OpenCase, Proof, Refutation, Syntax, Theorem
from exactgame.prover.trees import Workspace, written
from proofs_checks.reading import Field, Rejected
from proofs_checks.theorems.case_splits import Case
from proofs_checks.theorems.theorem import opposite

_SMALLER = "try a smaller size, or prove a part of it as a lemma"


def decide(
    theorem: Theorem, hints: Sequence[Hint] = (), *, duality: bool = True, effort: Effort = "full"
) -> Proof | Refutation | OpenCase:
    """Prove or refute the theorem. The checker has accepted any certificate that is returned.

    Without `duality`, a proof uses conditions by their definitions alone. A counterexample may
    still rest on their dual forms. A time limit raises `OutOfTime`; any other gives an open case.
    """
    try:
        if len(theorem.unknowns) > PROOF_UNKNOWNS:
            raise Undecided.because(f"there are more than {PROOF_UNKNOWNS} unknowns")
        require_small([theorem.statement, theorem.where])
        found = _certified(theorem, None, hints, duality, effort)
        if isinstance(found, Proof | OpenCase):
            return found
        point = {name: found.get(name, Fraction(0)) for name in theorem.unknowns}
        if isinstance(confirmed := _certified(theorem, point, (), True, effort), Proof):
            return Refutation(point, confirmed.certificate)
    except OutOfTime:
        raise
    except Undecided as stop:
        return OpenCase(stop.reason, _SMALLER)
    except RecursionError:
        return OpenCase("the statement or its cases are nested too deeply", _SMALLER)
    case = " and ".join(f"{name} = {show(value)}" for name, value in point.items())
    advice = "the statement seems to fail there, but no proof of that was found"
    return OpenCase(case or "the whole statement", advice)


def refute(case: Case, hints: Sequence[Hint] = (), *, duality: bool = True) -> list[Syntax] | None:
    """The steps that close a case of the checker, or None. The caller has them checked."""
    try:
        workspace, found = _search(case, hints, duality)
        return None if isinstance(found, dict | OpenCase) else written(found, workspace.given)
    except OutOfTime:
        raise
    except (Undecided, RecursionError):
        return None


def satisfy(theorem: Theorem) -> dict[str, Fraction] | None:
    """A rational point at which the statement is proved to hold, or None if none was found."""
    found = decide(replace(theorem, statement=["not", theorem.statement]))
    return found.point if isinstance(found, Refutation) else None


def _search(
    case: Case, hints: Sequence[Hint], duality: bool, effort: Effort = "full"
) -> tuple[Workspace, Outcome]:
    workspace = Workspace(case)
    goal = Goal(workspace, workspace.given, duality=duality, effort=effort)
    try:
        goal.follow(hints)
        return workspace, goal.outcome()
    except Rejected as fault:
        raise _stopped(fault, InputError.at("hints", str(fault))) from None


def _certified(
    theorem: Theorem,
    point: dict[str, Fraction] | None,
    hints: Sequence[Hint],
    duality: bool,
    effort: Effort,
) -> Proof | dict[str, Fraction] | OpenCase:
    """A checked proof that the statement always holds or, given a point, that it fails there."""
    values: Json | None = None if point is None else {x: numeral(v) for x, v in point.items()}
    try:
        case = opposite(Field(theorem.problem(), "theorem"), Field(values, "counterexample"))
    except Rejected as fault:
        raise _stopped(fault, InputError(str(fault))) from None
    workspace, found = _search(case, hints, duality, effort)
    if isinstance(found, dict | OpenCase):
        return found
    claim = {"counterexample": values, "duality": uses_duality(found)}
    evidence = {"proof": written(found, workspace.given)}
    whole = certificate("theorem", theorem.problem(), claim, evidence)
    try:
        proofs_checks.verify(whole)
    except Rejected as fault:
        raise _stopped(fault, fault) from None
    return Proof(whole)


def _stopped(fault: Rejected, otherwise: Exception) -> Exception:
    """A limit of the checker leaves a statement open, and is no fault of it or of its proof."""
    _, limit, reason = str(fault).partition("too large to check")
    if limit or isinstance(fault, proofs_checks.TooCostly):
        return Undecided.because(f"it is too large to check{reason}")
    return otherwise
