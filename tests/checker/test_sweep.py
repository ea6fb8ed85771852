"""Small problems of every shape, full of ties: the true claim is accepted, and none near it."""

import json
import random
from fractions import Fraction
from functools import cache, partial

import pytest

import exactgame as eg
from exactgame.beliefs.criteria.decide import CRITERIA
from proofs_checks import Rejected, verify
from tests.checker.test_damage import others, places, restored

SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3), (4, 2)]
# A problem may have several right answers here. Everything else in a claim follows from it.
FREE = {"strategy", "x", "escape", "player", "row", "column", "pairs"}


def table(rng, m, n):
    entries = rng.choice([[0, 1], [-1, 0, 1, 2], [0, 2, 3, 5, "1/2", "-7/3"]])
    return [rng.choices(entries, k=n) for _ in range(m)]


def game(rng, m, n):
    return eg.Game(table(rng, m, n), table(rng, m, n))


def mixed(rng, size):
    weights = rng.choices([0, 0, 1, 2], k=size)
    weights[rng.randrange(size)] += 1
    return [Fraction(weight, sum(weights)) for weight in weights]


def credal_set(rng, n):
    return rng.choice(
        [
            eg.CredalSet.vacuous(n),
            eg.CredalSet([mixed(rng, n) for _ in range(rng.randint(1, 3))]),
            eg.CredalSet.from_intervals([x * 2 / 3 for x in mixed(rng, n)], None, tighten=True),
        ]
    )


def pair(rng, m, n):
    """A game, two learners and a history, which is often too short to be at fault."""
    row, column = (
        eg.Learner(
            eg.IDM(rng.choice([1, "5/2"]), credal_set(rng, size)),
            rng.choice(["maximality", "maximin"]),
            rng.random() < 0.7,
        )
        for size in (n, m)
    )
    played = game(rng, m, n)
    history = []
    for _ in range(rng.randint(0, 6)):
        history += [(rng.randrange(m), rng.randrange(n))] * rng.randint(1, 2)
        if not eg.check_history(played, row, column, history) and rng.random() < 0.8:
            del history[-2:]
    return played, row, column, history


def decision(criterion, mixing, rng, m, n):
    optimism = rng.choice([0, "1/3", "3/4", 1]) if criterion == "hurwicz" else None
    U, M = table(rng, m, n), credal_set(rng, n)
    return eg.decide(U, M, criterion, mixed=mixing, optimism=optimism).certificate


def program(rng, m, n):
    def bounds(size):
        ends = [(0, None), (None, None), (None, 1), (-1, Fraction(5, 2)), (1, 1)]
        return zip(*rng.choices(ends, k=size))

    costs, *rows = ([Fraction(x) for x in row] for row in table(rng, m + 1, n))
    rows = [{j: x for j, x in enumerate(row) if x} for row in rows]
    stated = eg.Program(costs, rows, *bounds(m), *bounds(n), rng.random() < 0.5, Fraction(1, 3))
    return eg.solve_lp(stated).certificate


def result(solve):
    return lambda rng, m, n: solve(rng, m, n).certificate


FAMILIES = {
    "lp": program,
    "minimax": result(lambda rng, m, n: eg.minimax(eg.Game(table(rng, m, n)))),
    "optimal": result(lambda rng, m, n: eg.optimal_strategies(eg.Game(table(rng, m, n)))),
    "equilibrium": result(
        lambda rng, m, n: eg.check_equilibrium(game(rng, m, n), mixed(rng, m), mixed(rng, n))
    ),
    "equilibria": result(lambda rng, m, n: eg.equilibria(game(rng, m, n))),
    "complete": lambda rng, m, n: eg.equilibria(game(rng, m, n)).complete_certificate,
    "admissible": result(lambda rng, m, n: eg.check_admissible(table(rng, m, n), mixed(rng, m))),
    "dominated": result(lambda rng, m, n: eg.check_dominated(table(rng, m, n), mixed(rng, m))),
    "weak": result(lambda rng, m, n: eg.eliminate_dominated(game(rng, m, n), strict=False)),
    "strict": result(lambda rng, m, n: eg.eliminate_dominated(game(rng, m, n))),
    "replies": lambda rng, m, n: (
        eg.maximal_strategies(table(rng, m, n), credal_set(rng, n)).supports_certificate
    ),
    "maximin": result(lambda rng, m, n: eg.maximin(table(rng, m, n), credal_set(rng, n))),
    "history": result(lambda rng, m, n: eg.check_history(*pair(rng, m, n))),
    "absorption": result(
        lambda rng, m, n: eg.check_absorption(
            *pair(rng, m, n), (rng.randrange(m), rng.randrange(n))
        )
    ),
    **{
        f"{criterion}, {'mixed' if mixing else 'pure'}": partial(decision, criterion, mixing)
        for criterion in CRITERIA
        for mixing in (False, True)
    },
}
DRAWS = {"lp": 4, "history": 4, "absorption": 4, "weak": 2, "strict": 2, "hurwicz, mixed": 2}


@cache
def genuine(family):
    rng = random.Random(family)
    return [json.dumps(FAMILIES[family](rng, *shape)) for shape in SHAPES * DRAWS.get(family, 1)]


def near(value):
    if isinstance(value, list):
        if any(isinstance(item, list | dict) for item in value):
            return []
        return [value[1:], value[:-1]] if value else [[0]]
    return [] if isinstance(value, dict) else others(value)


def fixed_places(claim):
    for key in claim.keys() - FREE:
        yield claim, key
        yield from ((node, k) for node, k in places(claim[key]) if k not in FREE)


each_family = pytest.mark.parametrize("family", FAMILIES)


@each_family
def test_the_true_claim_is_accepted(family):
    for certificate in map(json.loads, genuine(family)):
        assert verify(certificate).claim == certificate["claim"]


@each_family
def test_a_claim_near_it_is_rejected(family):
    for certificate in map(json.loads, genuine(family)):
        if family in ("optimal", "equilibria"):  # any right strategies may be listed
            stated = [(certificate["claim"], key) for key in {"value", "unique"}]
            stated = [(claim, key) for claim, key in stated if key in claim]
        else:
            stated = list(fixed_places(certificate["claim"]))
        for container, key in stated:
            for other in near(container[key]):
                with restored(container), pytest.raises(Rejected):
                    container[key] = other
                    verify(certificate)


@each_family
def test_an_unknown_key_is_rejected(family):
    for certificate in map(json.loads, genuine(family)[3::3]):
        for container, key in list(places([certificate])):
            if isinstance(node := container[key], dict):
                with restored(node), pytest.raises(Rejected):
                    node["remark"] = "1"
                    verify(certificate)
