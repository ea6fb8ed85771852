"""Terms at which to apply a general hypothesis."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from exactgame.errors import Undecided
from exactgame.prover.search.algebra import (
    Point,
    as_term,
    degree,
    direction,
    placeholders,
    signs_in,
    times,
    unknowns,
    value_at,
)
from exactgame.prover.search.expansion import Expansion, signs_of
from exactgame.prover.theorems import Syntax
from exactgame.prover.trees import Fact, Workspace
from proofs_checks.theorems.formulas import ForAll, negation
from proofs_checks.theorems.polynomials import ONE, Polynomial, constant, unknown

_STEPS = 2_000_000
_SHADOWS = 2_000  # polynomials kept while inner unknowns are eliminated


def general_among(facts: Sequence[Fact]) -> dict[Fact, ForAll]:
    return {fact: fact.formula for fact in facts if isinstance(fact.formula, ForAll)}


class Instances:
    """Adds instances to an expansion, each once. Each method says whether it added any."""

    def __init__(self, expansion: Expansion, hinted: Sequence[Sequence[Syntax]]) -> None:
        self.expansion, self.workspace, self.hinted = expansion, expansion.workspace, hinted
        self.applied: set[tuple[Fact, str]] = set()
        self._outlines: dict[Fact, frozenset[object]] = {}
        self._tried: set[tuple[str, Fact]] = set()

    def apply(self, general: Fact, terms: Sequence[Syntax]) -> bool:
        assert isinstance(general.formula, ForAll)
        if len(terms) != general.formula.count or (general, repr(terms)) in self.applied:
            return False
        self.applied.add((general, repr(terms)))
        self.expansion.add(self.workspace.apply(general, terms))
        return True

    def apply_hints(self, facts: list[Fact]) -> bool:
        hinted = self.hinted
        return sum(self.apply(f, list(terms)) for f in general_among(facts) for terms in hinted) > 0

    def apply_opposites(self, facts: list[Fact]) -> bool:
        """At the witnesses of a hypothesis about the same polynomials, such as its own denial."""
        witnesses, before = self.expansion.witnesses, len(self.applied)
        for general in general_among(facts):
            for fact in facts:
                if fact in witnesses and self._outline(fact) == self._outline(general):
                    self.apply(general, witnesses[fact])
        return len(self.applied) > before

    def _outline(self, fact: Fact) -> frozenset[object]:
        if fact not in self._outlines:
            signs = signs_in(fact.formula, [])
            self._outlines[fact] = frozenset(direction(sign.polynomial) for sign in signs)
        return self._outlines[fact]

    def apply_evident(self, facts: list[Fact]) -> bool:
        """Once, for the general hypotheses that no instance gave rise to."""
        named = sorted({x for sign in signs_of(facts).values() for x in unknowns(sign.polynomial)})
        return (
            sum(
                self.apply(fact, terms)
                for fact, general in general_among(facts).items()
                if not _from_instance(fact) and self._first_time("evident", fact)
                for terms in list(_evident(self.workspace, general.count, named))
                if self._in_reach(terms)
            )
            > 0
        )

    def apply_quotients(self, facts: list[Fact]) -> bool:
        before = len(self.applied)
        for fact, general in general_among(facts).items():
            if general.count == 1 and self._first_time("quotients", fact):
                for definition in _quotients(general):
                    name, defining = self.workspace.let(definition)
                    self.expansion.add(defining)
                    self.apply(fact, [name])
        return len(self.applied) > before

    def _in_reach(self, terms: Sequence[Syntax]) -> bool:
        """Whether their names were introduced on the way to this search, or by it."""
        return self.workspace.naming(terms).assumptions <= self.expansion.root.union(
            self.expansion.facts
        )

    def _first_time(self, way: str, fact: Fact) -> bool:
        new = (way, fact) not in self._tried
        self._tried.add((way, fact))
        return new


def _from_instance(fact: Fact) -> bool:
    """Instances inside the proof of a lemma do not count."""
    step = next((step for step in fact.needs.steps if fact in step.adds), None)
    if step is None or not isinstance(premise := step.arguments[0], Fact):
        return False
    return step.rule == "apply" or _from_instance(premise)


def _evident(workspace: Workspace, length: int, given: list[str]) -> Iterator[list[Syntax]]:
    """The vectors that have a name or were obtained, and the unit vectors."""
    for meaning in workspace.scope.values():
        if isinstance(meaning, list) and len(meaning) == length:
            entries = [as_term(entry) for entry in meaning if isinstance(entry, Polynomial)]
            if entries:
                yield entries
    obtained = (names for names in workspace.witnesses if set(names) <= set(given))
    yield from (list(names) for names in obtained if len(names) == length)
    for one in range(length):
        yield ["1" if k == one else "0" for k in range(length)]


def _quotients(general: ForAll) -> Iterator[Syntax]:
    """For a hypothesis about one number u: definitions of -b / a, where a u + b is in it."""
    bound: list[str] = []
    found = {direction(sign.polynomial): sign.polynomial for sign in signs_in(general, bound)}
    for p in found.values() if len(bound) == 1 else ():
        b = Polynomial((m, c) for m, c in p.terms.items() if bound[0] not in m)
        a = _substituted(p - b, bound[0], ONE)
        if degree(a) and all(monomial.count(bound[0]) <= 1 for monomial in p.terms):
            yield ["/", as_term(-b), as_term(a)]


def violated(general: ForAll, point: Point) -> tuple[bool | None, list[Syntax] | None]:
    """Whether Z3 says that the hypothesis fails at the point, and terms at which it does.

    Where the hypothesis is linear, they are roots of its polynomials or lie between two such
    (Ferrante and Rackoff). So there are finitely many, and each serves a whole region of points.
    """
    from exactgame.prover.search.smt import Solver, at_point

    bound: list[str] = []
    body = general.body(placeholders(general.count, bound))
    names = list(bound)
    polynomials = [sign.polynomial for sign in signs_in(body, bound)]
    free = {name for p in polynomials for name in unknowns(p)} - set(bound)
    point = {name: point.get(name, Fraction(0)) for name in free}
    failure = at_point(negation(body), point)
    linear = all(degree(sign.polynomial) <= 1 for sign in signs_in(failure, list(names)))
    solver = Solver(linear=linear, quantified=len(bound) > len(names))
    solver.add(solver.formula(failure, list(names)))
    answer = solver.satisfiable([], _STEPS)
    if not answer:
        return answer, None
    point |= solver.values(names)[0]
    for inner in reversed(bound[len(names) :]):
        polynomials = shadow(polynomials, inner)
    terms: dict[str, Polynomial] = {}
    for name in names:
        choice = _between_roots(polynomials, name, point)
        polynomials = [_substituted(p, name, choice) for p in polynomials]
        terms = {x: _substituted(t, name, choice) for x, t in terms.items()} | {name: choice}
    return True, [as_term(terms[name]) for name in names]


def _root(p: Polynomial, name: str) -> Polynomial | None:
    """If the unknown occurs only with a constant coefficient, the term that makes p vanish."""
    if [monomial for monomial in p.terms if name in monomial] != [(name,)]:
        return None
    return unknown(name) - times(1 / p.terms[name,], p)


def shadow(polynomials: list[Polynomial], name: str) -> list[Polynomial]:
    """Polynomials without the unknown, whose signs fix the order of its roots."""
    distinct = {direction(p): p for p in polynomials}.values()
    roots = [root for p in distinct if (root := _root(p, name)) is not None]
    if len(roots) ** 2 > 2 * _SHADOWS:
        raise Undecided.because("the quantifiers are nested too deeply")
    kept = [p for p in distinct if name not in unknowns(p)]
    return kept + [a - b for a, b in combinations(roots, 2)]


def _between_roots(polynomials: list[Polynomial], name: str, point: Point) -> Polynomial:
    """A term that, at the point, gives each polynomial the sign that the unknown's value does."""
    value = point[name]
    found = [_root(p, name) for p in polynomials if name in unknowns(p)]
    roots = [(value_at(root, point), root) for root in found if root is not None]
    for at, root in roots:
        if at == value:
            return root
    if not roots or len(roots) < len(found):
        return constant(value)
    below = max((r for r in roots if r[0] < value), key=lambda r: r[0], default=None)
    above = min((r for r in roots if r[0] > value), key=lambda r: r[0], default=None)
    if below and above:
        return times(Fraction(1, 2), below[1] + above[1])
    return below[1] + ONE if below else min(roots, key=lambda r: r[0])[1] - ONE


def _substituted(p: Polynomial, name: str, value: Polynomial) -> Polynomial:
    result = Polynomial((m, c) for m, c in p.terms.items() if name not in m)
    for monomial, coefficient in p.terms.items():
        if name in monomial:
            part = Polynomial([(tuple(x for x in monomial if x != name), coefficient)])
            for _ in range(monomial.count(name)):
                part = part * value
            result = result + part
    return result
