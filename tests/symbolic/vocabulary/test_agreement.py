"""Each condition, as the checker defines it, agrees with its numeric check.

An instance has rational arguments but for one payoff, which is a symbol so that the condition can
be written out. The checker reads it with that symbol standing for its value.
"""

import random
from fractions import Fraction
from itertools import count

import pytest
import sympy
import z3

import exactgame as eg
from exactgame import symbolic as sym
from proofs_checks.reading import Field
from proofs_checks.theorems import formulas
from proofs_checks.theorems.games import has_value
from proofs_checks.theorems.polynomials import constant, unknown
from proofs_checks.theorems.statements import defined, formula

X = sym.unknowns("x")
HALF = Fraction(1, 2)


class PlainWriter:
    """Writes terms that are rational once x is."""

    def __init__(self, x):
        self.x = x

    def term(self, expr):
        return str(sympy.S(expr).subs(X, self.x))

    def vector(self, exprs):
        return ["vector", *map(self.term, exprs)]

    def matrix(self, rows):
        return ["matrix", *map(self.vector, rows)]


def is_existential(f):
    match f:
        case formulas.All(parts) | formulas.Some(parts):
            return all(map(is_existential, parts))
        case formulas.Condition(_, definition, dual):
            return is_existential(definition) or is_existential(dual)
        case formulas.Exists(size, body):
            return is_existential(body([unknown(f"u{next(FRESH)}") for _ in range(size)]))
    return isinstance(f, formulas.Sign)


FRESH = count()


def smt(f, names):
    """The formula in SMT-LIB, with each condition in a form that is existential."""
    match f:
        case formulas.Sign(polynomial, relation):
            summands = (
                f"(* (/ {c.numerator} {c.denominator}) 1 {' '.join(monomial)})"
                for monomial, c in polynomial.terms.items()
            )
            return f"({relation} (+ 0 0 {' '.join(summands)}) 0)"
        case formulas.All(parts):
            return f"(and true {' '.join(smt(part, names) for part in parts)})"
        case formulas.Some(parts):
            return f"(or false {' '.join(smt(part, names) for part in parts)})"
        case formulas.Exists(size, body):
            fresh = [f"u{next(FRESH)}" for _ in range(size)]
            names += fresh
            return smt(body(list(map(unknown, fresh))), names)
        case formulas.Condition(_, definition, dual):
            return smt(definition if is_existential(definition) else dual, names)
    raise AssertionError("no witness would show this formula")


SOLVER = z3.SimpleSolver()


def has_witness(f, names=()):
    names = list(names)
    body = smt(f, names)
    SOLVER.push()
    SOLVER.add(
        z3.parse_smt2_string(
            "".join(f"(declare-const {n} Real)" for n in names) + f"(assert {body})"
        )
    )
    answer = SOLVER.check()
    SOLVER.pop()
    assert answer != z3.unknown
    return answer == z3.sat


def with_repeats(f, k):
    """Absorption's definition, with its real number of repeats fixed, which makes it linear."""
    *formed, for_ever = f.parts
    return formulas.both(*formed, *(for_ever.definition.body([constant(n)]) for n in k))


