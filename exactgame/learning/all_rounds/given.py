"""A user's invariant: its proof, or counts at which it falls short."""

from collections.abc import Sequence
from typing import Any, Literal

from exactgame.certificates import Json
from exactgame.learning.all_rounds.linear import Reasoner
from exactgame.learning.all_rounds.regions import Invariant, Region, Unproved
from exactgame.learning.all_rounds.results import InvariantFlaw
from exactgame.prover.theorems import Syntax
from proofs_checks.all_rounds.invariant import case_of, within
from proofs_checks.all_rounds.rounds import Mode, Rounds
from proofs_checks.theorems.formulas import All, Formula, Sign, Some

_Z3_WORK = 2_000_000  # Z3's own count of steps, about a second


def by_condition(
    problem: Json, play: Rounds, condition: Syntax, never: Json, reasoner: Reasoner
) -> Json | InvariantFlaw:
    """The condition is taken for every mode that it lets play reach."""
    modes, regions = [Mode()], {Mode(): Region(play.start, condition)}
    for mode in modes:
        region = regions[mode]
        for step in play.steps(mode, play.values(region.fixed)):
            guards = Some(tuple(guard for guard, _ in step.branches))
            if reasoner.proof(case_of(play, within(play, region.cell, mode), guards)) is None:
                if step.mode not in regions:
                    regions[step.mode] = Region({}, condition)
                    modes.append(step.mode)
                region.leads[step.profile] = [regions[step.mode]]
    invariant = Invariant(problem, regions[Mode()], reasoner)
    found = invariant.induction
    if not isinstance(found, Unproved):
        found = invariant.certified([never])
    if not isinstance(found, Unproved):
        return found
    if found.part == "start":
        return InvariantFlaw("start")
    part: Literal["step", "property"] = "step" if found.part == "step" else "property"
    if (point := _example(found.case.hypotheses, play)) is None:
        return InvariantFlaw(part, found.profile)
    rows, columns = (
        tuple(sum(n for p, n in point.items() if p[side] == a) for a in play.moves[side])
        for side in (0, 1)
    )
    return InvariantFlaw(part, found.profile, rows, columns)


def _example(facts: Sequence[Formula], play: Rounds) -> dict[tuple[int, int], int] | None:
    """Whole counts that meet the facts. One that they leave free is 0."""
    import z3

    def term(name: str) -> Any:
        return z3.ToReal(z3.Int(name)) if name in play.integers else z3.Real(name)

    def formula(fact: Formula) -> Any:
        if isinstance(fact, All | Some):
            return (z3.And if isinstance(fact, All) else z3.Or)(list(map(formula, fact.parts)))
        assert isinstance(fact, Sign)
        terms = fact.polynomial.terms.items()
        p = z3.Sum([z3.Product([z3.RealVal(c), *map(term, monomial)]) for monomial, c in terms])
        return {">": p > 0, ">=": p >= 0, "=": p == 0}[fact.relation]

    solver = z3.Solver()
    solver.set(rlimit=_Z3_WORK)
    solver.add(*map(formula, facts))
    if solver.check() != z3.sat:
        return None
    model = solver.model()
    return {p: model.eval(z3.Int(name), True).as_long() for p, name in play.counts.items()}
