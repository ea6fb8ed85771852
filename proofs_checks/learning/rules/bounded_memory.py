"""Best replies to the last rounds, perhaps discounted. See docs/certificates/rules.md."""

from collections import deque

from proofs_checks.learning.rules import computed
from proofs_checks.reading import Field, Matrix


class BoundedMemory(computed.Computed):
    def __init__(self, U: Matrix, stated: Field, evidence: Field) -> None:
        super().__init__(U, stated, evidence)
        self.opening, self.opens, weights, stated = computed.read_opening(U, stated)
        self.columns = computed.whole_columns(U, weights)
        self.memory, self.discount = computed.read_forgetting(stated)
        bits = self.memory * self.discount.denominator.bit_length()
        stated.require(self.discount == 1 or bits <= computed.MAX_POWER_BITS, "too large to check")

    def follower(self) -> "Window":
        return Window(self.columns, self.memory, *self.discount.as_integer_ratio())


class Window:
    """The m rounds remembered, as runs from the oldest. Scores are times q^(m-1), for d = p/q.

    The weights are round 0, and rounds that pay nothing come before it.
    """

    def __init__(self, columns: list[list[int]], m: int, p: int, q: int) -> None:
        self.columns, self.p, self.q = [*columns, [0] * len(columns[0])], p, q
        self.entering, self.leaving = q**m, p**m
        self.scores = [q ** (m - 1) * u for u in columns[-1]]
        self.runs = deque(run for run in ([len(columns), m - 1], [len(columns) - 1, 1]) if run[1])

    def best(self) -> list[int]:
        top = max(self.scores)
        return [a for a, score in enumerate(self.scores) if score == top]

    def piece(self, opposing: int) -> int | None:
        """While one run is being forgotten, a round maps the scores s to the same d s + c."""
        oldest, rounds = self.runs[0]
        return None if oldest == opposing and len(self.runs) == 1 else rounds

    def observe(self, move: int, opposing: int, rounds: int) -> None:
        p, q, runs = self.p, self.q, self.runs
        while rounds and (piece := self.piece(opposing)):
            k = min(rounds, piece)
            kept, whole = p**k, q**k
            series = k if p == q else (whole - kept) // (q - p)
            self.scores = [
                (kept * s + series * (self.entering * new - self.leaving * old)) // whole
                for s, new, old in zip(
                    self.scores, self.columns[opposing], self.columns[runs[0][0]]
                )
            ]
            if runs[-1][0] != opposing:
                runs.append([opposing, 0])
            runs[-1][1] += k
            runs[0][1] -= k
            if not runs[0][1]:
                runs.popleft()
            rounds -= k
