"""Each question as a search for a witness in one layer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from exactgame.callbacks import as_truth, wrong_return
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.games.game import PLAYERS
from exactgame.learning.exploration.general import Watched
from exactgame.learning.exploration.layer import Layer, Node
from exactgame.learning.exploration.position import Detail, NothingPlayed
from exactgame.learning.exploration.properties import (
    Always,
    CountReaches,
    Leaves,
    Never,
    Plays,
    Predicate,
    Property,
    Sometimes,
)
from exactgame.learning.exploration.setting import SearchSetting
from exactgame.learning.histories.history import Profile
from exactgame.learning.histories.moves import profile_in
from exactgame.numbers import describe, numeral


class TooMerged(Exception):
    """A function has read what the histories of a node need not share."""

    def __init__(self, needed: Detail) -> None:
        self.needed = needed


class Hit(NamedTuple):
    """Any history that leads to the node, followed by the `ending`, is a witness."""

    node: Node
    ending: tuple[Profile, ...] = ()


class Goal(NamedTuple):
    """The endings of one goal all have the same length, so its first hit is a shortest witness.

    `hopeful` takes a layer that was searched in vain, and drops nodes that can lead to no hit.
    `watched` are the moves whose counts either of them reads. `event` is as a certificate states
    what is sought, unless that is code.
    """

    find: Callable[[Layer], Hit | None]
    hopeful: Callable[[Layer], Layer] | None = None
    watched: Watched = (), ()
    event: Json | None = None


def goal_of(setting: SearchSetting, asked: Property, place: str) -> Goal:
    if not isinstance(asked, Sometimes | Always | Never):
        raise InputError.at(
            place,
            f"expected Sometimes(event), Always(event) or Never(event), got {describe(asked)}",
        )
    event, game, negated = asked.event, setting.game, isinstance(asked, Always)
    if isinstance(event, CountReaches):
        move = game.strategy(event.player, event.move, f"{place}, move")
        return _count_reaches(setting, PLAYERS.index(event.player), move, event.count)
    if not isinstance(event, Plays | Leaves):
        return Goal(partial(_satisfies, event, negated, place), watched=every_move(setting))
    # An absorbed node will play what it plays now, and so shows no new profile and leaves none.
    hopeful = partial(unabsorbed, setting.absorbing or [])
    if event.profile is None:
        return Goal(
            partial(_leaves, setting.horizon, setting.equilibria), hopeful, event={"leaves": None}
        )
    profile = profile_in(game, event.profile, f"{place}, profile")
    if isinstance(event, Leaves):
        return Goal(
            partial(_leaves, setting.horizon, [profile]), hopeful, event={"leaves": [*profile]}
        )
    name, find = ("avoids", _plays_other) if negated else ("plays", _plays)
    return Goal(partial(find, setting.horizon, profile), hopeful, event={name: [*profile]})


def every_move(setting: SearchSetting) -> Watched:
    return setting.players[0].moves, setting.players[1].moves


def absorbed(setting: SearchSetting, profile: Profile) -> Goal:
    """An equilibrium absorbs once no other profile is playable, an opening round apart."""
    first = int(any(player.prescribed(0) is not None for player in setting.players))

    def find(layer: Layer) -> Hit | None:
        found = layer.round >= first and layer.example(lambda playable: playable == (profile,))
        return Hit(found[0]) if found else None

    return Goal(find, event={"forces": [*profile]})


def unabsorbed(equilibria: Sequence[Profile], layer: Layer) -> Layer:
    """The nodes that are not absorbed in one of these."""
    return layer.without(equilibria) if equilibria else layer


def _plays(horizon: int, profile: Profile, layer: Layer) -> Hit | None:
    found = layer.round < horizon and layer.example(lambda playable: profile in playable)
    return Hit(found[0], (profile,)) if found else None


def _plays_other(horizon: int, profile: Profile, layer: Layer) -> Hit | None:
    if layer.round < horizon and (found := layer.example(lambda playable: playable != (profile,))):
        node, playable = found
        return Hit(node, (next(other for other in playable if other != profile),))
    return None


def _leaves(horizon: int, profiles: Sequence[Profile], layer: Layer) -> Hit | None:
    """Only the nodes that have just played the profile are asked whether they can leave it."""
    for profile in profiles:
        playable = _plays(horizon - 1, profile, layer)
        if playable and (hit := _plays_other(horizon, profile, layer.after(profile))):
            return Hit(layer.before(hit.node, profile), (profile, *hit.ending))
    return None


def _count_reaches(setting: SearchSetting, side: int, move: int, count: int) -> Goal:
    elsewhere = [profile for profile in setting.absorbing or [] if profile[side] != move]

    def find(layer: Layer) -> Hit | None:
        node = layer.reaching(side, move, count) if layer.round >= count else None
        return None if node is None else Hit(node)

    def hopeful(layer: Layer) -> Layer:
        layer = unabsorbed(elsewhere, layer)
        needed = count - (setting.horizon - layer.round)
        return layer.within(side, move, needed) if needed > 0 else layer

    event = {"reaches": [PLAYERS[side], move, numeral(count)]} if count else None
    return Goal(find, hopeful, ((), [move]) if side else ([move], ()), event)


def _satisfies(predicate: Predicate, negated: bool, place: str, layer: Layer) -> Hit | None:
    for node, position in layer.positions():
        try:
            answer = predicate(position)
        except Exception as error:
            if position.lacked:
                raise TooMerged(position.lacked) from None
            if isinstance(error, NothingPlayed) and not layer.round:
                return None  # neither a witness nor a counterexample
            error.add_note(f"{place} raised this at {position}")
            raise
        if position.lacked:
            raise TooMerged(position.lacked)
        if (truth := as_truth(answer)) is None:
            raise wrong_return(answer, f"{place}, the event at {position}", "True or False")
        if truth != negated:
            return Hit(node)
    return None
