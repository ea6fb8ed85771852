"""Spaces of mixed strategies, beliefs, credal sets, counts and learners.

`over` says what a vector ranges over. It is a size; or "row" or "column", a player of the game;
or the name of an earlier payoff matrix, credal set, vector or integer.
"""

from functools import partial
from math import gcd
from typing import Any

from exactgame.beliefs.dirichlet.models import IDM, PDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.errors import InputError
from exactgame.games.game import require_player
from exactgame.learning.rules.behaviour import require_behaviour
from exactgame.learning.rules.learner import Learner
from exactgame.numbers import Vector, describe, flag, normalised, numeral
from exactgame.spaces.choosers import Chooser
from exactgame.spaces.scalars import build_option
from exactgame.spaces.settings import (
    Axis,
    Span,
    numbers_text,
    palette,
    read_numbers,
    read_options,
    read_span,
)
from exactgame.spaces.space import Known, Source, Space, box, require_space, space_of

_OUTCOMES = box(2, (1, 4))
_WEIGHTS = box(2, 6)
_CORNER_WEIGHTS = box(1, 6)
_TOTAL = box((0, 2), (0, 12))
_STRENGTHS = box((1, 2), (1, 2, 3, 4, 10, "1/2", "3/2", "5/2", "1/3", "7/3", "1/10"))


def strategies(
    over: Any = _OUTCOMES, *, weights: Any = _WEIGHTS, interior: Any = False, game: str = "game"
) -> Space:
    """A player's own mixed strategies, in proportion to whole weights from 0 to `weights`.

    An `interior` one has no weight 0.
    """
    return space_of(_mixtures, over=over, own=True, weights=weights, interior=interior, game=game)


def beliefs(
    over: Any = _OUTCOMES, *, weights: Any = _WEIGHTS, interior: Any = False, game: str = "game"
) -> Space:
    """As `strategies`, over the opponent's strategies: the columns of a payoff matrix."""
    return space_of(_mixtures, over=over, own=False, weights=weights, interior=interior, game=game)


class _Weights:
    """Whole weights without a common factor, in order of the largest."""

    def __init__(self, weights: Any, interior: Any) -> None:
        if isinstance(weights, tuple | list | range):
            raise InputError.at("weights", f"give only the largest weight, got {describe(weights)}")
        self.span = Span(int(flag(interior, "interior")), read_span(weights, "weights").most)

    def __str__(self) -> str:
        if self.span.least == self.span.most:
            return "with equal weights"
        return f"in proportion to weights {self.span}"

    def build(self, choose: Chooser, size: int) -> Vector:
        least, most = self.span
        used = palette(choose, most - least + 1)
        weights = [least + index for index in choose.many(size, used)]
        choose.listed_only_if(max(weights) == least + used - 1 and gcd(*weights) == 1)
        if not any(weights):
            weights[choose.below(size)] = 1
        return normalised(weights)


def _mixtures(over: Any, own: bool, weights: Any, interior: Any, game: Any) -> Source:
    axis, mixture = Axis.read(over, own, game), _Weights(weights, interior)
    text = f"{'strategies' if own else 'beliefs'} {axis} {mixture}"
    return Source(partial(_build_mixture, axis, mixture), text, axis.needs)


def _build_mixture(axis: Axis, mixture: _Weights, choose: Chooser, known: Known) -> Vector:
    return mixture.build(choose, axis.size(choose, known))


def credal_sets(
    over: Any = _OUTCOMES,
    *,
    points: Any = None,
    weights: Any = _CORNER_WEIGHTS,
    interior: Any = False,
    vacuous: Any = None,
    game: str = "game",
) -> Space:
    """The hulls of so many `beliefs`: by default 1 to 2 listed, and 1 to 4 drawn.

    A listed set has exactly that many vertices; drawn points may be redundant. `vacuous` adds the
    set of all beliefs, and is the default unless `points` or `interior` is given.
    """
    return space_of(
        _credal_sets,
        over=over,
        points=box((1, 2), (1, 4)) if points is None else points,
        weights=weights,
        interior=interior,
        vacuous=points is None and interior is False if vacuous is None else vacuous,
        game=game,
    )


def _credal_sets(
    over: Any, points: Any, weights: Any, interior: Any, vacuous: Any, game: Any
) -> Source:
    axis, mixture = Axis.read(over, False, game), _Weights(weights, interior)
    span = read_span(points, "points")
    sizes: list[int | None] = [*range(span.least, span.most + 1)]
    text = f"{'single' if span.most == 1 else f'hulls of {span}'} beliefs {axis} {mixture}"
    if flag(vacuous, "vacuous"):
        sizes.insert(span.least == 1, None)
        text += ", and the vacuous set"
    return Source(partial(_build_credal_set, axis, mixture, sizes), text, axis.needs)


