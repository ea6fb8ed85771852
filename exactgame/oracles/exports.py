"""Cases as JSON Lines, as a pytest file, and as a folder of problem files. All are streamed."""

import keyword
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import Any

from exactgame.errors import InputError
from exactgame.formats.text.files import FilePath, check_path
from exactgame.numbers import describe, numeral, rational
from exactgame.oracles.generate import OracleCase, compact_json

ANSWERS_FILE = "cases.jsonl"
_TOLERANCE_DIGITS = 400  # beyond the least double, and short enough to write in the file
_SUFFIXES = {"lp": ".mps"} | dict.fromkeys(
    ("zero_sum", "bimatrix", "correlated", "coarse_correlated"), ".nfg"
)

_OPENING = '''\
"""Tests of a solver against exact answers, written by `exactgame oracle`. They need only pytest.

The solver is called by the function `solve`, which follows the judge and precedes the cases.
"""

'''
_SETTINGS = '''

# The largest error that passes: in a payoff, a constraint, a value or a weight. It is absolute.
TOLERANCE = Fraction({tolerance!r})
# The type of the numbers that `solve` is given: float, Fraction or str.
NUMBER = {number}


def solve({parameters}):
    """Return a dict with any of these keys: {keys}."""
    {body}


CASES = {{
'''
_CLOSING = """\
}


@pytest.mark.parametrize("name", CASES)
def test_solver(name):
    answer = solve(**arguments(CASES[name], NUMBER))
    found = faults(CASES[name], answer, TOLERANCE)
    if found:
        pytest.fail("\\n".join([*found, f"answer: {answer!r}", f"case: {CASES[name]}"]), False)
"""


def json_line(case: OracleCase) -> bytes:
    return case.json_line().encode()


def write_pytest(
    cases: Iterable[OracleCase],
    path: FilePath,
    *,
    solver: str | None = None,
    tolerance: Any = "1e-9",
    fractions: bool = False,
) -> int:
    """Write a new test file for cases of one kind, and return their number.

    `solver` is "module:function". It is given floats, or Fractions if `fractions` is set.
    """
    check_path(path)
    bound = rational(tolerance, "tolerance", "decimal")
    if not 0 <= bound < 1 or bound.denominator > 10**_TOLERANCE_DIGITS:
        raise InputError.at("tolerance", f"must be 0, or from 1e-{_TOLERANCE_DIGITS} to below 1")
    source = None if solver is None else _solver_source(solver)
    if os.path.lexists(path):
        raise InputError.at(os.fspath(path), "exists, and may hold your solver", "use another name")
    first, cases = _peek(cases)
    body = 'raise NotImplementedError("call your solver here")'
    if source is not None:
        passed = ", ".join(f"{name}={name}" for name in first.input)
        body = f"from {source[0]} import {source[1]} as solver\n\n    return solver({passed})"
    settings = _SETTINGS.format(
        tolerance=numeral(bound),
        number="Fraction" if fractions else "float",
        parameters=", ".join(first.input),
        keys=", ".join(first.expected),
        body=body,
    )
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise InputError.at(os.fspath(path), "cannot be written", "name a file in a folder")
    written = 0
    with _whole(path) as made, open(path, "x", encoding="utf-8", newline="\n") as file:
        made.append(Path(path))
        file.write(_OPENING + _judge_source() + settings)
        for case in cases:
            if case.kind != first.kind:
                raise InputError.at("cases", "a test file is for one kind", "write one for each")
            line = compact_json({"input": case.input, "expected": case.expected})
            file.write(f"    {case.id!r}: {line!r},\n")
            written += 1
        file.write(_CLOSING)
    return written


@contextmanager
def _whole(path: FilePath) -> Iterator[list[Path]]:
    """On a failure the listed files go: a part could pass for the whole, and block a new run."""
    made: list[Path] = []
    try:
        yield made
    except BaseException as error:
        for file in made:
            file.unlink(missing_ok=True)
        if isinstance(error, OSError):
            name = os.fspath(error.filename or path)
            raise InputError.at(name, f"cannot be written: {error.strerror or error}") from None
        raise


def _solver_source(solver: Any) -> tuple[str, str]:
    """Nothing but names can reach the file's code."""
    module, _, function = solver.partition(":") if isinstance(solver, str) else ("", "", "")
    names = [*module.split("."), function]
    if not all(name.isidentifier() and not keyword.iskeyword(name) for name in names):
        raise InputError.at(
            "solver", f"expected a name like my.module:solve, got {describe(solver)}"
        )
    return module, function


def _judge_source() -> str:
    source = files("exactgame.oracles").joinpath("standalone.py").read_text(encoding="utf-8")
    imports, code = source.split('"""\n\n', 1)[1].split("\n\n", 1)
    return f"{imports}\n\nimport pytest\n\n{code}"


def _peek(cases: Iterable[OracleCase]) -> tuple[OracleCase, Iterator[OracleCase]]:
    """A request that cannot be met fails here, before anything is written."""
    rest = map(_require_case, cases if isinstance(cases, Iterable) else [None])
    if (first := next(rest, None)) is None:
        raise InputError.at("count", "there is no case to write", "ask for at least one")
    return first, chain([first], rest)


def _require_case(case: object) -> OracleCase:
    if not isinstance(case, OracleCase):
        raise InputError.at("cases", "expected a list of cases, or the result of oracle_cases(...)")
    return case


def write_folder(cases: Iterable[OracleCase], folder: FilePath) -> int:
    """Fill a new or empty folder with ID.nfg or ID.mps for each case, and return their number.

    The answers go in cases.jsonl, which `exactgame audit` reads.
    """
    check_path(folder)
    root = Path(folder)
    if root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise InputError.at(str(root), "is not an empty folder", "name a new one")
    first, cases = _peek(cases)
    _file_name(first)
    with _whole(root / ANSWERS_FILE) as made:
        root.mkdir(parents=True, exist_ok=True)
        with open(root / ANSWERS_FILE, "xb") as answers:
            made.append(root / ANSWERS_FILE)
            for case in cases:
                made.append(root / _file_name(case))
                _write_problem(case, made[-1])
                answers.write(json_line(case))
    return len(made) - 1


def _file_name(case: OracleCase) -> str:
    if case.kind not in _SUFFIXES:
        raise InputError.at(
            "folder", f"{case.kind} cases have no standard file format", "use JSON Lines for them"
        )
    if Path(case.id).name != case.id:
        raise InputError.at("cases", f"the id {describe(case.id)} cannot be a file's name")
    return case.id + _SUFFIXES[case.kind]


def _write_problem(case: OracleCase, path: Path) -> None:
    if case.kind == "lp":
        from exactgame.formats.programs.files import write_lp
        from exactgame.lp.linprog import array_program

        write_lp(array_program(**case.input), path)
    else:
        from exactgame.formats.games.files import write_game
        from exactgame.games.game import Game

        write_game(Game(case.input["A"], case.input.get("B")), path)
