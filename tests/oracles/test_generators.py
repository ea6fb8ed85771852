"""Generated cases have the answers and the difficulties that they claim."""

import json
import os
import pickle
import subprocess
import sys
from fractions import Fraction
from itertools import combinations
from operator import mul
from pathlib import Path

import numpy as np
import pytest

import exactgame as eg
import proofs_checks
from exactgame.lp.matrix_games.solve import solve_on_tableau
from exactgame.oracles.generate import oracle_cases
from exactgame.oracles.generators import games
from exactgame.oracles.generators.request import KINDS
from exactgame.oracles.standalone import converted

SAMPLE = Path(__file__).parents[1] / "samples" / "oracle-cases.jsonl"
EVERY = [(kind, name) for kind, rules in KINDS.items() for name in rules.difficulties]


def drawn(kind, count=8, **request):
    for case in oracle_cases(kind, count, 3, **request):
        yield converted(case.input, Fraction), converted(case.expected, Fraction)


def numbers_in(given):
    found = []
    converted(json.loads(json.dumps(given)), found.append)
    return found


def used(strategies):
    return sum(map(any, zip(*strategies)))


def condition(table):
    return np.linalg.cond(np.array(table, dtype=float))


@pytest.mark.parametrize(("kind", "difficulty"), EVERY)
def test_inputs_are_doubles_and_certificates_survive_json(kind, difficulty):
    for case in oracle_cases(kind, 3, difficulty=difficulty):
        assert all(float(number) == number for number in numbers_in(case.input))
        assert pickle.loads(pickle.dumps(case)) == case
        if kind == "history_count" or difficulty == "boundary":
            assert case.certificate is None
        else:
            assert proofs_checks.verify(json.loads(json.dumps(case.certificate)))


@pytest.mark.parametrize("kind", KINDS)
def test_rationals_on_request(kind):
    numbers = numbers_in([case.input for case in oracle_cases(kind, 2, doubles=False)])
    assert any(float(number) != number for number in numbers)


@pytest.mark.parametrize("value", ["1/3", "-22/7", "0.1", "5/4", "0"])
@pytest.mark.parametrize("difficulty", KINDS["zero_sum"].difficulties)
def test_planted_games_equal_solved_ones(value, difficulty):
    for given, expected in drawn("zero_sum", 3, value=value, difficulty=difficulty):
        game = eg.Game(given["A"])
        assert eg.minimax(game).value == expected["value"] == Fraction(value)
        solved = [[list(e.row), list(e.column)] for e in eg.equilibria(game)]
        assert solved == expected["extreme_equilibria"]


@pytest.mark.parametrize("support", [(1, 1), (3, 3), (4, 2), (1, 3)])
def test_planted_supports(support):
    for given, expected in drawn("zero_sum", support=support, size=(5, 6)):
        solved = eg.optimal_strategies(eg.Game(given["A"]))
        assert (used(solved.row_vertices), used(solved.column_vertices)) == support
        assert expected["unique"] == solved.unique == (support[0] == support[1])


def test_a_planted_bimatrix_game_has_an_equilibrium_with_the_support():
    for _, expected in drawn("bimatrix", support=3, size=4):
        assert (3, 3) in [(used([p]), used([q])) for p, q in expected["extreme_equilibria"]]


def test_a_planted_game_is_not_solved(monkeypatch):
    monkeypatch.setattr(games, "solve_matrix_game", None)
    ((given, expected),) = drawn("zero_sum", 1, size=60, value="2/7", support=25)
    solved = eg.minimax(eg.Game(given["A"]))
    assert (solved.value, list(solved.row)) == (Fraction(2, 7), expected["row"])


@pytest.mark.parametrize("difficulty", KINDS["lp"].difficulties[:-2])
def test_planted_minima_equal_solved_ones(difficulty):
    for given, expected in drawn("lp", 4, value="-7/3", difficulty=difficulty):
        assert eg.linprog(**given).objective == expected["objective"] == Fraction(-7, 3)


@pytest.mark.parametrize("difficulty", ["random", "unique", "face", "ties", "duplicates"])
def test_a_unique_optimum_is_one_whose_variables_cannot_move(difficulty):
    for given, expected in drawn("lp", 10, difficulty=difficulty, size=3):
        if expected["status"] == "optimal":
            face = {**given, "A_eq": [*given["A_eq"], given["c"]]}
            face["b_eq"] = [*given["b_eq"], expected["objective"]]
            still = all(
                eg.linprog(**{**face, "c": [sign * (i == j) for i in range(3)]}).fun == sign * x
                for j, x in enumerate(expected["x"])
                for sign in (1, -1)
            )
            assert expected["unique"] == still


@pytest.mark.parametrize("kind", ["zero_sum", "bimatrix", "lp", "maximin"])
@pytest.mark.parametrize("difficulty", ["unique", "face"])
def test_uniqueness_on_request(kind, difficulty):
    found = {expected["unique"] for _, expected in drawn(kind, difficulty=difficulty)}
    assert found == {difficulty == "unique"}


