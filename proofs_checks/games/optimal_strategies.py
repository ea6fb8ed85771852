"""Optimal strategies, and their uniqueness. See docs/certificates/optimal_strategies.md."""

from fractions import Fraction

from proofs_checks.algebra import mix, scaled, show, support, times
from proofs_checks.rank import rank_modulo
from proofs_checks.reading import Field, Matrix, Vector, require


def check(problem: Field, claim: Field, evidence: Field) -> str:
    A = problem.fields("A")[0].matrix()
    m, n = len(A), len(A[0])
    claimed, row_list, column_list, unique = claim.fields("value", "rows", "columns", "unique")
    value, rows, columns = claimed.rational(), _distinct(row_list, m), _distinct(column_list, n)
    for p in rows:
        row_list.require(min(mix(p, A)) >= value, "a strategy earns less than the value")
    for q in columns:
        column_list.require(max(times(A, q)) <= value, "a strategy concedes more than the value")
    unique.require(unique.boolean() == (len(rows) == len(columns) == 1), "the lists say otherwise")

    statement = f"The {m}x{n} matrix game has the value {show(value)}"
    if unique.boolean():
        _require_unique(A, value, rows[0], columns[0], evidence.fields("modulus")[0])
        return f"{statement}, and each player's listed strategy is the only optimal one."
    evidence.fields()
    return (
        f"{statement} and several solutions. The listed strategies are optimal; "
        "that the lists are complete is not proved."
    )


def _distinct(node: Field, size: int) -> Matrix:
    strategies = [item.distribution(size) for item in node.items()]
    node.require(strategies, "no strategy is listed")
    node.require(len(set(map(tuple, strategies))) == len(strategies), "a strategy is repeated")
    return strategies


def _require_unique(A: Matrix, value: Fraction, p: Vector, q: Vector, modulus: Field) -> None:
    rows, columns = support(p), support(q)
    require(times(A, q).count(value) == len(rows), "an unused row is a best reply")
    require(mix(p, A).count(value) == len(columns), "an unused column is a best reply")
    require(len(rows) == len(columns), "the supports differ in size")
    bordered = [scaled([*(A[i][j] for j in columns), Fraction(1)])[0] for i in rows]
    bordered.append([1] * len(columns) + [0])
    regular = rank_modulo(bordered, modulus) == len(bordered)
    modulus.require(regular, "the kernel is not shown regular")
