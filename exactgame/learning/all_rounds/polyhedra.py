"""A polyhedron for each mode that holds all later play.

Its directions are fixed, and its bounds fall until no step leaves it (Sankaranarayanan, Sipma and
Manna, "Scalable Analysis of Linear Systems Using Mathematical Programming"). A bound that keeps
falling drops to the next value at which a rule changes its mind, and at last is given up.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain

from exactgame.budget import checkpoint
from exactgame.learning.all_rounds.linear import (
    Direction,
    Polyhedron,
    Reasoner,
    as_term,
    parted,
    signs_in,
)
from exactgame.learning.all_rounds.regions import Region
from exactgame.numbers import numeral
from proofs_checks.all_rounds.invariant import case_of, within
from proofs_checks.all_rounds.players import Dirichlet, Fictitious, combination
from proofs_checks.all_rounds.rounding import rounded
from proofs_checks.all_rounds.rounds import Mode, Rounds, Values
from proofs_checks.theorems.formulas import Formula, Sign, negation
from proofs_checks.theorems.polynomials import ZERO, Polynomial, constant, unknown

_FREE_FALLS = 2


def _value(direction: Direction, values: Values) -> Polynomial:
    return combination([c for _, c in direction], [values[name] for (name,), _ in direction])


def regrets(play: Rounds) -> list[Formula]:
    """Lower bounds on each move's score beyond the payoff so far. A best reply keeps its own."""
    counts, found = [unknown(name) for name in play.counts.values()], list[Formula]()
    for s, (U, player) in enumerate(zip(play.payoffs, play.players)):
        prior = [ZERO] * len(U[0])
        if isinstance(player, Fictitious):
            prior = list(map(constant, player.weights))
        elif isinstance(player, Dirichlet) and not player.witnesses:
            prior = [constant(player.beta) * share for share in player.belief]
        leads = [combination(row, prior).terms.get((), Fraction(0)) for row in U]
        least = min(leads) + min(map(min, U)) - max(map(max, U))
        for row, lead in zip(U, leads):
            gains = [row[p[1 - s]] - U[p[s]][p[1 - s]] for p in play.counts]
            found.append(Sign(combination(gains, counts) + constant(lead - least), ">="))
    return found


class Polyhedra:
    """The directions are those of the rules' conditions, of the `hints`, and of the counts."""

    def __init__(self, play: Rounds, reasoner: Reasoner, hints: Sequence[Formula]) -> None:
        self._play, self._reasoner, self._hints = play, reasoner, hints
        self._levels: dict[Direction, set[Fraction]] = defaultdict(set)
        self._bounds: dict[Mode, dict[Direction, Fraction]] = {}
        self._regions: dict[Mode, Region] = {}
        self._falls = Counter[tuple[Mode, Direction]]()
        self._waiting: dict[Mode, None] = {}

    def close(self, frontier: Sequence[tuple[Mode, Region]]) -> None:
        """Lead each state of the frontier into the polyhedra."""
        play = self._play
        self._choose_directions({mode.last: mode for mode, _ in frontier}.values())
        for mode, region in frontier:
            self._follow(mode, region)
        self._falls.clear()
        while self._waiting:
            del self._waiting[mode := next(iter(self._waiting))]
            region, bounds = self._regions[mode], self._bounds[mode]
            unplayed = [n for n in play.counts.values() if bounds.get(parted(-unknown(n))[0]) == 0]
            region.fixed = dict.fromkeys(unplayed, Fraction(0))
            region.condition = ["and"]
            for direction, bound in bounds.items():
                if (p := _value(direction, play.values(region.fixed))).terms:
                    region.condition.append(["<=", numeral(bound), as_term(p)])
            self._follow(mode, region, widen=True)

    def _choose_directions(self, modes: Iterable[Mode]) -> None:
        play = self._play
        if play.order == "simultaneous" and "keep" not in play.ties:
            # No choice then depends on which profile was the last.
            modes = {(mode.last is None, mode.row, mode.column): mode for mode in modes}.values()
        conditions: dict[object, Polynomial] = {}  # most recur in many steps of many modes
        steps = (step for mode in modes for step in play.steps(mode, play.values({})))
        for formula in chain((guard for step in steps for guard, _ in step.branches), self._hints):
            checkpoint("conditions", len(conditions))
            for sign in signs_in(formula):
                key = tuple([(m, *c.as_integer_ratio()) for m, c in sign.polynomial.terms.items()])
                conditions[key] = sign.polynomial
        for condition in conditions.values():
            # A condition with a belief in it lends its direction to the counts.
            terms = condition.terms.items()
            p = Polynomial((m, c) for m, c in terms if len(m) < 2 and set(m) <= play.start.keys())
            weak: list[Formula] = [Sign(p, ">="), Sign(-p, ">=")]
            for side in [*weak, *map(negation, weak)]:
                for edge in signs_in(rounded(side, play.integers)):
                    direction, size, c = parted(edge.polynomial)
                    self._levels[direction].add(-c / size)
        for name in play.counts.values():
            self._levels.setdefault(parted(-unknown(name))[0], set())

    def _follow(self, mode: Mode, region: Region, widen: bool = False) -> None:
        play, known = self._play, within(self._play, region.cell, mode)
        region.leads = {}
        self._reasoner.spend(len(self._levels))
        for step in play.steps(mode, play.values(region.fixed)):
            for guard, later in step.branches:
                for signs in self._reasoner.cases(case_of(play, known, guard).hypotheses):
                    self._include(step.mode, Polyhedron(signs, self._reasoner), later, widen)
                    region.leads[step.profile] = [self._regions[step.mode]]

    def _include(self, mode: Mode, before: Polyhedron, later: Values, widen: bool) -> None:
        if mode not in self._bounds:
            least = {d: before.least(_value(d, later), None) for d in self._levels}
            self._bounds[mode] = {d: bound for d, bound in least.items() if bound is not None}
            self._regions[mode], self._waiting[mode] = Region({}), None
            return
        bounds = self._bounds[mode]
        for direction, old in list(bounds.items()):
            bound = before.least(_value(direction, later), old)
            if bound is not None and bound < old:
                bound = self._rounded(direction, bound)
            if bound is not None and bound >= old:
                continue
            self._waiting[mode] = None
            self._falls[mode, direction] += 1
            if bound is not None and widen and self._falls[mode, direction] > _FREE_FALLS:
                bound = max((x for x in self._stops(mode, direction) if x <= bound), default=None)
            if bound is None:
                del bounds[direction]
            else:
                bounds[direction] = bound

    def _rounded(self, direction: Direction, bound: Fraction) -> Fraction:
        at_least = Sign(Polynomial([*direction, ((), -bound)]), ">=")
        [sign] = signs_in(rounded(at_least, self._play.integers))
        _, size, c = parted(sign.polynomial)
        return -c / size

    def _stops(self, mode: Mode, direction: Direction) -> set[Fraction]:
        """The levels of the direction, before and after the mode's last profile is played."""
        levels, stops = self._levels[direction], set[Fraction]()
        for step in self._play.steps(mode, self._play.values({})) if levels else ():
            if step.profile == mode.last:
                _, size, shift = parted(_value(direction, step.branches[0][1]))
                stops = {size * level + shift for level in levels}
        return levels | stops
