"""Intervals with algebraic ends, and their division into cells on which one answer holds."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import Undecided
from exactgame.symbolic.parametric.reals import Polynomial, Real, between, roots

T = TypeVar("T")
U = TypeVar("U")

BEFORE, AFTER = 0, 1


class Cut(NamedTuple):
    """The place just before or just after a number. Cuts are ordered as tuples."""

    number: Real
    side: int


class Span(NamedTuple):
    """The numbers between two cuts: an interval of any kind, or a point."""

    start: Cut
    end: Cut

    @classmethod
    def open(cls, low: Real, high: Real) -> "Span":
        return cls(Cut(low, AFTER), Cut(high, BEFORE))

    @classmethod
    def at(cls, number: Real) -> "Span":
        return cls(Cut(number, BEFORE), Cut(number, AFTER))

    @property
    def point(self) -> Real | None:
        """The only number in the span, if it has just one."""
        return self.start.number if self.start.number == self.end.number else None

    def sample(self) -> Real:
        return self.point or between(self.start.number, self.end.number)

    def holds(self, number: Real) -> bool:
        return self.start < Cut(number, AFTER) and Cut(number, BEFORE) < self.end

    def through(self, later: "Span") -> "Span":
        return Span(self.start, later.end)


def sweep(
    span: Span, solve: Callable[[Real], tuple[T, Iterable[Polynomial]]]
) -> Iterator[tuple[Span, T]]:
    """Points and open intervals that partition the span, from left to right, with their answers.

    `solve` gives the answer at a number, and polynomials whose signs prove it. That answer holds up
    to their nearest roots on either side, and the rest of the span is divided in the same way. The
    polynomials come from a finite set, so this ends.
    """
    waiting: list[tuple[Span, T | None]] = [(span, None)]
    solved = 0
    while waiting:
        rest, answer = waiting.pop()
        if answer is not None:
            yield rest, answer
        elif rest.start < rest.end:
            checkpoint("cells solved", solved := solved + 1)
            if solved > limits.PARAMETRIC_SOLVES:
                raise Undecided.because(
                    f"the range parts into more than {limits.PARAMETRIC_SOLVES:,} cells; "
                    "try a shorter one"
                )
            answer, conditions = solve(sample := rest.sample())
            cell = rest if rest.point else around(sample, rest, conditions)
            waiting += [
                (Span(cell.end, rest.end), None),
                (cell, answer),
                (Span(rest.start, cell.start), None),
            ]


def around(sample: Real, span: Span, conditions: Iterable[Polynomial]) -> Span:
    """The largest open interval in the span on which no condition changes sign, or the sample."""
    low, high = span.start.number, span.end.number
    for condition in conditions:
        for root in roots(condition):
            if root == sample:
                return Span.at(sample)
            if root < sample:
                low = max(low, root)
            else:
                high = min(high, root)
    return Span.open(low, high)


def overlay(
    first: Iterator[tuple[Span, T]], second: Iterator[tuple[Span, U]]
) -> Iterator[tuple[Span, T, U]]:
    """The common refinement of two partitions of one span."""
    other_cell, other = next(second)
    for cell, answer in first:
        start = cell.start
        while start != cell.end:
            if other_cell.end == start:
                other_cell, other = next(second)
            end = min(cell.end, other_cell.end)
            yield Span(start, end), answer, other
            start = end


def merged(
    cells: Iterable[tuple[Span, T]], serves: Callable[[T, Real, T], bool]
) -> list[tuple[Span, T]]:
    """The cells of a sweep, joined wherever one answer does for several.

    `serves(formulas, number, answer)` says whether an interval's formulas can take the place of the
    answer at one of its ends. A point that both neighbours serve goes to the left one.
    """
    pieces: list[tuple[Span, T]] = []
    for cell, answer in cells:
        if pieces:
            last, known = pieces[-1]
            if cell.point:
                joins = serves(known, cell.point, answer)
            elif last.point:
                joins = serves(answer, last.point, known)
            else:
                joins = known == answer
            if joins:
                pieces[-1] = last.through(cell), known if cell.point else answer
                continue
        pieces.append((cell, answer))
    return pieces
