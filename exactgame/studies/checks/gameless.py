"""The checks of a study that need no game, in words."""

from typing import Any

import proofs_checks
from exactgame.certificates import Json
from exactgame.learning.experts.majority import weighted_majority
from exactgame.studies.checks.findings import CheckResult, Runner

_DIVISORS = {"g_max": "g_max", "sum": "the round's sum", "max": "the round's greatest gain"}


def _weighted_majority(_game: None, **given: Any) -> CheckResult:
    run = weighted_majority(**given)
    headline, *lines = str(run).splitlines()
    rule = (
        f"Weighted majority with the {run.update} update, dividing by {_DIVISORS[run.normalise]}."
    )
    return CheckResult(
        headline,
        [rule, *lines],
        {"holds": run.holds, "best_gain": run.best_gain},
        run.certificate,
        {
            "expected_gain": {"lower": run.enclosure.lower, "upper": run.enclosure.upper},
            "bound": {"lower": run.bound.lower, "upper": run.bound.upper},
        },
    )


def _certificate(_game: None, certificate: Json) -> CheckResult:
    try:
        statement = proofs_checks.verify(certificate).statement
    except proofs_checks.Rejected as reason:
        refusal = {"reason": str(reason)}
        return CheckResult(
            f"The certificate is rejected: {reason}", [], {"holds": False}, None, refusal
        )
    return CheckResult(
        "The certificate is accepted.",
        statement.splitlines(),
        {"holds": True},
        certificate,
        {"statement": statement},
    )


RUNNERS: dict[str, Runner] = {
    "weighted_majority": _weighted_majority,
    "certificate": _certificate,
}
