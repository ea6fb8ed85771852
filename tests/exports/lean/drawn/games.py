"""Seeded certificates about one game or program, and copies whose claim is false."""

from copy import deepcopy
from fractions import Fraction
from itertools import islice
from random import Random

import exactgame as eg
from tests.checker.samples import CUT

HEDGED = [[3, 0], [0, 3], [2, 2], [3, -1], [1, 1]]


def table(random, m, n):
    return [
        [Fraction(random.randint(-9, 9), random.choice([1, 1, 2, 3])) for _ in range(n)]
        for _ in range(m)
    ]


def mixture(random, n):
    weights = [random.randint(1, 4) for _ in range(n)]
    return [Fraction(weight, sum(weights)) for weight in weights]


def changed(certificate, *path, by):
    copy = deepcopy(certificate)
    holder = copy["problem"]
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = by(holder[path[-1]])
    return copy


def plus(amount):
    return lambda numeral: str(Fraction(numeral) + amount)


def all_to(numeral):
    return lambda row: [numeral] * len(row)


def first_used(weights):
    return next(i for i, weight in enumerate(weights) if Fraction(weight))


def minimax(random):
    for shape in (3, 4), (1, 1):
        proof = eg.minimax(eg.Game(table(random, *shape))).certificate
        i, j = first_used(proof["claim"]["row"]), first_used(proof["claim"]["column"])
        yield proof, changed(proof, "A", i, j, by=plus(Fraction(1, 10**30)))


def equilibrium(random):
    general, zero_sum = eg.Game(table(random, 3, 2), table(random, 3, 2)), eg.Game(HEDGED)
    mixed = eg.minimax(zero_sum)
    strict = eg.Game([[2, 0], [0, 1]], [[1, 0], [0, 2]])
    for game, p, q in [
        (general, mixture(random, 3), mixture(random, 2)),
        (zero_sum, mixed.row, mixed.column),
        (strict, [0, 1], [0, 1]),
        (strict, ["2/3", "1/3"], ["1/3", "2/3"]),
        (strict, [1, 0], ["1/3", "2/3"]),
    ]:
        proof = eg.check_equilibrium(game, p, q).certificate
        # A row that p does not play alone now gains far more than any regret.
        row = max(i for i, weight in enumerate(p) if weight != 1)
        yield proof, changed(proof, "game", "A", row, by=all_to("1000"))


def admissibility(random):
    U = table(random, 4, 3)
    cases = [(U, mixture(random, 4)), (U, [1, 0, 0, 0]), (HEDGED, ["1/2", 0, "1/2", 0, 0])]
    for payoffs, p in [*cases, (HEDGED, ["1/2", "1/2", 0, 0, 0])]:
        proof = eg.check_admissible(payoffs, p).certificate
        yield proof, changed(proof, "U", -1, by=all_to("1000"))


def best_reply(random):
    U = [[a, b, -a - b] for a, b in table(random, 3, 2)] + table(random, 1, 3)
    points = eg.CredalSet([mixture(random, 3) for _ in range(3)])
    intervals = eg.CredalSet.from_intervals(["1/10", "1/5", 0], ["1/2", "3/5", "1/2"])
    vacuous = eg.CredalSet.vacuous(2)
    for proof in [
        eg.best_replies(U, intervals).supports_certificate,
        eg.best_replies(U, points).certificate,
        eg.best_replies(HEDGED, vacuous, admissible=True).supports_certificate,
        eg.best_replies(HEDGED, CUT).supports_certificate,
    ]:
        yield proof, changed(proof, "U", proof["claim"]["pure"][0], by=all_to("-1000"))


def lp(random):
    far = eg.Program([0, 1], [{0: 1, 1: 2}, {0: -1}], [None, 0], [-1, 5], [None, 3], [None, None])
    proof = eg.solve_lp(far).certificate
    yield proof, changed(proof, "rows", 0, "entries", 1, by=plus(-1))

    for maximise in False, True:
        sign = 1 if maximise else -1
        rows = [dict(enumerate(row)) for row in table(random, 3, 4)]
        objective, bounds = table(random, 1, 4)[0], ([-2, 0, Fraction(-1, 3), 0], [1, 5, 2, 0])
        limits = [None, -1, 0], [3, 2, 0]
        boxed = eg.Program(objective, rows, *limits, *bounds, maximise=maximise, constant=7)
        proof = eg.solve_lp(boxed).certificate
        yield proof, changed(proof, "objective", first_used(proof["claim"]["x"]), by=plus(1))

        wedge = [sign, sign], [{0: 1, 1: -2}], [None], [1], [0, None], [None, None]
        proof = eg.solve_lp(eg.Program(*wedge, maximise=maximise, constant=-4)).certificate
        yield proof, changed(proof, "objective", 1, by=lambda entry: str(-int(entry)))

    crossed = eg.solve_lp(eg.Program([1], [{0: 1}], [2], [1], [None], [None])).certificate
    yield crossed, changed(crossed, "row_upper", 0, by=plus(1))
    empty = eg.solve_lp(eg.Program([], [], [], [], [], [], constant=3)).certificate
    yield empty, changed(empty, "constant", by=plus(1))


def pairs(seed):
    """A true certificate and a false one, many times."""
    random = Random(seed)
    kinds = minimax, equilibrium, admissibility, best_reply, lp
    return [pair for kind in kinds for pair in kind(random)]


def few_pairs(seed):
    """One of each kind, and of each outcome of a program."""
    random = Random(seed)
    kinds = minimax, equilibrium, admissibility, best_reply
    return [*(next(kind(random)) for kind in kinds), *islice(lp(random), 3)]
