"""The objective's constant, written as the cost of a column that is fixed at 1.

No other spelling is the same to all readers: HiGHS and GLPK give the objective's RHS entry opposite
signs in MPS, and GLPK refuses a constant in LP. A comment lets `read_lp` take the column out again.
"""

import re
from dataclasses import replace

from exactgame.formats.programs.names import column_names, unused_name
from exactgame.lp.program import Program
from exactgame.numbers import rational

CONSTANT_NOTICE = "The last column is fixed at 1, and its cost is the objective's constant."
_NOTICE = re.compile(rf"(?:[*\\].*\n)?[*\\] {re.escape(CONSTANT_NOTICE)}")


def with_constant_column(program: Program) -> Program:
    if not program.constant:
        return program
    names = column_names(program)
    return replace(
        program,
        objective=[*program.objective, program.constant],
        lower=[*program.lower, 1],
        upper=[*program.upper, 1],
        constant=0,
        column_names=(*names, unused_name("constant", names)),
    )


def without_constant_column(program: Program, text: str) -> Program:
    """The inverse, if the file's text opens with the notice and that still holds."""
    last, names = len(program.objective) - 1, column_names(program)
    if last < 0 or not _NOTICE.match(text) or names[last].rstrip("_") != "constant":
        return program
    fixed = program.lower[last] == program.upper[last] == 1
    if not fixed or any(last in row for row in program.rows):
        return program
    return replace(
        program,
        objective=program.objective[:last],
        lower=program.lower[:last],
        upper=program.upper[:last],
        constant=rational(program.constant) + rational(program.objective[last]),
        column_names=names[:last],
    )
