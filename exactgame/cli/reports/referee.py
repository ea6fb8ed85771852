"""The report for a referee: the sources, a summary that links to each entry, and the details."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version
from typing import Any

from exactgame.claims.entry import EntryResult
from exactgame.cli.output.pages import Block, Heading, Item, Link, Table, Text
from exactgame.cli.reports import catalogue
from exactgame.cli.reports.verdicts import detail
from exactgame.numbers import numeral

_TERMS = {
    "Verdict": "It is on the statement as worded here, in exact arithmetic, and is that of its "
    "weakest part. Only a refuted statement that a paper prints is an erratum. Rows, columns and "
    "moves count from 0.",
    "Certified": "The independent checker evaluated the statement, with its premises, at the "
    "instance. That this formula says what the words do is for the reader to judge; each entry "
    'quotes it, folded in HTML. "But for one step" means that the entry names an argument as '
    "left unproved.",
    "Its parts are certified": "The checker accepted some results about the instance. That they "
    "settle the statement rests on the claim's code.",
    "Proved": "True for all real values at the sizes named, or by a witness of existence. The "
    "checker accepted the proof, unless the entry lists laws as not certified. Each theorem says "
    "what its sizes count. 2..5 (4) means four sizes, from 2 to 5; a semicolon separates theorems.",
    "Sampled": "No counterexample was found among the instances that met the premise. This is "
    "evidence, not proof, and says nothing of instances that were not tried.",
    "Checking again": "The option --certificate FILE saves the certificates, for python -m "
    "proofs_checks FILE. The option --output FILE saves a counterexample, for exactgame check.",
}


def referee_page(results: Sequence[EntryResult], given: dict[str, Any], file: str) -> list[Block]:
    """`given` holds the command's options, and `file` names the user's file, if there is one."""
    links = {r.entry.id: Link(r.entry.id, f"entry-{k}") for k, r in enumerate(results, 1)}
    blocks: list[Block] = [
        Heading("Claims checked in exact arithmetic", 1),
        *_sources(results, file),
        Item("In all", (f"{catalogue.counted(results)}. ", Link("What the words mean", "terms"))),
        *catalogue.warnings(results),
        *_refuted(results, links),
        *_others(results, links),
        Heading("Details", anchor="details"),
        Item("Run", _run(given)),
        Heading("What the words mean", 3, "terms"),
        *(Item(term, meaning) for term, meaning in _TERMS.items()),
    ]
    for result in results:
        blocks += detail(result, links, links[result.entry.id].anchor)
    return blocks


def _sources(results: Sequence[EntryResult], file: str) -> Iterator[Item]:
    if file:
        yield Item("File", file)
    for paper in dict.fromkeys(result.entry.paper for result in results if result.entry.paper):
        ids = [result.entry.id for result in results if result.entry.paper == paper]
        prefix, *others = {id.partition(".")[0] for id in ids}
        known_as = f" ({prefix})" if not others and "." in ids[0] else ""
        yield Item(f"Source{known_as}", paper)


def _run(given: dict[str, Any]) -> str:
    facts = [f"exactgame {version('exactgame')}"]
    if "seed" in given:
        samples = given["samples"]
        effort = "each claim's own number of" if samples is None else numeral(samples)
        facts += [f"seed {numeral(given['seed'])}", f"{effort} samples"]
    return f"{', '.join(facts)}."


def _refuted(results: Sequence[EntryResult], links: dict[str, Link]) -> Iterator[Block]:
    """What no paper prints takes a line, and leaves the room to the errata."""
    refuted = [r for r in results if r.verdict.outcome == "refuted" and not r.unexpected]
    if refuted:
        yield Heading("What is wrong, and how to repair it")
    statements = {result.entry.id: result.entry.statement for result in results}

    def repair(result: EntryResult) -> tuple[str | Link, ...]:
        return (links.get(name, name),) if (name := result.entry.repaired_by) else ()

    def row(result: EntryResult) -> tuple[Text, ...]:
        entry = result.entry
        place = f" §{entry.section}" * bool(entry.section) + f" ({catalogue.grounds(result)})"
        mended = f"{statements.get(entry.repaired_by or '', '')} "
        return (links[entry.id], place), entry.statement, (mended, *repair(result))

    def remark(result: EntryResult) -> tuple[str | Link, ...]:
        arrow = "; repair: " * bool(result.entry.repaired_by)
        return links[result.entry.id], f" ({catalogue.grounds(result)}{arrow}", *repair(result), ")"

    for name, group in catalogue.by_origin(refuted):
        if group[0].entry.origin not in ("printed", None):
            yield Item(f"{name} (no erratum)", _joined(map(remark, group)))
            continue
        titles = ("Erratum", "False as printed") if name else ("Claim", "False statement")
        width = 3 if any(result.entry.repaired_by for result in group) else 2
        yield Table((*titles, "Repair")[:width], [row(result)[:width] for result in group])


def _others(results: Sequence[EntryResult], links: dict[str, Link]) -> Iterator[Block]:
    sections: dict[str, list[EntryResult]] = {
        "What is proved, and at which sizes": [],
        "What is proved in part, and otherwise only sampled": [],
        "What is only sampled, or listed in a finite space": [],
        "What is not settled": [],
    }
    proved, partly, sampled, unsettled = sections.values()
    for result in results:
        if result.unexpected or result.missed:
            unsettled.append(result)
        elif result.verdict.outcome == "proved":
            proved.append(result)
        elif result.verdict:
            (partly if catalogue.partly_proved(result) else sampled).append(result)
        elif result.verdict.outcome != "refuted":
            unsettled.append(result)
    for title, members in sections.items():
        if members:
            yield Heading(title)
        for name, group in catalogue.by_origin(members):
            yield Item(name or "Claims", _by_extent(group, links))


def _by_extent(group: Sequence[EntryResult], links: dict[str, Link]) -> Text:
    """A sentence for the entries that share their sizes, or whatever else is known of them."""
    sharing: dict[str, list[Link]] = {}
    for result in group:
        sharing.setdefault(_extent(result), []).append(links[result.entry.id])
    pieces: list[str | Link] = []
    for words, alike in sharing.items():
        pieces += [*_joined([link] for link in alike), f" {words}".rstrip() + ". "]
    return tuple(pieces)


def _extent(result: EntryResult) -> str:
    if result.unexpected:
        return "(toolkit fault)"
    if result.missed or not result.verdict:
        return f"({catalogue.grounds(result) or result.verdict.headline})"
    if result.verdict.outcome == "proved" or catalogue.partly_proved(result):
        by_witness = "by a witness" * bool(result.verdict.witness)
        return " and ".join(filter(None, [catalogue.proved_at(result), by_witness]))
    listed = ", the whole space" * (result.verdict.outcome == "exhaustive")
    return f"(instances tested: {result.verdict.premise_met:,}{listed})"


def _joined(phrases: Iterable[Sequence[str | Link]]) -> tuple[str | Link, ...]:
    return tuple(piece for phrase in phrases for piece in (", ", *phrase))[1:]
