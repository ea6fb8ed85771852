"""What is maximised, and what a node must keep for it."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from exactgame.callbacks import as_truth, wrong_return
from exactgame.errors import InputError
from exactgame.learning.exploration.goals import TooMerged
from exactgame.learning.exploration.position import Detail, Position
from exactgame.numbers import describe, rational

Function: TypeAlias = Callable[[Position], Any]


class Objective(NamedTuple):
    """A regret is that of the player on this `side`."""

    kind: Literal["gap", "regret", "swap_regret", "function"]
    side: int = 0
    function: Function | None = None

    @property
    def detail(self) -> Detail:
        """An external regret needs no more than counts: only the least payoff at a node matters."""
        return Detail.JOINT if self.kind == "swap_regret" else Detail.COUNTS

    def reads_counts_of(self, side: int) -> bool:
        """Whether it reads how often that player made each move."""
        return self.kind != "regret" or side != self.side

    def at(self, position: Position) -> Fraction:
        """The value of the user's function."""
        assert self.function is not None
        try:
            answer = self.function(position)
        except Exception as error:
            if not position.lacked:
                error.add_note(f"the function `of` raised this at {position}")
                raise
        if position.lacked:
            raise TooMerged(position.lacked)
        if type(answer) in (int, Fraction):
            return Fraction(answer)
        place = f"of, at {position}"
        # A float has been rounded, so the largest one would not be the worst case.
        if answer is None or isinstance(answer, float | str) or as_truth(answer) is not None:
            raise wrong_return(answer, place, "an integer or a Fraction")
        return rational(answer, place)


# A measure is the largest of its objectives.
MEASURES: dict[str, tuple[Objective, ...]] = {
    "gap": (Objective("gap"),),
    "regret": (Objective("regret", 0), Objective("regret", 1)),
    "row_regret": (Objective("regret", 0),),
    "column_regret": (Objective("regret", 1),),
    "swap_regret": (Objective("swap_regret", 0), Objective("swap_regret", 1)),
    "row_swap_regret": (Objective("swap_regret", 0),),
    "column_swap_regret": (Objective("swap_regret", 1),),
}


def read_measure(of: Any) -> tuple[str, tuple[Objective, ...]]:
    """Its name, and its objectives."""
    if isinstance(of, str) and of in MEASURES:
        return of, MEASURES[of]
    if not callable(of):
        remedy = f"use one of {', '.join(MEASURES)}, or a function of a position"
        raise InputError.at("of", f"{describe(of)} is unknown", remedy)
    name = getattr(of, "__name__", "")
    plain = name.isidentifier() and name not in MEASURES
    return name if plain else "value", (Objective("function", function=of),)
