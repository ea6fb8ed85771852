"""Whether two learners could have produced a history. See docs/certificates/history.md."""

from typing import NamedTuple

from proofs_checks.algebra import show, transposed
from proofs_checks.games import read_game
from proofs_checks.learners import Learner
from proofs_checks.precise import OwnRun
from proofs_checks.reading import Field

PLAYERS = ("row", "column")


class Run(NamedTuple):
    moves: tuple[int, int]
    rounds: int


class Play:
    """The game, the learners and the history of a problem; `proofs` is each player's evidence."""

    def __init__(self, problem: Field, evidence: Field) -> None:
        game, row, column, history = problem.fields("game", "row", "column", "history")
        A, B = read_game(game)
        self.learners: list[Learner] = []
        self.proofs: list[Field] = []
        for U, stated, proof in zip((A, transposed(B)), (row, column), evidence.fields(*PLAYERS)):
            strategies, proof = proof.split("strategies")
            beliefs, proof = proof.split("beliefs")
            self.learners.append(Learner(U, stated, strategies, beliefs))
            self.proofs.append(proof)
        self.runs = self.read_runs(history)
        self.rounds = sum(run.rounds for run in self.runs)

    def read_profile(self, row: Field, column: Field) -> tuple[int, int]:
        return row.index(self.learners[0].size), column.index(self.learners[1].size)

    def read_runs(self, history: Field) -> list[Run]:
        runs = []
        rows, columns = (range(learner.size) for learner in self.learners)
        lengths: dict[str, int] = {}
        for run in history.items():
            match run.value:
                # Long histories repeat their lengths, and each is read once.
                case list([a, b, str(text)]) if (
                    text in lengths and type(a) is type(b) is int and a in rows and b in columns
                ):
                    runs.append(Run((a, b), lengths[text]))
                case _:
                    row, column, length = run.items(3)
                    runs.append(Run(self.read_profile(row, column), length.count()))
                    length.require(runs[-1].rounds, "the run is empty")
                    lengths[str(length.value)] = runs[-1].rounds
        return runs

    def own_runs(self, side: int, rounds: int) -> list[OwnRun]:
        """The first rounds, as one player sees them."""
        seen = []
        for moves, length in self.runs:
            if rounds <= 0:
                break
            seen.append((moves[side], moves[1 - side], min(length, rounds)))
            rounds -= length
        return seen

    def earned(self, side: int, rounds: int) -> list[int]:
        """U n for one player, where n counts the opposing moves of the first rounds."""
        learner = self.learners[side]
        counts = [0] * self.learners[1 - side].size
        for _, opposing, length in self.own_runs(side, rounds):
            counts[opposing] += length
        return [sum(u * n for u, n in zip(row, counts, strict=True)) for row in learner.integers]

    def legal_rounds(self, side: int, segments: Field) -> int:
        """For how many rounds from the start the segments show this player's moves playable."""
        learner = self.learners[side]
        segments.require(learner.modelled, "a learner without a model has no segments")
        earned, covered = learner.nothing, 0
        runs, left = iter(self.runs), 0
        for segment in segments.items():
            if not left:
                segment.require(covered < self.rounds, "the segment lies beyond the history")
                moves, left = next(runs)
            rounds = learner.require_segment(segment, moves[side], moves[1 - side], earned)
            if rounds is None or rounds > left:
                raise segment.reject("the segment is longer than its run")
            earned = learner.after(earned, moves[1 - side], rounds)
            covered, left = covered + rounds, left - rounds
        return covered

    def check_compatibility(self, compatible: Field, violation: Field, proofs: list[Field]) -> str:
        """Both players' moves are playable up to the violation, or to the end if there is none."""
        holds = violation.value is None
        compatible.require(compatible.boolean() == holds, "true exactly when there is no violation")
        segments, options = zip(*(proof.fields("segments", "options") for proof in proofs))
        legal, culprit = self.rounds, None
        length = "1 round" if legal == 1 else f"{show(legal)} rounds"
        statement = f"The history of {length} is compatible with the learners."
        if not holds:
            number, player, move, playable = violation.fields("round", "player", "move", "playable")
            legal = number.count() - 1
            number.require(0 <= legal < self.rounds, "the history has no such round")
            culprit = PLAYERS.index(player.choice(*PLAYERS))
            learner = self.learners[culprit]
            made = move.index(learner.size)
            move.require(made == self.own_runs(culprit, legal + 1)[-1][0], "another move was made")
            if (due := learner.prescribed(legal)) is None:
                moves = learner.playable(options[culprit], self.earned(culprit, legal))
            else:
                options[culprit].require(options[culprit].value == [], "expected no options")
                moves = [due]
            playable.require(playable.indices(learner.size) == moves, "other moves are playable")
            move.require(made not in moves, "the move is playable")
            statement = (
                f"The history first fails in round {show(legal + 1)}: the {PLAYERS[culprit]} "
                f"player made move {made}, and exactly {moves} were playable."
            )
        for side in (0, 1):
            if segments[side].value is None:
                runs = self.own_runs(side, legal)
                self.learners[side].require_without_witness(runs, segments[side])
            else:
                covered = self.legal_rounds(side, segments[side])
                segments[side].require(covered >= legal, "a round has no witness")
            options[side].require(side == culprit or options[side].value is None, "expected null")
        return statement


def check(problem: Field, claim: Field, evidence: Field) -> str:
    play = Play(problem, evidence)
    compatible, violation = claim.fields("compatible", "violation")
    proofs = [proof.fields("history")[0] for proof in play.proofs]
    return play.check_compatibility(compatible, violation, proofs)
