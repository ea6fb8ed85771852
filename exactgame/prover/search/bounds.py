"""Lemmas that bound a long sum piece by piece.

A sum of n absolute values has 2^n cases, but a bound on each of its terms takes only two.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

import z3

from exactgame.numbers import numeral, parse
from exactgame.prover.search.algebra import as_formula, as_term, direction, signs_in, unknowns
from exactgame.prover.search.instances import shadow
from exactgame.prover.search.smt import Solver
from exactgame.prover.theorems import Syntax
from exactgame.prover.trees import Fact
from proofs_checks.theorems.formulas import Formula, Sign, Some
from proofs_checks.theorems.polynomials import Polynomial

_LONG = 4  # pieces in a sum
_CLUSTER = 6  # disjunctions in a piece
_STEPS = 200_000


def piecewise_bounds(facts: Sequence[Fact]) -> Iterator[tuple[Syntax, list[Fact]]]:
    """Likely lemmas, each with the few facts that should prove it. `facts` hold at the root."""
    names = {f: _names(f) for f in facts if isinstance(f.formula, Sign | Some)}
    disjunctions = [names[fact] for fact in names if isinstance(fact.formula, Some)]
    widest = max(map(len, disjunctions), default=0)
    solver = Solver(linear=True)
    yield from _links(names, solver)
    for p in _long_sums(facts):
        short = [each for each in disjunctions if not unknowns(p) <= each]
        pieces = [piece for piece in _pieces(short) if piece & unknowns(p)]
        if len(pieces) < _LONG:
            continue
        left = dict(p.terms)
        for piece in pieces:
            part = Polynomial((m, left.pop(m)) for m in list(left) if m and piece.issuperset(m))
            near = [
                fact
                for fact, each in names.items()
                if each <= piece
                or (isinstance(fact.formula, Sign) and each & piece and len(each) <= widest)
            ]
            if part.terms and (lemma := _least_bound(solver, part, near)) is not None:
                yield lemma, near


def shortened(fact: Fact) -> Syntax | None:
    """A disjunction of signs without its false constants. A condition on numbers has many."""
    parts = _alternatives(fact.formula)
    if not all(isinstance(part, Sign) for part in parts):
        return None
    live = [part for part in parts if isinstance(part, Sign) and not _is_false(part)]
    return ["or", *map(as_formula, live)] if len(live) < len(parts) else None


def _alternatives(meaning: Formula) -> list[Formula]:
    if isinstance(meaning, Some):
        return [each for part in meaning.parts for each in _alternatives(part)]
    return [meaning]


def _is_false(sign: Sign) -> bool:
    value = sign.polynomial.terms.get((), 0)
    holds = {">": value > 0, ">=": value >= 0, "=": value == 0}[sign.relation]
    return not unknowns(sign.polynomial) and not holds


def _links(
    names: dict[Fact, frozenset[str]], solver: Solver
) -> Iterator[tuple[Syntax, list[Fact]]]:
    """What a disjunction with unknowns of its own says of the others, whichever part holds."""
    uses = Counter(name for each in names.values() for name in each)
    for fact, each in names.items():
        own = sorted(name for name in each if uses[name] == 1)
        if isinstance(fact.formula, Some) and own and len(each) <= _CLUSTER:
            found = [sign.polynomial for sign in signs_in(fact.formula, [])]
            if len(found) > 2 * _CLUSTER:
                continue
            for name in own:
                found = shadow(found, name)[: 2 * _CLUSTER]
            slopes = (Polynomial(term for term in p.terms.items() if term[0]) for p in found)
            for p in {direction(p): p for p in slopes if p.terms}.values():
                for side in (p, -p):
                    if (lemma := _least_bound(solver, side, [fact])) is not None:
                        yield lemma, [fact]


def _names(fact: Fact) -> frozenset[str]:
    return frozenset(x for sign in signs_in(fact.formula, []) for x in unknowns(sign.polynomial))


def _long_sums(facts: Sequence[Fact]) -> Iterator[Polynomial]:
    for fact in facts:
        for sign in signs_in(fact.formula, []) if isinstance(fact.formula, Sign | Some) else ():
            if len(sign.polynomial.terms) >= _LONG:
                yield sign.polynomial
                if sign.relation == "=":
                    yield -sign.polynomial


def _pieces(disjunctions: list[frozenset[str]]) -> list[frozenset[str]]:
    """The unknowns of each small cluster of linked disjunctions, and of each one in a large."""
    clusters: list[list[frozenset[str]]] = []
    for names in disjunctions:
        linked = [c for c in clusters if any(names & each for each in c)]
        clusters = [c for c in clusters if c not in linked]
        clusters.append([*(each for cluster in linked for each in cluster), names])
    small = [frozenset[str]().union(*c) for c in clusters if len(c) <= _CLUSTER]
    return small + [names for c in clusters if len(c) > _CLUSTER for names in c]


def _least_bound(solver: Solver, p: Polynomial, facts: list[Fact]) -> Syntax | None:
    """The strongest statement that bounds p from above, by Z3's word."""
    if any(name.startswith("?") for name in unknowns(p).union(*map(_names, facts))):
        return None
    optimiser = z3.Optimize(ctx=solver.context)
    optimiser.set("rlimit", _STEPS)
    optimiser.add([solver.formula(fact.formula) for fact in facts])
    objective = optimiser.maximize(solver.term(p))
    if optimiser.check() != z3.sat:
        return None
    infinite, value, short = (Fraction(*parse(v.as_string())) for v in objective.upper_values())
    return None if infinite else ["<" if short < 0 else "<=", as_term(p), numeral(value)]
