"""The catalogue's verdicts by origin: as tables, as a page for a referee, and as JSON."""

from collections import Counter
from collections.abc import Sequence

from exactgame.certificates import Json
from exactgame.claims.entry import EntryResult
from exactgame.cli.output.pages import Block, Heading, Item, Table
from exactgame.cli.reports.verdicts import BLAME, ORIGINS, detail, verdict_data
from exactgame.numbers import numeral
from exactgame.symbolic.proving.sized import Size, size_text
from exactgame.verdicts.verdict import HEADLINES, Outcome

_MEANINGS: dict[Outcome, str] = {
    "proved": "True throughout the stated scope, by algebra or, for existence, by a witness.",
    "exhaustive": "True of every listed instance that meets the premise. Others were not tried.",
    "sampled": "True of the instances tried. This is evidence, not proof.",
    "premise never met": "No instance tried met the premise, so nothing was tested.",
    "undecided": "The budget ran out, or a comparison could not be settled.",
    "refuted": "False, in exact arithmetic.",
}


def entry_data(result: EntryResult) -> Json:
    keys = (
        "id",
        "statement",
        "hypotheses",
        "repaired_by",
        "paper",
        "section",
        "origin",
        "expected",
        "left",
    )
    return {
        **{key: getattr(result.entry, key) for key in keys},
        **verdict_data(result.verdict),
        **{key: getattr(result, key) for key in ("erratum", "unexpected", "restarted")},
        "sizes": {name: list(map(list, sizes)) for name, sizes in result.sizes},
        "parts": [{"name": name, **verdict_data(part)} for name, part in result.parts],
    }


def summary(results: Sequence[EntryResult]) -> list[Block]:
    """A table and a count for each origin. A verdict that is the toolkit's fault counts apart."""
    titles = ("Claim", "Verdict", "Premise met", "Besides", "Repaired as")
    blocks: list[Block] = []
    totals = [Item("In all", _counted(results))]
    for origin, name in {**ORIGINS, None: ""}.items():
        if group := [result for result in results if result.entry.origin == origin]:
            blocks += [Heading(name)] * bool(name) + [Table(titles, list(map(_row, group)))]
            totals += [Item(name, _counted(group))] * bool(name)
    if left := [Item(r.entry.id, r.entry.left) for r in results if r.entry.left]:
        blocks += [Heading("Left unproved"), *left, Heading("Totals")]
    if errata := [result.entry.id for result in results if result.erratum]:
        totals.append(Item(f"Errata, false as printed ({len(errata)})", ", ".join(errata)))
    if missed := [result.entry.id for result in results if result.missed]:
        totals.append(Item("Known to be false, and missed by this search", ", ".join(missed)))
    if faults := [result.entry.id for result in results if result.unexpected]:
        totals.append(Item("Failed", f"unexpected verdicts on {', '.join(faults)}. {BLAME}"))
    return [*blocks, *totals]


def _row(result: EntryResult) -> tuple[str, ...]:
    verdict = result.verdict
    return (
        result.entry.id,
        "TOOLKIT FAULT" if result.unexpected else verdict.headline,
        f"{verdict.premise_met:,} of {verdict.tried:,}" if verdict.tried else "",
        f"computed: {verdict.outcome}" if result.unexpected else _besides(result),
        result.entry.repaired_by or "",
    )


def _counted(results: Sequence[EntryResult]) -> str:
    tally = Counter("unexpected" if r.unexpected else r.verdict.outcome for r in results)
    return ", ".join(f"{tally[kind]} {kind}" for kind in (*HEADLINES, "unexpected") if tally[kind])


def _besides(result: EntryResult) -> str:
    """What is known beyond the verdict, which is that of the weakest part."""
    whole, parts = result.verdict, [part for _, part in result.parts]
    if result.missed:
        return "known to be false"
    at = _proved_at(result)
    if whole.outcome == "proved":
        return at
    if whole.outcome not in ("exhaustive", "sampled"):
        return ""
    searches = [part for part in parts[: len(result.entry.claims)] if part.outcome != "proved"]
    boxes = sum(part.premise_met > part.sampled for part in searches)
    facts = []
    if boxes and whole.outcome == "sampled":
        some = f"{boxes} of {len(searches)} boxes" if boxes < len(searches) else "box"
        facts.append(f"{some} exhausted")
    if any(part.outcome == "proved" for part in parts):
        facts.append(f"part proved {at}".strip())
    return ", ".join(facts)


def _proved_at(result: EntryResult) -> str:
    """Theorems of different sizes are told apart, since a union would claim too much."""
    lists = dict.fromkeys(_listed(sizes) for _, sizes in result.sizes if any(sizes))
    return f"at {'; '.join(lists)}" if lists else ""


def _listed(sizes: Sequence[Size]) -> str:
    texts = list(map(size_text, sizes))
    return f"{texts[0]}..{texts[-1]} ({len(texts)})" if len(texts) > 2 else ", ".join(texts)


def referee_page(results: Sequence[EntryResult], samples: int | None, seed: int) -> list[Block]:
    """Everything about the results, and how to get them again."""
    from importlib.metadata import version

    effort = "each claim's own number of" if samples is None else numeral(samples)
    return [
        Heading("Claims checked in exact arithmetic", 1),
        Item("Run", f"exactgame {version('exactgame')}, seed {numeral(seed)}, {effort} samples."),
        Item(
            "Reading",
            "A verdict is on the statement as worded here, over non-empty polytopes and natural "
            "logarithms. Only a refuted statement that the paper prints is an erratum. "
            "A certified instance has a certificate that the independent checker "
            "accepted; the command exactgame claims ID --certificate FILE saves it. Box exhausted: "
            "the claim also holds on every instance of a small finite space. Part proved: algebra "
            "or a witness proves a part of it. The entry's section gives the scope of both, and "
            "every size. The table abridges sizes to the first, the last and their number.",
        ),
        *summary(results),
        Table(("Verdict", "Meaning"), [(HEADLINES[o], text) for o, text in _MEANINGS.items()]),
        *(block for result in results for block in detail(result)),
    ]
