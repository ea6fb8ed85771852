"""How an answer to each kind of case is judged. The case's stored answer is never trusted."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import Any

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.replies.best_replies import best_replies
from exactgame.beliefs.replies.maximin import Maximin, maximin
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.callbacks import as_truth
from exactgame.errors import InputError, Undecided
from exactgame.games.correlated.optimum import correlated_equilibrium
from exactgame.games.dominance.admissibility import check_admissible
from exactgame.games.dominance.dominated import check_dominated
from exactgame.games.game import PLAYERS, Game
from exactgame.games.nash.equilibria import equilibria
from exactgame.games.zero_sum.minimax import minimax
from exactgame.games.zero_sum.solution_sets import optimal_strategies
from exactgame.learning.checks.absorption import check_absorption
from exactgame.learning.exploration.search import explore
from exactgame.learning.play.result import play
from exactgame.lp.linprog import array_program
from exactgame.matrices import Matrix
from exactgame.numbers import brief, brief_vector, flag, natural, normalised, scaled, sequence
from exactgame.oracles.audits.answers import Sheet, with_indices
from exactgame.oracles.audits.correlated import audit_correlated
from exactgame.oracles.audits.games import audit, audit_mixtures, read_strategy
from exactgame.oracles.audits.judging import (
    BadAnswer,
    distance,
    read_number,
    reading_answer,
)
from exactgame.oracles.audits.lists import audit_equilibria
from exactgame.oracles.audits.payoffs import against
from exactgame.oracles.audits.programs import audit_lp
from exactgame.oracles.generators.learners import stated_order, stated_setting
from exactgame.oracles.generators.programs import answer_lp

Given = Mapping[str, Any]


def _zero_sum(given: Given, sheet: Sheet) -> None:
    game = Game(given["A"], given.get("B"))
    sheet.near("value", lambda: _value(game, sheet.hint))
    _strategies(game, sheet)
    sheet.same("unique", lambda: optimal_strategies(game).unique)


def _value(game: Game, hint: Given) -> Fraction:
    """Stored strategies spare a solve, once they are seen to be optimal."""
    with suppress(BadAnswer):
        stored = audit(game, hint.get("row"), hint.get("column"))
        if stored and game.constant_sum is not None:
            return stored.payoff
    return minimax(game).value


def _bimatrix(given: Given, sheet: Sheet) -> None:
    game = Game(given["A"], given["B"])
    _strategies(game, sheet)
    sheet.same("unique", lambda: len(equilibria(game)) == 1)


def _strategies(game: Game, sheet: Sheet) -> None:
    if sheet.has("row", "column"):
        p, q = (read_strategy(game, player, sheet.take(player), player) for player in PLAYERS)
        # A null, which is how some write NaN, is refused.
        value = read_number(sheet.take("value"), "value") if sheet.has("value") else None
        found = audit_mixtures(game, (p, q), value, sheet.tolerance)
        sheet.note_simplex_error(found.simplex_error)
        sheet.faults += found.faults
        sheet.note(regret=found.regret, value_error=found.value_error)
        if sheet.wants_exact:
            sheet.measures["exact"] = found.exact
    if sheet.has("extreme_equilibria"):
        listed = audit_equilibria(game, sheet.take("extreme_equilibria"), sheet.tolerance)
        sheet.faults += listed.faults
        sheet.note(missing=listed.missing, spurious=tuple(each.index for each in listed.spurious))


def _correlated(given: Given, sheet: Sheet) -> None:
    game, coarse = Game(given["A"], given["B"]), flag(given["coarse"], "coarse")
    best = None
    if sheet.has("distribution"):
        # `take` would drop the labels of a frame's rows.
        table = with_indices(sheet.unread.pop("distribution"))
        if isinstance(table, dict):
            table = {key: with_indices(line) for key, line in table.items()}
        found = audit_correlated(game, table, coarse, maximize="welfare", tolerance=sheet.tolerance)
        sheet.faults += found.faults
        sheet.note_simplex_error(found.simplex_error)
        sheet.note(regret=found.regret, gap=found.gap)
        best = found.solution
    sheet.near("value", lambda: (best or correlated_equilibrium(game, coarse=coarse)).value)


def _lp(given: Given, sheet: Sheet) -> None:
    names = "A_ub", "b_ub", "A_eq", "b_eq", "bounds"
    arguments: dict[str, Any] = {name: given.get(name) for name in names}
    if unknown := sorted(set(given) - {"c", *names}):
        raise InputError.at("input", f"{unknown[0]!r} is not a part of a linear program")
    program = array_program(given["c"], **arguments)
    sheet.same("unique", lambda: answer_lp(dict(given), program)[0]["unique"])
    if not sheet.has("status", "x", "objective"):
        return
    parts = {field: sheet.take(field) for field in ("status", "x", "objective") if sheet.has(field)}
    found = audit_lp(program, **parts, tolerance=sheet.tolerance)
    sheet.faults += found.faults
    if found.status == "optimal":
        sheet.faults += [f"{field} is null" for field, part in parts.items() if part is None]
    if found.x is not None:
        sheet.measures["violation"] = found.violation
        if sheet.wants_exact:
            sheet.measures["exact"] = found.exact
    sheet.note(gap=found.gap, objective_error=found.objective_error)


def _admissibility(given: Given, sheet: Sheet) -> None:
    truth = check_admissible(given["U"], given["strategy"])
    sheet.same("admissible", lambda: truth.holds)
    sheet.near("slack", lambda: truth.slack)


def _dominance(given: Given, sheet: Sheet) -> None:
    A = Matrix.of(given["A"])
    row = natural(given["row"], "row", len(A))
    truth = check_dominated(A, row)
    sheet.same("strictly_dominated", lambda: truth.holds)
    sheet.near("best_margin", lambda: truth.margin)
    if not sheet.has("mixture"):
        return
    mixture = sheet.take("mixture")
    if (mixture is None) == truth.holds:
        sheet.faults.append(f"{'some' if truth else 'no'} mixture dominates the row strictly")
    elif mixture is not None:
        weights = sheet.mixture(mixture, "mixture", len(A))
        amounts, scale = against(A.transposed(), weights)
        gains = [Fraction(amount, scale) - own for amount, own in zip(amounts, A[row])]
        # Rounding may cost a mixture a tiny margin. The row itself must not pass on that account.
        least = min(gains)
        if least <= 0 and (truth.margin or 0) - least > sheet.tolerance:
            earns = f"{brief(-least)} less" if least else "no more"
            column = gains.index(least)
            sheet.faults.append(f"the mixture earns {earns} than the row in column {column}")


def _best_reply(given: Given, sheet: Sheet) -> None:
    beliefs = CredalSet(given["M"])

    def judge(prefix: str) -> None:
        truth = cache(lambda: best_replies(given["U"], beliefs, admissible=bool(prefix)))
        sheet.same(f"{prefix}pure", lambda: truth().pure, sets_from=0)
        sheet.same(f"{prefix}maximal_supports", lambda: truth().supports, sets_from=0)

    judge("")
    judge("admissible_")


def _maximin(given: Given, sheet: Sheet) -> None:
    U, beliefs = Matrix.of(given["U"], "U"), CredalSet(given["M"])
    truth = maximin(U, beliefs)
    sheet.near("value", lambda: truth.value)
    if sheet.has("strategy"):
        weights = sheet.mixture(sheet.take("strategy"), "strategy", len(U))
        sure = min(against(U, scaled(belief)[0]).of(weights) for belief in beliefs.points)
        sheet.measures["regret"] = regret = truth.value - sure
        if regret > sheet.tolerance:
            sheet.faults.append(f"the strategy guarantees {brief(regret)} less than the value")
    if sheet.has("vertices"):
        _match_vertices(truth, sheet)
    sheet.same("admissible", lambda: truth.admissible)
    sheet.same("unique", lambda: len(truth.vertices) == 1)


def _match_vertices(truth: Maximin, sheet: Sheet) -> None:
    """A flag in `admissible` may be that of any true vertex within the tolerance."""
    vertices, matched, flags = truth.vertices, set[int](), None
    with reading_answer():
        listed = sequence(sheet.take("vertices"), "vertices")
        if sheet.has("admissible"):
            flags = sequence(sheet.take("admissible"), "admissible", len(listed))
    for k, entry in enumerate(listed):
        point = normalised(sheet.mixture(entry, f"vertices[{k}]", len(vertices[0])))
        errors = [distance(point, vertex) for vertex in vertices]
        near = [i for i, error in enumerate(errors) if error <= sheet.tolerance]
        matched.update(near)
        if not near:
            sheet.faults.append(f"vertices[{k}] is {brief(min(errors))} from the nearest vertex")
        elif flags and as_truth(flags[k]) not in (marks := [truth.admissible[i] for i in near]):
            sheet.faults.append(f"admissible[{k}] should be {str(marks[0]).lower()}")
    missing = (vertex for i, vertex in enumerate(vertices) if i not in matched)
    sheet.faults += [f"the vertex {brief_vector(vertex)} is missing" for vertex in missing]


def _idm_update(given: Given, sheet: Sheet) -> None:
    prior = IDM(given["beta"], CredalSet(given["M"]))
    model = prior.update(given["counts"])
    sheet.near("beta", lambda: model.beta)
    sheet.near("M", lambda: model.credal_set.points)
    sheet.near("lower", lambda: model.credal_set.lower_probabilities)
    sheet.near("upper", lambda: model.credal_set.upper_probabilities)
    sheet.near("lower_likelihood", lambda: prior.lower_likelihood(given["counts"]))


def _absorption(given: Given, sheet: Sheet) -> None:
    players, order = stated_setting(given), stated_order(given)
    truth = check_absorption(*players, given["history"], given["profile"], order=order)
    sheet.same("compatible", lambda: truth.compatible)
    sheet.same("equilibrium", lambda: truth.equilibrium)
    sheet.same("strict", lambda: truth.strict)
    sheet.same("next", lambda: truth.playable, sets_from=1)
    sheet.same("absorbed", lambda: truth.holds)
    sheet.same("lock_in", lambda: truth.lock_in)
    sheet.same("max_run", lambda: truth.max_run)


def _history_count(given: Given, sheet: Sheet) -> None:
    players = stated_setting(given)

    def counts() -> tuple[int, ...] | None:
        found = explore(*players, given["T"], order=stated_order(given))
        if found.status != "complete":
            raise Undecided(found.reason)
        return found.histories

    sheet.same("counts", counts)


def _play(given: Given, sheet: Sheet) -> None:
    sheet.same(
        "history",
        lambda: tuple(play(*stated_setting(given), given["T"], order=stated_order(given))),
    )


KINDS: dict[str, Callable[[Given, Sheet], None]] = {
    "zero_sum": _zero_sum,
    "bimatrix": _bimatrix,
    "lp": _lp,
    "admissibility": _admissibility,
    "dominance": _dominance,
    "best_reply": _best_reply,
    "maximin": _maximin,
    "idm_update": _idm_update,
    "absorption": _absorption,
    "history_count": _history_count,
    "play": _play,
    "correlated": _correlated,
    "coarse_correlated": _correlated,
}