class Instance:
    """Small numbers with many ties. Now and then a mixture, a strength or a count is malformed."""

    def __init__(self, seed):
        self.random = r = random.Random(seed)
        self.m, self.n = r.choice([1, 2, 2, 3, 3, 3]), r.choice([1, 2, 2, 3, 3, 3])
        self.A, self.B = ([self.integers(self.n) for _ in range(self.m)] for _ in "AB")
        self.x, self.A[0][0] = self.A[0][0], X
        self.a, self.j = r.randrange(self.m), r.randrange(self.n)
        self.p, self.q, self.M = self.mixture(self.m), self.mixture(self.n), self.hull(self.n)
        self.margin = r.choice([None, None, 0, HALF, HALF / 2, 1, -1])

    @property
    def G(self):
        return sym.Game(self.A, self.B)

    def integers(self, size):
        return [self.random.randrange(3) for _ in range(size)]

    def mixture(self, size):
        weights = [self.random.choice([0, 0, 1, 1, 2]) for _ in range(size)]
        if self.random.random() < 0.03:
            return self.random.choice([weights, [2 - size, *[1] * (size - 1)]])
        weights[self.random.randrange(size)] += not any(weights)
        return [Fraction(weight, sum(weights)) for weight in weights]

    def hull(self, size):
        return [self.mixture(size) for _ in range(self.random.choice([1, 2, 2, 3]))]

    def counts(self, size):
        return self.random.choices([0, 1, 2, HALF, -1], [30, 10, 5, 5, 1], k=size)

    def learner(self, own, opposing, rules=("pdm", "maximality", "maximin", "maximin", None)):
        rule = self.random.choice(rules)
        if rule is None:
            return eg.FictitiousPlayer(self.random.randrange(own))
        M = [self.mixture(opposing)] if rule == "pdm" else self.hull(opposing)
        [strength] = self.random.choices([1, 2, HALF, 0], [10, 10, 10, 1])
        return sym.Learner(strength, M, rule, self.random.random() < 0.7)

    def seat(self, **options):
        return self.A, self.learner(self.m, self.n, **options), self.counts(self.n)

    def learners(self):
        return self.learner(self.m, self.n), self.learner(self.n, self.m)

    def compatible(self):
        """Random play is seldom compatible, so the column player follows a script."""
        moves = self.random.choices(range(self.n), k=2)
        runs = [((self.a, j), self.random.randint(1, 3)) for j in moves]
        script = eg.Scripted([(j, length) for (_, j), length in runs])
        row, column = self.learners()
        column = script if self.random.random() < 0.6 else column
        history = eg.History.from_runs(runs)
        return sym.compatible(self.G, row, column, history, margin=self.margin)

    def absorbed(self):
        self.B[self.a][self.j] += 1
        counts = self.counts(self.m), self.counts(self.n)
        counts[0][self.a] += 2
        counts[1][self.j] += 2
        return sym.absorbed(self.G, *self.learners(), [], (self.a, self.j), counts=counts)


CONDITIONS = {
    "mixture": lambda i: sym.mixture([X * HALF, *i.p[1:]]),
    "in_hull": lambda i: sym.in_hull([HALF * y for y in i.integers(i.n)], i.A),
    "admissible": lambda i: sym.admissible(i.A, i.p),
    "weakly_dominated": lambda i: sym.dominated(i.A, i.p, strict=False),
    "strictly_dominated": lambda i: sym.dominated(i.A, i.p),
    "optimal_strategy": lambda i: sym.optimal_strategy(i.A, i.p),
    "best_reply": lambda i: sym.best_reply(i.A, i.p, i.M),
    "maximal": lambda i: sym.maximal(i.A, i.p, i.M),
    "maximin": lambda i: sym.maximin(i.A, i.p, i.M),
    "equilibrium": lambda i: sym.equilibrium(i.G, i.p, i.q),
    "strict_equilibrium": lambda i: sym.strict_equilibrium(
        i.G, (i.a, i.j), margin=i.margin and 2 * i.margin
    ),
    "playable": lambda i: sym.playable(*i.seat(), i.a, margin=i.margin),
    "playable under maximin": lambda i: sym.playable(
        *i.seat(rules=["maximin"]), i.a, margin=i.margin
    ),
    "forced": lambda i: sym.forced(*i.seat(), i.a),
    "optimal_mixture": lambda i: sym.optimal_mixture(*i.seat(), i.p),
    "compatible": Instance.compatible,
    "absorbed": Instance.absorbed,
}
SEEDS = range(40)


def expanded(condition, x):
    return formula(Field(condition.syntax(PlainWriter(x)), ""), {})


def agrees(condition, x):
    """The truth value, once the condition or its negation, and not both, has shown a witness."""
    truth = condition.subs(X, x)
    assert truth in (sympy.true, sympy.false)
    stated = expanded(condition, x)
    assert has_witness(stated) == truth, condition
    if condition.operator == "absorbed":
        stated = with_repeats(stated, [0, HALF, 1, 1000])
        assert has_witness(stated) == truth, condition
    assert has_witness(formulas.negation(stated)) != truth, condition
    return bool(truth)


@pytest.mark.parametrize("name", CONDITIONS)
def test_both_forms_agree_with_the_numeric_check(name):
    instances = map(Instance, SEEDS)
    assert {agrees(CONDITIONS[name](i), i.x) for i in instances} == {True, False}


