"""Small facts about means. Each is proved of plain unknowns, and then used of any polynomials.

A payoff at a weighted belief has degree four. With these instances, what is left is linear.
"""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from exactgame.prover.goals import Goal
from exactgame.prover.search.algebra import as_term
from exactgame.prover.theorems import Syntax
from exactgame.prover.trees import Fact
from proofs_checks.theorems.decisions import mix, mixture
from proofs_checks.theorems.formulas import (
    All,
    Formula,
    Sign,
    Some,
    at_most,
    both,
    implies,
    less,
)
from proofs_checks.theorems.polynomials import ZERO, Polynomial, dot, product, unknown
from proofs_checks.theorems.terms import Matrix, Vector

_RELATIONS = {">": "<", ">=": "<=", "=": "="}


def product_not_negative(x: Polynomial, y: Polynomial) -> Formula:
    return implies(both(at_most(ZERO, x), at_most(ZERO, y)), at_most(ZERO, product([x, y])))


def product_positive(x: Polynomial, y: Polynomial) -> Formula:
    return implies(both(less(ZERO, x), less(ZERO, y)), less(ZERO, product([x, y])))


def mean_at_least(w: Vector, values: Vector, z: Polynomial) -> Formula:
    return implies(both(mixture(w), *(at_most(z, x) for x in values)), at_most(z, dot(w, values)))


def belief_not_negative(w: Vector, b: Polynomial, prior: Vector, n: Polynomial) -> Formula:
    signs = (at_most(ZERO, x) for x in (*w, b, *prior, n))
    return implies(both(*signs), at_most(ZERO, dot(w, [product([b, x]) + n for x in prior])))


def mean_positive(w: Vector, values: Vector) -> Formula:
    return implies(both(mixture(w), *(less(ZERO, x) for x in values)), less(ZERO, dot(w, values)))


def used_is_best(p: Vector, payoffs: Vector) -> Formula:
    """If no move pays more than a mixture, none that it uses pays less."""
    mean = dot(p, payoffs)
    best = both(mixture(p), *(at_most(x, mean) for x in payoffs))
    used = (implies(less(ZERO, weight), at_most(mean, x)) for weight, x in zip(p, payoffs))
    return implies(best, both(*used))


def only_best_is_undominated(U: Matrix, r: Vector, belief: Vector) -> Formula:
    """If row 0 alone is best at a belief, a mixture that pays less nowhere pays more nowhere."""
    alone = (less(dot(row, belief), dot(U[0], belief)) for row in U[1:])
    as_good = both(mixture(r), *map(at_most, U[0], mix(r, U)))
    known = both(*(at_most(ZERO, x) for x in belief), *alone, as_good)
    return implies(known, both(*map(at_most, mix(r, U), U[0])))


class Lemmas:
    """Those proved so far. They rest on no hypothesis, so each serves all cases of a proof."""

    def __init__(self) -> None:
        self._proved: dict[object, Fact] = {}

    def use(self, goal: Goal, lemma: Callable[..., Formula], *arguments: Any) -> None:
        terms = list(_flattened(list(arguments)))
        if (key := (lemma, len(terms))) not in self._proved:
            names = [f"any_{i}" for i in range(len(terms))]
            general = lemma(*_renamed(list(arguments), count()))
            [self._proved[key]] = goal.have(["forall", names, as_syntax(general)], using=[])
        goal.apply(self._proved[key], list(map(as_term, terms)))


def _flattened(nested: Any) -> Iterator[Polynomial]:
    if isinstance(nested, list):
        for part in nested:
            yield from _flattened(part)
    else:
        yield nested


def _renamed(nested: Any, numbers: Iterator[int]) -> Any:
    if isinstance(nested, list):
        return [_renamed(part, numbers) for part in nested]
    return unknown(f"any_{next(numbers)}")


def as_syntax(meaning: Formula) -> Syntax:
    if isinstance(meaning, Sign):
        return [_RELATIONS[meaning.relation], "0", as_term(meaning.polynomial)]
    assert isinstance(meaning, All | Some)
    return ["and" if isinstance(meaning, All) else "or", *map(as_syntax, meaning.parts)]
