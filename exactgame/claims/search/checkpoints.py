"""Checkpoints: the tallies of one or more searches, in a JSON file."""

import hashlib
import json
import os
from collections.abc import Collection, Mapping
from time import monotonic
from typing import Any, Final, NamedTuple, Self

from exactgame.claims.claim import Claim
from exactgame.claims.search.fingerprints import fingerprints
from exactgame.claims.search.tally import STOP, Piece, Tallies, Tally, TrialCounts, new_tallies
from exactgame.errors import InputError
from exactgame.formats.text.files import FilePath, check_path, located, read_text, write_text
from exactgame.numbers import numeral, rational

_FORMAT: Final = "exactgame checkpoint"
_VERSION: Final = 1
_REMEDY: Final = "name another file, or delete this one to start again"
# The work at risk if the search itself is killed, unless saving would take over 5% of the time.
_SAVE_SECONDS: Final = 1.0
_WORK_PER_SAVE: Final = 20
_PART: Final = ", part "
_SET_ASIDE: Final = ", set aside "


def part_name(id: str, number: int) -> str:
    """The name of a search that belongs to an entry."""
    return f"{id}{_PART}{number}"


def _id_of(name: str) -> str:
    return name.rpartition(_PART)[0]


class _Stored(NamedTuple):
    """Release 0.1.0 wrote no seed."""

    fingerprint: str
    seed: str | None
    tallies: Tallies


class Checkpoint:
    """The `tallies` of the named claims. With a path, they are read from it and kept in it.

    revisable: the ids of entries that an upgrade may have changed, through no act of the user.
        Their stored searches need not all fit. Those that do are resumed; the others stay in the
        file, set aside, and their ids are `restarted`. Any other misfit is refused.
    """

    def __init__(
        self,
        path: FilePath | None,
        claims: Mapping[str, Claim],
        seed: int,
        revisable: Collection[str] = (),
    ) -> None:
        self.tallies = {name: new_tallies() for name in claims}
        self.restarted: set[str] = set()
        self._seed, self._revisable = numeral(seed), revisable
        self._set_aside: dict[str, _Stored] = {}
        self._path = path
        self._due = 0.0
        if path is None:
            return
        check_path(path)
        self._fingerprints = {name: fingerprints(claim, seed) for name, claim in claims.items()}
        if os.path.exists(path):
            with located(path):
                self._resume(read_text(path))

    def __enter__(self) -> Self:
        self._save()  # a path that cannot be written is refused before any work is done
        return self

    def __exit__(self, *exception: object) -> None:
        self._save()

    def save_if_due(self) -> None:
        if self._path is not None and monotonic() >= self._due:
            self._save()

    def _save(self) -> None:
        if self._path is None:
            return
        start = monotonic()
        current = {
            name: _Stored(self._fingerprints[name][0], self._seed, tallies)
            for name, tallies in self.tallies.items()
        }
        searches = {
            name: {"fingerprint": mark, "seed": seed}
            | {stage: _to_json(tally) for stage, tally in tallies.items()}
            for name, (mark, seed, tallies) in (current | self._set_aside).items()
        }
        head = {"format": _FORMAT, "version": _VERSION, "checksum": _checksum(searches)}
        write_text(self._path, json.dumps({**head, "searches": searches}, indent=1) + "\n")
        self._due = monotonic() + max(_SAVE_SECONDS, _WORK_PER_SAVE * (monotonic() - start))

    def _resume(self, text: str) -> None:
        saved = _read_searches(text)
        revised = {name: saved.pop(name) for name in list(saved) if _id_of(name) in self._revisable}
        fixed = {name for name in self.tallies if _id_of(name) not in self._revisable}
        if saved.keys() != fixed:
            raise InputError("this is the checkpoint of another claim", _REMEDY)
        for name, (mark, _, tallies) in saved.items():
            if mark not in self._fingerprints[name]:
                raise InputError(
                    f"{name} has another source, space or seed than when this checkpoint was "
                    "written, or Python has another version",
                    _REMEDY,
                )
            self.tallies[name] = tallies
        self._resume_what_fits(revised)

    def _resume_what_fits(self, saved: dict[str, _Stored]) -> None:
        """Searches are matched by fingerprint, since an entry's parts may have been renumbered."""
        waiting = list(self.tallies)
        for name, stored in saved.items():
            id, aside = _id_of(name), _SET_ASIDE in name
            fitting = (n for n in waiting if stored.fingerprint in self._fingerprints[n])
            if (own := next((n for n in fitting if _id_of(n) == id), None)) is not None:
                waiting.remove(own)
                self.tallies[own] = stored.tallies
            elif aside:
                self._set_aside[name] = stored
            else:
                self.restarted.add(id)
                self._set_aside[f"{name}{_SET_ASIDE}{stored.fingerprint}"] = stored
        seeds = {stored.seed for stored in saved.values()}
        if seeds and not seeds & {None, self._seed}:
            written = " or ".join(sorted(map(str, seeds)))
            raise InputError(f"this checkpoint was written with seed {written}", _REMEDY)


def _read_searches(text: str) -> dict[str, _Stored]:
    try:
        whole = json.loads(text)
        version = whole["version"] if whole["format"] == _FORMAT else None
        if version == _VERSION and whole["checksum"] == _checksum(whole["searches"]):
            return {
                name: _Stored(
                    search["fingerprint"],
                    search.get("seed"),
                    {s: _from_json(search[s]) for s in new_tallies()},
                )
                for name, search in whole["searches"].items()
            }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        version = None
    if version not in (None, _VERSION):
        raise InputError("this checkpoint is from another version of exactgame", _REMEDY)
    raise InputError("this is not a checkpoint, or it is damaged", _REMEDY)


def _checksum(searches: object) -> str:
    return hashlib.sha256(json.dumps(searches, sort_keys=True).encode()).hexdigest()


def _to_json(tally: Tally) -> dict[str, Any]:
    # Where a search stopped is not kept: a counterexample is always found afresh.
    ahead = [
        [numeral(start), numeral(end), trials, digest]
        for start, (end, trials, digest) in tally.ahead.items()
        if trials != STOP
    ]
    counts = tally.counts._asdict() | {"position": numeral(tally.counts.position)}
    return {"counts": counts, "seen": tally.seen, "ahead": ahead}


def _from_json(saved: dict[str, Any]) -> Tally:
    ahead = {rational(start): Piece(rational(end), *rest) for start, end, *rest in saved["ahead"]}
    counts = saved["counts"] | {"position": rational(saved["counts"]["position"])}
    return Tally(TrialCounts(**counts), dict(saved["seen"]), ahead)
