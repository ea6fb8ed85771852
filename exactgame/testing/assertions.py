"""The audits as assertions. A failure says what is wrong, then shows the problem and the answer.

Floats in an answer count at their binary value. Without a tolerance, the answer must be exact.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from exactgame.games.constant_sum import require_constant_sum
from exactgame.games.game import Game, game_text, require_game
from exactgame.lp.program import Program
from exactgame.oracles.audits.games import Audit, audit
from exactgame.oracles.audits.judging import BadAnswer, Judgement
from exactgame.oracles.audits.lists import EquilibriaAudit, audit_equilibria
from exactgame.oracles.audits.programs import ProgramAudit, audit_lp
from exactgame.testing.display import answer_text, program_text

__tracebackhide__ = True  # pytest then points at the caller's line

J = TypeVar("J", bound=Judgement)

_LISTED_FAULTS = 10


def assert_equilibrium(game: Game, p: Any, q: Any = None, *, tolerance: Any = None) -> Audit:
    """Neither player gains more than `tolerance` by leaving the row mix p or the column mix q."""
    return _passed(lambda: audit(game, p, q, tolerance=tolerance), game, p=p, q=q)


def assert_minimax(
    game: Game, p: Any, q: Any = None, value: Any = None, *, tolerance: Any = None
) -> Audit:
    """p and q are optimal in a zero-sum or constant-sum game, and `value` is the row player's."""
    require_constant_sum(
        require_game(game), "as a general-sum game it has no value; use assert_equilibrium"
    )
    answer = {"p": p, "q": q, "value": value}
    return _passed(lambda: audit(game, **answer, tolerance=tolerance), game, **answer)


def assert_all_equilibria(game: Game, answers: Any, *, tolerance: Any = None) -> EquilibriaAudit:
    """The pairs (p, q) hold every extreme equilibrium, and nothing that is no equilibrium."""
    listed = list(answers) if hasattr(answers, "__next__") else answers
    return _passed(lambda: audit_equilibria(game, listed, tolerance), game, answers=listed)


def assert_lp_solution(
    program: Program,
    x: Any = None,
    *,
    objective: Any = None,
    status: Any = "optimal",
    tolerance: Any = None,
) -> ProgramAudit:
    """The status is right and, if it is "optimal", x is feasible and attains the optimum."""
    answer = {"x": x, "objective": objective, "status": status}
    return _passed(lambda: audit_lp(program, **answer, tolerance=tolerance), program, **answer)


def _passed(judge: Callable[[], J], problem: Game | Program, **answer: Any) -> J:
    """A malformed answer is the solver's failure. Any other bad input is the test's, and raises."""
    try:
        found = judge()
    except BadAnswer as error:
        faults: tuple[str, ...] = (str(error),)
    else:
        if found:
            return found
        faults = found.faults
    lines = list(faults[:_LISTED_FAULTS])
    if more := len(faults) - len(lines):
        lines.append(f"and {more:,} more faults")
    lines.append(
        f"game = {game_text(problem)}" if isinstance(problem, Game) else program_text(problem)
    )
    lines += [f"{name} = {answer_text(part)}" for name, part in answer.items() if part is not None]
    raise AssertionError("\n".join(lines))
