"""What `exactgame explore` says."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain

from exactgame.certificates import Json
from exactgame.cli.output.report import Report
from exactgame.cli.output.terminal import write
from exactgame.cli.status import Status
from exactgame.formats import wording
from exactgame.formats.text.json_output import runs_data
from exactgame.formats.wording import aligned
from exactgame.games.game import Game
from exactgame.learning.exploration.properties import Property
from exactgame.learning.exploration.results import Absorption, Exploration, PropertyCheck
from exactgame.learning.rules.rule import LearningRule
from exactgame.numbers import count_text
from exactgame.studies.coverage import coverage
from exactgame.studies.events import statement
from exactgame.studies.study import Study

# Lines for the first rounds and for the last; JSON holds them all.
_FIRST_ROUNDS, _LAST_ROUNDS = 8, 2


def exploration_report(
    study: Study,
    learners: Sequence[LearningRule],
    order: str,
    properties: Sequence[Property],
    result: Exploration,
    proof_wanted: bool,
) -> Report:
    status = Status.OK if result.reason is None else Status.UNDECIDED
    if any(finding.holds is False for finding in result.findings):
        status = Status.REFUTED
    certificate, covered, complete = coverage(result, proof_wanted)
    if certificate is None and proof_wanted:
        write([f"No certificate was saved, and no witness was found. {covered}"], sys.stderr)
    lines = _lines(study, learners, order, properties, result)
    if proof_wanted and certificate is not None:
        lines = chain(lines, ["", covered])
    data = {"order": order, **_data(study.game, properties, result)}
    return Report(lines, {**data, "proved_complete": complete}, certificate, status)


def _data(game: Game, properties: Sequence[Property], result: Exploration) -> Json:
    rows, columns = game.row_labels, game.column_labels

    def found(finding: PropertyCheck) -> Json:
        runs = None if finding.witness is None else runs_data(finding.witness, game)
        return {"holds": finding.holds, "basis": finding.basis, "witness": runs}

    absorptions = None
    if result.absorptions is not None:
        absorptions = [
            {"profile": (rows[a.profile[0]], columns[a.profile[1]]), "after": a.after, **found(a)}
            for a in result.absorptions
        ]
    return {
        "status": result.status,
        "reason": result.reason,
        "horizon": result.horizon,
        "histories": result.histories,
        "count_pairs": result.count_pairs,
        "properties": [
            {"property": statement(asked, game), **found(finding)}
            for asked, finding in zip(properties, result.findings)
        ],
        "absorptions": absorptions,
    }


def search_heading(study: Study, learners: Sequence[LearningRule], order: str) -> Iterator[str]:
    game = study.game
    yield from wording.heading(study.title, game)
    yield f"Row: {learners[0].in_words(game.row_labels)}."
    yield f"Column: {learners[1].in_words(game.column_labels)}."
    if order == "alternating":
        yield "They alternate: the column player sees the row's move of the same round."
    if study.history.runs:
        yield "The study's history is not used: the search starts at round 1."
    yield ""


def _lines(
    study: Study,
    learners: Sequence[LearningRule],
    order: str,
    properties: Sequence[Property],
    result: Exploration,
) -> Iterator[str]:
    game = study.game
    yield from search_heading(study, learners, order)
    if result.reason is None:
        yield f"Every history of up to {wording.rounds(result.horizon)}, by exhaustive search."
    else:
        yield f"Stopped short of the horizon of {wording.rounds(result.horizon)}, {result.reason}."
    yield from _table(result)
    for asked, finding in zip(properties, result.findings):
        yield ""
        verdict = "Holds" if finding.holds else "Fails"
        verdict = "Undecided" if finding.holds is None else f"{verdict}, {finding.basis}"
        yield f"{statement(asked, game)}. {verdict}."
        yield from _witness(finding, game)
    yield ""
    if result.absorptions is None:
        yield "Absorption is sought only where both players reply to all the opposing moves."
    elif not result.absorptions:
        yield "The game has no pure equilibrium, so no profile can absorb play."
    for absorption in result.absorptions or ():
        yield _absorption(absorption, game)
        yield from _witness(absorption, game)


def _table(result: Exploration) -> Iterator[str]:
    played = tuple(range(len(result.count_pairs)))
    columns = {"Rounds": played, "Count pairs": result.count_pairs}
    if result.histories is not None:
        columns["Histories"] = result.histories
    rows = list(zip(*columns.values()))[1:]
    if rows:
        cells = wording.both_ends(
            rows, _FIRST_ROUNDS, _LAST_ROUNDS, lambda row: list(map(count_text, row))
        )
        yield from aligned([list(columns), *cells], numbers=True)


def _absorption(absorption: Absorption, game: Game) -> str:
    subject = f"The equilibrium {wording.profile(absorption.profile, game)}"
    if absorption.after == 0:
        return f"{subject} absorbs play from the start."
    if absorption.after is not None:
        return f"{subject} can absorb play after {wording.rounds(absorption.after)}, and no sooner."
    if absorption.holds is None:
        return f"{subject} may or may not absorb play: undecided."
    return f"{subject} does not absorb play, {absorption.basis}."


def _witness(finding: PropertyCheck, game: Game) -> Iterator[str]:
    if witness := finding.witness:
        yield f"  Shortest, in {wording.rounds(witness.rounds)}: {wording.history(witness, game)}."
