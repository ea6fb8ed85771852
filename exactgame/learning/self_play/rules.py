"""Weighted majority as a rule of self-play."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Any

from exactgame.errors import InputError
from exactgame.learning.experts.majority import require_update
from exactgame.learning.experts.weights import Update
from exactgame.matrices import Matrix
from exactgame.numbers import Floats, flag, positive, show
from exactgame.records import Record


@dataclass(frozen=True, repr=False, init=False)
class MultiplicativeWeights(Record):
    """Weighted majority on the expected payoff u of each move. Give `epsilon` or `eta`.

    A round multiplies a weight by (1 + epsilon)^x, with x = (u - least payoff) / g_max, or by
    exp(eta u). With update="linear" it is by 1 + epsilon x, or by 1 + eta u. `g_max` is by default
    the range of the player's payoffs. An `optimistic` player counts the latest round twice.
    """

    epsilon: Fraction | None
    eta: Fraction | None
    g_max: Fraction | None
    update: Update
    optimistic: bool

    _tabulates = False

    def __init__(
        self,
        *,
        epsilon: Any = None,
        eta: Any = None,
        g_max: Any = None,
        update: Update = "power",
        optimistic: bool = False,
        floats: Floats = None,
    ) -> None:
        if (epsilon is None) == (eta is None):
            raise InputError.at(
                "MultiplicativeWeights", "it needs exactly one rate", "give epsilon or eta"
            )
        if eta is not None and g_max is not None:
            raise InputError.at("g_max", "eta takes the payoffs as they are", "leave g_max out")
        require_update(update)
        for name, value in (("epsilon", epsilon), ("eta", eta), ("g_max", g_max)):
            vars(self)[name] = None if value is None else positive(value, name, floats)
        vars(self).update(update=update, optimistic=flag(optimistic, "optimistic"))

    def gains(self, payoffs: Matrix) -> Matrix:
        """The table whose expectations are the exponents or, if linear, the factors."""
        entries = list(chain(*payoffs))
        least, linear = min(entries), self.update == "linear"
        if self.eta is None:
            shift, rate = least, 1 / (self.g_max or max(entries) - least or Fraction(1))
            if linear and self.epsilon:
                rate *= self.epsilon
        else:
            shift, rate = Fraction(0), self.eta
            if linear and 1 + rate * least <= 0:
                raise InputError.at(
                    "eta",
                    f"1 + eta u is not positive at the payoff {show(least)}",
                    f"use less than {show(-1 / least)}",
                )
        return Matrix.of([[linear + rate * (u - shift) for u in row] for row in payoffs])

    def _parts(self) -> dict[str, Any]:
        parts = super()._parts().items()
        return {name: value for name, value in parts if value and value != "power"}
