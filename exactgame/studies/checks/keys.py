"""The keys that several kinds of check share, and the arguments that they give."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from exactgame.errors import InputError
from exactgame.formats.text.names import Names
from exactgame.games.game import Player
from exactgame.learning.histories.history import History
from exactgame.numbers import sequence
from exactgame.studies.beliefs import mixture
from exactgame.studies.context import StudyContext
from exactgame.studies.play_settings import read_order_name

Given: TypeAlias = dict[str, Any]
Reader: TypeAlias = Callable[[StudyContext, Given, str], Given]

_PLAYERS = Names(["row", "column"], "player")


class Keys(NamedTuple):
    """Keys of a `[[check]]` table. `read` turns them into arguments, with indices for labels."""

    read: Reader
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()


def keys(*required: str, optional: tuple[str, ...] = ()) -> Callable[[Reader], Keys]:
    return lambda read: Keys(read, required, optional)


def key(name: str, read: Callable[[Any, str], Any]) -> Keys:
    """A key whose value alone gives the argument of the same name."""
    return Keys(lambda _, given, place: {name: read(given[name], f"{place}, {name}")}, (name,))


def optional(group: Keys, **defaults: Any) -> Keys:
    """The same keys, which may be left out. The arguments are then the defaults."""

    def read(setting: StudyContext, given: Given, place: str) -> Given:
        return group.read(setting, given, place) if given.keys() & group.required else defaults

    return Keys(read, (), group.required + group.optional)


def _player(value: Any, place: str) -> Player:
    return "column" if _PLAYERS.index(value, place) else "row"


def player_in(given: Given, place: str) -> Player:
    return _player(given["player"], f"{place}, player")


def history_in(setting: StudyContext, given: Given, place: str) -> History:
    """The history, as far as the key `after` says."""
    history = setting.history
    if "after" not in given:
        return history
    return history.prefix(history.read_round(given["after"], f"{place}, after"))


player = key("player", _player)


@keys("strategy")
def strategy(setting: StudyContext, given: Given, place: str) -> Given:
    own = setting.strategies(player_in(given, place))
    return {"strategy": mixture(given["strategy"], own, f"{place}, strategy")}


@keys(optional=("after",))
def play(setting: StudyContext, given: Given, place: str) -> Given:
    return {
        "row": setting.learner("row", place),
        "column": setting.learner("column", place),
        "history": history_in(setting, given, place),
    }


@keys(optional=("order",))
def order(setting: StudyContext, given: Given, place: str) -> Given:
    return {"order": read_order_name(given.get("order", setting.order), f"{place}, order")}


@keys()
def simultaneous(setting: StudyContext, given: Given, place: str) -> Given:
    """For a property that is defined in that order only."""
    if setting.order != "simultaneous":
        raise InputError.at(
            place,
            "this property is about simultaneous play",
            "move it to a study without play.order",
        )
    return {}


@keys("profile")
def pure_profile(setting: StudyContext, given: Given, place: str) -> Given:
    place = f"{place}, profile"
    r, c = sequence(given["profile"], place, 2)
    rows, columns = setting.strategies("row"), setting.strategies("column")
    return {"profile": (rows.index(r, place), columns.index(c, place))}


@keys()
def learners(setting: StudyContext, given: Given, place: str) -> Given:
    return {"row": setting.learner("row", place), "column": setting.learner("column", place)}
