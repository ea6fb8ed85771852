"""The worst case over every tie-break, by breadth-first search up to symmetry."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from exactgame import budget, limits
from exactgame.errors import InputError, Undecided
from exactgame.games.game import Game
from exactgame.learning.exploration.general import GeneralLayer
from exactgame.learning.exploration.goals import TooMerged
from exactgame.learning.exploration.setting import SearchSetting
from exactgame.learning.histories.history import History
from exactgame.learning.rules.pair import Order
from exactgame.learning.rules.rule import LearningRule
from exactgame.learning.worst_cases.frontier import (
    WORD_BYTES,
    Frontier,
    GeneralFrontier,
    Links,
    Search,
)
from exactgame.learning.worst_cases.objectives import Function, Objective, read_measure
from exactgame.learning.worst_cases.result import WorstCase
from exactgame.numbers import flag

# From this many nodes on, NumPy's speed outweighs its fixed cost of a round.
WIDE = 16
# But loading it pays only once so many images of nodes have been followed.
WORTH_LOADING = 1000
# The objects that hold the links of one round.
_LINKS_BYTES = 600


def worst_case(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    rounds: Any,
    of: str | Function = "gap",
    *,
    order: Order = "simultaneous",
    symmetry: bool = True,
    time_limit: Any = None,
    max_memory: Any = limits.EXPLORATION_BYTES,
) -> WorstCase:
    """The largest value of a measure over every tie-break, after each round up to `rounds`.

    `of` is "gap", "regret" or "swap_regret", or a function from a position to a rational number.
    A regret is a total, and the larger of the two players' unless `row_` or `column_` precedes it.
    `symmetry=False` ignores the game's symmetries, which changes no value. If the seconds or the
    bytes that are allowed do not suffice, the result is undecided.

    >>> from exactgame import FictitiousPlayer
    >>> worst_case(Game([[1, 0], [0, 1]]), FictitiousPlayer(), FictitiousPlayer(), 2)
    <worst gap at round 2: 1/2, over every tie-break>
    """
    flag(symmetry, "symmetry")
    name, objectives = read_measure(of)
    setting = SearchSetting(game, row, column, rounds, max_memory, order)
    if not setting.horizon:
        raise InputError.at("rounds", "must be at least 1")
    values: list[Fraction] = []
    witness, reason, detail = None, None, objectives[0].detail
    try:
        with budget.time_limit(time_limit):
            while witness is None:
                try:
                    witness = _maximise(setting.keeping(detail), objectives, symmetry, values)
                except TooMerged as error:
                    detail = error.needed
    except Undecided as error:
        reason = str(error)
    except MemoryError:
        reason = "undecided: out of memory"
    return WorstCase(
        status="complete" if reason is None else "undecided",
        reason=reason,
        of=name,
        rounds=setting.horizon,
        order=setting.pair.order,
        value=None if witness is None else values[-1],
        witness=witness,
        by_round=(None, *values),
        _played=(game, row, column),
    )


def frontiers(search: Search) -> Iterator[tuple[Frontier, Links]]:
    """The reachable nodes of rounds 1 to the horizon, up to symmetry."""
    setting, followed, may_widen = search.setting, 0, search.by_counts
    first = GeneralLayer.first(setting, search.watched)
    frontier: Frontier = GeneralFrontier(search, 0, dict.fromkeys(first.nodes(), 0))
    while frontier.round < setting.horizon:
        budget.checkpoint("rounds", frontier.round)
        followed += len(frontier) * len(search.orbits.symmetries)
        if may_widen and len(frontier) >= WIDE and followed >= WORTH_LOADING:
            from exactgame.learning.worst_cases.arrays import ArrayFrontier

            frontier, may_widen = ArrayFrontier.of(search, frontier), False
        frontier, links = frontier.following()
        setting.memory.keep(_LINKS_BYTES + len(links) * WORD_BYTES * len(frontier))
        yield frontier, links


def _maximise(
    setting: SearchSetting, objectives: Sequence[Objective], symmetry: bool, values: list[Fraction]
) -> History:
    """The witness. Each round's value is put in `values`, where it outlasts a budget."""
    searches = [Search(setting, objective, symmetry) for objective in objectives]
    trails: list[list[Links]] = [[] for _ in searches]
    for played, reached in enumerate(zip(*map(frontiers, searches))):
        found = [frontier.worst() for frontier, _ in reached]
        for trail, (_, links) in zip(trails, reached):
            trail.append(links)
        values[played : played + 1] = [max(found)[0]]
    k = found.index(max(found))
    return _history(searches[k], trails[k], found[k][1])


def _history(search: Search, trail: Sequence[Links], node: int) -> History:
    """A link's profile is that of its parent, which is an image of what was really played."""
    turns, backwards = list(search.turns), []
    for parents, profiles, turned in reversed(trail):
        profile = divmod(int(profiles[node]), search.setting.game.shape[1])
        backwards.append((profile, turns[turned[node]]))
        node = parents[node]
    to_real, played = turns[0], []
    for profile, turn in reversed(backwards):
        played.append(to_real.of_profile(profile))
        to_real = turn.inverse().then(to_real)
    return History(played)
