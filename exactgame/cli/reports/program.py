"""What `exactgame solve` says about a linear program."""

from collections.abc import Iterator, Sequence

from exactgame.budget import checkpoint
from exactgame.certificates import Json
from exactgame.cli.output.report import Report
from exactgame.formats.programs.files import read_lp
from exactgame.formats.programs.names import column_names, row_names
from exactgame.formats.wording import amount_table, plural
from exactgame.lp.program import Program
from exactgame.lp.results import Decided, Optimal, Unbounded
from exactgame.lp.solve import solve_lp
from exactgame.numbers import Vector, readable


def program_report(file: str, file_format: str | None) -> Report:
    program = read_lp(file, file_format)
    checkpoint("pivots", 0)  # reading counts against the time limit
    outcome = solve_lp(program)
    data = {
        "status": outcome.status,
        "objective": outcome.objective,
        "x": outcome.x,
        **_details(outcome),
        "column_names": column_names(program),
        "row_names": row_names(program),
    }
    return Report(_lines(outcome), data, outcome.certificate)


def _details(outcome: Decided) -> Json:
    if isinstance(outcome, Optimal):
        return {"duals": outcome.duals, "reduced_costs": outcome.reduced_costs}
    if isinstance(outcome, Unbounded):
        return {"point": outcome.point, "ray": outcome.ray}
    crossed = None if outcome.crossed is None else _variable(outcome.program, outcome.crossed)
    return {"farkas": outcome.farkas, "crossed": crossed}


def _variable(program: Program, index: int) -> dict[str, str]:
    """The solver counts the columns first, then the rows."""
    width = len(program.objective)
    if index < width:
        return {"kind": "column", "name": column_names(program)[index]}
    return {"kind": "row", "name": row_names(program)[index - width]}


def _lines(outcome: Decided) -> Iterator[str]:
    program = outcome.program
    columns, rows = column_names(program), row_names(program)
    size = f"{plural(len(columns), 'variable')} and {plural(len(rows), 'row')}"
    yield f"A linear program with {size}."
    yield ""
    if isinstance(outcome, Optimal):
        extreme = "maximum" if program.maximise else "minimum"
        yield f"Optimal. The {extreme} is {readable(outcome.objective)}."
        yield from _table("Variables", outcome.x, columns)
        yield from _table("Duals of the rows", outcome.duals, rows)
        yield from _table("Reduced costs", outcome.reduced_costs, columns)
    elif isinstance(outcome, Unbounded):
        yield f"Unbounded. The objective {'rises' if program.maximise else 'falls'} without end."
        yield from _table("From the feasible point", outcome.point, columns)
        yield from _table("Along the ray", outcome.ray, columns)
    elif outcome.farkas is not None:
        yield "Infeasible. No point within the bounds meets this weighted sum of the rows."
        yield "A positive weight takes a row's upper bound, and a negative one its lower."
        yield from _table("Weights", outcome.farkas, rows)
    elif outcome.crossed is not None:
        kind, name = _variable(program, outcome.crossed).values()
        yield f"Infeasible. The lower bound of {kind} {name} exceeds its upper bound."


def _table(title: str, values: Vector, names: Sequence[str]) -> Iterator[str]:
    if not any(values):
        yield f"{title}: all zero."
        return
    yield f"{title}:" if all(values) else f"{title} (the others are zero):"
    yield from amount_table([(name, value) for name, value in zip(names, values) if value])
