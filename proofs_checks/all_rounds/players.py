"""Each rule's definition, on unknown counts. See docs/certificates/rules.md."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import lcm
from operator import ge
from typing import TypeAlias

from proofs_checks.learning.rules.computed import read_forgetting, read_opening
from proofs_checks.reading import Field, Matrix, require
from proofs_checks.theorems.formulas import Formula, at_most, both, either, equal, every, less
from proofs_checks.theorems.polynomials import ONE, ZERO, Polynomial, constant, total, unknown
from proofs_checks.theorems.terms import Vector

Memory: TypeAlias = tuple[int, ...]
Branches: TypeAlias = list[tuple[Formula, Vector]]  # where the formula holds, these values follow

MAX_CLIPPED = 8  # moves of regret matching plus: each may double the branches of a step


def combination(weights: Sequence[Fraction | int], values: Vector) -> Polynomial:
    pairs = zip(weights, values, strict=True)
    return Polynomial((m, w * c) for w, value in pairs if w for m, c in value.terms.items())


class Player:
    """Its state is a `memory`, which is finite, and `values`, which begin as `start`."""

    opening: int | None = None
    opens = True  # whether it chooses round 1 unseen, in either order
    exact = True  # if not, `playable` may allow more moves than the rule does
    integers = True  # whether the values are
    start: Sequence[Fraction] = ()
    witnesses: Sequence[str] = ()  # real unknowns: a move is playable if some values allow it

    def __init__(self, U: Matrix) -> None:
        self.U = U

    def playable(self, memory: Memory, values: Vector, seen: Vector) -> list[Formula]:
        """A condition for each move. `seen` counts the opposing moves."""
        raise NotImplementedError

    def after(self, memory: Memory, values: Vector, own: int, j: int) -> tuple[Memory, Branches]:
        return memory, [(both(), values)]

    def best_replies(self, weights: Vector) -> list[Formula]:
        scores = [combination(row, weights) for row in self.U]
        return [every(at_most(s, own) for s in scores if s is not own) for own in scores]


class Fictitious(Player):
    """With a memory it keeps the latest moves, and with a discount alone the discounted counts."""

    def __init__(self, U: Matrix, stated: Field) -> None:
        super().__init__(U)
        self.opening, self.opens, self.weights, stated = read_opening(U, stated)
        self.length, self.discount = read_forgetting(stated)
        if self.discount < 1 and not self.length:
            self.start, self.integers = self.weights, False

    def playable(self, memory: Memory, values: Vector, seen: Vector) -> list[Formula]:
        if not self.length:
            return self.best_replies(
                values or [n + constant(w) for n, w in zip(seen, self.weights)]
            )
        kept = self.discount ** len(memory) * (len(memory) < self.length)
        counts = [kept * weight for weight in self.weights]
        for age, j in enumerate(memory):
            counts[j] += self.discount**age
        return self.best_replies(list(map(constant, counts)))

    def after(self, memory: Memory, values: Vector, own: int, j: int) -> tuple[Memory, Branches]:
        d = constant(self.discount)
        later = [d * x + constant(int(k == j)) for k, x in enumerate(values)]
        return (j, *memory)[: self.length], [(both(), later)]


class Dirichlet(Player):
    """Under either behaviour, a playable move is a best reply to some belief."""

    opens = False

    def __init__(self, U: Matrix, stated: Field, name: str) -> None:
        from proofs_checks.beliefs.credal import CredalSet
        from proofs_checks.learning.witnesses import read_behaviour

        super().__init__(U)
        beta, stated = stated.split("beta")
        prior, stated = stated.split("prior")
        admissible, self.beta, n = read_behaviour(stated)[1], beta.rational(), len(U[0])
        beta.require(self.beta > 0, "the strength is not positive")
        beliefs = CredalSet(prior, n)
        if beliefs.constraints.rows:  # without a belief there is no history, and anything holds
            from proofs_checks.beliefs.emptiness import require_member

            require_member(beliefs, prior)
        points = beliefs.points or [[Fraction(j == k) for j in range(n)] for k in range(n)]
        self.witnesses = [f"{name}_weight_{k}" for k in range(len(points)) if len(points) > 1]
        w = list(map(unknown, self.witnesses)) or [ONE]
        limits = [*w, *(combination(row, w) for row in beliefs.constraints.rows)]
        self.believed = both(equal(total(w), ONE), *(at_most(ZERO, x) for x in limits))
        self.belief = [combination(shares, w) for shares in zip(*points)]
        self.exact = len(points) == 1 and (not admissible or min(points[0]) > 0)
        self.dominated = [
            admissible and any(rival != row and all(map(ge, rival, row)) for rival in U)
            for row in U
        ]

    def playable(self, memory: Memory, values: Vector, seen: Vector) -> list[Formula]:
        best = self.best_replies([constant(self.beta) * x + n for x, n in zip(self.belief, seen)])
        return [either() if no else both(self.believed, f) for no, f in zip(self.dominated, best)]


class Matcher(Player):
    """The values are the regrets, times the common denominator of the payoffs."""

    def __init__(self, U: Matrix, stated: Field) -> None:
        scale = lcm(*(u.denominator for row in U for u in row))
        super().__init__([[scale * u for u in row] for row in U])
        rule, plus = stated.fields("rule", "plus")
        rule.choice("regret")
        self.plus, self.start = plus.boolean(), [Fraction(0)] * len(U)
        require(not self.plus or len(U) <= MAX_CLIPPED, "too large to check: too many regrets")

    def playable(self, memory: Memory, values: Vector, seen: Vector) -> list[Formula]:
        none = every(at_most(regret, ZERO) for regret in values)
        return [either(less(ZERO, regret), none) for regret in values]

    def after(self, memory: Memory, values: Vector, own: int, j: int) -> tuple[Memory, Branches]:
        ways = []
        for regret, row in zip(values, self.U):
            later = regret + constant(gain := row[j] - self.U[own][j])
            clipped = [(at_most(ZERO, later), later), (less(later, ZERO), ZERO)]
            ways.append(clipped if self.plus and gain < 0 else [(both(), later)])
        return memory, [(every(f for f, _ in way), [x for _, x in way]) for way in product(*ways)]


class Scripted(Player):
    """The memory is the place in the script, or empty at its beginning."""

    def __init__(self, U: Matrix, stated: Field) -> None:
        from proofs_checks.learning.rules.script import Script

        super().__init__(U)
        self.script = Script(U, stated, Field({"strategies": [], "beliefs": []}, stated.place))
        stated.require(self.script.repeat, "the script ends")

    def playable(self, memory: Memory, values: Vector, seen: Vector) -> list[Formula]:
        due, _ = self.script.at(sum(memory))
        return [both() if a == due else either() for a in range(len(self.U))]

    def after(self, memory: Memory, values: Vector, own: int, j: int) -> tuple[Memory, Branches]:
        place = (sum(memory) + 1) % self.script.ends[-1]
        return (place,) if place else (), [(both(), values)]


def read_player(U: Matrix, stated: Field, name: str) -> Player:
    if stated.has("beta"):
        return Dirichlet(U, stated, name)
    if stated.has("script"):
        return Scripted(U, stated)
    return Matcher(U, stated) if stated.has("plus") else Fictitious(U, stated)
