"""A statement with its premises and hints, in SymPy's terms."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from exactgame.callbacks import as_truth
from exactgame.errors import InputError
from exactgame.numbers import describe
from exactgame.prover.theorems import Hint, Lemma, Split, Square, Witness
from exactgame.records import Record
from exactgame.symbolic.proving.statements import Expression, Statement, expression, text
from exactgame.symbolic.proving.translation import Translation, implication

_RELATIONS = {"=": sympy.Eq, "<=": sympy.Le, "<": sympy.Lt}


@dataclass(frozen=True, repr=False)
class Hinted(Record):
    """Made by `hinted`."""

    statement: Any
    given: tuple[Any, ...] = ()
    lemmas: tuple["Hinted", ...] = ()
    splits: tuple[Any, ...] = ()
    witnesses: tuple[tuple[Expression, ...], ...] = ()
    squares: tuple[Expression, ...] = ()
    hints: tuple[Hint, ...] = ()

    @property
    def free_symbols(self) -> set[Expression]:
        return set().union(*(part.free_symbols for part in (self.statement, *self.given)))

    def written_hints(self, writer: Translation) -> tuple[Hint, ...]:
        return (
            *(
                Lemma(
                    implication([*map(writer.formula, each.given)], writer.formula(each.statement)),
                    each.written_hints(writer),
                )
                for each in self.lemmas
            ),
            *(Split(writer.formula(split)) for split in self.splits),
            *(Witness(tuple(map(writer.term, terms))) for terms in self.witnesses),
            *(Square(writer.term(root)) for root in self.squares),
            *self.hints,
        )

    def _sentence(self) -> str:
        premises = " and ".join(map(text, self.given))
        return text(self.statement) + (f" given {premises}" if premises else "")


def hinted(
    statement: Any,
    *,
    given: Any = (),
    lemmas: Any = (),
    splits: Any = (),
    witnesses: Any = (),
    squares: Any = (),
    hints: Any = (),
) -> Hinted:
    """A statement with premises, and with hints for `prove`. No hint is trusted.

    given: premises. Unlike those of `Implies`, SymPy cannot simplify them away.
    lemmas: statements to prove first, in order, from the premises. They may be hinted too.
    splits: Booleans; the cases in which each holds and fails are treated apart.
    witnesses: lists of terms, to try for the numbers that are to exist or in a general premise.
    squares: terms whose squares may enter an identity.
    hints: those of `exactgame.prover`, which are passed on as they are.
    """
    inner = as_hinted(statement, "statement")
    for hint in _several(hints):
        if not isinstance(hint, Hint):
            raise InputError.at("hints", f"{describe(hint)} is no hint", "use lemmas= or splits=")
    listed = _several(witnesses)
    if listed and not any(isinstance(each, Iterable) for each in listed):
        listed = (listed,)
    return Hinted(
        inner.statement,
        inner.given + tuple(boolean(premise, "given") for premise in _several(given)),
        inner.lemmas + tuple(as_hinted(lemma, "lemmas") for lemma in _several(lemmas)),
        inner.splits + tuple(boolean(split, "splits") for split in _several(splits)),
        inner.witnesses + tuple(_terms(terms, "witnesses") for terms in listed),
        inner.squares + _terms(squares, "squares"),
        inner.hints + _several(hints),
    )


def as_hinted(value: Any, place: str) -> Hinted:
    if isinstance(value, Hinted):
        return value
    if isinstance(value, Statement):
        return Hinted(relation(value), tuple(map(relation, value.hypotheses)))
    return Hinted(boolean(value, place))


def relation(statement: Statement) -> Any:
    """The statement without its hypotheses, which SymPy is not to judge."""
    return _RELATIONS[statement.relation](statement.left, statement.right, evaluate=False)


def boolean(value: Any, place: str) -> Any:
    if (truth := as_truth(value)) is not None:
        return sympy.true if truth else sympy.false
    if isinstance(value, Statement) and not value.hypotheses:
        return relation(value)
    if not isinstance(value, Boolean) or value.is_Symbol:
        raise InputError.at(
            place,
            "expected a SymPy Boolean, or a statement made by equal, at_most or less, "
            f"not {describe(value)}",
        )
    return value


def _several(values: Any) -> tuple[Any, ...]:
    """One value may stand for a list of one."""
    listed = isinstance(values, (Iterable, sympy.MatrixBase)) and not isinstance(values, str)
    return tuple(values) if listed else (values,)


def _terms(values: Any, place: str) -> tuple[Expression, ...]:
    return tuple(expression(value, place) for value in _several(values))


def conditions(values: Any) -> tuple[Any, ...]:
    """A Boolean, or a list of them."""
    return tuple(boolean(value, "condition") for value in _several(values))
