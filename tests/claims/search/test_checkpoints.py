"""Resuming a search, and loading claims from a file."""

import json
import shutil
from pathlib import Path

import pytest

from exactgame import InputError, progress, spaces
from exactgame.claims.claim import claim
from exactgame.claims.loading import load_claims
from exactgame.claims.search import checkpoints
from exactgame.claims.search.falsifier import falsify

SAMPLE = Path(__file__).parents[2] / "samples" / "checkpoint-v1.json"

SOURCE = """
from exactgame import spaces
from exactgame.claims.claim import claim

BOUND = 50

def square(n):
    return n * n

@claim(n=spaces.integers(0, spaces.box(9, 99)), m=spaces.derived(lambda n: n + 1),
       premise=lambda n: n % 2 == 0, samples=10)
def squares(n, m):
    return square(m) - square(n) < 4 * BOUND
"""


def load(folder, source=SOURCE):
    (folder / "conjecture.py").write_text(source, encoding="utf-8")
    return load_claims(folder / "conjecture.py")[0]


def interrupt(conjecture, path, after, **options):
    def press_ctrl_c(unit, done):
        if done >= after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), progress(press_ctrl_c):
        falsify(conjecture, checkpoint=path, **{"jobs": 1, **options})


def resume(conjecture, path):
    """The verdict, and the number of instances that were already counted."""
    reports = []
    with progress(lambda unit, done: reports.append(done)):
        return falsify(conjecture, checkpoint=path, jobs=1), min(reports, default=None)


@pytest.mark.parametrize("after", [0, 4, 10, 15])
def test_ctrl_c_loses_nothing(tmp_path, after):
    path = tmp_path / "search.json"
    interrupt(load(tmp_path), path, after)
    whole = falsify(load(tmp_path), jobs=1)
    assert resume(load(tmp_path), path) == (whole, after)
    assert resume(load(tmp_path), path) == (whole, None)


def test_a_finished_search_goes_further(tmp_path):
    path, conjecture = tmp_path / "search.json", load(tmp_path)
    first = falsify(conjecture, checkpoint=path, jobs=1)
    longer = conjecture.vary(samples=20)
    assert resume(longer, path) == (falsify(longer, jobs=1), first.tried)


def test_a_refutation_is_found_again(tmp_path):
    false, path = load(tmp_path, SOURCE.replace("= 50", "= 20")), tmp_path / "search.json"
    first = falsify(false, checkpoint=path, jobs=1)
    assert first.outcome == "refuted"
    assert resume(false, path) == (first, first.tried - 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("def squares", "def cubes"),
        ("< 4", "<= 4"),
        ("= 50", "= 5"),
        ("n * n", "n * n * n"),
        ("n % 2", "n % 3"),
        ("n + 1", "n + 2"),
        ("box(9,", "box(8,"),
        ("99", "98"),
        ("samples=10", "samples=10, exists=True"),
    ],
)
def test_another_claim_or_space_is_refused(tmp_path, old, new):
    path = tmp_path / "search.json"
    interrupt(load(tmp_path), path, 4)
    saved = path.read_bytes()
    with pytest.raises(InputError, match=r"another (claim|source)"):
        falsify(load(tmp_path, SOURCE.replace(old, new)), checkpoint=path)
    assert path.read_bytes() == saved


def test_another_seed_is_refused_and_a_new_comment_is_not(tmp_path):
    path = tmp_path / "search.json"
    interrupt(load(tmp_path), path, 4)
    with pytest.raises(InputError, match="seed"):
        falsify(load(tmp_path), checkpoint=path, seed=1)
    assert resume(load(tmp_path, "\ufeff# Squares\n" + SOURCE), path)[1] == 4


def test_other_files_are_refused_and_left_alone(tmp_path):
    path, sample = tmp_path / "search.json", SAMPLE.read_text()
    edited = sample.replace('"tried": 4', '"tried": 9')
    for text in "", "[]", '{"A": [[1]]}', "[" * 10**5, sample[:-20], edited:
        path.write_text(text)
        with pytest.raises(InputError, match="not a checkpoint, or it is damaged"):
            falsify(load(tmp_path), checkpoint=path)
        assert path.read_text() == text
    with pytest.raises(InputError, match="cannot be written"):
        falsify(load(tmp_path), checkpoint=tmp_path / "absent" / "search.json")


def test_the_saved_sample_still_resumes(tmp_path, monkeypatch):
    # A real fingerprint changes with the version of Python.
    mark = json.loads(SAMPLE.read_text())["searches"]["digits"]["fingerprint"]
    monkeypatch.setattr(checkpoints, "fingerprints", lambda claim, seed: [mark])

    @claim(n=spaces.integers(0, 9), premise=lambda n: n % 2 == 0)
    def digits(n):
        return n < 10

    verdict, counted = resume(digits, shutil.copy(SAMPLE, tmp_path))
    assert (verdict.outcome, verdict.tried, verdict.premise_met, counted) == (
        "exhaustive",
        10,
        5,
        4,
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1", "there is no claim"),
        ("\ndef f(:", "line 2: not valid Python"),
        ("\n\nimport absent_module", "line 3: ModuleNotFoundError"),
        ("raise SystemExit(0)", "line 1: SystemExit"),
        (SOURCE.replace("squares(n, m)", "squares(n, k)"), "line 10: squares: the argument 'k'"),
    ],
)
def test_a_bad_file_is_named_with_its_line(tmp_path, source, message):
    with pytest.raises(InputError, match=f"conjecture.py: {message}"):
        load(tmp_path, source)


def test_a_variant_goes_by_its_own_name(tmp_path):
    load(tmp_path, SOURCE + "unguarded = squares.vary(premise=None)\nalias = squares")
    assert [c.name for c in load_claims(tmp_path / "conjecture.py")] == ["squares", "unguarded"]
