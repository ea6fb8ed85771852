"""A player's playable moves as a function of the bits of a packed state.

The opposing counts fall into finitely many polyhedra, on each of which one basis decides a move or
all moves. A program is solved for the first state in such a region. The later ones are known by
the bits of its conditions, so they cost a mask and a look-up.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from exactgame.budget import checkpoint
from exactgame.learning.counting.tracker import CountingTracker
from exactgame.learning.exploration.packed.packing import CountInequality, Packing
from exactgame.learning.histories.history import Counts
from exactgame.learning.rules.rule import BoundRule
from exactgame.numbers import dot

if TYPE_CHECKING:
    from exactgame.learning.counting.moving_game import MovingGame

# Past this many bits a state, or this many moves, regions recur too seldom to pay for their
# digits, and each count vector is decided on its own.
MOST_BITS = 8192
MOST_MOVES = 12
# Look-ups that are kept. Count vectors never recur in a later round, so more only hold memory.
REMEMBERED = 200_000


class PlayableRegion(NamedTuple):
    """Where all the `flags` are set, the moves in `decided` are playable as in `playable`."""

    flags: int
    decided: int
    playable: int


class PlayableTable(dict[int, int]):
    """From flags to playable moves. It raises KeyError where the regions leave a move open."""

    def __init__(self, moves: int) -> None:
        self.regions: list[PlayableRegion] = []
        self.moves = moves

    def __missing__(self, flags: int) -> int:
        undecided, playable = self.known(flags)
        if undecided:
            raise KeyError
        self[flags] = playable
        return playable

    def known(self, flags: int) -> tuple[int, int]:
        """The moves that no region decides here, and those that one shows to be playable."""
        undecided, playable = self.moves, 0
        for needed, decided, found in self.regions:
            if flags & needed == needed:
                undecided &= ~decided
                playable |= found
        return undecided, playable


class PlayableMasks:
    """Sets of moves are bit masks: the rows come first, and then the columns."""

    def __init__(self, rule: BoundRule, packing: Packing) -> None:
        self._rule, self._packing, self._opponent = rule, packing, 1 - rule.side
        first = len(packing.places[0]) if rule.side else 0
        self.bits = [1 << (first + move) for move in rule.moves]
        self._table, self._key = PlayableTable(sum(self.bits)), 0
        self._games: dict[int, MovingGame] = {}
        self._singly = False
        if rule.counting is None:  # every move is prescribed
            return
        self._player = rule.counting
        if max(map(len, packing.places)) > MOST_MOVES:
            self._give_up_regions()
        elif self._player.precise or len(rule.moves) == 1:
            self._list_regions()

    def lookup(self, played: int) -> tuple[int, dict[int, int]]:
        """A key and a table: after that many rounds, `table[state & key]` is playable."""
        if played == self._rule.last_round:
            return 0, {0: 0}
        if (move := self._rule.prescribed(played)) is not None:
            return 0, {0: self.bits[move]}
        return self._key, self._table

    def at(self, counts: Counts) -> int:
        """The playable moves after these opposing counts. The packing may gain digits."""
        key, table = self.lookup(sum(counts))
        code = self._packing.code
        flags = (code.origin + dot(code.steps[self._opponent], counts)) & key
        try:
            return table[flags]
        except KeyError:
            checkpoint("rounds", sum(counts))
        if self._singly:
            table[flags] = playable = self._mask(self._singly_at(counts))
            return playable
        if self._packing.bits > MOST_BITS:
            self._give_up_regions()
            return self.at(counts)
        undecided, playable = self._table.known(flags)
        if self._player.maximin:
            return self._learn_optima(counts)
        for move, bit in enumerate(self.bits):
            if undecided & bit:
                playable |= self._learn_reply(move, counts)
        return playable

    def forget(self) -> None:
        """To be called between rounds."""
        if len(self._table) > REMEMBERED:
            self._table.clear()

    def _mask(self, moves: Iterable[int]) -> int:
        return sum([self.bits[move] for move in moves])

    def _add(self, conditions: Iterable[CountInequality], decided: int, playable: int) -> int:
        flags = self._packing.flags(self._opponent, conditions)
        self._key |= flags
        self._table.regions.append(PlayableRegion(flags, decided, playable))
        return playable

    def _list_regions(self) -> None:
        """With one belief a move is playable where its score leads, and nowhere else."""
        moves, scores, steps = self._player.scores
        self._table.moves = 0
        for own, move in enumerate(moves):
            leads = [
                (scores[own] - score, [step[own] - step[rival] for step in steps])
                for rival, score in enumerate(scores)
                if rival != own
            ]
            self._add(leads, 0, self.bits[move])

    def _learn_reply(self, move: int, counts: Counts) -> int:
        """The value of the game of gains on the move is positive exactly where it is beaten.

        Every basis is feasible, so its value bounds the true one from below even where it is not
        optimal.
        """
        from exactgame.learning.counting.maximality import gains_over, relative_to

        player, bit = self._player, self.bits[move]
        if move not in self._games:
            if player.is_dominated(move):
                return self._add([], bit, 0)
            self._start(move, gains_over(player.decision.table, move))
        steps = [relative_to(step, move) for step in player.steps]
        *costs, (value, rates) = _solved(self._games[move], steps, counts)
        if self._games[move].value > 0:
            return self._add([(value - 1, rates)], bit, 0)
        return self._add([*costs, _negated(value, rates)], bit, bit)

    def _learn_optima(self, counts: Counts) -> int:
        """The maximin strategies stay the same while every reduced cost keeps its sign."""
        if not self._games:
            self._start(0, self._player.decision.table)
        game = self._games[0]
        forms = _solved(game, self._player.steps, counts)
        conditions: list[CountInequality] = []
        for cost, (constant, rates) in zip(game.costs, forms):
            if cost:
                conditions.append((constant - 1, rates))
            else:
                conditions += [(constant, rates), _negated(constant, rates)]
        # Without a reduced cost of 0 the optimum is unique.
        moves = self._tracker.playable_at(counts) if 0 in game.costs else game.mixture()
        return self._add(conditions, self._table.moves, self._mask(moves))

    def _start(self, number: int, rows: Sequence[Sequence[int]]) -> None:
        from exactgame.learning.counting.moving_game import MovingGame

        self._games[number] = MovingGame(rows, self._player.decision.M.constraints)

    def _give_up_regions(self) -> None:
        self._singly, self._table = True, PlayableTable(self._table.moves)
        self._key = sum(self._packing.digit << p for p in self._packing.places[self._opponent])

    def _singly_at(self, counts: Counts) -> Sequence[int]:
        if not self._player.precise:
            return self._tracker.playable_at(counts)
        moves, start, steps = self._player.scores
        scores = [score + dot(rates, counts) for score, rates in zip(start, zip(*steps))]
        best = max(scores)
        return [move for move, score in zip(moves, scores) if score == best]

    @cached_property
    def _tracker(self) -> CountingTracker:
        from exactgame.learning.counting.imprecise import tracker

        return tracker(self._player)


def _solved(
    game: "MovingGame", steps: Sequence[Sequence[int]], counts: Counts
) -> list[CountInequality]:
    """Solve at the counts. The basis's reduced costs, then its value, as functions of counts."""
    game.solve([dot(rates, counts) for rates in zip(*steps)])
    forms = zip([*game.costs, game.value], zip(*map(game.rates, steps)))
    return [(now - dot(rates, counts), rates) for now, rates in forms]


def _negated(constant: int, rates: Sequence[int]) -> CountInequality:
    return -constant, [-rate for rate in rates]
