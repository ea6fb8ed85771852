"""From Z3's word that the abstraction has no model, to a tree of cases."""

from collections.abc import Sequence
from fractions import Fraction

from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.limits import PROOF_CASES
from exactgame.prover.search.abstraction import Abstraction
from exactgame.prover.search.expansion import signs_of
from exactgame.prover.search.leaves import identity
from exactgame.prover.trees import Branch, Fact, Identity, Tree, cases

# After so many cases, a tree is given up if it is on course for this multiple of the limit.
_SAMPLE, _HOPELESS = 500, 20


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

    def tree(
        self,
        assumptions: frozenset[Fact],
        settled: frozenset[Fact] = frozenset(),
        share: Fraction = Fraction(1),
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
            tree = self.tree(assumptions.union(part), settled | {disjunction}, each)
            self.finished = before + each
            branches.append(Branch(part, tree))
            if branches[-1].idle:
                break
        return cases(disjunction, branches)

    def _leaf(self, signs: Sequence[Fact]) -> Identity:
        core = self.abstraction.core()
        summands = identity(signs_of(fact for fact in signs if fact in core), 1)
        if summands is None:
            raise Undecided.because("Z3 and exact arithmetic disagree on a case")
        leaf = self.expansion.workspace.identity(summands)
        self.known.append((frozenset(leaf.facts), leaf))
        return leaf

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
        return min(unclosed.items(), key=lambda pair: sum(pair[1]))
