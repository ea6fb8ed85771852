"""The values of a counterexample or a witness, as tables with labels and in words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from exactgame.beliefs.dirichlet.models import IDM, PDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.cli.output.pages import Block, Item, Table
from exactgame.games.game import Game
from exactgame.learning.histories.history import History
from exactgame.learning.rules.general import GeneralLearner
from exactgame.learning.rules.learner import Learner
from exactgame.matrices import Matrix
from exactgame.numbers import numeral
from exactgame.verdicts.instances import Instance, in_full


def instance_blocks(instance: Instance) -> Iterator[Block]:
    """Tables come first. Plain values share a line."""
    plain, worded = [], []
    games = [value for value in instance.values() if isinstance(value, Game)]
    for name, value in instance.items():
        if table := _table(name, value):
            yield table
        elif words := _in_words(value, games[0] if len(games) == 1 else None):
            worded.append(Item(name, words))
        else:
            plain.append(f"{name} = {in_full(value)}")
    yield from worded
    if plain:
        yield Item("Values", "; ".join(plain))


def _table(name: str, value: Any) -> Table | None:
    if isinstance(value, Game):
        if value.constant_sum == 0:
            cells, whose = _numerals(value.A), "zero-sum, the row player's payoffs"
        else:
            pairs = zip(_numerals(value.A), _numerals(value.B))
            cells = [list(map(", ".join, zip(*rows))) for rows in pairs]
            whose = "the payoffs to row, column"
        return _grid(f"{name} ({whose})", cells, *value.A.labels)
    if isinstance(value, Matrix):
        return _grid(name, _numerals(value), *value.labels)
    if not _is_rectangle(value):
        return None
    if name == "gains":  # a round a column, since there are few experts
        rounds = [f"round {t + 1}" for t in range(len(value))]
        experts = [f"expert {k}" for k in range(len(value[0]))]
        return _grid(name, _numerals(zip(*value)), experts, rounds)
    return _grid(name, _numerals(value), None, None)


def _is_rectangle(value: Any) -> bool:
    return (
        type(value) in (tuple, list)
        and all(type(row) in (tuple, list) and row for row in value)
        and len(set(map(len, value))) == 1
        and all(type(x) in (int, Fraction) for row in value for x in row)
    )


def _numerals(rows: Any) -> list[list[str]]:
    return [list(map(numeral, row)) for row in rows]


def _grid(
    caption: str, cells: list[list[str]], rows: Sequence[str] | None, columns: Sequence[str] | None
) -> Table:
    """Without labels, moves go by their indices, as they do in profiles and notes."""
    rows = rows or [f"row {a}" for a in range(len(cells))]
    columns = columns or [f"column {j}" for j in range(len(cells[0]))]
    return Table(["", *columns], [[label, *row] for label, row in zip(rows, cells)], caption)


def _in_words(value: Any, game: Game | None) -> str | None:
    if isinstance(value, CredalSet):
        return _beliefs(value)
    if isinstance(value, PDM):
        return f"a PDM of strength {numeral(value.beta)}, from {_beliefs(value.credal_set)}"
    if isinstance(value, IDM):
        return f"an IDM of strength {numeral(value.beta)}, from {_beliefs(value.credal_set)}"
    if isinstance(value, History):
        runs = (
            _profile(profile, game) + (f" {numeral(rounds)} times" if rounds > 1 else " once")
            for profile, rounds in value.runs
        )
        return ", then ".join(runs) or "no rounds yet"
    if type(value) is Learner:
        return f"{_behaviour(value)}, with {_in_words(value.model, game)}"
    if type(value) is GeneralLearner and not callable(value.assessment):
        cases = [
            f"{_beliefs(M)} " + (f"after seeing {in_full(seen)}" if seen else "in round 1")
            for seen, M in value.table.items()
        ]
        if value.default is not None:
            cases.append(f"{_beliefs(value.default)} {'otherwise' if cases else 'always'}")
        return f"{_behaviour(value)}, holding {', and '.join(cases)}"
    return None


def _behaviour(learner: Learner | GeneralLearner) -> str:
    return f"plays by {learner.rule}" + " (perhaps a dominated move)" * (not learner.admissible)


def _beliefs(M: CredalSet) -> str:
    points = [in_full(tuple(point)) for point in M.points]
    over = f" over {', '.join(M.labels)}" if M.labels else ""
    if len(points) == 1:
        return f"the belief {points[0]}{over}"
    if not any(1 not in point for point in M.points) and len(set(points)) == M.outcomes:
        return f"all beliefs{over or f' over {M.outcomes} outcomes'}"
    return f"the beliefs between {', '.join(points[:-1])} and {points[-1]}{over}"


def _profile(profile: Sequence[Any], game: Game | None) -> str:
    sides = game.A.labels if game else (None, None)
    moves = (
        labels[move] if labels and move in range(len(labels)) else str(move)
        for move, labels in zip(profile, sides)
    )
    return f"({', '.join(moves)})"
