"""The audits, the command, the assertions and a generated pytest file give one verdict."""

import json
import random
import runpy
from collections import Counter
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import exactgame as eg
from exactgame import testing
from exactgame.cli.main import main
from exactgame.lp.linprog import array_program
from exactgame.oracles.exports import json_line, write_pytest
from exactgame.oracles.generate import OracleCase
from exactgame.oracles.generators.request import KINDS
from exactgame.oracles.standalone import converted, faults, hull_distance

TOLERANCE = F(1, 10**6)
STEPS = (1e-17, 1e-9, 3e-7, 9e-7, 2e-6, 1e-3, 1)
PENNIES = eg.Game([[2, -1], [-1, 1]], row_labels=["Up", "Down"], column_labels=["Left", "Right"])
PLAN = eg.Program(
    [2, 1], [{0: 1, 1: 1}], [1], [None], [0, 0], [None, None], column_names=["a", "b"]
)


def perturbed(node, rng):
    step = rng.choice(STEPS) * rng.choice((1, -1))
    if isinstance(node, bool) or node is None:
        return rng.choice((True, False, None, 1, 0))
    if isinstance(node, str):
        return rng.choice(("optimal", "Optimal", "infeasible", "unbounded", 0, 2, 3, 4))
    if not isinstance(node, list):
        return rng.choice((node + step, node + step, float(node), str(F(node)), None))
    if not node:
        return [0]
    node, way = list(node), rng.randrange(8)
    i, j = rng.randrange(len(node)), rng.randrange(len(node))
    if way == 0:
        return rng.choice((node[::-1], node[:-1], [*node, node[i]]))
    if way == 1 and type(node[i]) is float:
        return [entry * (1 + step) for entry in node]
    if way == 2 and type(node[i]) is float:
        node[i], node[j] = node[i] + step, node[j] - step
    elif way == 3 and type(node[i]) is float:
        return {str(k): entry for k, entry in reversed(list(enumerate(node))) if entry or i}
    else:
        node[i] = perturbed(node[i], rng)
    return node


def answer_to(case, rng):
    answer = converted(case.expected, float)
    if "extreme_equilibria" in answer and rng.random() < 0.4:
        pairs = answer["extreme_equilibria"]
        middle = [(np.add(*ends) / 2).tolist() for ends in zip(*rng.choices(pairs, k=2))]
        return {"extreme_equilibria": [*pairs, perturbed(middle, rng)]}
    key = rng.choice(list(answer))
    if rng.random() < 0.9:
        answer[key] = perturbed(answer[key], rng)
    if rng.random() < 0.4:
        kept = ("row", "column") if key in ("row", "column") else (key,)
        return {name: answer[name] for name in kept}
    return answer


def passes(judge, *arguments, **options):
    try:
        return bool(judge(*arguments, **options, tolerance=TOLERANCE))
    except (AssertionError, eg.BadAnswer):
        return False


def direct_verdicts(case, answer):
    """Those of the judges that take no case, if the answer is one that they take."""
    if "{" in json.dumps(list(answer.values())):
        return []  # only JSON writes an index as text
    if answer.keys() == {"row", "column"}:
        judges, given = [eg.audit, testing.assert_equilibrium], answer.values()
        judges += [testing.assert_minimax] * (case.kind == "zero_sum")
    elif answer.keys() == {"extreme_equilibria"}:
        judges, given = [eg.audit_equilibria, testing.assert_all_equilibria], answer.values()
    elif answer.keys() in ({"x"}, {"objective"}, {"status"}):
        program = array_program(**case.input)
        return [passes(j, program, **answer) for j in (eg.audit_lp, testing.assert_lp_solution)]
    else:
        return []
    return [passes(judge, eg.Game(**case.input), *given) for judge in judges]


