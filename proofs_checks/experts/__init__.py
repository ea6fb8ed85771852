"""Weighted majority: replay the run, and compare its expected gain with the bound.

The regret theorem is not assumed, so the same replay confirms the bound or refutes it.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from operator import add

from proofs_checks.algebra import show
from proofs_checks.experts.series import logarithm
from proofs_checks.experts.weights import ExactRun, RoundedRun, Rule
from proofs_checks.reading import Field, require

MAX_BITS = 2**17
_SHORT_INTEGERS = re.compile(r"(?:(?:-?[1-9][0-9]{0,599}+|0),)++")


def check(problem: Field, claim: Field, evidence: Field) -> str:
    gains, denominator, epsilon, g_max, update, normalise, signed, target = problem.fields(
        "gains", "denominator", "epsilon", "g_max", "update", "normalise", "signed", "target"
    )
    holds, best_gain, expected_gain = claim.fields("holds", "best_gain", "expected_gain")
    scale, rate, cap = denominator.count(), epsilon.rational(), g_max.rational()
    for field, value in ((denominator, scale), (epsilon, rate), (g_max, cap)):
        field.require(value > 0, "must be positive")
    rule = Rule(
        rate, cap * scale, update.choice("power", "linear"), normalise.choice("g_max", "sum", "max")
    )
    most = int(rule.g_max)
    least = -most if signed.boolean() else 0
    signed.require(rule.normalise == "g_max" or not signed.value, "needs division by g_max")

    lines = gains.items()
    gains.require(lines and lines[0].items(), "expected a table that is not empty")
    n = len(lines[0].items())
    run, bits = _run(evidence, rule, n)
    totals = [0] * n
    for line, row in zip(lines, _rows(lines, n)):
        low, high = min(row), max(row)
        line.require(least <= low and high <= most, "a gain is out of range")
        line.require(rule.update == "power" or rule.g_max > -rate * low, "a weight is not positive")
        totals = list(map(add, totals, row))
        run.play(row, low, high)

    best = Fraction(max(totals), scale)
    best_gain.require(best_gain.rational() == best, "is not the best expert's total")
    lower, upper = expected_gain.vector(2)
    below, above = run.expected_gain()
    expected_gain.require(lower * scale <= below, "the lower end is not proved")
    expected_gain.require(above <= upper * scale, "the upper end is not proved")
    expected_gain.require(lower == upper or isinstance(run, RoundedRun), "must be one number")

    if target.value is None:
        logs = logarithm(Fraction(n), bits)
        at_most, at_least = (best * (1 - rate / 2) - cap / rate * log / 2**bits for log in logs)
        bound = f"G (1 - epsilon/2) - g_max ln({n}) / epsilon, with G = {show(best)}"
    else:
        at_most = at_least = target.rational()
        bound = f"the target {show(at_most)}"
    if holds.boolean():
        require(lower >= at_most, "the expected gain is not proved to reach the bound")
    else:
        require(upper < at_least, "the expected gain is not proved to miss the bound")
    divisor = "g_max" if rule.normalise == "g_max" else f"each round's {rule.normalise}"
    gain = f"exactly {show(lower)}" if lower == upper else f"from {show(lower)} to {show(upper)}"
    return (
        f"Over {len(lines)} rounds of {'signed ' if signed.value else ''}gains divided by "
        f"{divisor}, weighted majority with the {rule.update} update expects to gain {gain}, "
        f"which is {'at least' if holds.value else 'below'} {bound}."
    )


def _run(evidence: Field, rule: Rule, n: int) -> tuple[RoundedRun | ExactRun, int]:
    """The arithmetic that the evidence names, and the precision for ln(n)."""
    if not evidence.has("root"):
        bits = evidence.fields("bits")[0].index(MAX_BITS + 1)
        return RoundedRun(rule, n, bits), bits
    precision, root, degree = evidence.fields("bits", "root", "degree")
    base, r = 1 + rule.epsilon, root.rational()
    k = degree.index(base.numerator.bit_length())
    # Comparing lengths first keeps the power as short as the certificate.
    short = r > 1 and (r.numerator.bit_length() - 1) * k <= base.numerator.bit_length()
    root.require(short and r**k == base, "is not that root of 1 + epsilon")
    return ExactRun(rule, n, r, k), precision.index(MAX_BITS + 1)


def _rows(lines: list[Field], n: int) -> Iterator[list[int]]:
    """Each line's integers. One pattern vets a whole line; any other goes cell by cell."""
    for line in lines:
        row, cells = None, line.value
        with suppress(TypeError, ValueError):
            if type(cells) is list and _SHORT_INTEGERS.fullmatch(",".join(cells) + ","):
                row = list(map(int, cells))
        if row is None or len(row) != n:
            numbers = line.vector(n)
            line.require(all(x.denominator == 1 for x in numbers), "expected whole numbers")
            row = [x.numerator for x in numbers]
        yield row
