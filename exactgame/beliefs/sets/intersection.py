"""The intersection of two credal sets, found without the vertices of one stated by bounds."""

from exactgame.beliefs.sets.assessments import SureLoss, intervals_of
from exactgame.beliefs.sets.bounded import Bounded
from exactgame.beliefs.sets.hulls import Hull
from exactgame.beliefs.sets.kinds import Kind
from exactgame.beliefs.sets.weights import negated
from exactgame.errors import InputError
from exactgame.lp.matrix_games.solve import solve_matrix_game


def intersection(first: Kind, second: Kind) -> Kind:
    for vacuous, other in ((first, second), (second, first)):
        if vacuous.generators is None and not vacuous.constraints:
            return other
    if (own := first.interval_bounds()) and (theirs := second.interval_bounds()):
        lower, upper = map(max, own[0], theirs[0]), map(min, own[1], theirs[1])
        try:
            return intervals_of(lower, upper, None, tighten=True, floats=None)
        except SureLoss:
            raise _disjoint() from None
    # A hull of many points may have far too many facets, so the other set cuts its weights.
    first, second = sorted((first, second), key=lambda kind: -len(kind.generators or ()))
    many = len(first.generators or ()) > first.outcomes or first.constraints
    points = first.generators if many else None
    if points is None:
        cuts = [*first.cuts(), *second.cuts()]
    else:
        cuts = [*first.constraints, *first.expectations(second.cuts())[0]]
    rows = list(dict.fromkeys(tuple(row) for row in cuts if min(row) < 0))
    if rows and solve_matrix_game(negated(rows)).value > 0:
        raise _disjoint()
    return Bounded(rows, first.outcomes) if points is None else Hull(points, rows)


def _disjoint() -> InputError:
    problem = "they share no distribution, and a credal set cannot be empty"
    return InputError.at("credal sets", problem, "widen one")
