"""Weights under which some polynomials cancel: the linear program behind an identity.

Each polynomial is a column, and each monomial a row that must sum to zero. Nearly all of such a
program falls to two exact rules. If a monomial has one sign only, its columns have weight zero.
If one column alone has some sign there, its weight follows from the others. Both rules keep the
extreme rays that matter, so no column of an answer is superfluous.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import neg
from typing import Literal, TypeAlias

from exactgame import budget, limits
from exactgame.lp.simplex.dense import maximize
from exactgame.prover.identities.ring import TooLarge

Relation: TypeAlias = Literal[">", ">=", "="]
Weights: TypeAlias = dict[int, int]

# New entries that one elimination may bring, in successive sweeps.
FILL = (0, 30, 300)
# Past this many cells, floating point first proposes which columns to use.
EXACT_CELLS = 1_500


class Column:
    """Whole coefficients by monomial, a positive integer. An equation's weight may be negative."""

    __slots__ = ("gives", "needs", "relation", "terms")

    def __init__(self, terms: Mapping[int, int], relation: Relation) -> None:
        self.terms, self.relation = terms, relation
        # Monomials, each with the sign of its coefficient.
        self.gives = [m if c > 0 else -m for m, c in terms.items()]
        self.needs = list(map(neg, self.gives))
        if relation == "=":
            self.gives += self.needs


def cancelling_weights(columns: Sequence[Column], *, complete: bool) -> Weights | None:
    """Weights by column, that of a strict one positive, under which the columns add up to zero.

    If `complete`, None means that there are none. Otherwise it may rest on floating point.
    """
    live = _cancellable(columns)
    if not live:
        return None
    system = _System({j: columns[j] for j in live})
    for fill in FILL:
        system.reduce(fill)
    return system.solve(complete) if system.is_open() else system.found


def _cancellable(columns: Sequence[Column]) -> list[int]:
    """The first rule alone, by set operations, since it disposes of most columns."""
    live = list(range(len(columns)))
    while any(columns[j].relation == ">" for j in live):
        budget.checkpoint("products", len(live))
        given: set[int] = set().union(*[columns[j].gives for j in live])
        kept = [j for j in live if given.issuperset(columns[j].needs)]
        if len(kept) > 0.95 * len(live):
            return kept
        live = kept
    return []


@dataclass(slots=True)
class _Sum:
    """The sum of the original columns under the weights."""

    terms: dict[int, int]
    weights: Weights


