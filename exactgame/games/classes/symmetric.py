"""Whether a game looks the same to both players."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, product
from typing import TypeAlias

from exactgame.budget import checkpoint
from exactgame.games.game import Game, require_game
from exactgame.games.labelled import TrueIfHolds
from exactgame.numbers import flag, show
from exactgame.records import abridged

# The pair of payoffs in each cell, in a common unit.
Cells: TypeAlias = Sequence[Sequence[tuple[int, int]]]
# For each row without a partner yet, the columns that it may still have.
Candidates: TypeAlias = dict[int, tuple[int, ...]]


@dataclass(frozen=True, repr=False)
class SymmetryCheck(TrueIfHolds):
    """Column `permutation[a]` is the same move as row a, if the game is symmetric.

    If it is not so as given, the row player's payoff at `profile` is not the column player's when
    they swap moves. If it is not so up to relabelling, `row` has too few columns with its payoffs;
    where that is None, a complete search found no pairing.
    """

    holds: bool
    up_to_relabelling: bool
    game: Game = field(repr=False)
    permutation: tuple[int, ...] | None = None
    profile: tuple[int, int] | None = None
    row: int | None = None

    _labelled_by = "game"

    def _sentence(self) -> str:
        game = self.game
        rows, columns = game.row_labels, game.column_labels
        if self.permutation is not None:
            pairs = (f"{row} as {columns[b]}" for row, b in zip(rows, self.permutation))
            return f"symmetric, with {abridged(pairs, len(rows))}"
        if len(rows) != len(columns):
            return f"not symmetric: the game is {len(rows)}x{len(columns)}"
        if self.profile is not None:
            (a, b), same = self.profile, _given_pairing(game)
            c, d = same.index(b), same[a]
            return (
                f"not symmetric: the row player gets {show(game.A[a][b])} at ({rows[a]}, "
                f"{columns[b]}), but the column player {show(game.B[c][d])} at ({rows[c]}, "
                f"{columns[d]})"
            )
        reason = "every pairing of rows with columns fails"
        if self.row is not None:
            reason = f"more rows than columns have the payoffs of {rows[self.row]}"
        return f"not symmetric under any relabelling: {reason}"


def check_symmetric(game: Game, *, up_to_relabelling: bool = False) -> SymmetryCheck:
    """Whether B is the transpose of A, as given or for some order of the columns.

    If both players have the same labels, a row and a column with one label are the same move.

    >>> check_symmetric(Game([[2, 0], [0, 1]], [[1, 0], [0, 2]]), up_to_relabelling=True)
    <symmetric, with r1 as c2, r2 as c1>
    """
    relabel = flag(up_to_relabelling, "up_to_relabelling")
    m, n = require_game(game).shape
    if m != n:
        return SymmetryCheck(False, relabel, game)
    A, B, same = game.A, game.B, _given_pairing(game)
    of_row, of_column = B.scale, A.scale
    cells = [
        [(u * of_row, v * of_column) for u, v in zip(*lines)]
        for lines in zip(A.integers, B.integers)
    ]
    unequal = (
        (a, same[b])
        for a, b in product(range(n), repeat=2)
        if cells[a][same[b]][0] != cells[b][same[a]][1]
    )
    if (profile := next(unequal, None)) is None:
        return SymmetryCheck(True, relabel, game, same)
    if not relabel:
        return SymmetryCheck(False, relabel, game, profile=profile)
    candidates = _alike_columns(cells)
    if (row := _crowded(candidates)) is not None:
        return SymmetryCheck(False, relabel, game, row=row)
    found = _pairing(cells, candidates)
    return SymmetryCheck(found is not None, relabel, game, found)


def _given_pairing(game: Game) -> tuple[int, ...]:
    position = {label: b for b, label in enumerate(game.column_labels)}
    if position.keys() == set(game.row_labels):
        return tuple(position[label] for label in game.row_labels)
    return tuple(range(len(position)))


def _alike_columns(cells: Cells) -> Candidates:
    """For each row, the columns with the same own and opposing payoffs, in any order."""
    columns = defaultdict(list)
    for b, column in enumerate(zip(*cells)):
        columns[tuple(sorted((v, u) for u, v in column))].append(b)
    return {a: tuple(columns[tuple(sorted(row))]) for a, row in enumerate(cells)}


def _crowded(candidates: Candidates) -> int | None:
    """A row that shares its candidates with more rows than they can serve."""
    sharing = Counter(candidates.values())
    return next((a for a, own in candidates.items() if sharing[own] > len(own)), None)


def _pairing(cells: Cells, alike: Candidates) -> tuple[int, ...] | None:
    """Backtracking: each choice strikes out the candidates that contradict it."""
    partner: dict[int, int] = {}

    def choices(candidates: Candidates) -> Iterator[Candidates]:
        a = min(candidates, key=lambda row: len(candidates[row]))
        for c in candidates[a]:
            checkpoint("pairings", next(tried))
            if cells[a][c][0] == cells[a][c][1]:
                partner[a] = c
                left = {
                    b: tuple([d for d in own if d != c and cells[a][d] == swapped])
                    for b, own in candidates.items()
                    if b != a
                    for swapped in [cells[b][c][::-1]]
                }
                if _crowded(left) is None:
                    yield left

    tried, stack = count(), [choices(alike)]
    while stack:
        left = next(stack[-1], None)
        if left is None:
            stack.pop()
        elif left:
            stack.append(choices(left))
        else:
            return tuple(partner[a] for a in range(len(cells)))
    return None
