"""Statements up to a horizon, from all histories; and thresholds, a strength at a time."""

from fractions import Fraction

import exactgame as eg
from exactgame.learning.rules.pair import Pair


def all_histories(game, row, column, order, rounds):
    """Entry t lists those of t rounds. None are merged."""
    pair, layers = Pair(game, row, column, order), [[()]]
    for _ in range(rounds):
        layers.append([(*h, p) for h in layers[-1] for p in pair.profiles_after(eg.History(h))])
    return layers


def _measure(game, history, name):
    state = eg.state_at(game, history)
    if name in ("regret", "swap_regret"):
        return max(getattr(state, f"{player}_{name}") for player in ("row", "column"))
    return getattr(state, name)


def _occurs(game, event, histories, opened):
    """In the last round of one of these."""
    ((name, detail),) = event.items()
    if name == "reaches":
        side, move, count = ["row", "column"].index(detail[0]), detail[1], Fraction(detail[2])
        return any(sum(p[side] == move for p in h) >= count for h in histories)
    if name == "leaves":
        return any(
            list(h[-2]) == detail if detail else _is_equilibrium(game, *h[-2])
            for h in histories
            if len(h) > 1 and h[-1] != h[-2]
        )
    if name == "forces":
        free = {h[:-1] for h in histories if list(h[-1]) != detail}
        return any(h[:-1] not in free and len(h) > opened for h in histories)
    return any((list(h[-1]) == detail) == (name == "plays") for h in histories)


def _is_equilibrium(game, a, b):
    return game.A[a][b] == max(row[b] for row in game.A) and game.B[a][b] == max(game.B[a])


def assert_horizon_holds(game, row, column, order, statements):
    opened = any(getattr(rule, "opening", None) is not None for rule in (row, column))
    listed = [stated.get("values", stated.get("histories")) for stated in statements]
    lengths = [len(x) if x else int(Fraction(s["rounds"])) for x, s in zip(listed, statements)]
    layers = all_histories(game, row, column, order, max(lengths))
    for stated, numbers, rounds in zip(statements, listed, lengths):
        for t, histories in enumerate(layers[1 : rounds + 1], 1):
            if "event" in stated:
                claimed = stated["occurs"] and t == rounds
                assert _occurs(game, stated["event"], histories, opened) == claimed
            elif "worst" in stated:
                worst = max(_measure(game, h, stated["worst"]) for h in histories)
                assert Fraction(numbers[t - 1]) == worst
            else:
                assert Fraction(numbers[t - 1]) == len(histories)


def assert_strengths_hold(holds_at, intervals, closed):
    """At each end, just beside it, and at some other strengths."""
    spans = [[None if end is None else Fraction(end) for end in pair] for pair in intervals]
    ends = [end for pair in spans for end in pair if end is not None]
    near = {end + Fraction(k, 1000) for end in ends for k in (-1, 0, 1)}
    for beta in sorted(near | {Fraction(1, 1000), Fraction(1), Fraction(5, 2), Fraction(1000)}):
        if beta > 0:
            inside = any(low < beta and (high is None or beta < high) for low, high in spans)
            assert holds_at(beta) == (inside or (closed and beta in ends)), beta
