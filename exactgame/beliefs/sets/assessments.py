"""Bounds on previsions, read as prices: whether they incur sure loss, and whether they are tight.

The terms are those of Walley, "Statistical Reasoning with Imprecise Probabilities", chapter 2.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from exactgame import limits
from exactgame.beliefs.sets.bounded import Bounded
from exactgame.beliefs.sets.constraints import Constraints
from exactgame.beliefs.sets.intervals import Intervals
from exactgame.beliefs.sets.outcomes import (
    by_outcome,
    in_columns,
    keys_of,
    outcome_labels,
    parts_of,
    row_labels,
)
from exactgame.beliefs.sets.weights import negated
from exactgame.certificates import Json, certificate
from exactgame.display.escaping import visible
from exactgame.errors import InputError
from exactgame.labels import Labels, aligned
from exactgame.matrices import Matrix
from exactgame.numbers import (
    ZERO,
    Floats,
    Vector,
    describe,
    dot,
    numeral,
    numerals,
    rational,
    scaled,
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
        super().__init__(
            "no distribution meets these bounds, which incur sure loss",
            f"widen one of them. Whatever happens, these bets together lose at least {show(loss)}: "
            + _listed([str(bet) for bet in bets]),
        )
        self.bets, self.loss = bets, loss

    @property
    def certificate(self) -> Json:
        """Proves the loss, and so that no distribution meets the bounds behind these bets."""
        problem = {
            "gambles": [numerals(bet.gamble) for bet in self.bets],
            "bounds": ["lower" if bet.action == "buy" else "upper" for bet in self.bets],
            "prices": numerals(bet.price for bet in self.bets),
            "stakes": numerals(bet.stake for bet in self.bets),
        }
        return certificate("sure_loss", problem, {"loss": numeral(self.loss)}, {})

    def __reduce__(self) -> tuple[Any, ...]:
        return SureLoss, (self.bets, self.loss)


class LooseBounds(InputError):
    """Bounds that imply tighter ones. `option` is how the user can accept those."""

    def __init__(
        self, implied: str, option: str = "tighten=True (in a file, tighten = true)"
    ) -> None:
        super().__init__(
            f"the bounds are incoherent, since they imply tighter ones: {implied}",
            f"state those, or accept them with {option}",
        )
        self.implied, self.option = implied, option

    def __reduce__(self) -> tuple[Any, ...]:
        return LooseBounds, (self.implied, self.option)


class Assessment(NamedTuple):
    """Bounds on the expectation of a gamble. None is no bound."""

    name: str
    gamble: Vector
    lower: Fraction | None
    upper: Fraction | None


def _bounds(
    values: Any, labels: Labels | None, count: int, place: str, what: str, floats: Floats
) -> list[Fraction | None]:
    """None is no bound, in the place of one or of all. Nor has a label that is left out one."""
    listed = [None] * count if values is None else aligned(values, labels, count, place, what, None)
    return [
        None if value is None else rational(value, _entry(place, labels, index), floats)
        for index, value in enumerate(listed)
    ]


def _entry(place: str, labels: Labels | None, index: int) -> str:
    return f"{place}[{describe(labels[index]) if labels else index}]"


def previsions(
    gambles: Any, lower: Any, upper: Any, labels: Any, floats: Floats
) -> tuple[list[Assessment], Labels | None]:
    """The bounds on the expectation of each gamble, and the labels of the outcomes."""
    names = row_labels(gambles)
    gambles, parts = parts_of(gambles, "gambles")
    outcomes = outcome_labels(labels, parts, "gambles")
    table = Matrix.of(in_columns(gambles, outcomes, None, "gambles"), "gambles", floats)
    low = _bounds(lower, names, len(table), "lower", "gambles", floats)
    high = _bounds(upper, names, len(table), "upper", "gambles", floats)
    stated = enumerate(zip(table, low, high))
    return [Assessment(_entry("gambles", names, i), *row) for i, row in stated], outcomes


def linear_bounds(
    A_ub: Any, b_ub: Any, A_eq: Any, b_eq: Any, labels: Any, floats: Floats
) -> tuple[list[Assessment], Labels | None]:
    """What each row of A_ub q <= b_ub and A_eq q = b_eq states, and the labels of the outcomes."""
    below, parts = parts_of(() if A_ub is None else A_ub, "A_ub")
    level, more_parts = parts_of(() if A_eq is None else A_eq, "A_eq")
    outcomes = outcome_labels(labels, [*parts, *more_parts], "A_ub")
    stated: list[Assessment] = []
    for kind, A, names, b in (
        ("ub", below, row_labels(A_ub), b_ub),
        ("eq", level, row_labels(A_eq), b_eq),
    ):
        place = f"A_{kind}"
        empty = isinstance(A, list | tuple) and not A
        rows = () if empty else Matrix.of(in_columns(A, outcomes, None, place), place, floats)
        b = aligned(() if b is None else b, names, len(rows), f"b_{kind}", f"rows of {place}")
        stated += [
            Assessment(_entry(place, names, i), row, side if kind == "eq" else None, side)
            for i, (row, side) in enumerate(zip(rows, vector(b, f"b_{kind}", floats=floats)))
        ]
    if not stated:
        raise InputError.at("A_ub", "there is no row", "give one, or use CredalSet.vacuous(n)")
    if len(stated[0].gamble) != len(stated[-1].gamble):
        raise InputError.at("A_eq", "it must have as many columns as A_ub, one for each outcome")
    return stated, outcomes


def bounded_by(assessments: Sequence[Assessment], tighten: bool) -> Bounded:
    """Each bound becomes a gamble of non-negative expectation, in integers."""
    bets, size = [], len(assessments[0].gamble)
    for name, gamble, lower, upper in assessments:
        if lower is not None and lower > min(gamble):
            bets.append(Bet("buy", name, gamble, lower))
        if upper is not None and upper < max(gamble):
            bets.append(Bet("sell", name, gamble, upper))
    if not bets:
        return Bounded((), size)
    gains = [scaled(bet.gains) for bet in bets]
    rows = Bounded((row for row, _ in gains), size)
    # Whoever picks the stakes plays against whoever picks the outcome.
    value, denominator, plan, _ = Constraints((), size).solve(negated(rows))
    if value > 0:
        stakes = [weight * scale for weight, (_, scale) in zip(plan.weights, gains)]
        placed = tuple(
            Bet(bet.action, bet.name, bet.gamble, bet.price, stake)
            for bet, stake in zip(bets, unscaled(stakes, max(stakes)))
            if stake
        )
        raise SureLoss(placed, Fraction(value * sum(plan.weights), denominator * max(stakes)))
    if not tighten:
        _require_tight(rows, bets, gains)
    return rows


def _require_tight(rows: Bounded, bets: list[Bet], gains: list[tuple[list[int], int]]) -> None:
    """A bound is tight when its bet has expectation 0 at some belief. One belief may serve many."""
    beliefs: list[Sequence[int]] = []
    loose = []
    for bet, (row, scale) in zip(bets, gains):
        if all(dot(row, belief) for belief in beliefs):
            value, denominator, _, belief = rows.least(row)
            beliefs.append(belief)
            if margin := Fraction(value, denominator * scale):
                tight = bet.price + margin if bet.action == "buy" else bet.price - margin
                loose.append((bet.name, bet.price, tight))
    _refuse_loose(loose)


def intervals_of(
    lower: Any, upper: Any, labels: Labels | None, tighten: bool, floats: Floats
) -> Intervals:
    """The intervals, as they were stated, once they have been checked."""
    if lower is not None and keys_of(lower) is None:
        lower = given = by_outcome(lower, labels, None, "lower")
    elif upper is not None and keys_of(upper) is None:
        upper = given = by_outcome(upper, labels, None, "upper")
    else:
        given = labels or max(keys_of(lower) or (), keys_of(upper) or (), key=len)
    size = len(given)
    if not 1 <= size <= limits.STRATEGIES:
        raise InputError.at("lower", f"a credal set has 1 to {limits.STRATEGIES:,} outcomes")
    events = [f"P({describe(name)})" for name in labels or range(size)]
    low, high = (
        _probabilities(_bounds(ends, labels, size, side, "outcomes", floats), default, side, events)
        for side, ends, default in (("lower", lower, ZERO), ("upper", upper, ONE))
    )
    intervals = Intervals(low, high)
    _require_some_belief(intervals, events)
    if not tighten:
        least, greatest = intervals.lower_probabilities, intervals.upper_probabilities
        stated = [bound for bound in zip(events, low, least) if bound[1] > 0]
        stated += [bound for bound in zip(events, high, greatest) if bound[1] < 1]
        _refuse_loose([(name, given, tight) for name, given, tight in stated if given != tight])
    return intervals


def _probabilities(
    stated: list[Fraction | None], default: Fraction, side: str, events: list[str]
) -> Vector:
    for event, bound in zip(events, stated):
        if bound is not None and not 0 <= bound <= 1:
            raise InputError(f"the {side} bound of {event} is {show(bound)}", "use one from 0 to 1")
    return tuple([default if bound is None else bound for bound in stated])


def _require_some_belief(intervals: Intervals, events: list[str]) -> None:
    (lower, upper), size = intervals.bounds, len(events)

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
