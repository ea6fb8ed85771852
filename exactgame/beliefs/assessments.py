"""Bounds on previsions, read as prices: whether they incur sure loss, and whether they are tight.

The terms are those of Walley, "Statistical Reasoning with Imprecise Probabilities", chapter 2.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from exactgame import limits
from exactgame.beliefs.intervals import Intervals
from exactgame.beliefs.restricted_game import Rows, solve_restricted_game
from exactgame.display.escaping import visible
from exactgame.errors import InputError
from exactgame.matrices import Matrix
from exactgame.numbers import (
    ZERO,
    Floats,
    Vector,
    describe,
    dot,
    rational,
    scaled,
    sequence,
    show,
    unscaled,
    vector,
)
from exactgame.records import Record

ONE = Fraction(1)
_LISTED = 12  # more lines than this would bury the rest of a message


@dataclass(frozen=True, repr=False)
class Bet(Record):
    """Buying `stake` times the gamble at its lower bound, or selling it at its upper bound."""

    action: Literal["buy", "sell"]
    name: str
    gamble: Vector
    price: Fraction
    stake: Fraction = ONE

    @property
    def gains(self) -> Vector:
        """The net gain at each outcome."""
        factor = self.stake if self.action == "buy" else -self.stake
        return tuple([factor * (payoff - self.price) for payoff in self.gamble])

    def __str__(self) -> str:
        return f"{self.action} {show(self.stake)} of {visible(self.name)} at {show(self.price)}"


class SureLoss(InputError):
    """No distribution meets the bounds: together the `bets` lose at least `loss`, come what may."""

    def __init__(self, bets: tuple[Bet, ...], loss: Fraction) -> None:
        super().__init__(bets, loss)
        self.bets, self.loss = bets, loss

    def __str__(self) -> str:
        return (
            "no distribution meets these bounds, which incur sure loss; widen one of them. "
            f"Whatever happens, these bets together lose at least {show(self.loss)}: "
            + _listed([str(bet) for bet in self.bets])
        )


class LooseBounds(InputError):
    """Bounds that imply tighter ones. `option` is how the user can accept those."""

    def __init__(
        self, implied: str, option: str = "tighten=True (in a file, tighten = true)"
    ) -> None:
        super().__init__(implied, option)
        self.implied, self.option = implied, option

    def __str__(self) -> str:
        return (
            f"the bounds are incoherent, since they imply tighter ones: {self.implied}. "
            f"State those, or accept them with {self.option}"
        )


class Assessment(NamedTuple):
    """Bounds on the expectation of a gamble. None is no bound."""

    name: str
    gamble: Vector
    lower: Fraction | None
    upper: Fraction | None


def bounds(values: Any, place: str, length: int, floats: Floats) -> list[Fraction | None]:
    """A list in which None is no bound, or None for no bounds at all."""
    listed = [None] * length if values is None else sequence(values, place, length)
    return [
        None if value is None else rational(value, f"{place}[{index}]", floats)
        for index, value in enumerate(listed)
    ]


def previsions(gambles: Any, lower: Any, upper: Any, floats: Floats) -> list[Assessment]:
    """The bounds on the expectation of each gamble."""
    table = Matrix.of(gambles, "gambles", floats)
    low = bounds(lower, "lower", len(table), floats)
    high = bounds(upper, "upper", len(table), floats)
    return [Assessment(f"gambles[{i}]", row, low[i], high[i]) for i, row in enumerate(table)]


def linear_bounds(A_ub: Any, b_ub: Any, A_eq: Any, b_eq: Any, floats: Floats) -> list[Assessment]:
    """What each row of A_ub q <= b_ub and A_eq q = b_eq states."""
    stated: list[Assessment] = []
    for kind, A, b in (("ub", A_ub, b_ub), ("eq", A_eq, b_eq)):
        rows = (
            ()
            if A is None or (isinstance(A, list | tuple) and not A)
            else Matrix.of(A, f"A_{kind}", floats)
        )
        sides = vector(() if b is None else b, f"b_{kind}", len(rows), floats)
        stated += [
            Assessment(f"A_{kind}[{i}]", row, side if kind == "eq" else None, side)
            for i, (row, side) in enumerate(zip(rows, sides))
        ]
    if not stated:
        raise InputError("A_ub: there is no row; give one, or use CredalSet.vacuous(n)")
    if len(stated[0].gamble) != len(stated[-1].gamble):
        raise InputError("A_eq: it must have as many columns as A_ub, one for each outcome")
    return stated


def constraints_of(assessments: Sequence[Assessment], tighten: bool) -> Rows:
    """Each bound as a gamble of non-negative expectation, in integers."""
    bets = []
    for name, gamble, lower, upper in assessments:
        if lower is not None and lower > min(gamble):
            bets.append(Bet("buy", name, gamble, lower))
        if upper is not None and upper < max(gamble):
            bets.append(Bet("sell", name, gamble, upper))
    if not bets:
        return []
    gains = [scaled(bet.gains) for bet in bets]
    rows = [row for row, _ in gains]
    # Whoever picks the stakes plays against whoever picks the outcome.
    value, denominator, plan, _ = solve_restricted_game([[-x for x in row] for row in rows], ())
    if value > 0:
        stakes = [weight * scale for weight, (_, scale) in zip(plan.weights, gains)]
        placed = tuple(
            Bet(bet.action, bet.name, bet.gamble, bet.price, stake)
            for bet, stake in zip(bets, unscaled(stakes, max(stakes)))
            if stake
        )
        raise SureLoss(placed, Fraction(value * sum(plan.weights), denominator * max(stakes)))
    if not tighten:
        _require_tight(bets, gains)
    return rows


def _require_tight(bets: list[Bet], gains: list[tuple[list[int], int]]) -> None:
    """A bound is tight when its bet has expectation 0 at some belief. One belief may serve many."""
    rows = [row for row, _ in gains]
    beliefs: list[Sequence[int]] = []
    loose = []
    for bet, (row, scale) in zip(bets, gains):
        if all(dot(row, belief) for belief in beliefs):
            value, denominator, _, belief = solve_restricted_game([row], rows)
            beliefs.append(belief)
            if margin := Fraction(value, denominator * scale):
                tight = bet.price + margin if bet.action == "buy" else bet.price - margin
                loose.append((bet.name, bet.price, tight))
    _refuse_loose(loose)


def intervals_of(lower: Any, upper: Any, labels: Any, tighten: bool, floats: Floats) -> Intervals:
    """The intervals, as they were stated, once they have been checked."""
    if lower is not None:
        lower = given = sequence(lower, "lower")
    else:
        upper = given = sequence(upper, "upper")
    size = len(given)
    if not 1 <= size <= limits.STRATEGIES:
        raise InputError(f"lower: a credal set has 1 to {limits.STRATEGIES:,} outcomes")
    names = range(size) if labels is None else sequence(labels, "labels", size)
    events = [f"P({describe(name)})" for name in names]
    low = _probabilities(bounds(lower, "lower", size, floats), ZERO, "lower", events)
    high = _probabilities(bounds(upper, "upper", size, floats), ONE, "upper", events)
    intervals = Intervals(low, high)
    _require_some_belief(intervals, events)
    if not tighten:
        least, greatest = intervals.reached()
        stated = [bound for bound in zip(events, low, least) if bound[1] > 0]
        stated += [bound for bound in zip(events, high, greatest) if bound[1] < 1]
        _refuse_loose([(name, given, tight) for name, given, tight in stated if given != tight])
    return intervals


def _probabilities(
    stated: list[Fraction | None], default: Fraction, side: str, events: list[str]
) -> Vector:
    for event, bound in zip(events, stated):
        if bound is not None and not 0 <= bound <= 1:
            raise InputError(f"the {side} bound of {event} is {show(bound)}; use one from 0 to 1")
    return tuple([default if bound is None else bound for bound in stated])


def _require_some_belief(intervals: Intervals, events: list[str]) -> None:
    lower, upper, size = intervals.lower, intervals.upper, len(events)

    def bet(action: Literal["buy", "sell"], j: int) -> Bet:
        indicator = (ZERO,) * j + (ONE,) + (ZERO,) * (size - j - 1)
        return Bet(action, events[j], indicator, lower[j] if action == "buy" else upper[j])

    for j in range(size):
        if lower[j] > upper[j]:
            raise SureLoss((bet("buy", j), bet("sell", j)), lower[j] - upper[j])
    if (excess := sum(lower, -ONE)) > 0:
        raise SureLoss(tuple(bet("buy", j) for j in range(size) if lower[j]), excess)
    if (shortfall := ONE - sum(upper)) > 0:
        raise SureLoss(tuple(bet("sell", j) for j in range(size)), shortfall)


def _refuse_loose(loose: list[tuple[str, Fraction, Fraction]]) -> None:
    if loose:
        implied = [
            f"{name} {'>=' if tight > given else '<='} {show(tight)}, not just {show(given)}"
            for name, given, tight in loose
        ]
        raise LooseBounds(_listed(implied))


def _listed(items: list[str]) -> str:
    more = f"; and {len(items) - _LISTED:,} more" if len(items) > _LISTED else ""
    return "; ".join(items[:_LISTED]) + more
