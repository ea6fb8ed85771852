"""The credal set of a belief function: each mass may be shared out freely within its event."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactgame.beliefs.sets.derived.events import listed_event, members_of
from exactgame.beliefs.sets.derived.implicit import Implicit, require_room
from exactgame.beliefs.sets.hulls import Hull
from exactgame.beliefs.sets.kinds import Kind
from exactgame.beliefs.sets.outcomes import outcome_labels
from exactgame.beliefs.sets.weights import generator_weights
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.labels import Labels, are_indices, is_keyed, listed
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, Vector, rational, scaled, sequence, show, unscaled

_ROUNDING = Fraction(1, 10**9)


class Masses(Implicit):
    """The focal `events` have positive masses, in proportion to the `weights`."""

    def __init__(self, events: Sequence[Sequence[int]], weights: Sequence[int], size: int) -> None:
        self.events, self.weights, self.size = events, weights, size

    @property
    def outcomes(self) -> int:
        return self.size

    @property
    def greedy(self) -> bool:
        return True

    def worst_belief(self, gamble: Sequence[Fraction]) -> Vector:
        belief = [0] * self.size
        for event, weight in zip(self.events, self.weights):
            belief[min(event, key=gamble.__getitem__)] += weight
        return unscaled(belief, sum(belief))

    @cached_property
    def explicit(self) -> Kind:
        """A generator for each outcome of each event. An event's own hold at least its mass."""
        shares = [(i, j) for i, event in enumerate(self.events) for j in event]
        columns, total = self.size + len(self.events), sum(self.weights)
        require_room(len(shares), columns, "its generators", "lower() and upper() do not need them")
        rows = [
            [total * (owner == i) - weight for owner, _ in shares]
            for i, weight in enumerate(self.weights)
            if weight < total
        ]
        return Hull(Matrix.of([generator_weights(j, self.size) for _, j in shares]), rows)

    def listed_vertices(self) -> Sequence[Vector]:
        """In some order, each outcome takes all the masses that are still to be had."""
        start = ((0,) * self.size, frozenset(range(len(self.events))))
        seen, pending = {start}, [start]
        while pending:
            checkpoint("vertices", len(seen))
            require_room(len(seen), self.size, "its vertices", "previsions do not need them")
            belief, left = pending.pop()
            for j in {j for i in left for j in self.events[i]}:
                taken = {i for i in left if j in self.events[i]}
                mass = sum(self.weights[i] for i in taken)
                if (state := ((*belief[:j], mass, *belief[j + 1 :]), left - taken)) not in seen:
                    seen.add(state)
                    pending.append(state)
        return [unscaled(belief, sum(belief)) for belief, left in seen if not left]

    def permuted(self, order: Sequence[int]) -> Kind:
        place = {j: k for k, j in enumerate(order)}
        return Masses([[place[j] for j in event] for event in self.events], self.weights, self.size)


def masses_of(masses: Any, labels: Any, floats: Floats) -> tuple[Masses, Labels | None]:
    """From a mapping or from pairs. Without `labels`, the outcomes are those that are named."""
    items = list(masses.items()) if is_keyed(masses) else sequence(masses, "masses")
    pairs = [sequence(item, f"masses[{i}]", 2) for i, item in enumerate(items)]
    names = outcome_labels(labels, (), "labels")
    focal = [members_of(event, names, "masses") for event, _ in pairs]
    named = list(dict.fromkeys(outcome for event in focal for outcome in event))
    if names is None and not are_indices(named, len(named)):
        names = outcome_labels(named, (), "masses")
    size = len(named if names is None else names)
    stated: dict[tuple[int, ...], Fraction] = {}
    for members, (_, given) in zip(focal, pairs):
        place = f"masses[{{{listed(members)}}}]"
        if (event := tuple(listed_event(members, names, size, place))) in stated:
            raise InputError.at(place, "the event is given twice", "add up its masses")
        stated[event] = rational(given, place, floats)
        if stated[event] < 0:
            raise InputError.at(place, f"{show(stated[event])} is negative", "use one from 0 to 1")
    if (total := sum(stated.values(), Fraction(0))) != 1:
        remedy = "give the rest to the event of all outcomes" if total < 1 else "lower some"
        if abs(total - 1) < _ROUNDING:
            remedy = "give exact masses such as '1/3'"
        raise InputError.at("masses", f"they sum to {show(total)}, not 1", remedy)
    positive = {event: mass for event, mass in stated.items() if mass}
    return Masses(list(positive), scaled(list(positive.values()))[0], size), names
