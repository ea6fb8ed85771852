"""One round of play, from counts that may be unknown."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from proofs_checks.algebra import transposed
from proofs_checks.all_rounds.players import Memory, Scripted, read_player
from proofs_checks.all_rounds.rounding import FALSE, TRUE, rounded
from proofs_checks.games import read_game
from proofs_checks.reading import Field
from proofs_checks.theorems.formulas import Formula, both, negation
from proofs_checks.theorems.polynomials import ONE, Polynomial, constant, total, unknown
from proofs_checks.theorems.terms import Vector

Profile: TypeAlias = tuple[int, int]
Values: TypeAlias = dict[str, Polynomial]  # of the unknowns

PLAYERS = ("row", "column")
TIES = ("all", "lowest", "highest", "keep")


class Mode(NamedTuple):
    """The finite part of a state. `phase` is the number of rounds played, modulo a period."""

    last: Profile | None = None
    row: Memory = ()
    column: Memory = ()
    phase: int = 0


class Step(NamedTuple):
    """The profile may be played where a branch's formula holds, and leads to its values."""

    profile: Profile
    mode: Mode
    branches: list[tuple[Formula, Values]]


class Rounds:
    def __init__(self, problem: Field, period: int = 1) -> None:
        game, row, column, order, ties = problem.fields("game", "row", "column", "order", "ties")
        A, B = read_game(game)
        self.payoffs, self.period = [A, transposed(B)], period
        self.players = list(map(read_player, self.payoffs, (row, column), PLAYERS))
        self.order = order.choice("simultaneous", "alternating")
        self.ties = [rule.choice(*TIES) for rule in ties.items(2)]
        self.moves = range(len(A)), range(len(A[0]))
        self.counts = {(a, b): f"n_{a}_{b}" for a in self.moves[0] for b in self.moves[1]}
        self.start = dict.fromkeys(self.counts.values(), Fraction(0))
        self.integers, self.states = set(self.start), list[list[str]]()
        for name, player in zip(PLAYERS, self.players):
            self.states.append(names := [f"{name}_state_{i}" for i in range(len(player.start))])
            self.start.update(zip(names, player.start))
            self.integers.update(names if player.integers else ())

    def values(self, fixed: Mapping[str, Fraction]) -> Values:
        return {x: constant(fixed[x]) if x in fixed else unknown(x) for x in self.start}

    def made(self, values: Values, side: int) -> Vector:
        """How often the player has made each move."""
        counts = self.counts.items()
        return [total(values[n] for p, n in counts if p[side] == a) for a in self.moves[side]]

    def scope(self, values: Values) -> Values:
        """What the names in a formula stand for."""
        made = [self.made(values, side) for side in (0, 1)]
        sums = {f"{name}_{a}": n for name, own in zip(PLAYERS, made) for a, n in enumerate(own)}
        return {**values, **sums, "round": total(made[0])}

    def steps(self, mode: Mode, values: Values) -> Iterator[Step]:
        """In ascending order, all but those that arithmetic alone excludes."""
        row, column = self.players
        xs, ys = ([values[name] for name in names] for names in self.states)
        seen = self.made(values, 0)
        second = self.order == "alternating" and not isinstance(column, Scripted)
        looks = second and (mode.last is not None or not column.opens)
        rows = self._chosen(0, mode.last, row.playable(mode.row, xs, self.made(values, 1)))
        unseen = self._chosen(1, mode.last, column.playable(mode.column, ys, seen))
        for a in (a for a in self.moves[0] if rows[a] != FALSE):
            if looks:  # it observes the row's move, with its own latest one, and then chooses
                memory, views = column.after(mode.column, ys, mode.last[1] if mode.last else 0, a)
                now = [n + ONE if k == a else n for k, n in enumerate(seen)]
                choices = [
                    self._chosen(1, mode.last, column.playable(memory, y, now)) for _, y in views
                ]
            for b in self.moves[1]:
                if looks:
                    seconds = [(both(f, choice[b]), y) for (f, y), choice in zip(views, choices)]
                else:
                    memory, later = column.after(mode.column, ys, b, a)
                    seconds = [(both(f, unseen[b]), y) for f, y in later]
                remembered, firsts = row.after(mode.row, xs, a, b)
                counted = {**values, self.counts[a, b]: values[self.counts[a, b]] + ONE}
                branches = [
                    (guard, counted | dict(zip(self.states[0] + self.states[1], x + y)))
                    for f, x in firsts
                    for g, y in seconds
                    if (guard := rounded(both(rows[a], f, g), self.integers)) != FALSE
                ]
                if branches:
                    phase = (mode.phase + 1) % self.period
                    yield Step((a, b), Mode((a, b), remembered, memory, phase), branches)

    def _chosen(self, side: int, last: Profile | None, playable: list[Formula]) -> list[Formula]:
        """A tie rule takes a playable move if none that it prefers is playable."""
        player, rule, moves = self.players[side], self.ties[side], self.moves[side]
        if last is None and player.opening is not None:
            return [TRUE if a == player.opening else FALSE for a in moves]
        if rule != "all" and player.exact:
            kept = last[side] if last and rule == "keep" else None
            ranked = sorted(moves, key=lambda a: (a != kept, -a if rule == "highest" else a))
            playable = [
                both(playable[a], *(negation(playable[c]) for c in ranked[: ranked.index(a)]))
                for a in moves
            ]
        return [rounded(condition, self.integers) for condition in playable]