@pytest.mark.parametrize("status", ["infeasible", "unbounded"])
def test_status_on_request(status):
    for given, expected in drawn("lp", difficulty=status):
        assert eg.linprog(**given).status == expected["status"] == status


def test_a_narrowly_infeasible_program_is_feasible_within_its_bits():
    for given, _ in drawn("lp", difficulty="infeasible", bits=40):
        relaxed = [b + Fraction(1, 2**40) for b in given["b_ub"]]
        assert eg.linprog(**given).status == "infeasible"
        assert eg.linprog(**{**given, "b_ub": relaxed}).status != "infeasible"


def own_tables(kind, given):
    if kind == "zero_sum" or "B" in given:
        game = eg.Game(given["A"], given.get("B"))
        return [list(game.own_payoffs(player)) for player in ("row", "column")]
    return [given.get("U") or given["A"]]


def distances(rows):
    return {max(abs(x - y) for x, y in zip(a, b)) for a, b in combinations(rows, 2)}


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in ("lp", "idm_update")])
def test_tables_have_their_difficulty(kind):
    def tables(difficulty, **request):
        cases = drawn(kind, 4, difficulty=difficulty, size=4, **request)
        return [own_tables(kind, given) for given, _ in cases]

    for both in tables("duplicates"):
        assert all(0 in distances(U) for U in both)
    for both in tables("near_ties", bits=35):
        assert all(Fraction(1, 2**35) in distances(U) for U in both)
    for both in tables("dominated"):
        assert all(any(eg.check_dominated(U, a) for a in range(4)) for U in both)
    for U, *_ in tables("ties"):
        assert any(column.count(max(column)) > 1 for column in zip(*U))
    if kind != "zero_sum":
        assert all(condition(U) > 2**20 for U, *_ in tables("ill_conditioned"))


@pytest.mark.parametrize("value", [None, "1/3"])
def test_an_ill_conditioned_game_has_an_ill_conditioned_kernel(value):
    for given, expected in drawn("zero_sum", difficulty="ill_conditioned", value=value):
        columns = [j for j, weight in enumerate(expected["column"]) if weight]
        rows = [row for row, weight in zip(given["A"], expected["row"]) if weight]
        bordered = [[*(row[j] for j in columns), 1] for row in rows] + [[1] * len(columns) + [0]]
        assert condition(bordered) > 2**20


def test_planted_ties_leave_an_unused_best_reply():
    for given, expected in drawn("zero_sum", difficulty="ties", support=2):
        columns = [q for _, q in expected["extreme_equilibria"]]
        earned = [[sum(map(mul, row, q)) for row in given["A"]] for q in columns]
        assert any(payoffs.count(expected["value"]) > 2 for payoffs in earned)


def test_programs_have_their_difficulty():
    def programs(difficulty, **request):
        for given, expected in drawn("lp", difficulty=difficulty, size=4, **request):
            rows, limits = given["A_ub"] + given["A_eq"], given["b_ub"] + given["b_eq"]
            yield given, rows, [b - sum(map(mul, a, expected["x"])) for a, b in zip(rows, limits)]

    assert all(0 in distances(rows) for _, rows, _ in programs("duplicates"))
    assert all(Fraction(1, 2**30) in slacks for *_, slacks in programs("near_ties", bits=30))
    assert all(slacks.count(0) > 2 for _, _, slacks in programs("ties", support=2))
    assert all(condition(rows) > 2**20 for _, rows, _ in programs("ill_conditioned", support=4))
    for given, _, _ in programs("dominated"):
        costs = ([-a for a in row] for row in given["A_ub"])
        reached = [-eg.linprog(**{**given, "c": c}).fun for c in costs]
        assert any(most < b for most, b in zip(reached, given["b_ub"]))


def test_priors_have_their_difficulty():
    def priors(difficulty, **request):
        return [given["M"] for given, _ in drawn("idm_update", difficulty=difficulty, **request)]

    assert all(0 in distances(M) for M in priors("duplicates"))
    assert all(Fraction(1, 2**30) in distances(M) for M in priors("near_ties", bits=30))
    assert all(0 in M[0] for M in priors("boundary"))


def test_families():
    ((given, expected),) = drawn("zero_sum", 1, family="rock-paper-scissors")
    assert given["A"] == [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]
    for _, expected in drawn("zero_sum", 2, family="rock_paper_scissors", size=7):
        assert expected["extreme_equilibria"] == [[[Fraction(1, 7)] * 7] * 2]
    for given, expected in drawn("bimatrix", 2, family="shapley"):
        assert eg.Game(given["A"], given["B"]).constant_sum is None
        assert expected["extreme_equilibria"] == [[[Fraction(1, 3)] * 3] * 2]
    # A tournament game has one solution, and its support is odd.
    for _, expected in drawn("zero_sum", family="tournament"):
        assert expected["unique"] and expected["value"] == 0 and used([expected["row"]]) % 2
    ((given, expected),) = drawn("zero_sum", 1, family="blotto", size=(3, 1))
    assert (len(given["A"]), len(given["A"][0]), expected["value"]) == (10, 3, 2)


