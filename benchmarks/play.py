"""Time `play` beside QuantEcon's fictitious play, and the verification of long plays."""

import argparse
import random
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from statistics import geometric_mean

import exactgame as eg
import proofs_checks
from benchmarks.timing import available, duration, print_table, ratio, timed
from exactgame.learning.play.result import PlayResult, play
from exactgame.learning.rules.fictitious import FictitiousPlayer
from exactgame.learning.rules.rule import LearningRule

SHAPLEY = eg.Game([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [[0, 0, 1], [1, 0, 0], [0, 1, 0]])
SIZES = (3, 10, 100)


def without_saddle(size: int, seed: int) -> list[list[int]]:
    rng = random.Random(seed)
    while True:
        A = [[rng.randint(-100, 100) for _ in range(size)] for _ in range(size)]
        if max(map(min, A)) < min(map(max, zip(*A))):
            return A


def ours(A: list[list[int]], learner: LearningRule, rounds: int) -> PlayResult:
    """From the payoffs to both players' counts, which is what the peer's beliefs amount to."""
    played = play(eg.Game(A), learner, learner, rounds)
    assert sum(played.row_counts) == sum(played.column_counts) == rounds
    return played


def quantecon_seconds(A: list[list[int]], rounds: int) -> float:
    import numpy as np
    from quantecon.game_theory import FictitiousPlay, NormalFormGame, Player

    payoffs = np.array(A, float)
    peer = FictitiousPlay(NormalFormGame([Player(payoffs), Player(-payoffs.T)]))
    first = np.eye(len(A))[0]
    peer.play(actions=(first.copy(), first.copy()), num_reps=10)
    return timed(partial(peer.play, actions=(first.copy(), first.copy()), num_reps=rounds), 0)[0]


def beside_peer(rounds: int, seeds: int, peer_rounds: int) -> Iterator[tuple[object, ...]]:
    for size in SIZES:
        learners = FictitiousPlayer(), eg.Learner(eg.PDM(1, [Fraction(1, size)] * size))
        measured = []
        for seed in range(seeds):
            A = without_saddle(size, seed)
            (classical, played), (pdm, _) = (timed(partial(ours, A, x, rounds)) for x in learners)
            peer = quantecon_seconds(A, peer_rounds) * rounds / peer_rounds
            measured.append((peer, classical, pdm))
            yield f"{size}x{size}", seed, len(played.runs), *_compared(*measured[-1])
        yield f"{size}x{size}", "mean", "", *_compared(*map(geometric_mean, zip(*measured)))


def _compared(peer: float, classical: float, pdm: float) -> tuple[str, ...]:
    return *map(duration, (peer, classical, pdm)), ratio(peer, classical), ratio(peer, pdm)


def verification() -> Iterator[tuple[object, ...]]:
    jobs = [("Shapley, 10^100 rounds", SHAPLEY, FictitiousPlayer(0), FictitiousPlayer(1))]
    for size in (3, 100):
        game = eg.Game(without_saddle(size, 0))
        jobs.append((f"{size}x{size}", game, FictitiousPlayer(), FictitiousPlayer()))
    for name, *setting in jobs:
        playing, played = timed(partial(play, *setting, 10**100, max_runs=100_000))
        check, result = timed(partial(eg.check_history, *setting, played))
        write, certificate = timed(partial(getattr, result, "certificate"))
        verify, proved = timed(partial(proofs_checks.verify, certificate))
        assert proved.claim["compatible"]
        yield name, len(played.runs), *map(duration, (playing, check, write, verify))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10**6)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--peer-rounds", type=int, help="time the peer on fewer rounds, and scale")
    options = parser.parse_args()
    if available("quantecon", module=True):
        peer_rounds = options.peer_rounds or options.rounds
        scaled = "" if peer_rounds == options.rounds else f" (peer scaled from {peer_rounds:,})"
        print_table(
            f"{options.rounds:,} rounds of zero-sum games with no saddle point{scaled}",
            ("Game", "Seed", "Runs", "QuantEcon", "Classical", "PDM", "Ratio", "PDM ratio"),
            beside_peer(options.rounds, options.seeds, peer_rounds),
        )
    header = ("Game", "Runs", "PlayResult", "Check", "Certificate", "Verify")
    print_table("Long plays, verified", header, verification())


if __name__ == "__main__":
    main()
