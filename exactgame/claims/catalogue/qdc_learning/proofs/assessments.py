"""Section 5.2 for all strengths, priors and real counts.

An IDM updates each belief v of its prior set. So what holds of every v holds of every prior set.
"""

from typing import Any

from exactgame import symbolic as sym
from exactgame.claims.catalogue.qdc_learning.proofs.terms import counted, every
from exactgame.claims.catalogue.qdc_models.terms import equal, updated
from exactgame.symbolic.proving.sized import theorem

_OUTCOMES = (2, 3, 4)


@theorem(sizes=_OUTCOMES)
def unseen_move_is_forgotten(outcomes: int) -> list[Any]:
    """After the counts n of t rounds, the later counts k leave out a move of prior chance <= m.

    Beyond (b m + t) / epsilon - b rounds in all, its chance is below epsilon. A size is the
    number of opposing moves. The prior set is any.
    """
    b, m, epsilon = map(sym.unknowns, ("b", "m", "epsilon"))
    v, n, k = (sym.unknowns(name, outcomes) for name in "vnk")
    counts = [early + later for early, later in zip(n, k)]
    model = [b > 0, sym.mixture(v), counted(n), counted(k), epsilon > 0]
    late = sum(counts) > (b * m + sum(n)) / epsilon - b
    return [
        sym.hinted(chance < epsilon, given=[*model, v[j] <= m, late, equal([k[j]], [0])])
        for j, chance in enumerate(updated(b, v, counts))
    ]


@theorem(sizes=_OUTCOMES)
def beliefs_approach_frequencies(outcomes: int) -> Any:
    """Beyond b / epsilon rounds, each belief is within epsilon of the frequencies.

    A size is the number of opposing moves. The prior set is any.
    """
    b, epsilon = sym.unknowns("b"), sym.unknowns("epsilon")
    v, n = sym.unknowns("v", outcomes), sym.unknowns("n", outcomes)
    t = sum(n)
    near = [abs(chance - count / t) < epsilon for chance, count in zip(updated(b, v, n), n)]
    return sym.hinted(
        every(near),
        given=[b > 0, sym.mixture(v), counted(n), epsilon > 0, t > 0, t * epsilon > b],
        lemmas=[every(abs(x * t - count) <= t for x, count in zip(v, n))],
    )


@theorem(sizes=_OUTCOMES)
def near_frequencies_forgets(outcomes: int) -> list[Any]:
    """A belief within epsilon / 2 of the frequencies gives a move unseen after round t < epsilon.

    That is so beyond 2 t / epsilon rounds. The counts are n until round t, and k afterwards.
    A size is the number of opposing moves.
    """
    epsilon = sym.unknowns("epsilon")
    q, n, k = (sym.unknowns(name, outcomes) for name in "qnk")
    rounds = sum(n) + sum(k)
    history = [counted(n), counted(k), rounds > 0, rounds * epsilon > 2 * sum(n)]
    near = every(abs(x - (i + j) / rounds) <= epsilon / 2 for x, i, j in zip(q, n, k))
    return [
        sym.hinted(q[j] < epsilon, given=[*history, sym.mixture(q), near, equal([k[j]], [0])])
        for j in range(outcomes)
    ]
