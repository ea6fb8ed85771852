"""False neighbours of the catalogue's theorems, which show that its proofs are not vacuous.

Each module here has a table `NEEDED`, from an entry's id to a `drop`, a `spoil` or a list of them.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from exactgame.symbolic.proving.hints import Hinted, as_hinted
from exactgame.symbolic.proving.sized import SizedTheorem


@dataclass(frozen=True)
class Neighbour:
    theorem: SizedTheorem
    change: Callable[[Hinted], Hinted]
    part: int = 0
    size: tuple[int, ...] | None = None
    confirm: Callable[[dict], bool] | None = None

    def statement(self):
        stated = self.theorem.function(*(self.size or self.theorem.sizes[0]))
        whole = as_hinted(stated[self.part] if isinstance(stated, (list, tuple)) else stated, "")
        return self.change(Hinted(whole.statement, whole.given))  # its hints may be false now


def drop(theorem, given, **options):
    """The theorem without the premise at this index of `given`, or those at several.

    part: which statement, of a theorem that returns a list.
    size: by default the theorem's first.
    confirm: where `.subs` cannot decide a quantifier, a numeric check that the counterexample, a
        dict from names to fractions, is one.
    """
    indices = [given] if isinstance(given, int) else given

    def change(claim):
        dropped = [claim.given[index] for index in indices]
        return replace(claim, given=tuple(each for each in claim.given if each not in dropped))

    return Neighbour(theorem, change, **options)


def spoil(theorem, conclusion, **options):
    """The theorem with `conclusion(its own)` as its conclusion. The options are those of `drop`."""

    def change(claim):
        return replace(claim, statement=conclusion(claim.statement))

    return Neighbour(theorem, change, **options)
