"""Worst cases, against listing all histories and against the definitions of the measures."""

import pickle
from fractions import Fraction
from functools import cache
from itertools import permutations, product

import pytest

import exactgame as eg
from exactgame.games.symmetries import Symmetry, generators
from exactgame.learning.exploration.setting import SearchSetting
from exactgame.learning.worst_cases import frontier, search
from exactgame.learning.worst_cases.objectives import Objective
from tests.learning.exploration.test_exploration import tallies
from tests.learning.exploration.test_orders import ORDERS, RULES, listing, tied_setting
from tests.support import verified

FP, ANY = eg.FictitiousPlayer(), eg.FictitiousPlayer(None)
MEASURES = "gap", "row_regret", "column_regret", "row_swap_regret", "column_swap_regret"


def identity(size):
    return [[int(i == j) for j in range(size)] for i in range(size)]


GAMES = {
    "identity": eg.Game(identity(3)),
    "coordination": eg.Game(identity(3), identity(3)),
    "rock-paper-scissors": eg.Game([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]),
    "pennies": eg.Game([[1, -1], [-1, 1]]),
    "shapley": eg.Game([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [[0, 0, 1], [1, 0, 0], [0, 1, 0]]),
    "twins": eg.Game([["1/2", 0], ["1/2", 0], [0, 1]], [[0, "1/3"], [0, "1/3"], [1, 0]]),
}


def defined(game, history, of):
    side, rounds = int(of.startswith("column")), len(history)

    def paid(side, own, opposing):
        return game.B[opposing][own] if side else game.A[own][opposing]

    def regret(side, pairs):
        return max(
            sum(paid(side, move, p[1 - side]) - paid(side, p[side], p[1 - side]) for p in pairs)
            for move in range(game.shape[side])
        )

    if of == "gap":
        independent = list(product(*zip(*history)))
        return Fraction(regret(0, independent) + regret(1, independent)) / rounds**2
    if "swap" not in of:
        return regret(side, history)
    moves = range(game.shape[side])
    return sum(regret(side, [p for p in history if p[side] == move]) for move in moves)


@cache
def sorted_value(game, history, of):
    if of == "gap":
        history = zip(*map(sorted, zip(*history)))
    return cached_value(game, tuple(history), of)


cached_value = cache(defined)


def compare(game, row, column, order, rounds, measures=MEASURES):
    levels, _ = listing(game, RULES[row], RULES[column], order, rounds)
    rules = RULES[row][0](game.shape[1]), RULES[column][0](game.shape[0])
    joint = [{tuple(sorted(history)) for history in level} for level in levels[1:]]
    for of in measures:
        expected = [max(sorted_value(game, history, of) for history in level) for level in joint]
        for symmetry in True, False:
            found = eg.worst_case(game, *rules, rounds, of, order=order, symmetry=symmetry)
            assert found.by_round == (None, *expected)
            assert tuple(found.witness) in levels[-1]
            assert defined(game, tuple(found.witness), of) == found.value == expected[-1]
    if "user's" not in (row, column):
        assert verified(found).claim["compatible"]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("rule", RULES)
def test_every_rule_agrees_with_the_listing(rule, order):
    names, games = list(RULES), list(GAMES.values())
    k = names.index(rule) + len(order)
    compare(games[k % 6], rule, rule, order, 3)
    compare(GAMES["pennies"], rule, names[k % 7], order, 4)
    compare(tied_setting(names[k % 11], rule, 0)[0], names[k % 11], rule, order, 3)


@pytest.fixture
def in_arrays(monkeypatch):
    monkeypatch.setattr(search, "WIDE", 2)
    monkeypatch.setattr(search, "WORTH_LOADING", 0)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("name", GAMES)
def test_arrays_agree_with_the_listing(name, order, in_arrays):
    compare(GAMES[name], "any opening", "any opening", order, 4, MEASURES[:3])
    compare(GAMES[name], "dirichlet", "weights", order, 4, MEASURES[:3])


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("behaviour", ["maximality", "maximin"])
def test_imprecise_learners_agree_with_a_function(behaviour, order, in_arrays):
    # Each move has the same weights in this prior, but only rotations keep it.
    rotated = eg.CredalSet([["2/3", "1/3", 0], [0, "2/3", "1/3"], ["1/3", 0, "2/3"]])
    learner = eg.Learner(eg.IDM(2, rotated), behaviour)
    for of in "gap", "column_regret":
        setting = GAMES["identity"], learner, ANY, 5
        found = eg.worst_case(*setting, of, order=order)
        plain = eg.worst_case(*setting, lambda at, of=of: getattr(at, of), order=order)
        assert found.by_round == plain.by_round
        assert verified(found).claim["compatible"]


@pytest.mark.parametrize("openings", [(None, None), (0, 0), (0, 1)])
def test_the_identity_at_40_rounds(openings):
    found = eg.worst_case(GAMES["identity"], *map(eg.FictitiousPlayer, openings), 40)
    assert found.value == defined(GAMES["identity"], list(found.witness), "gap") == Fraction(9, 40)
    assert verified(found).claim["compatible"]
    assert found.to_pandas()[40] == Fraction(9, 40) and len(found.to_pandas()) == 40
    assert pickle.loads(pickle.dumps(found)) == found


def test_the_nodes_are_the_reachable_counts_up_to_symmetry(in_arrays):
    game, rule = GAMES["identity"], RULES["any opening"]
    levels, _ = listing(game, rule, rule, "simultaneous", 5)
    setting = SearchSetting(game, ANY, ANY, 5, 10**8, "simultaneous")
    rounds = search.frontiers(frontier.Search(setting, Objective("gap"), symmetry=True))
    for level, (reached, _) in zip(levels[1:], rounds, strict=True):
        found = [sorted(zip(node.row_counts, node.column_counts)) for node, _ in reached.nodes()]
        expected = {tuple(sorted(zip(*tallies(history, (3, 3))))) for history in level}
        assert sorted(map(tuple, found)) == sorted(expected)


def test_a_large_group():
    for game in eg.Game(identity(5), identity(5)), eg.Game(identity(5)):
        found = eg.worst_case(game, FP, ANY, 9)
        assert found.by_round == eg.worst_case(game, FP, ANY, 9, symmetry=False).by_round
        assert defined(game, list(found.witness), "gap") == found.value
        assert verified(found).claim["compatible"]


@pytest.mark.parametrize("unit", [10**30, Fraction(1, 10**30), 2**55])
def test_payoffs_beyond_a_machine_word(unit, in_arrays):
    game = eg.Game([[unit * u for u in row] for row in identity(3)])
    small = eg.worst_case(GAMES["identity"], ANY, ANY, 8)
    assert eg.worst_case(game, ANY, ANY, 8).value == unit * small.value


@pytest.mark.parametrize("order", ORDERS)
def test_arrays_of_long_integers_agree_with_the_listing(order, in_arrays):
    A = [[0.1, 0.7, 1e-9], [0.7, 0.1, 1e-9], [0.4, 0.4, 0.3]]
    game = eg.Game(A, [[-u for u in row] for row in A[::-1]], floats="binary")
    compare(game, "any opening", "any opening", order, 4, MEASURES[:3])
    compare(game, "dirichlet", "dirichlet", order, 4, MEASURES[:3])


@pytest.mark.parametrize("of", ["regret", "swap_regret"])
def test_a_regret_of_no_player_is_the_larger(of):
    setting = GAMES["twins"], ANY, eg.RegretMatcher(), 5
    sides = [eg.worst_case(*setting, f"{side}_{of}").by_round[1:] for side in ("row", "column")]
    found = eg.worst_case(*setting, of)
    assert found.by_round[1:] == tuple(map(max, *sides))
    state = eg.state_at(setting[0], found.witness)
    assert max(getattr(state, f"row_{of}"), getattr(state, f"column_{of}")) == found.value


def test_a_function_may_tell_moves_apart_and_read_joint_play_late():
    game, rule = GAMES["identity"], RULES["any opening"]
    levels, _ = listing(game, rule, rule, "simultaneous", 4)

    def figure(at):
        return at.row_counts[2] if at.round < 3 else at.round * at.joint[2][1]

    found = eg.worst_case(game, ANY, ANY, 4, figure)
    most = [max(history.count((2, 1)) for history in level) for level in levels[3:]]
    assert (found.of, found.by_round) == ("figure", (None, 1, 2, *most))
    assert list(found.witness).count((2, 1)) == found.value


def test_a_script_is_followed_to_its_end():
    found = eg.worst_case(GAMES["pennies"], ANY, eg.Scripted([0, 1, 0, 1]), 4, "row_regret")
    assert found.by_round == (None, 2, 2, 4, 4)


@pytest.mark.parametrize("budget", [{"max_memory": 10**5}, {"time_limit": 0.02}])
def test_a_budget_keeps_the_finished_rounds(budget):
    found = eg.worst_case(eg.Game(identity(4)), ANY, ANY, 1000, **budget)
    assert found.status == "undecided" and "undecided" in repr(found)
    assert found.value is found.witness is found.certificate is None
    assert "time_limit" in budget or found.by_round[:2] == (None, 1)


@pytest.mark.parametrize(
    ("rounds", "of", "message"),
    [
        (0, "gap", "at least 1"),
        (2, "gaps", "use one of gap"),
        (2, lambda at: at.row_counts[0] / at.round, "must return an integer or a Fraction"),
        (2, lambda at: at.gap > 0, "must return"),
        (2, lambda at: None, "must return"),
        (2, lambda at: at.row_counts, "of, at"),
    ],
)
def test_bad_input(rounds, of, message):
    with pytest.raises(eg.InputError, match=message):
        eg.worst_case(GAMES["pennies"], FP, FP, rounds, of)


@pytest.mark.parametrize("name", GAMES)
def test_the_generators_give_every_symmetry(name):
    game = GAMES[name]
    (m, n), cells = game.shape, list(product(*map(range, game.shape)))
    expected = set()
    for p, q in product(permutations(range(m)), permutations(range(n))):
        for exchanges in {False, m == n}:
            g = Symmetry((p, q), exchanges)
            A, B = (game.B, game.A) if exchanges else (game.A, game.B)
            images = zip(cells, map(g.of_profile, cells))
            if all((game.A[a][b], game.B[a][b]) == (A[c][d], B[c][d]) for (a, b), (c, d) in images):
                expected.add(g)
    found = list(generators(game, [[0] * m, [0] * n]))
    group = [Symmetry.identity(game)]
    for member in group:
        group += set(map(member.then, found)) - set(group)
    assert set(group) == expected
    assert all(g.then(g.inverse()) == Symmetry.identity(game) for g in expected)
