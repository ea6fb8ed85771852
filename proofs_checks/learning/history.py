"""Whether two learners could have produced a history. See docs/certificates/history.md."""

from proofs_checks.algebra import show, transposed
from proofs_checks.games import read_game
from proofs_checks.learning.rule import Run, first_rounds, read_rule, total_rounds
from proofs_checks.reading import Field

PLAYERS = ("row", "column")


def check(problem: Field, claim: Field, evidence: Field) -> str:
    play = Play(problem, evidence.fields(*PLAYERS))
    return play.check_compatibility(*claim.fields("compatible", "violation"))


class Play:
    """The game, the rules and the history of a problem. Each list has an entry for each player."""

    def __init__(self, problem: Field, evidence: list[Field]) -> None:
        game, row, column, history = problem.fields("game", "row", "column", "history")
        A, B = read_game(game)
        self.sizes = [len(A), len(A[0])]
        self.proofs, lists = zip(*(own.split("history") for own in evidence))
        self.rules = list(map(read_rule, (A, transposed(B)), (row, column), lists))
        runs = self.read_runs(history)
        self.runs = [runs, [(b, a, rounds) for a, b, rounds in runs]]

    def read_profile(self, row: Field, column: Field) -> tuple[int, int]:
        return row.index(self.sizes[0]), column.index(self.sizes[1])

    def read_runs(self, history: Field) -> list[Run]:
        """As the row player sees them."""
        runs = []
        for run in history.each():
            row, column, length = run.items(3)
            profile, rounds = self.read_profile(row, column), length.count()
            length.require(rounds, "the run is empty")
            runs.append((*profile, rounds))
        return runs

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
        for side, rule in enumerate(self.rules):
            rule.require_legal(self.runs[side], legal, segments[side], at_fault=side == culprit)
            options[side].require(side == culprit or options[side].value is None, "expected null")
        return statement

    def _check_violation(self, claim: Field, options: tuple[Field, ...]) -> tuple[int, int, str]:
        """The number of rounds before it, the player at fault, and the statement."""
        number, player, move, playable = claim.fields("round", "player", "move", "playable")
        legal = number.count() - 1
        number.require(0 <= legal < total_rounds(self.runs[0]), "the history has no such round")
        side = PLAYERS.index(player.choice(*PLAYERS))
        made, _, _ = first_rounds(self.runs[side], legal + 1)[-1]
        move.require(move.index(self.sizes[side]) == made, "another move was made")
        moves = self.rules[side].playable(first_rounds(self.runs[side], legal), options[side])
        playable.require(playable.indices(self.sizes[side]) == moves, "other moves are playable")
        move.require(made not in moves, "the move is playable")
        statement = (
            f"The history first fails in round {show(legal + 1)}: the {PLAYERS[side]} "
            f"player made move {made}, and exactly {moves} were playable."
        )
        return legal, side, statement
