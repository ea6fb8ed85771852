"""Farkas' lemma, Ville's theorem and the minimax theorem, proved without duality at any size.

`ville` and `minimax` go into `lemmas=` as they are. A `Script` calls `by_farkas`, `by_ville` or
`by_minimax` instead. Farkas' lemma goes by induction on the rows, as in Bartl's "A short algebraic
proof of the Farkas lemma". Each stage is a lemma about all matrices, so no minor is ever formed.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeAlias

import sympy

from exactgame import symbolic as sym
from exactgame.prover.goals import Goal
from exactgame.prover.theorems import Hint, Script, Syntax
from exactgame.prover.trees import Fact
from exactgame.symbolic.proving.hints import Hinted
from exactgame.symbolic.proving.translation import Translation
from proofs_checks.theorems.formulas import Exists, ForAll, Some

Terms: TypeAlias = Sequence[Syntax]
Rows: TypeAlias = Sequence[Terms]


def ville(matrix: Any) -> Hinted:
    """A mixture of the rows is positive throughout, or one of the columns is nowhere positive."""
    T = sympy.ImmutableMatrix(matrix)
    p, q = _dummies("p", T.rows), _dummies("q", T.cols)
    wins = sympy.And(sym.mixture(p), *(T.col(j).dot(p) > 0 for j in range(T.cols)))
    holds = sympy.And(sym.mixture(q), *(T.row(i).dot(q) <= 0 for i in range(T.rows)))
    return _Instance(sympy.Or(sym.exists(p, wins), sym.exists(q, holds)), matrix=T, by=by_ville)


def minimax(matrix: Any) -> Hinted:
    """There are mixtures p and q, and a number v, with pT >= v >= Tq."""
    T = sympy.ImmutableMatrix(matrix)
    p, q, v = _dummies("p", T.rows), _dummies("q", T.cols), sympy.Dummy("v", real=True)
    secures = [T.col(j).dot(p) >= v for j in range(T.cols)]
    caps = [T.row(i).dot(q) <= v for i in range(T.rows)]
    saddle = sympy.And(sym.mixture(p), sym.mixture(q), *secures, *caps)
    return _Instance(sym.exists([p, q, v], saddle), matrix=T, by=by_minimax)


@dataclass(frozen=True, repr=False)
class _Instance(Hinted):
    """A lemma that is a general theorem, applied to a matrix of the statement's terms."""

    matrix: Any = None
    by: Any = None

    def written_hints(self, writer: Translation) -> tuple[Hint, ...]:
        T = [[writer.term(entry) for entry in row] for row in self.matrix.tolist()]

        def restate(goal: Goal) -> None:
            known = self.by(goal, T)
            for case in goal.cases(known) if isinstance(known.formula, Some) else [goal]:
                names, facts = case.obtain(known if case is goal else case.the(Exists, case.added))
                for denied in goal.every(ForAll, goal.added):
                    if isinstance(denied.formula, ForAll) and denied.formula.count == len(names):
                        facts = facts + case.apply(denied, names)
                case.finish(using=facts)

        return (Script(restate),)


def by_farkas(goal: Goal, rows: Rows, target: Terms) -> Fact:
    """Some x has rows x >= 0 > target x, or some (w, scale) has w rows = scale target.

    In the second case w >= 0 and scale > 0. Facts come in the order named here.
    """
    known: list[Fact] = []
    for count in range(len(rows) + 1):
        *a, b = matrix = _matrix(count + 1, len(target))
        x, w, scale = _names("x", len(b)), _names("w", count), "alternative_scale"
        separates = [*(["<=", "0", _dot(row, x)] for row in a), ["<", _dot(b, x), "0"]]
        sums = [["=", ["*", scale, b[j]], _dot(w, [row[j] for row in a])] for j in range(len(b))]
        combines = [*_not_negative(w), ["<", "0", scale], *sums]
        either = ["or", _exists(x, separates), _exists([*w, scale], combines)]
        known = _for_all(goal, matrix, either, _add_a_row if count else _no_rows, known)
    return goal.apply(known[0], [*chain(*rows), *target])[0]


def by_ville(goal: Goal, T: Rows) -> Fact:
    """Some mixture p has pT > 0, or some mixture q has Tq <= 0."""
    A, p, q = _matrix(len(T), len(T[0])), _names("p", len(T)), _names("q", len(T[0]))
    wins = [*_mixture(p), *(["<", "0", _dot(p, column)] for column in zip(*A))]
    holds = [*_mixture(q), *(["<=", _dot(row, q), "0"] for row in A)]
    [known] = _for_all(goal, A, ["or", _exists(p, wins), _exists(q, holds)], _ville, [])
    return goal.apply(known, [*chain(*T)])[0]


