"""How much of an unfinished play can be reported within `--time-limit`.

A run takes far longer to prove and check than to play, and only what was checked is reported.
"""

from time import monotonic

from exactgame.cli.deadline import seconds_for_the_report
from exactgame.cli.output.report import confirm
from exactgame.learning.play.result import PlayResult
from exactgame.learning.play.shortening import first_runs, run_count

_FIRST_TRIAL_RUNS = 16
_TRIAL_SECONDS = 0.02  # enough to measure
# Ties, figures and files cost about as much as the proof, and late runs more than early ones.
_MARGIN = 3


def checkable_part(result: PlayResult, given_runs: int) -> PlayResult:
    """The play if it is complete or time allows, and otherwise its beginning."""
    if result.stopped_by is None or seconds_for_the_report() is None:
        return result
    played, tried = run_count(result) - given_runs, _FIRST_TRIAL_RUNS
    while tried < played:
        began = monotonic()
        confirm(first_runs(result, given_runs + tried).certificate)
        spent = monotonic() - began
        # The first trial also pays for loading the checker.
        if spent >= _TRIAL_SECONDS and tried > _FIRST_TRIAL_RUNS:
            fitting = int(tried * (seconds_for_the_report() or 0) / (_MARGIN * spent))
            return result if fitting >= played else first_runs(result, given_runs + fitting)
        tried *= 2
    return result
