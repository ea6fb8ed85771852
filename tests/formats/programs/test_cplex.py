from fractions import Fraction

import pytest

from exactgame.errors import InputError
from exactgame.formats.programs.cplex import parse_cplex


def lp(body):
    """`body` starts on line 4."""
    return f"Minimize\n x + y\nSubject To\n{body}\nEnd\n"


@pytest.mark.parametrize(
    ("text", "entries", "interval"),
    [
        ("3x - y < 4", {0: 3, 1: -1}, (None, 4)),
        ("r : 3 * x +\n - - y \\ why\n => -4", {0: 3, 1: 1}, (-4, None)),
        ("1/3x + .1 y == 2e1", {0: Fraction(1, 3), 1: Fraction(1, 10)}, (20, 20)),
        ("x + 2 x + 1 =< 4", {0: 3}, (None, 3)),
        ("-1 <= x + 1 <= 3", {0: 1}, (-2, 2)),
        ("3 >= 2 x >= 1", {0: 2}, (1, 3)),
        ("2 <= x + y", {0: 1, 1: 1}, (2, None)),
        ("r: >= 1", {}, (1, None)),
        ("r: 0 >= 1", {}, (1, None)),
        ("x <= 1e30", {0: 1}, (None, None)),
        ("end: gen + x[1,2] >= -inf", {2: 1, 3: 1}, (None, None)),
    ],
)
def test_rows(text, entries, interval):
    program = parse_cplex(lp(text))
    assert (program.rows, (*program.row_lower, *program.row_upper)) == ((entries,), interval)


@pytest.mark.parametrize(
    ("text", "interval"),
    [
        ("0 <= x <= -1", (0, -1)),
        ("-INF <= x <= -1", (None, -1)),
        ("2 <= x", (2, None)),
        ("x = 3", (3, 3)),
        ("x <= 1\nx Free", (None, None)),
        ("x <= 1\nx <= +infinity\nx >= -2", (-2, None)),
    ],
)
def test_bounds(text, interval):
    program = parse_cplex(lp(f"Bounds\n{text}"))
    assert (program.lower[0], program.upper[0]) == interval


@pytest.mark.parametrize("keyword", ["st", "S.T.", "st.", "such that", "subject  to"])
def test_keywords_constants_and_default_names(keyword):
    program = parse_cplex(f"MAX 2 x - 3\n{keyword} x <= 1\nc1: x >= 0\nbound\nbin <= 4\nend")
    assert (program.maximise, program.objective, program.constant) == (True, (2, 0), -3)
    assert (program.row_names, program.column_names) == (("c1_", "c1"), ("x", "bin"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *[
            (lp(f"x <= 1\n{section}\n x"), "line 5: integer, semi-continuous and SOS")
            for section in ("General", "Binaries", "semi-continuous", "SOS", "Integers y")
        ],
        (lp("x <= 1\nSOS\n s1: S1:: x:1 y:2"), "line 6: special ordered sets"),
        (lp("[ x ^ 2 ] <= 1"), "line 4: quadratic"),
        (lp("x * y <= 1"), "line 4: expected a sign"),
        (lp("x y <= 1"), "line 4: expected a sign"),
        (lp("r: x + y\ns: x <= 1"), "line 4: the row has no <="),
        (lp("r: x <= 1\nr: y <= 1"), "line 5: the row 'r' is repeated"),
        (lp("x <= y"), "line 4: expected a number"),
        (lp("x <= 2 y\n + x <= 3"), "line 4: expected the end of the line"),
        (lp("1 <= x >= 0"), "line 4: two relations"),
        (lp("1,5 x <= 1"), "line 4: bad number"),
        (lp("x <= 1.2.3"), "line 4: bad number"),
        (lp("x <= 1e999999999"), "line 4: .* beyond the limit"),
        (lp("x + 2e1 <= 1\ne1 <= 3"), "line 4: '2e1' may be a number"),
        (lp("Bounds\nx <= -inf"), "line 5: '-inf' cannot be an upper bound"),
        (lp("Bounds\n2 x <= 1"), "line 5: expected a variable"),
        (lp("") + "x <= 1", "line 6: expected nothing after End"),
        (lp("x <= 1").replace("End", ""), "line 4: .* cut short"),
        ("max: 3x;", "line 1: this is lp_solve's format"),
    ],
)
def test_bad_input(text, message):
    with pytest.raises(InputError, match=message):
        parse_cplex(text)
