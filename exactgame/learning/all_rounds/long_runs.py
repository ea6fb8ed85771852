"""Where play ends up."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

import proofs_checks
from exactgame import budget, limits
from exactgame.certificates import Json
from exactgame.errors import Undecided
from exactgame.games.game import Game
from exactgame.learning.all_rounds.candidates import lassos, seeming_cycle, unrolled
from exactgame.learning.all_rounds.finite import StateGraph
from exactgame.learning.all_rounds.linear import Reasoner
from exactgame.learning.all_rounds.polyhedra import regrets
from exactgame.learning.all_rounds.regions import Invariant, Unproved
from exactgame.learning.all_rounds.results import LongRun, Outcome
from exactgame.learning.all_rounds.setting import Setting
from exactgame.learning.histories.history import History, Run
from exactgame.learning.rules.pair import Order
from exactgame.learning.rules.rule import LearningRule
from exactgame.numbers import numeral
from proofs_checks.all_rounds.rounds import Rounds

# A gap is sought as a share of 1/k, times a loss of 1/k of the payoffs' range, from such a round.
_PARTS = (2, 3, 4, 6, 10, 20, 50, 1000)
_LATE = (10, 100, 10**3, 10**6, 10**12, 10**100)
_SAMPLED_RUNS = 400


def long_run(
    game: Game,
    row: LearningRule,
    column: LearningRule,
    ties: Any = "all",
    *,
    order: Order = "simultaneous",
    time_limit: Any = None,
) -> LongRun:
    """Prove that play is absorbed, is periodic, or is confined to some profiles, for ever.

    `ties` is "all" for every tie-break, "lowest", "highest" or "keep", or one for each player.

    >>> from exactgame import FictitiousPlayer
    >>> long_run(Game([[1, 0], [3, 2]]), FictitiousPlayer(), FictitiousPlayer())
    <absorbed from round 2: ((1, 1),)>
    """
    setting = Setting(game, row, column, ties, order)
    best = _undecided(game, "no invariant excludes a profile")
    try:
        with budget.time_limit(time_limit):
            for found in _findings(setting):
                if found._proof is not None:
                    proofs_checks.verify(found._proof)
                best = found
    except Undecided as stop:
        if best.outcome == "undecided":
            best = replace(best, reason=str(stop))
    return best


def _undecided(game: Game, reason: str) -> LongRun:
    return LongRun("undecided", game, reason=f"undecided: {reason}")


def _findings(setting: Setting) -> Iterator[LongRun]:
    """Each says more than the one before."""
    if (play := setting.rounds) is None:
        if not (graph := StateGraph(setting)).complete:
            many = f"there are more than {limits.FINITE_STATES:,} states"
            raise Undecided.because(f"{setting.obstacle}, and {many}")
        yield graph.long_run()
        return
    reasoner = Reasoner()
    if cycle := seeming_cycle(setting):
        period = len(cycle.profiles)
        phases = [[list(cycle.profiles[(t - cycle.after) % period])] for t in range(period)]
        statements = [{"after": numeral(cycle.after), "plays": phases}]
        for first in lassos(setting, play, cycle, reasoner):
            invariant = Invariant(setting.problem, first, reasoner, period)
            found = LongRun("periodic", setting.game, cycle.profiles, cycle.after)
            if (proved := _proved(found, statements, invariant, play)) is not None:
                yield proved
                return
    ends = [_end(history) for history in setting.samples(10**100, _SAMPLED_RUNS)]
    if any(len({run.profile for run in runs}) == len(setting.profiles) > 1 for runs in ends):
        raise Undecided.because("a long play still visits every profile")
    yield from _narrowed(setting, play, reasoner, ends)


def _end(history: History) -> tuple[Run, ...]:
    """The last run if it dwarfs all others, and else the later half of the runs."""
    runs = history.runs
    if runs and runs[-1].length > (history.rounds - runs[-1].length) ** 2:
        return runs[-1:]
    return runs[len(runs) // 2 :]


def _narrowed(
    setting: Setting, play: Rounds, reasoner: Reasoner, ends: list[tuple[Run, ...]]
) -> Iterator[LongRun]:
    """Unroll further until the invariant allows no more than the `ends` of sample plays show."""
    seen = {run.profile for runs in ends for run in runs}
    restless = any(len(runs) > 1 for runs in ends)
    fewest = len(setting.profiles)
    for first in unrolled(play, reasoner, regrets(play) if restless else ()):
        invariant = Invariant(setting.problem, first, reasoner)
        found, statements = _described(setting.game, invariant)
        settled = found.outcome == "absorbed"
        if not settled and len(found.profiles) >= fewest:
            continue
        if (proved := _proved(found, statements, invariant, play)) is not None:
            yield proved
            fewest = len(found.profiles)
            if seen.issuperset(found.profiles) and (settled or restless):
                return


def _described(game: Game, invariant: Invariant) -> tuple[LongRun, list[Json]]:
    """What its endless regions allow, and from when."""
    moves = invariant.moves()
    late = [(last, profile) for until, last, profile in moves if until is None]
    early = [(until, last, profile) for until, last, profile in moves if until is not None]
    profiles = sorted({profile for _, profile in late})
    listed = list(map(list, profiles))
    after = max((until + 1 for until, _, profile in early if profile not in profiles), default=0)
    statements: list[Json] = [{"after": numeral(after), "plays": [listed]}]
    stays = all(last == profile or last not in profiles for last, profile in late)
    if stays and len(profiles) > 1:
        left = (until + 1 for until, last, p in early if last in profiles and last != p)
        statements.append({"after": numeral(last_left := max(left, default=0)), "stays": listed})
        after = max(after, last_left - 1)
    outcome: Outcome = "absorbed" if stays else "confined"
    return LongRun(outcome, game, tuple(profiles), after), statements


def _proved(
    found: LongRun, statements: list[Json], invariant: Invariant, play: Rounds
) -> LongRun | None:
    """With its certificate, and a bound on the gap if the invariant gives one."""
    if isinstance(proof := invariant.certified(statements), Unproved):
        return None
    with suppress(Undecided):
        if gap := _gap(invariant, play):
            found = replace(found, gap=Fraction(gap["gap"]), gap_after=int(gap["after"]))
            proof = invariant.certified([*statements, gap])
    assert not isinstance(proof, Unproved)
    return replace(found, _proof=proof)


def _gap(invariant: Invariant, play: Rounds) -> Json | None:
    spread = max(max(column) - min(column) for U in play.payoffs for column in zip(*U))

    def stated(parts: int, after: int) -> Json:
        gap, share = Fraction(spread, parts**2), Fraction(1, parts)
        return {"after": numeral(after), "gap": numeral(gap), "share": numeral(share)}

    def shown(parts: int, after: int) -> bool:
        return not isinstance(invariant.shows(stated(parts, after)), Unproved)

    if not spread or not shown(_PARTS[-1], _LATE[-1]):
        return None
    parts = next(k for k in _PARTS if shown(k, _LATE[-1]))
    return stated(parts, next(after for after in _LATE if shown(parts, after)))
