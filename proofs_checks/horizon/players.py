"""Each rule's definition, a round at a time. See docs/certificates/rules.md."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import Any, TypeAlias

from proofs_checks.beliefs.credal import Table
from proofs_checks.beliefs.optimality import Decision
from proofs_checks.learning.rules.computed import read_forgetting, read_opening, whole_columns
from proofs_checks.learning.rules.script import Script
from proofs_checks.learning.witnesses import Witnesses, read_behaviour
from proofs_checks.reading import Field, Matrix, require

# All that a rule remembers, besides the number of rounds played.
Memory: TypeAlias = tuple[Any, ...]


def counted(counts: Memory, k: int) -> Memory:
    return (*counts[:k], counts[k] + 1, *counts[k + 1 :])


class Player:
    start: Memory = ()
    opening: int | None = None
    opens = True  # whether it chooses round 1 unseen, in either order
    reads_own = False  # whether `after` depends on the own move

    def playable(self, memory: Memory, played: int) -> list[int]:
        """Exactly the playable moves, in ascending order."""
        raise NotImplementedError

    def after(self, memory: Memory, own: int, opposing: int) -> Memory:
        raise NotImplementedError


class Counter(Player):
    """Best replies to the opposing counts, and to some weights, which count once."""

    def __init__(self, U: Matrix, weights: list[Fraction]) -> None:
        self.payoffs, self.start = list(zip(*whole_columns(U, weights))), (0,) * len(U[0])

    def best_replies(self, shares: Sequence[Any]) -> list[int]:
        """To these shares of the opposing moves and, last, of the weights."""
        scores = [sum(map(mul, row, shares)) for row in self.payoffs]
        best = max(scores)
        return [a for a, score in enumerate(scores) if score == best]

    def playable(self, memory: Memory, played: int) -> list[int]:
        return self.best_replies([*memory, 1])

    def after(self, memory: Memory, own: int, opposing: int) -> Memory:
        return counted(memory, opposing)


class Forgetter(Counter):
    """It keeps the latest moves or, without a `length`, their discounted shares.

    The weights are a round 0, in which the opponent made one move more than it has.
    """

    def __init__(self, U: Matrix, weights: list[Fraction], stated: Field) -> None:
        Counter.__init__(self, U, weights)
        self.length, discount = read_forgetting(stated)
        self.discount = discount if discount < 1 else 1  # ints multiply faster
        self.size = len(weights) + 1
        self.start = (len(weights),) if self.length else (*self.start, 1)

    def playable(self, memory: Memory, played: int) -> list[int]:
        if not self.length:
            return self.best_replies(memory)
        shares: list[Fraction | int] = [0] * self.size
        for age, opposing in enumerate(memory):
            shares[opposing] += self.discount**age
        return self.best_replies(shares)

    def after(self, memory: Memory, own: int, opposing: int) -> Memory:
        if self.length:
            return (opposing, *memory)[: self.length]
        return counted(tuple(self.discount * share for share in memory), opposing)


class Dirichlet(Counter):
    """Its choice after any counts is shown by options, which many counts may share."""

    opens = False

    def __init__(self, witnesses: Witnesses, options: Field, choices: Field) -> None:
        self.start, self.choices = (0,) * len(witnesses.decision.U[0]), dict[Memory, list[int]]()
        listed = options.items()
        for choice in choices.each():
            seen, number = choice.items(2)
            counts = tuple(count.count() for count in seen.items(len(self.start)))
            earned = witnesses.decision.table.times(counts)
            self.choices[counts] = witnesses.playable(listed[number.index(len(listed))], earned)

    def playable(self, memory: Memory, played: int) -> list[int]:
        require(memory in self.choices, "a learner's choice at some counts is not shown")
        return self.choices[memory]


class General(Player):
    """It keeps the opposing moves, and decides under its assessment for them."""

    opens = False

    def __init__(self, U: Matrix, stated: Field, evidence: Field) -> None:
        listed, stated = stated.split("assessments")
        behaviour, assessments = read_behaviour(stated), listed.items()
        self.choices: dict[Memory, list[int]] = {}
        for assessment, proof in zip(assessments, evidence.items(len(assessments))):
            after, beliefs = assessment.fields("after", "beliefs")
            seen = tuple(move.index(len(U[0])) for move in after.items())
            after.require(seen not in self.choices, "these moves have two assessments")
            options, proof = proof.split("options")
            decision = Decision(U, beliefs)
            witnesses = Witnesses(decision, behaviour, proof)
            self.choices[seen] = witnesses.playable(options, decision.nothing)

    def playable(self, memory: Memory, played: int) -> list[int]:
        require(memory in self.choices, "some opposing moves have no assessment")
        return self.choices[memory]

    def after(self, memory: Memory, own: int, opposing: int) -> Memory:
        return (*memory, opposing)


class Matcher(Player):
    """It keeps its regrets, in integer units."""

    reads_own = True

    def __init__(self, U: Matrix, stated: Field) -> None:
        rule, plus = stated.fields("rule", "plus")
        rule.choice("regret")
        self.U, self.plus, self.start = Table(U).rows, plus.boolean(), (0,) * len(U)

    def playable(self, memory: Memory, played: int) -> list[int]:
        return [a for a, regret in enumerate(memory) if regret > 0] or list(range(len(memory)))

    def after(self, memory: Memory, own: int, opposing: int) -> Memory:
        regrets = [r + row[opposing] - self.U[own][opposing] for r, row in zip(memory, self.U)]
        return tuple([max(r, 0) for r in regrets] if self.plus else regrets)


class Scripted(Player):
    def __init__(self, U: Matrix, stated: Field) -> None:
        self.script = Script(U, stated, Field({"strategies": [], "beliefs": []}, stated.place))

    def playable(self, memory: Memory, played: int) -> list[int]:
        return [self.script.at(played)[0]]

    def after(self, memory: Memory, own: int, opposing: int) -> Memory:
        return memory


def read_player(U: Matrix, stated: Field, evidence: Field) -> Player:
    if stated.has("assessments"):
        return General(U, stated, evidence)
    if stated.has("beta"):
        return _dirichlet(U, stated, evidence)
    evidence.require(evidence.value is None, "expected null")
    if stated.has("script"):
        return Scripted(U, stated)
    if stated.has("plus"):
        return Matcher(U, stated)
    opening, opens, weights, rest = read_opening(U, stated)
    player = Forgetter(U, weights, rest) if rest.value else Counter(U, weights)
    player.opening, player.opens = opening, opens
    return player


def _dirichlet(U: Matrix, stated: Field, evidence: Field) -> Player:
    beta, stated = stated.split("beta")
    prior, stated = stated.split("prior")
    behaviour = read_behaviour(stated)
    beta.require(beta.rational() > 0, "the strength is not positive")
    decision = Decision(U, prior, beta.rational())
    if evidence.value is not None:
        options, evidence = evidence.split("options")
        choices, evidence = evidence.split("choices")
        return Dirichlet(Witnesses(decision, behaviour, evidence), options, choices)
    evidence.require(decision.prior.size == 1, "a set of beliefs needs options")
    belief = decision.prior.member(Field(["1"], prior.place))
    # A best reply to a strictly positive belief is admissible.
    evidence.require(min(belief) > 0 or not behaviour[1], "admissibility needs options")
    player = Counter(U, [decision.beta * mass for mass in belief])
    player.opens = False
    return player
