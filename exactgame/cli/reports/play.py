"""What `exactgame play` says about two learners."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from exactgame import budget
from exactgame.certificates import Json
from exactgame.cli.arguments.learners import stated_learners
from exactgame.cli.deadline import seconds_for_the_report
from exactgame.cli.output.report import Report
from exactgame.cli.reports.play_outputs import PlayReport
from exactgame.cli.reports.shortening import checkable_part
from exactgame.cli.status import Status
from exactgame.errors import OutOfTime
from exactgame.formats import wording
from exactgame.formats.tables.history import history_lines
from exactgame.formats.text.json_output import WrittenList, labelled_runs, labels_data, runs_data
from exactgame.formats.wording import aligned, labels_of, plural
from exactgame.learning.checks.compatibility import Violation, check_history
from exactgame.learning.histories.history import History, Run
from exactgame.learning.play.log import Stretch
from exactgame.learning.play.periodic import PeriodicPlay
from exactgame.learning.play.played import tied_stretches
from exactgame.learning.play.result import PlayResult, play
from exactgame.learning.statistics import State, state_at
from exactgame.numbers import brief, count_text, numeral
from exactgame.studies.context import StudyContext
from exactgame.studies.play_settings import with_options

# Lines for the first runs and for the last; the table holds them all.
_FIRST_RUNS, _LAST_RUNS = 5, 2


class _Ties:
    """How many `rounds` were tied, from `first` to `last`. They are `listed` only on request."""

    def __init__(self, stretches: Iterable[Stretch], listing: bool) -> None:
        self.rounds = self.first = self.last = 0
        entries = map(self._counted, stretches)
        self.listed = WrittenList(entry for entry in entries if listing)

    def _counted(self, stretch: Stretch) -> Json:
        first, self.last, rows, columns = stretch
        self.first, self.rounds = self.first or first, self.rounds + self.last - first + 1
        return {"first": first, "last": self.last, "rows": rows, "columns": columns}


def play_report(
    title: str,
    setting: StudyContext,
    table: Mapping[str, Any],
    options: Mapping[str, Any],
    with_data: bool,
) -> PlayReport:
    game, past = setting.game, setting.history
    row, column = stated_learners(setting, options)
    settings = with_options(table, options)
    if options["picture"] == "regret":
        from exactgame.plots.regret import require_bound

        require_bound(game, row, column, settings.get("order", "simultaneous"))
    result = play(game, row, column, **settings, history=past, time_limit=options["time_limit"])
    periodic = result if isinstance(result, PeriodicPlay) else None
    result = checkable_part(result, len(past.runs)) if periodic is None else periodic.listed
    # On a copy, the index of the runs is freed before the proof needs the room.
    state = state_at(game, periodic or History(result))
    violation = None
    if past.runs:
        violation = check_history(game, row, column, past, order=result.order).violation
    reason = None if result.stopped_by is None else f"--{result.stopped_by.replace('_', '-')}"
    ties = None  # if finding them runs out of time
    with budget.time_limit(seconds_for_the_report()), suppress(OutOfTime):
        ties = _Ties(tied_stretches(result), with_data)
    status = Status.OK if reason is None else Status.UNDECIDED
    report = Report(
        _lines(title, result, state, ties, violation, reason, periodic),
        _data(result, state, ties, violation, reason) | _period_data(periodic) if with_data else {},
        result.certificate,
        status if violation is None else Status.REFUTED,
    )
    # The bound on regret is read from runs, which a periodic play does not list.
    drawn = result if periodic is None or options["picture"] == "regret" else periodic
    picture = partial(_picture, drawn, options["picture"]) if result.rounds else None
    return PlayReport(report, partial(history_lines, result, game), picture)


def _picture(result: PlayResult, name: str | None) -> Any:
    from exactgame.plots import frequencies, gap, regret

    if name == "gap":
        return gap.plot_gap(result.game, result)
    return regret.plot_regret(result) if name == "regret" else frequencies.plot_play(result)


def _data(
    result: PlayResult,
    state: State,
    ties: _Ties | None,
    violation: Violation | None,
    reason: str | None,
) -> Json:
    figures = {key: value for key, value in vars(state).items() if not key.endswith("beliefs")}
    figures["joint"] = None if state.joint is None else state.joint.to_json()
    return {
        "status": result.status,
        "reason": None if reason is None else f"stopped by {reason}",
        "rounds": figures.pop("round"),
        "horizon": result.horizon,
        "given": result.given,
        "compatible": violation is None,
        "order": result.order,
        "tie_rule": result.tie_rule,
        "seed": result.seed,
        "absorbed_from": result.absorbed_from,
        **figures,
        **labels_data(result.game),
        "runs": WrittenList(labelled_runs(result, result.game)),
        "ties": None if ties is None else ties.listed,
    }


def _period_data(periodic: PeriodicPlay | None) -> Json:
    if periodic is None:
        return {}
    return {
        "horizon": periodic.horizon,
        "listed_rounds": periodic.listed.rounds,
        "period_from": periodic.period_from,
        "period": runs_data(periodic.period, periodic.game),
    }


def _lines(
    title: str,
    result: PlayResult,
    state: State,
    ties: _Ties | None,
    violation: Violation | None,
    reason: str | None,
    periodic: PeriodicPlay | None,
) -> Iterator[str]:
    game = result.game
    yield from wording.heading(title, game)
    yield f"Row: {result.row.in_words(game.row_labels)}."
    yield f"Column: {result.column.in_words(game.column_labels)}."
    if result.order == "alternating":
        yield "The players alternate, the row player first."
    yield ""
    if periodic is not None:
        yield (
            f"{plural(periodic.rounds, 'round')}: from round {count_text(periodic.period_from)}, "
            f"play repeats every {plural(periodic.period.rounds, 'round')} for ever."
        )
        yield "The runs, the ties, the certificate and any table cover only its beginning:"
    given = f", of which {count_text(result.given)} given" if result.given else ""
    yield f"{plural(result.rounds, 'round')}{given}, in {plural(len(result.runs), 'run')}."
    if reason is not None:
        horizon = count_text(result.horizon)
        yield f"Undecided: play stopped short of round {horizon}; raise {reason}."
    yield from _runs(result)
    yield _ties(result, ties)
    if result.absorbed_from is not None:
        profile = wording.profile(result.runs[-1].profile, game)
        yield f"From round {count_text(result.absorbed_from)}, play is absorbed in {profile}."
    if violation is not None:
        labels = labels_of(game, violation.player)
        yield f"The given history is not compatible: {violation.explain(labels)}."
    if result.rounds:
        yield ""
        if periodic is not None:
            yield "Over all the rounds:"
        yield from _figures(result, state)


def _figures(result: PlayResult, state: State) -> Iterator[str]:
    game, rounds = result.game, state.round
    row = game.row_labels, state.row_counts, state.row_payoff, state.row_regret
    column = game.column_labels, state.column_counts, state.column_payoff, state.column_regret
    for player, (labels, counts, payoff, regret) in ("Row", row), ("Column", column):
        yield (
            f"{player} player: payoff {brief(payoff / rounds)} "
            f"and regret {brief(regret / rounds)} a round."
        )
        yield from aligned(
            [(label, count_text(n), f"{n / rounds:8.3%}") for label, n in zip(labels, counts) if n],
            numbers=True,
        )
    swaps = (brief(total / rounds) for total in (state.row_swap_regret, state.column_swap_regret))
    yield f"Gap {brief(state.gap or 0)}. Swap regrets {' and '.join(swaps)} a round."
    if state.lower is not None and state.upper is not None:
        yield wording.value_between(state.lower, state.upper)


def _runs(result: PlayResult) -> Iterator[str]:
    def cells(run: Run) -> tuple[str, str]:
        return wording.profile(run.profile, result.game), count_text(run.length)

    return aligned(wording.both_ends(result.runs, _FIRST_RUNS, _LAST_RUNS, cells), numbers=True)


def _ties(result: PlayResult, ties: _Ties | None) -> str:
    row, column = result.tie_rules
    rule = row if row == column else f"row {row}, column {column}"
    rule += "" if result.seed is None else f", seed {numeral(result.seed)}"
    if ties is None:
        return f"Ties ({rule}): not listed within --time-limit; play fewer rounds or runs."
    if not ties.rounds:
        return f"Ties ({rule}): none."
    tied, first, last = ties.rounds, count_text(ties.first), count_text(ties.last)
    where = f"round {first}" if tied == 1 else f"{count_text(tied)} rounds, from {first} to {last}"
    return f"Ties ({rule}): in {where}."
