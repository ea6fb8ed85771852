"""Checkpoints: the tallies of one or more searches, in a JSON file."""

import hashlib
import json
import os
from collections.abc import Mapping
from time import monotonic
from typing import Any, Final, Self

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


class Checkpoint:
    """The `tallies` of the named claims. With a path, they are read from it and kept in it."""

    def __init__(self, path: FilePath | None, claims: Mapping[str, Claim], seed: int) -> None:
        self.tallies = {name: new_tallies() for name in claims}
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
        searches = {
            name: {"fingerprint": self._fingerprints[name][0]}
            | {stage: _to_json(tally) for stage, tally in tallies.items()}
            for name, tallies in self.tallies.items()
        }
        head = {"format": _FORMAT, "version": _VERSION, "checksum": _checksum(searches)}
        write_text(self._path, json.dumps({**head, "searches": searches}, indent=1) + "\n")
        self._due = monotonic() + max(_SAVE_SECONDS, _WORK_PER_SAVE * (monotonic() - start))

    def _resume(self, text: str) -> None:
        saved = _read_searches(text)
        if saved.keys() != self.tallies.keys():
            raise InputError("this is the checkpoint of another claim", _REMEDY)
        for name, (mark, tallies) in saved.items():
            if mark not in self._fingerprints[name]:
                raise InputError(
                    f"{name} has another source, space or seed than when this checkpoint was "
                    "written, or Python has another version",
                    _REMEDY,
                )
            self.tallies[name] = tallies


def _read_searches(text: str) -> dict[str, tuple[str, Tallies]]:
    try:
        whole = json.loads(text)
        version = whole["version"] if whole["format"] == _FORMAT else None
        if version == _VERSION and whole["checksum"] == _checksum(whole["searches"]):
            return {
                name: (search["fingerprint"], {s: _from_json(search[s]) for s in new_tallies()})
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
