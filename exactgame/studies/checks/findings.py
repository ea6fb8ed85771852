"""What a check of a study found."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from exactgame.certificates import Json
from exactgame.studies.checks.arguments import Fact


@dataclass(frozen=True)
class CheckResult:
    """`facts` are what a study may expect; `details` join them in the JSON output.

    A check that is neither shown to hold nor refuted has the fact `holds` = None.
    """

    headline: str
    lines: list[str]
    facts: dict[str, Fact]
    certificate: Json | None
    details: Json = field(default_factory=dict)


# It is called with the game and the arguments of the study's check.
Runner: TypeAlias = Callable[..., CheckResult]
