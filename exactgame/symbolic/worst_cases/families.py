"""The games that meet a linear condition, as a union of polyhedra."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from operator import mul
from typing import Any

from sympy import Integer

from exactgame.errors import InputError, Undecided
from exactgame.games.game import Game as NumericGame
from exactgame.limits import PROOF_CASES
from exactgame.symbolic.proving.translation import Translation
from exactgame.symbolic.vocabulary.game import Game
from exactgame.symbolic.worst_cases.corners import ONE, SMALL, UNKNOWNS, Form, combined, inequality
from proofs_checks.reading import Field
from proofs_checks.theorems.formulas import All, Formula, Sign, Some, every
from proofs_checks.theorems.polynomials import Polynomial
from proofs_checks.theorems.terms import term
from proofs_checks.theorems.theorem import opposite

NOT_LINEAR = "use sym.maximize with sym.compatible, one history at a time"


class Family:
    """`payoffs[side][own][opposing]` are forms, times `scale`. Each of the `regions` is rows."""

    def __init__(self, game: Game, premises: tuple[Any, ...]) -> None:
        self.game, self.premises = game, premises
        symbols = game.free_symbols.union(*(premise.free_symbols for premise in premises))
        for symbol in symbols:
            if any(getattr(symbol, f"is_{kind}") is not None for kind in ("integer", "rational")):
                raise InputError.at(
                    symbol.name, "the worst case is taken over all real values", "declare it real"
                )
        self._writer = writer = Translation(symbols)
        given = [*writer.declared(), *map(writer.formula, premises)]
        tables = [game.table("row").cells, tuple(zip(*game.table("column").cells))]
        written = [[list(map(writer.term, row)) for row in table] for table in tables]
        problem = writer.theorem(["not", ["and", *given]]).problem()
        case = opposite(Field(problem, "where"), Field(None, "point"))
        names = [name for name, meaning in case.scope.items() if isinstance(meaning, Polynomial)]
        self._places = {(): ONE} | {(name,): k for k, name in enumerate(names, UNKNOWNS)}
        self.width = UNKNOWNS + len(names)
        cells = [[[term(Field(x, "game"), case.scope) for x in row] for row in U] for U in written]
        self.scale = lcm(*(_denominator(x) for U in cells for row in U for x in row))
        self.payoffs = [[[self._form(x, self.scale, "game") for x in r] for r in U] for U in cells]
        self.regions = self._regions(every(case.hypotheses))

    def _form(self, polynomial: Polynomial, scale: int, place: str) -> Form:
        form = [0] * self.width
        for monomial, coefficient in polynomial.terms.items():
            if monomial not in self._places:
                product = self._writer.in_users_words("*".join(monomial))
                raise InputError.at(place, f"is not linear: it has {product}", NOT_LINEAR)
            form[self._places[monomial]] = coefficient.numerator * scale // coefficient.denominator
        return tuple(form)

    def _regions(self, formula: Formula) -> list[list[Form]]:
        match formula:
            case Sign(polynomial, relation):
                form = self._form(polynomial, _denominator(polynomial), "where")
                sides = [form, tuple(-x for x in form)] if relation == "=" else [form]
                return [[inequality(side, relation == ">") for side in sides]]
            case Some(parts):
                return [region for part in parts for region in self._regions(part)]
            case All(parts):
                regions: list[list[Form]] = [[]]
                for cases in map(self._regions, parts):
                    if len(regions) * len(cases) > PROOF_CASES:
                        raise Undecided.because(f"the condition has over {PROOF_CASES:,} cases")
                    regions = [region + case for region in regions for case in cases]
                return regions
        raise InputError.at("where", "is not linear: it says that some numbers exist", NOT_LINEAR)

    def values(self, point: Sequence[Fraction]) -> dict[Any, Fraction]:
        return {x: point[self._places[name,]] for x, name in self._writer.names.items()}

    def term(self, form: Form) -> Any:
        """The form in SymPy."""
        symbols = self._writer.names.items()
        return sum((form[self._places[name,]] * x for x, name in symbols), Integer(form[ONE]))

    def at(self, point: Sequence[Fraction]) -> NumericGame:
        A, B = (
            [[Fraction(sum(map(mul, form, point)), self.scale) for form in row] for row in U]
            for U in self.payoffs
        )
        return NumericGame(A, list(zip(*B)), **self.game._naming())

    def allows_swap(self, side: int, first: int, second: int) -> bool:
        """Whether the family stays the same when two moves of a player are exchanged."""
        swap = {first: second, second: first}
        tables = self.payoffs[side], list(zip(*self.payoffs[1 - side]))
        return self._allows(
            [[x for a, row in enumerate(U) for x in zip(row, U[swap.get(a, a)])] for U in tables]
        )

    def allows_changing_sides(self) -> bool:
        """Whether a square family stays the same when the players exchange their payoffs."""
        row, column = ([form for forms in U for form in forms] for U in self.payoffs)
        return self._allows([list(zip(row, column)), list(zip(column, row))])

    def _allows(self, players: list[list[tuple[Form, Form]]]) -> bool:
        """Whether a symmetry of the regions turns each form of a pair into the other.

        It may add a constant to all of a player's payoffs. The one candidate renames the unknowns,
        and reflects each whose sign changes in the middle of its bounds.
        """
        images = {k: (k, 1) for k in range(UNKNOWNS, self.width)}
        for form, image in (pair for pairs in players for pair in pairs):
            here, there = _unknowns(form), _unknowns(image)
            if len(here) == len(there) == 1:
                images[here[0]] = there[0], 1 if form[here[0]] * image[there[0]] > 0 else -1
        shifts = {k: self._ends(k) for k, (_, sign) in images.items() if sign < 0}
        scale = lcm(*(shift.denominator for shift in shifts.values()))

        def moved(form: Form) -> Form:
            """Times the scale."""
            new = [scale * x for x in form]
            for k, (other, sign) in images.items():
                new[other] = sign * scale * form[k]
            new[ONE] += sum(form[k] * int(scale * shift) for k, shift in shifts.items())
            return tuple(new)

        if len({other for other, _ in images.values()}) < len(images):
            return False
        for pairs in players:
            added = {combined([1, -scale], [moved(form), image]) for form, image in pairs}
            if len(added) > 1 or _unknowns(added.pop()):
                return False
        return set(map(frozenset, self.regions)) == {
            frozenset(inequality(moved(row), bool(row[SMALL])) for row in rows)
            for rows in self.regions
        }

    def _ends(self, k: int) -> Fraction:
        """The sum of the bounds that the first region states for an unknown."""
        rows = self.regions[0]
        return sum({Fraction(-x[ONE], x[k]) for x in rows if _unknowns(x) == [k]}, Fraction(0))


def _unknowns(form: Form) -> list[int]:
    return [k for k in range(UNKNOWNS, len(form)) if form[k]]


def _denominator(polynomial: Polynomial) -> int:
    return lcm(*(coefficient.denominator for coefficient in polynomial.terms.values()))
