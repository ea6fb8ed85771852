"""The prover's front: statements in, a verdict out."""

from itertools import pairwise

from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.numbers import describe
from exactgame.symbolic.proving.statements import Statement, statement
from exactgame.verdicts.evidence import Evidence
from exactgame.verdicts.verdict import Counterexample, Verdict


def prove(*statements: Statement, scope: str | None = None) -> Verdict:
    """Whether all the statements hold, for all values of their symbols.

    A failed proof is "undecided", unless a rational point certainly breaks a statement. So is a
    proof from hypotheses that no point is found to meet, which may be empty.

    scope: what a proof covers, in words. By default the statements themselves.

    >>> import sympy
    >>> from exactgame.symbolic.proving.statements import at_most
    >>> x = sympy.Symbol("x", nonnegative=True)
    >>> print(prove(at_most(sympy.log(1 + x), x).along(x, 0)))
    proved: log(x + 1) <= x
    >>> prove(at_most(x, x**2)).counterexample.instance
    {'x': Fraction(1, 2)}
    """
    if scope is not None and not isinstance(scope, str):
        raise InputError.at("scope", f"expected text, got {describe(scope)}")
    from exactgame.symbolic.proving.analysis.regions import Unproved
    from exactgame.symbolic.proving.analysis.rules import establish
    from exactgame.symbolic.proving.analysis.witnesses import counterexample, example

    if not statements:
        raise InputError.at("prove", "give at least one statement")
    for value in statements:
        _require_distinct_names(statement(value, "prove"))
    obstacles = []
    for done, each in enumerate(statements):
        checkpoint("statements", done)
        try:
            establish(each)
        except Unproved as obstacle:
            if (point := counterexample(each)) is not None:
                instance = {str(symbol): value for symbol, value in point.items()}
                found = Counterexample(instance, Evidence(False))
                return Verdict("refuted", str(each), counterexample=found)
            obstacles.append(str(obstacle))
        else:
            if each.hypotheses and example(each) is None:
                obstacles.append(f"no point was found that meets the hypotheses of {each}")
    if obstacles:
        return Verdict("undecided", obstacles[0])
    return Verdict("proved", scope or "; ".join(map(str, statements)))


def _require_distinct_names(claimed: Statement) -> None:
    """To SymPy a real x and a positive x are two symbols, which no reader could tell apart."""
    for name, following in pairwise(map(str, claimed.symbols)):
        if name == following:
            raise InputError.at(
                "prove", f"{name!r} is declared in two ways", "use one symbol throughout"
            )
