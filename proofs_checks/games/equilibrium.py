"""Nash equilibrium, by its definition. See docs/certificates/equilibrium.md."""

from fractions import Fraction

from proofs_checks.algebra import dot, mix, show, times
from proofs_checks.games import read_game
from proofs_checks.reading import Field, Vector


def _gains(payoffs: Vector, strategy: Vector) -> Vector:
    """What each pure strategy pays more than the mixed one."""
    expected = dot(strategy, payoffs)
    return [payoff - expected for payoff in payoffs]


def check(problem: Field, claim: Field, evidence: Field) -> str:
    game, row, column = problem.fields("game", "row", "column")
    A, B = read_game(game)
    p, q = row.distribution(len(A)), column.distribution(len(A[0]))
    equilibrium, strict, row_regret, column_regret, deviation = claim.fields(
        "equilibrium", "strict", "row_regret", "column_regret", "deviation"
    )
    evidence.fields()

    gains = {"row": _gains(times(A, q), p), "column": _gains(mix(p, B), q)}
    regrets = max(gains["row"]), max(gains["column"])
    for claimed, regret in zip((row_regret, column_regret), regrets):
        claimed.require(claimed.rational() == regret, "this is not the most that the player gains")
    holds = not any(regrets)
    equilibrium.require(equilibrium.boolean() == holds, "the regrets say otherwise")
    is_strict = holds and all(own.count(Fraction(0)) == 1 for own in gains.values())
    strict.require(strict.boolean() == is_strict, "the best replies say otherwise")
    if holds:
        deviation.require(deviation.value is None, "an equilibrium has no profitable deviation")
        return f"The profile is {'a strict' if is_strict else 'a non-strict'} equilibrium."

    player, strategy, gain = deviation.fields("player", "strategy", "gain")
    name = player.choice("row", "column")
    actual = gains[name][strategy.index(len(gains[name]))]
    gain.require(gain.rational() == actual, "the deviation gains another amount")
    deviation.require(actual == max(regrets), "another deviation gains more")
    return f"The profile is not an equilibrium: the {name} player can gain {show(actual)}."
