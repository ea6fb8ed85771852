"""A credal set as it was stated, for printing: its vertices may be far too many."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from exactgame.beliefs.sets.intervals import Intervals

if TYPE_CHECKING:
    from exactgame.beliefs.sets.credal import CredalSet
    from exactgame.display.grid import Grid

# By the first part that states a set: its repr, and its caption.
_FORMS = {
    "points": ("CredalSet({}{labels})", "the hull of these points"),
    "outcomes": ("CredalSet.vacuous({}{labels})", "every distribution"),
    "lower": ("CredalSet.from_intervals({}, {}{labels})", "the distributions within these bounds"),
    "A_ub": (
        "CredalSet.from_inequalities({}, {}{labels})",
        "the distributions q with A_ub q <= b_ub",
    ),
    "generators": (
        "<CredalSet of the mixtures w of {} with {} w >= 0{labels}>",
        "the mixtures w of the generators with constraints w >= 0",
    ),
}


def stated_parts(M: "CredalSet") -> dict[str, Any]:
    if isinstance(M.constraints, Intervals):
        return dict(zip(("lower", "upper"), M.constraints.reached()))
    if M.generators is None and M.constraints:
        return dict(zip(("A_ub", "b_ub"), M.inequalities))
    if M.generators is None:
        return {"outcomes": M.outcomes}
    if M.constraints:
        return {"generators": M.generating_points, "constraints": M.constraints}
    return {"points": M.points}


def caption(M: "CredalSet") -> str:
    return f"CredalSet: {_FORMS[next(iter(stated_parts(M)))][1]}"


def written(M: "CredalSet", write: Callable[[object], str]) -> str:
    parts = stated_parts(M)
    labels = "" if M.labels is None else f", labels={write(M.labels)}"
    return _FORMS[next(iter(parts))][0].format(*map(write, parts.values()), labels=labels)


def labelled_grid(M: "CredalSet") -> "Grid | None":
    """Points or intervals under the labels of the outcomes."""
    from exactgame.display.grid import Grid

    if M.labels is None:
        return None
    parts = stated_parts(M)
    if "points" in parts:
        return Grid(len(M.points), M.points.__getitem__, None, M.labels)
    if "lower" in parts:
        return Grid(2, list(parts.values()).__getitem__, list(parts).__getitem__, M.labels)
    return None