def _build_credal_set(
    axis: Axis, mixture: _Weights, sizes: list[int | None], choose: Chooser, known: Known
) -> CredalSet:
    outcomes, size = axis.size(choose, known), choose.among(sizes)
    if size is None:
        return CredalSet.vacuous(outcomes)
    points: list[Vector] = []
    for _ in range(size):
        points.append(mixture.build(choose, outcomes))
        choose.listed_only_if(len(points) == 1 or points[-2] < points[-1])
    hull = CredalSet(points)
    if not choose.drawing:
        is_vacuous = size == outcomes and all(1 in point for point in points)
        choose.listed_only_if(not (is_vacuous and None in sizes))
        choose.listed_only_if(size <= 2 or len(hull.vertices) == size)
    return hull


def strengths(values: Any = _STRENGTHS) -> Space:
    """Strengths of a Dirichlet prior: by default 1 and 2 listed, and fractions drawn too."""
    return space_of(_strengths, values=values)


def _strengths(values: Any) -> Source:
    numbers = read_numbers(values, "strengths")
    if min(numbers) <= 0:
        raise InputError.at("strengths", f"each must be positive, got {numeral(min(numbers))}")
    return Source(partial(build_option, numbers), f"strengths in {numbers_text(numbers)}")


def counts(over: Any = _OUTCOMES, *, total: Any = _TOTAL, game: str = "game") -> Space:
    """How often each opposing strategy was seen, in `total` rounds."""
    return space_of(_counts, over=over, total=total, game=game)


def _counts(over: Any, total: Any, game: Any) -> Source:
    axis, span = Axis.read(over, False, game), read_span(total, "total", 0)
    return Source(partial(_build_counts, axis, span), f"counts {axis} of total {span}", axis.needs)


def _build_counts(axis: Axis, total: Span, choose: Chooser, known: Known) -> tuple[int, ...]:
    size, left = axis.size(choose, known), choose.between(*total)
    seen = []
    for _ in range(size - 1):
        seen.append(left - choose.below(left + 1))
        left -= seen[-1]
    seen.append(left)
    # The first count tends to be the largest, so a draw starts anywhere.
    start = choose.below(size) if choose.drawing else 0
    return tuple(seen[start:] + seen[:start])


def learners(
    player: str,
    *,
    rule: Any = ("maximality", "maximin"),
    strength: Any = _STRENGTHS,
    prior: Space | None = None,
    precise: bool = False,
    admissible: Any = True,
    game: str = "game",
) -> Space:
    """Dirichlet learners for the "row" or the "column" player of the game.

    `rule` and `admissible` are one value or several; `strength` is a space or its values. `prior`
    is a space of beliefs or credal sets: by default the uniform and the vacuous prior are listed,
    and any is drawn. A prior of one interior point makes a PDM, and `precise` asks for those only.
    """
    require_player(player)
    if flag(precise, "precise"):
        if prior is not None:
            raise InputError.at(
                "precise", "leave it out and give prior=beliefs(..., interior=True)"
            )
        prior = beliefs(player, interior=True, game=game)
    elif prior is None:
        points, interior = box(1, (1, 4)), box(True, False)
        prior = credal_sets(player, points=points, interior=interior, vacuous=True, game=game)
    return space_of(
        _learners,
        rule=rule,
        strength=strength,
        prior=require_space(prior, "prior"),
        admissible=admissible,
    )


def _several(value: Any, place: str) -> tuple[Any, ...]:
    return read_options(value, place) if isinstance(value, tuple | list | range) else (value,)


def _learners(rule: Any, strength: Any, prior: Source, admissible: Any) -> Source:
    rules, filters = _several(rule, "rule"), _several(admissible, "admissible")
    behaviours = [(each, filtered) for filtered in filters for each in rules]
    for behaviour in behaviours:
        require_behaviour(*behaviour)
    if not isinstance(strength, Source):
        strength = _strengths(_several(strength, "strength"))
    text = f"{' or '.join(rules)} learners"
    if not all(filters):
        text += f" {'with or ' * any(filters)}without the admissibility filter"
    return Source(
        partial(_build_learner, list(dict.fromkeys(behaviours)), strength, prior),
        f"{text} ({strength.text}; priors: {prior.text})",
        strength.needs + prior.needs,
        strength.symmetric and prior.symmetric,
    )


def _build_learner(
    behaviours: list[tuple[Any, bool]],
    strength: Source,
    prior: Source,
    choose: Chooser,
    known: Known,
) -> Learner:
    means, beta = prior.build(choose, known), strength.build(choose, known)
    if not isinstance(means, CredalSet):
        means = CredalSet([means])
    points = means.generators
    is_precise = points is not None and not means.constraints and len(points) == 1
    model = PDM(beta, means.points[0]) if is_precise and all(means.points[0]) else IDM(beta, means)
    return Learner(model, *choose.among(behaviours))
