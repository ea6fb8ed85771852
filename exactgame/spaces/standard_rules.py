"""Spaces of fictitious players and of regret matchers."""

from functools import partial
from typing import Any

from exactgame.games.game import require_player
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.regret import RegretMatcher
from exactgame.spaces.choosers import Chooser
from exactgame.spaces.scalars import one_of
from exactgame.spaces.settings import Axis, read_options
from exactgame.spaces.space import Known, Source, Space, require_space, space_of


def fictitious_players(
    player: str,
    *,
    weights: Space | None = None,
    memory: Any = None,
    discount: Any = None,
    game: str = "game",
) -> Space:
    """Fictitious players for the "row" or the "column" player of the game.

    They have every opening, or else `weights` from a space such as `counts(player)`. `memory` and
    `discount` are each a value, several values or a space.
    """
    require_player(player)
    return space_of(
        _fictitious_players,
        player=player,
        game=game,
        weights=None if weights is None else require_space(weights, "weights"),
        memory=_option("memory", memory),
        discount=_option("discount", discount),
    )


def _option(name: str, given: Any) -> Space | None:
    if given is None or isinstance(given, Space):
        return given
    values = read_options(given, name) if isinstance(given, tuple | list | range) else (given,)
    checked = [getattr(FictitiousPlayer(**{name: value}), name) for value in values]
    return one_of(checked, symmetric=True)


def _fictitious_players(player: str, game: str, **settings: Source | None) -> Source:
    own = Axis.read(player, True, game)
    options = {name: source for name, source in settings.items() if source is not None}
    return Source(
        partial(_build_player, own, options),
        "fictitious players" + "".join(f" ({name}: {s.text})" for name, s in options.items()),
        sum((source.needs for source in options.values()), own.needs),
        all(source.symmetric for source in options.values()),
    )


def _build_player(
    own: Axis, options: dict[str, Source], choose: Chooser, known: Known
) -> FictitiousPlayer:
    opening = None if "weights" in options else choose.below(own.size(choose, known))
    return FictitiousPlayer(
        opening, **{name: s.build(choose, known) for name, s in options.items()}
    )


def regret_matchers() -> Space:
    """Regret matching, and its plus form."""
    return one_of([RegretMatcher(), RegretMatcher(plus=True)], symmetric=True)
