"""Floating point's guess at the columns of an identity. Exact arithmetic then weighs them."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import highspy

from exactgame.lp.hints.highs_run import HighsJob

# A program that takes more pivots than this is given up, so that a failure is quick.
PIVOTS = 5_000
# A column with a larger entry is scaled down, or the other entries of its rows would round to zero.
LARGE = 10_000


def proposed_columns(rows: Sequence[Mapping[int, int]], costs: Sequence[int]) -> list[int]:
    """The support of a cheapest x >= 0 that takes the last row to 1 and the others to 0.

    The last row only keeps its columns from all being 0, so it needs no scaling.
    """
    entries: list[float] = []
    scales = [1] * len(costs)
    for row in rows:
        for k, entry in row.items():
            if abs(entry) > LARGE:
                scales[k] = max(scales[k], abs(entry))
    for row in rows[:-1]:
        scaled = [entry / scales[k] for k, entry in row.items()]
        largest = max(map(abs, scaled)) or 1.0
        entries += [entry / largest for entry in scaled]
    entries += rows[-1].values()
    starts = [0, *accumulate(map(len, rows[:-1]))]
    places = [k for row in rows for k in row]
    sides, width = [0.0] * (len(rows) - 1) + [1.0], len(costs)

    def work(job: HighsJob[list[int]]) -> list[int]:
        highs = job.highs
        highs.setOptionValue("simplex_iteration_limit", PIVOTS)
        highs.addVars(width, [0.0] * width, [highspy.kHighsInf] * width)
        highs.changeColsCost(width, list(range(width)), list(map(float, costs)))
        highs.addRows(len(rows), sides, sides, len(entries), starts, places, entries)
        if job.run() != highspy.HighsModelStatus.kOptimal:
            return []
        return [k for k, weight in enumerate(highs.getSolution().col_value) if weight > 0]

    return HighsJob(work, len(rows)).result()
