"""Cases that ask for the correlated equilibrium, or the coarse one, of greatest welfare."""

from exactgame.certificates import Json
from exactgame.games.correlated.optimum import Goal, optimise
from exactgame.games.game import Game
from exactgame.oracles.generators.draws import CaseRandom
from exactgame.oracles.generators.request import Request
from exactgame.oracles.generators.tables import game_tables, table_json


def pose_correlated(request: Request, draws: CaseRandom) -> tuple[Json, Game]:
    A, B = game_tables(request, draws)
    coarse = request.kind == "coarse_correlated"
    return {"A": table_json(A), "B": table_json(B), "coarse": coarse}, Game(A, B)


def answer_correlated(given: Json, game: Game) -> tuple[Json, Json]:
    proof = optimise(game, Goal("welfare", True), given["coarse"], "cold").certificate
    return {key: proof["claim"][key] for key in ("value", "distribution")}, proof


pose_coarse_correlated, answer_coarse_correlated = pose_correlated, answer_correlated
