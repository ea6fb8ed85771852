"""The worst gap of fictitious play over all zero-sum games with payoffs in [0, 1], beside Z3.

Z3's optimiser gets a Boolean for each move of each round. The better of two linear statements of
the total payoffs counts: as running sums, or by cases of the opposing counts.
"""

from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement, product
from typing import Any

import z3

import exactgame as eg
from benchmarks.timing import duration, print_table, ratio, timed
from exactgame import symbolic as sym

CASES = [(2, 4), (2, 6), (2, 8), (2, 10), (2, 14), (3, 4), (3, 6)]
Z3_SECONDS = 60


def ours(n: int, rounds: int) -> Fraction | None:
    G, player = sym.game(n, n, zero_sum=True), eg.FictitiousPlayer()
    return sym.worst_case(G, player, player, rounds, payoffs=(0, 1)).value


def peer(n: int, rounds: int, by_counts: bool) -> Fraction | None:
    solver, moves = z3.Optimize(), range(n)
    solver.set(timeout=Z3_SECONDS * 1000)
    A = [[z3.Real(f"A_{a}_{b}") for b in moves] for a in moves]
    solver.add(*(z3.And(x >= 0, x <= 1) for row in A for x in row))
    tables = A, [[-A[a][b] for a in moves] for b in moves]
    plays = [
        [[z3.BoolVal(a == 0) for a in moves]]
        + [[z3.Bool(f"x_{side}_{t}_{a}") for a in moves] for t in range(1, rounds)]
        for side in (0, 1)
    ]
    gains = []
    for side, U in enumerate(tables):
        state = _by_counts if by_counts else _by_sums
        gain = z3.Real(f"gain_{side}")
        for chosen in plays[side]:
            solver.add(z3.PbEq([(x, 1) for x in chosen], 1))
        for t, case, totals in state(solver, side, U, plays[1 - side]):
            if t == rounds:
                solver.add(z3.Implies(case, z3.Or(*(gain <= total for total in totals))))
                continue
            for chosen, own in zip(plays[side][t], totals):
                solver.add(z3.Implies(z3.And(case, chosen), z3.And(*(own >= x for x in totals))))
        gains.append(gain)
    best = solver.maximize(z3.Sum(gains))
    return Fraction(str(best.value())) / rounds if solver.check() == z3.sat else None


def _by_sums(solver: Any, side: int, U: Any, opposing: Any) -> Any:
    """Each round's totals, as running sums."""
    totals = [z3.RealVal(0)] * len(U)
    for t, chosen in enumerate(opposing, 1):
        before, totals = totals, [z3.Real(f"total_{side}_{t}_{a}") for a in range(len(U))]
        for (a, row), (b, x) in product(enumerate(U), enumerate(chosen)):
            solver.add(z3.Implies(x, totals[a] == before[a] + row[b]))
        yield t, z3.BoolVal(True), totals


def _by_counts(solver: Any, side: int, U: Any, opposing: Any) -> Any:
    """Each round's totals, with a Boolean for each value of the opposing counts."""
    cases = {(): z3.BoolVal(True)}
    for t, chosen in enumerate(opposing, 1):
        before, seen = cases, combinations_with_replacement(range(len(chosen)), t)
        cases = {moves: z3.Bool(f"seen_{side}_{moves}") for moves in seen}
        for (moves, case), (b, x) in product(before.items(), enumerate(chosen)):
            solver.add(z3.Implies(z3.And(case, x), cases[tuple(sorted((*moves, b)))]))
        solver.add(z3.AtMost(*cases.values(), 1))
        for moves, case in cases.items():
            totals = [z3.Sum([moves.count(b) * x for b, x in enumerate(row)]) for row in U]
            yield t, case, totals


def row(n: int, rounds: int) -> list[object]:
    seconds, value = timed(partial(ours, n, rounds))
    runs = [timed(partial(peer, n, rounds, by_counts)) for by_counts in (False, True)]
    assert all(found in (value, None) for _, found in runs)
    theirs = min((time for time, found in runs if found is not None), default=None)
    versus = [duration(theirs), ratio(theirs, seconds)] if theirs else ["no answer", ""]
    return [f"{n}x{n}", rounds, value, duration(seconds), *versus]


if __name__ == "__main__":
    ours(2, 2)  # the first call loads SymPy
    header = ["Games", "Rounds", "Worst gap", "exactgame", "Z3", "Ratio"]
    print_table("Worst cases over all games", header, (row(*case) for case in CASES))
