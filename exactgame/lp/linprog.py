"""Linear programs given as `scipy.optimize.linprog` takes them."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Real
from time import monotonic
from typing import Any

from exactgame import budget
from exactgame.errors import InputError
from exactgame.labels import Labels
from exactgame.labels import listed as quoted
from exactgame.lp.dense_rows import Block, read_block, stacked
from exactgame.lp.labelled import (
    as_series,
    in_order,
    ordered_bounds,
    ordered_columns,
    ordered_pair,
    ordered_sides,
    variable_names,
)
from exactgame.lp.program import Bound, Program
from exactgame.lp.results import ProgramOutcome
from exactgame.lp.solve import solve_lp
from exactgame.matrix_input.sparse import (
    IntOrFraction,
    exact_number,
    exact_vector,
    flattened,
    is_nested,
    listed,
)
from exactgame.numbers import Floats, describe, require_floats, sequence

_METHODS = ("highs", "highs-ds", "highs-ipm", "interior-point", "revised simplex", "simplex")


def linprog(
    c: Any,
    A_ub: Any = None,
    b_ub: Any = None,
    A_eq: Any = None,
    b_eq: Any = None,
    bounds: Any = (0, None),
    method: str = "highs",
    callback: None = None,
    options: Mapping[str, Any] | None = None,
    x0: Any = None,
    integrality: Any = None,
    *,
    floats: Floats = None,
    time_limit: object = None,
) -> ProgramOutcome:
    """Minimise `c . x` with `A_ub x <= b_ub`, `A_eq x = b_eq` and x within `bounds`, exactly.

    The result's `duals` are SciPy's `ineqlin.marginals`, then its `eqlin.marginals`. `method`, `x0`
    and `options` steer a floating-point search and have no effect, but for `options["time_limit"]`.
    Dicts and pandas objects are matched by their labels, which become the program's names.

    >>> linprog([1, 1], A_ub=[[-3, -2]], b_ub=[-1])
    <optimal: objective 1/3 at x = (1/3, 0)>
    >>> linprog([1, 1], integrality=[0, 1])  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    exactgame.errors.InputError: integrality: only continuous variables are supported; ...
    """
    _check_settings(method, callback, options, integrality)
    if time_limit is None and options:
        time_limit = options.get("time_limit")
    started = monotonic()
    program = array_program(c, A_ub, b_ub, A_eq, b_eq, bounds, floats)
    if time_limit is not None:
        with budget.time_limit(time_limit):  # reading counts too
            time_limit = max(budget.seconds_left() - (monotonic() - started), 0)
    return solve_lp(program, time_limit=time_limit)


def array_program(
    c: Any,
    A_ub: Any = None,
    b_ub: Any = None,
    A_eq: Any = None,
    b_eq: Any = None,
    bounds: Any = None,
    floats: Floats = None,
) -> Program:
    """The program that these arguments of `linprog` state."""
    require_floats(floats)
    c = as_series(c)
    names = variable_names(c, A_ub, A_eq, bounds)
    if isinstance(c, Mapping) or names:
        c = in_order(c, names, len(names or c), "c", "variables")
    objective = exact_vector(c, "c", floats)
    if not objective:
        raise InputError.at("c", "is empty", "give a cost for each variable")
    width = len(objective)
    if names and len(names) != width:
        raise InputError.at("c", f"has length {width}, but the variables are {quoted(names)}")
    inequalities, limits, first = _constraints(A_ub, b_ub, "ub", names, width, floats)
    equalities, targets, second = _constraints(A_eq, b_eq, "eq", names, width, floats)
    lower, upper = _bounds(ordered_bounds(bounds, names, width), width, floats)
    rows, row_names = stacked([inequalities, equalities], width), None
    if first or second:
        numbered = tuple(f"c{i + 1}" for i in range(len(rows)))
        row_names = (first or numbered[: len(limits)]) + (second or numbered[len(limits) :])
    row_lower: list[Bound] = [*[None] * len(limits), *targets]
    return Program(
        objective,
        rows,
        row_lower,
        limits + targets,
        lower,
        upper,
        column_names=names,
        row_names=row_names,
    )


def _check_settings(method: Any, callback: Any, options: Any, integrality: Any) -> None:
    if not isinstance(method, str) or method.lower() not in _METHODS:
        raise InputError.at("method", f"{describe(method)} is not one of SciPy's", "leave it out")
    if callback is not None:
        raise InputError.at(
            "callback", "is not supported", "follow a solve with exactgame.progress"
        )
    if options is not None and not isinstance(options, Mapping):
        raise InputError.at("options", f"expected a dict, got {describe(options)}")
    if integrality is not None and any(flattened(integrality, "integrality")):
        raise InputError.at(
            "integrality",
            "only continuous variables are supported",
            "leave it out to solve the relaxation",
        )


def _constraints(
    A: Any, b: Any, kind: str, variables: Labels | None, width: int, floats: Floats
) -> tuple[Block, list[IntOrFraction], Labels | None]:
    """The rows, their right-hand sides and their names."""
    if A is None and b is None:
        return [], [], None
    left, right = f"A_{kind}", f"b_{kind}"
    matrix = ordered_columns(A, variables, width, left)
    rows = [] if A is None else read_block(matrix, left, width, floats)
    b, names = ordered_sides(A, as_series(b), len(rows), right)
    sides = [] if b is None else exact_vector(b, right, floats)
    if len(sides) != len(rows):
        raise InputError.at(
            right,
            f"has length {len(sides)} but {left} has {len(rows)} row{'s' * (len(rows) != 1)}",
            "give one number for each row",
        )
    return rows, sides, names


def _bounds(bounds: Any, width: int, floats: Floats) -> tuple[list[Bound], list[Bound]]:
    if bounds is None:
        return [0] * width, [None] * width
    pairs = _pairs(bounds)
    if len(pairs) not in (1, width):
        raise InputError.at(
            "bounds",
            f"got {len(pairs)} pairs",
            f"give one (lower, upper) pair for all the variables, or one for each of the {width}",
        )
    lower, upper = [], []
    for j, pair in enumerate(pairs):
        place = "bounds" if len(pairs) == 1 else f"bounds[{j}]"
        low, high = sequence(ordered_pair(pair, place), place, 2)
        lower.append(_bound(low, -math.inf, f"{place}[0]", floats))
        upper.append(_bound(high, math.inf, f"{place}[1]", floats))
    copies = width // len(pairs)
    return lower * copies, upper * copies


def _pairs(bounds: Any) -> Sequence[Any]:
    if hasattr(bounds, "lb") and hasattr(bounds, "ub"):  # scipy.optimize.Bounds
        return list(zip(flattened(bounds.lb, "bounds.lb"), flattened(bounds.ub, "bounds.ub")))
    items = listed(bounds, "bounds")
    if len(items) <= 2:
        if not any(map(is_nested, items)):
            return [items or (0, None)]
        places = [f"bounds[{j}]" for j in range(len(items))]
        items = list(map(listed, map(ordered_pair, items, places), places))
        if all(len(item) < 2 for item in items):  # [[]], or one pair as a column
            return [[end for item in items for end in item] or (0, None)]
    return items


def _bound(end: Any, infinity: float, place: str, floats: Floats) -> Bound:
    if end is None or type(end) is int:
        return end
    if isinstance(end, Real | Decimal) or hasattr(end, "is_Number") or getattr(end, "ndim", 1) == 0:
        if end == infinity:
            return None
        if end == -infinity or end != end:
            raise InputError.at(place, f"{end} is no bound", f"use a number, None or {infinity}")
    return exact_number(end, place, floats)
