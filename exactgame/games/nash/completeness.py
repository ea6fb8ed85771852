"""The certificate that a list holds exactly the extreme equilibria of a game."""

import json
from collections.abc import Sequence
from operator import itemgetter
from typing import TypeVar

import proofs_checks
from exactgame.certificates import Json, certificate
from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.games.nash.cases import CaseSearch, Empty, Met, Split, Step
from exactgame.numbers import Vector, normalised

Part = TypeVar("Part", bound=int | Json)

# Up to so many, exact pivots are quicker than batches.
_FEW_CELLS = 100

_compact = json.JSONEncoder(separators=(",", ":")).encode


def complete_certificate(
    game: Game, rows: Sequence[Vector], columns: Sequence[Vector], claim: Json
) -> Json:
    """The claim lists these strategies. The search stops as soon as no file could hold it."""
    problem, room = {"game": game.to_json()}, _Room()
    room.take(certificate("all_equilibria", problem, claim, {"tree": []}))
    if game.constant_sum is None:
        evidence = {"tree": _tree(game, rows, columns, room)}
    else:
        from exactgame.games.zero_sum.solution_sets import optimal_strategies

        evidence = room.take(optimal_strategies(game).complete_certificate["evidence"])
    return certificate("all_equilibria", problem, claim, evidence)


def _tree(
    game: Game, rows: Sequence[Vector], columns: Sequence[Vector], room: "_Room"
) -> list[int | Json]:
    row_place = {row: i for i, row in enumerate(rows)}
    column_place = {column: j for j, column in enumerate(columns)}

    def node(step: Step) -> int | Json:
        match step:
            case Split(side, label):
                return side * sum(game.shape) + label
            case Empty(side, refutation):
                return {"column" if side else "row": refutation.to_json()}
            case Met(row, column, _):
                return {"pair": [row_place[normalised(row)], column_place[normalised(column)]]}

    U, V = game.A.integers, game.own_payoffs("column").integers
    if len(U) * len(V) <= _FEW_CELLS:
        return [room.take(node(step)) for step in CaseSearch(U, V).steps()]
    from exactgame.games.nash.batched_cases import BatchedSearch

    placed = BatchedSearch(U, V, proving=True).steps()
    nodes = [(bin(path), room.take(node(step))) for path, step in placed]
    return [found for _, found in sorted(nodes, key=itemgetter(0))]


class _Room:
    """What is left of the largest file that the checker reads."""

    def __init__(self) -> None:
        self.bytes, self.containers = proofs_checks.MAX_FILE_BYTES, proofs_checks.MAX_CONTAINERS

    def take(self, part: Part) -> Part:
        text = _compact(part)
        self.bytes -= len(text) + 1
        self.containers -= text.count("[") + text.count("{")
        if min(self.bytes, self.containers) < 0:
            raise InputError(
                "the proof that the list is complete is too large for the checker",
                "use .certificate, or leave out --certificate, to check just each equilibrium",
            )
        return part