@pytest.mark.parametrize("kind", KINDS)
def test_all_judges_agree_on_perturbed_answers(kind, tmp_path):
    rng = random.Random(kind)
    problems = list(eg.oracle_cases(kind, 4, size=2 if kind == "history_count" else 3))
    if kind in ("zero_sum", "bimatrix", "lp", "maximin", "dominance"):
        for difficulty in ("dominated", "duplicates", "near_ties"):
            problems += eg.oracle_cases(kind, 2, size=4, difficulty=difficulty)
    cases = [
        OracleCase(str(n), kind, case.input, case.expected, None)
        for n, case in enumerate(problems * 8)
    ]
    answers = [answer_to(case, rng) for case in cases]
    paths = [str(tmp_path / name) for name in ("cases", "answers")]
    (tmp_path / "cases").write_bytes(b"".join(map(json_line, cases)))
    lines = (json.dumps({"id": case.id, **answer}) for case, answer in zip(cases, answers))
    (tmp_path / "answers").write_text("\n".join(lines))
    report = CliRunner().invoke(main, ["audit", *paths, "--tolerance=1e-6", "--json"])
    commanded = json.loads(report.stdout)["results"]
    findings = eg.audit_files(*paths, TOLERANCE)
    write_pytest(cases, tmp_path / "generated.py", tolerance=TOLERANCE)
    generated = runpy.run_path(str(tmp_path / "generated.py"))["test_solver"]
    seen = Counter()
    for case, answer, finding, result in zip(cases, answers, findings, commanded, strict=True):
        generated.__globals__["solve"] = lambda answer=answer, **_: answer
        try:
            generated(case.id)
        except pytest.fail.Exception:
            verdict = False
        else:
            verdict = True
        others = [finding.outcome == "passed", result["outcome"] == "passed"]
        others += [passes(eg.audit_case, case, answer), *direct_verdicts(case, answer)]
        assert set(others) == {verdict}, (case.input, answer, finding.faults)
        seen[verdict] += 1
    assert min(seen[True], seen[False]) >= 4


@pytest.mark.parametrize(
    ("p", "error", "cause"),
    [
        (["3/2", "1/2", 0], 1, "its weights sum to 1 more than 1"),
        (["1/2", "1/4", 0], F(1, 4), "its weights sum to 1/4 less than 1"),
        (["1/2", "5/8", "-1/8"], F(1, 4), "the weight -1/8 is negative"),
        ([1, 0, -1e-17], F(1e-17), "~1.00000e-17"),
    ],
)
def test_the_distance_from_the_simplex_is_held_to_the_tolerance(p, error, cause):
    """In this game every mixture is optimal."""
    game = eg.Game([[0], [0], [0]])
    line = json.dumps({"input": game.to_json(), "expected": {"row": [], "column": []}})
    found = eg.audit(game, p, [1], tolerance=error)
    assert found and found.simplex_error == error and sum(found.row) == 1 and min(found.row) == 0
    assert not faults(line, {"row": p, "column": [1]}, error)
    (fault,) = eg.audit(game, p, [1], tolerance=error * F(99, 100)).faults
    assert cause in fault
    assert "from the simplex" in faults(line, {"row": p, "column": [1]}, error * F(99, 100))[0]


def test_the_distance_from_a_hull():
    edge = [(1, 0, 0), (0, 1, 0)]
    assert hull_distance([F(1, 3), F(2, 3), F(0)], edge) == 0
    assert hull_distance([F(1, 4), F(1, 2), F(1, 4)], edge) == F(1, 4)
    assert hull_distance([F(1, 3), F(2, 3), F(0)], edge[:1]) == F(2, 3)


@pytest.mark.parametrize("form", [dict, pd.Series])
def test_answers_are_matched_by_label(form):
    p, q = form({"Down": 0.6, "Up": 0.4}), form({"Right": 0.6, "Left": 0.4})
    swapped = form({"Down": 0.4, "Up": 0.6})
    assert passes(eg.audit, PENNIES, p, q) and not passes(eg.audit, PENNIES, swapped, q)
    assert passes(testing.assert_minimax, PENNIES, p, q)
    assert passes(testing.assert_all_equilibria, PENNIES, [(p, q), {"column": q, "row": p}])
    assert eg.audit(PENNIES, form({"Down": 1}), q).row == (0, 1)
    with pytest.raises(eg.BadAnswer, match=r"p: .*'Right', 'Left'"):
        eg.audit(PENNIES, q, p)
    with pytest.raises(AssertionError, match=r"p = \{'Down': 0.4, 'Up': 0.6\}"):
        testing.assert_equilibrium(PENNIES, swapped, q)
    assert testing.assert_lp_solution(PLAN, form({"b": 1, "a": 0})).x == (0, 1)
    assert not eg.audit_lp(PLAN, form({"b": 0, "a": 1}))
    for x, label in (({"b": 1}, "'a'"), ({"b": 1, "c": 0}, "'c'")):
        with pytest.raises(eg.BadAnswer, match=label):
            eg.audit_lp(PLAN, form(x))


