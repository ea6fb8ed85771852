"""Proofs whose hypotheses are handles, and how a certificate numbers them.

A step is written only if a leaf needs it, so a search may infer freely and keep its proof short.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import TypeAlias

from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.limits import PROOF_CASES
from exactgame.prover.theorems import Syntax
from proofs_checks.reading import Field
from proofs_checks.theorems.case_splits import Case, conjuncts, inferred
from proofs_checks.theorems.formulas import Exists, Formula, either, negation
from proofs_checks.theorems.statements import formula


@dataclass(frozen=True)
class Needs:
    """What something rests on: hypotheses that were given or taken for a case, and steps."""

    assumptions: frozenset["Fact"] = frozenset()
    steps: frozenset["Step"] = frozenset()

    def without(self, local: Iterable["Fact"]) -> "Needs":
        return Needs(self.assumptions.difference(local), self.steps)


def joined(parts: Iterable[Needs]) -> Needs:
    listed = list(parts)
    return Needs(
        frozenset().union(*(part.assumptions for part in listed)),
        frozenset().union(*(part.steps for part in listed)),
    )


class Fact:
    """A hypothesis. It is an assumption, unless it comes with what it needs.

    The disjunction "f fails or f holds" takes no step to infer; `middle` is then f.
    """

    __slots__ = ("formula", "middle", "needs")

    def __init__(self, meaning: Formula, needs: Needs | None = None, middle: Syntax = None) -> None:
        self.formula, self.middle = meaning, middle
        self.needs = Needs(frozenset([self])) if needs is None else needs


def assumed(meaning: Formula) -> list[Fact]:
    return [Fact(part) for part in conjuncts(meaning)]


@dataclass(eq=False)
class Step:
    """A step that adds hypotheses. Its arguments hold a `Fact` or a `Branch` where one is meant."""

    order: int
    rule: str
    arguments: Sequence[object]
    assumptions: frozenset[Fact]
    adds: list[Fact] = field(default_factory=list)


@dataclass(frozen=True)
class Identity:
    """Summands as in a certificate, but with facts for numbers."""

    summands: Sequence[Sequence[Syntax]]
    needs: Needs

    @property
    def facts(self) -> list[Fact]:
        return list(dict.fromkeys(fact for summand in self.summands for fact in summand[1]))


@dataclass(frozen=True)
class Branch:
    """The tree refutes these assumptions."""

    facts: Sequence[Fact]
    tree: "Tree"

    @property
    def needs(self) -> Needs:
        return self.tree.needs.without(self.facts)

    @property
    def idle(self) -> bool:
        """Whether the tree does without them, and so closes the case before the split."""
        return self.tree.needs.assumptions.isdisjoint(self.facts)


@dataclass(frozen=True)
class Cases:
    disjunction: Fact
    branches: Sequence[Branch]
    needs: Needs


Tree: TypeAlias = Identity | Cases


def cases(disjunction: Fact, branches: Sequence[Branch]) -> Tree:
    for branch in branches:
        if branch.idle:
            return branch.tree
    return Cases(disjunction, branches, joined([disjunction.needs, *(b.needs for b in branches)]))


def words(syntax: Syntax) -> Iterator[str]:
    if isinstance(syntax, str):
        yield syntax
    elif isinstance(syntax, list | tuple):
        for part in syntax:
            yield from words(part)


class Workspace:
    """The names and steps of one proof. Each name is new in all its branches, so steps can move."""

    def __init__(self, case: Case) -> None:
        self.scope = dict(case.scope)
        self.given = [Fact(hypothesis) for hypothesis in case.hypotheses]
        self.origins: dict[str, Needs] = {}
        self.witnesses: list[list[str]] = []
        self._order = count()

    def read(self, statement: Syntax) -> Formula:
        return formula(Field(statement, "hint"), self.scope)

    def naming(self, syntax: Syntax) -> Needs:
        """What must come first, for the names in it to stand for something."""
        return joined(self.origins[word] for word in set(words(syntax)) if word in self.origins)

    def unfold(self, condition: Fact, form: str) -> list[Fact]:
        return self._infer("unfold", condition, form, condition.needs)

    def obtain(self, existential: Fact, stem: str = "w") -> tuple[list[str], list[Fact]]:
        assert isinstance(existential.formula, Exists)
        names = self._fresh(stem, existential.formula.count)
        self.witnesses.append(names)
        return names, self._infer("obtain", existential, names, existential.needs, names)

    def apply(self, universal: Fact, terms: Sequence[Syntax]) -> list[Fact]:
        needs = joined([universal.needs, self.naming(terms)])
        return self._infer("apply", universal, list(terms), needs)

    def let(self, definition: Syntax, stem: str = "t") -> tuple[str, list[Fact]]:
        [name] = self._fresh(stem, 1)
        after = inferred(Case(self.scope), "let", [Field([name, definition], "let")])
        needs = self.naming(definition)
        return name, self._record("let", [[name, definition]], needs, after, [name])

    def have(self, lemma: Syntax, proof: Branch) -> list[Fact]:
        needs = joined([proof.needs, self.naming(lemma)])
        after = Case(self.scope).assuming(self.read(lemma))
        return self._record("have", [lemma, proof], needs, after)

    def split(self, statement: Syntax) -> Fact:
        """The disjunction that the statement fails or holds."""
        meaning = self.read(statement)
        return Fact(either(negation(meaning), meaning), self.naming(statement), statement)

    def identity(self, summands: Sequence[Sequence[Syntax]]) -> Identity:
        used = {fact for summand in summands for fact in summand[1]}
        return Identity(summands, joined([self.naming(summands), *(f.needs for f in used)]))

    def _fresh(self, stem: str, number: int) -> list[str]:
        # The double underscore keeps clear of the names that a later hint may bind.
        free = (name for k in count(1) if (name := f"{stem}__{k}") not in self.scope)
        return [next(free) for _ in range(number)]

    def _infer(
        self, rule: str, premise: Fact, given: Syntax, needs: Needs, names: Sequence[str] = ()
    ) -> list[Fact]:
        before = Case(self.scope, (premise.formula,))
        after = inferred(before, rule, [Field(0, rule), Field(given, rule)])
        added = Case(after.scope, after.hypotheses[1:])
        return self._record(rule, [premise, given], needs, added, names)

    def _record(
        self, rule: str, arguments: list[object], needs: Needs, new: Case, names: Sequence[str] = ()
    ) -> list[Fact]:
        step = Step(next(self._order), rule, arguments, needs.assumptions)
        needs = Needs(needs.assumptions, needs.steps | {step})
        step.adds = [Fact(hypothesis, needs) for hypothesis in new.hypotheses]
        for name in names:
            self.scope[name], self.origins[name] = new.scope[name], needs
        return step.adds


def written(tree: Tree, given: Sequence[Fact]) -> list[Syntax]:
    """The proof as a certificate holds it. Each step stands as near the root as it can."""
    visited = count(1)

    def proof(
        branch: Branch, outer: dict[Fact, int], known: int, taken: frozenset[Step]
    ) -> list[Syntax]:
        checkpoint("cases", size := next(visited))
        if size > PROOF_CASES:
            raise Undecided.because(f"the proof has more than {PROOF_CASES:,} cases")
        numbers, steps, node = dict(outer), [], branch.tree

        def add(facts: Sequence[Fact]) -> None:
            nonlocal known  # a shared tree may assume a fact again, which then has two numbers
            numbers.update(zip(facts, count(known)))
            known += len(facts)

        def argument(value: object) -> Syntax:
            if isinstance(value, Branch):
                return proof(value, numbers, known, taken)
            return numbers[value] if isinstance(value, Fact) else value

        add(branch.facts)
        for step in sorted(node.needs.steps - taken, key=lambda step: step.order):
            if step.assumptions <= numbers.keys():
                steps.append([step.rule, *map(argument, step.arguments)])
                taken |= {step}
                add(step.adds)
        if isinstance(node, Identity):
            summands = ([m, [numbers[f] for f in facts], *r] for m, facts, *r in node.summands)
            return [*steps, ["identity", *summands]]
        proofs = [proof(each, numbers, known, taken) for each in node.branches]
        if node.disjunction.middle is not None:
            return [*steps, ["have", node.disjunction.middle, proofs[0]], *proofs[1]]
        return [*steps, ["cases", numbers[node.disjunction], proofs]]

    return proof(Branch(given, tree), {}, 0, frozenset())
