"""Exact play between two learners, at a cost that follows the runs and not the rounds."""

from random import SystemRandom
from typing import Any

from exactgame import budget, limits
from exactgame.errors import OutOfTime
from exactgame.games.game import Game
from exactgame.learning.histories.history import history_in
from exactgame.learning.play.log import Log
from exactgame.learning.play.periodic import completed
from exactgame.learning.play.played import PlayResult as PlayResult
from exactgame.learning.play.played import scorers_of
from exactgame.learning.play.precise_pair import play_by_scores
from exactgame.learning.play.recurrence import Recurrence
from exactgame.learning.play.stepping import TIE_RULES as TIE_RULES
from exactgame.learning.play.stepping import TieRule, TieRules, read_ties, step
from exactgame.learning.play.ties import Tie as Tie
from exactgame.learning.rules.pair import Order, Pair, order_along
from exactgame.learning.rules.rule import LearningRule, require_rounds
from exactgame.numbers import natural

MAX_RUNS = 1_000_000  # some seconds of precise play, and some tens of megabytes


def play(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    rounds: Any,
    ties: TieRule | TieRules = "lowest",
    *,
    order: Order | None = None,
    seed: Any = None,
    history: Any = (),
    max_runs: Any = MAX_RUNS,
    time_limit: Any = None,
) -> PlayResult:
    """Let the learners play `rounds` more rounds after the history.

    `ties` picks among playable moves: "lowest", "highest", "keep", "random" (by `seed`), or a
    function of the `TiedMoves`, asked in each round for each player with several playable moves.
    A pair gives each player its own. In "alternating" `order` the column player sees the row
    player's move before it makes its own.
    After `max_runs` new runs or `time_limit` seconds, the result is "undecided"; but play that is
    proved periodic is complete, as a `PeriodicPlay` if its runs are more than that.

    >>> from exactgame import FictitiousPlayer
    >>> pennies = Game([[1, -1], [-1, 1]])
    >>> play(pennies, FictitiousPlayer(), FictitiousPlayer(), 7).runs
    (((0, 0), 1), ((0, 1), 2), ((1, 1), 3), ((1, 0), 1))
    """
    order = order_along(history, order)
    players = Pair(game, row, column, order).players
    past = history_in(game, history)
    horizon = past.rounds + natural(rounds, "rounds")
    require_rounds(players, horizon)
    rules = read_ties(ties)
    first, second = (rule if isinstance(rule, str) else "function" for rule in rules)
    seed = None if seed is None else natural(seed, "seed")
    if "random" in rules and seed is None:
        seed = SystemRandom().getrandbits(32)
    most = min(natural(max_runs, "max_runs"), limits.PLAYED_RUNS)
    log = Log(past, most)
    recurrence, spent = Recurrence(players, rules, log, horizon), "max_runs"
    try:
        with budget.time_limit(time_limit):
            if scorers := scorers_of(players, rules):
                if not past.rounds:
                    step(players, rules, seed, log, min(1, horizon), most, recurrence)
                play_by_scores(scorers, rules, log, horizon, players[1].second, recurrence)
            else:
                step(players, rules, seed, log, horizon, most, recurrence)
    except OutOfTime:
        spent = "time_limit"
    result = PlayResult(
        game=game,
        row=players[0].rule,
        column=players[1].rule,
        tie_rule=first if first == second else (first, second),
        order=order,
        seed=seed,
        given=past.rounds,
        horizon=horizon,
        stopped_by=None if log.rounds == horizon else spent,
        _log=log,
    )
    if recurrence.cycle is None:
        return result
    return completed(result, players, recurrence.cycle)
