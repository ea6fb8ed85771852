"""Linear reasoning about the checker's formulas: proofs, cases and least values."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.lp.simplex.dense import maximize
from exactgame.numbers import numeral, scaled
from exactgame.prover.identities.finder import find_identity
from exactgame.prover.theorems import Syntax
from proofs_checks.theorems.case_splits import Case, conjuncts
from proofs_checks.theorems.formulas import All, Formula, Sign, Some
from proofs_checks.theorems.polynomials import Monomial, Polynomial


class Direction(tuple[tuple[Monomial, Fraction], ...]):
    """The terms of a polynomial but the constant, scaled to a first coefficient of 1 or -1."""

    @cached_property
    def _hash(self) -> int:
        """A fraction's own hash takes a modular inverse, each time."""
        return hash(tuple([(monomial, *c.as_integer_ratio()) for monomial, c in self]))

    def __hash__(self) -> int:
        return self._hash


def parted(p: Polynomial) -> tuple[Direction, Fraction, Fraction]:
    """The direction d, the positive s and the c for which p = s d + c."""
    terms = sorted(term for term in p.terms.items() if term[0])
    size = abs(terms[0][1]) if terms else Fraction(1)
    if size != 1:
        terms = [(monomial, value / size) for monomial, value in terms]
    return Direction(terms), size, p.terms.get((), Fraction(0))


def signs_in(formula: Formula) -> Iterator[Sign]:
    if isinstance(formula, Sign):
        yield formula
    elif isinstance(formula, All | Some):
        for part in formula.parts:
            yield from signs_in(part)


def as_term(p: Polynomial) -> Syntax:
    return ["+", *(["*", numeral(c), *monomial] for monomial, c in p.terms.items())]


class Reasoner:
    """It counts its work, so that a search gives up at the same place on any machine."""

    def __init__(self) -> None:
        self._work = 0

    def spend(self, work: int) -> None:
        self._work += work
        checkpoint("inequalities", self._work)
        if self._work > limits.INVARIANT_WORK:
            raise Undecided.because("the search for an invariant reached its limit")

    def proof(self, case: Case) -> list[Syntax] | None:
        """Steps that close the case. For linear hypotheses, None means that reals meet them."""
        found = self._closed(list(case.hypotheses), frozenset())
        signs = (sign for fact in case.hypotheses for sign in signs_in(fact))
        if found is None and any(len(m) > 1 for sign in signs for m in sign.polynomial.terms):
            from exactgame.prover.decide import refute

            return refute(case, duality=False)
        return found

    def cases(self, facts: Sequence[Formula]) -> Iterator[list[Sign]]:
        """Satisfiable conjunctions whose union is where the facts hold."""
        signs = [fact for fact in facts if isinstance(fact, Sign)]
        splits = [fact for fact in facts if isinstance(fact, Some)]
        if any(not split.parts for split in splits) or self._identity(signs):
            return
        if not splits:
            yield signs
            return
        for part in splits[0].parts:
            yield from self.cases([*signs, *splits[1:], *conjuncts(part)])

    def _closed(self, facts: list[Formula], used: frozenset[int]) -> list[Syntax] | None:
        splits = {h: f.parts for h, f in enumerate(facts) if isinstance(f, Some) and h not in used}
        h = min(splits, key=lambda h: len(splits[h]), default=None)
        if (h is None or splits[h]) and (identity := self._identity(facts)):
            return [identity]
        if h is None:
            return None
        proofs = []
        for part in splits[h]:
            if (proof := self._closed(facts + conjuncts(part), used | {h})) is None:
                return None
            proofs.append(proof)
        return [["cases", h, proofs]]

    def _identity(self, facts: Sequence[Formula]) -> Syntax | None:
        signs = {h: fact for h, fact in enumerate(facts) if isinstance(fact, Sign)}
        if not signs:
            return None
        # Most often the newest hypothesis contradicts one on the same unknowns.
        unknowns = signs[max(signs)].polynomial.terms.keys() | {()}
        alike = {h: s for h, s in signs.items() if s.polynomial.terms.keys() | {()} == unknowns}
        self.spend(len(alike))
        if 1 < len(alike) < len(signs) and (identity := find_identity(alike, degree=1)):
            return identity
        self.spend(len(signs))
        return find_identity(signs, degree=1)


class Polyhedron:
    """The closure of a satisfiable conjunction of linear signs."""

    def __init__(self, signs: Sequence[Sign], reasoner: Reasoner) -> None:
        self._reasoner, self._bounds = reasoner, dict[Direction, Fraction]()
        for sign in signs:
            for p in [sign.polynomial] + [-sign.polynomial] * (sign.relation == "="):
                direction, size, c = parted(p)
                self._bounds[direction] = max(-c / size, self._bounds.get(direction, -c / size))
        self._unknowns = sorted({m for direction in self._bounds for m, _ in direction})
        rows = [scaled([*self._dense(d), bound])[0] for d, bound in self._bounds.items()]
        self._columns = [list(column) for column in zip(*rows)]

    def _dense(self, direction: Direction) -> list[Fraction]:
        terms = dict(direction)
        return [terms.get(monomial, Fraction(0)) for monomial in self._unknowns]

    def least(self, p: Polynomial, enough: Fraction | None) -> Fraction | None:
        """The least value, or any lower bound that is `enough`. None if there is no bound."""
        direction, size, c = parted(p)
        if not direction:
            return c
        known = self._bounds.get(direction)
        if enough is not None and known is not None and size * known + c >= enough:
            return size * known + c
        if any(monomial not in self._unknowns for monomial, _ in direction):
            return None
        self._reasoner.spend(len(self._bounds))
        target, scale = scaled(self._dense(direction))
        *sides, bounds = self._columns
        dual = maximize(bounds, sides, target, len(sides))
        if isinstance(dual, str):
            return None
        return size * Fraction(dual.value, dual.denominator * scale) + c
