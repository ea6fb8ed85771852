"""The checks of a game's strategies and value."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.formats import wording
from exactgame.formats.text.documents import boolean
from exactgame.formats.text.names import Names
from exactgame.formats.wording import standing
from exactgame.games.classes.nondegenerate import check_nondegenerate
from exactgame.games.classes.potential import check_potential
from exactgame.games.classes.symmetric import check_symmetric
from exactgame.games.constant_sum import rounding_remark
from exactgame.games.dominance.admissibility import check_admissible
from exactgame.games.dominance.dominated import check_dominated
from exactgame.games.game import Game, Player
from exactgame.games.labelled import TrueIfHolds
from exactgame.games.nash.equilibrium import check_equilibrium
from exactgame.games.zero_sum.minimax import minimax
from exactgame.learning.histories.moves import opponent
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, rational, readable, sequence
from exactgame.studies.beliefs import mixture
from exactgame.studies.checks.keys import Given, keys, player, strategy
from exactgame.studies.checks.kinds import Finding, Games, check
from exactgame.studies.context import StudyContext
from exactgame.studies.parts import decider, game_of, game_table, mixture_table


@keys("profile")
def _mixed_profile(setting: StudyContext, given: Given, place: str) -> Given:
    here = f"{place}, profile"
    p, q = sequence(given["profile"], here, 2)
    return {
        "p": mixture(p, setting.strategies("row"), here),
        "q": mixture(q, setting.strategies("column"), here),
    }


@check("equilibrium", _mixed_profile, holds=boolean, strict=boolean)
def _equilibrium(game: Game, p: Vector, q: Vector) -> Finding:
    result = check_equilibrium(game, p, q)
    lines, deviation = [], None
    if (move := result.deviation) is not None:
        label = game.names(move.player)[move.strategy]
        lines = [f"The {move.player} player gains {readable(move.gain)} by playing {label}."]
        deviation = {"player": move.player, "strategy": label, "gain": move.gain}
    pair = f"({wording.mixture(p, game.row_labels)}, {wording.mixture(q, game.column_labels)})"
    return Finding(
        f"{pair} is {standing(result.holds, result.strict)}.",
        lines,
        {"holds": result.holds, "strict": result.strict},
        result.certificate,
        {
            "row_regret": result.row_regret,
            "column_regret": result.column_regret,
            "deviation": deviation,
        },
    )


def _equilibrium_check(game: Game, p: Sequence[str], q: Sequence[str], expect: object) -> Json:
    pair = [mixture_table(p, game.row_labels), mixture_table(q, game.column_labels)]
    return {"property": "equilibrium", "game": game_table(game), "profile": pair, "expect": expect}


@_equilibrium.replays("equilibrium")
def _write_equilibrium(problem: Json, claim: Json, games: Games) -> Iterator[Json]:
    expect = {"holds": claim["equilibrium"], "strict": claim["strict"]}
    yield _equilibrium_check(
        game_of(problem["game"], games), problem["row"], problem["column"], expect
    )


@_equilibrium.replays("equilibria")
def _write_equilibria(problem: Json, claim: Json, games: Games) -> Iterator[Json]:
    game = game_of(problem["game"], games)
    for i, j in claim["pairs"]:
        yield _equilibrium_check(game, claim["rows"][i], claim["columns"][j], True)


@check("admissibility", player, strategy, holds=boolean)
def _admissibility(game: Game, player: Player, strategy: Vector) -> Finding:
    result = check_admissible(game.own_payoffs(player), strategy)
    own, lines = game.names(player), []
    if result.belief is not None:
        belief = wording.mixture(result.belief, game.names(opponent(player)))
        lines.append(f"It is a best reply to {belief}.")
    if result.dominating is not None:
        lines.append(f"It is weakly dominated by {wording.mixture(result.dominating, own)}.")
    verdict = "is admissible" if result else "is not admissible"
    return Finding(
        f"The {player} player's strategy {wording.mixture(strategy, own)} {verdict}.",
        lines,
        {"holds": result.holds},
        result.certificate,
        {"belief": result.belief, "dominating": result.dominating},
    )


@_admissibility.replays("admissibility")
def _write_admissibility(problem: Json, claim: Json, games: Games) -> Iterator[Json]:
    table, labels = decider(problem, games)
    table["strategy"] = mixture_table(problem["strategy"], labels)
    yield {"property": "admissibility", **table, "expect": claim["admissible"]}


@check("strict_dominance", player, strategy, holds=boolean, margin=rational)
def _strict_dominance(game: Game, player: Player, strategy: Vector) -> Finding:
    result = check_dominated(game.own_payoffs(player), strategy)
    own, verdict = game.names(player), "is not strictly dominated"
    if result.dominating is not None:
        verdict = f"is strictly dominated by {wording.mixture(result.dominating, own)}"
    return Finding(
        f"The {player} player's strategy {wording.mixture(strategy, own)} {verdict}.",
        [],
        {"holds": bool(result), "margin": result.margin},
        result.certificate,
        {"dominating": result.dominating},
    )


@_strict_dominance.replays("strict_dominance")
def _write_strict_dominance(problem: Json, claim: Json, games: Games) -> Iterator[Json]:
    table, labels = decider(problem, games)
    table["strategy"] = mixture_table(problem["strategy"], labels)
    yield {"property": "strict_dominance", **table, "expect": claim["dominated"]}


@keys()
def _constant_sum(setting: StudyContext, given: Given, place: str) -> Given:
    if setting.game.constant_sum is None:
        remark = rounding_remark(setting.game, "leave B out")
        raise InputError.at(
            place,
            f"a general-sum game{remark} has no value",
            'for a player\'s security level, check "maximin" with beliefs = "vacuous"',
        )
    return {}


@keys(optional=("select",))
def _selection(setting: StudyContext, given: Given, place: str) -> Given:
    selections = Names(["any", "even"], "selection")
    return {"even": bool(selections.index(given.get("select", "any"), f"{place}, select"))}


@check("minimax", _constant_sum, _selection, value=rational)
def _minimax(game: Game, even: bool) -> Finding:
    result = minimax(game, select="even" if even else "any")
    return Finding(
        f"The value of the game to the row player is {readable(result.value)}.",
        [
            f"The row player plays {wording.mixture(result.row, game.row_labels)}.",
            f"The column player plays {wording.mixture(result.column, game.column_labels)}.",
        ],
        {"value": result.value},
        result.certificate,
        {"row": result.row, "column": result.column},
    )


@_minimax.replays("minimax")
def _write_minimax(problem: Json, claim: Json, games: Games) -> Iterator[Json]:
    A = Matrix.of(problem["A"])
    game = next((g for g in games if g.A == A and g.constant_sum is not None), None) or Game(A)
    yield {"property": "minimax", "game": game_table(game), "expect": rational(claim["value"])}
    yield _equilibrium_check(game, claim["row"], claim["column"], True)


_CLASSES: dict[str, Callable[[Game], TrueIfHolds]] = {
    "exact_potential": check_potential,
    "ordinal_potential": partial(check_potential, ordinal=True),
    "symmetric": check_symmetric,
    "symmetric_up_to_relabelling": partial(check_symmetric, up_to_relabelling=True),
    "nondegenerate": check_nondegenerate,
}


@keys("class")
def _class_name(setting: StudyContext, given: Given, place: str) -> Given:
    return {"name": Names(_CLASSES, "class").choose(given["class"], f"{place}, class")}


@check("class", _class_name, holds=boolean)
def _class(game: Game, name: str) -> Finding:
    result = _CLASSES[name](game)
    sentence = result._caption()
    return Finding(f"{sentence[0].upper()}{sentence[1:]}.", [], {"holds": bool(result)}, None, {})
