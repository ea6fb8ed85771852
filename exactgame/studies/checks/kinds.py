"""A kind of check, and the one registry of them.

A kind is a function under `@check`, in one of the `_MODULES`. The decorator names its keys and its
facts. Beside it, `@kind.replays` says how a certificate is posed again as such a check.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from importlib import import_module
from typing import Any, NamedTuple, TypeAlias

from exactgame.certificates import Json
from exactgame.formats.text.names import Names, folded
from exactgame.games.game import Game
from exactgame.studies.checks.keys import Keys

Fact: TypeAlias = bool | int | Fraction | tuple[str, ...] | None
Games: TypeAlias = Sequence[Game]
# From a certificate's problem and claim, and games that may lend their labels, to checks.
Writer: TypeAlias = Callable[[Json, Json, Games], Iterator[Json]]

# They are loaded as needed, so the costly ones come last.
_MODULES = (
    "games",
    "correlated",
    "learning",
    "beliefs",
    "vertices",
    "bounds",
    "all_rounds",
    "exploration",
    "worst_cases",
    "gameless",
)


class Finding(NamedTuple):
    """What a check found. `holds` is None among the facts if it is neither shown nor refuted."""

    headline: str
    lines: Sequence[str]
    facts: Mapping[str, Fact]
    certificate: Json | None
    details: Json
    # The same with a costlier proof, which covers more.
    completed: "Callable[[], Finding] | None" = None


@dataclass(frozen=True)
class CheckKind:
    """`run` takes the game, if it needs one, and the arguments that the `keys` give.

    `facts` has a reader for each that may be expected. A bare `expect` speaks of the first.
    """

    name: str
    run: Callable[..., Finding]
    keys: tuple[Keys, ...]
    facts: Mapping[str, Callable[[Any, str], Fact]]
    needs_game: bool
    writers: dict[str, Writer] = field(default_factory=dict)

    def replays(self, certificate_kind: str) -> Callable[[Writer], Writer]:
        return lambda writer: self.writers.setdefault(certificate_kind, writer)


def check(
    name: str, *keys: Keys, needs_game: bool = True, **facts: Callable[[Any, str], Fact]
) -> Callable[[Callable[..., Finding]], CheckKind]:
    return lambda run: CheckKind(name, run, keys, facts, needs_game)


def kinds() -> Iterator[CheckKind]:
    for module in _MODULES:
        members = vars(import_module(f"{__package__}.{module}")).values()
        yield from (member for member in members if isinstance(member, CheckKind))


def kind_named(name: Any, place: str = "property") -> CheckKind:
    loaded = {}
    for kind in kinds():
        if isinstance(name, str) and folded(name) == folded(kind.name):
            return kind
        loaded[kind.name] = kind
    return loaded[Names(loaded, "property").choose(name, place)]
