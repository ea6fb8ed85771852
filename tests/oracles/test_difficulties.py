"""Cases that mix scales and difficulties."""

import runpy
from fractions import Fraction
from itertools import combinations, pairwise
from pathlib import Path

import pytest

import exactgame as eg
from exactgame.oracles.generators.request import KINDS
from exactgame.oracles.standalone import arguments, converted, faults

EXAMPLE = Path(__file__).parents[2] / "examples" / "double_oracle.py"


@pytest.mark.parametrize("asked", [{}, {"seed": 1}])
def test_the_default_cases_catch_a_double_oracle_that_stops_early(asked):
    pytest.importorskip("scipy")
    solvers = runpy.run_path(str(EXAMPLE))
    lines = [case.json_line() for case in eg.oracle_cases("zero_sum", **asked)]

    def failures(solve):
        answers = (solve(**arguments(line, float)) for line in lines)
        return sum(bool(faults(*pair, Fraction(1, 10**9))) for pair in zip(lines, answers))

    assert failures(solvers["hasty"]) and not failures(solvers["solve"])


def test_near_ties_lie_on_both_sides_of_the_usual_tolerances():
    def gap(case):
        pairs = combinations(converted(case.input["A"], Fraction), 2)
        return min(max(abs(x - y) for x, y in zip(a, b)) for a, b in pairs)

    gaps = sorted(map(gap, eg.oracle_cases("zero_sum", difficulty="near_ties")))
    assert gaps[0] < 1e-9 and gaps[-1] > 1e-3
    assert all(later <= 16 * earlier for earlier, later in pairwise(gaps))


@pytest.mark.parametrize("kind", KINDS)
def test_all_takes_each_difficulty_in_turn(kind):
    names = KINDS[kind].difficulties
    for number, case in enumerate(eg.oracle_cases(kind, len(names), difficulty="all")):
        bits = 30 if names[number] == "near_ties" else None
        alone = eg.oracle_cases(kind, 1, difficulty=names[number], bits=bits, start=number)
        assert case == next(alone)


@pytest.mark.parametrize(
    "asked", [{"size": 2}, {"size": (1, 4)}, {"value": "1/3"}, {"support": 2}, {"bits": 12}]
)
def test_all_leaves_out_what_the_options_forbid(asked):
    cases = list(eg.oracle_cases("zero_sum", 12, difficulty="all", **asked))
    assert cases[9:] == list(eg.oracle_cases("zero_sum", 3, difficulty="all", start=9, **asked))
    assert all(
        case.expected["value"] == asked.get("value", case.expected["value"]) for case in cases
    )


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"difficulty": "all", "family": "blotto"}, "payoffs are fixed"),
        ({"difficulty": "all", "size": 3, "support": 4}, "too small"),
        ({"difficulty": "all", "bits": 60}, "doubles cannot hold"),
        ({"difficulty": "near_ties", "value": 2**30, "start": 1}, "exactly doubles"),
    ],
)
def test_a_mixture_is_refused_before_its_first_case(asked, reason):
    with pytest.raises(eg.InputError, match=reason):
        next(eg.oracle_cases("zero_sum", **asked))