@pytest.mark.parametrize(
    ("kind", "asked", "reason"),
    [
        ("zero_sum", {"size": 3, "support": 4}, "3x3 is too small"),
        ("zero_sum", {"size": 1, "difficulty": "face"}, "at least 2x1"),
        ("zero_sum", {"value": "1/3", "support": 1}, "no entry that is a double"),
        ("zero_sum", {"value": "1e400"}, "would not be exactly doubles"),
        ("zero_sum", {"value": 0.1}, "ambiguous"),
        ("zero_sum", {"support": "3x2", "difficulty": "unique"}, "equal size"),
        ("zero_sum", {"support": 2, "difficulty": "face"}, "different sizes"),
        ("zero_sum", {"support": "30x2"}, "too many to list"),
        ("zero_sum", {"difficulty": "near_ties", "bits": 60}, "doubles cannot hold"),
        ("zero_sum", {"bits": 20}, "needs the difficulty"),
        ("zero_sum", {"difficulty": "infeasible"}, "not one of"),
        ("zero_sum", {"family": "shapley"}, "not zero-sum"),
        ("zero_sum", {"family": "rock_paper_scissors", "size": 4}, "odd number"),
        ("zero_sum", {"family": "blotto", "value": 1}, "payoffs are fixed"),
        ("zero_sum", {"size": 0}, "from 1 to"),
        ("zero_sum", {"size": "2x3x4"}, "rows and columns"),
        ("zero_sum", {"seed": -1}, "seed"),
        ("bimatrix", {"value": 1}, "not in bimatrix"),
        ("lp", {"value": 1, "difficulty": "unbounded"}, "no optimum"),
        ("lp", {"family": "blotto"}, "hold none"),
        ("maximin", {"size": 50}, "at most 8"),
        ("poker", {}, "not one of"),
    ],
)
def test_refusals(kind, asked, reason):
    with pytest.raises(eg.InputError, match=reason):
        next(oracle_cases(kind, **asked))


def test_a_rejected_certificate_gives_no_case(monkeypatch):
    monkeypatch.setattr(games, "optimal_face", lambda rows, _: ((Fraction(1, len(rows)),) * 5,))
    with pytest.raises(eg.Undecided, match="the checker rejected"):
        next(oracle_cases("zero_sum", size=5))


@pytest.mark.parametrize("kind", KINDS)
def test_a_case_depends_on_its_seed_and_number_alone(kind):
    cases = list(oracle_cases(kind, 3, 5))
    assert next(oracle_cases(kind, 10**20, 5, start=2)) == cases[2]
    assert next(oracle_cases(kind, 1, 6)).input != cases[0].input != cases[1].input


def run(script):
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    command = [sys.executable, "-c", script]
    return subprocess.run(command, env=environment, capture_output=True, check=True).stdout


def test_the_sample_file_is_reproduced_byte_for_byte():
    """Every system and version of Python must agree with it."""
    written = run("""
import sys
from exactgame.oracles.exports import json_line
from exactgame.oracles.generate import KINDS, oracle_cases
for kind in KINDS:
    sys.stdout.buffer.writelines(map(json_line, oracle_cases(kind, 2, 1, difficulty="random")))
""")
    assert written.splitlines() == SAMPLE.read_bytes().splitlines()


def test_floating_point_chooses_no_certificate_at_the_largest_sizes():
    loaded = run("""
import sys
from exactgame.oracles.generate import KINDS, oracle_cases
for kind in ("admissibility", "dominance", "best_reply", "maximin", "absorption", "lp"):
    for difficulty in ("ties", "near_ties"):
        size = min(KINDS[kind].largest, 20)
        list(oracle_cases(kind, 5, size=size, difficulty=difficulty))
hints = ("highspy", "float_tableau", "float_contests", "large_game")
print([name for name in sys.modules if name.endswith(hints)])
""")
    assert loaded.strip() == b"[]"


def test_a_large_game_does_not_depend_on_the_route(monkeypatch):
    request = {"size": (14, 30), "difficulty": "ties"}
    hinted = list(oracle_cases("zero_sum", 3, **request))
    monkeypatch.setattr(games, "solve_matrix_game", solve_on_tableau)
    assert list(oracle_cases("zero_sum", 3, **request)) == hinted


def test_a_request_is_never_refused_after_its_first_case(monkeypatch):
    """About half the draws of these near-ties fit a double."""
    request = {"size": 8, "support": 6, "difficulty": "near_ties", "bits": 48}
    expected = list(oracle_cases("zero_sum", 20, **request))
    cases = oracle_cases("zero_sum", 20, **request)
    first = next(cases)
    monkeypatch.setattr("exactgame.oracles.generate.ATTEMPTS", 1)
    assert [first, *cases] == expected


def test_a_case_cannot_be_changed_through_its_parts():
    case = next(oracle_cases("absorption"))
    before = case.to_json()
    case.certificate["claim"].clear()
    case.to_json()["input"]["A"][0].clear()
    for part in (case.input, case.input["A"][0], case.input["row"]["M"], case.expected["next"][0]):
        with pytest.raises(TypeError, match="read-only"):
            part.clear()
    assert pickle.loads(pickle.dumps(case)).to_json() == before
    assert case.input == before["input"]
