"""What a learning rule must answer, and the list of rules. See docs/certificates/history.md."""

from pkgutil import resolve_name
from typing import Protocol, TypeAlias

from proofs_checks.reading import Field, Matrix

Run: TypeAlias = tuple[int, int, int]  # own move, opposing move, rounds

# For each rule, a key that only its statement has, and its class in rules/.
RULES = {
    "assessments": "general_learner:GeneralLearner",
    "memory": "bounded_memory:BoundedMemory",
    "discount": "discounting:Discounting",
    "plus": "regret_matcher:RegretMatcher",
    "opening": "fictitious_player:FictitiousPlayer",
    "script": "script:Script",
    "beta": "dirichlet_learner:DirichletLearner",
}


class Rule(Protocol):
    """One player, made from its own payoffs U, its statement and its evidence."""

    opens: bool = True  # it chooses its first move before it observes anything, in either order
    blind: bool = False  # it observes nothing
    computed: bool = False  # the checker follows it without evidence

    def require_legal(
        self, runs: list[Run], rounds: int, segments: Field, at_fault: bool, given: int = 0
    ) -> None:
        """Each move in the first `rounds` is playable. If `at_fault`, the next is in dispute.

        The first `given` of these rounds are only observed: their own moves are not judged.
        """

    def playable(self, runs: list[Run], options: Field) -> list[int]:
        """Exactly the moves that are playable after these runs."""


def read_rule(U: Matrix, stated: Field, evidence: Field) -> Rule:
    for key, name in RULES.items():
        if stated.has(key):
            rule: Rule = resolve_name(f"proofs_checks.learning.rules.{name}")(U, stated, evidence)
            return rule
    raise stated.reject(f"expected an object with one of the keys {list(RULES)}")


def total_rounds(runs: list[Run]) -> int:
    return sum(rounds for _, _, rounds in runs)


def first_rounds(runs: list[Run], rounds: int) -> list[Run]:
    for number, (move, opposing, length) in enumerate(runs):
        if rounds <= length:
            return [*runs[:number], (move, opposing, rounds)] if rounds else []
        rounds -= length
    return runs


def later_rounds(runs: list[Run], rounds: int) -> list[Run]:
    """What follows the first rounds."""
    for number, (move, opposing, length) in enumerate(runs):
        if rounds < length:
            return [(move, opposing, length - rounds), *runs[number + 1 :]]
        rounds -= length
    return []
