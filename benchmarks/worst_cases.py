"""The worst gap of fictitious play on the identity, against a plain search that uses symmetry.

The plain search is written for this one game. It knows the symmetries and a formula for the gap,
and gives no witness.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import exactgame as eg
from benchmarks.timing import duration, print_table, ratio, timed

CASES = (3, 150), (4, 40), (5, 25)


def identity(size: int) -> eg.Game:
    return eg.Game([[int(i == j) for j in range(size)] for i in range(size)])


def plain_search(size: int, rounds: int) -> list[Fraction]:
    """A state is the sorted pairs (count of row k, count of column k)."""
    layer, gaps = {((0, 0),) * size}, []
    for played in range(1, rounds + 1):
        following = set()
        for state in layer:
            rows, columns = zip(*state)
            least, most = rows[0], max(columns)
            replies = [b for b in range(size) if rows[b] == least]
            for a in range(size):
                if columns[a] == most:
                    for b in replies:
                        pairs = list(state)
                        pairs[a] = rows[a] + 1, most
                        pairs[b] = pairs[b][0], columns[b] + 1
                        pairs.sort()
                        following.add(tuple(pairs))
        layer = following
        worst = max(max([c for _, c in state]) - state[0][0] for state in layer)
        gaps.append(Fraction(worst, played))
    return gaps


def ours(size: int, rounds: int) -> list[Fraction | None]:
    learner = eg.FictitiousPlayer(opening=None)
    return list(eg.worst_case(identity(size), learner, learner, rounds).by_round[1:])


def rows() -> Iterator[list[object]]:
    ours(3, 40)  # loads NumPy
    for size, rounds in CASES:
        seconds, gaps = timed(partial(ours, size, rounds))
        plain, expected = timed(partial(plain_search, size, rounds))
        assert gaps == expected
        times = duration(seconds), duration(plain), ratio(plain, seconds)
        yield [f"{size}x{size}", rounds, gaps[-1], *times]


if __name__ == "__main__":
    header = "Identity", "Rounds", "Worst gap", "exactgame", "Plain search", "Gain"
    print_table("The worst gap over every tie-break", header, rows())
