"""Bounds on conditional probabilities and expectations, which are linear in the belief."""

from collections.abc import Sequence, Set
from fractions import Fraction
from typing import Any, NamedTuple

from exactgame.beliefs.sets.assessments import Assessment, bounded_by
from exactgame.beliefs.sets.bounded import Bounded
from exactgame.beliefs.sets.derived.events import event_of
from exactgame.beliefs.sets.outcomes import gamble_of, outcome_labels
from exactgame.errors import InputError
from exactgame.labels import Labels
from exactgame.numbers import ZERO, Floats, rational, sequence, show, vector


class Conditional(NamedTuple):
    """An assessment that is called off unless the event `given` happens."""

    assessment: Assessment
    given: Sequence[int]

    def unconditional(self) -> list[Assessment]:
        """E(g | B) >= x says that the gamble B (g - x) has an expectation of at least 0."""
        (name, gamble, lower, upper), inside = self.assessment, set(self.given)
        if len(inside) == len(gamble):
            return [self.assessment]
        return [
            Assessment(
                f"({name} less {show(price)}, if its condition holds)",
                tuple([g - price if j in inside else ZERO for j, g in enumerate(gamble)]),
                *bounds,
            )
            for price, bounds in ((lower, (ZERO, None)), (upper, (None, ZERO)))
            if price is not None
        ]


def conditionally_bounded(stated: Sequence[Conditional]) -> Bounded:
    """Bounds that contradict each other would still be met by ruling out their condition."""
    size = len(stated[0].assessment.gamble)
    bounds = [bound for conditional in stated for bound in conditional.unconditional()]
    M = bounded_by(bounds, tighten=True) if bounds else Bounded((), size)
    for given, name in {frozenset(given): own.name for own, given in stated}.items():
        if not M.lower([-(j in given) for j in range(size)]):
            problem = "the bounds can be met only if this condition has probability 0"
            raise InputError.at(name, problem, "widen those that conflict, or leave this one out")
    return M


def conditionals_of(
    bounds: Any, labels: Any, floats: Floats, naming: str = "bounds[{}]", first: int = 0
) -> tuple[list[Conditional], Labels | None]:
    rows = [sequence(row, f"bounds[{i}]") for i, row in enumerate(sequence(bounds, "bounds"))]
    if not rows:
        raise InputError.at("bounds", "there is none", "give one, or use CredalSet.vacuous(n)")
    names = outcome_labels(labels, [row[0] for row in rows if row], "bounds")
    count, stated = len(names) if names else None, []
    for i, row in enumerate(rows, first):
        place = naming.format(i)
        if len(row) != 4:
            remedy = "write (event, given, lower, upper), with None for what is not stated"
            raise InputError.at(place, f"it has {len(row)} entries", remedy)
        subject = {row[0]} if isinstance(row[0], str) else row[0]
        gamble = vector(gamble_of(subject, names, count, place), place, count, floats)
        count = len(gamble)
        given = (
            range(count) if row[1] is None else event_of(row[1], names, count, f"{place}, given")
        )
        ends: list[Fraction | None] = []
        for side, bound in zip(("lower", "upper"), row[2:]):
            ends.append(
                end := None if bound is None else rational(bound, f"{place}, {side}", floats)
            )
            if end is not None and isinstance(subject, Set) and not 0 <= end <= 1:
                problem = f"{show(end)} is no probability"
                raise InputError.at(f"{place}, {side}", problem, "use one from 0 to 1")
        stated.append(Conditional(Assessment(place, gamble, *ends), given))
    return stated, names
