"""How a built-in rule is stated as data: a name, and keys whose values are of a few kinds."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

# move: an own move. runs: pairs (own move, rounds). beliefs: a credal set over the opposing moves.
# assessments: a dict from tuples of opposing moves to such sets.
ValueKind: TypeAlias = Literal["move", "positive", "flag", "beliefs", "runs", "assessments"]


class RuleForm(NamedTuple):
    """`build` makes the rule from the values, by key. The place of its errors is a key.

    Of two forms with one name, that with `marks` is meant if one of those keys is given.
    """

    name: str
    required: Mapping[str, ValueKind]
    optional: Mapping[str, ValueKind]
    build: Callable[..., Any]
    marks: tuple[str, ...] = ()
