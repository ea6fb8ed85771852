"""Named spaces joined into instances. Each may depend on the values declared before it."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import TYPE_CHECKING, Any

from exactgame.errors import InputError
from exactgame.numbers import natural
from exactgame.spaces.choosers import Chooser, RandomChooser, Window, strategy_of, walk
from exactgame.spaces.space import Space, require_space

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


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
                    raise InputError(f"{name}: it depends on {needed!r}; declare that before it")
            self.spaces[name] = space
        self._check_relabelling()

    def _check_relabelling(self) -> None:
        """A game may stand for its relabellings only if every other box is closed under them."""
        reduced = [name for name, space in self.spaces.items() if space.listed.reduced]
        if len(reduced) > 1:
            raise InputError(
                f"{reduced[1]}: {reduced[0]} is already listed up to relabelling, and two spaces "
                "that share strategies cannot be relabelled apart; ask for it on one only"
            )
        for name, space in self.spaces.items():
            if reduced and not space.listed.symmetric:
                raise InputError(
                    f"{name}: its values may not be closed under relabelling, so listing "
                    f"{reduced[0]} up to relabelling could miss instances; drop up_to_relabelling, "
                    "or pass symmetric=True to one_of or derived if they are closed"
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
        return self._extensions({}, list(self.spaces), Window(index, index + 1, chunks))

    def _extensions(
        self, known: dict[str, Any], names: list[str], window: Window
    ) -> Iterator[dict[str, Any]]:
        if not names:
            if window.start == 0:  # otherwise the instance lies in an earlier chunk
                yield known
            return
        build = self.spaces[names[0]].listed.build
        for value, inner in walk(lambda choose: build(choose, known), window):
            yield from self._extensions({**known, names[0]: value}, names[1:], inner)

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
