"""A search inside another's worker, and workers whose search was killed."""

import multiprocessing
import os
import signal
import subprocess
import sys

import pytest

from exactgame import spaces
from exactgame.claims import running
from exactgame.claims.claim import claim
from exactgame.claims.entry import Entry
from exactgame.claims.search import falsifier as search

# A worker says that it has begun, and then never lets another thread run.
STUCK = """
import os
from exactgame import claim, falsify, spaces
from exactgame.claims import search

def stuck(n):
    os.write(1, b"begun\\n")
    return sum(range(10**10)) > 0

search.ALONE_SECONDS = 0
falsify(claim(n=spaces.integers(0, 9))(stuck), jobs=2)
"""


def first_counterexamples():
    search.ALONE_SECONDS = running.ALONE_SECONDS = 0
    small = claim(n=spaces.integers(0, 99))(lambda n: n < 60)
    (result,) = running.run_entries([Entry("small", "", claims=(small,))], jobs=2)
    verdicts = search.falsify(small), search.falsify(small, jobs=2), result.verdict
    return [verdict.counterexample.instance["n"] for verdict in verdicts]


def test_a_search_runs_in_a_worker_of_a_pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(first_counterexamples) == [60] * 3


def test_a_search_runs_in_a_dask_task():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=100,
    )
    with cluster, distributed.Client(cluster) as client:
        assert client.submit(first_counterexamples).result(timeout=60) == [60] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a worker first ends its operation")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_parent(name):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", STUCK], **pipes) as parent:
        assert parent.stdout.readline() == b"begun\n"
        os.kill(parent.pid, getattr(signal, name))
        parent.communicate(timeout=30)  # the pipes close once no process holds them
    assert parent.returncode == -getattr(signal, name)
