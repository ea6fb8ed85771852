"""The envelope, the values, stored certificates, and the checker as a program."""

import subprocess
import sys
from pathlib import Path

import pytest

import proofs_checks
from proofs_checks import KINDS, Rejected, load, verify
from tests.checker.by_hand import E0, E1, VACUOUS, certificate
from tests.support import assert_rejected

STORED = Path(__file__).parents[1] / "samples" / "certificates-v1"

PROBLEM = {"U": [E0, E1], "credal_set": VACUOUS, "admissible": False}
REPLY = certificate(
    "best_reply", PROBLEM, {"pure": [0, 1]}, {"pure": [{"belief": E0}, {"belief": E1}]}
)
BUNDLE = certificate(
    "bundle", *({"parts": [REPLY[key]]} for key in ("problem", "claim", "evidence"))
)
NUMERALS = [1, "1.0", "01", "+1", " 1", "1\n", "1/0", "1_0", "\N{ARABIC-INDIC DIGIT ONE}"]


@pytest.mark.parametrize(
    ("genuine", "changes", "message"),
    [
        (REPLY, {"version": 2}, "unknown version"),
        (REPLY, {"version": True}, "unknown version"),
        (REPLY, {"problem.kind": "reading"}, "kind: expected one of"),
        (REPLY, {"problem": PROBLEM}, "an object with the key 'kind'"),
        (REPLY, {"problem.admissible": 0}, "expected true or false"),
        (REPLY, {"problem.U.0": "10"}, "expected a list"),
        (REPLY, {"problem.U": []}, "a table that is not empty"),
        (REPLY, {"problem.U.1": ["0", "1", "0"]}, "expected 2 entries"),
        (REPLY, {"problem.U.0.0": "1" * 1_000_001}, "expected a numeral"),
        *((REPLY, {"problem.U.0.0": text}, "expected a numeral") for text in NUMERALS),
        (REPLY, {"claim.pure": [1, 0]}, "ascending"),
        (REPLY, {"claim.pure": [0, 1, 1]}, "ascending"),
        (REPLY, {"claim.pure": [0, 1, 2]}, "an index from 0 to 1"),
        (REPLY, {"claim.pure": [0, True]}, "an index from 0 to 1"),
        (BUNDLE, {f"{key}.parts": [] for key in ("problem", "claim", "evidence")}, "is empty"),
        (BUNDLE, {"claim.parts": [REPLY["claim"], {"pure": [0]}]}, "expected 1 entries"),
        (BUNDLE, {"claim.parts.0.pure": [0]}, r"evidence.parts\[0\].pure\[1\]"),
    ],
)
def test_forgery(genuine, changes, message):
    assert_rejected(genuine, changes, message)


@pytest.mark.parametrize("length", ["3/2", "-1"])
def test_a_count_is_a_whole_number(length):
    stored = load(STORED / "history.json")
    assert_rejected(stored, {"problem.history.1.2": length}, "expected a count")


@pytest.mark.parametrize("kind", [*KINDS, "bundle"])
def test_stored_certificates_stay_valid(kind):
    assert verify(load(STORED / f"{kind}.json")).kind == kind


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not valid JSON"),
        (b'"\xff"', "not valid JSON"),
        pytest.param(b"[" * 200_000, "not valid JSON", id="deep"),
        (b'{"claim": 1, "claim": 2}', "repeats a key"),
    ],
)
def test_damaged_files(tmp_path, data, message):
    (tmp_path / "proof.json").write_bytes(data)
    with pytest.raises(Rejected, match=message):
        load(tmp_path / "proof.json")


def test_a_file_past_the_limit(monkeypatch):
    monkeypatch.setattr(proofs_checks, "MAX_FILE_BYTES", 10)
    with pytest.raises(Rejected, match="larger than 10 bytes"):
        load(STORED / "minimax.json")


@pytest.mark.parametrize(
    ("path", "status", "start"),
    [
        (STORED / "absorption.json", 0, "accepted: "),
        (STORED / "lp.json", 0, "accepted: "),
        (Path(__file__), 1, "rejected: "),
        (STORED / "absent.json", 2, "error: "),
    ],
)
def test_the_program_needs_no_site_packages(path, status, start):
    command = [sys.executable, "-S", "-E", "-m", "proofs_checks", path]
    root = Path(proofs_checks.__file__).parents[1]
    run = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=60)
    assert run.returncode == status
    assert (run.stdout + run.stderr).startswith(start)
