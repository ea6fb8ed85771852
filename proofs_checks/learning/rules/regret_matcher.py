"""Moves of positive regret. See docs/certificates/rules.md."""

from fractions import Fraction

from proofs_checks.learning.rules.computed import Computed, whole_columns
from proofs_checks.reading import Field, Matrix


class RegretMatcher(Computed):
    def __init__(self, U: Matrix, stated: Field, evidence: Field) -> None:
        super().__init__(U, stated, evidence)
        rule, plus = stated.fields("rule", "plus")
        rule.choice("regret")
        self.columns, self.plus = whole_columns(U, [Fraction(0)] * len(U[0])), plus.boolean()

    def follower(self) -> "Regrets":
        return Regrets(self.columns, self.plus)


class Regrets:
    """In a run the regret of the move made stays as it is, and each other one moves one way."""

    def __init__(self, columns: list[list[int]], plus: bool) -> None:
        self.columns, self.plus, self.regrets = columns, plus, [0] * len(columns[0])

    def best(self) -> list[int]:
        moves = range(len(self.regrets))
        return [a for a in moves if self.regrets[a] > 0] or list(moves)

    def piece(self, opposing: int) -> int | None:
        return None

    def observe(self, move: int, opposing: int, rounds: int) -> None:
        column = self.columns[opposing]
        self.regrets = [r + rounds * (u - column[move]) for r, u in zip(self.regrets, column)]
        if self.plus:
            self.regrets = [max(r, 0) for r in self.regrets]
