"""From the tallies of a search to its verdict."""

from contextvars import Context
from dataclasses import replace
from typing import Final

from exactgame import budget
from exactgame.certificates import Json
from exactgame.claims.claim import Claim, ClaimError, frames_of
from exactgame.claims.search.shrinking import shrink
from exactgame.claims.search.tally import ENDS, STOP, Stage, Tallies
from exactgame.claims.search.trials import TrialRunner
from exactgame.errors import Overdue, Undecided
from exactgame.numbers import numeral
from exactgame.verdicts.evidence import Evidence
from exactgame.verdicts.instances import Instance
from exactgame.verdicts.verdict import Counterexample, Outcome, Verdict
from proofs_checks import TooCostly, verify

# How the scope begins when a search for a witness has run to its end.
NO_WITNESS: Final = "no witness was found, though one may lie elsewhere"


def conclude(runner: TrialRunner, tallies: Tallies, stopped: str | None = None) -> Verdict:
    """The verdict when no instance settled the claim. `stopped` says what cut the search short."""
    counted = _counted(tallies)
    outcome: Outcome = "undecided"
    scope = _scope(runner, tallies)
    if stopped is not None:
        scope = f"{stopped}; {scope}"
    elif counted.undecided:
        scope = f"some instances gave no answer; {scope}"
    elif not counted.premise_met:
        outcome = "premise never met"
    elif runner.claim.exists:
        scope = f"{NO_WITNESS}; {scope}"
    else:
        outcome = "sampled" if counted.sampled else "exhaustive"
    return replace(counted, outcome=outcome, scope=scope)


def settle(runner: TrialRunner, tallies: Tallies, stage: Stage) -> Verdict:
    """The verdict when a stage has stopped at an instance, which is made and judged again here."""
    claim, position = runner.claim, tallies[stage].counts.position
    instance, _ = next(runner.instances(stage, position, ENDS[stage]))
    if instance is None:
        raise Undecided("a worker made other instances; do the versions installed differ?")
    evidence = _confirm(runner, instance)
    scope = f"the first such instance in the box ({runner.space.listed_text})"
    if stage == "drawn":
        instance, evidence = _shrunk(runner, int(position))
        scope = f"drawn with seed {numeral(runner.seed)}, then shrunk"
        if not budget.seconds_left():
            scope += " until the time limit passed"
    # In a fresh context there is no time limit: what has been found is not thrown away.
    found = Context().run(_certified, claim.name, instance, evidence)
    found = replace(found, _decisive=_decisive(claim, instance))
    before = _counted(tallies)
    return replace(
        before,
        outcome="proved" if claim.exists else "refuted",
        scope=scope,
        tried=before.tried + 1,
        premise_met=before.premise_met + 1,
        sampled=before.sampled + (stage == "drawn"),
        witness=found if claim.exists else None,
        counterexample=None if claim.exists else found,
    )


def _confirm(runner: TrialRunner, instance: Instance) -> Evidence:
    letter, evidence = runner.judge(instance)
    if letter != STOP or evidence is None:
        raise ClaimError(
            f"{runner.claim.name} gave two different answers; it must depend on its "
            "arguments alone, and leave them unchanged",
            runner.claim.name,
            instance,
        )
    return evidence


def _shrunk(runner: TrialRunner, number: int) -> tuple[Instance, Evidence]:
    def settles(candidate: Instance) -> bool:
        return runner.judge(candidate)[0] == STOP

    with runner.blaming_the_spaces():
        simplest = shrink(runner.draws, number, settles)
    return simplest, Context().run(_confirm, runner, simplest)


def _certified(name: str, instance: Instance, evidence: Evidence) -> Counterexample:
    try:
        certificate = evidence.certificate
        if certificate is not None:
            verify(certificate)
    except Exception as error:
        message = (
            f"the evidence of {name} has no valid certificate: {type(error).__name__}: {error}"
        )
        raise ClaimError(message, name, instance, frames_of(error)) from error
    return Counterexample(instance, evidence, certificate)


def _decisive(claim: Claim, instance: Instance) -> Json | None:
    """The certificate that the claim's statement is false at the instance, or true at a witness."""
    if claim.symbolic is None:
        return None
    from exactgame.claims.statements import evaluated

    subject = f"the symbolic statement of {claim.name}"
    try:
        if (found := evaluated(claim, instance)) is None:
            return None
        truth, certificate = found
        verify(certificate)
    except (Undecided, Overdue, TooCostly):  # the instance stands, with less to back it
        return None
    except (Exception, SystemExit) as error:
        message = f"{subject} failed with {type(error).__name__}: {error}"
        raise ClaimError(message, claim.name, instance, frames_of(error)) from error
    if truth != claim.exists:
        message = f"{subject} is {truth} where its function is {not truth}; one of them is wrong"
        raise ClaimError(message, claim.name, instance)
    return certificate


def _counted(tallies: Tallies) -> Verdict:
    counts = [tally.counts for tally in tallies.values()]
    return Verdict(
        "undecided",
        "",
        tried=sum(count.tried for count in counts),
        premise_met=sum(count.met for count in counts),
        sampled=tallies["drawn"].counts.met if "drawn" in tallies else 0,
        undecided=sum(count.undecided for count in counts),
    )


def _scope(runner: TrialRunner, tallies: Tallies) -> str:
    parts = []
    if listed := tallies.get("listed"):
        extent = "all" if listed.counts.position == ENDS["listed"] else "the first"
        parts.append(f"{extent} {listed.counts.tried:,} instances of ({runner.space.listed_text})")
    if drawn := tallies.get("drawn"):
        parts.append(
            f"{drawn.counts.tried:,} distinct draws with seed {numeral(runner.seed)} "
            f"from ({runner.space.drawn_text})"
        )
    return ", and ".join(parts)
