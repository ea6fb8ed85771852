"""From Z3's word that the abstraction has no model, to a tree of cases."""

from collections.abc import Sequence
from fractions import Fraction

from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.limits import PROOF_CASES
from exactgame.prover.search.abstraction import Abstraction
from exactgame.prover.search.expansion import signs_of
from exactgame.prover.search.leaves import identity
from exactgame.prover.search.sharing import with_lemmas
from exactgame.prover.trees import Branch, Fact, Identity, Tree, cases
from proofs_checks.theorems.formulas import Sign, Some

# After so many cases, a tree is given up if it is on course for this multiple of the limit.
_SAMPLE, _HOPELESS = 4_000, 3


class TooManyCases(Undecided):
    """The splits outgrew what was allowed for them."""


class Splitter:
    """Splits where the cores say, until a known identity or a linear one closes each case."""

    def __init__(
        self, abstraction: Abstraction, known: Sequence[Identity], steps: int, most: int
    ) -> None:
        self.abstraction, self.expansion = abstraction, abstraction.expansion
        self.known = [(frozenset(each.facts), each) for each in known]
        self.steps, self.most, self.visited = steps, min(most, PROOF_CASES), 0
        self.finished = Fraction(0)  # of the tree, if the open parts of a split are equally hard

        self._closed: dict[Fact, list[Tree]] = {}  # under each assumption that they need

    def proof(self, replaced: frozenset[Fact] = frozenset()) -> Tree:
        """It does not split on the disjunctions that were replaced by shorter ones."""
        root = self.expansion.root
        return with_lemmas(self._tree(root, replaced, Fraction(1)), self.expansion.workspace, root)

    def _branch(
        self, part: list[Fact], outer: frozenset[Fact], settled: frozenset[Fact], share: Fraction
    ) -> Branch:
        self.visited += 1
        checkpoint("cases", self.visited)
        assumptions = outer.union(part)
        if (tree := self._recalled(part, assumptions)) is not None:
            return Branch(part, tree)
        tree = self._tree(assumptions, settled, share)
        if not (branch := Branch(part, tree)).idle:
            for fact in tree.needs.assumptions - self.expansion.root:
                self._closed.setdefault(fact, []).append(tree)
        return branch

    def _recalled(self, part: list[Fact], assumptions: frozenset[Fact]) -> Tree | None:
        trees = (tree for fact in part for tree in self._closed.get(fact, ()))
        return next((tree for tree in trees if tree.needs.assumptions <= assumptions), None)

    def _tree(
        self, assumptions: frozenset[Fact], settled: frozenset[Fact], share: Fraction
    ) -> Tree:
        facts = [f for f in self.expansion.holding(assumptions) if f not in settled]
        present = set(facts)
        for used, known in self.known:
            if used <= present:
                return known
        signs = list(signs_of(facts))
        if self.abstraction.satisfiable(signs, self.steps) is False:
            return self._leaf(signs)
        hopeless = self.visited > _SAMPLE and self.visited > self.finished * _HOPELESS * self.most
        if (
            hopeless
            or self.visited > self.most
            or self.abstraction.satisfiable(facts, self.steps) is not False
        ):
            raise TooManyCases.because(f"a proof was not found within {self.most:,} cases")
        core = self.abstraction.core()
        pending = [fact for fact in facts if fact in self.expansion.branches]
        # A core may name only the assumption from which a disjunction was inferred.
        local = core - self.expansion.root
        relevant = [f for f in pending if f in core or not local.isdisjoint(f.needs.assumptions)]
        if not (relevant or pending):
            raise Undecided.because("Z3 and exact arithmetic disagree on a case")
        disjunction, widths = self._narrowest(relevant or pending, signs, assumptions)
        branches = []
        for part, width in zip(self.expansion.branches[disjunction], widths):
            before, each = self.finished, share * width / max(sum(widths), 1)
            branches.append(self._branch(part, assumptions, settled | {disjunction}, each))
            self.finished = before + each
            if branches[-1].idle:
                break
        return cases(disjunction, branches)

    def _leaf(self, signs: Sequence[Fact]) -> Identity:
        core = self.abstraction.core()
        summands = identity(signs_of(fact for fact in signs if fact in core), 1)
        if summands is None:
            raise Undecided.because("Z3 and exact arithmetic disagree on a case")
        return self.expansion.workspace.identity(summands)

    def _narrowest(
        self, disjunctions: Sequence[Fact], signs: Sequence[Fact], assumptions: frozenset[Fact]
    ) -> tuple[Fact, list[int]]:
        """The one with the fewest open cases, and how many each of its parts has."""
        branches = self.expansion.branches
        if len(disjunctions) == 1:
            return disjunctions[0], [1] * len(branches[disjunctions[0]])
        widths = {}
        for each in reversed(disjunctions):  # the conclusion comes last, and matters most
            widths[each] = [self._width(part, signs, assumptions) for part in branches[each]]
            if sum(widths[each]) <= 1:  # that is no real split
                break
        return min(widths.items(), key=lambda pair: _cost(*pair))

    def _width(self, part: list[Fact], signs: Sequence[Fact], outer: frozenset[Fact]) -> int:
        assumptions, branches = outer.union(part), self.expansion.branches
        if self._recalled(part, assumptions) is not None:
            return 0
        if len(part) == 1 and part[0] in branches:
            return sum(self._width(inner, signs, assumptions) for inner in branches[part[0]])
        return int(self.abstraction.satisfiable([*signs, *signs_of(part)], self.steps) is not False)


def _cost(disjunction: Fact, widths: list[int]) -> tuple[bool, int]:
    """Which side of an equation is the larger is asked last: the other splits often settle it."""
    match disjunction.formula:
        case Some((Sign(p, ">"), Sign(q, ">"))) if all(widths):
            return not (p + q).terms, 2
    return False, sum(widths)
