"""The standard rules, drawn at random, and what they may play by their definitions."""

from fractions import Fraction

import exactgame as eg


def tied_game(rng):
    rows, columns = rng.randint(2, 3), rng.randint(2, 3)
    tables = [[[rng.randint(-1, 1) for _ in range(columns)] for _ in range(rows)] for _ in "AB"]
    return eg.Game(*tables)


def drawn_rule(rng, opposing):
    if rng.random() < 0.25:
        return eg.RegretMatcher(plus=rng.random() < 0.5)
    return eg.FictitiousPlayer(
        opening=rng.choice([0, 1, None]),
        weights=rng.choice([None, [rng.choice([0, 1, 2, "7/5"]) for _ in range(opposing)]]),
        memory=rng.choice([None, None, None, 1, 2, 5]),
        discount=rng.choice([None, None, "1/2", "2/3", "9/10"]),
    )


def drawn_setting(rng):
    game = tied_game(rng)
    return game, drawn_rule(rng, game.shape[1]), drawn_rule(rng, game.shape[0])


def by_definition(rule, U, seen):
    """The playable moves after these pairs (own move, opposing move)."""
    moves = range(len(U))
    if isinstance(rule, eg.RegretMatcher):
        regrets = [0] * len(U)
        for own, j in seen:
            regrets = [regrets[a] + U[a][j] - U[own][j] for a in moves]
            regrets = [max(r, 0) for r in regrets] if rule.plus else regrets
        return tuple(a for a in moves if regrets[a] > 0) or tuple(moves)
    if not seen and rule.opening is not None:
        return (rule.opening,)
    prior = [sum(u * w for u, w in zip(row, rule.weights or ())) for row in U]
    rounds = [prior, *([row[j] for row in U] for _, j in seen)]
    totals = [Fraction(0)] * len(U)
    for payoffs in rounds[-(rule.memory or len(rounds)) :]:
        totals = [(rule.discount or 1) * total + u for total, u in zip(totals, payoffs)]
    return tuple(a for a in moves if totals[a] == max(totals))


def offered(game, row, column, history):
    return (
        by_definition(row, list(game.A), history),
        by_definition(column, list(game.B.transposed()), [(b, a) for a, b in history]),
    )
