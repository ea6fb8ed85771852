"""LP files in which HiGHS wrote names that begin with a digit or a full stop."""

import pytest

from exactgame.errors import InputError
from exactgame.formats.programs.files import read_lp

HEADER = "\\ File written by HiGHS .lp file handler\n"
BODY = """min
 obj: +1 10 -1 2x +2.5
 ...01 -3
st
 1: +2 10 +1 2x +1e-05 1e5 >= +2
 .3: -1 10 = +0
bounds
 10 <= 4
 2x free
 1e5 = 3
 2 <= ...01
bin
gen
end
"""


def test_the_layout_tells_names_from_numbers(saved):
    program = read_lp(saved("p.lp", HEADER + BODY))
    assert program.column_names == ("10", "2x", "...01", "1e5")
    assert program.row_names == ("1", ".3")
    assert (program.objective, program.constant) == ((1, -1, 2.5, 0), -3)
    assert [{j: 10**5 * a for j, a in row.items()} for row in program.rows] == [
        {0: 200_000, 1: 100_000, 3: 1},
        {0: -100_000},
    ]
    assert (program.lower, program.upper) == ((0, None, 2, 3), (4, None, None, 3))


def test_a_bound_between_two_names_is_refused(saved):
    text = HEADER + "min\n obj: +1 1 +1 2\nst\nbounds\n 1 <= 2\nend\n"
    with pytest.raises(InputError, match=r"p\.lp: line 6: '1 <= 2' is ambiguous"):
        read_lp(saved("p.lp", text))


def test_other_files_keep_the_rule_of_the_format(saved):
    with pytest.raises(InputError, match="cannot start with a digit"):
        read_lp(saved("p.lp", BODY.replace("...01", "y")))
