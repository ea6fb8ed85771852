"""Whether two learners could have produced a history. See docs/certificates/history.md."""

from typing import NamedTuple

from proofs_checks.algebra import show, transposed
from proofs_checks.games import OwnRun, read_game
from proofs_checks.general_learners import GeneralLearner
from proofs_checks.learners import Learner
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
        self.learners: list[Learner | GeneralLearner] = []
        self.proofs: list[Field] = []
        for U, stated, proof in zip((A, transposed(B)), (row, column), evidence.fields(*PLAYERS)):
            if stated.has("assessments"):
                rounds, proof = proof.split("rounds")
                self.learners.append(GeneralLearner(U, stated, rounds))
            else:
                strategies, proof = proof.split("strategies")
                beliefs, proof = proof.split("beliefs")
                self.learners.append(Learner(U, stated, strategies, beliefs))
            self.proofs.append(proof)
        self.runs = self.read_runs(history)
        self.rounds = sum(run.rounds for run in self.runs)

    def counting(self, side: int, where: Field) -> Learner:
        """The learner, if its beliefs follow from the counts."""
        if isinstance(learner := self.learners[side], GeneralLearner):
            raise where.reject("this does not apply to a general learner")
        return learner

    def read_profile(self, row: Field, column: Field) -> tuple[int, int]:
        return row.index(self.learners[0].size), column.index(self.learners[1].size)

    def read_runs(self, history: Field) -> list[Run]:
        runs = []
        rows, columns = (range(learner.size) for learner in self.learners)
        lengths: dict[str, int] = {}
        for run in history.each():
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

    def earned(self, learner: Learner, side: int, rounds: int) -> list[int]:
        """U n for one player, where n counts the opposing moves of the first rounds."""
        counts = [0] * self.learners[1 - side].size
        for _, opposing, length in self.own_runs(side, rounds):
            counts[opposing] += length
        return [sum(u * n for u, n in zip(row, counts, strict=True)) for row in learner.integers]

    def legal_rounds(self, side: int, segments: Field) -> int:
        """For how many rounds from the start the segments show this player's moves playable."""
        learner = self.counting(side, segments)
        segments.require(learner.modelled, "a learner without a model has no segments")
        earned, covered = learner.nothing, 0
        runs, left = iter(self.runs), 0
        for segment in segments.each():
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
            if isinstance(learner, GeneralLearner):
                moves = learner.playable_after(legal, options[culprit])
            elif (due := learner.prescribed(legal)) is None:
                moves = learner.playable(options[culprit], self.earned(learner, culprit, legal))
            else:
                options[culprit].require(options[culprit].value == [], "expected no options")
                moves = [due]
            playable.require(playable.indices(learner.size) == moves, "other moves are playable")
            move.require(made not in moves, "the move is playable")
            statement = (
                f"The history first fails in round {show(legal + 1)}: the {PLAYERS[culprit]} "
                f"player made move {made}, and exactly {moves} were playable."
            )
        for side, learner in enumerate(self.learners):
            if segments[side].value is not None:
                covered = self.legal_rounds(side, segments[side])
                segments[side].require(covered >= legal, "a round has no witness")
            elif isinstance(learner, GeneralLearner):
                learner.require_rounds(self.own_runs(side, legal), side == culprit)
            else:
                learner.require_without_witness(self.own_runs(side, legal), segments[side])
            options[side].require(side == culprit or options[side].value is None, "expected null")
        return statement


def check(problem: Field, claim: Field, evidence: Field) -> str:
    play = Play(problem, evidence)
    compatible, violation = claim.fields("compatible", "violation")
    proofs = [proof.fields("history")[0] for proof in play.proofs]
    return play.check_compatibility(compatible, violation, proofs)
