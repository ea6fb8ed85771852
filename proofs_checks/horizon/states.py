"""One round of play, from each of some states. Histories of one state have the same futures."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

from proofs_checks.algebra import transposed
from proofs_checks.games import read_game
from proofs_checks.horizon.players import Memory, counted, read_player
from proofs_checks.reading import Field

Profile: TypeAlias = tuple[int, int]
Counts: TypeAlias = tuple[int, ...]
# Both memories, and the column's latest move if it will observe that with the next row.
Rules: TypeAlias = tuple[Memory, Memory, int]
# The rules' states, then the counts of the rows, the columns and the profiles, as far as watched.
State: TypeAlias = tuple[Rules, Counts, Counts, Counts]


@dataclass
class Watched:
    """The moves of each player that are counted, and whether the profiles are."""

    moves: tuple[set[int], set[int]] = field(default_factory=lambda: (set(), set()))
    profiles: bool = False


class Round(NamedTuple):
    """Each playable step (i, profile, k) leads from state i of the last round to `states[k]`."""

    number: int
    steps: list[tuple[int, Profile, int]]
    states: list[State]
    first_steps: list[int]


class Play:
    def __init__(self, problem: Field, evidence: list[Field]) -> None:
        game, row, column, order = problem.fields("game", "row", "column", "order")
        A, B = read_game(game)
        self.payoffs, self.sizes = [A, transposed(B)], (len(A), len(A[0]))
        self.players = list(map(read_player, self.payoffs, (row, column), evidence))
        self.order = order.choice("simultaneous", "alternating")
        self.profiles = list(product(range(len(A)), range(len(A[0]))))

    def read_profile(self, stated: Field) -> Profile:
        row, column = stated.items(2)
        return row.index(self.sizes[0]), column.index(self.sizes[1])

    def equilibria(self) -> list[Profile]:
        A, B = self.payoffs
        best_row, best_column = ([max(column) for column in zip(*U)] for U in self.payoffs)
        pairs = self.profiles
        return [(a, b) for a, b in pairs if A[a][b] == best_row[b] and B[b][a] == best_column[a]]

    def start(self, watched: Watched) -> State:
        (m, n), (row, column) = self.sizes, self.players
        return (row.start, column.start, 0), (0,) * m, (0,) * n, (0,) * (m * n * watched.profiles)

    def round(self, states: list[State], played: int, watched: Watched) -> Round:
        @cache
        def tallied(side: int, counts: Counts, move: int) -> Counts:
            return counted(counts, move) if move in watched.moves[side] else counts

        m, n = self.sizes
        steps_from, steps = self._steps(played), []
        reached, first_steps = dict[State, int](), list[int]()
        for i, (rules, rows, columns, joint) in enumerate(states):
            for a, b, later in steps_from(*rules):
                profiles = counted(joint, a * n + b) if joint else joint
                state = later, tallied(0, rows, a), tallied(1, columns, b), profiles
                k = reached.setdefault(state, len(reached))
                if k == len(first_steps):
                    first_steps.append((i * m + a) * n + b)
                steps.append((i, (a, b), k))
        return Round(played + 1, steps, list(reached), first_steps)

    def _steps(self, played: int) -> Callable[..., Iterator[tuple[int, int, Rules]]]:
        """The definition of a round: the playable profiles, ascending, and what each leads to."""
        row, column = self.players
        second = self.order == "alternating"
        looks = second and (played > 0 or not column.opens)
        row_after, column_after = cache(row.after), cache(column.after)

        @cache
        def playable(side: int, memory: Memory) -> list[int]:
            player = self.players[side]
            if played == 0 and player.opening is not None:
                return [player.opening]
            return player.playable(memory, played)

        def steps(x: Memory, y: Memory, latest: int) -> Iterator[tuple[int, int, Rules]]:
            for a in playable(0, x):
                # One that looks observes the row's move, with its own latest one, and then chooses.
                now = column_after(y, latest, a) if looks else y
                for b in playable(1, now):
                    later = now if looks else column_after(y, b, a)
                    yield a, b, (row_after(x, a, b), later, b if second and column.reads_own else 0)

        return steps