def by_minimax(goal: Goal, T: Rows) -> Fact:
    """Some (p, q, v) has mixtures p and q, with pT >= v >= Tq."""
    A, p, q = _matrix(len(T), len(T[0])), _names("p", len(T)), _names("q", len(T[0]))
    v = "alternative_v"
    secures = [["<=", v, _dot(p, column)] for column in zip(*A)]
    caps = [["<=", _dot(row, q), v] for row in A]
    saddle = _exists([*p, *q, v], [*_mixture(p), *_mixture(q), *secures, *caps])
    [known] = _for_all(goal, A, saddle, _minimax, [])
    return goal.apply(known, [*chain(*T)])[0]


def _no_rows(goal: Goal, matrix: Rows, no_x: Fact, no_weights: Fact) -> None:
    """The target is zero, or a unit vector separates it."""
    [differs] = goal.apply(no_weights, ["1"])
    impossible, *entries = goal.cases(differs)
    impossible.finish(using=impossible.added)
    for j, entry in enumerate(entries):
        for side, sign in zip(entry.cases(entry.added[0]), ("1", "-1")):
            x = [sign if k == j else "0" for k in range(len(entries))]
            _exhibit(side, no_x, x, [side.added])


def _add_a_row(goal: Goal, matrix: Rows, fewer: Fact, no_x: Fact, no_weights: Fact) -> None:
    """If x serves all rows but the last, project along x onto the last one's kernel."""
    *a, last, b = matrix
    count = len(a)
    (goal, x, on_x), (done, w, on_w) = _alternatives(goal, goal.apply(fewer, [*chain(*a), *b])[0])
    reasons = _each(on_w)
    _exhibit(done, no_weights, [*w[:-1], "0", w[-1]], [*reasons[:count], [], *reasons[count:]])

    c = _minus(_dot(last, x))
    serves_all = Script(lambda g: _exhibit(g, no_x, x, _each([*on_x[:-1], *g.added, on_x[-1]])))
    [positive] = goal.have(["<", "0", c], serves_all)
    projected = [_combined(c, row, _dot(row, x), last) for row in (*a, b)]
    [either] = goal.apply(fewer, [*chain(*projected)])
    (separated, y, on_y), (combined, (*w, scale), on_w) = _alternatives(goal, either)
    z = _combined(c, y, _dot(last, y), x)
    _exhibit(separated, no_x, z, [*_each(on_y[:-1]), [], on_y[-1:]])

    weight = _dot([*w, _minus(scale)], [_dot(row, x) for row in (*a, b)])
    signs, sums = on_w[: count + 1], on_w[count + 1 :]
    products = [
        combined.have(["<=", "0", ["*", factor, _dot(row, x)]], using=pair)[0]
        for factor, row, *pair in zip([*w, _minus(scale)], (*a, b), signs, on_x)
    ]
    scaled = [[sign, positive] for sign in signs]
    weights = [*_times(c, w), weight, ["*", c, scale]]
    _exhibit(combined, no_weights, weights, [*scaled[:-1], products, scaled[-1], *_each(sums)])


def _ville(goal: Goal, T: Rows, no_p: Fact, no_q: Fact) -> None:
    """Farkas' lemma, for (p, lead) with p >= 0 and pT >= lead > 0."""
    m, n = len(T), len(T[0])
    rows = [*_units(m, m + 1), *([*column, "-1"] for column in zip(*T))]
    either = by_farkas(goal, rows, [*["0"] * m, "-1"])
    (won, (*p, _), on_p), (held, w, on_w) = _alternatives(goal, either)
    r, on_mixture, scaling = _normalised(won, p, on_p[:m], [on_p[m], on_p[-1]])
    _exhibit(won, no_p, _times(r, p), [*on_mixture, *([*scaling, on_p[-1], f] for f in on_p[m:-1])])
    r, on_mixture, scaling = _normalised(held, w[m:-1], on_w[m : m + n], [on_w[m + n], on_w[-1]])
    slack = [[*scaling, *pair] for pair in zip(on_w[:m], on_w[m + n + 1 :])]
    _exhibit(held, no_q, _times(r, w[m:-1]), [*on_mixture, *slack])


def _minimax(goal: Goal, T: Rows, no_saddle: Fact) -> None:
    """Farkas' lemma, for p, q >= 0 with one positive sum and pT >= v >= Tq."""
    m, n = len(T), len(T[0])
    size = m + n
    balance = [*["1"] * m, *["-1"] * n, "0"]
    rows = [
        *_units(size, size + 1),
        *([*column, *["0"] * n, "-1"] for column in zip(*T)),
        *([*["0"] * m, *map(_minus, row), "1"] for row in T),
        balance,
        [*map(_minus, balance)],
    ]
    either = by_farkas(goal, rows, [*["-1"] * m, *["0"] * (n + 1)])
    (solved, x, on_x), (absurd, w, on_w) = _alternatives(goal, either)
    r, _, (positive, inverse) = _normalised(solved, x[:m], on_x[:m], on_x[-1:])
    alike = solved.have(["=", _sum(x[:m]), _sum(x[m:size])], using=on_x[-3:-1])
    reasons = [[positive, fact] for fact in on_x[: 2 * size]]
    sums = [*reasons[:m], [inverse], *reasons[m:size], [inverse, *alike]]
    _exhibit(solved, no_saddle, _times(r, x), [*sums, *reasons[size:]])

    # The weights are strategies with p'T > Tq' throughout, which p'Tq' cannot lie between.
    signs, equations = on_w[: len(w)], on_w[len(w) :]
    strategies, on_strategies = w[size : 2 * size], signs[size : 2 * size]
    first = [signs[0], signs[m], signs[-1], equations[0], equations[m]]
    used = _positive_sum(absurd, strategies, on_strategies, first)
    absurd.finish(using=[used, *signs[: 2 * size], signs[-1], *equations])


