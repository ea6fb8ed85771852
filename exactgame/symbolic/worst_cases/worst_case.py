"""The largest gap or regret over all games that meet a condition, and over every tie-break."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from operator import mul
from typing import Any, Literal

import sympy

from exactgame import budget, limits
from exactgame.certificates import Json
from exactgame.errors import InputError, Undecided
from exactgame.frozen import FrozenDict
from exactgame.games.game import PLAYERS
from exactgame.games.game import Game as NumericGame
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.histories.history import History
from exactgame.learning.rules.pair import Order, Pair, read_order
from exactgame.learning.rules.rule import require_rounds
from exactgame.numbers import describe, natural, sequence, show
from exactgame.records import Record
from exactgame.symbolic.proving.finding import Point
from exactgame.symbolic.proving.hints import conditions
from exactgame.symbolic.proving.prover import prove
from exactgame.symbolic.vocabulary.game import Game, as_game
from exactgame.symbolic.vocabulary.learners import Learner
from exactgame.symbolic.vocabulary.learning import compatible
from exactgame.symbolic.vocabulary.unknowns import exact_term
from exactgame.symbolic.worst_cases.families import Family
from exactgame.symbolic.worst_cases.players import LinearPlayer
from exactgame.symbolic.worst_cases.search import Search
from exactgame.symbolic.worst_cases.tallies import MEASURES, Tallies
from exactgame.verdicts.verdict import Verdict


@dataclass(frozen=True)
class _Problem:
    game: Game
    premises: tuple[Any, ...]
    row: Any
    column: Any
    order: Order
    measure: str

    def search(self, rounds: int) -> Search:
        pair = Pair(self.game.outline, self.row, self.column, self.order)
        require_rounds(pair.players, rounds)
        family = Family(self.game, self.premises)
        players = [LinearPlayer(*each) for each in zip(pair.players, family.payoffs)]
        prescribed = [tuple(player.prescribed(t) for player in players) for t in range(rounds)]
        return Search(family, players, Tallies(family, self.measure, prescribed))


@dataclass(frozen=True, repr=False)
class WorstGame(Record):
    """True exactly if the supremum is attained.

    value: the supremum, if it is attained or unattained.
    game, point, witness: a game, its symbols' values and a history in it; the worst, if attained.
    lower, upper: the measure of that history, and a bound on all, where these are known.
    """

    outcome: Literal["attained", "unattained", "unbounded", "none", "undecided"]
    rounds: int
    _problem: _Problem = field(compare=False)
    value: Fraction | None = None
    game: NumericGame | None = None
    point: Point | None = None
    witness: History | None = None
    lower: Fraction | None = None
    upper: Fraction | None = None
    reason: str = ""

    def __bool__(self) -> bool:
        return self.outcome == "attained"

    @property
    def certificate(self) -> Json | None:
        """That the rules can play the witness in the game."""
        if self.game is None:
            return None
        rules, order = (self._problem.row, self._problem.column), self._problem.order
        return check_history(self.game, *rules, self.witness, order=order).certificate

    @cached_property
    def by_round(self) -> tuple[Fraction | None, ...]:
        """The value after 0, 1, ... rounds, or None where there is none. Each takes a search."""
        earlier = (_solved(self._problem, rounds) for rounds in range(1, self.rounds))
        values = []
        for result in earlier:
            if result.outcome == "undecided":
                raise Undecided.because(result.reason)
            values.append(result.value)
        empty = self._problem.measure == "gap" or self.outcome == "none"
        return (None if empty else Fraction(0), *values, self.value)

    def prove_bound(self) -> Verdict:
        """Prove `upper` anew, as one theorem that lists every history, with a certificate."""
        if self.upper is None:
            raise InputError.at("prove_bound", f"there is no bound: the outcome is {self.outcome}")
        problem, search = self._problem, self._problem.search(self.rounds)
        tallies, G = search.tallies, problem.game
        rounds = list(map(tallies.allowed, tallies.prescribed))
        if prod(map(len, rounds)) > limits.LISTED_HISTORIES:
            return Verdict("undecided", f"there are over {limits.LISTED_HISTORIES:,} histories")
        claims = []
        for history in product(*rounds):
            terms = (search.family.term(x) for x in tallies.pieces(tallies.tally(history)))
            bounded = sympy.And(*(term / tallies.unit <= self.upper for term in terms))
            played = compatible(G, problem.row, problem.column, history, order=problem.order)
            claims.append(sympy.Implies(played, bounded))
        scope = f"the {self._subject} is at most {show(self.upper)}"
        return prove(sympy.And(*claims), given=problem.premises, scope=scope)

    @property
    def _subject(self) -> str:
        measure = self._problem.measure.replace("_", " ")
        return f"worst {measure} after {self.rounds} round{'s' * (self.rounds != 1)}"

    def _sentence(self) -> str:
        if self.value is not None:
            how = "" if self else ", which is approached but not reached"
            return f"{self.outcome}: the {self._subject} is {show(self.value)}{how}"
        known = (("at least", self.lower), ("at most", self.upper))
        bounds = " and ".join(f"{words} {show(x)}" for words, x in known if x is not None)
        return {
            "none": "none: no game meets the condition",
            "unbounded": f"unbounded: the {self._subject} exceeds every number",
        }.get(self.outcome, f"undecided: {self.reason}" + f"; it is {bounds}" * bool(bounds))


def worst_case(
    game: Any,
    row: Any,
    column: Any,
    rounds: Any,
    of: str = "gap",
    *,
    where: Any = True,
    payoffs: Any = None,
    order: Order = "simultaneous",
    time_limit: Any = None,
) -> WorstGame:
    """The supremum of a measure after that many rounds, over the games and every tie-break.

    of: "gap", "regret" or "swap_regret". A regret is a total, and the larger of the two players'
    unless `row_` or `column_` precedes it.
    where: a linear condition on the symbols, or a list of them.
    payoffs: (least, greatest) for every payoff; in a zero-sum game, for the row player's.

    >>> from exactgame import FictitiousPlayer, symbolic as sym
    >>> G, player = sym.game(2, 2, zero_sum=True), FictitiousPlayer()
    >>> worst_case(G, player, player, 6, payoffs=(0, 1))
    <attained: the worst gap after 6 rounds is 5/12>
    """
    G, count = as_game(game), natural(rounds, "rounds")
    if not 1 <= count <= limits.SYMBOLIC_ROUNDS:
        raise InputError.at("rounds", f"must be from 1 to {limits.SYMBOLIC_ROUNDS}")
    if prod(G.shape) > limits.SYMBOLIC_PROFILES:
        raise InputError.at(
            "game", f"has more than {limits.SYMBOLIC_PROFILES} profiles", "use a smaller size"
        )
    if not isinstance(of, str) or of not in MEASURES:
        raise InputError.at("of", f"{describe(of)} is unknown", f"use one of {', '.join(MEASURES)}")
    premises = (*conditions(where), *(() if payoffs is None else _between(G, payoffs)))
    row, column = (x.numeric() if isinstance(x, Learner) else x for x in (row, column))
    with budget.time_limit(time_limit):
        return _solved(_Problem(G, premises, row, column, read_order(order), of), count)


def _between(G: Game, payoffs: Any) -> list[Any]:
    least, greatest = (exact_term(end, "payoffs") for end in sequence(payoffs, "payoffs", 2))
    own, other = ([x for row in G.table(player).cells for x in row] for player in PLAYERS)
    cells = own if all(-x == y for x, y in zip(own, other)) else own + other
    ends = (pair for x in dict.fromkeys(cells) for pair in ((least, x), (x, greatest)))
    return [sympy.Le(low, high, evaluate=False) for low, high in ends]


def _solved(problem: _Problem, rounds: int) -> WorstGame:
    search, reason = None, ""
    try:
        search = problem.search(rounds)
        search.run()
    except Undecided as stop:
        reason = stop.reason
    if search is None or (search.best is None and not reason):
        return WorstGame("undecided" if reason else "none", rounds, problem, reason=reason)
    best, tallies = search.best, search.tallies
    top = best.value if best and not reason else search.ceiling
    large, bound, small = top or (1, 0, 0)
    upper = None if large else Fraction(bound, tallies.unit)
    if best is None:
        return WorstGame("undecided", rounds, problem, upper=upper, reason=reason)
    point = best.corner.point(best.rows)
    pieces = tallies.pieces(tallies.tally(best.history))
    reached = max(sum(map(mul, form, point)) for form in pieces)
    outcome: Any = "unbounded" if large else "unattained" if small else "attained"
    return WorstGame(
        "undecided" if reason else outcome,
        rounds,
        problem,
        None if reason else upper,
        search.family.at(point),
        FrozenDict(search.family.values(point)),
        History(best.history),
        Fraction(reached, tallies.unit),
        upper,
        reason,
    )
