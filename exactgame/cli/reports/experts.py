"""What `exactgame play` says about weighted majority."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from exactgame import budget
from exactgame.certificates import Json, bundle
from exactgame.cli.arguments import inputs
from exactgame.cli.arguments.learners import stated_opponent
from exactgame.cli.output.report import Report, undecided
from exactgame.cli.reports.play_outputs import PlayReport
from exactgame.cli.status import Status
from exactgame.enclosures import Enclosure, short
from exactgame.errors import InputError, OutOfTime
from exactgame.formats import wording
from exactgame.formats.gains import read_gains
from exactgame.formats.text.files import located
from exactgame.formats.text.json_output import labels_data
from exactgame.formats.text.names import Names
from exactgame.learning.experts.majority import WeightedMajority, weighted_majority
from exactgame.learning.experts.repeated_game import weighted_majority_game
from exactgame.numbers import approximate, brief, positive
from exactgame.plots.regret import plot_regret
from exactgame.records import abridged
from exactgame.studies.play_settings import with_options
from exactgame.studies.study import Study

_UPDATES = Names(["power", "linear"], "update")
_DIGITS = 9  # of the table's decimals: fewer than the enclosures have after a million rounds


def gains_report(file: str, options: Mapping[str, Any]) -> PlayReport:
    epsilon, update = _rule(options)
    g_max = positive(1 if options["g_max"] is None else options["g_max"], "--g-max")
    try:
        with budget.time_limit(options["time_limit"]):
            table = read_gains(file, **inputs.stated())
            with located(file):
                run = weighted_majority(table.gains, epsilon, g_max, update)
            run = replace(run, labels=table.experts)
            data = {**_data(run), "experts": table.experts}
            return _report(run, list(_lines(run)), data, run.certificate)
    except OutOfTime as reason:
        return PlayReport(undecided(reason, "holds"))


def repeated_game_report(study: Study, options: Mapping[str, Any]) -> PlayReport:
    game, (epsilon, update) = study.game, _rule(options)
    if study.history.runs:
        raise InputError("weighted majority continues no history", "give it the game's own file")
    if study.order != "simultaneous":
        raise InputError.at("play.order", "it does not apply to weighted majority", "leave it out")
    rounds = with_options(study.play, options)["rounds"]
    opponent = stated_opponent(options["column"], study.strategies("column"))
    try:
        with budget.time_limit(options["time_limit"]):
            result = weighted_majority_game(game, rounds, epsilon, opponent, update)
            proof = bundle([result.certificate, result.run.certificate])
    except OutOfTime as reason:
        return PlayReport(undecided(reason, "holds"))
    data = {
        **_data(result.run),
        "shift": result.shift,
        "lower": result.value.lower,
        "upper": result.value.upper,
        "row": result.row,
        "column": result.column,
        **labels_data(game),
    }
    lines = [
        *wording.heading(study.title, game),
        f"Each row is an expert, whose gain is its payoff less the least, {brief(result.shift)}.",
        *_lines(result.run),
        "",
        f"The row player's mean strategy: {wording.mixture(result.row, game.row_labels)}",
        f"The column player's: {wording.mixture(result.column, game.column_labels)}",
        wording.value_between(result.value.lower, result.value.upper),
    ]
    return _report(result.run, lines, data, proof)


def _rule(options: Mapping[str, Any]) -> tuple[Fraction, Any]:
    if options["epsilon"] is None:
        raise InputError("--epsilon is missing", "give the learning rate, such as --epsilon 1/10")
    update = "power" if options["update"] is None else options["update"]
    return positive(options["epsilon"], "--epsilon"), _UPDATES.choose(update, "--update")


def _report(run: WeightedMajority, lines: list[str], data: Json, proof: Json) -> PlayReport:
    report = Report(lines, data, proof, Status.OK if run.holds else Status.REFUTED)
    return PlayReport(report, partial(_table, run), partial(plot_regret, run))


def _gain(run: WeightedMajority) -> Enclosure:
    gain = run.expected_gain
    return gain if isinstance(gain, Enclosure) else Enclosure.of(gain)


def _data(run: WeightedMajority) -> Json:
    gain = _gain(run)
    return {
        "status": "complete",
        "holds": run.holds,
        "rounds": run.rounds,
        "epsilon": run.epsilon,
        "g_max": run.g_max,
        "update": run.update,
        "best_gain": run.best_gain,
        "expected_gain": {"lower": gain.lower, "upper": gain.upper},
        "bound": {"lower": run.bound.lower, "upper": run.bound.upper},
    }


def _lines(run: WeightedMajority) -> Iterator[str]:
    yield (
        f"Weighted majority with the {run.update} update, epsilon {brief(run.epsilon)} "
        f"and gains up to {brief(run.g_max)}."
    )
    yield ""
    verdict = "holds" if run.holds else "fails"
    yield f"The regret bound {verdict} after {wording.rounds(run.rounds)}."
    names = [run.labels[i] for i in run.best_experts] if run.labels else []
    named = f" ({abridged(names, len(names))})" if names else ""
    yield f"  Best expert    {brief(run.best_gain)}{named}"
    for name, value in (("Expected gain", _gain(run)), ("Guaranteed", run.bound)):
        yield f"  {name:13}  {short(value)}"


def _table(run: WeightedMajority) -> Iterator[str]:
    """Decimals, since a spreadsheet takes 1/2 for a date."""
    yield "round,best_gain,expected_gain,regret,regret_bound"
    for point in run.trajectory(range(1, run.rounds + 1)):
        enclosed = (point.expected_gain, point.regret, point.bound)
        values = [point.best_gain, *((value.lower + value.upper) / 2 for value in enclosed)]
        yield ",".join([str(point.round), *(approximate(value, _DIGITS) for value in values)])
