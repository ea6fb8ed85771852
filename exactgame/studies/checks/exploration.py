"""A property of every history up to a horizon, as a check of a study."""

from exactgame.errors import InputError, Undecided
from exactgame.formats import wording
from exactgame.formats.text.counts import count
from exactgame.formats.text.documents import boolean
from exactgame.formats.text.json_output import runs_data
from exactgame.games.game import Game
from exactgame.learning.exploration.properties import Property
from exactgame.learning.exploration.search import check_property
from exactgame.learning.rules.pair import Order
from exactgame.learning.rules.rule import LearningRule
from exactgame.numbers import describe, natural
from exactgame.studies.checks.keys import Given, key, keys, learners, order
from exactgame.studies.checks.kinds import Finding, check
from exactgame.studies.context import StudyContext
from exactgame.studies.coverage import coverage
from exactgame.studies.events import FORMS, MODES, stated_event, statement


@keys(optional=tuple(MODES))
def _property(setting: StudyContext, given: Given, place: str) -> Given:
    if len(named := [name for name in MODES if name in given]) != 1:
        raise InputError.at(place, f"expected exactly one of the keys {', '.join(MODES)}")
    text, place = given[named[0]], f"{place}, {named[0]}"
    if not isinstance(text, str):
        raise InputError.at(place, f"expected text, got {describe(text)}", f"write {FORMS}")
    event = stated_event(text, setting, place)
    try:
        return {"asked": MODES[named[0]](event)}
    except InputError as error:
        raise error.within(place) from None


@check("explore", learners, order, key("rounds", count), _property, holds=boolean, shortest=natural)
def _explore(
    game: Game, row: LearningRule, column: LearningRule, order: Order, rounds: int, asked: Property
) -> Finding:
    found = check_property(game, row, column, rounds, asked, order=order)
    if found.holds is None:
        raise Undecided.because("the search ran out of time or memory; use fewer rounds")
    witness = found.witness

    def finding(complete: bool) -> Finding:
        proof, covered, _ = coverage(found, complete)
        shown = [f"Shortest: {wording.history(witness, game)}."] if witness else []
        return Finding(
            f"{statement(asked, game)}, within {wording.rounds(rounds)} of {order} play. "
            f"{'Holds' if found.holds else 'Fails'}, {found.basis}.",
            [*shown, covered],
            {"holds": found.holds, "shortest": None if witness is None else witness.rounds},
            proof,
            {"witness": None if witness is None else runs_data(witness, game)},
            lambda: finding(True),
        )

    return finding(False)
