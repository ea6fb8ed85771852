"""A player that follows a script. See docs/certificates/history.md."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, groupby
from operator import itemgetter

from proofs_checks.learning.rule import Rule, Run, first_rounds, total_rounds
from proofs_checks.reading import Field, Matrix


class Script(Rule):
    """Runs [move, rounds], played once or over and over."""

    blind = True

    def __init__(self, U: Matrix, stated: Field, evidence: Field) -> None:
        for listed in evidence.fields("strategies", "beliefs"):
            listed.items(0)
        self.stated = stated
        runs, repeat = stated.fields("script", "repeat")
        self.repeat = repeat.boolean()
        script = []
        for run in runs.each():
            move, length = run.items(2)
            script.append((move.index(len(U)), length.count()))
        runs.require(script and all(n for _, n in script), "expected runs, none of them empty")
        # Neighbouring runs of one move are joined. `ends` counts the rounds to the end of each.
        joined = [(a, sum(n for _, n in alike)) for a, alike in groupby(script, itemgetter(0))]
        self.moves, self.ends = [a for a, _ in joined], list(accumulate(n for _, n in joined))

    def playable(self, runs: list[Run], options: Field) -> list[int]:
        move, _ = self.at(total_rounds(runs))
        options.require(options.value == [], "expected no options")
        return [move]

    def require_legal(
        self, runs: list[Run], rounds: int, segments: Field, at_fault: bool, given: int = 0
    ) -> None:
        segments.require(segments.value is None, "a learner without a model has no segments")
        followed = self.is_followed(first_rounds(runs, rounds))
        segments.require(followed, "a move departs from the script")

    def at(self, played: int) -> tuple[int, int]:
        """The move after that many rounds, and what is left of its run."""
        self.stated.require(self.repeat or played < self.ends[-1], "the script has ended")
        position = played % self.ends[-1]
        run = bisect_right(self.ends, position)
        return self.moves[run], self.ends[run] - position

    def is_followed(self, runs: Iterable[Run]) -> bool:
        # Any other script changes its move within two of its runs, which bounds the inner loop.
        endless = self.repeat and len(self.moves) == 1
        played = 0
        for move, _, rounds in runs:
            end = played + rounds
            while played < end:
                due, left = self.at(played)
                if due != move:
                    return False
                played = end if endless else min(end, played + left)
        return True
