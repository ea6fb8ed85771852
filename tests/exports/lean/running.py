"""Running Lean on exports. Starting it is costly, so each run takes many certificates."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from exactgame.certificates import bundle
from exactgame.exports.lean.export import lean_text, to_lean

STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}


def needs_lean(test):
    missing = pytest.mark.skipif(not shutil.which("lean"), reason="lean is not on the PATH")
    return pytest.mark.lean(missing(test))


def run_lean(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "proof.lean")
        path.write_text(text, "utf-8")
        command = ["lean", path.name]
        return subprocess.run(
            command, cwd=folder, capture_output=True, encoding="utf-8", timeout=600
        )


def axioms(line):
    return set(re.fullmatch(r"'\S+' depends on axioms: \[(.*)\]\s*", line, re.S)[1].split(", "))


def assert_accepted(text):
    """Lean says nothing but that the theorem rests on the standard axioms."""
    done = run_lean(text)
    assert done.returncode == 0, (done.stdout + done.stderr)[:5000]
    assert done.stdout.startswith("'main'"), done.stdout[:5000]
    assert axioms(done.stdout) <= STANDARD_AXIOMS


def assert_judged(true, false):
    """In one run, Lean proves each true certificate, and fails in the proof of each false one."""
    true, false = list(true), list(false)
    if true:
        to_lean(bundle(true))  # which the checker must accept
    whole = bundle([*true, *false])
    count = len(whole["problem"]["parts"])
    sound = len(bundle(true)["problem"]["parts"])
    text = lean_text(whole)
    asked = "".join(f"#print axioms Part{k}.proof\n" for k in range(1, sound + 1))
    output = run_lean(text.replace("#print axioms main\n", asked)).stdout
    lines = text.split("\n")
    start = lines.index("/-! # The proof -/")
    failed = set()
    for message in re.finditer(r"^proof\.lean:(\d+):\d+: (\w+).*", output, re.M):
        before = "\n".join(lines[start : int(message[1])])
        number = int([0, *re.findall(r"^namespace Part(\d+)$", before, re.M)][-1])
        assert number > sound, output[message.start() :][:5000]
        if message[2] == "error":
            failed.add(number)
    assert failed == set(range(sound + 1, count + 1))
    printed = re.findall(r"^'Part\d+\.proof' depends on axioms: \[[^\]]*\]", output, re.M)
    assert len(printed) == sound
    assert all(axioms(" ".join(line.split())) <= STANDARD_AXIOMS for line in printed)
