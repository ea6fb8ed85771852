"""Play starts in some cells and never leaves them, and the statements hold throughout them."""

from fractions import Fraction
from math import lcm
from typing import NamedTuple

from proofs_checks.all_rounds.rounding import rounded
from proofs_checks.all_rounds.rounds import Mode, Rounds, Step, Values
from proofs_checks.all_rounds.statements import failure, in_words, read_profiles
from proofs_checks.reading import Field
from proofs_checks.theorems.case_splits import Case, refute
from proofs_checks.theorems.formulas import Formula, at_most, both, equal, negation, some
from proofs_checks.theorems.polynomials import constant, unknown
from proofs_checks.theorems.statements import formula


class Cell(NamedTuple):
    """The values that are as `fixed`, and meet the condition."""

    fixed: dict[str, Fraction]
    condition: Field

    def contains(self, play: Rounds, values: Values) -> Formula:
        same = (equal(values[name], constant(value)) for name, value in self.fixed.items())
        return both(*same, formula(self.condition, play.scope(values)))


def check(problem: Field, claim: Field, evidence: Field) -> str:
    statements = claim.fields("statements")[0].items()
    claim.require(statements, "nothing is stated")
    play = Rounds(problem, period_of(statements))
    try:
        _check_cells(play, statements, *evidence.fields("cells", "start"))
        words = "; ".join(in_words(stated, play) for stated in statements)
    except RecursionError:
        raise evidence.reject("too large to check: it is nested too deeply") from None
    ties = "any tie-break" if play.ties == ["all"] * 2 else f"the ties {' and '.join(play.ties)}"
    return f"In every history of {play.order} play, under {ties}: {words}."


def period_of(statements: list[Field]) -> int:
    cycles = [stated.split("plays")[0] for stated in statements if stated.has("plays")]
    for cycle in cycles:
        cycle.require(cycle.items(), "expected a list of profiles")
    return lcm(*(len(cycle.items()) for cycle in cycles))


def _check_cells(play: Rounds, statements: list[Field], listed: Field, start: Field) -> None:
    parts = [cell.fields("fixed", "condition", "steps", "statements") for cell in listed.items()]
    listed.require(parts, "there is no cell")
    cells = [Cell(_read_fixed(fixed, play), condition) for fixed, condition, _, _ in parts]
    _refute(case_of(play, negation(cells[0].contains(play, play.values(play.start)))), start)
    modes = {0: Mode()}
    for number, (cell, (_, _, stepped, proofs)) in enumerate(zip(cells, parts)):
        stepped.require(number in modes, "no earlier step leads to this cell")
        mode, values = modes[number], play.values(cell.fixed)
        known, steps = within(play, cell, mode), list(play.steps(mode, values))
        for step, given in zip(steps, stepped.items(len(steps))):
            profile, to, proof = given.fields("profile", "to", "proof")
            named = read_profiles(Field([profile.value], profile.place), play)
            profile.require(named == [step.profile], f"expected the step {step.profile}")
            targets = to.indices(len(cells))
            for target in targets:
                to.require(modes.setdefault(target, step.mode) == step.mode, "the modes differ")
            _refute(case_of(play, known, escape(play, step, [cells[k] for k in targets])), proof)
        for stated, proof in zip(statements, proofs.items(len(statements))):
            _refute(case_of(play, known, failure(stated, play, mode, values, steps)), proof)


def within(play: Rounds, cell: Cell, mode: Mode) -> Formula:
    """What is known of a state of play that lies in the cell."""
    values = play.values(cell.fixed)
    counted = (at_most(constant(int(p == mode.last)), values[n]) for p, n in play.counts.items())
    return both(formula(cell.condition, play.scope(values)), *counted)


def escape(play: Rounds, step: Step, targets: list[Cell]) -> Formula:
    """The step can be taken, and reaches none of the cells."""
    return some(
        both(guard, *(negation(cell.contains(play, later)) for cell in targets))
        for guard, later in step.branches
    )


def case_of(play: Rounds, *facts: Formula) -> Case:
    names = [*play.start, *(name for player in play.players for name in player.witnesses)]
    return Case({x: unknown(x) for x in names}).assuming(rounded(both(*facts), play.integers))


def _read_fixed(fixed: Field, play: Rounds) -> dict[str, Fraction]:
    names = [name for name in play.start if fixed.has(name)]
    return {name: value.rational() for name, value in zip(names, fixed.fields(*names))}


def _refute(case: Case, proof: Field) -> None:
    proof.require(not refute(case, proof), "the proof rests on a theorem")
