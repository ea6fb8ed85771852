"""All histories, against a plain dict search and bounded model checking with Z3.

The dict search is handed every playable set for free. Our times include deciding them.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from random import Random
from typing import Any

import exactgame as eg
from benchmarks.timing import available, duration, print_table, ratio, timed
from exactgame.learning.exploration.properties import CountReaches, Sometimes
from exactgame.learning.exploration.search import check_property, count_histories
from exactgame.learning.rules.rule import BoundRule, bind_rules

Counts = tuple[int, ...]
Options = Mapping[Counts, Sequence[int]]

ROCK_PAPER_SCISSORS = eg.Game([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
HUNDRED_ROUNDS = 1246736422272319006296210012708343235653837901296529038610361788013969267


def games(seed: int) -> dict[str, eg.Game]:
    rng = Random(seed)

    def drawn(size: int) -> eg.Game:
        return eg.Game([[rng.randint(-5, 5) for _ in range(size)] for _ in range(size)])

    return {
        "rps": ROCK_PAPER_SCISSORS,
        "shapley": eg.Game([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [[0, 0, 1], [1, 0, 0], [0, 1, 0]]),
        "2x2": eg.Game([[1, -1], [-1, 1]]),
        "3x3": drawn(3),
        "4x4": drawn(4),
    }


def learner(rule: str, size: int) -> eg.Learner:
    if rule == "pdm":
        return eg.Learner(eg.PDM(2, [f"1/{size}"] * size))
    model = eg.IDM(2, eg.CredalSet.vacuous(size))
    return eg.Learner(model, "maximin" if rule == "maximin" else "maximality")


class Decided(dict[Counts, Sequence[int]]):
    """Playable moves by opposing counts, from the trackers of play."""

    def __init__(self, player: BoundRule) -> None:
        self._player: Any = player
        self._tracker: Any = player.tracker()

    def __missing__(self, counts: Counts) -> Sequence[int]:
        if self._player.counting.precise:
            self[counts] = self._player.tracker((0, *run) for run in enumerate(counts)).playable()
        else:
            self[counts] = self._tracker.playable_at(counts)
        return self[counts]


def dict_search(size: int, rows: Options, columns: Options, rounds: int) -> tuple[int, int, int]:
    """The histories, the states in all rounds, and the highest count of the first row."""
    layer, states = {((0,) * size, (0,) * size): 1}, 1
    for _ in range(rounds):
        following: dict[tuple[Counts, Counts], int] = defaultdict(int)
        for (r, c), ways in layer.items():
            for a in rows[c]:
                moved = r[:a] + (r[a] + 1,) + r[a + 1 :]  # noqa: RUF005
                for b in columns[r]:
                    following[moved, c[:b] + (c[b] + 1,) + c[b + 1 :]] += ways  # noqa: RUF005
        layer = following
        states += len(layer)
    return sum(layer.values()), states, max(r[0] for r, _ in layer)


def reaches(game: eg.Game, both: eg.Learner, rounds: int, count: int) -> bool:
    return bool(check_property(game, both, both, rounds, Sometimes(CountReaches("row", 0, count))))


def against_dicts(options: argparse.Namespace) -> Iterator[Sequence[object]]:
    """The count that is asked for is just out of reach, so the whole space is searched."""
    for name in options.games:
        game = games(options.seed)[name]
        size = game.shape[0]
        for rule, rounds in ((rule, rounds) for rule in options.rules for rounds in options.rounds):
            both = learner(rule, size)
            rows, columns = map(Decided, bind_rules(game, both, both))
            dict_search(size, rows, columns, rounds)
            free = partial(dict_search, size, dict(rows), dict(columns), rounds)
            peer, (expected, states, most) = timed(free, 0.05)
            counting, counted = timed(partial(count_histories, game, both, both, rounds), 0.2)
            reaching, reached = timed(partial(reaches, game, both, rounds, most + 1), 0.2)
            assert counted == expected
            assert not reached
            if (name, rule, rounds) == ("rps", "maximality", 100):
                assert counted == HUNDRED_ROUNDS
            times = (text for t in (counting, reaching) for text in (duration(t), ratio(peer, t)))
            yield name, rule, rounds, f"{states:,}", duration(peer), *times


def z3_reaches(game: eg.Game, rounds: int, count: int) -> bool:
    """Near-ignorant maximality of strength 2: a move is a best reply to counts plus some prior.

    No move of the game may be dominated.
    """
    z3: Any = import_module("z3")

    solver, size = z3.Solver(), game.shape[0]
    moves = [[[z3.Bool(f"m{s}_{t}_{a}") for a in range(size)] for t in range(rounds)] for s in "rc"]
    counts: list[list[Any]] = [[0] * size, [0] * size]
    tables = game.own_payoffs("row").integers, game.own_payoffs("column").integers
    for t in range(rounds):
        for side, table in enumerate(tables):
            prior = [z3.Real(f"v{side}_{t}_{j}") for j in range(size)]
            solver.add(z3.Sum(prior) == 2, *(mass >= 0 for mass in prior))
            belief = [mass + n for mass, n in zip(prior, counts[1 - side])]
            payoffs = [z3.Sum([u * w for u, w in zip(row, belief)]) for row in table]
            solver.add(z3.PbEq([(move, 1) for move in moves[side][t]], 1))
            for move, own in zip(moves[side][t], payoffs):
                solver.add(z3.Implies(move, z3.And([own >= other for other in payoffs])))
        counts = [[n + z3.If(m, 1, 0) for n, m in zip(counts[s], moves[s][t])] for s in (0, 1)]
    solver.add(counts[0][0] >= count)
    return bool(solver.check() == z3.sat)


def against_z3(rounds: int) -> Iterator[Sequence[object]]:
    for name in ("rps", "shapley", "2x2"):
        game = games(0)[name]
        both = learner("maximality", game.shape[0])
        decide: Callable[[int], bool] = partial(reaches, game, both, rounds)
        most = max(filter(decide, range(rounds + 1)))
        for count in (most, most + 1):
            peer, expected = timed(partial(z3_reaches, game, rounds, count), 0)
            ours, found = timed(partial(decide, count), 0.1)
            assert found == expected
            yield name, count, found, duration(peer), duration(ours), ratio(peer, ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names, rules = list(games(0)), ("maximality", "maximin", "pdm")
    parser.add_argument("--games", nargs="*", choices=names, default=names)
    parser.add_argument("--rules", nargs="+", choices=rules, default=rules)
    parser.add_argument("--rounds", nargs="+", type=int, default=(50, 100))
    parser.add_argument("--z3-rounds", type=int, default=20, help="0 leaves Z3 out")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    header = ("Game", "Rule", "Rounds", "States", "Dicts", "Count", "Ratio", "Reach", "Ratio")
    print_table("All histories", header, against_dicts(options))
    if options.z3_rounds and available("z3", module=True):
        title = f"Can the first row be played so often in {options.z3_rounds} rounds?"
        columns = ("Game", "Count", "Answer", "Z3", "exactgame", "Ratio")
        print_table(title, columns, against_z3(options.z3_rounds))


if __name__ == "__main__":
    main()
