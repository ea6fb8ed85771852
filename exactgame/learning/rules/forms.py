"""How a built-in rule is stated as data: a name, and keys whose values are of a few kinds."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

# opening: an own move, or None. runs: pairs (own move, rounds). weights: a number for each opposing
# move. beliefs: a credal set over those. assessments: a dict from tuples of them to such sets.
ValueKind: TypeAlias = Literal[
    "opening", "weights", "number", "positive", "flag", "beliefs", "runs", "assessments"
]


class RuleForm(NamedTuple):
    """`build` makes the rule from the values, by key. The place of its errors is a key.

    Of two forms with one name, that with `marks` is meant if one of those keys is given.
    """

    name: str
    required: Mapping[str, ValueKind]
    optional: Mapping[str, ValueKind]
    build: Callable[..., Any]
    marks: tuple[str, ...] = ()
