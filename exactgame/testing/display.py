"""Programs and answers as a failed assertion shows them."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from exactgame.labels import carried_labels
from exactgame.lp.program import Bound, Exact, Program
from exactgame.numbers import describe, numeral, rational
from exactgame.records import render

_SHOWN_LINES = 40  # rows and variables together: a screenful
_SHOWN_ENTRIES = 20


def program_text(program: Program) -> str:
    """Rows and variables are counted from 0, or named, as in the faults of an audit."""
    width, height = len(program.objective), len(program.rows)
    if width + height > _SHOWN_LINES:
        return repr(program)
    names = program.column_names or [f"x[{j}]" for j in range(width)]

    def linear(entries: Iterable[tuple[int, Exact]], constant: Exact = 0) -> str:
        terms = [f"{_number(a)} {names[j]}" for j, a in entries if a]
        terms += [_number(constant)] * bool(constant or not terms)
        return " + ".join(terms).replace(" + -", " - ")

    direction = "maximise" if program.maximise else "minimise"
    lines = [f"{direction} {linear(enumerate(program.objective), program.constant)}"]
    rows = zip(program.rows, program.row_lower, program.row_upper)
    for name, (row, lower, upper) in zip(program.row_names or map(str, range(height)), rows):
        lines.append(f"  row {name}: {_bounded(linear(row.items()), lower, upper)}")
    lines += [f"  {_bounded(*variable)}" for variable in zip(names, program.lower, program.upper)]
    return "\n".join(lines)


def _bounded(text: str, lower: Bound, upper: Bound) -> str:
    if lower is None:
        return f"{text} free" if upper is None else f"{text} <= {_number(upper)}"
    if upper is None:
        return f"{text} >= {_number(lower)}"
    if rational(lower) == rational(upper):
        return f"{text} = {_number(lower)}"
    return f"{_number(lower)} <= {text} <= {_number(upper)}"


def _number(value: Exact) -> str:
    return numeral(rational(value))


def answer_text(part: Any, depth: int = 3) -> str:
    """Floats with all their digits, which NumPy's own printing drops."""
    if depth and carried_labels(part) is not None:
        pairs = islice(part.items(), _SHOWN_ENTRIES)
        entries = [f"{describe(key)}: {answer_text(entry, depth - 1)}" for key, entry in pairs]
        return f"{{{', '.join(entries + ['...'] * (len(part) > _SHOWN_ENTRIES))}}}"
    if hasattr(part, "tolist"):
        part = part.tolist()
    if not isinstance(part, list | tuple):
        return render(part)
    if not depth:
        return describe(part)
    entries = [answer_text(entry, depth - 1) for entry in part[:_SHOWN_ENTRIES]]
    return f"[{', '.join(entries + ['...'] * (len(part) > _SHOWN_ENTRIES))}]"
