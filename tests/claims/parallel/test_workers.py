"""Whatever runs a search, and whatever happens to it, the verdict is the serial one."""

import os
import sys
import threading
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from fractions import Fraction
from itertools import chain, islice, pairwise

import pytest

from exactgame import InputError, Undecided, progress, spaces, time_limit
from exactgame.claims import running
from exactgame.claims.claim import ClaimError, claim
from exactgame.claims.entry import Entry
from exactgame.claims.loading import load_claims
from exactgame.claims.running import run_entries
from exactgame.claims.search import falsifier as search
from exactgame.claims.search import trials
from exactgame.claims.search.falsifier import falsify
from exactgame.claims.search.trials import TrialRunner
from exactgame.verdicts.verdict import Verdict
from tests.claims.search.test_checkpoints import interrupt, resume

WIDE = spaces.integers(0, spaces.box(99, 10**6))
TRUE = claim(n=WIDE, premise=lambda n: n % 3 == 0, samples=30)(lambda n: n >= 0)
IN_THE_BOX = TRUE.vary(function=lambda n: n < 60)
DRAWN = TRUE.vary(function=lambda n: n < 500)

# The first worker to reach 30 dies on the spot, as if the system had killed it.
FATAL = """
import os
from functools import cache
from exactgame import spaces
from exactgame.claims.claim import claim

@cache
def triangle(n):
    return n and n + triangle(n - 1)

@claim(n=spaces.integers(0, 99), premise=lambda n: n % 3 == 0)
def small(n):
    if n == 30 and os.getpid() != {parent} and not os.path.exists({marker!r}):
        os.mkdir({marker!r})
        os._exit(1)
    return triangle(n) < 3000
"""


@pytest.fixture(autouse=True)
def no_time_alone(monkeypatch):
    monkeypatch.setattr(search, "ALONE_SECONDS", 0)
    monkeypatch.setattr(running, "ALONE_SECONDS", 0)


@pytest.fixture
def fatal(tmp_path):
    path = tmp_path / "fatal.py"
    path.write_text(FATAL.format(parent=os.getpid(), marker=str(tmp_path / "died")))
    (loaded,) = load_claims(path)
    path.unlink()  # workers need no copy
    yield loaded
    assert (tmp_path / "died").exists()


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("conjecture", [TRUE, IN_THE_BOX, DRAWN])
def test_any_executor_gives_the_serial_verdict(conjecture, threads):
    with ThreadPoolExecutor(threads) as executor:
        assert falsify(conjecture, executor=executor) == falsify(conjecture, jobs=1)


def test_what_lies_past_the_last_sample_is_ignored():
    drawn = []
    falsify(TRUE.vary(function=lambda n: not drawn.append(n), exhaustive=False), jobs=1)
    edge = TRUE.vary(function=lambda n: n in drawn, exhaustive=False)
    with ThreadPoolExecutor(3) as executor:
        assert falsify(edge, executor=executor).outcome == "sampled"
        assert falsify(edge, executor=executor, samples=31).outcome == "refuted"


def test_the_first_of_an_error_and_a_counterexample_is_reported():
    with ThreadPoolExecutor(3) as executor:
        late_error = TRUE.vary(function=lambda n: n != 60 + 0 / (n - 63))
        assert falsify(late_error, executor=executor).counterexample.instance == {"n": 60}
        with pytest.raises(ClaimError, match="n = 57"):
            falsify(TRUE.vary(function=lambda n: n != 60 + 0 / (n - 57)), executor=executor)


def test_a_killed_pool_worker_is_replaced(fatal):
    verdict = falsify(fatal, jobs=2)
    assert verdict == falsify(fatal, jobs=1)
    assert verdict.counterexample.instance == {"n": 78}  # 77 * 78 / 2 = 3003


def test_a_dask_cluster_survives_a_killed_worker(fatal):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=100,
    ) as cluster:
        address = cluster.scheduler_address
        assert falsify(fatal, scheduler=address) == falsify(fatal, jobs=1)


class Failing(Executor):
    """Runs so many tasks, of which the second never finishes, and then breaks."""

    def __init__(self, tasks):
        self.left, self.given = tasks, 0

    def submit(self, task):
        self.given += 1
        if self.given > self.left:
            raise BrokenExecutor
        future = Future()
        if self.given != 2:
            future.set_result(task())
        return future


def test_work_beyond_a_lost_batch_is_kept(tmp_path, monkeypatch):
    path = tmp_path / "search.json"
    monkeypatch.setitem(search._FIRST_WIDTHS, "listed", Fraction(1, 100))  # one instance each
    verdict = falsify(TRUE, executor=Failing(4), jobs=2, checkpoint=path)
    assert (verdict.outcome, verdict.tried) == ("undecided", 1)
    reports = []
    with progress(lambda unit, done: reports.append(done)):
        assert falsify(TRUE, jobs=1, checkpoint=path) == falsify(TRUE, jobs=1)
    assert reports[0] == 1
    assert reports[1] >= 4


