import pickle
from fractions import Fraction
from itertools import product
from random import Random

import pytest
import sympy
import z3

import exactgame as eg
import proofs_checks
from exactgame import budget
from exactgame import symbolic as sym
from exactgame.errors import OutOfTime
from exactgame.symbolic.worst_cases.search import Search
from exactgame.symbolic.worst_cases.tallies import MEASURES

FP = eg.FictitiousPlayer
ZERO_SUM = sym.game(2, 2, zero_sum=True)
ORDERS = ("simultaneous", "alternating")
RULES = [
    FP(),
    FP(1),
    FP(None),
    FP(weights=[1, "7/5"]),
    FP(1, weights=[2, 0], discount="1/2"),
    FP(None, memory=1),
    FP(weights=[0, 1], memory=2),
    eg.RegretMatcher(),
    eg.RegretMatcher(plus=True),
    eg.Learner(eg.PDM(2, ["1/3", "2/3"])),
    eg.Scripted([1, 0, 0]),
]
x, y = sympy.symbols("x y", real=True)


def measured(game, history, of):
    state = eg.state_at(game, history, len(list(history)))
    names = [f"row_{of}", f"column_{of}"] if of in ("regret", "swap_regret") else [of]
    return max(getattr(state, name) for name in names)


def in_one_game(game, row, column, rounds, of, order):
    return eg.worst_case(game, row, column, rounds, of, order=order).value


@pytest.mark.parametrize(
    ("n", "rounds", "gap"),
    [(2, 4, "1/2"), (2, 6, "5/12"), (2, 8, "3/8"), (2, 10, "17/54"), (3, 4, "1")],
)
def test_the_values_that_z3_finds(n, rounds, gap):
    worst = sym.worst_case(sym.game(n, n, zero_sum=True), FP(), FP(), rounds, payoffs=(0, 1))
    assert worst.value == Fraction(gap) == measured(worst.game, worst.witness, "gap")
    assert eg.worst_case(worst.game, FP(), FP(), rounds).value == worst.value
    proofs_checks.verify(worst.certificate)


@pytest.mark.parametrize("seed", range(33))
def test_every_rule_against_the_search_in_single_games(seed):
    random = Random(seed)
    row, column = random.choice(RULES), RULES[seed % len(RULES)]
    of, order, rounds = random.choice(MEASURES), random.choice(ORDERS), random.choice([3, 4])
    G = sym.Game([[x, 1], [0, y]], [[y, 0], [x, 1 - x]]) if seed % 2 else ZERO_SUM
    worst = sym.worst_case(G, row, column, rounds, of, payoffs=(0, 1), order=order)
    assert eg.check_history(worst.game, row, column, worst.witness, order=order)
    assert worst.game == G.numeric(worst.point)
    assert measured(worst.game, worst.witness, of) == worst.lower
    assert (worst.lower == worst.value) == bool(worst)
    grid = [
        {s: Fraction(random.randint(0, 4), 4) for s in sorted(worst.point, key=str)}
        for _ in range(6)
    ]
    for game in worst.game, *map(G.numeric, grid):
        assert in_one_game(game, row, column, rounds, of, order) <= worst.value
    # One game, with ties, is a family too.
    game = eg.Game(*([[random.randint(0, 2) for _ in "ab"] for _ in "ab"] for _ in "AB"))
    alone = sym.worst_case(game, row, column, 4, of, order=order)
    assert alone.value == in_one_game(game, row, column, 4, of, order)


def z3_gap(A, B, condition, rounds):
    """The greatest gap of fictitious play from (0, 0), with one optimisation for each history."""
    values = []
    for later in product(product(range(len(A)), range(len(A[0]))), repeat=rounds - 1):
        solver, history, gains = z3.Optimize(), [(0, 0), *later], []
        solver.add(*condition)
        for side, U in enumerate([A, list(zip(*B))]):
            own, other = ([p[s] for p in history] for s in (side, 1 - side))
            for t in range(1, rounds):
                solver.add(*(sum(U[own[t]][j] - r[j] for j in other[:t]) >= 0 for r in U))
            gains.append(z3.Real(f"gain{side}"))
            totals = (sum(r[j] - U[a][j] for a in own for j in other) for r in U)
            solver.add(z3.Or(*(gains[-1] == total for total in totals)))
        best = solver.maximize(sum(gains))
        if solver.check() == z3.sat:
            values.append(Fraction(str(best.value())) / rounds**2)
    return max(values)


def test_a_general_game_under_a_lopsided_condition_against_z3():
    def condition(A, B):
        bounds = [c for U in (A, B) for row in U for v in row for c in (v >= 0, v <= 1)]
        return [*bounds, 3 * A[1][0] <= 1, A[0][1] + B[0][1] <= 1, B[1][1] >= 2 * A[0][0]]

    G = sym.game(2, 2)
    A, B = ([[z3.Real(f"{n}{a}{b}") for b in range(2)] for a in range(2)] for n in "AB")
    worst = sym.worst_case(G, FP(), FP(), 4, where=condition(G.A.tolist(), G.B.tolist()))
    assert worst.value == z3_gap(A, B, condition(A, B), 4)


