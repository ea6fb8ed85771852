"""Seeded histories and absorptions, and copies whose claim is false."""

from copy import deepcopy
from fractions import Fraction
from random import Random

import exactgame as eg

GAME = eg.Game([[1, 2], [0, 3]])
PRECISE = eg.Learner(eg.PDM(2, ["1/2", "1/2"]))
IGNORANT = eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(2)))


def belief(rng, n):
    weights = [rng.randrange(3) for _ in range(n)]
    weights[rng.randrange(n)] += 1
    return [Fraction(w, sum(weights)) for w in weights]


def learner(rng, kind, m, n):
    if kind == "fictitious":
        weights = rng.choice([None, belief(rng, n)])
        return eg.FictitiousPlayer(rng.choice([None, rng.randrange(m)]), weights=weights)
    if kind == "script":
        return eg.Scripted([(rng.randrange(m), rng.randint(1, 3)) for _ in range(3)])
    prior = {
        "precise": lambda: eg.CredalSet([belief(rng, n)]),
        "points": lambda: eg.CredalSet([belief(rng, n) for _ in range(3)]),
        "constraints": lambda: eg.CredalSet.from_intervals(
            [p / 2 for p in belief(rng, n)], [1] * n
        ),
        "vacuous": lambda: eg.CredalSet.vacuous(n),
    }[kind]()
    strength = Fraction(rng.randint(1, 12), 2)
    return eg.Learner(eg.IDM(strength, prior), admissible=rng.random() < 0.7)


def gist(certificate):
    """The part of a claim that has one true value: either player at fault may be named."""
    claim = certificate["claim"]
    return {**claim, "escape": None, "violation": (claim["violation"] or {}).get("round")}


def random_case(seed, kinds, absorption, legal):
    """A certificate, and the same with a payoff changed so that its claim is false."""
    rng = Random(seed)
    while True:
        m, n = rng.randint(2, 3), rng.randint(2, 3)
        # Few distinct payoffs make ties and dominated moves common.
        payoffs = {
            name: [[rng.randint(-1, 2) for _ in range(n)] for _ in range(m)]
            for name in rng.choice(["A", "AB"])
        }
        pair = learner(rng, kinds[0], m, n), learner(rng, kinds[1], n, m)
        played = eg.play(eg.Game(*payoffs.values()), *pair, rng.randint(1, 8), "random", seed=seed)
        rounds = list(eg.History.from_runs(played.runs))
        if not legal:
            rounds[rng.randrange(len(rounds))] = rng.randrange(m), rng.randrange(n)
        check = eg.check_absorption if absorption else eg.check_history
        question = (*pair, rounds, rounds[-1]) if absorption else (*pair, rounds)
        true = check(eg.Game(*payoffs.values()), *question).certificate
        a, b, new = rng.randrange(m), rng.randrange(n), rng.choice([-3, 4])
        payoffs["A"][a][b] = new
        changed = check(eg.Game(*payoffs.values()), *question).certificate
        if true["claim"]["compatible"] == legal and gist(changed) != gist(true):
            false = deepcopy(true)
            false["problem"]["game"]["A"][a][b] = str(new)
            return true, false


CASES = [
    (("precise", "points"), False, True),
    (("constraints", "vacuous"), False, False),
    (("fictitious", "script"), False, True),
    (("points", "constraints"), True, True),
    (("vacuous", "fictitious"), True, True),
    (("precise", "precise"), True, False),
]


def after(rounds):
    return eg.check_absorption(
        GAME, IGNORANT, PRECISE, eg.History.from_runs([((0, 0), rounds)]), (0, 0)
    ).certificate


def stubborn(strength):
    """The row player stays with a wrong belief for about as many rounds as its strength."""
    row = eg.Learner(eg.IDM(strength, eg.CredalSet([[0, 1], ["1/4", "3/4"]])))
    return lambda profile: eg.check_absorption(GAME, row, PRECISE, [], profile).certificate


def misstated(certificate, **changes):
    return {**certificate, "claim": {**certificate["claim"], **changes}}


def pairs():
    """A true certificate and a false one, many times."""
    absorbed, locks, leaves = after(10**100), *map(stubborn(10**100), [(0, 0), (1, 0)])
    assert absorbed["claim"]["absorbed"]
    assert not locks["claim"]["absorbed"]
    # Row 0 is better by (t - strength) at the belief (0, 1), and ties with row 1 when that is 0.
    assert locks["claim"]["lock_in"] == leaves["claim"]["max_run"] == str(10**100 + 1)
    dominated = eg.check_history(eg.Game([[0, 0], [0, 1]]), IGNORANT, IGNORANT, [(0, 0)])
    unfiltered = deepcopy(dominated.certificate)
    unfiltered["problem"]["row"]["admissible"] = False
    return [
        *(random_case(seed, *case) for seed, case in enumerate(CASES)),
        (absorbed, misstated(absorbed, strict=False)),
        (locks, misstated(locks, lock_in=str(10**100))),
        (leaves, misstated(leaves, max_run=None)),
        (dominated.certificate, unfiltered),
    ]


def few_pairs():
    """A history, a violation, an absorption, and a lock-in after 10^100 rounds."""
    drawn = pairs()
    return [drawn[0], drawn[1], drawn[3], drawn[-3]]
