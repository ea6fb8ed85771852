"""From Z3's word that the abstraction has no model, to a tree of cases."""

from collections.abc import Sequence

from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.limits import PROOF_CASES
from exactgame.prover.search.abstraction import Abstraction
from exactgame.prover.search.expansion import signs_of
from exactgame.prover.search.leaves import identity
from exactgame.prover.trees import Branch, Fact, Identity, Tree, cases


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

    def tree(self, assumptions: frozenset[Fact], settled: frozenset[Fact] = frozenset()) -> Tree:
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
        if self.visited > self.most or self.abstraction.satisfiable(facts, self.steps) is not False:
            raise TooManyCases.because(f"a proof was not found within {self.most:,} cases")
        core = self.abstraction.core()
        pending = [fact for fact in facts if fact in self.expansion.branches]
        # A core may name only the assumption from which a disjunction was inferred.
        local = core - self.expansion.root
        relevant = [f for f in pending if f in core or not local.isdisjoint(f.needs.assumptions)]
        if not (relevant or pending):
            raise Undecided.because("Z3 and exact arithmetic disagree on a case")
        disjunction, branches = self._narrowest(relevant or pending, signs), []
        for part in self.expansion.branches[disjunction]:
            branches.append(
                Branch(part, self.tree(assumptions.union(part), settled | {disjunction}))
            )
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

    def _narrowest(self, disjunctions: Sequence[Fact], signs: Sequence[Fact]) -> Fact:
        """The one with the fewest parts that the signs leave open. One part is no real split."""
        if len(disjunctions) == 1:
            return disjunctions[0]
        widths = {}
        for disjunction in reversed(disjunctions):  # the conclusion comes last, and matters most
            widths[disjunction] = sum(
                self.abstraction.satisfiable([*signs, *signs_of(part)], self.steps) is not False
                for part in self.expansion.branches[disjunction]
            )
            if widths[disjunction] <= 1:
                break
        return min(widths, key=widths.__getitem__)
