"""Relabellings of the moves that leave a game as it is, perhaps with the players exchanged."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from exactgame.budget import checkpoint
from exactgame.games.game import Game

# Symmetries only save work, so the search for them may give up: past so many moves in all, or
# after so many comparisons of payoffs.
MOST_MOVES = 200
MOST_COMPARISONS = 300_000


class Symmetry(NamedTuple):
    """Move k of a side becomes move `moves[side][k]`: of the other side, if it `exchanges`."""

    moves: tuple[tuple[int, ...], tuple[int, ...]]
    exchanges: bool = False

    @classmethod
    def identity(cls, game: Game) -> "Symmetry":
        return cls((tuple(range(game.shape[0])), tuple(range(game.shape[1]))))

    def then(self, second: "Symmetry") -> "Symmetry":
        rows, columns = (
            tuple([second.moves[side ^ self.exchanges][move] for move in self.moves[side]])
            for side in (0, 1)
        )
        return Symmetry((rows, columns), self.exchanges != second.exchanges)

    def inverse(self) -> "Symmetry":
        rows, columns = (tuple(sorted(range(len(m)), key=m.__getitem__)) for m in self.moves)
        return Symmetry((columns, rows) if self.exchanges else (rows, columns), self.exchanges)

    def of_profile(self, profile: tuple[int, int]) -> tuple[int, int]:
        a, b = self.moves[0][profile[0]], self.moves[1][profile[1]]
        return (b, a) if self.exchanges else (a, b)


def generators(game: Game, colours: Sequence[Sequence[Hashable]]) -> Iterator[Symmetry]:
    """Symmetries that take each move to one of its colour, `colours[side][move]`.

    For each move there is one for every image that it can have while the earlier moves stay. These
    generate the group (Sims, "Computational Methods in the Study of Permutation Groups").

    >>> [found.moves for found in generators(Game([[1, 0], [0, 1]]), ["aa", "bb"])]
    [((1, 0), (1, 0))]
    """
    m, n = game.shape
    if m + n > MOST_MOVES:
        return
    search = _Search(game, [*colours[0], *colours[1]])
    fixed: dict[int, int] = {}
    for move in search.order:
        for image in search.alike[move]:
            checkpoint("symmetries", 0)
            if image != move and (found := search.extended(fixed, move, image)):
                local = [found[x] - m * (found[x] >= m) for x in range(m + n)]
                yield Symmetry((tuple(local[:m]), tuple(local[m:])), found[0] >= m)
        fixed[move] = move


class _Search:
    """Backtracking. The moves are numbered through, the rows first."""

    def __init__(self, game: Game, colours: Sequence[Hashable]) -> None:
        m, n = game.shape
        A, B = game.A, game.own_payoffs("column")
        # What a move earns against another, in a common unit; None against one of its own side.
        self._earns: list[list[int | None]] = [
            *([*[None] * m, *(u * B.scale for u in payoffs)] for payoffs in A.integers),
            *([*(u * A.scale for u in payoffs), *[None] * n] for payoffs in B.integers),
        ]
        classes: dict[Hashable, list[int]] = {}
        self.alike = []
        for move, (earned, conceded) in enumerate(zip(self._earns, zip(*self._earns))):
            cells = sorted(cell for cell in zip(earned, conceded) if cell[0] is not None)
            self.alike.append(classes.setdefault((colours[move], *cells), []))
            self.alike[move].append(move)
        # Rows and columns take turns, so that a wrong choice shows early.
        turns = zip_longest(range(m), range(m, m + n))
        self.order = [move for pair in turns for move in pair if move is not None]
        self._comparisons = 0

    def extended(self, images: dict[int, int], move: int, image: int) -> dict[int, int] | None:
        """A symmetry with these images and one more. It leaves further moves alone if it can."""
        earns = self._earns
        self._comparisons += len(images)
        if self._comparisons > MOST_COMPARISONS or any(
            y == image or earns[move][x] != earns[image][y] or earns[x][move] != earns[y][image]
            for x, y in images.items()
        ):
            return None
        images = images | {move: image}
        if len(images) == len(self.order):
            return images
        following = self.order[len(images)]
        for candidate in sorted(self.alike[following], key=lambda other: other != following):
            if found := self.extended(images, following, candidate):
                return found
        return None
