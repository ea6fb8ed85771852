"""Iterated elimination of dominated strategies. See docs/certificates/elimination.md."""

from operator import mul

from proofs_checks.algebra import scaled, transposed
from proofs_checks.games import read_game
from proofs_checks.reading import Field, Matrix


def check(problem: Field, claim: Field, evidence: Field) -> str:
    game, strictness = problem.fields("game", "strict")
    (A, B), strict = read_game(game), strictness.boolean()
    removed, *survivors = claim.fields("removed", "rows", "columns")
    removals = removed.items()
    players = _Player(A, strict), _Player(transposed(B), strict)

    for number, proofs in enumerate(evidence.fields("rounds")[0].items(len(removals) + 1)):
        row, column = proofs.fields("row", "column")
        gone = [players[0].dominated(row, players[1]), players[1].dominated(column, players[0])]
        if number == len(removals):
            proofs.require(not any(gone), "a survivor is dominated")
        else:
            listed = removals[number].fields("row", "column")
            for player, strategies, node in zip(players, gone, listed, strict=True):
                node.require(node.indices(len(player.U)) == strategies, "others are dominated")
                player.left -= set(strategies)
            proofs.require(any(gone), "the round removes nothing")
    for player, node in zip(players, survivors, strict=True):
        node.require(set(node.indices(len(player.U))) == player.left, "others survive")
    rows, columns = (sorted(player.left) for player in players)
    return (
        f"Removing all {'strictly' if strict else 'weakly'} dominated strategies at once, round "
        f"after round, leaves exactly the rows {rows} and the columns {columns}."
    )


class _Player:
    def __init__(self, U: Matrix, strict: bool) -> None:
        # A positive multiple of the payoffs has the same dominated strategies.
        whole, width = scaled([payoff for row in U for payoff in row])[0], len(U[0])
        self.U = [whole[start : start + width] for start in range(0, len(whole), width)]
        self.columns, self.strict = [whole[j::width] for j in range(width)], strict
        self.left = set(range(len(U)))
        # The support of the last belief that showed each strategy undominated.
        self.kept_by: dict[int, list[int]] = {}

    def dominated(self, proofs: Field, opponent: "_Player") -> list[int]:
        """Exactly the remaining strategies that are dominated in the remaining game."""
        gone = set()
        for proof in proofs.items():
            key = "by" if proof.has("by") else "belief"
            strategy, support, weights = proof.fields("strategy", key, "weights")
            a = strategy.index(len(self.U))
            strategy.require(a in self.left, "the strategy was removed before")
            owner = self if key == "by" else opponent
            used = support.indices(len(owner.U))
            support.require(owner.left.issuperset(used), "it uses a removed strategy")
            mixture = weights.shares(len(used))
            weights.require(all(mixture), "a weight is 0")
            lines = [(self.U if key == "by" else self.columns)[k] for k in used]
            payoffs = [sum(map(mul, mixture, entries)) for entries in zip(*lines)]
            if key == "by":
                own, total = self.U[a], sum(mixture)
                self._require_better(proof, [payoffs[j] - total * own[j] for j in opponent.left])
                gone.add(a)
            else:
                self._require_best(proof, a, payoffs, len(used) == len(opponent.left))
                self.kept_by[a] = used
        for a in self.left - gone:
            stands = a in self.kept_by and opponent.left.issuperset(self.kept_by[a])
            proofs.require(stands, f"no belief keeps strategy {a}")
        return sorted(gone)

    def _require_better(self, proof: Field, gains: list[int]) -> None:
        better = min(gains) > 0 if self.strict else min(gains) >= 0 and any(gains)
        proof.require(better, "the mixture does not dominate")

    def _require_best(self, proof: Field, a: int, payoffs: list[int], positive: bool) -> None:
        rivals = [b for b in self.left if b != a and payoffs[b] >= payoffs[a]]
        proof.require(all(payoffs[b] == payoffs[a] for b in rivals), "not a best reply")
        proof.require(self.strict or positive or not rivals, "a tie needs a positive belief")
