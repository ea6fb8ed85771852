"""A study and its checks, and the results of running them."""

import builtins
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

from exactgame import budget
from exactgame.certificates import Json, bundle
from exactgame.errors import InputError
from exactgame.formats.text.files import located
from exactgame.frozen import FrozenDict
from exactgame.games.game import Game
from exactgame.records import Record
from exactgame.studies.checks.kinds import Fact, kind_named
from exactgame.studies.context import StudyContext

CheckOutcome: TypeAlias = Literal["passed", "failed", "no verdict"]


@dataclass(frozen=True, repr=False)
class CheckResult(Record):
    """True if the `facts` are as `expected` or, where nothing is, unless the property fails.

    `headline` and `lines` tell the facts in words, and `details` are the witnesses behind them.
    """

    property: str
    outcome: CheckOutcome
    facts: Mapping[str, Fact]
    expected: Mapping[str, Fact]
    details: Mapping[str, Any] = field(repr=False)
    headline: str = field(repr=False)
    lines: tuple[str, ...] = field(repr=False)
    _certificate_text: str = field(compare=False)  # so that every caller gets a copy

    @builtins.property
    def certificate(self) -> Json | None:
        copy: Json | None = json.loads(self._certificate_text)
        return copy

    def __bool__(self) -> bool:
        return self.outcome == "passed"


@dataclass(frozen=True, repr=False)
class StudyResult(Record):
    """True exactly when every one of the `checks` passed."""

    checks: tuple[CheckResult, ...]

    def __bool__(self) -> bool:
        return all(self.checks)

    @property
    def outcome(self) -> CheckOutcome:
        """One failure outweighs any lack of a verdict."""
        if any(check.outcome == "failed" for check in self.checks):
            return "failed"
        return "passed" if self else "no verdict"

    @property
    def certificate(self) -> Json | None:
        """A bundle of the checks' certificates, or None if none has one."""
        proofs = [proof for check in self.checks if (proof := check.certificate)]
        return bundle(proofs) if proofs else None

    def _sentence(self) -> str:
        return f"Checks passed: {sum(map(bool, self.checks))} of {len(self.checks)}."


@dataclass(frozen=True, repr=False)
class Check(Record):
    """A property, its arguments with labels turned into indices, and the facts expected of it."""

    property: str
    arguments: Mapping[str, Any]
    expected: Mapping[str, Fact]
    game: Game | None = field(repr=False)

    def run(self, complete: bool = False) -> CheckResult:
        found = kind_named(self.property).run(self.game, **self.arguments)
        if complete and found.completed:
            found = found.completed()
        return CheckResult(
            self.property,
            self._outcome(found.facts),
            FrozenDict(found.facts),
            self.expected,
            _frozen(found.details),
            found.headline,
            tuple(found.lines),
            json.dumps(found.certificate),
        )

    def _outcome(self, facts: Mapping[str, Fact]) -> CheckOutcome:
        holds = facts.get("holds", True)
        if self.expected.items() <= facts.items() if self.expected else holds:
            return "passed"
        return "no verdict" if holds is None and "premise_met" not in self.expected else "failed"


@dataclass(frozen=True, repr=False)
class Study(StudyContext):
    """The `game`, the `row` and `column` learners (or None), the `history`, and the `checks`.

    `files` are the study's own file and those that it names. `play` holds the arguments of `play`
    that its [play] table gives.
    """

    title: str
    checks: tuple[Check, ...]
    files: tuple[Path, ...]
    play: Mapping[str, Any] = field(hash=False)
    note: str = ""

    def run(self, *, complete: bool = False) -> StudyResult:
        """Run every check. A study with none is refused, since it would pass untested.

        With `complete`, the proofs of searches cover every history, which takes longer.
        """
        results: list[CheckResult] = []
        with located(self.files[0]):
            if not self.checks:
                raise InputError("nothing to check", "add a [[check]], or run `exactgame play`")
            for number, check in enumerate(self.checks, 1):
                budget.checkpoint("checks", len(results))
                with located(f"check {number}"):
                    results.append(check.run(complete))
        return StudyResult(tuple(results))


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return FrozenDict({key: _frozen(member) for key, member in value.items()})
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
