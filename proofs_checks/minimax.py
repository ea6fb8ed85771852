"""The value of a matrix game: one strategy earns at least it, the other concedes at most it."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import Any, cast

from proofs_checks.algebra import scaled, show
from proofs_checks.reading import Field, Vector, require


def check(problem: Field, claim: Field, evidence: Field) -> str:
    A = _payoffs(problem.fields("A")[0])
    m, n = len(A), len(A[0])
    claimed, row, column = claim.fields("value", "row", "column")
    evidence.fields()
    value, p, q = claimed.rational(), row.distribution(m), column.distribution(n)

    for j, excess in enumerate(_excesses(zip(*A), p, value)):
        require(excess >= 0, f"the row strategy earns less than the value against column {j}")
    for i, excess in enumerate(_excesses(A, q, value)):
        require(excess <= 0, f"the column strategy concedes more than the value to row {i}")
    return f"The {m}x{n} matrix game has the value {show(value)}, and both strategies are optimal."


def _payoffs(table: Field) -> list[list[int]] | list[list[Fraction]]:
    """The matrix, in ints if every entry is whole, since those multiply faster."""
    numbers: dict[str, Fraction] = {}
    A, texts = table.matrix(known=numbers), cast(list[list[str]], table.value)
    if any(number.denominator != 1 for number in numbers.values()):
        return A
    whole = {text: number.numerator for text, number in numbers.items()}
    return [list(map(whole.__getitem__, row)) for row in texts]


def _excesses(lines: Iterable[Sequence[Any]], strategy: Vector, value: Fraction) -> Iterator[int]:
    """For each line of payoffs, an integer with the sign of `line . strategy - value`."""
    (target, *weights), denominator = scaled([value, *strategy])
    positive = list(filter(None, weights))
    cut = max(denominator.bit_length() - 30, 0)
    leading = [weight >> cut for weight in positive]
    for line in lines:
        played = list(compress(line, weights))
        payoffs, scale = (played, 1) if type(line[0]) is int else scaled(played)
        # Long weights are tried by their leading bits first. Cutting changes each weight, and the
        # target, by less than 1 unit, so a result larger than all those changes has the true sign.
        rough = sum(map(mul, payoffs, leading)) - (target * scale >> cut)
        if abs(rough) > sum(map(abs, payoffs)):
            yield rough
        else:
            yield sum(map(mul, payoffs, positive)) - target * scale
