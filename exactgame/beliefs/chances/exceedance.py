"""The probability that one chance exceeds another."""

import heapq
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import count
from math import prod
from typing import TypeAlias

from flint import arb, ctx

from exactgame.beliefs.chances.beta import (
    HALF,
    Beta,
    complement,
    distribution_function,
    enclosed_probability,
    log_beta,
)
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.budget import checkpoint
from exactgame.enclosures import Enclosure, TooWide, ball

# The means (u, v) of two disjoint events.
Means: TypeAlias = tuple[Fraction, Fraction]

_EXACT_TERMS = 2_000  # of a closed form; a longer one is enclosed
_BATCH = 32  # terms of the series between two bounds on its remainder
_SPLITS = 300  # of edges, unless a width is asked for
_MOST_SPLITS = 100_000


def between(X: Beta, Y: Beta, width: Fraction) -> Enclosure:
    """P(X > Y) for independent X and Y.

    >>> print(between(Beta(Fraction(2), Fraction(1)), Beta(Fraction(1), Fraction(1)), HALF))
    exactly 2/3
    """
    if not X.a or not Y.b:
        return Enclosure.of(0)
    if not X.b or not Y.a:
        return Enclosure.of(1)
    if X == Y or X.mean == Y.mean == HALF:
        return Enclosure.of(HALF)
    for one, other in ((X, Y), (Y.mirrored, X.mirrored)):
        if (exact := _closed_form(*one, *other)) is not None:
            return Enclosure.of(exact)
        if (exact := _closed_form(*other, *one)) is not None:
            return Enclosure.of(1 - exact)
    if X.mean > Y.mean:  # the series is short only for the smaller probability
        return complement(between(Y, X, width))
    found = enclosed_probability(lambda: _series(*X, *Y), X.a + X.b + Y.a + Y.b, width)
    return Enclosure(*found, partial(between, X, Y))


def _closed_form(a: Fraction, b: Fraction, c: Fraction, d: Fraction) -> Fraction | None:
    """For whole a, P(X > y) is a sum of a terms. Their means are rational if b or c is whole."""
    whole, other = sorted((b, c), key=lambda number: (number.denominator, number))
    if a.denominator > 1 or whole.denominator > 1 or a + whole > _EXACT_TERMS:
        return None
    total = Fraction(1)
    for i in range(int(a) - 2, -1, -1):
        total = 1 + total * ((b + i) * (c + i) / ((b + c + d + i) * (i + 1)))
    return prod(((d + i) / (d + other + i) for i in range(int(whole))), start=total)


def _series(a: Fraction, b: Fraction, c: Fraction, d: Fraction) -> arb:
    """P(Beta(a, b) > Beta(c, d)), if the first has the smaller mean.

    With h = B(a + c, b + d) / (B(a, b) B(c, d)), adding 1 to b lowers the probability by h / b, and
    adding 1 to c lowers it by h / c. Doing both in turn drives it to 0, in about as many steps as
    the square root of the parameters.
    """
    h = (log_beta(a + c, b + d) - log_beta(a, b) - log_beta(c, d)).exp()
    A, B, C, D = map(ball, (a, b, c, d))
    size, total = A + B + C + D, arb(0)
    for steps in count(_BATCH, _BATCH):
        checkpoint("terms", steps)
        for _ in range(_BATCH):
            total += h / B
            h *= (B + D) * (A + B) / (size * B)
            total += h / C
            h *= (A + C) * (C + D) / ((size + 1) * C)
            B, C, size = B + 1, C + 1, size + 2
        rest = _moment_bound(a, b + steps, c + steps, d)
        if not rest.mid() > total.mid() * arb(2) ** -ctx.prec:
            break
    return total.union(total + rest)


def _moment_bound(a: Fraction, b: Fraction, c: Fraction, d: Fraction) -> arb:
    """Markov's inequality for the t-th power of the ratio of the odds, at about the best t."""
    t = (b * c - a * d) / (a + b + c + d)
    return (log_beta(a + t, b - t) - log_beta(a, b) + log_beta(c - t, d + t) - log_beta(c, d)).exp()


def has_corner(M: CredalSet, first: Sequence[int], second: Sequence[int]) -> bool:
    """Whether one belief gives the first event its least probability, and the second its most."""
    return M.lower([x - y for x, y in zip(first, second)]) == M.lower(first) - M.upper(second)


def least_within(
    beta: Fraction,
    M: CredalSet,
    first: Sequence[int],
    second: Sequence[int],
    ties: bool,
    width: Fraction,
    insist: bool = True,
) -> Enclosure:
    """The least probability that the first of two disjoint events has the greater chance.

    At means (u, v) it is P(Beta(beta u, beta v) > 1/2), which rises with u and falls with v. So it
    is least on the edges of the set that face low u and high v, though not always at a vertex.
    Over a piece of an edge it is at least its value at the lowest u and the highest v. `ties` says
    whether two chances that are both 0 count.
    """

    @cache
    def at(u: Fraction, v: Fraction) -> Enclosure:
        if not u and not v:
            return Enclosure.of(int(ties))
        return distribution_function(Beta(beta * v, beta * u), HALF, width / 4)

    def piece(start: Means, end: Means) -> tuple[Fraction, Means, Means]:
        ahead = all(u >= v and (u or ties) for u, v in (start, end))
        return max(at(start[0], end[1]).lower, HALF * ahead), start, end

    if has_corner(M, first, second):
        return at(M.lower(first), M.upper(second))
    start = _means(M, first, second, Fraction(1), Fraction(0))
    end = _means(M, first, second, Fraction(0), Fraction(1))
    pieces = sorted(piece(*edge) for edge in _edges(M, first, second, start, end))
    attained = min(at(*point).upper for _, *ends in pieces for point in ends)
    for splits in range(_MOST_SPLITS if insist else _SPLITS):
        checkpoint("splits", splits)
        if attained - pieces[0][0] <= width:
            break
        _, start, end = heapq.heappop(pieces)
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        attained = min(attained, at(*middle).upper)
        heapq.heappush(pieces, piece(start, middle))
        heapq.heappush(pieces, piece(middle, end))
    found = Enclosure(pieces[0][0], attained, partial(least_within, beta, M, first, second, ties))
    if insist and found.width > width:
        raise TooWide(found, "ask for a greater width")
    return found


def _means(
    M: CredalSet, first: Sequence[int], second: Sequence[int], s: Fraction, t: Fraction
) -> Means:
    """Where s u - t v is least."""
    belief = M.prevision([s * x - t * y for x, y in zip(first, second)]).lower_belief
    u, v = (sum((q for q, x in zip(belief, event) if x), Fraction(0)) for event in (first, second))
    return u, v


def _edges(
    M: CredalSet, first: Sequence[int], second: Sequence[int], start: Means, end: Means
) -> Iterator[tuple[Means, Means]]:
    """A chord is an edge unless some point of the set lies beyond it."""
    chords = [(start, end)]
    while chords:
        start, end = chords.pop()
        s, t = end[1] - start[1], end[0] - start[0]
        u, v = _means(M, first, second, s, t)
        if s * u - t * v < s * start[0] - t * start[1]:
            chords += [(start, (u, v)), ((u, v), end)]
        else:
            yield start, end
