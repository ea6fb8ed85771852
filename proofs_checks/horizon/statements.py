"""What is claimed up to a horizon. A statement is shown each of its rounds in turn."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from operator import mul
from typing import Protocol

from proofs_checks.algebra import show
from proofs_checks.beliefs.credal import Table
from proofs_checks.horizon.states import Play, Profile, Round, Watched
from proofs_checks.reading import Field

PLAYERS = ("row", "column")
# Each measure of regret is the largest over these players.
REGRETS = {
    "regret": (0, 1),
    "row_regret": (0,),
    "column_regret": (1,),
    "swap_regret": (0, 1),
    "row_swap_regret": (0,),
    "column_swap_regret": (1,),
}


class Statement(Protocol):
    rounds: int
    words: str

    def require(self, now: Round) -> None:
        """What it says of this round is true."""


def read_statement(stated: Field, play: Play, watched: Watched) -> Statement:
    """The counts that it reads are added to `watched`."""
    if stated.has("histories"):
        return Histories(stated)
    return (Worst if stated.has("worst") else FirstOccurrence)(stated, play, watched)


class Histories:
    def __init__(self, stated: Field) -> None:
        self.totals, self.ways = stated.fields("histories")[0].items(), Counter([0])
        stated.require(self.totals, "no round is stated")
        self.rounds, last = len(self.totals), show(self.totals[-1].count())
        self.words = f"their numbers are as listed, ending with {last} at round {self.rounds}"

    def require(self, now: Round) -> None:
        before, self.ways = self.ways, Counter()
        for i, _, k in now.steps:
            self.ways[k] += before[i]
        total = self.totals[now.number - 1]
        total.require(total.count() == self.ways.total(), "there is another number of histories")


class FirstOccurrence:
    """The event occurs in no round before the last, and in that one exactly if so claimed."""

    def __init__(self, stated: Field, play: Play, watched: Watched) -> None:
        event, rounds, occurs = stated.fields("event", "rounds", "occurs")
        self.stated, self.rounds, self.occurs = stated, rounds.count(), occurs.boolean()
        stated.require(self.rounds or not self.occurs, "nothing occurs before round 1")
        if event.has("reaches"):
            player, move, count = event.fields("reaches")[0].items(3)
            self.side, self.count = PLAYERS.index(player.choice(*PLAYERS)), count.count()
            self.move = move.index(play.sizes[self.side])
            count.require(self.count, "the count is not positive")
            watched.moves[self.side].add(self.move)
            self.happens = self.reaches
            what = f"{PLAYERS[self.side]} {self.move} reaches the count {show(self.count)}"
        elif event.has("leaves"):
            (left,) = event.fields("leaves")
            kept = play.equilibria() if left.value is None else [play.read_profile(left)]
            self.kept, self.entered = set(kept), dict[int, set[Profile]]()
            self.happens = self.leaves
            what = f"{'a pure equilibrium' if left.value is None else kept[0]} is left"
        else:
            name = next((name for name in ("avoids", "forces") if event.has(name)), "plays")
            self.profile = play.read_profile(event.fields(name)[0])
            self.opened = any(player.opening is not None for player in play.players)
            self.happens, what = {
                "plays": (self.plays, f"{self.profile} is played"),
                "avoids": (self.avoids, f"a profile other than {self.profile} is played"),
                "forces": (self.forces, f"{self.profile} alone is playable (openings apart)"),
            }[name]
        when = "the first round in which {} is {}" if self.occurs else "{} in no round up to {}"
        self.words = when.format(what, show(self.rounds))

    def require(self, now: Round) -> None:
        claimed = self.occurs and now.number == self.rounds
        fault = f"the event {'cannot' if claimed else 'can'} occur in round {now.number}"
        self.stated.require(self.happens(now) == claimed, fault)

    def plays(self, now: Round) -> bool:
        return any(profile == self.profile for _, profile, _ in now.steps)

    def avoids(self, now: Round) -> bool:
        return any(profile != self.profile for _, profile, _ in now.steps)

    def forces(self, now: Round) -> bool:
        free = {i for i, profile, _ in now.steps if profile != self.profile}
        return (now.number > 1 or not self.opened) and any(i not in free for i, _, _ in now.steps)

    def reaches(self, now: Round) -> bool:
        return any(counts[self.side][self.move] >= self.count for _, *counts in now.states)

    def leaves(self, now: Round) -> bool:
        """`entered` has, for each state, the profiles in question by which it can be reached."""
        before, self.entered = self.entered, defaultdict(set)
        for _, profile, k in now.steps:
            if profile in self.kept:
                self.entered[k].add(profile)
        return any(last != profile for i, profile, _ in now.steps for last in before.get(i, ()))


class Worst:
    """Every state is reached by some history, so the largest value over the states is attained."""

    def __init__(self, stated: Field, play: Play, watched: Watched) -> None:
        measure, values = stated.fields("worst", "values")
        self.name, self.values = measure.choice("gap", *REGRETS), values.items()
        values.require(self.values, "no round is stated")
        self.rounds, last = len(self.values), show(self.values[-1].rational())
        self.words = (
            f"the worst {self.name.replace('_', ' ')} after each round is as listed, ending with "
            f"{last} at round {self.rounds}"
        )
        self.tables, self.least = list(map(Table, play.payoffs)), [{0: 0}, {0: 0}]
        self.sides = REGRETS.get(self.name, (0, 1))
        if "swap" in self.name:
            watched.profiles = True
        else:
            for side in self.sides:
                watched.moves[1 - side].update(range(play.sizes[1 - side]))

    def require(self, now: Round) -> None:
        if self.name == "gap":
            worst = self.gap(now)
        else:
            regret = self.swap_regret if "swap" in self.name else self.regret
            worst = max(Fraction(regret(now, s), self.tables[s].scale) for s in self.sides)
        value = self.values[now.number - 1]
        value.require(value.rational() == worst, "the worst value is another")

    def gap(self, now: Round) -> Fraction:
        """What both players together gain by best replies to the frequencies."""
        t, (A, B) = now.number, self.tables
        row_totals, column_totals = cache(A.times), cache(B.times)

        def gain(own: tuple[int, ...], totals: list[int]) -> int:
            earned: int = sum(map(mul, own, totals))
            return t * max(totals) - earned

        largest = max(
            B.scale * gain(rows, row_totals(columns)) + A.scale * gain(columns, column_totals(rows))
            for _, rows, columns, _ in now.states
        )
        return Fraction(largest, t * t * A.scale * B.scale)

    def regret(self, now: Round, side: int) -> int:
        """At a state it is largest after the history that has paid least."""
        U, before, least = self.tables[side], self.least[side], dict[int, int]()
        for i, profile, k in now.steps:
            paid = before[i] + U.rows[profile[side]][profile[1 - side]]
            least[k] = min(paid, least.get(k, paid))
        self.least[side], totals = least, cache(U.times)
        opposing = (counts[1 - side] for _, *counts in now.states)
        return max(max(totals(counts)) - least[k] for k, counts in enumerate(opposing))

    def swap_regret(self, now: Round, side: int) -> int:
        """The gain from replacing each move, wherever it was played, by the best other one."""
        U, n = self.tables[side], len(self.tables[1].rows)

        @cache
        def gain(move: int, faced: tuple[int, ...]) -> int:
            totals = U.times(faced)
            return max(totals) - totals[move]

        lines = [slice(a, None, n) if side else slice(a * n, a * n + n) for a in range(len(U.rows))]
        return max(
            sum(gain(move, joint[line]) for move, line in enumerate(lines))
            for _, _, _, joint in now.states
        )
