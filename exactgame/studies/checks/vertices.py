"""The check that lists the vertices of a set, with the proof that none is missing."""

from collections.abc import Sequence
from typing import Any

from exactgame.beliefs.replies.maximin import maximin
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.formats import wording
from exactgame.formats.text.documents import boolean
from exactgame.formats.text.names import Names
from exactgame.games.correlated.incentives import correlated_polytope
from exactgame.games.game import Game
from exactgame.games.zero_sum.solution_sets import optimal_strategies
from exactgame.numbers import Vector, natural
from exactgame.studies.checks.beliefs import held_beliefs
from exactgame.studies.checks.keys import Given, keys, player_in
from exactgame.studies.checks.kinds import Finding, check
from exactgame.studies.context import StudyContext

_KEYS = {
    "optimal": ("player",),
    "maximin": ("player", "beliefs", "after"),
    "beliefs": ("player", "beliefs", "after"),
    "correlated": ("coarse",),
}
_ALL_KEYS = ("player", "beliefs", "after", "coarse")


@keys("of", optional=_ALL_KEYS)
def _set(setting: StudyContext, given: Given, place: str) -> Given:
    of = Names(_KEYS, "set").choose(given["of"], f"{place}, of")
    for name in _ALL_KEYS:
        if name in given and name not in _KEYS[of]:
            raise InputError.at(f"{place}, {name}", f"it does not apply to {of!r}", "leave it out")
    if of == "correlated":
        return {"of": of, "coarse": boolean(given.get("coarse", False), f"{place}, coarse")}
    if "player" not in given:
        raise InputError.at(place, "'player' is missing", 'add player = "row" or "column"')
    beliefs = {} if of == "optimal" else held_beliefs.read(setting, given, place)
    return {"of": of, "player": player_in(given, place), **beliefs}


@check("vertices", _set, count=natural)
def _vertices(game: Game, of: str, **given: Any) -> Finding:
    if of == "correlated":
        polytope = correlated_polytope(game, given["coarse"])
        name = f"The set of {'coarse ' * given['coarse']}correlated equilibria"
        return _found(name, polytope.vertices, polytope.labels or (), polytope.complete_certificate)
    player = given["player"]
    own, name = game.names(player), f"The {player} player's {of} set"
    if of == "optimal":
        both = optimal_strategies(game)
        vertices = both.row_vertices if player == "row" else both.column_vertices
        return _found(name, vertices, own, both.complete_certificate)
    M = given["beliefs"]
    if of == "maximin":
        safest = maximin(game.own_payoffs(player), M)
        return _found(name, safest.vertices, own, safest.complete_certificate)
    opposing = game.names("column" if player == "row" else "row")
    return _found(f"The {player} player's credal set", M.vertices, opposing, M.complete_certificate)


def _found(name: str, vertices: Sequence[Vector], labels: Sequence[str], proof: Json) -> Finding:
    count = "1 vertex" if len(vertices) == 1 else f"{len(vertices):,} vertices"
    return Finding(
        f"{name} has exactly {count}.",
        [wording.mixture(vertex, labels) for vertex in vertices],
        {"count": len(vertices)},
        proof,
        {"vertices": list(vertices)},
    )
