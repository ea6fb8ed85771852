"""The verdict on a statement made by `equal`, `at_most` or `less`."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from exactgame.certificates import Json
from exactgame.errors import InputError, Undecided
from exactgame.symbolic.proving.algebra import (
    NotAllReals,
    Question,
    false_at,
    judge,
    never_met,
    refuted,
)
from exactgame.symbolic.proving.analysis.regions import Region, Unproved
from exactgame.symbolic.proving.analysis.rules import establish
from exactgame.symbolic.proving.hints import Hinted, as_hinted
from exactgame.symbolic.proving.premises import MayVanish
from exactgame.symbolic.proving.samples import GLANCE, Point, counterexample, example
from exactgame.symbolic.proving.statements import Statement, at_most
from exactgame.symbolic.proving.translation import OutsideLanguage
from exactgame.verdicts.verdict import Verdict

LEMMAS = "the sum of the lemmas' signs"


def judge_statement(statement: Statement, duality: bool) -> Verdict:
    """With a certificate if algebra settles it, and otherwise by the rules of analysis."""
    _require_distinct_names(statement)
    scope, algebraic = str(statement), None
    met = example(statement, GLANCE) is not None
    try:
        algebraic = judge(as_hinted(statement, "statement"), scope, duality, met)
        if algebraic.outcome == "undecided" and statement.lemmas:
            with suppress(InputError):  # a lemma need not be algebraic
                algebraic = judge(_with_lemmas(statement), scope, duality, met)
        if algebraic.outcome != "undecided":
            return algebraic
    except OutsideLanguage:
        pass
    except (MayVanish, NotAllReals) as error:
        algebraic = Verdict("undecided", str(error))
    laws: set[str] = set()
    try:
        establish(statement, laws)
    except Unproved as obstacle:
        if (point := counterexample(statement)) is not None:
            instance = {str(symbol): value for symbol, value in point.items()}
            return refuted(scope, instance, _certificate(statement, point))
        return Verdict("undecided", str(obstacle)) if algebraic is None else algebraic
    if statement.hypotheses and example(statement) is None:
        if Region(statement.hypotheses, laws).is_empty():
            return never_met(scope)
        return Verdict("undecided", f"no point was found that meets the hypotheses of {scope}")
    return Verdict("proved", scope, assumed=tuple(sorted(laws)) or (LEMMAS,))


def _with_lemmas(statement: Statement) -> Hinted:
    """The gap is the sum of the lemmas' multiples and a rest, so each of these gets a sign."""
    lemmas, rest = [], statement.gap
    for multiple, lemma in statement.lemmas:
        part = at_most(0, multiple * lemma.gap)
        lemmas += [replace(lemma, hypotheses=()), part, replace(part, relation=lemma.relation)]
        rest -= part.right
    if statement.lemmas:
        lemmas += [at_most(0, rest), replace(at_most(0, rest), relation=statement.relation)]
    return replace(as_hinted(statement, "statement"), lemmas=tuple(map(_with_lemmas, lemmas)))


def _certificate(statement: Statement, point: Point) -> Json | None:
    try:
        question = Question(as_hinted(statement, "statement"))
    except (OutsideLanguage, Undecided):
        return None
    return false_at(question.theorem, {question.writer.names[s]: x for s, x in point.items()})


def _require_distinct_names(claimed: Statement) -> None:
    """To SymPy a real x and a positive x are two symbols, which no reader could tell apart."""
    for name, following in pairwise(map(str, claimed.symbols)):
        if name == following:
            raise InputError.at(
                "prove", f"{name!r} is declared in two ways", "use one symbol throughout"
            )
