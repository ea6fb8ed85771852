"""The vertices of probability intervals, one at a time: they may be far too many to hold."""

from collections.abc import Iterator, Sequence
from math import gcd

from exactgame.budget import checkpoint


def interval_vertices(
    floor: Sequence[int], ceiling: Sequence[int], scale: int
) -> Iterator[list[int]]:
    """In units of 1 / `scale`, each once: at most one outcome lies strictly within its bounds."""
    room, slack = [high - low for low, high in zip(floor, ceiling)], scale - sum(floor)
    free = [j for j, width in enumerate(room) if width]
    free.sort(key=room.__getitem__, reverse=True)
    # What the outcomes from some place on can take: at most `later`, in multiples of `step`.
    later, step = [0] * (len(free) + 1), [0] * (len(free) + 1)
    for place in reversed(range(len(free))):
        later[place] = later[place + 1] + room[free[place]]
        step[place] = gcd(step[place + 1], room[free[place]])
    pending: list[tuple[int, int, tuple[int, ...], int | None]] = [(0, slack, (), None)]
    found = 0
    while pending:
        checkpoint("vertices", found)
        place, left, full, inner = pending.pop()
        # Room is counted in whole units, so "strictly within" means from 1 to room - 1.
        least, most = (0, 0) if inner is None else (1, room[inner] - 1)
        if not least <= left <= most + later[place]:
            continue
        if inner is not None and step[place] and (left - 1) % step[place] >= most:
            continue
        if place < len(free):
            j = free[place]
            pending.append((place + 1, left, full, inner))
            pending.append((place + 1, left - room[j], (*full, j), inner))
            if inner is None and room[j] > 1:
                pending.append((place + 1, left, full, j))
            continue
        vertex = list(floor)
        for j in full:
            vertex[j] += room[j]
        if inner is not None:
            vertex[inner] += left
        found += 1
        yield vertex
