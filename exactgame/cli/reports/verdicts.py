"""Verdicts on claims, as the blocks of a page and as JSON."""

from collections.abc import Iterable, Iterator, Mapping

from exactgame.certificates import Json
from exactgame.claims.entry import EntryResult, Origin
from exactgame.cli.output.pages import Block, Heading, Item, Link, Text
from exactgame.cli.reports.instances import instance_blocks
from exactgame.cli.status import Status
from exactgame.symbolic.proving.sized import SizedTheorem
from exactgame.verdicts.instances import in_full
from exactgame.verdicts.verdict import Counterexample, Verdict
from proofs_checks import verify

BLAME = "This is a fault in exactgame, not in the paper; please report it."

ORIGINS: dict[Origin | None, str] = {
    "printed": "Printed in the paper",
    "reading": "One reading of the paper",
    "repair": "A repair",
    "ours": "Ours, not claimed by the paper",
}


def status(verdicts: Iterable[Verdict]) -> Status:
    failed = {verdict.outcome for verdict in verdicts if not verdict}
    return Status.REFUTED if "refuted" in failed else Status.UNDECIDED if failed else Status.OK


def shown(verdict: Verdict) -> Counterexample | None:
    return verdict.counterexample or verdict.witness


def verdict_data(verdict: Verdict) -> Json:
    keys = ("outcome", "holds", "headline", "scope", "tried", "premise_met", "sampled", "undecided")
    return {
        **{key: getattr(verdict, key) for key in keys},
        "assumed": verdict.assumed,
        "counterexample": _instance_data(verdict.counterexample),
        "witness": _instance_data(verdict.witness),
    }


def _instance_data(found: Counterexample | None) -> Json | None:
    if found is None:
        return None
    return {
        "instance": {name: in_full(value) for name, value in found.instance.items()},
        "note": found.evidence.note,
        "certified": found.certified,
        "backing": found.backing,
        "checked": _checked(found),
        "study": found.study,
    }


def detail(
    result: EntryResult, links: Mapping[str, Link] | None = None, anchor: str = ""
) -> Iterator[Block]:
    """`links` lead to the other entries of a page, and `anchor` to this one."""
    entry, several = result.entry, len(result.parts) > 1
    yield Heading(entry.id, 3, anchor)
    repair = entry.repaired_by or ""
    stated: dict[str, Text | None] = {
        "Statement": entry.statement,
        "Hypotheses": entry.hypotheses,
        "Paper": entry.paper + f", Section {entry.section}" * bool(entry.section),
        "Origin": ORIGINS.get(entry.origin),
        "Verdict": result.verdict.headline,
        **_meaning(result),
        "Left unproved": entry.left,
        "Repaired as": (links or {}).get(repair, repair),
    }
    yield from (Item(label, text) for label, text in stated.items() if text)
    sources = dict(enumerate((*entry.claims, *entry.proofs), 1))
    for number, (name, part) in enumerate(result.parts, 1):
        if several:
            yield Heading(f"Part {number}, {name}: {part.headline}", 4)
        if isinstance(source := sources.get(number), SizedTheorem) and source.statement:
            yield Item("Theorem", " ".join(source.statement.split()))
        yield from _grounds(part, searched=number <= len(entry.claims))


def _meaning(result: EntryResult) -> dict[str, str]:
    """What the verdict says of the paper, where a reader could mistake it."""
    if result.unexpected:
        known = "hold" if result.entry.expected == "holds" else "be false"
        return {"Toolkit fault": f"the statement is known to {known}. {BLAME}"}
    if result.missed:
        return {"Known to be false": "the default --samples and --seed find a counterexample."}
    if result.erratum:
        return {"Erratum": "the statement is false as printed."}
    if result.entry.origin and result.verdict.outcome == "refuted":
        return {"No erratum": "the paper does not print the statement in this form."}
    return {}


def _grounds(verdict: Verdict, searched: bool) -> Iterator[Block]:
    """A search's scope lists whole spaces, so it is folded away."""
    if not searched or verdict.outcome == "undecided":
        yield Item("Scope", verdict.scope)
    if verdict.assumed:
        yield Item("Not certified", "; ".join(verdict.assumed))
    if found := shown(verdict):
        role, truth = ("Counterexample", "false") if verdict.counterexample else ("Witness", "true")
        if found.certified:
            meaning = f"The checker finds the statement {truth} at these values."
        elif found.certificate:
            meaning = f"That they make the statement {truth} rests on the claim's code."
        else:
            meaning = "It rests on the code that found it."
        yield Item(role, f"{found.backing}. {meaning}")
        yield from instance_blocks(found.instance)
        if found.evidence.note:
            yield Item("Why", found.evidence.note)
        if checked := _checked(found):
            yield Item("What the checker accepted", checked, folded=True)
    if verdict.tried:
        yield Item("Instances", _counts(verdict), folded=bool(found))
    if searched and verdict.outcome != "undecided":
        yield Item("Scope", verdict.scope, folded=True)


def _checked(found: Counterexample) -> str | None:
    return verify(found.certificate).statement if found.certified else None


def _counts(verdict: Verdict) -> str:
    counts = f"{verdict.tried:,} tried, {verdict.premise_met:,} met the premise"
    listed = verdict.premise_met - verdict.sampled
    if listed and verdict.sampled:
        counts += f" ({listed:,} small ones in order, {verdict.sampled:,} drawn at random)"
    return counts + f", {verdict.undecided:,} undecided" * bool(verdict.undecided)
