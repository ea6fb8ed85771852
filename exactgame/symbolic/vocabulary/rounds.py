"""What a rule has seen when it chooses, and what it makes of that, whatever the payoffs."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from exactgame.learning.histories.history import Profile
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.regret import RegretMatcher

Seen: TypeAlias = Sequence[tuple[int, int]]  # pairs of an own move and an opposing one


def seen_by(side: int, past: Sequence[Profile], shown: int | None) -> Seen:
    """A player's observations after the past, and after this round's opposing move if `shown`."""
    own, opposing = ([profile[s] for profile in past] for s in (side, 1 - side))
    if shown is not None:
        own, opposing = (own[:1] or [0]) + own, [*opposing, shown]
    return tuple(zip(own, opposing))


def weighed(rule: FictitiousPlayer, seen: Seen, width: int) -> Sequence[Fraction]:
    """What each of so many opposing moves weighs for a fictitious player."""
    zeros: Any = (0,) * width
    state = rule.start([zeros])
    for own, opposing in seen:
        state = rule.after([zeros], state, own, opposing)
    return rule._counts(state, rule.weights or zeros)


def regret_spans(rule: RegretMatcher, seen: Seen) -> list[Seen]:
    """A move's regret is positive exactly if its total over one of these spans is.

    A total that is reset to 0 whenever it is negative is the greatest total of the latest rounds.
    """
    return [seen[start:] for start in range(len(seen) if rule.plus else min(len(seen), 1))]
