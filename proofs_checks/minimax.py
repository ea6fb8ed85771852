"""The value of a matrix game: one strategy earns at least it, the other concedes at most it.

See docs/certificates/minimax.md. A large game has short payoffs and strategies with thousands of
digits. So the sums are kept in integers, and only the lines that can be tight are summed in full.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import Any

from proofs_checks.algebra import scaled, show
from proofs_checks.reading import Field, require


def check(problem: Field, claim: Field, evidence: Field) -> str:
    A = _payoffs(problem.fields("A")[0])
    m, n = len(A), len(A[0])
    claimed, row, column = claim.fields("value", "row", "column")
    evidence.fields()
    value, p, q = claimed.rational(), row.shares(m), column.shares(n)

    for j, excess in enumerate(_excesses(zip(*compress(A, p)), p, value, q)):
        require(excess >= 0, f"the row strategy earns less than the value against column {j}")
    for i, excess in enumerate(_excesses((list(compress(a, q)) for a in A), q, value, p)):
        require(excess <= 0, f"the column strategy concedes more than the value to row {i}")
    return f"The {m}x{n} matrix game has the value {show(value)}, and both strategies are optimal."


def _payoffs(table: Field) -> Sequence[Sequence[Any]]:
    """The matrix, in ints if every entry is whole, since those multiply faster."""
    numbers: dict[str, Fraction] = {}

    def numerator(cell: Field) -> int:
        number = cell.rational()
        numbers[str(cell.value)] = number
        return number.numerator

    A = table.table(numerator, {})
    whole = all(number.denominator == 1 for number in numbers.values())
    return A if whole else table.matrix(known=numbers)


def _excesses(
    lines: Iterable[Sequence[Any]], shares: list[int], value: Fraction, replies: list[int]
) -> Iterator[int]:
    """For each line, an integer with the sign of `line . strategy - value`.

    A line holds the payoffs where the strategy's `shares` are positive. The opponent's shares,
    `replies`, affect only the speed: no rough sum settles a line that an optimal opponent plays.
    """
    target, factor = (sum(shares) * value).as_integer_ratio()
    weights = [share * factor for share in shares if share]
    cut = max(max(weights).bit_length() - 30, 0)
    leading = [weight >> cut for weight in weights]
    for line, played in zip(lines, replies, strict=True):
        payoffs, scale = (line, 1) if type(line[0]) is int else scaled(line)
        if not played:
            # The weights' leading bits are tried first. Cutting changes each weight, and the
            # target, by less than 1 unit, so a result larger than all those changes has the true
            # sign.
            rough = sum(map(mul, payoffs, leading)) - (target * scale >> cut)
            if abs(rough) > sum(map(abs, payoffs)):
                yield rough
                continue
        yield sum(map(mul, payoffs, weights)) - target * scale
