"""Events of an exploration as a command line states them."""

from exactgame.cli.arguments.learners import split_items
from exactgame.errors import InputError
from exactgame.formats.text.counts import count
from exactgame.formats.text.names import Names
from exactgame.games.game import Player
from exactgame.learning.exploration.properties import CountReaches, Leaves, Plays
from exactgame.numbers import describe
from exactgame.studies.context import StudyContext

FORMS = "play:ROW,COLUMN, row:MOVE=COUNT, column:MOVE=COUNT, leave or leave:ROW,COLUMN"
_KINDS = Names(["play", "row", "column", "leave"], "event")


def stated_event(text: str, setting: StudyContext, place: str) -> Plays | CountReaches | Leaves:
    name, colon, detail = text.partition(":")
    malformed = InputError.at(place, f"cannot read {describe(text)}", f"write {FORMS}")
    if _KINDS.find(name) is None:
        raise malformed
    kind = _KINDS.choose(name, place)
    if kind == "leave" and not colon:
        return Leaves()
    if kind in ("row", "column"):
        label, equals, times = detail.rpartition("=")
        if not equals:
            raise malformed
        player: Player = "row" if kind == "row" else "column"
        moves = setting.strategies(player)
        if moves.find(label) is None:
            label = label.removesuffix(">")  # reaching a count is being at or above it
        return CountReaches(player, moves.index(label, place), count(times, place))
    if len(labels := split_items(detail, place)) != 2:
        raise malformed
    row = setting.strategies("row").index(labels[0], place)
    profile = row, setting.strategies("column").index(labels[1], place)
    return Plays(profile) if kind == "play" else Leaves(profile)