class _System:
    def __init__(self, columns: Mapping[int, Column]) -> None:
        self.sums = {j: _Sum(dict(column.terms), {j: 1}) for j, column in columns.items()}
        self.strict = {j for j, column in columns.items() if column.relation == ">"}
        self.free = {j for j, column in columns.items() if column.relation == "="}
        self.holders: defaultdict[int, set[int]] = defaultdict(set)  # by signed monomial
        for j, column in columns.items():
            for m, c in column.terms.items():
                self.holders[m if c > 0 else -m].add(j)
        self.rows = dict.fromkeys(map(abs, self.holders))
        self.found = next(({j: 1} for j in self.strict if not columns[j].terms), None)
        self.changed: set[int] = set()  # rows to look at again
        self.written = 0

    def is_open(self) -> bool:
        return self.found is None and bool(self.strict)

    def reduce(self, fill: int) -> None:
        """Apply the rules until none applies, or the matter is settled."""
        self.changed = set(self.rows)
        while self.changed:
            rows, self.changed = self.changed, set()
            for m in filter(rows.__contains__, list(self.rows)):
                if not self.is_open():
                    return
                self._treat(m, fill if self.written < limits.IDENTITY_TERMS else 0)

    def _treat(self, m: int, fill: int) -> None:
        plus, minus = self.holders[m], self.holders[-m]
        if self.free and (free := (plus & self.free) | (minus & self.free)):
            pivot = min(free, key=self._length)
        elif not plus or not minus:
            for j in plus | minus:
                self._remove(j)
            del self.rows[m]
            return
        elif len(plus) == len(minus) == 1:
            pivot = min(*plus, *minus, key=self._length)
        elif len(plus) == 1 or len(minus) == 1:
            [pivot] = plus if len(plus) == 1 else minus
        else:
            return
        growth = (len(plus) + len(minus) - 2) * (self._length(pivot) - 1)
        if growth <= fill:
            self.written += max(growth, 0)
            self._eliminate(m, pivot)

    def _length(self, j: int) -> int:
        return len(self.sums[j].terms)

    def _remove(self, j: int) -> _Sum:
        self.strict.discard(j)
        self.free.discard(j)
        removed = self.sums.pop(j)
        self.changed.update(removed.terms)
        for m, c in removed.terms.items():
            self.holders[m if c > 0 else -m].remove(j)
        return removed

    def _eliminate(self, m: int, pivot: int) -> None:
        budget.checkpoint("eliminated terms", self.written)
        strict = pivot in self.strict
        source = self._remove(pivot)
        for j in sorted(self.holders[m] | self.holders[-m]):
            self._cancel(m, j, source)
            if strict:
                self.strict.add(j)
            if not self.sums[j].terms:
                weights = self.sums[j].weights
                if j in self.strict and (self.found is None or len(weights) < len(self.found)):
                    self.found = weights
                self._remove(j)
        del self.rows[m]

    def _cancel(self, monomial: int, j: int, source: _Sum) -> None:
        """Rid column j of the monomial, by adding a multiple of the source."""
        target, holders = self.sums[j], self.holders
        a, b = source.terms[monomial], target.terms[monomial]
        divisor = math.gcd(a, b)
        scale, weight = abs(a) // divisor, (-b if a > 0 else b) // divisor
        parts = target.terms, target.weights
        if scale > 1:
            for part in parts:
                part.update({key: c * scale for key, c in part.items()})
        terms = target.terms
        for m, c in source.terms.items():
            old = terms.get(m, 0)
            new = old + weight * c
            if old:
                holders[m if old > 0 else -m].remove(j)
            if new:
                terms[m] = new
                holders[m if new > 0 else -m].add(j)
            else:
                del terms[m]
        _add(target.weights, source.weights, weight)
        if scale > 1 and (divisor := math.gcd(*target.weights.values())) > 1:
            for part in parts:
                part.update({key: c // divisor for key, c in part.items()})

    def solve(self, complete: bool) -> Weights | None:
        """By the simplex method, with each free column standing twice, once for each sign."""
        signed = [(j, 1) for j in self.sums] + [(j, -1) for j in sorted(self.free)]
        if not complete and len(signed) * len(self.rows) > EXACT_CELLS:
            from exactgame.prover.identities.proposal import proposed_columns

            if sum(len(each.terms) for each in self.sums.values()) > limits.IDENTITY_ENTRIES:
                return None
            proposed = proposed_columns(self._rows(signed), self._costs(signed))
            signed = [signed[k] for k in proposed]
            if not signed:
                return None
        rows = self._rows(signed)
        if len(rows) * len(signed) > limits.CELLS:
            raise TooLarge
        table = [[row.get(k, 0) for k in range(len(signed))] for row in rows]
        gains = [-cost for cost in self._costs(signed)]
        best = maximize(gains, table, [0] * (len(rows) - 1) + [1], len(rows))
        if isinstance(best, str):
            return None
        weights: Weights = {}
        for (j, sign), weight in zip(signed, best.primal):
            if weight:
                _add(weights, self.sums[j].weights, sign * weight)
        return weights

    def _costs(self, signed: Sequence[tuple[int, int]]) -> list[int]:
        return [len(self.sums[j].weights) for j, _ in signed]

    def _rows(self, signed: Sequence[tuple[int, int]]) -> list[dict[int, int]]:
        """The distinct rows that must sum to 0, and last that of the strict columns, to 1."""
        rows: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for k, (j, sign) in enumerate(signed):
            for m, c in self.sums[j].terms.items():
                rows[m][k] = sign * c
        distinct: dict[tuple[tuple[int, int], ...], None] = {}
        for row in rows.values():
            divisor = math.gcd(*row.values()) * (1 if next(iter(row.values())) > 0 else -1)
            distinct[tuple([(k, c // divisor) for k, c in row.items()])] = None
        strict = {k: 1 for k, (j, _) in enumerate(signed) if j in self.strict}
        return [*map(dict, distinct), strict]


def _add(target: Weights, weights: Weights, multiple: int) -> None:
    for j, weight in weights.items():
        target[j] = target.get(j, 0) + multiple * weight
