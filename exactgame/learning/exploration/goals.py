"""Each question as a search for a witness in one layer."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple, TypeAlias

from exactgame.callbacks import as_truth, wrong_return
from exactgame.errors import InputError
from exactgame.learning.exploration.packing import Pair
from exactgame.learning.exploration.properties import (
    Always,
    CountReaches,
    Leaves,
    Never,
    Plays,
    Position,
    Predicate,
    Property,
    Sometimes,
)
from exactgame.learning.exploration.space import Layer, StateSpace
from exactgame.learning.histories.history import Counts, Profile
from exactgame.learning.histories.moves import PLAYERS, profile_in
from exactgame.numbers import describe


class Hit(NamedTuple):
    """Any history that leads to the pair, followed by the `ending`, is a witness."""

    pair: Pair
    ending: tuple[Profile, ...] = ()


# One goal's endings all have the same length, so its first hit is a shortest witness.
Goal: TypeAlias = Callable[[Layer], Hit | None]


def goal_of(space: StateSpace, asked: Property, place: str) -> Goal:
    if not isinstance(asked, Sometimes | Always | Never):
        raise InputError.at(
            place,
            f"expected Sometimes(event), Always(event) or Never(event), got {describe(asked)}",
        )
    event, game, negated = asked.event, space.game, isinstance(asked, Always)
    if isinstance(event, Plays):
        profile = profile_in(game, event.profile, f"{place}, profile")
        if negated:
            return partial(_plays_other, space, profile)
        return partial(_plays, space, profile, space.kind_of(profile))
    if isinstance(event, CountReaches):
        side = PLAYERS.index(event.player)
        move = game.strategy(event.player, event.move, f"{place}, move")
        return partial(_reaches, side, move, event.count)
    if isinstance(event, Leaves):
        if event.profile is None:
            return partial(_leaves, space, space.equilibria)
        return partial(_leaves, space, [profile_in(game, event.profile, f"{place}, profile")])
    return partial(_satisfies, cache(space.moves), event, negated, place)


def absorbed(space: StateSpace, profile: Profile) -> Goal:
    """An equilibrium absorbs once no other profile is playable, an opening round apart."""
    kind = space.kind_of(profile)
    first = int(any(player.prescribed(0) is not None for player in space.players))

    def goal(layer: Layer) -> Hit | None:
        return Hit(layer.example(kind)) if layer.round >= first and kind in layer.kinds() else None

    return goal


def before(pair: Pair, profile: Profile) -> Pair:
    """The counts before a last round with this profile."""
    return _without(pair[0], profile[0]), _without(pair[1], profile[1])


def _without(counts: Counts, move: int) -> Counts:
    return (*counts[:move], counts[move] - 1, *counts[move + 1 :])


def _plays(space: StateSpace, profile: Profile, wanted: int, layer: Layer) -> Hit | None:
    if layer.round < space.horizon:
        for kind in layer.kinds():
            if kind & wanted == wanted:
                return Hit(layer.example(kind), (profile,))
    return None


def _plays_other(space: StateSpace, profile: Profile, layer: Layer) -> Hit | None:
    if layer.round < space.horizon:
        for kind in layer.kinds():
            if kind != space.kind_of(profile):
                other = next(other for other in space.profiles(kind) if other != profile)
                return Hit(layer.example(kind), (other,))
    return None


def _reaches(side: int, move: int, count: int, layer: Layer) -> Hit | None:
    pair = layer.reaching(side, move, count) if layer.round >= count else None
    return None if pair is None else Hit(pair)


def _leaves(space: StateSpace, profiles: Sequence[Profile], layer: Layer) -> Hit | None:
    """Only the states that have just played the profile are asked whether they can leave it."""
    if layer.round + 2 <= space.horizon:
        for profile in profiles:
            wanted = space.kind_of(profile)
            playable = any(kind & wanted == wanted for kind in layer.kinds())
            if playable and (hit := _plays_other(space, profile, layer.after(wanted))):
                return Hit(before(hit.pair, profile), (profile, *hit.ending))
    return None


def _satisfies(
    moves: Callable[[int], tuple[tuple[int, ...], tuple[int, ...]]],
    predicate: Predicate,
    negated: bool,
    place: str,
    layer: Layer,
) -> Hit | None:
    for pair, kind in layer.states():
        position = Position(layer.round, *pair, *moves(kind))
        try:
            answer = predicate(position)
        except Exception as error:
            error.add_note(f"{place} raised this at {position}")
            raise
        if (truth := as_truth(answer)) is None:
            raise wrong_return(answer, f"{place}, the event at {position}", "True or False")
        if truth != negated:
            return Hit(pair)
    return None
