"""Checkpoints that release 0.1.0 wrote resume whole."""

import json
import runpy
import shutil
import sys
from pathlib import Path

import pytest

from exactgame import CredalSet, falsify, progress
from exactgame.claims.search.fingerprints import digest_of

FOLDER = Path(__file__).parents[2] / "samples" / "checkpoints-v1"
CLAIMS = runpy.run_path(str(FOLDER / "claims.txt"))["CLAIMS"]


def drawn(path):
    return json.loads(Path(path).read_text())["searches"]["holds"]["drawn"]


@pytest.mark.parametrize("name", CLAIMS)
def test_draws_keep_their_digests(tmp_path, name):
    falsify(CLAIMS[name], checkpoint=tmp_path / "new.json", jobs=1)
    assert drawn(tmp_path / "new.json") == drawn(FOLDER / f"{name}.json")


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="a fingerprint covers bytecode")
@pytest.mark.parametrize("name", CLAIMS)
def test_a_released_checkpoint_is_taken_further(tmp_path, name):
    path, reports = shutil.copy(FOLDER / f"{name}.json", tmp_path), []
    longer = CLAIMS[name].vary(samples=4)
    with progress(lambda unit, done: unit == "instances" and reports.append(done)):
        verdict = falsify(longer, checkpoint=path, jobs=1)
    assert verdict == falsify(longer, jobs=1)
    assert min(reports, default=3) == 3


def test_labels_and_bounds_tell_credal_sets_apart():
    sets = [CredalSet([[1, 0]], labels=labels) for labels in (None, ["a", "b"], ["b", "a"])]
    sets += [CredalSet.from_intervals([low, 0], [1, 1]) for low in ("1/3", "1/4")]
    sets += [CredalSet.vacuous(2), CredalSet.vacuous(3)]
    assert len({digest_of({"M": M}) for M in sets}) == len(sets)


def test_a_new_checkpoint_outlives_a_change_of_repr(tmp_path, monkeypatch):
    path = tmp_path / "search.json"
    first = falsify(CLAIMS["given_sets"], checkpoint=path, jobs=1)
    monkeypatch.setattr(CredalSet, "_written", lambda self, write: "reworded")
    reworded = runpy.run_path(str(FOLDER / "claims.txt"))["CLAIMS"]["given_sets"]
    assert "reworded" in repr(reworded.spaces["x"])
    assert falsify(reworded, checkpoint=path, jobs=1).tried == first.tried
