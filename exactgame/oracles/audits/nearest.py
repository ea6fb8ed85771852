"""The exact equilibrium nearest to a pair of strategies, and the nearest point of a polyhedron.

In equilibrium every strategy is unused or a best reply. Once that is settled for some strategies,
each player's nearest mixture is a linear program, and its distance bounds that of every
equilibrium which agrees. The search settles a strategy only when it is seen to be neither.
"""

import heapq
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple, TypeAlias

from exactgame.budget import checkpoint
from exactgame.games.game import Game
from exactgame.games.nash.earnings import Earnings
from exactgame.games.zero_sum.minimax import Minimax
from exactgame.lp.program import Bound, Exact, Program
from exactgame.lp.results import Optimal
from exactgame.lp.solve import solve_lp
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, scaled
from exactgame.oracles.audits.judging import distance
from exactgame.oracles.audits.payoffs import earnings

# Full rank modulo a prime proves full rank. One of nearly a word seldom misses it.
_PRIME = 2**61 - 1

_Strategies = frozenset[tuple[int, int]]  # as (player, index), where the row player is 0
RangedRow: TypeAlias = tuple[Mapping[int, Exact], Bound, Bound]  # with its lower and upper bound


class Projection(NamedTuple):
    distance: Fraction
    point: Vector


class MixedProfile(NamedTuple):
    """A mixed strategy for each player."""

    row: Vector
    column: Vector


def apart(left: MixedProfile, right: MixedProfile) -> Fraction:
    return max(map(distance, left, right))


def _earnings(game: Game, profile: MixedProfile) -> tuple[Earnings, Earnings]:
    return earnings(game, scaled(profile.row)[0], scaled(profile.column)[0])


def nearest_equilibrium(game: Game, target: MixedProfile, radius: Fraction) -> MixedProfile | None:
    """An equilibrium at the least distance from `target`, if that is at most `radius`."""
    # A weight above the radius cannot fall to 0.
    used = {(k, a) for k in (0, 1) for a, weight in enumerate(target[k]) if weight > radius}
    queue: list[tuple[Fraction, int, _Strategies, _Strategies, MixedProfile]] = []
    steps = count()

    def offer(unused: _Strategies, best: _Strategies) -> None:
        step = next(steps)
        checkpoint("supports", step)
        sides = []
        for k, opposing in enumerate((game.own_payoffs("column"), game.A)):
            zeros = {a for player, a in unused if player == k}
            replies = {a for player, a in best if player != k}
            side = _nearest_mixture(target[k], opposing, zeros, replies)
            if side is None or side.distance > radius:
                return
            sides.append(side)
        bound = max(side.distance for side in sides)
        heapq.heappush(queue, (bound, -step, unused, best, MixedProfile(*(s.point for s in sides))))

    offer(frozenset(), frozenset(used))
    while queue:
        _, _, unused, best, profile = heapq.heappop(queue)
        strategy = _used_but_not_best(game, profile)
        if strategy is None:
            return profile
        offer(unused, best | {strategy})
        offer(unused | {strategy}, best)
    return None


def nearest_optimum(game: Game, solved: Minimax, target: MixedProfile) -> MixedProfile:
    """The same in a constant-sum game, whose equilibria are the pairs of optimal strategies."""
    found = MixedProfile(solved.row, solved.column)
    if _is_only_optimum(game, found):
        return found
    # Every optimal strategy is a best reply to the opponent's, and holds every reply to the value.
    sides = []
    replies = _earnings(game, found)
    for k, opposing in enumerate((game.own_payoffs("column"), game.A)):
        unused = set(range(len(target[k]))).difference(replies[k].best_replies)
        side = _nearest_mixture(target[k], opposing, unused, (), replies[1 - k].best)
        assert side is not None
        sides.append(side.point)
    return MixedProfile(*sides)


def _is_only_optimum(game: Game, found: MixedProfile) -> bool:
    """A sufficient test: the supports are all the best replies, and fix the weights."""
    from flint import nmod_mat

    rows, columns = ([a for a, weight in enumerate(mixture) if weight] for mixture in found)
    first, second = _earnings(game, found)
    if len(rows) != len(columns) or (first.best_replies, second.best_replies) != (rows, columns):
        return False
    system = [[1] * len(columns) + [0]]
    for payoffs, scale in map(game.A.scaled_row, rows):
        system.append([*(payoffs[c] for c in columns), scale])
    return bool(nmod_mat(system, _PRIME).rank() == len(system))


def _nearest_mixture(
    target: Vector,
    opposing: Matrix,
    unused: Collection[int],
    best: Collection[int],
    ceiling: Fraction | None = None,
) -> Projection | None:
    """The opponent's replies in `best` are to earn the most, and none more than `ceiling`."""
    size = len(target)  # also the index of the variable for the most that a reply earns
    constraints: list[RangedRow] = [(dict.fromkeys(range(size), 1), 1, 1)]
    for reply in range(len(opposing)):
        payoffs, scale = opposing.scaled_row(reply)
        row = {a: payoff for a, payoff in enumerate(payoffs) if payoff and a not in unused}
        constraints.append(({**row, size: -scale}, 0 if reply in best else None, 0))
    upper = [0 if a in unused else None for a in range(size)]
    return project(target, constraints, [*[0] * size, None], [*upper, ceiling])


def _used_but_not_best(game: Game, profile: MixedProfile) -> tuple[int, int] | None:
    """The strategy that adds the most to a regret."""
    replies = _earnings(game, profile)
    losses = {}
    for k, (amounts, scale) in enumerate(replies):
        most = max(amounts)
        for a, (weight, amount) in enumerate(zip(profile[k], amounts)):
            if weight and amount < most:
                losses[k, a] = weight * (most - amount) / scale
    return max(losses, key=losses.__getitem__, default=None)


def project(
    target: Sequence[Fraction],
    constraints: Iterable[RangedRow],
    lower: Sequence[Bound],
    upper: Sequence[Bound],
) -> Projection | None:
    """A point whose largest difference from `target` is least; None if there are no points.

    Variables after those of the target are auxiliary, and are left out of the result.
    """
    gap = len(lower)
    rows = list(constraints)
    for j, entry in enumerate(target):
        rows += [({j: 1, gap: -1}, None, entry), ({j: 1, gap: 1}, entry, None)]
    forms, floors, ceilings = zip(*rows) if rows else ((), (), ())
    found = solve_lp(Program([0] * gap + [1], forms, floors, ceilings, [*lower, 0], [*upper, None]))
    if not isinstance(found, Optimal):
        return None
    return Projection(found.objective, found.x[: len(target)])
