"""Short certificates that ask for much work, and how the checker stops."""

import itertools
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

import proofs_checks
from exactgame import limits as product_limits
from exactgame.cli.main import main
from proofs_checks import Rejected, TooCostly, limits, load, reading, verify, verify_file
from proofs_checks.__main__ import main as program_main
from proofs_checks.algebra import show
from proofs_checks.games import minimax
from tests.checker.by_hand import certificate

ROOT = Path(proofs_checks.__file__).parents[1]
STORED = Path(__file__).parents[1] / "samples" / "certificates-v1"
UNWITNESSED = {"strategies": [], "beliefs": [], "history": {"segments": None, "options": None}}

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def history(A, row, runs):
    problem = {"game": {"A": A}, "row": row, "column": {"opening": 0}, "history": runs}
    evidence = {"row": UNWITNESSED, "column": UNWITNESSED}
    return certificate("history", problem, {"compatible": True, "violation": None}, evidence)


def program(*arguments, before=""):
    code = f"import runpy\n{before}\nrunpy.run_module('proofs_checks', run_name='__main__')"
    return [sys.executable, "-c", code, *arguments]


@pytest.fixture
def long_series(tmp_path):
    """Minutes of work in 300 bytes."""
    costly = load(STORED / "experts.json")
    costly["evidence"] = {"bits": 2**17}
    (tmp_path / "series.json").write_text(json.dumps(costly))
    return str(tmp_path / "series.json")


@unix
def test_time_is_limited(long_series, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0.1)
    handler = signal.getsignal(signal.SIGPROF)
    with pytest.raises(TooCostly, match="more than 0 seconds"):
        verify_file(long_series)
    assert signal.getsignal(signal.SIGPROF) == handler
    assert signal.getitimer(signal.ITIMER_PROF) == (0, 0)
    run = CliRunner().invoke(main, ["verify", long_series])
    assert run.exit_code == 3
    assert "--unlimited" in run.output


@unix
def test_memory_is_limited(long_series, monkeypatch, capsys):
    assert 2**20 < limits._peak_memory() < 2**36  # in bytes
    monkeypatch.setattr(limits, "_peak_memory", itertools.count(step=2**29).__next__)
    monkeypatch.setattr(sys, "argv", ["proofs_checks", long_series])
    assert program_main() == 3
    expected = "undecided: the check needs more than 1,024 MB; see --unlimited\n"
    assert capsys.readouterr().out == expected


def test_the_limits_can_be_lifted(monkeypatch):
    monkeypatch.setattr(proofs_checks, "allowance", None)
    assert verify_file(STORED / "lp.json", unlimited=True).kind == "lp"


def test_a_file_can_be_verified_in_any_thread():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(verify_file, STORED / "lp.json").result().kind == "lp"


@pytest.mark.parametrize(("module", "name"), [(minimax, "check"), (json, "loads")])
def test_running_out_of_memory(module, name, monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr(module, name, exhausted)
    with pytest.raises(TooCostly, match="ran out of memory"):
        verify_file(STORED / "minimax.json")


def test_unrelated_denominators(monkeypatch):
    monkeypatch.setattr(reading, "MAX_SCALED_BITS", 15)
    assert reading.over_common_denominator([(1, 2), (1, 3), (1, 5)]) == ([15, 10, 6], 30)
    with pytest.raises(Rejected, match="a common denominator is too long"):
        reading.over_common_denominator([(1, 2), (1, 3), (1, 7)])


def test_the_limits_are_no_tighter_than_those_on_input():
    assert reading.MAX_DIGITS >= product_limits.DIGITS
    assert reading.MAX_SCALED_BITS >= product_limits.SCALED_BITS


def test_too_many_lists(tmp_path, monkeypatch):
    monkeypatch.setattr(proofs_checks, "MAX_CONTAINERS", 3)
    (tmp_path / "three.json").write_text("[[], {}]")
    (tmp_path / "four.json").write_text("[[], {}, {}]")
    assert load(tmp_path / "three.json") == [[], {}]
    with pytest.raises(Rejected, match="more than 3 lists and objects"):
        load(tmp_path / "four.json")


def test_a_script_of_many_like_runs_is_not_walked_again_for_each_pass():
    """Walking it would take 400 million steps."""
    k = 20_000
    script = {"script": [[0, "1"]] * k + [[1, "1"]], "repeat": True}
    runs = [[0, 0, str(k)], [1, 0, "1"]] * k
    assert verify(history([["0"], ["0"]], script, runs)).claim["compatible"]


@pytest.mark.parametrize("digits", [1233, 1234, 20_000])
def test_long_numbers_print(digits):
    assert show(Fraction(1 - 10**digits, 10**digits)) == f"-{'9' * digits}/1{'0' * digits}"


@pytest.mark.parametrize("path", sorted(STORED.glob("*.json")), ids=lambda path: path.stem)
def test_what_was_proved_outlasts_changes_to_the_certificate(path):
    def empty(node):
        if isinstance(node, dict | list):
            for child in node.values() if isinstance(node, dict) else node:
                empty(child)
            node.clear()

    stored, original = load(path), load(path)
    proved = verify(stored)
    empty(stored)
    assert (proved.problem, proved.claim) == (original["problem"], original["claim"])


@unix
def test_a_closed_pipe_gives_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    command = program(STORED / "lp.json")
    run = subprocess.run(command, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert (run.returncode, run.stderr) == (-signal.SIGPIPE, b"")


@unix
def test_ctrl_c_gives_no_traceback():
    interrupt = (
        "import signal, proofs_checks.lp as lp; "
        "lp.check = lambda *_: signal.raise_signal(signal.SIGINT)"
    )
    command = program(STORED / "lp.json", before=interrupt)
    run = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=60)
    assert (run.returncode, run.stderr) == (-signal.SIGINT, b"")
