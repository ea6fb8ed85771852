from fractions import Fraction

import pytest

from exactgame.errors import InputError
from exactgame.formats.programs.mps import parse_mps


def mps(rest="", kind="L", entry="1", head="NAME"):
    """`rest` starts on line 7."""
    return f"{head}\nROWS\n N cost\n {kind} r\nCOLUMNS\n x cost 2 r {entry}\n{rest}\nENDATA\n"


@pytest.mark.parametrize(
    ("text", "value"),
    [("1.", 1), ("-.03", "-3/100"), ("+2.5D-1", "1/4"), ("1/3", "1/3"), ("1e30", 10**30), ("0", 0)],
)
def test_numbers_are_exact(text, value):
    assert parse_mps(mps(entry=text)).rows == ({0: Fraction(value)},)


@pytest.mark.parametrize(
    ("kind", "width", "interval"),
    [
        *[("G", width, (5, 7)) for width in ("2", "-2")],
        *[("L", width, (3, 5)) for width in ("2", "-2")],
        ("E", "2", (5, 7)),
        ("E", "-2", (3, 5)),
        ("L", "0", (5, 5)),
        ("E", "1e30", (5, None)),
    ],
)
def test_ranges(kind, width, interval):
    program = parse_mps(mps(f"RHS\n RHS r 5\nRANGES\n r {width}", kind))
    assert (*program.row_lower, *program.row_upper) == interval


@pytest.mark.parametrize(
    ("lines", "interval"),
    [
        ("UP b x 0", (0, 0)),
        ("UP x 4; MI x", (None, 4)),
        ("UP b x -1; MI b x", (None, -1)),
        ("LO b x 0; UP b x -1", (0, -1)),
        ("LO b x 2; PL b x", (2, None)),
        ("FX b x 3", (3, 3)),
        ("FR b x 0", (None, None)),
        ("FR x 0", (None, None)),
        ("LO b x -1.0E+30; UP b x Infinity", (None, None)),
        ("UP b x 1e20", (0, 10**20)),
        (f"UP b x {10**30}", (0, 10**30)),
        ("UP b x 4; UP other x 9", (0, 4)),
    ],
)
def test_bounds(lines, interval):
    program = parse_mps(mps("BOUNDS\n " + lines.replace(";", "\n")))
    assert (*program.lower, *program.upper) == interval


def test_the_objective():
    assert parse_mps(mps("RHS\n RHS cost -7")).constant == 7
    assert not parse_mps(mps()).maximise
    for head in ("OBJSENSE MAX", "OBJSENSE\n  maximize", "OBJSENSE\nMAX"):
        assert parse_mps(mps(head=head)).maximise
    first = parse_mps(mps("RHS\n RHS r 5", kind="N"))
    assert (first.objective, first.row_lower, first.row_upper) == ((2,), (None,), (None,))
    named = parse_mps(mps(kind="N", head="OBJNAME r"))
    assert (named.objective, named.row_names) == ((1,), ("cost",))


def test_sets_comments_and_scattered_columns():
    program = parse_mps(mps(" y r 3 $ why\n* note\n 7 r 4\n y cost 5\nRHS\n a r 1\n b r 2"))
    assert (program.objective, program.column_names) == ((2, 5, 0), ("x", "y", "7"))
    assert (program.rows, program.row_upper) == (({0: 1, 1: 3, 2: 4},), (1,))


FIXED = """ROWS
 N  COST
 G  ROW 1
COLUMNS
    MY X      COST                1.   ROW 1               2.
RHS
              ROW 1               3.
ENDATA
"""


def test_fixed_form_names_hold_blanks():
    program = parse_mps(FIXED)
    assert (program.column_names, program.row_names) == (("MY X",), ("ROW 1",))
    assert (program.rows, program.row_lower) == (({0: 2},), (3,))
    with pytest.raises(InputError, match="line 3"):
        parse_mps(FIXED, fixed=False)
    with pytest.raises(InputError, match="line 7: bad number"):
        parse_mps(FIXED.replace("3.", "3?"))
    with pytest.raises(InputError, match="line 7: text lies outside"):
        parse_mps(FIXED.replace("3.", "3.25"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (mps(" m 'MARKER' 'INTORG'"), "line 7: integer"),
        (mps("BOUNDS\n BV b x"), "line 8: BV makes a column integer"),
        (mps("SOS\n S1 s"), "line 7: special ordered"),
        (mps("QUADOBJ\n x x 1"), "line 7: quadratic"),
        (mps("QCMATRIX r\n x x 1"), "line 7: quadratic"),
        (mps() + "QMATRIX\n", "line 9: quadratic"),
        (mps() + " x r 1\n", "line 9: text follows ENDATA"),
        (mps().replace("ENDATA", ""), "line 6: .* cut short"),
        (mps("* note\n\n y R 1"), "line 9: unknown row 'R'"),
        (mps("RHS\n b q 1"), "line 8: unknown row 'q'"),
        (mps("BOUNDS\n UP b y 1"), "line 8: unknown column 'y'"),
        (mps(" x r 1"), "line 7: a repeated entry"),
        (mps(" y r 0 r 1"), "line 7: a repeated entry"),
        (mps("RHS\n b r 1 r 1"), "line 8: RHS has a repeated entry"),
        (mps("BOUNDS\n UP b x 1\n UP b x 2"), "line 9: a repeated UP"),
        (mps(kind="L r\n G"), "line 5: the row 'r' is repeated"),
        (mps("RHS\n b r 1\n cost 2"), "line 9: the set's name changes"),
        (mps("RHS\nRHS"), "line 8: a second RHS"),
        (mps("BOUND"), "line 7: 'BOUND' is not a section"),
        (mps("RANGES\n b cost 1"), "line 8: .* no right side"),
        (mps("BOUNDS\n UP b x -1\n PL c x"), "line 8: .* add an MI bound"),
        (mps("BOUNDS\n LO b x inf"), "line 8: 'inf' cannot be a lower bound"),
        (mps("BOUNDS\n UP b x"), "line 8: expected a bound's type"),
        (mps(head="OBJSENSE UP"), "line 1: 'UP' is not a direction"),
        (mps(head="*SENSE:Maximize"), "line 1: .* OBJSENSE MAX"),
        *[
            (mps(entry=text), "line 6: bad number")
            for text in ("1,5", "1_0", "nan", "inf", "1/0", ".", "-", ".-5", "٣", "1e999999999")
        ],
    ],
)
def test_bad_input(text, message):
    with pytest.raises(InputError, match=message):
        parse_mps(text)
