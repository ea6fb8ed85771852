"""Writing a proof step by step. Nothing here is trusted: the checker reads what results."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from exactgame.errors import InputError, Undecided
from exactgame.prover.search.expansion import Expansion
from exactgame.prover.search.searching import Guidance, Outcome, Search, hasty_proof
from exactgame.prover.sizes import require_small
from exactgame.prover.theorems import (
    Effort,
    Hint,
    Lemma,
    OpenCase,
    Script,
    Split,
    Square,
    Syntax,
    Witness,
)
from exactgame.prover.trees import Branch, Fact, Tree, Workspace, assumed, cases
from proofs_checks.reading import Field
from proofs_checks.theorems.formulas import Condition, Exists, ForAll, Some, negation
from proofs_checks.theorems.terms import term


class Unproved(Undecided):
    """A lemma that a script states was not proved."""


class Goal:
    """To show that `facts` contradict each other. Each step returns the facts that it adds.

    Whatever a script leaves open, the search finishes.

    >>> from exactgame.prover.decide import decide
    >>> from exactgame.prover.theorems import Theorem
    >>> def take_the_larger(goal):
    ...     larger, _ = goal.let(["max", "x", "y"])
    ...     goal.apply(goal.the(ForAll), [larger])
    >>> bounded = ["exists", ["z"], ["and", ["<=", "x", "z"], ["<=", "y", "z"]]]
    >>> type(decide(Theorem(("x", "y"), bounded), [Script(take_the_larger)])).__name__
    'Proof'
    """

    def __init__(
        self,
        workspace: Workspace,
        facts: Sequence[Fact],
        *,
        duality: bool = True,
        effort: Effort = "full",
    ) -> None:
        self.facts = list(facts)
        self.added = list(facts)  # by the case or the lemma that this goal is for
        self._workspace, self._duality = workspace, duality
        self._guidance = Guidance(effort=effort)
        self._assumptions = frozenset[Fact]().union(*(fact.needs.assumptions for fact in facts))
        self._split: tuple[Fact, list[Goal]] | None = None
        self._outcome: Outcome | None = None
        self._unproved: list[str] = []

    def every(self, kind: type, among: Sequence[Fact] | None = None) -> list[Fact]:
        """The facts whose formula is of this kind, such as `Exists`, in order."""
        return [f for f in (self.facts if among is None else among) if isinstance(f.formula, kind)]

    def the(self, kind: type, among: Sequence[Fact] | None = None) -> Fact:
        found = self.every(kind, among)
        if len(found) != 1:
            raise InputError.at("script", f"{len(found)} facts are of the kind {kind.__name__}")
        return found[0]

    def unfold(self, condition: Fact, form: str = "definition") -> list[Fact]:
        """Replace a condition by its "definition", or by its form under "duality"."""
        self._require(condition, Condition)
        if not self._duality and _theorems_behind(condition, form):
            raise InputError.at("script", "this proof must not use duality")
        return self._gain(self._workspace.unfold(condition, form), condition)

    def obtain(self, existential: Fact, stem: str = "w") -> tuple[list[str], list[Fact]]:
        """Name the numbers that exist. The names are new, and begin with the stem."""
        self._require(existential, Exists)
        names, facts = self._workspace.obtain(existential, stem)
        return names, self._gain(facts, existential)

    def apply(self, universal: Fact, terms: Sequence[Syntax]) -> list[Fact]:
        self._require(universal, ForAll)
        return self._gain(self._workspace.apply(universal, self._visible(terms)))

    def let(self, definition: Syntax, stem: str = "t") -> tuple[str, list[Fact]]:
        name, facts = self._workspace.let(self._visible(definition), stem)
        return name, self._gain(facts)

    def have(self, lemma: Syntax, *hints: Hint, using: Sequence[Fact] | None = None) -> list[Fact]:
        """Prove a lemma, from all facts or from those given. Raises `Unproved` if that fails."""
        denied = assumed(negation(self._workspace.read(self._visible(lemma))))
        inner = self._inner(denied, using)
        inner.follow(hints)
        found = inner.outcome()
        if isinstance(found, dict):
            raise Unproved.because("a lemma does not follow from its hypotheses")
        if isinstance(found, OpenCase):
            raise Unproved.because(f"a lemma stayed open where {found.case}")
        return self._gain(self._workspace.have(lemma, Branch(denied, found)))

    def cases(self, disjunction: Fact) -> list["Goal"]:
        """A goal for each part, with its facts as `added`. They replace this goal."""
        self._require(disjunction, Some)
        assert isinstance(disjunction.formula, Some)
        self._gain([], disjunction)
        self._split = disjunction, [self._inner(assumed(p)) for p in disjunction.formula.parts]
        return self._split[1]

    def split(self, statement: Syntax) -> tuple["Goal", "Goal"]:
        """The goals in which the statement holds, and in which it fails."""
        [middle] = self._gain([self._workspace.split(self._visible(statement))])
        fails, holds = self.cases(middle)
        return holds, fails

    def finish(self, *hints: Hint, using: Sequence[Fact] | None = None) -> bool:
        """Search now, with all facts or those given. If that fails, the goal stays open."""
        inner = self._inner([], using)
        inner.follow(hints)
        if isinstance(found := inner.outcome(), dict | OpenCase):
            return False
        self._outcome = found
        return True

    def follow(self, hints: Sequence[Hint]) -> None:
        """Take the hints in order, though witnesses and squares serve all of them."""
        witnesses = [self._visible(h.terms) for h in hints if isinstance(h, Witness)]
        roots = [self._visible(h.root) for h in hints if isinstance(h, Square)]
        squares = [term(Field(root, "hint"), self._workspace.scope) for root in roots]
        self._guidance = replace(
            self._guidance,
            witnesses=[*self._guidance.witnesses, *witnesses],
            squares=[*self._guidance.squares, *squares],
        )
        for place, hint in enumerate(hints):
            if self._outcome is not None:
                return
            if self._split is not None:
                for goal in self._split[1]:
                    goal.follow([h for h in hints[place:] if not isinstance(h, Witness | Square)])
                return
            try:
                if isinstance(hint, Lemma):
                    self.have(hint.formula, *hint.hints)
                elif isinstance(hint, Split):
                    self._gain([self._workspace.split(self._visible(hint.formula))])
                elif isinstance(hint, Script):
                    hint.steps(self)
            except Unproved as stop:  # a wrong hint must not hide a counterexample
                self._unproved.append(stop.reason)

    def outcome(self) -> Outcome:
        """A proof, else a point at which the facts seem to hold, else the case that stayed open."""
        if self._outcome is not None:
            return self._outcome
        found = self._search() if self._split is None else self._by_cases(*self._split)
        if isinstance(found, OpenCase) and self._unproved:
            return replace(found, advice=f"{self._unproved[0]}; {found.advice}")
        return found

    def _by_cases(self, disjunction: Fact, goals: list["Goal"]) -> Outcome:
        branches, stuck = [], None
        for goal in goals:
            found = goal.outcome()
            if isinstance(found, dict):
                return found
            if isinstance(found, OpenCase):
                stuck = stuck or found
            elif (branch := Branch(goal.added, found)).idle:
                return found
            else:
                branches.append(branch)
        return stuck or cases(disjunction, branches)

    def _search(self) -> Outcome:
        expand = partial(Expansion, self._workspace, self.facts, root=self._assumptions)
        dual = "both" if self._guidance.witnesses else "existential"
        search = Search(expand(dual if self._duality else "definition"), self._guidance)
        found = search.run()
        if isinstance(found, dict):
            return search.simplest_point()
        if not isinstance(found, OpenCase) and uses_duality(found):
            return hasty_proof(expand("definition"), self._guidance) or found
        return found

    def _inner(self, added: list[Fact], using: Sequence[Fact] | None = None) -> "Goal":
        for fact in using or ():
            self._require(fact, object)
        outer = self.facts if using is None else using
        inner = Goal(self._workspace, [*outer, *added], duality=self._duality)
        inner.added, inner._guidance = added, self._guidance
        inner._assumptions = self._assumptions.union(added)
        return inner

    def _gain(self, facts: list[Fact], spent: Fact | None = None) -> list[Fact]:
        if self._split is not None:
            raise InputError.at("script", "this goal was split", "go on in one of its cases")
        self.facts = [fact for fact in self.facts if fact is not spent] + facts
        return list(facts)  # the step keeps its own list, whatever a script does with this one

    def _require(self, fact: Fact, kind: type) -> None:
        if not isinstance(fact, Fact) or not fact.needs.assumptions <= self._assumptions:
            raise InputError.at("script", "expected a fact of this goal")
        if not isinstance(fact.formula, kind):
            raise InputError.at("script", f"expected a fact of the kind {kind.__name__}")

    def _visible(self, syntax: Syntax) -> Syntax:
        require_small([syntax])
        if not self._workspace.naming(syntax).assumptions <= self._assumptions:
            raise InputError.at("script", "a name belongs to another case")
        return syntax


def uses_duality(tree: Tree) -> bool:
    return any(s.rule == "unfold" and _theorems_behind(*s.arguments) for s in tree.needs.steps)


def _theorems_behind(condition: object, form: object) -> set[str]:
    assert isinstance(condition, Fact) and isinstance(condition.formula, Condition)
    return condition.formula.theorems_behind(str(form))
