"""A time limit stops a command wherever it is. Each stage here would otherwise never end."""

import json
import os
import signal
from contextlib import suppress
from itertools import count

import pytest

from exactgame.cli import deadline
from exactgame.cli.reports import shortening
from tests.cli.test_commands import run
from tests.cli.test_design import USES, folder, taking  # noqa: F401

pytestmark = pytest.mark.skipif(not hasattr(signal, "SIGALRM"), reason="no such signal")


def endless(*arguments, **settings):
    """Brings the command's own alarm forward, if it set one."""
    assert signal.setitimer(signal.ITIMER_REAL, 0.001)[0] > 0
    while True:
        with suppress(Exception):
            sum(range(1000))


@pytest.mark.parametrize("name", taking("--certificate"))
@pytest.mark.usefixtures("folder")
def test_the_check_of_a_proof_is_stopped_and_nothing_is_saved(name, monkeypatch):
    monkeypatch.setattr("proofs_checks.verify", endless)
    before, handler = sorted(os.listdir()), signal.getsignal(signal.SIGALRM)
    result = run(name, *USES[name], "--time-limit=600", "--json", "--certificate=new.json")
    data = json.loads(result.stdout)
    assert (result.exit_code, data.pop("status")) == (3, "undecided")
    assert "the time limit passed" in data.pop("reason")
    assert all(value is None for value in data.values())
    assert (sorted(os.listdir()), signal.getsignal(signal.SIGALRM)) == (before, handler)


@pytest.mark.parametrize("name", ["solve", "equilibria", "check", "decide", "play", "explore"])
@pytest.mark.usefixtures("folder")
def test_reading_is_stopped(name, monkeypatch):
    monkeypatch.setattr(deadline, "GRACE_SECONDS", 0.02)
    os.unlink(USES[name][0])
    os.mkfifo(USES[name][0])  # nobody ever writes to it
    result = run(name, *USES[name], "--time-limit=0")
    assert (result.exit_code, "the time limit passed" in result.stdout) == (3, True)


def test_a_claim_that_never_returns_costs_no_other_verdict(tmp_path):
    path = tmp_path / "stuck.py"
    path.write_text(
        "from exactgame import claim, spaces\n"
        "from tests.cli.test_deadline import endless\n"
        "small = claim(n=spaces.integers(0, 9))(lambda n: n < 5)\n"
        "stuck = claim(n=spaces.integers(0, 9))(lambda n: endless())\n"
    )
    result = run("falsify", path, "--time-limit=600", "--json", "--jobs=1")
    assert [c["outcome"] for c in json.loads(result.stdout)["claims"]] == ["refuted", "undecided"]


@pytest.mark.parametrize("ties", [["--ties=lowest"], ["--ties=random", "--seed=1"]])
@pytest.mark.usefixtures("folder")
def test_an_unfinished_play_is_cut_to_what_can_be_checked(ties, monkeypatch):
    def played(*options):
        game = "rock-paper-scissors.csv", "--rounds=1e30", *ties
        return json.loads(run("play", *game, "--json", *options).stdout)

    # A trial of 32 runs takes a second, so 6 seconds suffice for 64 with a threefold margin.
    monkeypatch.setattr(shortening, "monotonic", count().__next__)
    monkeypatch.setattr(shortening, "seconds_for_the_report", lambda: 6)
    cut = played("--max-runs=500", "--time-limit=600")
    assert cut == played("--max-runs=64") | {"reason": "stopped by --time-limit"}
