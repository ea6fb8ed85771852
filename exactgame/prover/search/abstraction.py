"""The hypotheses as a linear problem, in which each monomial is an unknown of its own.

A model of it is a case that is still open. Once it has none, its cores say where to split.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import z3

from exactgame.prover.search.expansion import Expansion
from exactgame.prover.search.smt import Solver
from exactgame.prover.trees import Fact
from proofs_checks.theorems.formulas import Sign


class Abstraction:
    """Each fact has a flag, which implies it. A question names the facts that are to hold."""

    def __init__(self, expansion: Expansion, *, linear: bool = True) -> None:
        self.expansion, self.solver = expansion, Solver(linear=linear)
        self.flags: dict[Fact, Any] = {}
        self._flagged: dict[int, Fact] = {}
        if linear:
            self.solver.z3.set("core.minimize", True)
        self.update()

    def update(self) -> None:
        """Take in the facts that the expansion has gained."""
        solver, expansion = self.solver, self.expansion
        new = expansion.facts[len(self.flags) :]
        for fact in new:
            self.flags[fact] = solver.flag(len(self.flags))
            self._flagged[self.flags[fact].get_id()] = fact
        for fact in new:
            if isinstance(fact.formula, Sign):
                solver.add(solver.formula(fact.formula), self.flags[fact])
            elif fact in expansion.branches:
                branches = [self._all(branch) for branch in expansion.branches[fact]]
                solver.add(solver.some(branches), self.flags[fact])
            local = fact.needs.assumptions - expansion.root
            if local and fact not in local:
                solver.add(self.flags[fact], self._all(local))

    def exclude(self, facts: Iterable[Fact]) -> None:
        self.solver.add(z3.Not(self._all(facts)))

    def satisfiable(self, facts: Sequence[Fact], steps: int, *more: Any) -> bool | None:
        return self.solver.satisfiable([*(self.flags[fact] for fact in facts), *more], steps)

    def core(self) -> set[Fact]:
        """After the answer no: facts that suffice for it."""
        return {self._flagged[flag.get_id()] for flag in self.solver.z3.unsat_core()}

    def open_case(self) -> list[Fact]:
        """After the answer yes: the facts that hold with one true part of each disjunction."""
        model, expansion = self.solver.z3.model(), self.expansion
        assumptions, settled = expansion.root, set[Fact]()
        while True:
            facts = expansion.holding(assumptions)
            pending = [f for f in facts if f in expansion.branches and f not in settled]
            if not pending:
                return facts
            settled.update(pending)
            for disjunction in pending:
                for branch in expansion.branches[disjunction]:
                    if z3.is_true(model.eval(self._all(branch), True)):
                        assumptions = assumptions.union(branch)
                        break

    def _all(self, facts: Iterable[Fact]) -> Any:
        # In a fixed order, since Z3's answers depend on it.
        return self.solver.every(sorted((self.flags[f] for f in facts), key=z3.AstRef.get_id))
