"""Best replies to one belief, which need no witness. See docs/certificates/history.md."""

from operator import add

from proofs_checks.beliefs.optimality import Belief, Decision
from proofs_checks.learning.rule import Run, first_rounds, later_rounds
from proofs_checks.reading import Field

MANY_MOVES = 16  # with fewer, the shortcut would not halve the time of a check


def require_best_replies(
    decision: Decision, belief: Belief, runs: list[Run], where: Field, given: int = 0
) -> None:
    """After the `given` rounds, each move is a best reply to this prior belief and the counts."""
    steps = [[belief.denominator * u for u in column] for column in zip(*decision.table.rows)]
    start = belief.payoffs
    for _, opposing, rounds in first_rounds(runs, given):
        start = [score + rounds * step for score, step in zip(start, steps[opposing])]
    runs = later_rounds(runs, given)
    if decision.size < MANY_MOVES:
        best = always_best(start, steps, runs)
    else:
        from proofs_checks.shortcuts import packed_scores

        best = packed_scores.always_best(start, steps, runs)
    where.require(best, "a move is not a best reply")


def always_best(start: list[int], steps: list[list[int]], runs: list[Run]) -> bool:
    """Each move has the best score in the first and the last round of its run, and so between.

    The scores begin at `start`, and a round against j adds `steps[j]`.
    """
    first = start
    for move, opposing, rounds in runs:
        last = [score + (rounds - 1) * step for score, step in zip(first, steps[opposing])]
        if first[move] < max(first) or last[move] < max(last):
            return False
        first = list(map(add, last, steps[opposing]))
    return True
