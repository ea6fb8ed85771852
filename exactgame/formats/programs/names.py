"""Names for the rows and columns of a program."""

from collections.abc import Container, Sequence

from exactgame.lp.program import Program


def column_names(program: Program) -> Sequence[str]:
    """The program's own, or x1, x2, ..."""
    if program.column_names is not None:
        return program.column_names
    return [f"x{j + 1}" for j in range(len(program.objective))]


def row_names(program: Program) -> Sequence[str]:
    """The program's own, or c1, c2, ..."""
    if program.row_names is not None:
        return program.row_names
    return [f"c{i + 1}" for i in range(len(program.rows))]


def unused_name(wanted: str, taken: Container[str]) -> str:
    while wanted in taken:
        wanted += "_"
    return wanted
