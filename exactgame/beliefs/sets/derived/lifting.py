"""Generators and constraints for the image of a set, found without its vertices."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm, prod
from typing import TypeAlias

from exactgame.beliefs.sets.bounded import Bounded
from exactgame.beliefs.sets.constraints import Constraints
from exactgame.beliefs.sets.derived.implicit import require_room
from exactgame.beliefs.sets.hulls import Hull
from exactgame.beliefs.sets.intervals import Intervals
from exactgame.beliefs.sets.kinds import Kind
from exactgame.beliefs.sets.weights import generator_weights
from exactgame.budget import checkpoint
from exactgame.matrices import Matrix
from exactgame.numbers import coprime, normalised, unscaled

# What each outcome becomes. None means that it is ruled out.
Targets: TypeAlias = tuple[int | None, ...]

_REMEDY = "previsions do not need them; for more, merge outcomes with marginal() first"


def gathered(weights: Sequence[int], targets: Targets, size: int) -> list[int]:
    """The total weight that each of the `size` new outcomes receives."""
    totals = [0] * size
    for weight, target in zip(weights, targets):
        if target is not None:
            totals[target] += weight
    return totals


def merged(M: Kind, targets: Targets, size: int) -> tuple[Kind, Targets]:
    """A smaller set with the same image. Intervals on a partition are the sums of intervals."""
    if not isinstance(M, Intervals):
        return M, targets
    kept: Targets = (*range(size), None) if None in targets else tuple(range(size))
    places = tuple(size if target is None else target for target in targets)
    floor, room = (gathered(ends, places, len(kept)) for ends in (M.floor, M.room))
    ceiling = [min(low + more, M.scale) for low, more in zip(floor, room)]
    return Intervals(unscaled(floor, M.scale), unscaled(ceiling, M.scale)), kept


def explicit_image(M: Kind, targets: Targets, size: int) -> Kind:
    """The weight on a generator that is ruled out still counts in the constraints.

    It has no image to carry it, so it rides on the others: there is a new generator for each e_k
    that is kept, and for each e_k + K e_i with i ruled out. Their cone holds all weights whose
    ruled-out part is at most K times the rest, and K is such that these have the whole image.
    """
    C = M.constraints
    if M.generators is None and targets == tuple(range(size)):
        return M
    if M.generators is None and not C and set(targets) >= set(range(size)):
        return Bounded((), size)
    require_room(C.size, size, "its generators", _REMEDY)
    rows = M.generators.integers if M.generators is not None else None
    images = [
        gathered(rows[k] if rows else generator_weights(k, C.size), targets, size)
        for k in range(C.size)
    ]
    masses = list(map(sum, images))
    columns = list(zip(*C)) if C else [()] * C.size
    # Weight that helps to meet no constraint may as well be 0.
    riders = {c: None for c, mass in zip(columns, masses) if not mass and max(c, default=0) > 0}
    kept = [k for k, mass in enumerate(masses) if mass]
    require_room(len(kept) * (len(riders) + 1), size + len(C), "its generators", _REMEDY)
    K = _greatest_odds(C, [int(mass > 0) for mass in masses]) if riders else 0
    common = lcm(*(masses[k] for k in kept)) if C else 0
    points: list[Sequence[int | Fraction]] = []
    lifted = []
    for k in kept:
        checkpoint("points", len(points))
        point = images[k] if masses[k] == 1 else normalised(images[k])
        for rider in ([0] * len(C), *riders):
            points.append(point)
            lifted.append(
                [(own + K * x) * common // masses[k] for own, x in zip(columns[k], rider)]
            )
    cuts = dict.fromkeys(tuple(coprime(row)) for row in zip(*lifted) if min(row) < 0)
    return Hull(Matrix.of(points if cuts else list(dict.fromkeys(map(tuple, points)))), list(cuts))


def _greatest_odds(C: Constraints, kept: list[int]) -> int:
    """At least 1 / (w . kept) at every vertex w of the allowed weights where that is finite."""
    least, total = C.least_ratio(kept)
    if least:
        return -(-total // least)
    if isinstance(C, Intervals):
        return C.scale
    # By Cramer's rule a positive weight is at least 1 over a minor, which the rows' norms bound.
    norms = sorted((max(1, sum(map(abs, row))) for row in C), reverse=True)
    return C.size * prod(norms[: C.size - 1])
