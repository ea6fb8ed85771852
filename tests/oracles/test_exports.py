"""`exactgame oracle`: its stream, its pytest files and its folders."""

import json
import os
import subprocess
import sys
from fractions import Fraction

import pytest
from click.testing import CliRunner

import exactgame as eg
from exactgame.cli.main import main
from exactgame.oracles.exports import json_line, write_pytest
from exactgame.oracles.generate import oracle_cases
from exactgame.oracles.generators.request import KINDS
from exactgame.oracles.standalone import converted, faults

TOLERANCE = Fraction(1, 10**9)
SOLVERS = """
import exactgame as eg

def right(A):
    found = eg.optimal_strategies(eg.Game(A))
    row, column = found.row_vertices[-1], found.column_vertices[-1]
    return {"row": map(float, row), "column": map(float, column), "value": float(found.value)}

def wrong(A):
    return {"row": [1 / len(A)] * len(A), "column": [1] + [0] * (len(A[0]) - 1)}
"""


def oracle(*arguments):
    return CliRunner().invoke(main, ["oracle", *map(str, arguments)])


def judged(given, expected, answer):
    return faults(json.dumps({"input": given, "expected": expected}), answer, TOLERANCE)


def test_the_stream_holds_the_library_s_cases():
    result = oracle("zero-sum", "--count", 3, "--seed", 4, "--size", "3x5", "--value", "-1/3")
    cases = oracle_cases("zero_sum", 3, 4, size=(3, 5), value="-1/3")
    assert (result.exit_code, result.stdout_bytes) == (0, b"".join(map(json_line, cases)))


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "exactgame", "oracle", "zero_sum", "--count", "1e15"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["id"] == "zero_sum-0-0"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_pytest_file_passes_a_right_solver_and_fails_a_wrong_one(tmp_path):
    (tmp_path / "solvers.py").write_text(SOLVERS)
    for name in ("right", "wrong"):
        path = tmp_path / f"test_{name}.py"
        options = ["--count", 4, "--difficulty", "face", "--solver", f"solvers:{name}"]
        assert oracle("zero_sum", *options, "--pytest", path).exit_code == 0
        assert "import exactgame" not in path.read_text()
        assert "from exactgame" not in path.read_text()
    assert oracle("lp", "--count", 1, "--pytest", tmp_path / "test_unfilled.py").exit_code == 0
    report = subprocess.run(
        [sys.executable, "-m", "pytest", "-rp"],
        cwd=tmp_path,
        env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    ).stdout
    assert "5 failed, 4 passed" in report and report.count("PASSED test_right.py") == 4
    assert "player gains" in report and "call your solver here" in report


def spoilt(node):
    if isinstance(node, list):
        return [spoilt(node[0]), *node[1:]] if node else [0]
    if isinstance(node, bool):
        return not node
    return "other" if isinstance(node, str) else (node or 0) + 1


@pytest.mark.parametrize("kind", KINDS)
def test_the_judge_passes_rounded_answers_and_sees_a_fault_in_any_part(kind):
    for case in oracle_cases(kind, 5, difficulty="unique" if kind == "lp" else None):
        answer = converted(case.expected, float)
        assert judged(case.input, case.expected, answer) == []
        for key, part in answer.items():
            if (key, part) != ("mixture", None):
                assert judged(case.input, case.expected, {**answer, key: spoilt(part)})


GAME = {"A": [["1", "2"], ["1", "0"]]}
PAIRS = [[["1/2", "1/2"], ["1", "0"]], [["1", "0"], ["1", "0"]]]
SOLVED = {"value": "1", "extreme_equilibria": PAIRS, "row": PAIRS[0][0], "column": PAIRS[0][1]}


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ({"row": [0.75, 0.25], "column": [1, 0]}, None),
        ({"row": [0.25, 0.75], "column": [1, 0]}, "column player gains 0.5 by playing column 1"),
        ({"row": [float("nan"), 1], "column": [1, 0]}, "not a finite number"),
        ({"row": [1.5, -0.5], "column": [1, 0]}, "negative"),
        ({"row": [1], "column": [1, 0]}, "length 2"),
        ({"row": [1, 0]}, "column: expected a list"),
        ({"extreme_equilibria": [[[1, 0], [1, 0]]]}, "is missing"),
        ({"valeu": 1}, "some of the keys"),
        ({}, "some of the keys"),
        (None, "some of the keys"),
    ],
)
def test_the_judge_of_a_game(answer, fault):
    found = judged(GAME, SOLVED, answer)
    assert found == [] if fault is None else fault in found[0]


