"""The prover's front: statements in, a verdict out."""

from dataclasses import replace
from typing import Any

from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.numbers import describe, flag
from exactgame.symbolic.proving.statements import CAVEATS, Statement
from exactgame.verdicts.verdict import Verdict, combine


def prove(
    *statements: Any,
    scope: str | None = None,
    duality: bool = True,
    given: Any = (),
    lemmas: Any = (),
    splits: Any = (),
    witnesses: Any = (),
    squares: Any = (),
    hints: Any = (),
) -> Verdict:
    """Whether all the statements hold, for all real values of their symbols.

    A statement is a SymPy Boolean, or is made by `equal`, `at_most`, `less` or `symbolic.hinted`.
    The verdict has a certificate unless it lists something as `assumed`.

    scope: what a proof covers, in words. By default the statements themselves.
    duality: whether a proof may use the dual form of a condition.
    given, and the hints after it: as in `symbolic.hinted`. They apply to each statement.

    >>> import sympy
    >>> a, b, c = sympy.symbols("a b c", real=True)
    >>> print(prove(a < c, given=[a < b, b < c]))
    proved: a < c given a < b and b < c
    >>> prove(sympy.Ne(2 * a, 1)).counterexample.instance
    {'a': Fraction(1, 2)}
    """
    if scope is not None and not isinstance(scope, str):
        raise InputError.at("scope", f"expected text, got {describe(scope)}")
    if not statements:
        raise InputError.at("prove", "give at least one statement")
    duality = flag(duality, "duality")
    from exactgame.symbolic.proving.algebra import judge
    from exactgame.symbolic.proving.analysis.judging import judge_statement
    from exactgame.symbolic.proving.hints import Hinted, as_hinted, hinted

    extras = hinted(
        True,
        given=given,
        lemmas=lemmas,
        splits=splits,
        witnesses=witnesses,
        squares=squares,
        hints=hints,
    )
    claims = [
        each
        if isinstance(each, Statement) and extras == Hinted(extras.statement)
        else hinted(**{**vars(extras), "statement": as_hinted(each, "prove")})
        for each in statements
    ]
    verdicts = []
    for done, claim in enumerate(claims):
        checkpoint("statements", done)
        if isinstance(claim, Statement):
            verdicts.append(judge_statement(claim, duality))
        else:
            verdicts.append(judge(claim, duality=duality))
        if verdicts[-1].outcome == "refuted":
            break
    return conclusion(verdicts, scope)


def conclusion(verdicts: list[Verdict], scope: str | None) -> Verdict:
    """The verdict on all the parts. Certificates of only some would seem to prove the whole."""
    whole = combine(verdicts)
    if not whole:
        return whole
    if scope:
        scope += "".join(f" ({words})" for words in CAVEATS if words in whole.scope)
    return replace(
        whole, scope=scope or whole.scope, _proofs=() if whole.assumed else whole._proofs
    )
