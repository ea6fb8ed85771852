"""Whether two learners could have produced a history. See docs/certificates/history.md."""

from collections.abc import Sequence

from proofs_checks.algebra import show, transposed
from proofs_checks.games import read_game
from proofs_checks.learning.rule import Run, first_rounds, read_rule, total_rounds
from proofs_checks.reading import Field

PLAYERS = ("row", "column")


def check(problem: Field, claim: Field, evidence: Field) -> str:
    play = Play(problem, evidence.fields(*PLAYERS))
    return play.check_compatibility(*claim.fields("compatible", "violation"))


def read_runs(history: Field, sizes: Sequence[int]) -> list[Run]:
    """As the row player sees them."""
    runs = []
    for run in history.each():
        row, column, length = run.items(3)
        runs.append((row.index(sizes[0]), column.index(sizes[1]), length.count()))
        length.require(runs[-1][2], "the run is empty")
    return runs


class Play:
    """The game, the rules and the history of a problem. Each list has an entry for each player."""

    def __init__(self, problem: Field, evidence: list[Field]) -> None:
        self.alternating = problem.has("order")
        if self.alternating:
            order, problem = problem.split("order")
            order.choice("alternating")
        game, row, column, history = problem.fields("game", "row", "column", "history")
        A, B = read_game(game)
        self.sizes = [len(A), len(A[0])]
        self.proofs, lists = zip(*(own.split("history") for own in evidence))
        self.rules = list(map(read_rule, (A, transposed(B)), (row, column), lists))
        runs = read_runs(history, self.sizes)
        self.runs = [runs, [(b, a, rounds) for a, b, rounds in runs]]
        # Whether the player sees the opposing move of a round before it makes its own.
        self.second = [False, self.alternating and not self.rules[1].blind]

    def read_profile(self, row: Field, column: Field) -> tuple[int, int]:
        return row.index(self.sizes[0]), column.index(self.sizes[1])

    def check_compatibility(self, compatible: Field, violation: Field) -> str:
        """Both players' moves are playable up to the violation, or to the end if there is none."""
        holds = violation.value is None
        compatible.require(compatible.boolean() == holds, "true exactly when there is no violation")
        segments, options = zip(*(proof.fields("segments", "options") for proof in self.proofs))
        if holds:
            legal, culprit = total_rounds(self.runs[0]), None
            length = "1 round" if legal == 1 else f"{show(legal)} rounds"
            statement = f"The history of {length} is compatible with the learners."
        else:
            legal, culprit, statement = self._check_violation(violation, options)
        for side in (0, 1):
            self._require_legal(side, legal, segments[side], at_fault=side == culprit)
            options[side].require(side == culprit or options[side].value is None, "expected null")
        return f"The players alternate. {statement}" if self.alternating else statement

    def _view(self, side: int, rounds: int) -> list[Run] | None:
        """The player's own, if it sees the opposing move first in the round after that many."""
        if not self.second[side] or not self.runs[side] or (self.rules[side].opens and not rounds):
            return None
        from proofs_checks.learning.alternating import second_view

        return second_view(self.runs[side])

    def _require_legal(self, side: int, rounds: int, segments: Field, at_fault: bool) -> None:
        rule, runs = self.rules[side], self.runs[side]
        if not (view := self._view(side, rounds)):
            rule.require_legal(runs, rounds, segments, at_fault)
            return
        if rule.opens:
            rule.require_legal(runs, 1, segments, False)
        rule.require_legal(view, rounds + 1, segments, at_fault, 1 + rule.opens)

    def _check_violation(self, claim: Field, options: tuple[Field, ...]) -> tuple[int, int, str]:
        """The number of rounds before it, the player at fault, and the statement."""
        number, player, move, playable = claim.fields("round", "player", "move", "playable")
        legal = number.count() - 1
        number.require(0 <= legal < total_rounds(self.runs[0]), "the history has no such round")
        side = PLAYERS.index(player.choice(*PLAYERS))
        made, _, _ = first_rounds(self.runs[side], legal + 1)[-1]
        move.require(move.index(self.sizes[side]) == made, "another move was made")
        view = self._view(side, legal)
        observed = first_rounds(view, legal + 1) if view else first_rounds(self.runs[side], legal)
        moves = self.rules[side].playable(observed, options[side])
        playable.require(playable.indices(self.sizes[side]) == moves, "other moves are playable")
        move.require(made not in moves, "the move is playable")
        statement = (
            f"The history first fails in round {show(legal + 1)}: the {PLAYERS[side]} "
            f"player made move {made}, and exactly {moves} were playable."
        )
        return legal, side, statement
