"""Certified facts about an instance whose claim gave no certificate.

A value's role is told from its type and, where that is not enough, from its name. A wrong guess
gives a fact that is beside the point, never a false one.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.replies.best_replies import best_replies
from exactgame.beliefs.replies.maximin import maximin
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json
from exactgame.errors import InputError, Undecided
from exactgame.games.dominance.admissibility import check_admissible
from exactgame.games.game import Game
from exactgame.games.nash.equilibria import equilibria
from exactgame.games.nash.equilibrium import check_equilibrium
from exactgame.games.zero_sum.minimax import minimax
from exactgame.learning.checks.absorption import check_absorption
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.experts.majority import weighted_majority
from exactgame.learning.histories.history import History
from exactgame.learning.rules.pair import Order
from exactgame.learning.rules.rule import LearningRule
from exactgame.matrices import Matrix
from exactgame.numbers import Vector
from exactgame.verdicts.instances import Instance


class Roles:
    """The values of an instance, sorted by what they are."""

    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.games: list[Game] = self._of(Game)
        self.histories: list[History] = self._of(History) or [History()]
        named = [(name, v) for name, v in instance.items() if isinstance(v, LearningRule)]
        self.learners = [v for _, v in sorted(named, key=lambda pair: _player(pair[0]))]
        self.credal_sets = [getattr(v, "credal_set", v) for v in self._of(CredalSet | IDM)]
        tables = {name: v for name, v in instance.items() if _is_table(v)}
        self.gains = [v for name, v in tables.items() if _says(name, "gain")]
        self.payoffs = [v for name, v in tables.items() if not _says(name, "gain")]
        self.profiles = [v for v in self._of(tuple) if list(map(type, v)) == [int, int]]
        # An instance names the order, or holds a play that was made in it.
        orders = [getattr(value, "order", value) for value in self._of(str | History)]
        self.order: Order = "alternating" if "alternating" in orders else "simultaneous"
        self.strategies: list[Vector] = []
        for name, value in instance.items():
            if _is_numbers(value, Fraction) and min(value) >= 0 and sum(value) == 1:
                if _says(name, "belief") or name == "rho":
                    self.credal_sets.append(CredalSet([value]))
                else:
                    self.strategies.append(value)

    def _of(self, kind: Any) -> list[Any]:
        return [value for value in self.instance.values() if isinstance(value, kind)]


def _says(name: str, *words: str) -> bool:
    """Whether one of these, or its plural, is a whole word of a name in snake or camel case."""
    parts = re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    return any(part.lower().removesuffix("s") in words for part in parts)


def _player(name: str) -> int:
    """Learners whose names say nothing keep their order."""
    return _says(name, "col", "column") - _says(name, "row")


def _is_numbers(value: object, kind: Any) -> bool:
    return (
        isinstance(value, tuple | list) and bool(value) and all(isinstance(x, kind) for x in value)
    )


def _is_table(value: object) -> bool:
    if not isinstance(value, tuple | list | Matrix) or not len(value):
        return False
    return all(_is_numbers(row, int | Fraction) for row in value)


def describe_instance(roles: Roles) -> Iterator[Json]:
    """The certificates of the questions that the instance's values pose together."""
    for question in _questions(roles):
        with suppress(InputError, Undecided):  # the values did not belong together
            if certificate := question().certificate:  # a user's rule has none
                yield certificate


def _questions(roles: Roles) -> Iterator[Callable[[], Any]]:
    for game in roles.games:
        yield from _about_game(game, roles)
    for U in [*(game.A for game in roles.games), *roles.payoffs]:
        yield from (partial(check_admissible, U, p) for p in roles.strategies)
        for M in roles.credal_sets:
            yield partial(best_replies, U, M)
            yield partial(maximin, U, M)
    if not roles.credal_sets:
        yield from (partial(maximin, U, CredalSet.vacuous(len(U[0]))) for U in roles.payoffs)
    elif not roles.games and not roles.payoffs:
        for M in roles.credal_sets:  # a bet on each outcome
            yield partial(best_replies, CredalSet.vacuous(M.outcomes).points, M)
    epsilon = roles.instance.get("epsilon", roles.instance.get("eps", 1))
    for gains in roles.gains:
        cells = [gain for row in gains for gain in row]
        g_max = roles.instance.get("g_max", max(1, *map(abs, cells)))
        yield partial(weighted_majority, gains, epsilon, g_max, signed=min(cells) < 0)


def _about_game(game: Game, roles: Roles) -> Iterator[Callable[[], Any]]:
    if len(roles.learners) == 2:
        row, column = roles.learners
        for history in roles.histories:
            yield partial(check_history, game, row, column, history, order=roles.order)
            for profile in roles.profiles or [run.profile for run in history.runs[-1:]]:
                yield partial(
                    check_absorption, game, row, column, history, profile, order=roles.order
                )
        return
    if len(roles.strategies) == 2:
        yield partial(check_equilibrium, game, *roles.strategies)
    for r, c in roles.profiles:
        rows, columns = (range(size) for size in game.shape)
        p, q = [int(a == r) for a in rows], [int(b == c) for b in columns]
        yield partial(check_equilibrium, game, p, q)
    yield partial(equilibria if game.constant_sum is None else minimax, game)
