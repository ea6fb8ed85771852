"""Correlated and coarse correlated equilibria. See docs/certificates/correlated.md.

Weights and prices are scaled to whole numbers, since reducing long fractions would cost the most.
"""

from fractions import Fraction
from itertools import chain, cycle

from proofs_checks.algebra import dot, mix, scaled, show, times, transposed
from proofs_checks.games import read_game
from proofs_checks.reading import Field, Matrix, require


def check(problem: Field, claim: Field, evidence: Field) -> str:
    game, question = problem.split("game")
    flag, question = question.split("coarse")
    (A, B), coarse = read_game(game), flag.boolean()
    judge = _check_distribution if question.has("distribution") else _check_optimum
    return judge(A, B, coarse, question, claim, evidence)


def _check_distribution(
    A: Matrix, B: Matrix, coarse: bool, question: Field, claim: Field, evidence: Field
) -> str:
    x, whole = _distribution(question.fields("distribution")[0], A)
    equilibrium, row_regret, column_regret, deviation = claim.fields(
        "equilibrium", "row_regret", "column_regret", "deviation"
    )
    evidence.fields()

    regrets = [regret / whole for regret in _regrets(A, B, x, coarse)]
    for claimed, regret in zip((row_regret, column_regret), regrets):
        claimed.require(claimed.rational() == regret, "this is not the most that the player gains")
    holds = max(regrets) <= 0
    equilibrium.require(equilibrium.boolean() == holds, "the regrets say otherwise")
    if holds:
        deviation.require(deviation.value is None, "an equilibrium has no profitable deviation")
        return f"The distribution is a {_concept(coarse)}."

    player, plays, gain = deviation.fields("player", "plays", "gain")
    name = player.choice("row", "column")
    U, own = (A, x) if name == "row" else (transposed(B), transposed(x))
    signals = _signals(own, coarse)
    moves = [move.index(len(U)) for move in plays.items(len(signals))]
    actual = (_total([U[move] for move in moves], signals) - _total(U, own)) / whole
    gain.require(gain.rational() == actual, "the deviation gains another amount")
    deviation.require(actual == max(regrets), "another deviation gains more")
    return (
        f"The distribution is not a {_concept(coarse)}: the {name} player can gain {show(actual)}."
    )


def _check_optimum(
    A: Matrix, B: Matrix, coarse: bool, question: Field, claim: Field, evidence: Field
) -> str:
    direction, objective = question.fields("direction", "objective")
    sign = 1 if direction.choice("maximise", "minimise") == "maximise" else -1
    name, C = _objective(objective, A, B)
    distribution, value = claim.fields("distribution", "value")
    (x, whole), best = _distribution(distribution, A), value.rational()
    distribution.require(max(_regrets(A, B, x, coarse)) <= 0, "a player gains by deviating")
    value.require(best == _total(C, x) / whole, "the distribution has another value")

    row, column = evidence.fields("row", "column")
    prices = _prices(row, len(A), coarse), _prices(column, len(A[0]), coarse)
    (y, z, [[bound]]), unit = _whole_numbers(*prices, [[best]])
    charges = _charges(A, y), transposed(_charges(transposed(B), z))
    for worth, first, second in zip(chain(*C), chain(*charges[0]), chain(*charges[1])):
        excess = sign * (worth * unit - bound)
        require(excess <= first + second, "the prices leave room for a better one")
    extreme = "greatest" if sign == 1 else "least"
    return f"The {extreme} expected {name} in a {_concept(coarse)} is {show(best)}."


def _concept(coarse: bool) -> str:
    return "coarse correlated equilibrium" if coarse else "correlated equilibrium"


def _whole_numbers(*tables: Matrix) -> tuple[list[Matrix], int]:
    """The tables times their common denominator, and that denominator."""
    numerators, common = scaled([entry for table in tables for line in table for entry in line])
    entries = map(Fraction, numerators)
    return [[[next(entries) for _ in line] for line in table] for table in tables], common


def _distribution(table: Field, A: Matrix) -> tuple[Matrix, int]:
    """The share of each profile, and the whole."""
    (x,), whole = _whole_numbers(table.matrix(len(A), len(A[0])))
    table.require(min(chain(*x)) >= 0, "a weight is negative")
    table.require(sum(chain(*x)) == whole, "the weights do not sum to 1")
    return x, whole


def _prices(table: Field, strategies: int, coarse: bool) -> Matrix:
    prices = table.matrix(1 if coarse else strategies, strategies)
    table.require(min(chain(*prices)) >= 0, "a price is negative")
    return prices


def _objective(objective: Field, A: Matrix, B: Matrix) -> tuple[str, Matrix]:
    if isinstance(objective.value, list):
        return "value of the stated table", objective.matrix(len(A), len(A[0]))
    name = objective.choice("welfare", "row", "column")
    if name == "welfare":
        return "sum of payoffs", [[a + b for a, b in zip(*lines)] for lines in zip(A, B)]
    return f"payoff of the {name} player", A if name == "row" else B


def _total(table: Matrix, x: Matrix) -> Fraction:
    return dot(list(chain(*table)), list(chain(*x)))


def _signals(x: Matrix, coarse: bool) -> Matrix:
    """For each signal, the share in which it meets each opposing strategy."""
    return [mix([Fraction(1)] * len(x), x)] if coarse else x


def _regrets(A: Matrix, B: Matrix, x: Matrix, coarse: bool) -> list[Fraction]:
    return [
        sum(max(times(U, signal)) for signal in _signals(own, coarse)) - _total(U, own)
        for U, own in ((A, x), (transposed(B), transposed(x)))
    ]


def _charges(U: Matrix, prices: Matrix) -> Matrix:
    """At [a][j], the sum over b of U[b][j] - U[a][j] times the price of b at the signal of a."""
    sums = [(mix(line, U), sum(line)) for line in prices]
    return [
        [switched - total * kept for switched, kept in zip(mixed, payoffs)]
        for payoffs, (mixed, total) in zip(U, cycle(sums))  # a lone signal serves every a
    ]
