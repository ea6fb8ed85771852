"""A space: one source of values to list, and one to draw from."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from exactgame.errors import InputError
from exactgame.numbers import describe
from exactgame.spaces.choosers import Chooser, RandomChooser, Window, strategy_of, walk

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Known: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Source:
    """`build(choose, known)` makes a value, given the earlier values that it `needs`.

    symmetric: relabelling the strategies maps the values onto those for the relabelled game.
    reduced: only one value of each class of relabellings is listed.
    derived: a user's function has a hand in the values, so the text does not fix their range.
    """

    build: Callable[[Chooser, Known], Any]
    text: str
    needs: tuple[str, ...] = ()
    symmetric: bool = True
    reduced: bool = False
    derived: bool = False


@dataclass(frozen=True, repr=False, eq=False)
class Space:
    """Made by the constructors of `exactgame.spaces`. Pass the values that it needs by name."""

    listed: Source
    drawn: Source

    @property
    def needs(self) -> tuple[str, ...]:
        """The names of the values that must be declared before this one."""
        return tuple(dict.fromkeys(self.listed.needs + self.drawn.needs))

    def listing(self, /, **known: Any) -> Iterator[Any]:
        """Every value of the listed box, once each and smallest first."""
        self._require(known)
        values = walk(lambda choose: self.listed.build(choose, known), Window())
        return (value for value, _ in values)

    def strategy(self, /, **known: Any) -> "SearchStrategy[Any]":
        """The drawn range, as a Hypothesis strategy."""
        self._require(known)
        return strategy_of(lambda choose: self.drawn.build(choose, known))

    def draw(self, random: Random, /, **known: Any) -> Any:
        """One value of the drawn range."""
        self._require(known)
        return self.drawn.build(RandomChooser(random), known)

    def _require(self, known: Known) -> None:
        for name in self.needs:
            if name not in known:
                raise InputError(f"this space depends on {name!r}", f"pass it as {name}=...")

    def __repr__(self) -> str:
        if self.listed.text == self.drawn.text:
            return f"<Space: {self.listed.text}>"
        return f"<Space: lists {self.listed.text}; draws {self.drawn.text}>"


@dataclass(frozen=True)
class Box:
    listed: Any
    drawn: Any


def box(listed: Any, drawn: Any) -> Any:
    """One setting for the listing and another for the draws. A plain setting holds for both.

    Given two spaces, it is the space that lists the first and draws from the second.
    """
    if isinstance(listed, Space) and isinstance(drawn, Space):
        return Space(listed.listed, drawn.drawn)
    return Box(listed, drawn)


def space_of(source: Callable[..., Source], **settings: Any) -> Space:
    """Call `source` with the listed side of each setting, and again with the drawn side."""

    def side(name: str) -> Source:
        chosen = {}
        for key, value in settings.items():
            while isinstance(value, Box | Space):
                value = getattr(value, name)
            chosen[key] = value
        derived = any(isinstance(value, Source) and value.derived for value in chosen.values())
        return replace(source(**chosen), derived=derived)

    return Space(side("listed"), side("drawn"))


def require_space(space: object, place: str) -> Space:
    if not isinstance(space, Space):
        raise InputError.at(
            place,
            f"expected a space, got {describe(space)}",
            "call a constructor, as in spaces.games(), or list the values in spaces.one_of([...])",
        )
    return space
