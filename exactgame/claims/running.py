"""Running catalogue entries, each claim and proof as one task."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic
from typing import TypeAlias

from exactgame import budget
from exactgame.callbacks import returned
from exactgame.claims.catalogue import index
from exactgame.claims.claim import Claim, ClaimError
from exactgame.claims.entry import Entry, EntryResult
from exactgame.claims.parallel.shipping import pack, unpack
from exactgame.claims.search.checkpoints import Checkpoint, part_name
from exactgame.claims.search.falsifier import Search, with_effort
from exactgame.claims.search.tally import Tallies
from exactgame.claims.search.trials import TrialRunner, ignore_progress
from exactgame.errors import InputError, Overdue, Undecided
from exactgame.formats.text.files import FilePath
from exactgame.numbers import describe, flag, natural, sequence
from exactgame.symbolic.proving.sized import SizedTheorem
from exactgame.verdicts.verdict import Verdict
from exactgame.workers import ALONE_SECONDS, Workers

EntryPart: TypeAlias = Claim | Callable[[], Verdict]


def run_entries(
    entries: Iterable[Entry],
    *,
    exhaustive: bool | None = None,
    samples: int | None = None,
    small: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    checkpoint: FilePath | None = None,
) -> tuple[EntryResult, ...]:
    """Compute the verdict of each entry. A theorem that entries share is proved once.

    small: prove each theorem at its first size only. The other options are those of `falsify`.
    """
    entries, seed = tuple(sequence(entries, "entries")), natural(seed, "seed")
    small = flag(small, "small")
    asked: list[Entry] = []
    parts: dict[str, EntryPart] = {}
    full_search: dict[str, bool] = {}
    for entry in entries:
        if not isinstance(entry, Entry):
            raise InputError.at("entries", f"{describe(entry)} is no Entry", "use find_entry(id)")
        claims = [_with_effort(claim, exhaustive, samples) for claim in entry.claims]
        asked.append(_at_first_sizes(entry) if small else entry)
        parts.update(zip(_keys(entry), [*claims, *asked[-1].proofs]))
        full_search[entry.id] = seed == 0 and all(map(_covers, claims, entry.claims))
    searched = {key: part for key, part in parts.items() if isinstance(part, Claim)}
    done_as = _first_keys(parts)
    verdicts: dict[str, Verdict] = {}
    with (
        Workers(jobs, executor, scheduler) as workers,
        Checkpoint(
            checkpoint, searched, seed, () if checkpoint is None else _ours(entries)
        ) as saved,
    ):
        try:
            _run_parts(
                {key: parts[key] for key in done_as.values()}, seed, workers, saved, verdicts
            )
        except (Undecided, Overdue) as stop:
            unfinished = Verdict("undecided", stop.reason)
            verdicts = {key: verdicts.get(key, unfinished) for key in parts}
    return tuple(
        EntryResult(
            entry,
            tuple((_name(parts[key]), verdicts[done_as[key]]) for key in _keys(entry)),
            full_search[entry.id],
            entry.id in saved.restarted,
        )
        for entry in asked
    )


def _at_first_sizes(entry: Entry) -> Entry:
    proofs = (
        proof.vary(sizes=proof.sizes[:1]) if isinstance(proof, SizedTheorem) else proof
        for proof in entry.proofs
    )
    return replace(entry, proofs=tuple(proofs))


def _first_keys(parts: dict[str, EntryPart]) -> dict[str, str]:
    """For each key, the first with the same theorem. A search is its own, as its tallies are."""
    first: dict[EntryPart, str] = {}
    return {
        key: first.setdefault(part, key) if isinstance(part, SizedTheorem) else key
        for key, part in parts.items()
    }


def _with_effort(claim: Claim, exhaustive: bool | None, samples: int | None) -> Claim:
    """A claim that is only ever listed, or only drawn, keeps that way of being searched."""
    if not claim.samples or not claim.exhaustive:
        exhaustive = None
        samples = (samples or None) if claim.samples else None
    return with_effort(claim, exhaustive, samples)


def _covers(searched: Claim, declared: Claim) -> bool:
    return searched.samples >= declared.samples and searched.exhaustive >= declared.exhaustive


def _ours(entries: Iterable[Entry]) -> set[str]:
    """The ids of those that are the catalogue's own, which is loaded only if some may be."""
    return {e.id for e in entries if e.paper and any(e is own for own in index.entries())}


def _keys(entry: Entry) -> list[str]:
    return [part_name(entry.id, n + 1) for n in range(len(entry.claims) + len(entry.proofs))]


def _name(part: EntryPart) -> str:
    if isinstance(part, Claim):
        return part.name
    return getattr(getattr(part, "func", part), "__name__", "proof")


def _run_parts(
    parts: dict[str, EntryPart],
    seed: int,
    workers: Workers,
    saved: Checkpoint,
    verdicts: dict[str, Verdict],
) -> None:
    def receive(key: str, packed: bytes) -> None:
        verdict, tallies = pickle.loads(packed)
        if tallies:
            saved.tallies[key] = tallies
        if isinstance(verdict, ClaimError):
            raise verdict
        verdicts[key] = verdict

    waiting = deque(parts)
    ordered = budget.seconds_left() < inf  # under a time limit, proofs must not starve the searches
    alone_until = monotonic() + ALONE_SECONDS * workers.own_pool
    while len(verdicts) < len(parts):
        saved.save_if_due()
        budget.checkpoint("claims", len(verdicts))
        if monotonic() < alone_until or workers.serial:
            key = waiting.popleft()
            verdicts[key] = _run_part(parts[key], seed, saved.tallies.get(key), saved.save_if_due)
            continue
        if not ordered:
            # Long tasks go first, so that no worker is left alone with one at the end.
            waiting = deque(sorted(waiting, key=lambda key: isinstance(parts[key], Claim)))
            ordered = True
        while waiting and workers.hungry:
            key = waiting.popleft()
            packed = pack((parts[key], seed, saved.tallies.get(key)), key)
            workers.submit(key, partial(_run_packed, packed, budget.seconds_left()))
        workers.collect(receive)


def _run_part(
    part: EntryPart, seed: int, tallies: Tallies | None, save: Callable[[], None] = lambda: None
) -> Verdict:
    with budget.progress(ignore_progress):
        if isinstance(part, Claim):
            assert tallies is not None
            return Search(TrialRunner(part, seed), tallies, Workers(jobs=1), save).run()
        try:
            verdict = part()
        except Undecided as stop:
            return Verdict("undecided", stop.reason)
    return returned(verdict, Verdict, f"the proof {_name(part)}")


def _run_packed(packed: bytes, seconds: float) -> bytes:
    part, seed, tallies = unpack.__wrapped__(packed)  # the tallies must be fresh
    try:
        with budget.time_limit(seconds):
            return pack((_run_part(part, seed, tallies), tallies), _name(part))
    except ClaimError as error:  # its instance may hold a lambda, which only `pack` can carry
        return pack((error, tallies), _name(part))
