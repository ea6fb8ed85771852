"""Whether a strategy is dominated by a mixture, strictly or weakly."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactgame.certificates import Json, certificate
from exactgame.errors import InputError
from exactgame.games.dominance.admissibility import AdmissibilityCheck, check_admissible
from exactgame.games.labelled import LabelledResult, TrueIfHolds, row_mixture
from exactgame.games.tables import read_payoffs
from exactgame.labels import positions
from exactgame.lp.matrix_games.solve import solve_matrix_game
from exactgame.matrices import Matrix
from exactgame.numbers import (
    Floats,
    Vector,
    dot,
    flag,
    is_frame,
    natural,
    normalised,
    numeral,
    numerals,
    readable,
    scaled,
    unscaled,
)


@dataclass(frozen=True, repr=False)
class DominanceCheck(LabelledResult, TrueIfHolds):
    """Whether a strategy p is dominated; true in an `if` exactly when it is.

    If so, `dominating` is the witness. If not, p is best at `belief`, which is strictly positive
    for weak dominance. For strict dominance, `margin` is the most that a mixture can gain on p in
    every column at once, and `dominating` attains it; for weak dominance it is None.
    """

    payoffs: Matrix
    strategy: Vector
    margin: Fraction | None
    dominating: Vector | None
    _proof: Vector | AdmissibilityCheck

    _shown = ("holds", "strategy", "belief", "dominating", "margin")
    _labelled_by = "payoffs"

    @property
    def strict(self) -> bool:
        return self.margin is not None

    @property
    def holds(self) -> bool:
        return self.dominating is not None

    @property
    def belief(self) -> Vector | None:
        if isinstance(self._proof, AdmissibilityCheck):
            return self._proof.belief
        return None if self.holds else self._proof

    @property
    def certificate(self) -> Json:
        if isinstance(self._proof, AdmissibilityCheck):
            return self._proof.certificate
        assert self.margin is not None
        evidence = {"belief": numerals(self._proof)}
        if self.dominating is not None:
            evidence["dominating"] = numerals(self.dominating)
        return certificate(
            "strict_dominance",
            {"U": self.payoffs.to_json(), "strategy": numerals(self.strategy)},
            {"dominated": self.holds, "margin": numeral(self.margin)},
            evidence,
        )

    def _sentence(self) -> str:
        dominated = "strictly dominated" if self.strict else "weakly dominated"
        if self.dominating is None:
            return f"not {dominated}: best at the belief {self._sketch('belief', self.belief)}"
        margin = f", with margin {readable(self.margin)}" if self.margin else ""
        return f"{dominated} by {self._sketch('dominating', self.dominating)}{margin}"


def check_dominated(
    U: Any, strategy: Any, strict: bool = True, *, floats: Floats = None
) -> DominanceCheck:
    """Decide whether a mixture of the rows of U dominates a row (an index or label) or a mixture.

    It must pay more in every column or, if not `strict`, no less in any and more in one.

    >>> check_dominated([[1, 1], [3, 0], [0, 3]], 0)
    <strictly dominated by (0, 1/2, 1/2), with margin 1/2>
    """
    payoffs = read_payoffs(U, "U", floats)
    if isinstance(strategy, Iterable) and not isinstance(strategy, str):
        p = row_mixture(payoffs, strategy, "strategy", floats)
    else:
        index = _row(payoffs, strategy, is_frame(U) and U.index.dtype.kind in "iu")
        p = unscaled([int(a == index) for a in range(len(payoffs))], 1)
    if not flag(strict, "strict"):
        check = check_admissible(payoffs, p)
        return DominanceCheck(payoffs, p, None, check.dominating, check)
    rows, (weights, total) = payoffs.integers, scaled(p)
    own = [dot(weights, column) for column in zip(*rows)]
    saddle = solve_matrix_game([[total * x - y for x, y in zip(row, own)] for row in rows])
    margin = Fraction(saddle.value, saddle.denominator * total * payoffs.scale)
    dominating = normalised(saddle.row) if margin else None
    return DominanceCheck(payoffs, p, margin, dominating, normalised(saddle.column))


def _row(payoffs: Matrix, strategy: Any, labels_are_numbers: bool) -> int:
    labels = payoffs.labels[0]
    if isinstance(strategy, str):
        return positions([strategy], labels, len(payoffs), "strategy", "rows of U")[0]
    index = natural(strategy, "strategy")
    text = numeral(index)
    if labels and labels_are_numbers and text in labels and labels.index(text) != index:
        raise InputError.at(
            "strategy",
            f"{text} is the label of one row of U, but not its index",
            f"give a label as text, such as '{text}'",
        )
    return natural(index, "strategy", len(payoffs))