def test_a_parallel_search_resumes_serially(tmp_path):
    with ThreadPoolExecutor(2) as executor:
        interrupt(TRUE, tmp_path / "search.json", 20, executor=executor, jobs=None)
    verdict, counted = resume(TRUE, tmp_path / "search.json")
    assert verdict == falsify(TRUE, jobs=1)
    assert counted >= 20


def test_a_claim_that_cannot_travel_stays_here_unless_workers_were_asked_for():
    lock = threading.Lock()
    tied = TRUE.vary(function=lambda n: not lock.locked())
    assert falsify(tied)
    with pytest.raises(InputError, match="cannot be sent to workers"):
        falsify(tied, jobs=2)


def too_hard():
    raise Undecided("no sign was decided")


def by_algebra():
    return Verdict("proved", "for all n")


ENTRIES = (
    Entry("proved", "", proofs=(by_algebra,)),
    Entry("partly-proved", "", claims=(TRUE,), proofs=(by_algebra,)),
    Entry("false", "", claims=(TRUE, DRAWN)),
    Entry("hard", "", claims=(TRUE,), proofs=(too_hard,)),
)


def test_entries_combine_their_parts(tmp_path):
    serial = run_entries(ENTRIES, jobs=1)
    assert [r.verdict.outcome for r in serial] == ["proved", "sampled", "refuted", "undecided"]
    assert serial[0].parts == (("by_algebra", by_algebra()),)
    with ThreadPoolExecutor(2) as executor:
        assert run_entries(ENTRIES, executor=executor, checkpoint=tmp_path / "all.json") == serial
    assert run_entries(ENTRIES, jobs=1, checkpoint=tmp_path / "all.json") == serial


def test_entries_report_errors_and_time_limits():
    broken = Entry("broken", "", claims=(TRUE.vary(function=lambda n: None),))
    with ThreadPoolExecutor(2) as executor, pytest.raises(ClaimError, match="n = 0"):
        run_entries([broken], executor=executor)
    with time_limit(0):
        assert {r.verdict.outcome for r in run_entries(ENTRIES, jobs=1)} == {"undecided"}


def test_an_error_from_a_worker_knows_its_claim_and_line():
    broken = claim(n=WIDE)(lambda n: 1 / n > 0)
    with ThreadPoolExecutor(2) as executor, pytest.raises(ClaimError) as caught:
        run_entries([Entry("broken", "", claims=(broken,))], executor=executor)
    assert (caught.value.claim, caught.value.instance) == ("<lambda>", {"n": 0})
    assert caught.value.frames[-1] == (__file__, broken.function.__code__.co_firstlineno)


@pytest.mark.parametrize("cuts", [[], ["1/2"], ["1/1000", "1/7", "1/3", "17/18"]])
def test_a_listing_can_be_cut_anywhere(cuts):
    games = spaces.games((1, 2), 2, (0, 1), up_to_relabelling=True)
    runner = TrialRunner(claim(game=games, history=spaces.histories((0, 2)))(lambda: True), 0)
    ends = [Fraction(cut) for cut in (0, *cuts, 1)]
    parts = [runner.instances("listed", *stretch) for stretch in pairwise(ends)]
    whole = list(runner.space.listing())
    assert [instance for instance, _ in chain(*parts) if instance] == whole
    _, position = next(islice(runner.instances("listed", ends[0], ends[-1]), 30, None))
    assert next(runner.instances("listed", position, ends[-1]))[0] == whole[31]


def test_batches_that_are_cut_short_leave_no_instance_out(monkeypatch):
    monkeypatch.setattr(trials, "BATCH_SECONDS", 0)
    with ThreadPoolExecutor(2) as executor:
        assert falsify(TRUE, executor=executor) == falsify(TRUE, jobs=1)


def test_workers_see_a_neighbouring_module_as_it_is_now(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "my_bounds.py").write_text("LIMIT = 100\ndef below(n): return n < LIMIT")
    (tmp_path / "conjecture.py").write_text(
        "import my_bounds\nfrom exactgame import spaces\nfrom exactgame.claims.claim import claim\n"
        "my_bounds.LIMIT = 7\nsmall = claim(n=spaces.integers(0, 9))(lambda n: my_bounds.below(n))"
    )
    (small,) = load_claims(tmp_path / "conjecture.py")
    verdict = falsify(small, jobs=2, checkpoint=tmp_path / "search.json")
    assert verdict.counterexample.instance == {"n": 7}
    sys.modules.pop("my_bounds").LIMIT = 8
    with pytest.raises(InputError, match="another source"):
        falsify(small, checkpoint=tmp_path / "search.json")


class Homebound:
    def __reduce__(self):
        return int, ("only here",)


def test_a_claim_that_workers_cannot_load_is_searched_here():
    needed = Homebound()
    tied = IN_THE_BOX.vary(function=lambda n: n < 60 and needed is not None)
    assert falsify(tied) == falsify(IN_THE_BOX, jobs=1)
    with ThreadPoolExecutor(1) as executor, pytest.raises(InputError, match="cannot load"):
        falsify(tied, executor=executor)
