"""The statements, for the row player at the profile (0, 0).

Relabelling the moves gives any other profile, and transposing the game the column player.
"""

from collections.abc import Callable
from typing import Any

import sympy

from exactgame import symbolic as sym
from exactgame.claims.catalogue.qdc_learning.absorption_proofs.arguments import Argument
from exactgame.prover.goals import Goal
from exactgame.prover.theorems import Script


class Repeats:
    """A learner with strength b and prior points v has seen the counts n, then column 0 k times."""

    def __init__(self, rows: int, columns: int, points: int, rule: str) -> None:
        self.size = rows, columns, 1 if rule == "pdm" else points
        G = sym.game(rows, columns)
        self.U, self.rivals = G.A, range(1, rows)
        self.b, self.k = sym.unknowns("b"), sym.unknowns("k")
        self.M = sym.unknowns("v", self.size[2], columns).tolist()
        self.n = list(sym.unknowns("n", columns))
        self.later = [self.n[0] + self.k, *self.n[1:]]
        self.learner = sym.Learner(self.b, self.M, rule)
        self.strict = sym.strict_equilibrium(G, (0, 0))
        self.equilibrium = sym.equilibrium(G, 0, 0)
        self.kept = sym.forced(self.U, self.learner, self.later, 0)

    def well_formed(self) -> list[Any]:
        interior = [x > 0 for x in self.M[0]] if self.learner.rule == "pdm" else []
        return [self.b > 0, *map(sym.mixture, self.M), *interior, *(n >= 0 for n in self.n)]

    def leads(self, rival: int) -> list[Any]:
        """How much more row 0 pays at each point held now, times the strength held now."""
        gaps = self.U[0, :] - self.U[rival, :]
        return [sum(g * (self.b * x + n) for g, x, n in zip(gaps, v, self.n)) for v in self.M]

    def only_best_reply_later(self) -> Any:
        return sym.forced(self.U, sym.Learner(self.b, self.M, admissible=False), self.later, 0)

    def by(self, script: Callable[[Argument, Goal], None], conclusion: Any, *given: Any) -> Any:
        steps = Script(lambda goal: script(Argument(*self.size), goal))
        return sym.hinted(conclusion, given=given, hints=[steps])

    def played_is_kept(self) -> Any:
        played = sym.playable(self.U, self.learner, self.n, 0)
        return self.by(Argument.leads_everywhere, self.kept, self.strict, played, self.k >= 1)

    def forced_is_kept(self, stable: Any) -> Any:
        only = [sym.forced(self.U, self.learner, self.n, 0)]
        if self.learner.rule != "maximin":
            return self.by(Argument.no_new_best_reply, self.kept, stable, *only, self.k >= 0)
        only.append(sym.optimal_mixture(self.U, self.learner, self.n, 0))
        return self.by(Argument.no_new_maximin, self.kept, stable, *only, self.k >= 0)

    def only_best_reply_is_kept(self) -> Any:
        ahead = sympy.And(*(lead > 0 for c in self.rivals for lead in self.leads(c)))
        given = self.strict, ahead, self.k >= 0, *self.well_formed()
        return self.by(Argument.leads_everywhere, self.kept, *given)

    def only_admissible_reply_is_kept(self) -> Any:
        only = sym.forced(self.U, sym.Learner(self.b, self.M), self.n, 0)
        given = self.strict, only, self.k >= 0, *self.well_formed()
        return self.by(Argument.no_new_best_reply, self.kept, *given)

    def maximin_is_kept_once_played(self) -> Any:
        unfiltered = sym.Learner(self.b, self.M, "maximin", admissible=False)
        safest = sym.optimal_mixture(self.U, unfiltered, self.n, 0)
        return self.by(Argument.no_new_maximin, self.kept, self.strict, safest, self.k >= 1)

    def ties_are_broken(self) -> Any:
        best = sympy.And(*(lead >= 0 for c in self.rivals for lead in self.leads(c)))
        given = self.strict, best, self.k >= 1, *self.well_formed()
        return self.by(Argument.leads_everywhere, self.only_best_reply_later(), *given)

    def lasting_is_best_reply(self) -> Any:
        playable = sym.playable(self.U, self.learner, self.later, 0)
        for_ever = sym.forall([self.k], sympy.Implies(self.k >= 0, playable))
        # The rivals' order in a SymPy conjunction is that of their names.
        best = sympy.And(*(self.U[c, 0] <= self.U[0, 0] for c in self.rivals))
        return self.by(Argument.a_better_reply_takes_over, best, for_ever)

    def lock_in(self) -> list[Any]:
        """An upper expectation is the greatest one at a point, so each point has its inequality."""
        gains = {c: self.k * (self.U[0, 0] - self.U[c, 0]) for c in self.rivals}
        passed = sympy.And(*(gains[c] > -lead for c in self.rivals for lead in self.leads(c)))
        only, known = self.only_best_reply_later(), (self.k >= 0, *self.well_formed())
        return [
            self.by(Argument.leads_everywhere, only, passed, *known),
            self.by(Argument.no_point_favours_a_rival, passed, only, *known),
        ]
