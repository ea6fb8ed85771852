"""Reading the settings of a space: sizes, sets of numbers, and what a vector ranges over."""

from collections.abc import Sized
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from exactgame import limits
from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, describe, natural, numeral, numerals, sequence, vector
from exactgame.spaces.choosers import Chooser
from exactgame.spaces.space import Known

# Draws often keep to this many of the simplest values, which makes ties and zeros common.
_PALETTES = (2, 3, 5, 8)
_DROPPED = 32  # one drawn line in so many is dropped: too few to change the sizes much


class Span(NamedTuple):
    least: int
    most: int

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least} to {self.most}"


def read_span(value: Any, place: str, minimum: int = 1) -> Span:
    """A size, a pair (least, most), or a range."""
    if isinstance(value, range):
        if value.step != 1:
            raise InputError.at(place, "a range of sizes must have step 1")
        value = (value.start, value.stop - 1)
    is_pair = isinstance(value, tuple | list)
    if is_pair and len(value) != 2:
        raise InputError.at(place, f"expected a size or (least, most), got {describe(value)}")
    least, most = (natural(end, place) for end in (value if is_pair else (value, value)))
    if max(least, most) > limits.SPACE_SIZE:
        raise InputError.at(place, f"a size in a space may be at most {limits.SPACE_SIZE:,}")
    if least < minimum:
        raise InputError.at(place, f"must be at least {minimum}, got {least}")
    if least > most:
        raise InputError.at(place, f"nothing lies from {least} to {most}", "write (least, most)")
    return Span(least, most)


def read_name(value: Any, place: str) -> str:
    if not isinstance(value, str):
        raise InputError.at(
            place,
            f"expected the name of an earlier value, got {describe(value)}",
            "declare a fixed one with spaces.one_of([...])",
        )
    return value


def read_options(values: Any, place: str) -> tuple[Any, ...]:
    if isinstance(values, range) and values[limits.SPACE_VALUES :]:
        raise InputError.at(place, f"a space may list at most {limits.SPACE_VALUES:,} values")
    options = tuple(sequence(values, place))
    if not options:
        raise InputError.at(place, "it is empty", "give at least one value")
    return options


def read_numbers(values: Any, place: str) -> Vector:
    """The distinct numbers, simplest first: 0, 1, -1, 2, ..., then halves, then thirds."""
    distinct = set(vector(read_options(values, place), place))
    return tuple(sorted(distinct, key=lambda x: (x.denominator, abs(x), x < 0)))


def numbers_text(values: Vector) -> str:
    ordered = sorted(values)
    if len(ordered) > 3 and ordered == [Fraction(int(ordered[0]) + k) for k in range(len(values))]:
        return f"{{{numeral(ordered[0])}, ..., {numeral(ordered[-1])}}}"
    return f"{{{', '.join(numerals(ordered))}}}"


def palette(choose: Chooser, values: int) -> int:
    """How many of the simplest values to use. A listing must then use the last of them."""
    if choose.drawing:
        return choose.among([size for size in _PALETTES if size < values] + [values])
    return choose.between(1, values)


def draw_size(choose: Chooser, span: Span) -> int:
    """A size of 0 or 1 leaves nothing to decide, so it comes a third as often as each other."""
    sizes = range(span.least, span.most + 1)
    return choose.among([size for size in sizes for _ in range(3 if size > 1 else 1)])


def kept(choose: Chooser, count: int, least: int) -> list[int]:
    """The lines of a table that stay. A draw seldom drops one, but shrinking can drop any."""
    lines = list(range(count))
    if choose.drawing and count > least:
        dropped = [line for line, stays in enumerate(choose.many(count, _DROPPED)) if not stays]
        for line in dropped[: count - least]:
            lines.remove(line)
    return lines


def game_named(known: Known, name: str) -> Game:
    game = known[name]
    if not isinstance(game, Game):
        raise InputError.at(name, f"a later space needs a Game here, got {describe(game)}")
    return game


@dataclass(frozen=True)
class Axis:
    """What a vector ranges over: a size, or the own or opposing strategies of an earlier value."""

    over: Span | str
    own: bool
    game: str

    @classmethod
    def read(cls, over: Any, own: bool, game: Any) -> "Axis":
        read = over if isinstance(over, str) else read_span(over, "over")
        return cls(read, own, read_name(game, "game"))

    @property
    def needs(self) -> tuple[str, ...]:
        if isinstance(self.over, Span):
            return ()
        return (self.game if self.over in ("row", "column") else self.over,)

    def __str__(self) -> str:
        if isinstance(self.over, Span):
            return f"over {self.over} outcomes"
        if self.over in ("row", "column"):
            return f"over the {'rows' if self._is_rows else 'columns'} of {self.game}"
        return f"for {self.over}"

    @property
    def _is_rows(self) -> bool:
        return self.own != (self.over == "column")

    def size(self, choose: Chooser, known: Known) -> int:
        if isinstance(self.over, Span):
            return choose.between(*self.over)
        if self.over in ("row", "column"):
            return game_named(known, self.game).shape[not self._is_rows]
        value = known[self.over]
        if isinstance(value, IDM):
            value = value.credal_set
        if isinstance(value, CredalSet):
            return value.outcomes
        if isinstance(value, Game | Matrix):
            return value.shape[not self.own]
        if isinstance(value, tuple | list) and value:
            is_table = isinstance(value[0], Sized) and not isinstance(value[0], str)
            return len(value[0] if is_table and not self.own else value)
        if type(value) is int:
            return read_span(value, self.over).least
        raise InputError.at(
            self.over,
            f"a later space takes its size from this, which is {describe(value)}",
            "name a matrix, a credal set, a vector or a positive integer",
        )
