import gzip
import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

from exactgame.cli.main import main
from exactgame.oracles.audits.cases import audit_case
from exactgame.oracles.audits.kinds import KINDS
from exactgame.oracles.generate import oracle_cases
from exactgame.oracles.generators import request

STORED = [
    {**case, "kind": case["kind"].replace("other", "dominance")}
    for file in ("decisions", "pitfalls")
    for case in json.loads((Path(__file__).parents[1] / "cases" / f"{file}.json").read_text())[
        "cases"
    ]
]
PENNIES = {"kind": "zero_sum", "input": {"A": [["2", "-1"], ["-1", "1"]]}}
RIGHT = {"row": [0.4, 0.6], "column": [0.4, 0.6], "value": 0.2}


def spoiled(value):
    if isinstance(value, list):
        return value[:-1] if value else [0]
    if value in ("optimal", "infeasible", "unbounded"):
        return "infeasible" if value == "unbounded" else "unbounded"
    if value is None or isinstance(value, bool):
        return not value
    return Fraction(value) + 1


@pytest.mark.parametrize("kind", KINDS)
def test_stored_answers_pass_and_each_spoiled_field_fails(kind):
    cases = [case for case in STORED if case["kind"] == kind]
    assert all(audit_case(case, case["expected"]) for case in cases)
    for case in cases[:2]:
        for field, value in case["expected"].items():
            if (field, value) != ("objective", None):
                assert not audit_case(case, {**case["expected"], field: spoiled(value)}), field


@pytest.mark.parametrize("kind", request.KINDS)
def test_generated_answers_pass(kind):
    for case in oracle_cases(kind, 12):
        assert audit_case(case.to_json(), case.expected).faults == ()
        if "unique" in case.expected:
            assert not audit_case(case.to_json(), {"unique": not case.expected["unique"]})


def test_any_dominating_mixture_passes():
    case = {"kind": "dominance", "input": {"A": [[1, 1], [4, 0], [0, 4]], "row": 0}}
    assert audit_case(case, {"mixture": [0, 0.4, 0.6]})
    assert audit_case(case, {"mixture": [0, 0.25, 0.75]}).faults == (
        "the mixture earns no more than the row in column 0",
    )
    assert audit_case(case, {"mixture": [0, 0, 1]}).faults == (
        "the mixture earns 1 less than the row in column 0",
    )
    assert not audit_case(case, {"mixture": [1, 0, 0]}, 1e-9)
    assert not audit_case(case, {"mixture": None})


def test_a_wrong_stored_answer_is_not_believed():
    wrong = {"value": "2", "row": ["1", "0"], "column": ["1", "0"]}
    case = {**PENNIES, "expected": wrong}
    assert not audit_case(case, {"value": 2}) and audit_case(case, RIGHT, 1e-9)


def test_sets_may_come_in_any_order():
    given = {"U": [[1, 2], [1, 0]], "M": [[1, 0], [0, 1]]}
    assert audit_case({"kind": "best_reply", "input": given}, {"maximal_supports": [[1, 0]]})
    case = {"kind": "maximin", "input": given}
    vertices = [[1, 0], [0.5, 0.5]]
    assert audit_case(case, {"vertices": vertices, "admissible": [True, False], "strategy": [1, 0]})
    assert not audit_case(case, {"vertices": vertices, "admissible": [False, True]})
    assert audit_case(case, {"strategy": [0.25, 0.75]}).measures == {"regret": Fraction(1, 2)}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(cases, answers, *options):
        for name, lines in (("cases", cases), ("answers", answers)):
            texts = (line if isinstance(line, str) else json.dumps(line) for line in lines)
            Path(name).write_text("\n".join(texts))
        return CliRunner().invoke(main, ["audit", "cases", "answers", "--tolerance=1e-9", *options])

    return run


def pennies(*names):
    return [{"id": name, **PENNIES} for name in names]


def right(*names):
    return [{"id": name, **RIGHT} for name in names]


