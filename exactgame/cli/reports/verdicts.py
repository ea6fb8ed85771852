"""Verdicts on claims, as the blocks of a page and as JSON."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from exactgame.certificates import Json
from exactgame.claims.entry import EntryResult
from exactgame.cli.output.pages import Block, Heading, Item, Table, Verbatim
from exactgame.cli.status import Status
from exactgame.numbers import numeral
from exactgame.verdicts.instances import in_full
from exactgame.verdicts.verdict import HEADLINES, Counterexample, Outcome, Verdict

_MEANINGS: dict[Outcome, str] = {
    "proved": "True throughout the stated scope, by algebra or, for existence, by a witness.",
    "exhaustive": "True of every listed instance that meets the premise. Others were not tried.",
    "sampled": "True of the instances tried. This is evidence, not proof.",
    "premise never met": "No instance tried met the premise, so nothing was tested.",
    "undecided": "The budget ran out, or a comparison could not be settled.",
    "refuted": "False, in exact arithmetic.",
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
        "counterexample": _instance_data(verdict.counterexample),
        "witness": _instance_data(verdict.witness),
    }


def _instance_data(found: Counterexample | None) -> Json | None:
    if found is None:
        return None
    return {
        "instance": {name: in_full(value) for name, value in found.instance.items()},
        "note": found.evidence.note,
        "certified": found.certificate is not None,
        "study": found.study,
    }


def entry_data(result: EntryResult) -> Json:
    keys = ("id", "statement", "hypotheses", "repaired_by")
    return {
        **{key: getattr(result.entry, key) for key in keys},
        **verdict_data(result.verdict),
        "parts": [{"name": name, **verdict_data(part)} for name, part in result.parts],
    }


def detail(result: EntryResult) -> Iterator[Block]:
    entry, several = result.entry, len(result.parts) > 1
    yield Heading(entry.id)
    stated = {
        "Statement": entry.statement,
        "Hypotheses": entry.hypotheses,
        "Verdict": result.verdict.headline,
        "Repaired as": entry.repaired_by,
    }
    yield from (Item(label, text) for label, text in stated.items() if text)
    for number, (name, part) in enumerate(result.parts, 1):
        if several:
            yield Heading(f"Part {number}, {name}: {part.headline}", 3)
        yield from _grounds(part)


def _grounds(verdict: Verdict) -> Iterator[Block]:
    yield Item("Scope", verdict.scope)
    if verdict.tried:
        counts = f"{verdict.tried:,} tried, {verdict.premise_met:,} met the premise"
        yield Item(
            "Instances", counts + f", {verdict.undecided:,} undecided" * bool(verdict.undecided)
        )
    if found := shown(verdict):
        label = "Counterexample" if verdict.counterexample else "Witness"
        backing = "certified" if found.certificate else "no certificate"
        study = found.study
        yield Item(label, backing + "; exactgame check replays this study" * bool(study))
        yield Verbatim(study or str(found))


def summary(results: Sequence[EntryResult]) -> list[Block]:
    verdicts = [result.verdict for result in results]
    rows = [
        (
            result.entry.id,
            verdict.headline,
            f"{verdict.premise_met:,} of {verdict.tried:,}" if verdict.tried else "",
            _besides(result),
            result.entry.repaired_by or "",
        )
        for result, verdict in zip(results, verdicts)
    ]
    tally = Counter(verdict.outcome for verdict in verdicts)
    totals = ", ".join(f"{tally[outcome]} {outcome}" for outcome in HEADLINES if tally[outcome])
    titles = ("Claim", "Verdict", "Premise met", "Besides", "Repaired as")
    return [Table(titles, rows), Item("In all", totals)]


def _besides(result: EntryResult) -> str:
    """What is known beyond the verdict, which is that of the weakest part."""
    whole, parts = result.verdict, [part for _, part in result.parts]
    if whole.outcome not in ("exhaustive", "sampled"):
        return ""
    searches = [part for part in parts[: len(result.entry.claims)] if part.outcome != "proved"]
    boxes = sum(part.premise_met > part.sampled for part in searches)
    facts = []
    if boxes and whole.outcome == "sampled":
        some = f"{boxes} of {len(searches)} boxes" if boxes < len(searches) else "box"
        facts.append(f"{some} exhausted")
    if any(part.outcome == "proved" for part in parts):
        facts.append("part proved")
    return ", ".join(facts)


def referee_page(results: Sequence[EntryResult], samples: int | None, seed: int) -> list[Block]:
    """Everything about the results, and how to get them again."""
    from importlib.metadata import version

    effort = "each claim's own number of" if samples is None else numeral(samples)
    return [
        Heading("Claims checked in exact arithmetic", 1),
        Item("Run", f"exactgame {version('exactgame')}, seed {numeral(seed)}, {effort} samples."),
        Item(
            "Reading",
            "A verdict is on the statement as printed, over non-empty polytopes and natural "
            "logarithms. A certified instance has a certificate that the independent checker "
            "accepted; the command exactgame claims ID --certificate FILE saves it. Box exhausted: "
            "the claim also holds on every instance of a small finite space. Part proved: algebra "
            "or a witness proves a part of it. The entry's section gives the scope of both.",
        ),
        *summary(results),
        Table(("Verdict", "Meaning"), [(HEADLINES[o], text) for o, text in _MEANINGS.items()]),
        *(block for result in results for block in detail(result)),
    ]