@pytest.mark.parametrize("seed", range(12))
def test_only_true_symmetries_are_used(seed, monkeypatch):
    random, G = Random(seed), sym.game(3, 3, zero_sum=True)
    rules = [FP(), FP(None), FP(2), FP(weights=[1, 1, 3])]
    row = random.choice(rules)
    column = row if seed % 3 else random.choice(rules)
    where = [G.A[random.randrange(3), k] <= Fraction(1, 3) for k in range(seed % 4)]
    arguments = G, row, column, 3, "row_regret" if seed == 4 else "gap"
    value = sym.worst_case(*arguments, where=where, payoffs=(0, 1)).value
    monkeypatch.setattr(Search, "_symmetries", lambda self: [])
    assert sym.worst_case(*arguments, where=where, payoffs=(0, 1)).value == value


def test_suprema_that_are_not_attained():
    # The gap of the one round is x, if that is positive.
    G = sym.Game([[0], [x]])

    def worst(where):
        return sym.worst_case(G, FP(), FP(), 1, where=where)

    assert worst((x <= 1) | sympy.Eq(2 * x, 5)).value == Fraction(5, 2)
    assert worst(abs(x - 1) <= 2).point == {x: 3}
    approached = worst(x < 2)
    assert (approached.outcome, approached.value) == ("unattained", 2)
    assert approached.point[x] < 2 and not approached
    assert (worst(x < 0).outcome, worst(x < 0).value) == ("attained", 0)
    assert (worst(x > 100).outcome, worst(x > 100).value) == ("unbounded", None)
    assert worst(x > 100).point[x] > 100
    assert worst([x < y, y <= x]).outcome == worst(False).outcome == "none"
    assert sym.worst_case(ZERO_SUM, FP(), FP(), 3).outcome == "unbounded"


def test_bounds_on_differences_serve_as_well():
    spread = [a - b <= 1 for a in ZERO_SUM.A for b in ZERO_SUM.A]
    assert sym.worst_case(ZERO_SUM, FP(), FP(), 6, where=spread).value == Fraction(5, 12)


def test_earlier_rounds_labels_and_pickling():
    G = sym.game(["up", "down"], ["left", "right"], zero_sum=True)
    worst = sym.worst_case(G, FP("down"), FP("left"), 6, payoffs=(0, 1))
    assert worst.by_round[::2] == (None, 1, Fraction(1, 2), Fraction(5, 12))
    assert worst.game.row_labels == ("up", "down") and next(iter(worst.witness)) == (1, 0)
    assert pickle.loads(pickle.dumps(worst)) == worst


def test_a_stopped_search_gives_its_bounds():
    def stop(unit, done):
        if unit == "cases" and done > 200:
            raise OutOfTime.because("the time limit passed")

    with budget.progress(stop):
        worst = sym.worst_case(ZERO_SUM, FP(), FP(), 14, payoffs=(0, 1))
    assert (worst.outcome, worst.value) == ("undecided", None)
    assert (
        worst.lower == measured(worst.game, worst.witness, "gap") <= Fraction(2, 7) <= worst.upper
    )
    assert sym.worst_case(ZERO_SUM, FP(), FP(), 9, time_limit=0).outcome == "undecided"


def test_the_bound_is_proved_and_a_lower_one_is_not():
    worst = sym.worst_case(ZERO_SUM, FP(), eg.Scripted([0, 1]), 3, payoffs=(0, 1))
    proofs_checks.verify(worst.prove_bound().certificate)
    vars(worst)["upper"] -= Fraction(1, 100)
    assert worst.prove_bound().outcome == "refuted"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"of": "welfare"}, "unknown"),
        ({"game": sym.game(9, 9)}, "profiles"),
        ({"rounds": 0}, "from 1"),
        ({"order": "random"}, "unknown"),
        ({"where": x * y <= 1}, "not linear"),
        ({"game": sym.Game([[x**2, 0], [0, 1]])}, "not linear"),
        ({"where": sympy.Symbol("k", integer=True) > 0}, "declare it real"),
        ({"row": eg.Learner(eg.IDM(1, [[1, 0], [0, 1]]))}, "one point"),
        ({"row": type("Mine", (FP,), {"start": lambda self, U: 0})()}, "Mine"),
        ({"row": eg.Scripted([0], repeat=False)}, "script ends"),
    ],
)
def test_refusals(changes, words):
    with pytest.raises(eg.InputError, match=words):
        sym.worst_case(**{"game": ZERO_SUM, "row": FP(), "column": FP(), "rounds": 2} | changes)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("rule", [*RULES, eg.Learner(eg.IDM(1, [[1, 0], [0, 1]]))], ids=str)
def test_compatible_agrees_with_the_numeric_check(rule, order):
    random, G = Random(str(rule)), sym.game(2, 2)
    for _ in range(3):
        point = {s: random.randint(0, 2) for s in [*G.A, *G.B]}
        game = G.numeric(point)
        played = list(eg.play(game, rule, rule, 4, order=order))
        t, side = random.randrange(4), random.randrange(2)
        changed = (played[t][0] ^ side, played[t][1] ^ side ^ 1)
        for history in played, [*played[:t], changed]:
            stated = sym.compatible(G, rule, rule, history, order=order).xreplace(
                {s: sympy.Integer(v) for s, v in point.items()}
            )
            assert bool(stated) == eg.check_history(game, rule, rule, history, order=order).holds


@pytest.mark.parametrize("rule", RULES[2:9], ids=str)
def test_conditions_on_counts_refuse_the_options(rule):
    with pytest.raises(eg.InputError, match=type(rule).__name__):
        sym.playable(ZERO_SUM.A, rule, [1, 0], 0)
