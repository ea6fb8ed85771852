"""Numbers that may be irrational, held between two rationals."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from exactgame import limits
from exactgame.callbacks import returned
from exactgame.errors import InputError, Undecided
from exactgame.numbers import Floats, approximate, brief, positive, rational, rounded, show
from exactgame.records import Record

if TYPE_CHECKING:
    from flint import arb

# Ends with smaller denominators are easier to read as fractions than as decimals.
_SHORT_DENOMINATOR = 1000
# The rounded ends of an enclosure so many times narrower than its number would look alike.
_NARROW = 10**4
# Its middle is shown instead, to fewer digits than the default widths make good.
_MIDDLE_DIGITS = 12
_NEGLIGIBLE = Fraction(1, 10**12)


@dataclass(frozen=True, repr=False)
class Enclosure(Record):
    """A number that is proved to lie from `lower` to `upper`. It is `exact` if they are equal.

    An enclosure that is not exact says nothing about whether the number is rational.

    >>> print(Enclosure.of("1/3"))
    exactly 1/3
    >>> print(Enclosure(Fraction(1, 3), Fraction(1, 2)))
    between 1/3 and 1/2 (an enclosure, not an exact value)
    """

    lower: Fraction
    upper: Fraction
    # Gives an enclosure of at most the width passed. It must be picklable, as a `partial` is.
    refiner: "Callable[[Fraction], Enclosure] | None" = field(
        default=None, repr=False, compare=False
    )

    def __post_init__(self) -> None:
        lower, upper = rational(self.lower, "lower"), rational(self.upper, "upper")
        if lower > upper:
            raise InputError.at("upper", f"{show(upper)} is below the lower end, {show(lower)}")
        self.__dict__.update(lower=lower, upper=upper)

    @classmethod
    def of(cls, value: Any) -> "Enclosure":
        """The exact enclosure of a rational number."""
        number = rational(value)
        return cls(number, number)

    @classmethod
    def of_ball(cls, ball: "arb") -> "Enclosure":
        """The ends of a finite Arb ball."""
        middle, radius = midpoint(ball), midpoint(ball.rad())
        return cls(middle - radius, middle + radius)

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    @property
    def width(self) -> Fraction:
        return self.upper - self.lower

    @property
    def value(self) -> Fraction:
        """The number itself. Raises `Undecided` unless the enclosure is exact."""
        if not self.exact:
            raise TooWide(self, "use .lower and .upper")
        return self.lower

    def refined(self, width: Any, *, floats: Floats = "binary") -> "Enclosure":
        """An enclosure of the same number, within this one and at most that wide."""
        wanted = read_width(width, floats)
        if self.width <= wanted:
            return self
        if self.refiner is None:
            raise TooWide(self, "it cannot be refined")
        finer = returned(self.refiner(wanted), Enclosure, "refiner")
        return Enclosure(max(self.lower, finer.lower), min(self.upper, finer.upper), self.refiner)

    def __contains__(self, number: Any) -> bool:
        return self.lower <= rational(number, "number") <= self.upper

    def __float__(self) -> float:
        return float((self.lower + self.upper) / 2)

    def __str__(self) -> str:
        if self.exact:
            return f"exactly {show(self.lower)}"
        if max(self.lower.denominator, self.upper.denominator) < _SHORT_DENOMINATOR:
            ends = f"between {show(self.lower)} and {show(self.upper)}"
        elif self.width * _NARROW > abs(self.lower):
            ends = f"between ~{approximate(self.lower)} and ~{approximate(self.upper)}"
        else:
            middle = approximate((self.lower + self.upper) / 2, _MIDDLE_DIGITS)
            ends = f"about {middle}, in an interval of width ~{approximate(self.width, 2)}"
        return f"{ends} (an enclosure, not an exact value)"

    def _sentence(self) -> str:
        return f"Enclosure: {self}"


class TooWide(Undecided):
    """More was asked than is known. `enclosure` holds what is."""

    def __init__(self, enclosure: Enclosure, remedy: str) -> None:
        super().__init__(enclosure, remedy)
        self.enclosure, self._remedy = enclosure, remedy

    @property
    def reason(self) -> str:
        return f"the number is {self.enclosure}; {self._remedy}"

    def __str__(self) -> str:
        return f"undecided: {self.reason}"


def read_width(width: Any, floats: Floats = "binary") -> Fraction:
    """A width is a wish and no datum, so any float will do."""
    wanted = positive(width, "width", floats)
    if wanted.denominator > wanted.numerator << limits.ENCLOSURE_BITS:
        raise InputError.at("width", f"it must be at least 2^-{limits.ENCLOSURE_BITS}")
    return wanted


def ball(number: Fraction | int) -> "arb":
    """An Arb ball around the number, at the working precision."""
    from flint import arb, fmpq

    return arb(fmpq(number.numerator, number.denominator))


def midpoint(ball: "arb") -> Fraction:
    mantissa, exponent = ball.mid().man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def short(number: Enclosure) -> str:
    """A few digits, marked as rounded unless they are the whole number."""
    if number.exact:
        return brief(number.lower)
    lower, upper = rounded(number.lower), rounded(number.upper)
    if lower == upper:
        return lower
    return "~0" if 0 in number and number.width < _NEGLIGIBLE else f"{lower} to {upper}"