def _normalised(
    goal: Goal, weights: Terms, signs: Sequence[Fact], not_zero: Sequence[Fact]
) -> tuple[str, list[list[Fact]], list[Fact]]:
    """A factor r, why it makes the weights a mixture, and the facts r > 0 and r sum = 1."""
    total = _positive_sum(goal, weights, signs, not_zero)
    r, defined = goal.let(["/", "1", _sum(weights)], "r")
    [inverse] = goal.have(["=", ["*", r, _sum(weights)], "1"], using=[total, *defined])
    [positive] = goal.have(["<", "0", r], using=[total, inverse])
    reasons = [*([positive, sign] for sign in signs), [inverse]]
    return r, reasons, [positive, inverse]


def _positive_sum(
    goal: Goal, weights: Terms, signs: Sequence[Fact], not_zero: Sequence[Fact]
) -> Fact:
    """The weights are not negative, and `not_zero` would fail if all of them vanished."""

    def vanish(inner: Goal) -> None:
        zero = [inner.have(["=", w, "0"], using=[*signs, *inner.added])[0] for w in weights]
        inner.finish(using=[*zero, *not_zero])

    return goal.have(["<", "0", _sum(weights)], Script(vanish))[0]


def _for_all(
    goal: Goal, matrix: Rows, body: Syntax, proof: Callable[..., None], known: list[Fact]
) -> list[Fact]:
    """Prove the body of all matrices. `proof` gets one, what is known, and the body's denial."""

    def steps(inner: Goal) -> None:
        names, denied = inner.obtain(inner.added[0], "a")
        width = len(matrix[0])
        proof(inner, [names[k : k + width] for k in range(0, len(names), width)], *known, *denied)

    return goal.have(["forall", [*chain(*matrix)], body], Script(steps), using=known)


def _alternatives(goal: Goal, either: Fact) -> list[tuple[Goal, list[str], list[Fact]]]:
    """For each case its goal, its witnesses and the facts about them."""
    return [(case, *case.obtain(case.added[0])) for case in goal.cases(either)]


def _exhibit(goal: Goal, denial: Fact, terms: Terms, reasons: Sequence[Sequence[Fact]]) -> None:
    """The terms meet each of the requirements that nothing is said to meet, for these reasons."""
    [fails] = goal.apply(denial, terms)
    for case, facts in zip(goal.cases(fails), reasons, strict=True):
        unequal = isinstance(case.added[0].formula, Some)
        for side in case.cases(case.added[0]) if unequal else [case]:
            side.finish(using=[*side.added, *facts])


def _each(facts: Iterable[Fact]) -> list[list[Fact]]:
    return [[fact] for fact in facts]


def _dummies(stem: str, count: int) -> list[Any]:
    return [sympy.Dummy(f"{stem}_{k}", real=True) for k in range(count)]


def _names(stem: str, count: int) -> list[str]:
    return [f"alternative_{stem}_{k}" for k in range(count)]


def _matrix(rows: int, columns: int) -> Rows:
    return [_names(f"a_{i}", columns) for i in range(rows)]


def _units(count: int, length: int) -> Rows:
    return [["1" if k == i else "0" for k in range(length)] for i in range(count)]


def _exists(names: Terms, requirements: Sequence[Syntax]) -> Syntax:
    return ["exists", names, ["and", *requirements]]


def _not_negative(terms: Terms) -> list[Syntax]:
    return [["<=", "0", term] for term in terms]


def _mixture(p: Terms) -> list[Syntax]:
    return [*_not_negative(p), ["=", _sum(p), "1"]]


def _sum(terms: Terms) -> Syntax:
    return ["+", *terms] if terms else "0"


def _minus(term: Syntax) -> Syntax:
    return ["*", "-1", term]


def _times(factor: Syntax, terms: Terms) -> Terms:
    return [["*", factor, term] for term in terms]


def _dot(left: Terms, right: Terms) -> Syntax:
    return _sum([["*", x, y] for x, y in zip(left, right, strict=True)])


def _combined(s: Syntax, x: Terms, t: Syntax, y: Terms) -> Terms:
    """s x + t y."""
    return [_dot((s, t), pair) for pair in zip(x, y, strict=True)]
