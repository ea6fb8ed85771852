"""A program as a table of inequalities, and as dense vectors and a matrix."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from exactgame import limits
from exactgame.display.grid import Grid, Terms
from exactgame.errors import InputError
from exactgame.lp.program import Bound, Exact, Program
from exactgame.numbers import ZERO, rational


def program_grid(program: Program) -> Grid:
    """The objective, then the rows, then the bounds of each variable."""
    height = len(program.rows)

    def linear(entries: Iterable[tuple[int, Exact]], constant: Exact = 0) -> Terms:
        names = program.column_names
        terms = [(rational(a), names[j] if names else f"x[{j}]") for j, a in entries if a]
        return Terms(terms + [(rational(constant), "")] * bool(constant))

    def bounded(lower: Bound, terms: Terms, upper: Bound) -> list[object]:
        least, most = (None if bound is None else rational(bound) for bound in (lower, upper))
        return [least, terms, most]

    def row(line: int) -> list[object]:
        if not line:
            return [None, linear(enumerate(program.objective), program.constant), None]
        if (i := line - 1) < height:
            terms = linear(program.rows[i].items())
            return bounded(program.row_lower[i], terms, program.row_upper[i])
        j = i - height
        return bounded(program.lower[j], linear([(j, 1)]), program.upper[j])

    def label(line: int) -> str:
        if not line:
            return "maximise" if program.maximise else "minimise"
        if line > height:
            return "variable"
        return program.row_names[line - 1] if program.row_names else f"row {line - 1}"

    return Grid(1 + height + len(program.objective), row, label, ("at least", "", "at most"))


def dense_parts(program: Program) -> dict[str, object]:
    """A missing bound is infinite."""
    width = len(program.objective)
    if len(program.rows) * width > limits.CELLS:
        raise InputError.at(
            "program",
            f"a dense matrix may have at most {limits.CELLS:,} entries",
            "read the sparse program.rows instead",
        )

    def bounds(given: Sequence[Bound], missing: float) -> list[Fraction | float]:
        return [missing if bound is None else rational(bound) for bound in given]

    return {
        "maximise": program.maximise,
        "objective": list(map(rational, program.objective)),
        "constant": rational(program.constant),
        "A": [
            [rational(row[j]) if j in row else ZERO for j in range(width)] for row in program.rows
        ],
        "row_lower": bounds(program.row_lower, -math.inf),
        "row_upper": bounds(program.row_upper, math.inf),
        "lower": bounds(program.lower, -math.inf),
        "upper": bounds(program.upper, math.inf),
    }