@pytest.mark.parametrize("form", [dict, pd.Series])
def test_answers_to_cases_are_matched_by_index_or_default_label(form):
    case = {"kind": "zero_sum", "input": PENNIES.to_json(), "expected": {"row": [], "column": []}}
    for keys, right in (((1, 0), True), (("r2", "r1"), True), (("r1", "r2"), False), ("ba", False)):
        answer = {"row": form(dict(zip(keys, (0.6, 0.4)))), "column": np.array([0.4, 0.6])}
        assert passes(eg.audit_case, case, answer) == right
        assert (not faults(json.dumps(case), answer, TOLERANCE)) == right


def test_the_columns_of_a_frame_are_labels():
    pairs = pd.DataFrame({"column": [[1, 0]], "row": [[1]]})
    assert eg.audit_equilibria(eg.Game([[0, 1]]), pairs)
    case = {"kind": "maximin", "input": {"U": [[1], [0]], "M": [[1]]}}
    line = json.dumps({**case, "expected": {"vertices": [["1", "0"]], "admissible": [True]}})
    for weights, right in (([0, 1], True), ([1, 0], False)):
        answer = {"vertices": pd.DataFrame([weights], columns=[1, 0])}
        assert passes(eg.audit_case, case, answer) == right
        assert (not faults(line, answer, TOLERANCE)) == right


def test_a_result_is_matched_by_the_labels_of_its_own_problem():
    turned = eg.Game([[-1, 1], [2, -1]], row_labels=["Down", "Up"])
    assert eg.audit(PENNIES, eg.minimax(turned)).value == F(1, 5)
    assert testing.assert_minimax(PENNIES, eg.minimax(turned))
    assert eg.audit_equilibria(PENNIES, eg.equilibria(turned))
    other = eg.Program([1, 2], [{0: 1, 1: 1}], [1], [None], [0, 0], [9, 9], column_names=["b", "a"])
    assert testing.assert_lp_solution(PLAN, eg.solve_lp(other)).objective == 1


SOLVERS = {
    "zero_sum": lambda A: eg.minimax(eg.Game(A)),
    "bimatrix": lambda A, B: eg.equilibria(eg.Game(A, B)),
    "lp": lambda **given: eg.solve_lp(array_program(**given)),
    "admissibility": lambda U, strategy: eg.check_admissible(U, strategy),
    "dominance": lambda A, row: eg.check_dominated(A, row),
    "best_reply": lambda U, M: eg.best_replies(U, eg.CredalSet(M)),
    "maximin": lambda U, M: eg.maximin(U, eg.CredalSet(M)),
    "correlated": lambda A, B, coarse: eg.correlated_equilibrium(eg.Game(A, B), coarse=coarse),
    "idm_update": lambda beta, M, counts: eg.IDM(beta, eg.CredalSet(M)).update(counts),
}


@pytest.mark.parametrize("kind", SOLVERS)
def test_our_own_cases_and_results_are_taken(kind):
    cases = list(eg.oracle_cases(kind, 6, size=3))
    results = [SOLVERS[kind](**case.input) for case in cases]
    assert all(map(eg.audit_case, cases, results))
    assert not all(map(eg.audit_case, cases, results[::-1]))
    assert not eg.audit_case(cases[0], PENNIES)


def test_arrays_and_sets_answer_exact_fields():
    case = {"kind": "best_reply", "input": {"U": [[1, 2], [1, 0]], "M": [[1, 0], [0, 1]]}}
    assert eg.audit_case(case, {"pure": np.array([1, 0]), "maximal_supports": [{0, 1}]})
    case = {"kind": "dominance", "input": {"A": [[0], [1]], "row": 0}}
    assert eg.audit_case(case, {"strictly_dominated": np.True_})
