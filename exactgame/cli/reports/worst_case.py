"""What `exactgame worst-case` says."""

from collections.abc import Iterator, Sequence

from exactgame.cli.output.report import Report
from exactgame.cli.reports.exploration import search_heading
from exactgame.cli.status import Status
from exactgame.formats import wording
from exactgame.formats.text.json_output import runs_data
from exactgame.learning.rules.rule import LearningRule
from exactgame.learning.worst_cases.result import WorstCase
from exactgame.numbers import brief, show
from exactgame.studies.coverage import coverage
from exactgame.studies.study import Study

# Lines for the first rounds and for the last; JSON holds them all.
_FIRST_ROUNDS, _LAST_ROUNDS = 8, 2


def worst_case_report(
    study: Study, learners: Sequence[LearningRule], result: WorstCase, proof_wanted: bool
) -> Report:
    certificate, covered, complete = coverage(result, proof_wanted)
    data = {
        "status": result.status,
        "reason": result.reason,
        "of": result.of,
        "rounds": result.rounds,
        "order": result.order,
        "value": result.value,
        "witness": None if result.witness is None else runs_data(result.witness, study.game),
        "by_round": result.by_round,
        "proved_complete": complete,
    }
    status = Status.OK if result.reason is None else Status.UNDECIDED
    return Report(_lines(study, learners, result, covered), data, certificate, status)


def _lines(
    study: Study, learners: Sequence[LearningRule], result: WorstCase, covered: str
) -> Iterator[str]:
    game, measure = study.game, result.of.replace("_", " ")
    yield from search_heading(study, learners, result.order)
    if result.value is None or result.witness is None:
        yield f"Stopped short of {wording.rounds(result.rounds)}, {result.reason}."
    else:
        yield (
            f"Over every tie-break, the worst {measure} after {wording.rounds(result.rounds)} is "
            f"{brief(result.value)}."
        )
        yield f"It is attained by {wording.history(result.witness, game)}."
        yield covered
    if values := [(t, value) for t, value in enumerate(result.by_round) if value is not None]:
        cells = wording.both_ends(
            values, _FIRST_ROUNDS, _LAST_ROUNDS, lambda row: [show(row[0]), brief(row[1])]
        )
        yield ""
        yield from wording.aligned([["Rounds", f"Worst {measure}"], *cells], numbers=True)
