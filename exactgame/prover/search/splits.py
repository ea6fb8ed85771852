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
_SAMPLE, _HOPELESS = 2_000, 20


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

    def proof(self) -> Tree:
        root = self.expansion.root
        return with_lemmas(
            self._tree(root, frozenset(), Fraction(1)), self.expansion.workspace, root
        )

    def _branch(
        self, part: list[Fact], outer: frozenset[Fact], settled: frozenset[Fact], share: Fraction
    ) -> Branch:
        assumptions = outer.union(part)
        for fact in part:
            for tree in self._closed.get(fact, ()):
                if tree.needs.assumptions <= assumptions:
                    return Branch(part, tree)
        tree = self._tree(assumptions, settled, share)
        if not (branch := Branch(part, tree)).idle:
            for fact in tree.needs.assumptions - self.expansion.root:
                self._closed.setdefault(fact, []).append(tree)
        return branch

    def _tree(
        self, assumptions: frozenset[Fact], settled: frozenset[Fact], share: Fraction
    ) -> Tree:
        self.visited += 1
        checkpoint("cases", self.visited)
        facts = [f for f in self.expansion.holding(assumptions) if f not in settled]
        present = set(facts)
        for used, known in self.known:
            if used <= present:
                return known
        signs = list(signs_of(facts))
        if self.abstraction.satisfiable(signs, self.steps) is False:
            return self._leaf(signs)
        hopeless = self.visited > max(_SAMPLE, self.finished * _HOPELESS * self.most)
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
        (disjunction, unclosed), branches = self._narrowest(relevant or pending, signs), []
        for part, is_open in zip(self.expansion.branches[disjunction], unclosed):
            before, each = self.finished, share / sum(unclosed) if is_open else Fraction(0)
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
        self, disjunctions: Sequence[Fact], signs: Sequence[Fact]
    ) -> tuple[Fact, list[bool]]:
        """The one with the fewest parts that the signs leave open, and which those are."""
        if len(disjunctions) == 1:
            return disjunctions[0], [True] * len(self.expansion.branches[disjunctions[0]])
        unclosed = {}
        for disjunction in reversed(disjunctions):  # the conclusion comes last, and matters most
            unclosed[disjunction] = [
                self.abstraction.satisfiable([*signs, *signs_of(part)], self.steps) is not False
                for part in self.expansion.branches[disjunction]
            ]
            if sum(unclosed[disjunction]) <= 1:  # that is no real split
                break
        return min(unclosed.items(), key=lambda pair: _cost(*pair))


def _cost(disjunction: Fact, unclosed: list[bool]) -> tuple[bool, int]:
    """Which side of an equation is the larger is asked last: the other splits often settle it."""
    match disjunction.formula:
        case Some((Sign(p, ">"), Sign(q, ">"))) if all(unclosed):
            return not (p + q).terms, 2
    return False, sum(unclosed)
