"""Time `check_history`, its certificate and the checker on long legal histories of 5x5 games."""

import argparse
import random
from collections.abc import Iterator
from functools import partial

import exactgame as eg
import proofs_checks
from benchmarks.timing import duration, print_table, timed
from exactgame.learning.rules.rule import bind_rules

SIZE = 5
HEADER = ("Game", "Rule", "Rounds", "Runs", "Check", "Certificate", "Verify")


def games(rng: random.Random) -> dict[str, eg.Game]:
    def table(bound: int) -> list[list[int]]:
        return [[rng.randint(-bound, bound) for _ in range(SIZE)] for _ in range(SIZE)]

    # Each move beats two others, so that play never settles and ties are frequent.
    cyclic = [[(0, 1, -1, 1, -1)[(r - c) % SIZE] for c in range(SIZE)] for r in range(SIZE)]
    return {
        "zero-sum": eg.Game(table(100)),
        "general": eg.Game(table(100), table(100)),
        "cyclic": eg.Game(cyclic),
    }


def legal_history(
    game: eg.Game, learner: eg.Learner, rounds: int, rng: random.Random
) -> list[tuple[int, int]]:
    """Each move is drawn evenly from the playable ones."""
    trackers = [player.tracker() for player in bind_rules(game, learner, learner)]
    history = []
    for _ in range(rounds):
        row, column = (rng.choice(tracker.playable()) for tracker in trackers)
        history.append((row, column))
        trackers[0].observe(row, column, 1)
        trackers[1].observe(column, row, 1)
    return history


def measure(lengths: list[int], strength: int) -> Iterator[tuple[object, ...]]:
    rng = random.Random(0)
    for name, game in games(rng).items():
        for rule in ("maximality", "maximin"):
            learner = eg.Learner(eg.IDM(strength, eg.CredalSet.vacuous(SIZE)), rule)
            longest = legal_history(game, learner, max(lengths), rng)
            for rounds in lengths:
                history = longest[:rounds]
                check, result = timed(partial(eg.check_history, game, learner, learner, history))
                write, certificate = timed(partial(getattr, result, "certificate"))
                verify, proved = timed(partial(proofs_checks.verify, certificate))
                assert proved.claim["compatible"]
                runs = len(proved.problem["history"])
                yield name, rule, rounds, runs, *map(duration, (check, write, verify))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", nargs="+", type=int, default=[1000, 10_000])
    # A strong prior keeps many moves playable, so that nearly every round starts a new run.
    parser.add_argument("--strengths", nargs="+", type=int, default=[2, 10_000])
    options = parser.parse_args()
    for strength in options.strengths:
        title = f"Histories of IDM learners of strength {strength}"
        print_table(title, HEADER, measure(options.rounds, strength))


if __name__ == "__main__":
    main()