def test_answers_in_any_order_pass(run):
    result = run(pennies("a", "b"), right("b", "a"), "--exact")
    assert result.exit_code == 0 and "2 cases: 2 passed." in result.output
    assert "answers:2: a: approximates ((2/5, 3/5), (2/5, 3/5))" in result.output
    text = "\ufeff" + Path("answers").read_text().replace("\n", "\r\n\r\n")
    Path("saved.gz").write_bytes(gzip.compress(text.encode()))
    for options, status in ((["--tolerance=1e-9"], 0), ([], 1)):
        assert (
            CliRunner().invoke(main, ["audit", "cases", "saved.gz", *options]).exit_code == status
        )


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([{"id": "a", **RIGHT, "row": [float("nan"), 1]}], "answers:1: a: row[0]: nan is not"),
        (
            [{"id": "a", **RIGHT, "column": [2, -1]}],
            "a: column is 2 from the simplex: the weight -1 is negative",
        ),
        ([{"id": "a", **RIGHT, "row": [1]}], "a: row: expected 2 entries, got 1"),
        ([{"id": "a", **RIGHT, "value": None}], "a: value: None is not a rational number"),
        ([{"id": "a", **RIGHT, "vlaue": 7}], "a: 'vlaue' cannot be judged"),
        ([{"id": "a", "row": [2, 3]}], "a: column: is missing"),
        ([{"id": "a"}], "a: it is empty"),
        ([{"id": "a", "error": "\x1b[2J"}], "a: the solver reported an error: \\x1b[2J"),
        ([], "cases:1: a: no answer has this id"),
        (right("a", "a"), "answers:1: a: line 2 answers this case again"),
        (right("A"), "answers:1: A: no case has this id"),
        (['{"id": "a", "value": 0.'], "answers:1: not JSON"),
        (['{"id": "a", "value": 1, "value": 0.2}'], "answers:1: the key 'value' is given twice"),
        (["[" * 100_000], "answers:1: the lists are nested too deeply"),
        ([RIGHT], 'answers:1: expected one object with an "id"'),
    ],
)
def test_a_bad_answer_is_named_and_the_audit_goes_on(run, lines, message):
    result = run(pennies("a", "b"), [*lines, *right("b")])
    assert result.exit_code == 1 and message in result.output
    assert "2 cases: 1 passed, 1 " in result.output
    report = json.loads(run(pennies("a", "b"), [*lines, *right("b")], "--json").output)
    assert [r["id"] for r in report["results"] if r["outcome"] == "passed"] == ["b"]
    assert report["holds"] is False


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "cases:2: not JSON"),
        (pennies("b")[0], "cases:2: b: line 1 has the same id"),
        ({"id": "a", "kind": "chess", "input": {}}, "cases:2: a: kind: 'chess' is unknown"),
        ({"id": "a", "kind": "lp", "input": {}}, "cases:2: a: input: 'c' is missing"),
    ],
)
def test_a_bad_case_is_named(run, line, message):
    result = run([*pennies("b"), line, *pennies("c")], right("a", "b", "c"))
    assert result.exit_code == 2 and message in result.output
    assert "3 cases: 2 passed, 1 unusable." in result.output


def test_nothing_to_judge_and_no_time_are_no_pass(run):
    assert run([], []).exit_code == 2
    case = next(case for case in STORED if case["kind"] == "history_count")
    result = run([case], [{"id": case["id"], **case["expected"]}], "--case-time-limit=0")
    assert result.exit_code == 3 and "0 passed, 1 undecided" in result.output


def test_the_time_limit_stops_the_whole_audit(run):
    result = run(pennies("a", "b", "c"), right("a", "b", "c"), "--time-limit=0", "--json")
    (stop,) = json.loads(result.stdout)["results"]
    assert result.exit_code == 3 and "later cases are neither judged" in stop["faults"][0]
    assert run(pennies("a"), right("a"), "--time-limit=1000").exit_code == 0


def test_the_nashpy_example_writes_answers_that_can_be_judged(run):
    """Whether they are right is up to Nashpy."""
    pytest.importorskip("nashpy")
    cases = [json.dumps(case.to_json()) for case in oracle_cases("bimatrix", 2, size=2)]
    script = Path(__file__).parents[2] / "examples" / "answer_with_nashpy.py"
    written = subprocess.check_output([sys.executable, script], input="\n".join(cases), text=True)
    results = json.loads(run(cases, written.splitlines(), "--json").output)["results"]
    assert [list(result["measures"]) for result in results] == [["missing", "spurious"]] * 2
