"""Invariants to try, the cheapest first."""

from collections.abc import Iterator, Sequence
from math import lcm
from typing import NamedTuple

from exactgame.learning.all_rounds.linear import Reasoner
from exactgame.learning.all_rounds.polyhedra import Polyhedra
from exactgame.learning.all_rounds.regions import Region
from exactgame.learning.all_rounds.setting import Setting
from exactgame.learning.all_rounds.unrolling import Unrolling, lasso
from exactgame.learning.histories.history import Profile
from proofs_checks.all_rounds.rounds import Rounds
from proofs_checks.theorems.formulas import Formula

# How many regions follow play exactly, before polyhedra take over.
_UNROLLED = (2, 12, 50, 250)
# A period is sought in so many rounds, and must fill the second half three times.
_WATCHED_ROUNDS = 1200


class Cycle(NamedTuple):
    after: int
    profiles: tuple[Profile, ...]


def seeming_cycle(setting: Setting) -> Cycle | None:
    """What a sample play ends in, if that has a period above 1."""
    played = list(next(setting.samples(_WATCHED_ROUNDS, _WATCHED_ROUNDS), ()))
    tail = played[len(played) // 2 :]
    period = next((p for p in range(1, len(tail) // 3) if tail[p:] == tail[:-p]), 1)
    if period == 1:
        return None
    breaks = (t + 1 for t in range(len(played) - period) if played[t] != played[t + period])
    after = max(breaks, default=0)
    return Cycle(after, tuple(played[after : after + period]))


def lassos(setting: Setting, play: Rounds, cycle: Cycle, reasoner: Reasoner) -> Iterator[Region]:
    """The rules' states may take longer to settle than their moves."""
    scripts = (sum(n for _, n in player.cycle) or 1 for player in setting.pair.players)
    period = lcm(len(cycle.profiles), *scripts)
    for delay in (1, period + 8, period + 100):
        if first := lasso(play, cycle.after + delay, period, reasoner):
            yield first


def unrolled(play: Rounds, reasoner: Reasoner, hints: Sequence[Formula]) -> Iterator[Region]:
    """Each is spoilt when the next is made."""
    unrolling = Unrolling(play, reasoner)
    for regions in _UNROLLED:
        unrolling.extend(regions)
        if not unrolling.frontier:
            yield unrolling.first
            return
        Polyhedra(play, reasoner, hints).close(list(unrolling.frontier))
        yield unrolling.first
