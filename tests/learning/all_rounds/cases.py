"""Seeded questions about all rounds, and what the rules' own definitions say of the answers."""

import random
from fractions import Fraction

import exactgame as eg
from exactgame.learning import measures
from exactgame.learning.rules.pair import Pair

SHAPLEY = eg.Game([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [[0, 0, 1], [1, 0, 0], [0, 1, 0]])
COORDINATION = eg.Game([[1, 0], [0, 1]], [[1, 0], [0, 1]])
OPPOSED = [eg.Learner(eg.PDM("12/5", rho)) for rho in (["5/12", "7/12"], ["7/12", "5/12"])]

RULES = {
    "fictitious": lambda rng, m, n: eg.FictitiousPlayer(rng.choice([*range(m), None])),
    "weights": lambda rng, m, n: eg.FictitiousPlayer(
        rng.choice([0, None]), [Fraction(rng.randint(0, 9), 4) for _ in range(n)]
    ),
    "precise": lambda rng, m, n: eg.Learner(eg.PDM(rng.randint(1, 4), [Fraction(1, n)] * n)),
    "imprecise": lambda rng, m, n: eg.Learner(
        eg.IDM(1, eg.CredalSet.vacuous(n)), rng.choice(["maximality", "maximin"])
    ),
    "memory": lambda rng, m, n: eg.FictitiousPlayer(
        0, rng.choice([None, range(n)]), rng.randint(1, 3), rng.choice([None, "2/3"])
    ),
    "discount": lambda rng, m, n: eg.FictitiousPlayer(discount=Fraction(rng.randint(1, 4), 5)),
    "regret": lambda rng, m, n: eg.RegretMatcher(rng.random() < 0.5),
    "script": lambda rng, m, n: eg.Scripted([rng.randrange(m) for _ in range(3)], repeat=True),
}


def drawn(seed, kinds, largest=3):
    """A game, two learners, the ties and the order."""
    rng = random.Random(seed)
    m, n = rng.randint(2, largest), rng.randint(2, largest)
    A, B = ([[rng.randint(0, 5) for _ in range(n)] for _ in range(m)] for _ in "AB")
    ties = rng.choice(["all", "all", "all", "lowest", "keep", ("highest", "all")])
    row, column = RULES[kinds[0]](rng, m, n), RULES[kinds[1]](rng, n, m)
    return eg.Game(A, B), row, column, ties, rng.choice(["simultaneous", "alternating"])


def histories(game, row, column, ties, order, depth=5, rounds=120):
    """All histories of `depth` rounds, or 60 of them, and some longer ones."""
    rules = (ties, ties) if isinstance(ties, str) else ties
    pair, rng = Pair(game, row, column, order), random.Random(0)

    def allowed(moves, side, past):
        rule = rules[side]
        if rule == "keep" and past and past[-1][side] in moves:
            return [past[-1][side]]
        return moves if rule == "all" else [max(moves) if rule == "highest" else min(moves)]

    layer = [((), pair.start())]
    for t in range(rounds):
        layer = [
            ((*past, (a, b)), pair.after(state, (a, b), t))
            for past, state in layer
            for a in allowed(pair.rows(state, t), 0, past)
            for b in allowed(pair.columns(state, a, t), 1, past)
        ]
        layer = rng.sample(layer, min(len(layer), 60 if t < depth else 3))
        if t + 1 in (depth, rounds):
            yield from (past for past, _ in layer)


def assert_agrees(found, game, played):
    late = list(played[found.after :])
    assert set(late) <= set(found.profiles)
    if found.outcome == "absorbed":
        assert len(set(late)) <= 1
    if found.outcome == "periodic":
        assert late == [found.profiles[t % len(found.profiles)] for t in range(len(late))]
    if found.gap is not None:
        for t in range(found.gap_after, len(played) + 1):
            past = eg.History(played[:t])
            rows, columns = (
                tuple(sum(n for p, n in past.runs if p[side] == a) for a in range(moves))
                for side, moves in enumerate(game.shape)
            )
            assert measures.gap(game, rows, columns) >= found.gap
