"""What `exactgame long-run` and `exactgame explore --rounds all` say."""

from collections.abc import Iterator, Sequence
from typing import Any

from exactgame.certificates import bundle
from exactgame.cli.output.report import Report
from exactgame.cli.status import Status
from exactgame.formats import wording
from exactgame.formats.text.json_output import runs_data
from exactgame.learning.all_rounds.results import AllRoundsCheck, LongRun
from exactgame.learning.exploration.properties import Property
from exactgame.learning.rules.rule import LearningRule
from exactgame.studies.checks.all_rounds import long_run_finding
from exactgame.studies.events import statement
from exactgame.studies.study import Study


def _heading(study: Study, learners: Sequence[LearningRule], asked: Any) -> Iterator[str]:
    yield from wording.heading(study.title, study.game)
    yield f"Row: {learners[0].in_words(study.game.row_labels)}."
    yield f"Column: {learners[1].in_words(study.game.column_labels)}."
    yield f"Order: {asked['order']}. Ties: {' and '.join(dict.fromkeys(asked['ties']))}."
    if study.history.runs:
        yield "The study's history is not used: play starts at round 1."


def long_run_report(
    study: Study, learners: Sequence[LearningRule], asked: Any, found: LongRun
) -> Report:
    said = long_run_finding(found, study.game)
    lines = [*_heading(study, learners, asked), "", said.headline, *said.lines]
    status = Status.UNDECIDED if found.outcome == "undecided" else Status.OK
    return Report(lines, {"outcome": found.outcome, **said.details}, found.certificate, status)


def properties_report(
    study: Study,
    learners: Sequence[LearningRule],
    asked: Any,
    findings: Sequence[tuple[Property, AllRoundsCheck]],
) -> Report:
    game, lines, listed = study.game, list(_heading(study, learners, asked)), []
    lines.append("Every history, of any number of rounds.")
    for stated, found in findings:
        verdict = f"{'holds' if found.holds else 'fails'}, {found.basis}"
        lines += ["", f"{statement(stated, game)}. {wording.sentence(found.reason or verdict)}"]
        if witness := found.witness:
            lines.append(
                f"  In {wording.rounds(witness.rounds)}: {wording.history(witness, game)}."
            )
        runs = None if witness is None else runs_data(witness, game)
        facts = {"holds": found.holds, "basis": found.basis, "witness": runs}
        listed.append({"property": statement(stated, game), **facts})
    reason = next((found.reason for _, found in findings if found.reason), None)
    status = Status.OK if reason is None else Status.UNDECIDED
    if any(found.holds is False for _, found in findings):
        status = Status.REFUTED
    data = {"status": "undecided" if reason else "complete", "reason": reason, "horizon": None}
    proofs = [found.certificate for _, found in findings if found.certificate is not None]
    return Report(lines, data | {"properties": listed}, bundle(proofs) if proofs else None, status)
