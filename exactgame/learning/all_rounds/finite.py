"""All rounds of any two rules that have few states between them, by listing the states."""

from collections.abc import Hashable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import TypeAlias

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.learning.all_rounds.events import Count, Move
from exactgame.learning.all_rounds.results import LongRun
from exactgame.learning.all_rounds.setting import Setting
from exactgame.learning.histories.history import History, Profile

_Node: TypeAlias = tuple[Hashable, Profile | None]  # the rules' states, and the last profile


def _chosen(moves: Sequence[int], rule: str, last: int | None) -> Sequence[int]:
    if rule == "keep" and last in moves:
        return [move for move in moves if move == last]
    return moves if rule == "all" else moves[-1:] if rule == "highest" else moves[:1]


class StateGraph:
    """The states are numbered breadth first. It is `complete` unless there are too many."""

    def __init__(self, setting: Setting) -> None:
        self._setting, pair = setting, setting.pair
        nodes: list[_Node] = [(pair.start(), None)]
        numbers, depths, self._parents = {nodes[0]: 0}, [0], [0]
        self._next: list[list[int]] = []
        for number, (state, last) in enumerate(nodes):
            checkpoint("states", number)
            if len(nodes) > limits.FINITE_STATES:
                break
            self._next.append([])
            for profile in self._profiles(state, last, depths[number]):
                if (node := (pair.after(state, profile, depths[number]), profile)) not in numbers:
                    numbers[node] = len(nodes)
                    nodes.append(node)
                    depths.append(depths[number] + 1)
                    self._parents.append(number)
                self._next[-1].append(numbers[node])
        self._last = [last or (-1, -1) for _, last in nodes]
        self.complete = len(self._next) == len(nodes)

    def _profiles(self, state: Hashable, last: Profile | None, played: int) -> Iterator[Profile]:
        pair, ties, before = self._setting.pair, self._setting.ties, last or (None, None)
        for a in _chosen(pair.rows(state, played), ties[0], before[0]):
            for b in _chosen(pair.columns(state, a, played), ties[1], before[1]):
                yield a, b

    def witness(self, event: Move) -> History | None:
        """A shortest one."""
        for node, later in enumerate(self._next):
            for target in later:
                if event.occurs(self._last[node], self._last[target]):
                    backwards = [target]
                    while node:
                        backwards.append(node)
                        node = self._parents[node]
                    return History([self._last[k] for k in reversed(backwards)])
        return None

    def excludes(self, event: Count) -> bool:
        """Whether the move is made only in the first rounds, and too seldom there."""
        made = [int(last[event.side] == event.move) for last in self._last]
        most = self._longest(made)
        return not any(made[k] for k in range(len(made)) if k not in most) and (
            max(most.values()) < event.count
        )

    def _longest(self, weights: Sequence[int]) -> dict[int, int]:
        """The heaviest path to each state that no cycle leads to."""
        order = TopologicalSorter[int]({0: ()})
        for node, later in enumerate(self._next):
            for target in later:
                order.add(target, node)
        try:
            order.prepare()
        except CycleError:  # the sorter still gives the states that come before all cycles
            before, found = [0] * len(weights), {}
        while ready := order.get_ready():
            for node in ready:
                found[node] = before[node] + weights[node]
                for target in self._next[node]:
                    before[target] = max(before[target], found[node])
            order.done(*ready)
        return found

    def long_run(self) -> LongRun:
        game, last = self._setting.game, self._last
        early = self._longest([0] + [1] * (len(last) - 1))
        late = [k for k in range(len(last)) if k not in early]
        profiles = tuple(sorted({last[k] for k in late}))
        after = max(t for k, t in early.items() if last[k] not in profiles)
        if all(last[k] == last[target] for k in late for target in self._next[k]):
            changes = (t for k, t in early.items() for j in self._next[k] if last[j] != last[k])
            return LongRun("absorbed", game, profiles, max(changes))
        if all(len(later) == 1 for later in self._next):
            cycle, after = [last[k] for k in late], len(early) - 1
            while last[after] == cycle[-1]:
                cycle, after = [cycle[-1], *cycle[:-1]], after - 1
            period = next(p for p in range(1, len(cycle) + 1) if cycle[p:] + cycle[:p] == cycle)
            return LongRun("periodic", game, tuple(cycle[:period]), after)
        if len(profiles) < len(self._setting.profiles):
            return LongRun("confined", game, profiles, after)
        return LongRun("undecided", game, reason="undecided: any profile can recur")
