"""The value of a matrix game: one strategy earns at least it, the other concedes at most it.

See docs/certificates/minimax.md. Strategies can have thousands of digits, so they are read as
whole shares, and no sum is reduced.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import Any

from proofs_checks.algebra import show
from proofs_checks.reading import Field, Ratio, over_common_denominator, require


def check(problem: Field, claim: Field, evidence: Field) -> str:
    A = _payoffs(problem.fields("A")[0])
    m, n = len(A), len(A[0])
    claimed, row, column = claim.fields("value", "row", "column")
    evidence.fields()
    value, p, q = claimed.rational(), row.shares(m), column.shares(n)

    for j, excess in enumerate(_excesses(zip(*A), p, value)):
        require(excess >= 0, f"the row strategy earns less than the value against column {j}")
    for i, excess in enumerate(_excesses(A, q, value)):
        require(excess <= 0, f"the column strategy concedes more than the value to row {i}")
    return f"The {m}x{n} matrix game has the value {show(value)}, and both strategies are optimal."


def _payoffs(table: Field) -> Sequence[Sequence[Any]]:
    """The matrix in ratios, or in ints if every denominator is 1, since those multiply faster."""
    ratios: dict[str, Ratio] = {}
    A = table.table(Field.ratio, ratios)
    if any(denominator != 1 for _, denominator in ratios.values()):
        return A
    return [[whole for whole, _ in row] for row in A]


def _excesses(lines: Iterable[Sequence[Any]], shares: list[int], value: Fraction) -> Iterator[int]:
    """For each line of payoffs, an integer with the sign of `line . strategy - value`."""
    target, factor = (sum(shares) * value).as_integer_ratio()
    weights = [share * factor for share in shares if share]
    for line in lines:
        used = list(compress(line, shares))
        payoffs, scale = (used, 1) if type(used[0]) is int else over_common_denominator(used)
        yield sum(map(mul, payoffs, weights)) - target * scale
