"""Running HiGHS so that it reports progress, obeys the time limit, and yields to Ctrl-C."""

from typing import Any

import highspy

from exactgame.budget import checkpoint, seconds_left

UNIT = "floating-point pivots"
# With fewer non-zeros than this, a run is over before anyone could miss a report or press Ctrl-C.
WATCHED_FROM = 10_000
SECONDS_BETWEEN_REPORTS = 0.1


def run(highs: Any) -> Any:
    """Solve the loaded model, and return its status."""
    highs.setOptionValue("time_limit", highs.getRunTime() + seconds_left())
    if highs.getNumNz() < WATCHED_FROM:
        highs.run()
    else:
        _watch(highs)
    status, pivots = highs.getInfoValue("simplex_iteration_count")
    checkpoint(UNIT, pivots if status == highspy.HighsStatus.kOk else 0)
    return highs.getModelStatus()


def _watch(highs: Any) -> None:
    """HiGHS swallows what its callbacks raise, so it must not run where signals are handled."""
    from concurrent.futures import ThreadPoolExecutor, wait

    pivots, abandoned = 0, False

    def on_pivots(_kind: Any, _message: str, state: Any, orders: Any, _data: Any) -> None:
        nonlocal pivots
        pivots, orders.user_interrupt = state.simplex_iteration_count, abandoned

    event = highspy.cb.HighsCallbackType.kCallbackSimplexInterrupt
    highs.setCallback(on_pivots, None)
    highs.startCallback(event)
    with ThreadPoolExecutor(1) as pool:
        try:
            job = pool.submit(highs.run)
            while not wait([job], SECONDS_BETWEEN_REPORTS).done:
                checkpoint(UNIT, pivots)
        finally:
            abandoned = True
    highs.stopCallback(event)
    job.result()
