"""A claim's symbolic statement at an instance, and the certificate that it is true or false there.

SymPy would decide a statement about numbers as it is typed, and leave the checker nothing to do.
So the statement is made of unknowns, and the certificate gives them the instance's values.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import sympy

from exactgame import symbolic as sym
from exactgame.beliefs.dirichlet.models import PDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json
from exactgame.claims.claim import Claim
from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.learning.rules.learner import Learner
from exactgame.matrices import Matrix
from exactgame.prover.theorems import Syntax
from exactgame.symbolic.proving.algebra import false_at
from exactgame.symbolic.proving.hints import Hinted, as_hinted
from exactgame.symbolic.proving.premises import denominators
from exactgame.symbolic.proving.statements import Expression
from exactgame.symbolic.proving.translation import Translation, conjunction, implication
from exactgame.verdicts.instances import Instance

Point: TypeAlias = dict[Expression, Fraction]


class Unknowns:
    """Stand-ins for an instance's values. `point` holds the number behind each unknown."""

    def __init__(self) -> None:
        self.point: Point = {}

    def standing_for(self, name: str, value: Any) -> Any:
        """Python's integers stay, since they may be moves, sizes or exponents."""
        if isinstance(value, Fraction):
            return self._made(name, (), [value])
        if isinstance(value, Game):
            A = self._table(f"{name}_A", value.A)
            B = None if value.constant_sum == 0 else self._table(f"{name}_B", value.B)
            return sym.Game(A, B, row_labels=value.row_labels, column_labels=value.column_labels)
        if isinstance(value, Matrix):
            table, (rows, columns) = self._table(name, value), value.labels
            labelled = rows or columns
            return sym.Game(table, row_labels=rows, column_labels=columns).A if labelled else table
        if isinstance(value, CredalSet):
            points = [self.standing_for(f"{name}{k}", v) for k, v in enumerate(value.points)]
            return [dict(zip(value.labels, v)) for v in points] if value.labels else points
        if type(value) is Learner:
            return sym.Learner(
                self.standing_for(f"{name}_strength", value.model.beta),
                self.standing_for(f"{name}_prior", value.model.credal_set),
                "pdm" if isinstance(value.model, PDM) else value.rule,
                value.admissible,
            )
        if type(value) is tuple and value:
            if all(isinstance(x, Fraction) for x in value):
                return tuple(self._made(name, (len(value),), value))
            return tuple(self.standing_for(f"{name}_{k}", x) for k, x in enumerate(value))
        return value

    def _table(self, name: str, table: Matrix) -> Any:
        return self._made(name, table.shape, [x for row in table for x in row])

    def _made(self, name: str, shape: tuple[int, ...], numbers: Sequence[Fraction]) -> Any:
        made = sym.unknowns(name, *shape)
        symbols = list(made) if shape else [made]
        if any(symbol in self.point for symbol in symbols):
            return self._made(f"{name}_", shape, numbers)
        self.point.update(zip(symbols, numbers, strict=True))
        return made


def evaluated(claim: Claim, instance: Instance) -> tuple[bool, Json] | None:
    """Whether the statement is true at the instance, and a certificate of that.

    Its premises imply its conclusion or, in a claim of existence, hold together with it. None if
    the claim has no statement here, if SymPy has decided it already, or if no proof is found. None
    too if it divides by zero, or holds at a witness only for want of a premise.
    """
    unknowns = Unknowns()
    stated = claim.stated(instance, unknowns.standing_for)
    if stated is None:
        return None
    whole = as_hinted(stated, "symbolic")
    if all(part in (sympy.true, sympy.false) for part in (whole.statement, *whole.given)):
        return None
    if free := sorted(map(str, whole.free_symbols - set(unknowns.point))):
        raise InputError.at(free[0], "is no value of the instance", "bind it with sym.forall")
    if not _is_defined(whole, unknowns.point):
        return None
    writer = Translation(whole.free_symbols)
    given, conclusion = list(map(writer.formula, whole.given)), writer.formula(whole.statement)
    shown = formula = implication(given, conclusion)
    if claim.exists:
        premises = list(map(writer.formula, _antecedents(whole.statement)))
        formula, shown = (conjunction([*given, *more, conclusion]) for more in ([], premises))
    for truth in claim.exists, not claim.exists:
        if proof := _false_at(writer, ["not", shown] if truth else formula, unknowns.point):
            return truth, proof
    return None


def _antecedents(statement: Any) -> Iterator[Any]:
    while isinstance(statement, sympy.Implies):
        premise, statement = statement.args
        yield premise


def _is_defined(whole: Hinted, point: Point) -> bool:
    """The checker takes 1/0 for 0, which refutes nothing that a paper states."""
    premise = sympy.And(*whole.given)
    found = [*denominators(premise, ()), *denominators(whole.statement, (premise,))]
    for denominator, guards in dict.fromkeys(found):
        # Without the guards that speak of bound symbols, the test is only stricter.
        known = [guard for guard in guards if guard.free_symbols <= point.keys()]
        if denominator.free_symbols <= point.keys():
            writer = Translation(sympy.Tuple(denominator, *known).free_symbols)
            vanishes = [["=", writer.term(denominator), "0"], *map(writer.formula, known)]
            if not _false_at(writer, conjunction(vanishes), point):
                return False
    return True


def _false_at(writer: Translation, formula: Syntax, point: Point) -> Json | None:
    values = {name: point[symbol] for symbol, name in writer.names.items()}
    return false_at(writer.theorem(formula), values)
