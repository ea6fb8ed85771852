"""The search: take a case that the linear abstraction leaves open, and close it or find a point."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import comb
from typing import TYPE_CHECKING

from exactgame.budget import checkpoint
from exactgame.errors import OutOfTime, Undecided
from exactgame.limits import PROOF_CASES
from exactgame.prover.search.algebra import (
    Point,
    as_term,
    degree,
    direction,
    in_words,
    signs_in,
)
from exactgame.prover.search.expansion import Expansion, signs_of
from exactgame.prover.search.instances import Instances, general_among, violated
from exactgame.prover.search.leaves import Signs, identity, if_strict, unsigned
from exactgame.prover.theorems import Effort, OpenCase, Syntax
from exactgame.prover.trees import Branch, Fact, Identity, Tree, assumed
from proofs_checks.theorems.formulas import Sign, negation
from proofs_checks.theorems.polynomials import Polynomial

if TYPE_CHECKING:
    from exactgame.prover.search.abstraction import Abstraction

# Efforts are counts and not seconds, so that a verdict is the same on every machine.
_FEW_STEPS, _MANY_STEPS = 300_000, 20_000_000  # of Z3, for a linear question
_NONLINEAR_STEPS = (100_000, 2_000_000)
_FEW_CASES = 60  # before a long sum is bounded piece by piece
_ROUNDS = {"hasty": 20, "brief": 60, "full": 2_000}  # open cases that are taken up
_PATIENCE = 20  # identities, before longer products are tried in place of splits on strictness
_WEAK_SPLIT = 10  # identities that one such split counts for
_SAMPLES = (3, 6, 30)  # in a case, in all cases, and there as a last resort
_INSTANCES, _NONLINEAR_INSTANCES = 300, 8
_SIGN_SPLITS = 6
_PRODUCTS = 30_000  # of three or more hypotheses
_SHOWN = 6  # signs of an open case

Outcome = Tree | Point | OpenCase


@dataclass(frozen=True)
class Guidance:
    """What hints add to a search, and how hard it tries."""

    witnesses: Sequence[Sequence[Syntax]] = ()
    squares: Sequence[Polynomial] = ()
    effort: Effort = "full"

    @property
    def hasty(self) -> bool:
        return self.effort == "hasty"


class Search:
    """Refutes the facts of an expansion, or finds a point at which Z3 says that they all hold."""

    def __init__(self, expansion: Expansion, guidance: Guidance) -> None:
        self.expansion, self.workspace, self.guidance = expansion, expansion.workspace, guidance
        self.known: list[Identity] = []
        self.point: Point | None = None
        self.real: bool | None = None  # whether Z3 says that some real point meets the facts
        self._vanishes: dict[object, Fact] = {}
        self.instances = Instances(expansion, guidance.witnesses)
        self._asked: set[tuple[object, ...]] = set()
        self._proposals = self._sign_splits = self._weak_splits = 0
        self._patience = _PATIENCE

    @cached_property
    def abstraction(self) -> "Abstraction":
        from exactgame.prover.search.abstraction import Abstraction

        return Abstraction(self.expansion)

    @property
    def at_root(self) -> list[Fact]:
        return self.expansion.holding(self.expansion.root)

    def run(self) -> Outcome:
        self.instances.apply_hints(self.at_root)
        facts = self.at_root
        signs = signs_of(facts)
        simple = not any(fact in self.expansion.branches for fact in facts)
        if self._learn(identity(signs, 1)) or (simple and self._close_cheaply(signs)):
            return self.known[0]
        for done in range(rounds := _ROUNDS[self.guidance.effort]):
            checkpoint("cases", done)
            self.abstraction.update()
            answer = self.abstraction.satisfiable(self.at_root, _FEW_STEPS)
            if answer is None:
                self._bound_sums()
                answer = self.abstraction.satisfiable(self.at_root, _MANY_STEPS)
            if answer is None:
                raise Undecided.because("there are too many cases to choose from")
            if not answer:
                return self._tree()
            facts, learnt = self.abstraction.open_case(), len(self.known)
            if not any(tactic() for tactic in self._tactics(facts)):
                return self._open(facts)
            if self.point is not None:
                return self.point
            self.abstraction.update()
            for each in self.known[learnt:]:
                self.abstraction.exclude(each.facts)
        raise Undecided.because(f"more than {rounds:,} cases each need an identity of their own")

    def _tactics(self, facts: list[Fact]) -> Iterator[Callable[[], bool]]:
        """From cheap to costly. Each says whether it got anywhere."""
        signs, hasty = signs_of(facts), self.guidance.hasty
        linear = all(degree(sign.polynomial) <= 1 for sign in signs.values())
        yield partial(self.instances.apply_hints, facts)
        yield partial(self.instances.apply_opposites, facts)
        yield partial(self._close_at_length, signs)
        yield partial(self._close_cheaply, signs)
        if not hasty:
            yield partial(self.instances.apply_quotients, facts)
        if linear and not hasty:
            yield partial(self._sample, facts, range(_SAMPLES[0]))
        yield partial(self.instances.apply_evident, facts)
        if hasty:
            return
        if not linear:
            yield partial(self._sample, facts, range(1))
            yield partial(self._split_weak, signs, 2, weights=True)
            yield partial(self._sample, facts, range(1, _SAMPLES[0]))
            yield partial(self._split_weak, signs, 2)
        yield partial(self._sample, self.at_root, range(_SAMPLES[1]))
        yield partial(self._solve, _NONLINEAR_STEPS[0])
        if not linear:
            yield partial(self._close, signs, 3)
        if self.guidance.effort == "brief":
            return
        if not linear:
            yield partial(self._split_weak, signs, 3)
            yield partial(self._close, signs, 4)
        yield partial(self._sample, self.at_root, range(*_SAMPLES[1:]))
        if not linear:
            yield partial(self._split_sign, signs)
        yield partial(self._solve, _NONLINEAR_STEPS[1])

    def _first_time(self, *question: object) -> bool:
        new = question not in self._asked
        self._asked.add(question)
        return new

    def _learn(self, summands: list[Syntax] | None) -> bool:
        if summands is not None:
            self.known.append(self.workspace.identity(summands))
        return summands is not None

    def _close_cheaply(self, signs: Signs) -> bool:
        if all(degree(sign.polynomial) <= 1 for sign in signs.values()):
            return False
        # An identity that does without the equations of this case closes other cases too.
        root = self.expansion.root
        shared = {f: s for f, s in signs.items() if s.relation != "=" or f in root or f.needs.steps}
        if len(signs) - len(shared) > 1 and self._close(shared, 2):
            return True
        return self._close(signs, 2)

    def _close_at_length(self, signs: Signs) -> bool:
        """Splits on strictness can go on without end, where one longer product would do."""
        spent = len(self.known) + _WEAK_SPLIT * self._weak_splits
        if not self._weak_splits or spent < self._patience:
            return False
        made = {fact for split in self._vanishes.values() for fact in self._parts(split)}
        stated = {f: sign for f, sign in signs.items() if made.isdisjoint(f.needs.assumptions)}
        if self._close(stated, 3):
            return True
        self._patience = 4 * spent
        return False

    def _parts(self, disjunction: Fact) -> Iterator[Fact]:
        for branch in self.expansion.branches.get(disjunction, ()):
            for fact in branch:
                yield from (fact, *self._parts(fact))

    def _close(self, signs: Signs, factors: int) -> bool:
        return (
            _affordable(signs, factors)
            and self._first_time(factors, *signs)
            and self._learn(identity(signs, factors, self.guidance.squares))
        )

    def _split_weak(self, signs: Signs, factors: int, *, weights: bool = False) -> bool:
        """Split on whether weak inequalities are strict, where that would close the case."""
        settled = {direction(s.polynomial) for s in signs.values() if s.relation != ">="}
        weak = [
            fact
            for fact, sign in signs.items()
            if sign.relation == ">="
            and degree(sign.polynomial)
            and direction(sign.polynomial) not in settled
            and (not weights or len(sign.polynomial.terms) == 1)
        ]
        if not weak or not _affordable(signs, factors):
            return False
        summands = if_strict(signs, weak, factors, self.guidance.squares)
        if summands is None:
            return False
        self._weak_splits += 1
        hoped = {*weak, *(fact for fact, sign in signs.items() if sign.relation == ">")}
        for place, (multiple, used, *root) in enumerate(summands):
            if not root and hoped.issuperset(used):
                strict = [self._positive(signs[f].polynomial) if f in weak else f for f in used]
                self._learn([*summands[:place], [multiple, strict], *summands[place + 1 :]])
        return True

    def _positive(self, p: Polynomial) -> Fact:
        """The assumption p > 0, in a split on the sign of p."""
        key = frozenset(p.terms.items())
        if key not in self._vanishes:
            self._vanishes[key] = self.workspace.split(["=", "0", as_term(p)])
            self.expansion.add([self._vanishes[key]])
        [[differs], _] = self.expansion.branches[self._vanishes[key]]
        [[positive], _] = self.expansion.branches[differs]
        return positive

    def _split_sign(self, signs: Signs) -> bool:
        candidates = unsigned(signs)
        if not 0 < len(candidates) <= 2 * _SIGN_SPLITS - self._sign_splits:
            return False
        if self._sign_splits == _SIGN_SPLITS:
            return False
        self._sign_splits += 1
        self._positive(candidates[0])
        return True

    def _sample(self, facts: list[Fact], seeds: range) -> bool:
        from exactgame.prover.search.points import sampled

        if self.real is False or not self._first_time("sample", seeds, *facts):
            return False
        return any(self._test(sampled(self.abstraction, facts, seed)) for seed in seeds)

    def _solve(self, steps: int) -> bool:
        from exactgame.prover.search.points import solved

        if self.real is False or not self._first_time("solve", steps, len(self.instances.applied)):
            return False
        point, self.real = solved(self.expansion, steps)
        return self._test(point)

    def _test(self, point: Point | None) -> bool:
        """Accept the point, or add an instance of a general hypothesis that rules it out."""
        if point is None:
            return False
        if not general_among(self.expansion.facts):
            self.point = point
            return True
        solver = self.abstraction.solver
        if not self.abstraction.satisfiable(self.at_root, _FEW_STEPS, solver.at(point)):
            return False
        facts = self.abstraction.open_case()
        inside = (sign for fact in facts for sign in signs_in(fact.formula, []))
        linear = all(degree(sign.polynomial) <= 1 for sign in inside)
        most, holds = _INSTANCES if linear else _NONLINEAR_INSTANCES, True
        # The latest come first, since an earlier one may fail only through its own instances.
        for fact, general in reversed(general_among(facts).items()):
            if self._proposals >= most:
                return False
            fails, terms = violated(general, point)
            holds &= fails is False
            if terms is not None and self.instances.apply(fact, terms):
                self._proposals += 1
                return True
        if holds:
            self.point = point
        return holds

    def simplest_point(self) -> Point:
        from exactgame.prover.search.points import simplified

        assert self.point is not None
        if general_among(self.expansion.facts):
            return self.point
        return simplified(self.abstraction, self.point)

    def _tree(self) -> Tree:
        from exactgame.prover.search.splits import Splitter, TooManyCases

        try:
            return Splitter(self.abstraction, self.known, _FEW_STEPS, _FEW_CASES).proof()
        except TooManyCases:
            if self.guidance.hasty:
                raise
            self._bound_sums()
        replaced = self._shorten()
        return Splitter(self.abstraction, self.known, _MANY_STEPS, PROOF_CASES).proof(replaced)

    def _bound_sums(self) -> None:
        from exactgame.prover.search.bounds import piecewise_bounds

        if self.guidance.hasty or not self._first_time("bounds"):
            return
        for lemma, near in piecewise_bounds(self.at_root):
            self._have(lemma, near)
        self.abstraction.update()

    def _shorten(self) -> frozenset[Fact]:
        """The disjunctions that a shorter one replaces. No identity speaks of their parts."""
        from exactgame.prover.search.bounds import shortened

        used = {fact for each in self.known for fact in each.needs.assumptions}
        replaced = set()
        for fact in self.at_root:
            free = fact in self.expansion.branches and used.isdisjoint(self._parts(fact))
            if free and (lemma := shortened(fact)) and self._have(lemma, [fact]):
                replaced.add(fact)
        self.abstraction.update()
        return frozenset(replaced)

    def _have(self, lemma: Syntax, near: list[Fact]) -> bool:
        """Add the lemma, if it follows cheaply from these facts."""
        denied = assumed(negation(self.workspace.read(lemma)))
        root = self.expansion.root.union(denied)
        expansion = Expansion(self.workspace, [*near, *denied], "definition", root)
        if (found := hasty_proof(expansion, Guidance())) is not None:
            self.expansion.add(self.workspace.have(lemma, Branch(denied, found)))
        return found is not None

    def _open(self, facts: list[Fact]) -> OpenCase:
        signs, root = signs_of(facts), self.expansion.root
        taken = [sign for fact, sign in signs.items() if not fact.needs.assumptions <= root]
        shown: list[Sign] = (taken or list(signs.values()))[-_SHOWN:]
        case = " and ".join(dict.fromkeys(map(in_words, shown))) or "the whole statement"
        if general_among(facts):
            advice = "give a witness for the numbers that are to exist"
        elif self.real:
            advice = "the statement seems to fail there, but only irrational points were found"
        elif candidates := unsigned(signs):
            split = in_words(Sign(candidates[0], ">="))
            advice = f"give a lemma, a square that is not negative, or a split such as {split}"
        else:
            advice = "give a lemma, or a square that is not negative"
        return OpenCase(case, advice)


def hasty_proof(expansion: Expansion, guidance: Guidance) -> Tree | None:
    """A proof, if one comes cheaply."""
    try:
        found = Search(expansion, replace(guidance, effort="hasty")).run()
    except OutOfTime:
        raise
    except Undecided:
        return None
    return None if isinstance(found, dict | OpenCase) else found


def _affordable(signs: Signs, factors: int) -> bool:
    return factors <= 2 or comb(len(signs) + factors, factors) <= _PRODUCTS
