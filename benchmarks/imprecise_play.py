"""Time `play` for IDM learners on 10x10 games, beside a fresh solve in each round.

The fresh solves are timed at evenly spaced rounds of the same play, and scaled up to all rounds.
"""

import argparse
import random
from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product

import exactgame as eg
from benchmarks.timing import duration, print_table, ratio, timed
from exactgame.learning.play.result import TIE_RULES, PlayResult, play

SIZE, ROUNDS = 10, 10_000
HEADER = (
    "Game",
    "Prior",
    "Rule",
    "Strength",
    "Ties",
    "Runs",
    "PlayResult",
    "Fresh solves",
    "Ratio",
)
PRIORS = {
    "vacuous": eg.CredalSet.vacuous(SIZE),
    "intervals": eg.CredalSet.from_intervals([Fraction(1, 40)] * SIZE, [Fraction(1, 4)] * SIZE),
}


def without_pure_equilibrium(rng: random.Random, zero_sum: bool) -> eg.Game:
    while True:
        A, B = ([[rng.randint(-100, 100) for _ in range(SIZE)] for _ in range(SIZE)] for _ in "AB")
        if zero_sum:
            B = [[-payoff for payoff in row] for row in A]
        cells = product(range(SIZE), repeat=2)
        if not any(A[r][c] == max(row[c] for row in A) and B[r][c] == max(B[r]) for r, c in cells):
            return eg.Game(A, B)


def sampled_counts(played: PlayResult, samples: int) -> list[tuple[list[int], list[int]]]:
    """The counts of the columns and of the rows, in the middle of each of so many stretches."""
    wanted = deque(ROUNDS * (2 * k + 1) // (2 * samples) for k in range(samples))
    profiles = (profile for profile, length in played.runs for _ in range(length))
    rows, columns, found = [0] * SIZE, [0] * SIZE, []
    for done, (row, column) in enumerate(profiles):
        if wanted and done == wanted[0]:
            wanted.popleft()
            found.append((columns.copy(), rows.copy()))
        rows[row] += 1
        columns[column] += 1
    return found


def solve_afresh(
    game: eg.Game, learner: eg.Learner, counts: list[tuple[list[int], list[int]]]
) -> None:
    solve = eg.maximin if learner.rule == "maximin" else eg.maximal_strategies
    tables = game.own_payoffs("row"), game.own_payoffs("column")
    for both in counts:
        for U, seen in zip(tables, both):
            solve(U, learner.model.update(seen))


def measure(options: argparse.Namespace) -> Iterator[tuple[object, ...]]:
    rng = random.Random(options.seed)
    games = {name: without_pure_equilibrium(rng, name == "zero-sum") for name in options.games}
    cases = product(games, PRIORS, options.rules, options.strengths, options.ties)
    for name, prior, rule, strength, ties in cases:
        game, learner = games[name], eg.Learner(eg.IDM(strength, PRIORS[prior]), rule)
        ours, played = timed(partial(play, game, learner, learner, ROUNDS, ties, seed=0), 0.05)
        counts = sampled_counts(played, options.samples)
        fresh = timed(partial(solve_afresh, game, learner, counts), 0)[0] * ROUNDS / len(counts)
        times = duration(ours), duration(fresh), ratio(fresh, ours)
        yield name, prior, rule, strength, ties, len(played.runs), *times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    kinds, rules = ("zero-sum", "general"), ("maximality", "maximin")
    parser.add_argument("--games", nargs="+", choices=kinds, default=kinds)
    parser.add_argument("--rules", nargs="+", choices=rules, default=rules)
    parser.add_argument("--strengths", nargs="+", type=int, default=(2, 100, 5000))
    parser.add_argument("--ties", nargs="+", choices=TIE_RULES, default=TIE_RULES)
    parser.add_argument("--samples", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    print_table(f"{ROUNDS:,} rounds of imprecise learners", HEADER, measure(parser.parse_args()))


if __name__ == "__main__":
    main()
