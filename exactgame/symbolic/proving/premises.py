"""What a statement takes for granted: that its premise can hold, and no denominator vanishes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import sympy

from exactgame.errors import InputError, Undecided
from exactgame.numbers import numeral
from exactgame.prover.decide import decide
from exactgame.prover.theorems import OpenCase, Proof, Refutation, Syntax, Theorem
from exactgame.symbolic.proving.hints import Hinted
from exactgame.symbolic.proving.statements import Expression, text
from exactgame.symbolic.proving.translation import Translation, cases, conjunction, implication

Guards = tuple[Any, ...]


class MayVanish(InputError):
    """A denominator is zero at a point that the statement speaks of."""


def split_premise(statement: Any) -> tuple[list[Any], Any]:
    """The premises and the conclusion of an implication, however it is written."""
    premises, conclusion = [], statement
    if isinstance(statement, sympy.Implies):
        premises, conclusion = [statement.args[0]], statement.args[1]
    elif isinstance(statement, sympy.Or):
        denied = [part for part in statement.args if isinstance(part, sympy.Not)]
        if len(denied) < len(statement.args):
            premises = [part.args[0] for part in denied]
            conclusion = sympy.Or(*(part for part in statement.args if part not in denied))
    elif isinstance(statement, sympy.Not) and isinstance(statement.args[0], sympy.And):
        parts = statement.args[0].args
        if denied := [part for part in parts if isinstance(part, sympy.Not)]:
            premises = [part for part in parts if part not in denied]
            conclusion = sympy.Or(*(part.args[0] for part in denied))
    if not premises:
        return [], statement
    further, conclusion = split_premise(conclusion)
    return premises + further, conclusion


def written_premises(statement: Any, writer: Translation) -> list[Syntax]:
    """What must hold for the statement to say anything. Of several implications, one will do."""
    premises, conclusion = split_premise(statement)
    written = [writer.formula(premise) for premise in premises]
    if isinstance(conclusion, sympy.And):
        each = [written_premises(part, writer) for part in conclusion.args]
        if all(each):
            written.append(["or", *map(conjunction, each)])
    return written


def can_hold(premise: Theorem) -> bool | None:
    """Whether some point meets the premise. None if a brief search does not settle that."""
    denial = Theorem(premise.unknowns, ["not", premise.statement], premise.where)
    answer = decide(denial, effort="brief")
    return None if isinstance(answer, OpenCase) else isinstance(answer, Refutation)


def require_defined(claim: Hinted) -> None:
    """Raises `MayVanish` if a denominator can be zero, and `Undecided` if that stays open."""
    premises, conclusion = split_premise(claim.statement)
    parts = [part for premise in (*claim.given, *premises) for part in sympy.And.make_args(premise)]
    found = (pair for part in (*parts, conclusion) for pair in denominators(part, ()))
    for denominator, guards in dict.fromkeys(found):
        if isinstance(_nonzero(denominator, ())[0], Proof):
            continue
        answer, writer = _nonzero(denominator, (*parts, *guards))
        if isinstance(answer, OpenCase):
            raise Undecided.because(f"the denominator {text(denominator)} may be zero")
        if isinstance(answer, Refutation):
            values = writer.values(answer.point).items()
            own = denominator.free_symbols
            point = ", ".join(f"{writer.labels[s]} = {numeral(v)}" for s, v in values if s in own)
            raise MayVanish.at(
                f"the denominator {text(denominator)}",
                f"may be zero, as at {point}" if point else "is zero",
                "exclude that in a premise",
            )


@lru_cache(maxsize=256)
def _nonzero(
    denominator: Expression, guards: Guards
) -> tuple[Proof | Refutation | OpenCase, Translation]:
    writer = Translation(sympy.Tuple(denominator, *guards).free_symbols)
    known = [*writer.declared(), *map(writer.formula, guards)]
    nonzero = ["not", ["=", writer.term(denominator), "0"]]
    return decide(writer.theorem(implication(known, nonzero))), writer


def denominators(e: Any, guards: Guards) -> Iterator[tuple[Expression, Guards]]:
    """Each denominator, with what is known wherever its quotient matters."""
    if not _divides(e):
        return
    parts: Sequence[tuple[Any, Guards]] = [(part, ()) for part in e.args]
    if isinstance(e, (sympy.And, sympy.Or)):
        # Only parts without a quotient guard the others, or two might guard each other.
        plain = [part for part in e.args if not _divides(part)]
        known = tuple(part if isinstance(e, sympy.And) else ~part for part in plain)
        parts = [(part, known) for part in e.args]
    elif isinstance(e, sympy.Implies):
        parts = [(e.args[0], ()), (e.args[1], (e.args[0],))]
    elif isinstance(e, sympy.ITE):
        parts = list(zip(e.args, [(), (e.args[0],), (~e.args[0],)]))
    elif isinstance(e, sympy.Piecewise):
        tests = [pair.cond for pair in e.args]
        parts = [(value, (test,)) for value, test in cases(e)]
        parts += [(test, tuple(~t for t in tests[:k])) for k, test in enumerate(tests)]
    for part, known in parts:
        yield from denominators(part, guards + known)
    if e.is_Pow and e.exp.is_negative:
        yield e.base, guards


def _divides(e: Any) -> bool:
    return any(power.exp.is_negative for power in e.atoms(sympy.Pow))
