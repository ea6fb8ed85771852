"""The catalogue's verdicts by origin: as tables and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence

from exactgame.certificates import Json
from exactgame.claims.entry import EntryResult
from exactgame.cli.output.pages import Block, Heading, Item, Table
from exactgame.cli.reports.verdicts import BLAME, ORIGINS, detail, verdict_data
from exactgame.symbolic.proving.sized import Size, size_text
from exactgame.verdicts.verdict import HEADLINES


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
    """The totals, then a table for each origin."""
    titles = ("Claim", "Verdict", "Grounds", "Repaired as")
    blocks: list[Block] = [Item("In all", counted(results))]
    blocks += [Item(name, counted(group)) for name, group in by_origin(results) if name]
    if errata := [result.entry.id for result in results if result.erratum]:
        blocks.append(Item(f"Errata, false as printed ({len(errata)})", ", ".join(errata)))
    blocks += warnings(results)
    for name, group in by_origin(results):
        blocks += [Heading(name)] * bool(name) + [Table(titles, list(map(_row, group)))]
    if left := [Item(r.entry.id, r.entry.left) for r in results if r.entry.left]:
        blocks += [Heading("Left unproved"), *left]
    return blocks


def details(results: Sequence[EntryResult]) -> list[Block]:
    """Each result in full, after the totals if there are several."""
    totals = [Item("In all", counted(results))] * (len(results) > 1)
    return [*totals, *(block for result in results for block in detail(result))]


def by_origin(results: Sequence[EntryResult]) -> Iterator[tuple[str, list[EntryResult]]]:
    for origin, name in {**ORIGINS, None: ""}.items():
        if group := [result for result in results if result.entry.origin == origin]:
            yield name, group


def warnings(results: Sequence[EntryResult]) -> Iterator[Item]:
    if missed := [result.entry.id for result in results if result.missed]:
        yield Item("Known to be false, and missed by this search", ", ".join(missed))
    if faults := [result.entry.id for result in results if result.unexpected]:
        yield Item("Failed", f"unexpected verdicts on {', '.join(faults)}. {BLAME}")


def _row(result: EntryResult) -> tuple[str, ...]:
    verdict = result.verdict
    return (
        result.entry.id,
        "TOOLKIT FAULT" if result.unexpected else verdict.headline,
        f"computed: {verdict.outcome}" if result.unexpected else grounds(result),
        result.entry.repaired_by or "",
    )


def counted(results: Sequence[EntryResult]) -> str:
    """A verdict that is the toolkit's fault counts apart."""
    tally = Counter("unexpected" if r.unexpected else r.verdict.outcome for r in results)
    return ", ".join(f"{tally[kind]} {kind}" for kind in (*HEADLINES, "unexpected") if tally[kind])


def partly_proved(result: EntryResult) -> bool:
    searched = result.verdict.outcome in ("exhaustive", "sampled")
    return searched and any(part.outcome == "proved" for _, part in result.parts)


def grounds(result: EntryResult) -> str:
    """What stands behind the verdict, which is that of the weakest part."""
    whole = result.verdict
    if result.missed:
        return "known to be false"
    if found := whole.counterexample:
        return found.backing + " but for one step" * bool(found.certified and result.entry.left)
    if whole.outcome == "proved":
        witness = f"witness: {whole.witness.backing}" if whole.witness else ""
        return "; ".join(filter(None, [proved_at(result), witness]))
    if partly_proved(result):
        return f"part proved {proved_at(result)}".strip()
    return f"tested on {whole.premise_met:,}" if whole else ""


def proved_at(result: EntryResult) -> str:
    """Theorems of different sizes are told apart, since a union would claim too much."""
    lists = dict.fromkeys(_listed(sizes) for _, sizes in result.sizes if any(sizes))
    return f"at {'; '.join(lists)}" if lists else ""


def _listed(sizes: Sequence[Size]) -> str:
    texts = list(map(size_text, sizes))
    return f"{texts[0]}..{texts[-1]} ({len(texts)})" if len(texts) > 2 else ", ".join(texts)
