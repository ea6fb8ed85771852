"""Whether a theorem is true, by Z3 and the manual's definitions. It uses no checker code."""

import operator
from functools import reduce

import z3

OPERATORS = {
    "+": lambda *terms: sum(terms, z3.RealVal(0)),
    "*": lambda *terms: reduce(operator.mul, terms, z3.RealVal(1)),
    "^": lambda base, n: reduce(operator.mul, [base] * n, z3.RealVal(1)),
    "/": lambda top, bottom: z3.If(bottom == 0, 0, top / bottom),
    "max": lambda *terms: reduce(lambda s, t: z3.If(s < t, t, s), terms),
    "min": lambda *terms: reduce(lambda s, t: z3.If(s < t, s, t), terms),
    "if": z3.If,
    "vector": lambda *entries: entries,
    "matrix": lambda *rows: rows,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "and": lambda *parts: z3.And(True, *parts),
    "or": lambda *parts: z3.Or(False, *parts),
    "not": z3.Not,
    "implies": z3.Implies,
    "iff": operator.eq,
    "mixture": lambda p: mixture(p),
    "admissible": lambda U, p: z3.And(mixture(p), z3.Not(dominated(U, p))),
    "weakly_dominated": lambda U, p: z3.And(mixture(p), dominated(U, p)),
}


def mixture(p):
    return z3.And(sum(p) == 1, *(weight >= 0 for weight in p))


def dominated(U, p):
    r = [z3.FreshReal() for _ in p]
    gains = [sum((x - y) * u for x, y, u in zip(r, p, column)) for column in zip(*U)]
    return z3.Exists(r, z3.And(mixture(r), sum(gains) > 0, *(gain >= 0 for gain in gains)))


def meaning(syntax, scope):
    match syntax:
        case int():
            return syntax
        case str():
            return scope[syntax] if syntax in scope else z3.RealVal(syntax)
        case ["exists" | "forall" as quantifier, names, body]:
            bound = {name: z3.FreshReal() for name in names}
            inside = meaning(body, scope | bound)
            bind = z3.Exists if quantifier == "exists" else z3.ForAll
            return bind(list(bound.values()), inside) if bound else inside
    return OPERATORS[syntax[0]](*(meaning(part, scope) for part in syntax[1:]))


def is_true(problem, counterexample):
    always = counterexample is None
    names = problem["unknowns"]
    scope = {n: z3.FreshReal() if always else z3.RealVal(counterexample[n]) for n in names}
    for name, definition in problem["where"]:
        scope[name] = meaning(definition, scope)
    solver = z3.Solver()
    solver.set(timeout=10_000)
    solver.add(meaning(problem["statement"], scope) != always)
    return solver.check() == z3.unsat
