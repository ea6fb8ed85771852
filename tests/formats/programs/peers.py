"""What HiGHS and glpsol make of a file: direction, constant, columns and rows, by name."""

import subprocess
from math import inf

import highspy


def ours(program):
    def sides(lower, upper):
        return -inf if lower is None else float(lower), inf if upper is None else float(upper)

    names = program.column_names
    columns = {
        name: (float(cost), *sides(low, high))
        for name, cost, low, high in zip(names, program.objective, program.lower, program.upper)
    }
    rows = {
        name: ({names[j]: float(a) for j, a in row.items() if a}, *sides(low, high))
        for name, row, low, high in zip(
            program.row_names, program.rows, program.row_lower, program.row_upper
        )
    }
    return _stated(program.maximise, float(program.constant), columns, rows)


def by_highs(path):
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    assert highs.readModel(str(path)) != highspy.HighsStatus.kError
    lp = highs.getLp()
    columns = dict(zip(lp.col_names_, zip(lp.col_cost_, lp.col_lower_, lp.col_upper_)))
    entries, A = [{} for _ in range(lp.num_row_)], lp.a_matrix_
    for j, name in enumerate(lp.col_names_):
        for k in range(A.start_[j], A.start_[j + 1]):
            entries[A.index_[k]][name] = A.value_[k]
    rows = dict(zip(lp.row_names_, zip(entries, lp.row_lower_, lp.row_upper_)))
    return _stated(lp.sense_ == highspy.ObjSense.kMaximize, lp.offset_, columns, rows)


def by_glpsol(path):
    """From GLPK's own format, in which each line states one thing."""
    copy = path.with_suffix(".glp")
    form = "--lp" if path.suffix == ".lp" else "--freemps"
    run = subprocess.run(["glpsol", form, path, "--check", "--wglp", copy], capture_output=True)
    assert not run.returncode, run.stdout.decode(errors="replace")
    names, sides, cells = {}, {}, {}
    for kind, *rest in map(str.split, copy.read_text(encoding="utf-8").splitlines()):
        if kind == "p":
            maximise, height, width = rest[1] == "max", int(rest[2]), int(rest[3])
        elif kind == "n" and rest[0] in "ij":
            names[rest[0], int(rest[1])] = rest[2]
        elif kind in "ij":
            ends = list(map(float, rest[2:]))
            shapes = {"f": [-inf, inf], "l": [*ends, inf], "u": [-inf, *ends], "s": ends * 2}
            sides[kind, int(rest[0])] = shapes.get(rest[1], ends)
        elif kind == "a":
            cells.setdefault(int(rest[0]), {})[int(rest[1])] = float(rest[2])
    costs = cells.get(0, {})
    columns = {
        names["j", j]: (costs.get(j, 0), *sides.get(("j", j), (0, inf)))
        for j in range(1, width + 1)
    }
    rows = {
        names["i", i]: (
            {names["j", j]: a for j, a in cells.get(i, {}).items() if a},
            *sides.get(("i", i), (0, 0)),
        )
        for i in range(1, height + 1)
    }
    return _stated(maximise, costs.get(0, 0), columns, rows)


def _stated(maximise, constant, columns, rows):
    """Readers may drop a row without bounds, which states nothing."""
    rows = {name: row for name, row in rows.items() if row[1:] != (-inf, inf)}
    return maximise, constant, columns, rows
