"""The maximal supports of best replies, with the case split that shows the list complete."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Literal, NamedTuple

from exactgame.beliefs.replies.decision_problem import Beaten, UpdatedProblem, Witness
from exactgame.beliefs.replies.envelope import JointlyBest, Support
from exactgame.budget import checkpoint
from exactgame.games.dominance.admissibility import Dominated, Supported

Step = tuple[Literal["split", "within", "refused"], int]


class Proof(NamedTuple):
    """A witness for each support, and a case split in preorder whose leaves cite the refusals."""

    witnesses: list[Witness]
    refusals: list[Beaten | Dominated]
    steps: list[Step]


class SupportSearch:
    """Decide for one row after another whether a support holds it, trying "it does" first.

    Subsets of a support are supports. So if all the rows that a case allows form one, it is maximal
    unless it lies within one found before: a larger one would have come up in an earlier branch.
    """

    def __init__(self, problem: UpdatedProblem, rows: Sequence[int], admissible: bool) -> None:
        """`rows` holds at least the pure replies."""
        self._problem, self._rows, self._admissible = problem, tuple(rows), admissible
        self._tests = _tests(problem, rows, admissible)

    @cached_property
    def supports(self) -> tuple[Support, ...]:
        return self._search(None)

    def proof(self) -> Proof:
        """The same search, with a program solved for every witness and refusal."""
        proof = Proof([], [], [])
        self._refused: dict[Support, int] = {}
        self.supports = self._search(proof)
        for support in self.supports:
            checkpoint("supports", len(proof.witnesses))
            witness = self._problem.reply(support, self._admissible)
            assert isinstance(witness, Witness)
            proof.witnesses.append(witness)
        return proof

    def _search(self, proof: Proof | None) -> tuple[Support, ...]:
        found: list[Support] = []
        holding = dict.fromkeys(self._rows, 0)  # the supports found with each row, as bits

        def around(rows: Support) -> int | None:
            """The number of a support that holds all these rows."""
            numbers = (1 << len(found)) - 1
            for row in rows:
                if not (numbers := numbers & holding[row]):
                    return None
            return numbers.bit_length() - 1

        # A case holds some rows and may hold others. It is new if its last row was just added.
        pending: list[tuple[Support, Support, bool]] = [((), self._rows, True)]
        while pending:
            checkpoint("supports", len(found))
            held, others, new = pending.pop()
            number = around(held + others)
            if number is None and new:
                others = self._companions(held, others, proof)
                number = around(held + others)
            if number is None and self._allows(held + others):
                number = len(found)
                found.append(held + others)
                for row in found[-1]:
                    holding[row] |= 1 << number
            if number is None:
                pending += [(held, others[1:], False), ((*held, others[0]), others[1:], True)]
            if proof:
                proof.steps.append(("split", others[0]) if number is None else ("within", number))
        return tuple(found)

    def _allows(self, rows: Support) -> bool:
        return all(test.allows(rows) for test in self._tests)

    def _companions(self, held: Support, others: Support, proof: Proof | None) -> Support:
        """Those of the others that can join the held rows."""
        kept: Sequence[int] = others
        for test in self._tests:
            kept = test.companions(held, kept)
        if proof:
            for row in sorted(set(others).difference(kept)):
                proof.steps.extend([("split", row), ("refused", self._refusal(held, row, proof))])
        return tuple(kept)

    def _refusal(self, held: Support, row: int, proof: Proof) -> int:
        """The number of a refusal of as few of these rows as will do, since it may serve again."""
        rows = (*held, row)
        for spare in held:
            if not self._allows(fewer := tuple(a for a in rows if a != spare)):
                rows = fewer
        if rows not in self._refused:
            checkpoint("refusals", len(proof.refusals))
            refusal = self._problem.reply(rows, self._admissible)
            assert not isinstance(refusal, Witness)
            self._refused[rows] = len(proof.refusals)
            proof.refusals.append(refusal)
        return self._refused[rows]


def _tests(problem: UpdatedProblem, rows: Sequence[int], admissible: bool) -> list[JointlyBest]:
    """Being best within the set, and being best at a positive belief: separate questions."""
    U, tests = problem.decision.U.integers, []
    # Under the vacuous set, the positive belief answers both.
    if not admissible or problem.constraints or list(map(tuple, problem.rows)) != list(U):
        payoffs = {a: problem.rows[a] for a in rows}
        tests.append(JointlyBest(payoffs, problem.constraints, partial(_are_best, problem), False))
    if admissible:
        tests.append(JointlyBest(dict(enumerate(U)), (), partial(_are_admissible, problem), True))
    return tests


def _are_best(problem: UpdatedProblem, rows: Support) -> bool:
    return not isinstance(problem.common_belief(rows), Beaten)


def _are_admissible(problem: UpdatedProblem, rows: Support) -> bool:
    return isinstance(problem.decision.admissibility(rows), Supported)
