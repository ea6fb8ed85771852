"""A history as the second mover sees it. See docs/certificates/history.md."""

from itertools import groupby

from proofs_checks.learning.rule import Run, total_rounds


def second_view(runs: list[Run]) -> list[Run]:
    """Round t pairs the opposing move of round t with the own move of round t - 1.

    Round 1 has the first own move too, and one more round, with the last opposing move, ends it.
    """
    view, latest = [], runs[0][0]
    for move, opposing, rounds in runs:
        view += [(latest, opposing, 1), (move, opposing, rounds - 1)]
        latest = move
    view.append((latest, runs[-1][1], 1))
    alike = groupby((run for run in view if run[2]), lambda run: run[:2])
    return [(move, seen, total_rounds(list(joined))) for (move, seen), joined in alike]
