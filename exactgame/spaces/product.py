"""Named spaces joined into instances. Each may depend on the values declared before it."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any

from exactgame.errors import InputError
from exactgame.numbers import natural, scaled
from exactgame.spaces.choosers import Chooser, RandomChooser, Window, strategy_of, walk
from exactgame.spaces.space import Space, require_space

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


class _Locator(Chooser):
    """Passes on another's choices, which lead to the interval number `cell` of `cells`."""

    drawing = False

    def __init__(self, inner: Chooser, cell: int, cells: int) -> None:
        self.inner, self.memo = inner, inner.memo
        self.cell, self.cells = cell, cells

    def below(self, options: int) -> int:
        choice = self.inner.below(options)
        self.cell, self.cells = self.cell * options + choice, self.cells * options
        return choice

    def listed_only_if(self, condition: bool) -> None:
        self.inner.listed_only_if(condition)


class Product:
    """An instance is a dict with one value for each name.

    >>> from exactgame.spaces import integers
    >>> pairs = Product({"a": integers(0, 1), "b": integers(5, 6)})
    >>> list(pairs.listing(chunk=1, chunks=2))
    [{'a': 1, 'b': 5}, {'a': 1, 'b': 6}]
    """

    def __init__(self, spaces: Mapping[str, Space]) -> None:
        self.spaces: dict[str, Space] = {}
        for name, space in spaces.items():
            for needed in require_space(space, name).needs:
                if needed not in self.spaces:
                    raise InputError.at(name, f"it depends on {needed!r}", "declare that before it")
            self.spaces[name] = space
        self._check_relabelling()

    def _check_relabelling(self) -> None:
        """A game may stand for its relabellings only if every other box is closed under them."""
        reduced = [name for name, space in self.spaces.items() if space.listed.reduced]
        if len(reduced) > 1:
            raise InputError.at(
                f"{reduced[1]}",
                f"{reduced[0]} is already listed up to relabelling, and two spaces that share "
                "strategies cannot be relabelled apart",
                "ask for it on one only",
            )
        for name, space in self.spaces.items():
            if reduced and not space.listed.symmetric:
                raise InputError.at(
                    name,
                    f"its values may not be closed under relabelling, so listing {reduced[0]} up "
                    "to relabelling could miss instances",
                    "drop up_to_relabelling, or pass symmetric=True to one_of or derived if they "
                    "are closed",
                )

    @property
    def listed_text(self) -> str:
        """The listed box in words, the same in every process."""
        return "; ".join(f"{name}: {space.listed.text}" for name, space in self.spaces.items())

    @property
    def drawn_text(self) -> str:
        """The drawn range in words, the same in every process."""
        return "; ".join(f"{name}: {space.drawn.text}" for name, space in self.spaces.items())

    def listing(self, chunk: int = 0, chunks: int = 1) -> Iterator[dict[str, Any]]:
        """The instances of the box, each space smallest first and the first changing slowest.

        For any number of `chunks`, chunks 0, 1, ... in turn make up the whole listing. Each starts
        at once. They differ in length, and some may be empty.
        """
        index = natural(chunk, "chunk", natural(chunks, "chunks"))
        part = self.listed_between(Fraction(index, chunks), Fraction(index + 1, chunks))
        return (instance for instance, _ in part)

    def listed_between(
        self, start: Fraction, stop: Fraction, note: Callable[[dict[str, Any]], None] | None = None
    ) -> Iterator[tuple[dict[str, Any], Fraction]]:
        """Each instance whose interval begins in [start, stop), with the end of that interval.

        The listing is laid out on [0, 1) as in `Window`. `note` is given the values so far whenever
        another is about to be built.
        """
        sources = [(name, space.listed) for name, space in self.spaces.items()]

        def extend(
            known: dict[str, Any], window: Window, cell: int, cells: int
        ) -> Iterator[tuple[dict[str, Any], Fraction]]:
            if len(known) == len(sources):
                if window.start == 0:  # otherwise the instance begins before `start`
                    yield known, Fraction(cell + 1, cells)
                return
            name, source = sources[len(known)]

            def build(choose: Chooser) -> tuple[Any, _Locator]:
                if note:
                    note(known)
                place = _Locator(choose, cell, cells)
                return source.build(place, known), place

            for (value, place), inner in walk(build, window):
                yield from extend({**known, name: value}, inner, place.cell, place.cells)

        (low, high), scale = scaled([start, stop])
        return extend({}, Window(low, high, scale), 0, 1)

    def strategy(self) -> "SearchStrategy[dict[str, Any]]":
        """The drawn range, as a Hypothesis strategy."""
        return strategy_of(self.build)

    def draw(self, random: Random) -> dict[str, Any]:
        """One instance of the drawn range."""
        return self.build(RandomChooser(random))

    def build(self, choose: Chooser) -> dict[str, Any]:
        """The instance of the drawn range that these choices make."""
        known: dict[str, Any] = {}
        for name, space in self.spaces.items():
            known[name] = space.drawn.build(choose, known)
        return known


def instances(**spaces: Space) -> "SearchStrategy[dict[str, Any]]":
    """A Hypothesis strategy for dicts with one value from each of the named spaces."""
    return Product(spaces).strategy()
