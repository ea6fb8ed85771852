"""Rational points at which the hypotheses hold, as small as can be had."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from exactgame.prover.search.abstraction import Abstraction
from exactgame.prover.search.algebra import Point, unknowns
from exactgame.prover.search.expansion import Expansion, signs_of
from exactgame.prover.trees import Fact
from proofs_checks.theorems.polynomials import Monomial

_SMALL = tuple(map(Fraction, ("0", "1", "-1", "2", "1/2", "-2", "3", "1/3", "-1/2")))
_DENOMINATORS = (1, 2, 3, 4, 5, 10, 100, 1_000)
_STEPS = 300_000  # for one linear question
_ROUNDINGS = 12


def names_in(expansion: Expansion) -> list[str]:
    signs = signs_of(expansion.facts).values()
    return sorted({name for sign in signs for name in unknowns(sign.polynomial)})


def sampled(abstraction: Abstraction, facts: Sequence[Fact], seed: int) -> Point | None:
    """Fix unknowns at random until all that remains is linear, and solve that."""
    random = Random(seed)
    dive = _Dive(abstraction, facts)
    with dive:
        while dive.point is not None and (products := dive.products()):
            # Unknowns in many products come first, so that few are left to chance.
            counts = Counter(name for monomial in products for name in monomial)
            name = max(counts, key=lambda x: counts[x] * random.uniform(0.2 if seed else 1, 1))
            if seed % 2:  # or the earliest, since later names are defined by earlier ones
                name = next(x for x in abstraction.expansion.workspace.scope if x in counts)
            values = random.sample(_SMALL, len(_SMALL)) if seed else _SMALL
            if not dive.fix(name, [*values, *_near(dive.point[name])]):
                return None
        return dive.point


def simplified(abstraction: Abstraction, point: Point) -> Point:
    """One unknown after another takes the simplest value with which the hypotheses still hold."""
    expansion = abstraction.expansion
    dive = _Dive(abstraction, expansion.holding(expansion.root))
    with dive:
        while dive.point is not None and (products := dive.products()):
            [(name, _)] = Counter(x for monomial in products for x in monomial).most_common(1)
            if not dive.fix(name, [point.get(name, Fraction(0))]):
                return point
        for name in dive.names:
            if dive.point is not None and name not in dive.fixed:
                dive.fix(name, [*_SMALL, *_near(dive.point[name])])
        return point if dive.point is None else dive.point


def solved(expansion: Expansion, steps: int) -> tuple[Point | None, bool | None]:
    """A point by Z3's non-linear solver, and whether Z3 says that there is a real one."""
    exact, names = Abstraction(expansion, linear=False), names_in(expansion)
    solver = exact.solver
    for fact in expansion.holding(expansion.root):
        solver.add(exact.flags[fact])
    if not (answer := solver.satisfiable([], steps)):
        return None, answer
    point, irrational = solver.values(names)
    fixed: set[str] = set()
    for _ in range(_ROUNDINGS):
        ugly = irrational or [x for x in names if point[x].denominator > _DENOMINATORS[-1]]
        if not (ugly := [name for name in ugly if name not in fixed]):
            break
        fixed.add(name := ugly[0])
        for value in dict.fromkeys([*_near(point[name]), *_SMALL]):
            if solver.satisfiable([solver.equals(name, value)], steps // 10):
                found = solver.values(names)
                if len(found[1]) < max(len(irrational), 1):
                    solver.add(solver.equals(name, value))
                    point, irrational = found
                    break
    return None if irrational else point, True


def _near(value: Fraction) -> Iterator[Fraction]:
    for denominator in _DENOMINATORS:
        yield Fraction(round(value * denominator), denominator)
    yield value


class _Dive:
    """Unknowns fixed one by one. Fixing x at c ties each monomial x m to c m, which is linear."""

    def __init__(self, abstraction: Abstraction, facts: Sequence[Fact]) -> None:
        self.abstraction, self.solver, self.facts = abstraction, abstraction.solver, facts
        self.names = names_in(abstraction.expansion)
        self.fixed: set[str] = set()
        self.point: Point | None = None
        signs = signs_of(abstraction.expansion.facts).values()
        self.monomials = dict.fromkeys(m for sign in signs for m in sign.polynomial.terms if m)

    def __enter__(self) -> None:
        self.solver.z3.push()
        for fact in self.facts:
            self.solver.add(self.abstraction.flags[fact])
        if self.solver.satisfiable([], 10 * _STEPS):
            self.point = self.solver.values(self.names)[0]

    def __exit__(self, *_: object) -> None:
        self.solver.z3.pop()

    def products(self) -> list[Monomial]:
        return [monomial for monomial in self.monomials if len(monomial) > 1]

    def fix(self, name: str, values: Sequence[Fraction]) -> bool:
        """At the first of the values that keeps the linear problem feasible."""
        solver = self.solver
        rests = {
            monomial: tuple(x for x in monomial if x != name)
            for monomial in [(name,), *self.monomials]
            if name in monomial
        }
        for value in dict.fromkeys(values):
            ties = solver.every(
                [
                    solver.monomial(m) == solver.number(value ** m.count(name)) * solver.monomial(r)
                    for m, r in rests.items()
                ]
            )
            if solver.satisfiable([ties], _STEPS):
                self.point = solver.values(self.names)[0]
                solver.add(ties)
                self.fixed.add(name)
                kept = (rests.get(monomial, monomial) for monomial in self.monomials)
                self.monomials = dict.fromkeys(monomial for monomial in kept if monomial)
                return True
        return False
