"""One worker against two, on the wall clock, with the start of the pool included.

Run it on an idle machine: python -m benchmarks.search
"""

from collections.abc import Iterator
from time import perf_counter

from benchmarks.timing import duration, print_table, ratio
from exactgame import check_equilibrium, minimax, spaces
from exactgame.claims.claim import Claim, claim
from exactgame.claims.search.falsifier import falsify


@claim(game=spaces.games((2, 6), (2, 6), range(10), zero_sum=True))
def optimal_strategies_form_an_equilibrium(game):
    solution = minimax(game)
    return check_equilibrium(game, solution.row, solution.column)


def searches() -> dict[str, Claim]:
    theorem = optimal_strategies_form_an_equilibrium
    return {
        "every 3x3 game with 4 payoffs": theorem.vary(
            game=spaces.games(3, 3, range(4), zero_sum=True), samples=0
        ),
        "every 3x3 game with 5 payoffs, up to relabelling": theorem.vary(
            game=spaces.games(3, 3, range(5), zero_sum=True, up_to_relabelling=True), samples=0
        ),
        "drawn games up to 6x6": theorem.vary(exhaustive=False, samples=40_000),
    }


def rows() -> Iterator[list[str]]:
    for name, theorem in searches().items():
        times, verdicts = [], []
        for jobs in (1, 2):
            start = perf_counter()
            verdicts.append(falsify(theorem, jobs=jobs))
            times.append(perf_counter() - start)
        if not verdicts[0] or verdicts[0] != verdicts[1]:
            raise SystemExit(f"{name}: the verdicts are wrong or differ: {verdicts}")
        yield [name, f"{verdicts[0].tried:,}", *map(duration, times), ratio(*times)]


if __name__ == "__main__":
    header = ["Search", "Instances", "One worker", "Two workers", "Speed-up"]
    print_table("The falsifier", header, rows())
