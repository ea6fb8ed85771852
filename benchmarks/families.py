"""Degenerate and ill-conditioned games through `minimax`, beside exact SoPlex and QSopt_ex."""

import argparse
import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import permutations, product
from operator import gt, lt

from benchmarks.minimax import COMPARISON, beside_exact, random_game
from benchmarks.peers import Payoffs
from benchmarks.timing import print_table
from exactgame.numbers import dot


def blotto(score: Callable[[int, int], int], troops: int) -> Payoffs:
    """Colonel Blotto on four fields, scored from the numbers of fields won and lost."""
    plans = [plan for plan in product(range(troops + 1), repeat=4) if sum(plan) == troops]
    return [[score(sum(map(gt, a, b)), sum(map(lt, a, b))) for b in plans] for a in plans]


def tournament(n: int) -> Payoffs:
    draw = random.Random(n)
    A = [[0] * n for _ in range(n)]
    for i in range(n):
        for j in range(i):
            A[i][j] = draw.choice((-1, 1))
            A[j][i] = -A[i][j]
    return A


def low_rank(rank: int, n: int) -> Payoffs:
    draw = random.Random(n)
    factors = [[draw.randint(-10, 10) for _ in range(rank)] for _ in range(2 * n)]
    return [[dot(left, right) for right in factors[n:]] for left in factors[:n]]


def hilbert(sign: Callable[[int, int], int], n: int) -> Payoffs:
    return [[Fraction(sign(i, j), i + j + 1) for j in range(n)] for i in range(n)]


def nearly_constant(n: int) -> Payoffs:
    return [[1 + Fraction(k, 10**30) for k in row] for row in random_game(n, n)]


FAMILIES: dict[str, tuple[Callable[[int], Payoffs], Sequence[int]]] = {
    "blotto-margin": (partial(blotto, lambda won, lost: won - lost), (7, 10, 11, 13)),
    "blotto-majority": (
        partial(blotto, lambda won, lost: (won > lost) - (won < lost)),
        (7, 10, 11),
    ),
    "blotto-fields-won": (partial(blotto, lambda won, _: won), (7, 10, 11)),
    "tournament": (tournament, (101, 200)),
    "rank-10": (partial(low_rank, 10), (101, 200, 400)),
    "rank-12": (partial(low_rank, 12), (230,)),
    "hilbert-checkerboard": (partial(hilbert, lambda i, j: (-1) ** (i + j)), (20, 40, 61)),
    "hilbert-rows": (partial(hilbert, lambda i, _: (-1) ** i), (20, 40, 61)),
    "nearly-constant": (nearly_constant, (31, 60, 120)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--families", nargs="+", choices=FAMILIES, default=list(FAMILIES))
    parser.add_argument("--sizes", nargs="+", type=int, help="in place of each family's own")
    options = parser.parse_args()
    rows = (
        row
        for name in options.families
        for size in options.sizes or FAMILIES[name][1]
        for row in beside_exact(f"{name} {size}", FAMILIES[name][0](size))
    )
    print_table("Hard games", COMPARISON, rows)


if __name__ == "__main__":
    main()


def poker(cards: int) -> Payoffs:
    """Kuhn's poker, summed over the deals: 3^cards plans against 4^cards."""

    def won(sign: int, first: str, second: tuple[bool, bool]) -> int:
        calls, bets = second
        if first == "bet":
            return 2 * sign if calls else 1
        return (2 * sign if first == "call" else -1) if bets else sign

    deals = list(permutations(range(cards), 2))
    replies = list(product(product((False, True), repeat=2), repeat=cards))
    return [
        [sum(won(1 if i > j else -1, plan[i], reply[j]) for i, j in deals) for reply in replies]
        for plan in product(("fold", "call", "bet"), repeat=cards)
    ]
