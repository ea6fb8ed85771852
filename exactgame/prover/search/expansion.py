"""All that the hypotheses unfold into: their witnesses, their conditions and their cases."""

from collections.abc import Iterable, Sequence

from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.limits import PROOF_CASES
from exactgame.prover.search.algebra import as_term, degree, placeholders
from exactgame.prover.trees import Branch, Fact, Workspace, assumed, cases
from proofs_checks.theorems.formulas import (
    All,
    Condition,
    Exists,
    ForAll,
    Formula,
    Sign,
    Some,
    negation,
)
from proofs_checks.theorems.polynomials import Polynomial


class Expansion:
    """Facts in the order found. One holds in a case whose assumptions include those it needs."""

    def __init__(
        self, workspace: Workspace, given: Sequence[Fact], forms: str, root: frozenset[Fact]
    ) -> None:
        """Conditions unfold by `forms`: their "definition", the "existential" one, or "both".

        `root` has all that is assumed here, which may be more than the given facts need.
        """
        self.workspace, self.forms = workspace, forms
        self.root = root
        self.facts: list[Fact] = []
        self.branches: dict[Fact, list[list[Fact]]] = {}
        self.witnesses: dict[Fact, list[str]] = {}
        self._weak: dict[object, list[Fact]] = {}
        self._path: list[list[Fact]] = []  # the branches that are being expanded
        self.add(given)

    def add(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self.facts.append(fact)
            checkpoint("hypotheses", len(self.facts))
            if len(self.facts) > PROOF_CASES:
                raise Undecided.because(f"there are more than {PROOF_CASES:,} hypotheses")
            match fact.formula:
                case Sign(polynomial, ">="):
                    self._pair(fact, polynomial)
                case Some(parts):
                    self.branches[fact] = list(map(assumed, parts))
                    for branch in self.branches[fact]:
                        self._path.append(branch)
                        self.add(branch)
                        self._path.pop()
                case Exists():
                    self.witnesses[fact], body = self.workspace.obtain(fact)
                    self.add(body)
                case Condition() as condition:
                    for form in self._forms(condition):
                        self.add(self.workspace.unfold(fact, form))

    def holding(self, assumptions: frozenset[Fact]) -> list[Fact]:
        return [fact for fact in self.facts if fact.needs.assumptions <= assumptions]

    def _pair(self, fact: Fact, p: Polynomial) -> None:
        """Two opposite inequalities make an equation, which an identity may multiply freely."""
        self._weak.setdefault(frozenset(p.terms.items()), []).append(fact)
        for opposite in self._weak.get(frozenset((-p).terms.items()), []) if degree(p) else ():
            if opposite.needs.assumptions <= self.root.union(fact.needs.assumptions, *self._path):
                workspace, equation = self.workspace, ["=", "0", as_term(p)]
                [differs] = assumed(negation(workspace.read(equation)))
                assert isinstance(differs.formula, Some)
                branches = [
                    Branch(side, workspace.identity([["1", side], ["1", [bound]]]))
                    for side, bound in zip(map(assumed, differs.formula.parts), (opposite, fact))
                ]
                self.add(workspace.have(equation, Branch([differs], cases(differs, branches))))
                return

    def _forms(self, condition: Condition) -> list[str]:
        if self.forms == "definition" and not condition.plain:
            return []
        if self.forms == "definition" or not is_general(condition.definition):
            return ["definition"]
        if self.forms == "both" or is_general(condition.dual):
            return ["definition", "duality"]
        return ["duality"]


def signs_of(facts: Iterable[Fact]) -> dict[Fact, Sign]:
    return {fact: fact.formula for fact in facts if isinstance(fact.formula, Sign)}


def is_general(meaning: Formula) -> bool:
    """Whether using it takes an instance. A condition inside has a choice of its own."""
    match meaning:
        case All(parts) | Some(parts):
            return any(map(is_general, parts))
        case Exists(number, body):
            return is_general(body(placeholders(number, [])))
    return isinstance(meaning, ForAll)