@pytest.mark.parametrize(
    ("move", "filtered", "playable"), [(1, True, False), (1, False, True), (0, True, True)]
)
def test_a_maximin_move_may_be_admissible_yet_only_in_dominated_optima(move, filtered, playable):
    """Rows 1 and 2 are optimal only half and half, and row 0 weakly dominates that."""
    U = [[X, 1, 1], [2, 0, 0], [0, 2, 0]]
    learner = sym.Learner(1, [[1, 0, 0], [0, 1, 0]], "maximin", filtered)
    assert sym.admissible(U, move).subs(X, 1)
    assert agrees(sym.playable(U, learner, [0, 0, 0], move), 1) == playable


EYE = [[1, 0], [0, 1]]
FICTITIOUS = eg.FictitiousPlayer(1)
# Each condition in x, and its truth at x = 0, 1/2 and 1, by hand.
EDGES = [
    (
        sym.strict_equilibrium(sym.Game(EYE, [[HALF, 0], [0, 1]]), (0, 0), margin=X),
        [True, True, False],
    ),
    (sym.playable(EYE, FICTITIOUS, [X, 0], 0), [False, True, True]),
    (sym.playable(EYE, FICTITIOUS, [X, 0], 1), [True, False, False]),
    (sym.playable([[0, 0], [0, 1]], sym.Learner(1, [[1, 0]]), [0, X], 0), [False, False, False]),
    (sym.playable(EYE, sym.Learner(X, EYE), [HALF, 0], 1), [False, True, True]),
    (
        sym.absorbed(sym.Game([[1]]), *[eg.FictitiousPlayer()] * 2, [], (0, 0), counts=([1], [X])),
        [False, True, True],
    ),
]


@pytest.mark.parametrize(("condition", "truths"), EDGES)
def test_unknown_counts_strengths_and_margins_at_their_edges(condition, truths):
    """Here x stays an unknown of the checker, so no case is settled while it reads."""
    x = unknown("x")
    syntax = condition.syntax(PlainWriter(X))
    stated = formula(Field(syntax, ""), {"x": x})
    for number, truth in zip([0, HALF, 1], truths):
        at = formulas.equal(x, constant(number))
        assert condition.subs(X, number) == truth
        assert has_witness(formulas.both(at, stated), ["x"]) == truth
        assert has_witness(formulas.both(at, formulas.negation(stated)), ["x"]) != truth


def test_absorption_starts_with_the_next_round():
    """The rows tie now, and never again."""
    row = sym.Learner(1, [[HALF, HALF]], "pdm")
    column = sym.Learner(1, [[1, 0]])
    game = sym.Game([[X, 0], [0, 1]], EYE)
    assert not agrees(sym.absorbed(game, row, column, [], (0, 0)), 1)


@pytest.mark.parametrize(("v", "truth"), [(0, False), (HALF, True), (1, False)])
def test_the_value_is_guaranteed_and_nothing_more_is(v, truth):
    stated = has_value([list(map(constant, row)) for row in EYE], constant(v))
    assert has_witness(stated) == truth
    assert has_witness(formulas.negation(stated.parts[1])) == (v < HALF)


TERMS = {
    "value": (lambda i: sym.value(sym.Game(i.A)), lambda A, M: eg.minimax(eg.Game(A)).value),
    "maximin": (lambda i: sym.maximin_value(i.A, i.M), lambda A, M: eg.maximin(A, M).value),
    "lower": (lambda i: sym.lower_prevision(i.A[0], i.M), lambda A, M: eg.CredalSet(M).lower(A[0])),
    "upper": (lambda i: sym.upper_prevision(i.A[0], i.M), lambda A, M: eg.CredalSet(M).upper(A[0])),
}


@pytest.mark.parametrize("name", TERMS)
def test_a_term_is_the_one_number_that_meets_its_definition(name):
    build, compute = TERMS[name]
    v = unknown("v")
    for i in map(Instance, range(10)):
        if all(map(sym.mixture, i.M)):
            number = compute(sympy.Matrix(i.A).subs(X, i.x).tolist(), i.M)
            assert build(i).subs(X, i.x) == sympy.S(number)
            _, fact = defined(Field(["v", build(i).definition(PlainWriter(i.x))], ""), {})
            same = formulas.equal(v, constant(number))
            assert has_witness(formulas.both(fact, same), ["v"])
            assert not has_witness(formulas.both(fact, formulas.negation(same)), ["v"])
