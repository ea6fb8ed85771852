"""A claim as a test."""

from typing import Any

from exactgame.claims.claim import Claim
from exactgame.claims.search.falsifier import falsify
from exactgame.verdicts.verdict import Verdict


def assert_holds(claim: Claim, **options: Any) -> Verdict:
    """Search as `falsify` does, with its options, and fail unless the claim holds.

    A premise that was never met, or a search that was undecided, is a failure too.
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    verdict = falsify(claim, **options)
    if verdict:
        return verdict
    message = f"{claim.name}: {verdict}"
    if verdict.counterexample and (study := verdict.counterexample.study):
        message += f"\n\nSave this as a study, and `exactgame check` replays it:\n\n{study}"
    raise AssertionError(message)
