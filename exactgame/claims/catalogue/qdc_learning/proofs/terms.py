"""The terms and sizes that the proofs on equilibria and limits share.

Listing the catalogue imports no SymPy, so only the functions do.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from exactgame import symbolic as sym
from exactgame.claims.catalogue.qdc_models.terms import updated

_SMALL = ((2, 2), (2, 3), (3, 2), (3, 3))
SHAPES = (*_SMALL, (4, 4))
# Own moves, opposing moves, and the points of the prior.
SHAPES_AND_POINTS = tuple((m, n, points) for m, n in _SMALL for points in (2, 3))


def every(parts: Iterable[Any]) -> Any:
    import sympy

    return sympy.And(*parts)


def some(parts: Iterable[Any]) -> Any:
    import sympy

    return sympy.Or(*parts)


def unit(move: int, moves: int) -> list[int]:
    return [int(other == move) for other in range(moves)]


def lead(U: Any, rival: int, move: int) -> list[Any]:
    """What the rival pays more than the move, against each opposing move."""
    return list(U.row(rival) - U.row(move))


def counted(counts: Iterable[Any]) -> Any:
    return every(count >= 0 for count in counts)


@dataclass(frozen=True)
class Player:
    """Unknown payoffs U, a strength b, the points of a prior, and the opposing counts n."""

    U: Any
    b: Any
    prior: list[Any]
    n: Any

    @classmethod
    def unknown(cls, moves: int, opposing: int, points: int) -> "Player":
        prior = [sym.unknowns(f"v{k}", opposing) for k in range(points)]
        U, b = sym.unknowns("U", moves, opposing), sym.unknowns("b")
        return cls(U, b, prior, sym.unknowns("n", opposing))

    @property
    def rules(self) -> tuple[str, ...]:
        return ("pdm",) if len(self.prior) == 1 else ("maximality", "maximin")

    @property
    def beliefs(self) -> list[list[Any]]:
        return [updated(self.b, v, self.n) for v in self.prior]

    @property
    def well_formed(self) -> list[Any]:
        return [self.b > 0, counted(self.n), *map(sym.mixture, self.prior)]

    def learner(self, rule: str, admissible: bool = True) -> Any:
        return sym.Learner(self.b, self.prior, rule, admissible)

    def can_play(self, rule: str, move: int, admissible: bool = True) -> Any:
        return sym.playable(self.U, self.learner(rule, admissible), self.n, move)
