"""A proposed invariant, and its proof."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from exactgame.certificates import Json, certificate
from exactgame.learning.all_rounds.linear import Reasoner
from exactgame.learning.histories.history import Profile
from exactgame.numbers import numeral
from exactgame.prover.theorems import Syntax
from proofs_checks.all_rounds.invariant import Cell, case_of, escape, within
from proofs_checks.all_rounds.rounds import Mode, Rounds, Step
from proofs_checks.all_rounds.statements import failure
from proofs_checks.reading import Field
from proofs_checks.theorems.case_splits import Case
from proofs_checks.theorems.formulas import Formula, negation


@dataclass(eq=False)
class Region:
    """A cell, and the regions that each profile may lead to.

    `until` is the most rounds that have been played in it, or None if there is no such bound.
    """

    fixed: dict[str, Fraction]
    condition: Syntax = field(default_factory=lambda: ["and"])
    until: int | None = None
    leads: dict[Profile, list["Region"]] = field(default_factory=dict)

    @property
    def cell(self) -> Cell:
        return Cell(self.fixed, Field(self.condition, "invariant"))


class Unproved(NamedTuple):
    """A case that stayed open: of the start, of a step with this profile, or of a statement."""

    part: str
    case: Case
    profile: Profile | None = None


class _Visited(NamedTuple):
    mode: Mode
    known: Formula
    steps: list[Step]


class Invariant:
    """The regions that play can reach from the first. Statements may have cycles of this period."""

    def __init__(self, problem: Json, first: Region, reasoner: Reasoner, period: int = 1) -> None:
        self._problem, self._reasoner = problem, reasoner
        self._play = play = Rounds(Field(problem, "problem"), period)
        self.regions, self._shown = [first], dict[str, list[Syntax]]()
        self._numbers, self._visited = {first: 0}, list[_Visited]()
        modes = {first: Mode()}
        for region in self.regions:
            mode = modes[region]
            steps = list(play.steps(mode, play.values(region.fixed)))
            self._visited.append(_Visited(mode, within(play, region.cell, mode), steps))
            for step in steps:
                for target in region.leads.get(step.profile, ()):
                    if target not in modes:
                        modes[target], self._numbers[target] = step.mode, len(self.regions)
                        self.regions.append(target)

    def moves(self) -> list[tuple[int | None, Profile | None, Profile]]:
        """For each step: its region's `until`, the profile before it, and its own."""
        regions = zip(self.regions, self._visited)
        return [(r.until, visited.mode.last, p) for r, visited in regions for p in r.leads]

    def shows(self, stated: Json) -> list[Syntax] | Unproved:
        """For each region, a proof that the statement holds in it."""
        if str(stated) in self._shown:
            return self._shown[str(stated)]
        play, proofs = self._play, []
        # The late regions are the likeliest to fail.
        for region, (mode, known, steps) in zip(self.regions[::-1], self._visited[::-1]):
            fails = failure(Field(stated, "claim"), play, mode, play.values(region.fixed), steps)
            if (proof := self._reasoner.proof(case := case_of(play, known, fails))) is None:
                return Unproved("statement", case)
            proofs.append(proof)
        return self._shown.setdefault(str(stated), proofs[::-1])

    def certified(self, statements: Sequence[Json]) -> Json | Unproved:
        shown = []
        for stated in statements:
            if isinstance(proofs := self.shows(stated), Unproved):
                return proofs
            shown.append(proofs)
        if isinstance(induction := self.induction, Unproved):
            return induction
        cells = enumerate(induction["cells"])
        stating = [cell | {"statements": [proofs[k] for proofs in shown]} for k, cell in cells]
        evidence = induction | {"cells": stating}
        return certificate("invariant", self._problem, {"statements": list(statements)}, evidence)

    @cached_property
    def induction(self) -> Json | Unproved:
        """The evidence that play starts in the regions and stays in them."""
        play, prove, cells = self._play, self._reasoner.proof, []
        outside = negation(self.regions[0].cell.contains(play, play.values(play.start)))
        if (start := prove(case := case_of(play, outside))) is None:
            return Unproved("start", case)
        for region, (_, known, steps) in zip(self.regions, self._visited):
            written = []
            for step in steps:
                to = sorted(self._numbers[target] for target in region.leads.get(step.profile, ()))
                case = case_of(play, known, escape(play, step, [self.regions[k].cell for k in to]))
                if (proof := prove(case)) is None:
                    return Unproved("step", case, step.profile)
                written.append({"profile": list(step.profile), "to": to, "proof": proof})
            fixed = {name: numeral(value) for name, value in region.fixed.items()}
            cells.append({"fixed": fixed, "condition": region.condition, "steps": written})
        return {"cells": cells, "start": start}
