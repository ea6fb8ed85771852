"""The beginning of a play, as if its time had run out sooner."""

from dataclasses import fields

from exactgame.learning.histories.history import History
from exactgame.learning.play.log import Log
from exactgame.learning.play.played import PlayResult


def run_count(result: PlayResult) -> int:
    """Without building the runs."""
    return len(result._log)


def first_runs(result: PlayResult, count: int) -> PlayResult:
    """`count` must cover the rounds that were given."""
    log = Log(History(), count)
    log.extend(result._log.cells[: 3 * count])
    end = log.rounds
    log.tied = [
        (first, min(last, end), rows, columns)
        for first, last, rows, columns in result._log.tied
        if first <= end
    ]
    parts = {
        field.name: getattr(result, field.name)
        for field in fields(PlayResult)
        if field.name != "runs"
    }
    return PlayResult(**parts | {"_log": log, "stopped_by": "time_limit"})
