"""The worst case over every tie-break, as a check of a study."""

from fractions import Fraction

from exactgame.errors import Undecided
from exactgame.formats import wording
from exactgame.formats.text.counts import count
from exactgame.formats.text.documents import boolean
from exactgame.formats.text.json_output import runs_data
from exactgame.formats.text.names import Names
from exactgame.games.game import Game
from exactgame.learning.rules.pair import Order
from exactgame.learning.rules.rule import LearningRule
from exactgame.learning.worst_cases.objectives import MEASURES
from exactgame.learning.worst_cases.search import worst_case
from exactgame.numbers import rational, readable, show
from exactgame.studies.checks.keys import key, learners, optional, order
from exactgame.studies.checks.kinds import Finding, check
from exactgame.studies.coverage import coverage


@check(
    "worst_case",
    learners,
    order,
    key("rounds", count),
    optional(key("of", Names(MEASURES, "measure").choose), of="gap"),
    optional(key("at_most", rational), at_most=None),
    value=rational,
    holds=boolean,
)
def _worst_case(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    order: Order,
    rounds: int,
    of: str,
    at_most: Fraction | None,
) -> Finding:
    result = worst_case(game, row, column, rounds, of, order=order)
    if result.value is None or result.witness is None:
        raise Undecided(result.reason)
    holds = at_most is None or result.value <= at_most
    bound = "" if at_most is None else f", {'within' if holds else 'above'} {show(at_most)}"
    value, witness = result.value, result.witness

    def finding(complete: bool) -> Finding:
        proof, covered, _ = coverage(result, complete)
        return Finding(
            f"The worst {of.replace('_', ' ')} after {wording.rounds(rounds)} of {order} play is "
            f"{readable(value)}{bound}.",
            [f"It is attained by {wording.history(witness, game)}.", covered],
            {"value": value, "holds": holds},
            proof,
            {"witness": runs_data(witness, game), "by_round": result.by_round},
            lambda: finding(True),
        )

    return finding(False)
