"""The value of a matrix game: one strategy earns at least it, the other concedes at most it."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import compress
from operator import mul

from proofs_checks.algebra import scaled, show
from proofs_checks.reading import Field, Vector, require


def check(problem: Field, claim: Field, evidence: Field) -> str:
    A = problem.fields("A")[0].matrix()
    m, n = len(A), len(A[0])
    claimed, row, column = claim.fields("value", "row", "column")
    evidence.fields()
    value, p, q = claimed.rational(), row.distribution(m), column.distribution(n)

    for j, excess in enumerate(_excesses(zip(*A), p, value)):
        require(excess >= 0, f"the row strategy earns less than the value against column {j}")
    for i, excess in enumerate(_excesses(A, q, value)):
        require(excess <= 0, f"the column strategy concedes more than the value to row {i}")
    return f"The {m}x{n} matrix game has the value {show(value)}, and both strategies are optimal."


def _excesses(
    lines: Iterable[Sequence[Fraction]], strategy: Vector, value: Fraction
) -> Iterator[int]:
    """For each line of payoffs, a positive multiple of `line . strategy - value`."""
    (target, *weights), _ = scaled([value, *strategy])
    positive = list(filter(None, weights))
    for line in lines:
        payoffs, scale = scaled(list(compress(line, weights)))
        yield sum(map(mul, payoffs, positive)) - target * scale
