"""The papers of the catalogue. `Entry(..., **qdc("3.1", "printed"))` places an entry in one."""

from functools import partial
from typing import TypedDict

from exactgame.claims.entry import Expected, Origin


class Placing(TypedDict):
    paper: str
    section: str
    origin: Origin
    expected: Expected


def _placing(paper: str, section: str, origin: Origin, expected: Expected = "holds") -> Placing:
    return Placing(paper=paper, section=section, origin=origin, expected=expected)


qdc = partial(
    _placing,
    'Quaeghebeur and de Cooman, "Game-Theoretic Learning Using the Imprecise Dirichlet Model"',
)
karlin = partial(
    _placing, 'Karlin, "Lecture 3: Algorithms for single shot and repeated 0-sum games"'
)
