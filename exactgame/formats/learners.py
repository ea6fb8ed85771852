"""Mixtures, beliefs and learners as a study gives them, in labels."""

from typing import Any

from exactgame.beliefs.credal import CredalSet
from exactgame.beliefs.dirichlet import IDM, PDM
from exactgame.errors import InputError
from exactgame.formats.documents import fields
from exactgame.formats.files import located
from exactgame.formats.labels import Names
from exactgame.learning.learner import Learner
from exactgame.numbers import ZERO, Vector, distribution, positive, rational, sequence

_RULES = Names(["pdm", "maximality", "maximin"], "rule")
_NAMED_BELIEFS = Names(["vacuous", "uniform"], "belief")


def mixture(value: Any, strategies: Names, place: str) -> Vector:
    """One label, a table of weights by label, or a list of all the weights in order."""
    if isinstance(value, str):
        value = {value: 1}
    if isinstance(value, dict):
        weights = {}
        for label, weight in value.items():
            if (index := strategies.index(label, place)) in weights:
                raise InputError(f"{place}: {label!r} is given twice; keep one")
            weights[index] = rational(weight, f"{place}.{label}")
        value = [weights.get(index, ZERO) for index in range(len(strategies.names))]
    return distribution(value, place, len(strategies.names))


def credal_set(value: Any, opposing: Names, place: str) -> CredalSet:
    points = _points(value, opposing, place)
    return CredalSet.vacuous(len(opposing.names)) if points is None else CredalSet(points)


def _points(value: Any, opposing: Names, place: str) -> list[Vector] | None:
    """The beliefs whose hull is meant, or None for all beliefs."""
    count = len(opposing.names)
    if isinstance(value, str):
        if _NAMED_BELIEFS.choose(value, place) == "vacuous":
            return None
        return [(rational(1) / count,) * count]
    if isinstance(value, dict):
        return [mixture(value, opposing, place)]
    if not sequence(value, place):
        raise InputError(f'{place}: the list is empty; give at least one belief, or "vacuous"')
    if not any(isinstance(point, list | dict) for point in value):
        return [mixture(value, opposing, place)]
    return [mixture(point, opposing, f"{place}, belief {n}") for n, point in enumerate(value, 1)]


def learner(value: Any, opposing: Names, place: str) -> Learner:
    given = fields(value, place, ["rule", "beta", "prior"])
    rule: Any = _RULES.choose(given["rule"], f"{place}.rule")
    beta = positive(given["beta"], f"{place}.beta")
    if rule != "pdm":
        return Learner(IDM(beta, credal_set(given["prior"], opposing, f"{place}.prior")), rule)
    points = _points(given["prior"], opposing, f"{place}.prior")
    if points is None or len(points) > 1:
        raise InputError(
            f'{place}.prior: the rule "pdm" takes one belief; for a set of beliefs use the rule '
            '"maximality" or "maximin"'
        )
    with located(f"{place}.prior"):
        return Learner(PDM(beta, points[0]))