def test_the_judge_reads_and_shows_numbers_of_any_length():
    tiny = "1/1" + "0" * 5000
    assert judged(GAME, {"value": tiny}, {"value": 0.0}) == []
    assert judged(GAME, {"value": tiny}, {"value": 1}) == [f"value should be {tiny}: an error of 1"]


def test_the_judge_of_a_program():
    given = {"c": ["-1", "-1"], "A_ub": [["1", "1"]], "b_ub": ["1"], "A_eq": [], "b_eq": []}
    given["bounds"] = [["0", None], ["0", None]]
    expected = {"status": "optimal", "objective": "-1", "x": ["1", "0"]}
    assert judged(given, expected, {"x": [0.3, 0.7]}) == []
    assert judged(given, expected, {"x": [2, -1]}) == ["x[1] is 1 too low"]
    assert judged(given, expected, {"x": [1, 1]})[0] == "row 0 of A_ub is 1 too high"
    assert "misses the minimum by 1" in judged(given, expected, {"x": [0, 0]})[0]
    assert judged(given, expected, {"x": [1, 1]})[1] == "the objective at x misses the minimum by 1"
    none = {"status": "infeasible", "objective": None, "x": None}
    assert judged(given, none, {"status": "infeasible", "x": [7, 7]}) == []
    assert judged(given, none, {"x": None}) == ["status should be 'infeasible', not 'optimal'"]


def test_a_solver_that_gives_up_on_a_program_is_told_so():
    case = next(oracle_cases("lp", difficulty="unique"))
    found = judged(case.input, case.expected, {"status": "infeasible", "x": None})
    assert found[0] == "status should be 'optimal', not 'infeasible'"


@pytest.mark.parametrize("kind", ["zero_sum", "bimatrix", "lp"])
def test_a_folder_holds_the_same_problems(kind, tmp_path):
    folder = tmp_path / "new" / "cases"
    assert oracle(kind, "--count=3", "--difficulty=near_ties", "--folder", folder).exit_code == 0
    cases = list(map(json.loads, (folder / "cases.jsonl").read_text().splitlines()))
    assert len(cases) == 3 == len(os.listdir(folder)) - 1
    for case in cases:
        if kind == "lp":
            solved = eg.solve_lp(eg.read_lp(folder / f"{case['id']}.mps"))
            assert solved.certificate["problem"] == case["certificate"]["problem"]
        else:
            game, given = eg.read_game(folder / f"{case['id']}.nfg"), eg.Game(**case["input"])
            assert (game.A, game.B) == (given.A, given.B)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["zero_sum", "--pytest", "mine.py"], "may hold your solver"),
        (["zero_sum", "--folder", "."], "not an empty folder"),
        (["maximin", "--folder", "new"], "no standard file format"),
        (["zero_sum", "--pytest", "new.py", "--solver", "a:b; print(1)"], "expected a name"),
        (["zero_sum", "--pytest", "new.py", "--tolerance", "'); x"], "tolerance"),
        (["zero_sum", "--pytest", "new.py", "--tolerance", "-1"], "tolerance"),
        (["zero_sum", "--pytest", "new.py", "--count", "0"], "no case"),
        (["zero_sum", "--pytest", "no/new.py"], "no/new.py"),
        (["zero_sum", "--folder", "new", "--value", "1e400"], "doubles"),
        (["zero_sum", "--tolerance", "1e-6"], "add --pytest"),
        (["zero_sum", "--count", "many"], "count"),
    ],
)
def test_a_refusal_writes_nothing(arguments, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("mine")
    result = oracle(*arguments)
    assert result.exit_code == 2 and reason in result.stderr
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("mine.py", "mine")]


def test_no_half_written_test_file_is_left(tmp_path):
    with pytest.raises(eg.InputError, match="one kind"):
        write_pytest([*oracle_cases("lp", 1), *oracle_cases("maximin", 1)], tmp_path / "test.py")
    assert not os.listdir(tmp_path)


@pytest.mark.parametrize(("option", "name"), [("--pytest", "out"), ("--folder", "cases.jsonl")])
def test_a_failed_write_names_the_file_and_leaves_none(option, name, tmp_path):
    resource = pytest.importorskip("resource")
    result = subprocess.run(
        [sys.executable, "-B", "-m", "exactgame", "oracle", "zero_sum", option, tmp_path / "out"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 2 and f"{name}: cannot be written" in result.stderr
    assert not any(path.is_file() for path in tmp_path.rglob("*"))
