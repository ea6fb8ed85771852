"""The stated limits to the unit, and the program's output in this process."""

import json
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import exactgame as eg
import proofs_checks
from proofs_checks import Rejected, TooCostly, limits, load, verify
from proofs_checks.__main__ import main
from proofs_checks.reading import Field
from tests.checker.by_hand import certificate

STORED = Path(__file__).parents[1] / "samples" / "certificates-v1"


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["proofs_checks", *map(str, arguments)])
    return main()


@pytest.mark.parametrize(
    ("path", "status", "stream", "start"),
    [
        (STORED / "lp.json", 0, "out", "accepted: The linear program"),
        (Path(__file__), 1, "out", "rejected: not valid JSON"),
        (STORED / "absent.json", 2, "err", "error: "),
    ],
)
def test_the_program(path, status, stream, start, monkeypatch, capsys):
    assert run(monkeypatch, path) == status
    assert getattr(capsys.readouterr(), stream).startswith(start)


@pytest.mark.parametrize(("flags", "end"), [([], "; see --unlimited"), (["--unlimited"], "")])
def test_the_program_when_it_gives_up(flags, end, monkeypatch, capsys):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr(json, "loads", exhausted)
    assert run(monkeypatch, STORED / "lp.json", *flags) == 3
    assert capsys.readouterr().out == f"undecided: reading the file ran out of memory{end}\n"


def test_a_file_of_the_greatest_size(tmp_path, monkeypatch):
    monkeypatch.setattr(proofs_checks, "MAX_FILE_BYTES", 3)
    (tmp_path / "three.json").write_text("123")
    assert load(tmp_path / "three.json") == 123


def test_a_numeral_of_the_greatest_length_is_looked_at():
    with pytest.raises(Rejected, match="a numeral such as"):
        Field("x" * 1_000_000, "").ratio()


def test_the_least_limit_that_the_interpreter_puts_on_digits():
    before = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)
    try:
        assert Field("1" + "0" * 640, "").ratio() == (10**640, 1)
    finally:
        sys.set_int_max_str_digits(before)


@pytest.mark.parametrize(
    ("count", "message"), [(2**15, "posterior means"), (2**15 + 1, "too long")]
)
def test_the_longest_likelihoods(count, message):
    """The one parameter counts as 32 bits: 16, and 8 each above and below the line."""
    problem = {"means": [["1"]], "strengths": ["255/254"], "counts": [str(count)]}
    claim = {"means": [["0"]], "likelihoods": [], "factors": [], "spread": []}
    with pytest.raises(Rejected, match=message):
        verify(certificate("dirichlet", problem, claim, {}))


def test_each_capped_vertex_pays_for_its_listing(monkeypatch):
    monkeypatch.setattr("proofs_checks.beliefs.listing.LISTING_STEPS", 0)
    M = eg.CredalSet.vacuous(2)
    choice = eg.decide([[1, 0], [0, 1]], M, "hurwicz", optimism="1/2", mixed=True)
    stored = choice.certificate
    del stored["evidence"]["complete"]
    assert verify(stored).claim["value"] == "1/2"


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(
    ("seconds", "memory", "message"),
    [(1e-6, 0, "more than 50 seconds"), (0, 1, "more than 1,056 MB")],
)
def test_the_allowance_of_a_file_of_two_megabytes(seconds, memory, message, monkeypatch):
    """30 seconds and 10 for each megabyte; a gigabyte and 16 times the file."""
    now = SimpleNamespace(seconds=7, memory=5)
    monkeypatch.setattr(limits, "time", SimpleNamespace(thread_time=lambda: now.seconds))
    monkeypatch.setattr(limits, "_peak_memory", lambda: now.memory)
    with limits.allowance(2 * 2**20):
        assert signal.setitimer(signal.ITIMER_PROF, 0)[0] > 0
        now.seconds, now.memory = 7 + 50, 5 + 1056 * 2**20
        signal.raise_signal(signal.SIGPROF)
        assert signal.setitimer(signal.ITIMER_PROF, 0)[0] > 0
        now.seconds, now.memory = now.seconds + seconds, now.memory + memory
        with pytest.raises(TooCostly, match=message):
            signal.raise_signal(signal.SIGPROF)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_profiler_keeps_its_signal_and_timer(platform, monkeypatch):
    monkeypatch.setattr(limits, "sys", SimpleNamespace(platform=platform))
    before = signal.signal(signal.SIGPROF, print)
    signal.setitimer(signal.ITIMER_PROF, 1000)
    try:
        with limits.allowance(0):
            assert (signal.getsignal(signal.SIGPROF) is print) == (platform == "win32")
        assert signal.getsignal(signal.SIGPROF) is print
        assert signal.getitimer(signal.ITIMER_PROF)[0] > 900
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


@pytest.mark.skipif(sys.platform == "win32", reason="needs getrusage")
@pytest.mark.parametrize(("platform", "peak"), [("darwin", 3), ("linux", 3072)])
def test_peak_memory_is_in_bytes(platform, peak, monkeypatch):
    monkeypatch.setattr("resource.getrusage", lambda _: SimpleNamespace(ru_maxrss=3))
    monkeypatch.setattr(limits, "sys", SimpleNamespace(platform=platform))
    assert limits._peak_memory() == peak
