"""Small certificates of every kind and form, and changes to them that keep them well formed."""

import json
import random
import re
from fractions import Fraction
from pathlib import Path

import exactgame as eg
from exactgame.beliefs.criteria.decide import CRITERIA
from tests.checker.samples import sure_loss
from tests.checker.theorems_by_hand import PROVED

STORED = Path(__file__).parents[1] / "samples" / "certificates-v1"
NUMERAL = re.compile(r"-?[0-9]{1,50}(/[1-9][0-9]{0,50})?")
WORDS = [
    ("row", "column"),
    ("optimal", "infeasible", "unbounded"),
    ("minimise", "maximise"),
    ("power", "linear"),
    ("g_max", "sum", "max"),
    ("maximin", "maximality"),
    tuple(CRITERIA),
    *[("<", "<=", "="), ("and", "or", "implies", "iff"), ("exists", "forall")],
    *[("+", "*"), ("max", "min", "/"), tuple("abcxyz"), ("admissible", "weakly_dominated")],
]
JUNK = [
    *(None, True, False, 0, 1, -1, 10**30, 1.0, float("nan"), [], [[]], [None], {}),
    *("", "0", "1", "-0", "1/0", "2/4", "1,1", "9" * 700, "1/" + "9" * 700, "\x1b[2J"),
]


def genuine(seed):
    """The stored certificates, and one of each form about a problem that the seed draws."""
    stored = [json.loads(path.read_text()) for path in sorted(STORED.glob("*.json"))]
    return stored + json.loads(json.dumps(list(_drawn(random.Random(seed)))))


def _drawn(rng):
    A, B = ([[rng.randint(0, 2) for _ in range(3)] for _ in range(3)] for _ in "AB")
    game, cut = eg.Game(A, B), eg.CredalSet.from_intervals(["1/5", 0, 0], [1, "1/2", 1])
    hull = eg.CredalSet([[1, 0, 0], ["1/4", "1/4", "1/2"]])
    results = [
        eg.minimax(eg.Game(A)),
        eg.optimal_strategies(eg.Game(A)),
        eg.equilibria(game),
        eg.check_equilibrium(game, [1, 0, 0], ["1/2", "1/2", 0]),
        eg.linprog(A[0], [[-a for a in row] for row in B], [-1, -2, 0]),
        eg.linprog([1, 1], [[3, 2], [-1, -1]], [1, -1]),
        eg.linprog([-1, 0], [[2, -3]], [1]),
        eg.maximin(A, cut),
        eg.weighted_majority(A, "1/2", 2),
        eg.weighted_majority(B, "1/2", 2, "linear", normalise="sum", target=3),
    ]
    yield eg.equilibria(game).complete_certificate
    yield cut.prevision(A[0]).certificate
    possible = {j for j, chance in enumerate(cut.upper_probabilities) if chance}
    for rule in ("regular", "natural"):
        yield cut.condition(set(sorted(possible)[:2]), rule).prevision(A[0]).certificate
    yield sure_loss(["3/4", 0, "1/2"])
    square = [([1, 0], 1), ([0, 1], 1), ([-1, 0], 0), ([0, -1], 0), (A[0][:2], 2)]
    sets = [cut, hull, eg.maximin(A, cut), eg.Polytope.from_vertices(A + B)]
    sets += [eg.Polytope.from_inequalities(square), eg.correlated_polytope(eg.Game(A[:2], B[:2]))]
    yield from (listed.complete_certificate for listed in sets)
    for flag in (False, True):
        results += [eg.check_dominated(A, 0, flag), eg.eliminate_dominated(game, flag)]
        results.append(eg.correlated_equilibrium(game, coarse=flag, minimize=B if flag else "row"))
        results.append(eg.check_correlated_equilibrium(game, [["1/9"] * 3] * 3, flag))
        yield eg.best_replies(A, hull if flag else cut, flag).supports_certificate
        for criterion in CRITERIA:
            optimism = "1/3" if criterion == "hurwicz" else None
            M = rng.choice([cut, hull])
            results.append(eg.decide(A, M, criterion, mixed=flag, optimism=optimism))
    counting = [
        eg.Learner(eg.IDM(2, cut), "maximin"),
        eg.Learner(eg.IDM(1, hull), admissible=False),
        eg.Learner(eg.PDM(1, ["1/2", "1/4", "1/4"])),
        eg.FictitiousPlayer(1),
    ]
    for row in [*counting, eg.Scripted([0, 0, 1]), eg.GeneralLearner(lambda seen: cut)]:
        column = rng.choice(counting)
        history = eg.play(game, row, column, 4)
        rounds = [profile for profile, length in history.runs for _ in range(length)]
        results += [eg.check_history(game, row, column, h) for h in (rounds, [*rounds, (2, 2)])]
        if row in counting:
            results.append(eg.check_absorption(game, row, column, history, rounds[-1]))
    yield from (result.certificate for result in results)
    yield from PROVED.values()


def places(node):
    """Every (container, key) below the node."""
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


def nudge(node, pick):
    """Change one value below the node into a like one. `pick` chooses from a list."""
    container, key = pick(list(places(node)))
    match value := container[key]:
        case bool():
            container[key] = not value
        case int():
            container[key] = value + pick([1, -1])
        case None:
            container[key] = pick(["0", "1", "2"])
        case str() if NUMERAL.fullmatch(value):
            step = pick([1, -1, 2, Fraction(1, 2), Fraction(-1, 10**9)])
            container[key] = str(Fraction(value) + step)
        case str():
            container[key] = pick([w for group in WORDS if value in group for w in group] or [""])
        case [_, *_]:
            i, j = pick(range(len(value))), pick(range(len(value)))
            match pick(["swap", "repeat", "drop"]):
                case "swap":
                    value[i], value[j] = value[j], value[i]
                case "repeat":
                    value.insert(j, json.loads(json.dumps(value[i])))
                case _:
                    del value[i]


def damage(certificate, donor, pick):
    """Nudge a value, spoil it, or graft a piece of the donor in its place or beside it."""
    container, key = pick(list(places(certificate)))
    giver, name = pick(list(places(donor)))
    graft = json.loads(json.dumps(giver[name]))
    match pick(["nudge", "nudge", "nudge", "spoil", "graft", "add", "drop"]):
        case "nudge":
            nudge(certificate, pick)
        case "spoil":
            container[key] = json.loads(json.dumps(pick(JUNK)))
        case "graft":
            container[key] = graft
        case "add" if isinstance(container, dict):
            container[str(name)] = graft
        case "drop" if container is not certificate:
            del container[key]
