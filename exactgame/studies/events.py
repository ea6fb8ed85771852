"""Events of an exploration as a command line or a study states them, and in words."""

from exactgame.errors import InputError
from exactgame.formats import wording
from exactgame.formats.text.counts import count
from exactgame.formats.text.names import Names, split_items
from exactgame.formats.wording import labels_of
from exactgame.games.game import Game, Player
from exactgame.learning.exploration.properties import (
    Always,
    CountReaches,
    Leaves,
    Never,
    Plays,
    Property,
    Sometimes,
)
from exactgame.learning.histories.moves import Move, profile_in
from exactgame.numbers import count_text, describe
from exactgame.studies.context import StudyContext

FORMS = "play:ROW,COLUMN, row:MOVE=COUNT, column:MOVE=COUNT, leave or leave:ROW,COLUMN"
MODES: dict[str, type[Property]] = {"sometimes": Sometimes, "never": Never, "always": Always}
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


def _profile(moves: tuple[Move, Move], game: Game) -> str:
    return wording.profile(profile_in(game, moves, "profile"), game)


def statement(asked: Property, game: Game) -> str:
    event = asked.event
    if isinstance(event, Plays):
        what = f"{_profile(event.profile, game)} is played"
    elif isinstance(event, CountReaches):
        move = labels_of(game, event.player)[game.strategy(event.player, event.move, "move")]
        what = f"the count of {event.player} {move} reaches {count_text(event.count)}"
    else:
        assert isinstance(event, Leaves)
        left = "an equilibrium" if event.profile is None else _profile(event.profile, game)
        what = f"{left} is left"
    return f"{type(asked).__name__}: {what}"
