"""The audits as assertions. A failure says what is wrong, then shows the problem and the answer.

Floats in an answer count at their binary value. Without a tolerance, the answer must be exact.
"""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, TypeVar

from exactgame.games.constant_sum import require_constant_sum
from exactgame.games.game import Game, game_text, require_game
from exactgame.labels import carried_labels
from exactgame.lp.program import Bound, Exact, Program
from exactgame.numbers import describe, numeral, rational
from exactgame.oracles.audits.games import Audit, audit
from exactgame.oracles.audits.judging import BadAnswer, Judgement
from exactgame.oracles.audits.lists import EquilibriaAudit, audit_equilibria
from exactgame.oracles.audits.programs import ProgramAudit, audit_lp
from exactgame.records import render

__tracebackhide__ = True  # pytest then points at the caller's line

J = TypeVar("J", bound=Judgement)

_LISTED_FAULTS = 10
_SHOWN_LINES = 40  # rows and variables together: a screenful
_SHOWN_ENTRIES = 20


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


def program_text(program: Program) -> str:
    """Rows and variables are counted from 0, or named, as in the faults of an audit."""
    width, height = len(program.objective), len(program.rows)
    if width + height > _SHOWN_LINES:
        return repr(program)
    names = program.column_names or [f"x[{j}]" for j in range(width)]

    def linear(entries: Iterable[tuple[int, Exact]], constant: Exact = 0) -> str:
        terms = [f"{_number(a)} {names[j]}" for j, a in entries if a]
        terms += [_number(constant)] * bool(constant or not terms)
        return " + ".join(terms).replace(" + -", " - ")

    direction = "maximise" if program.maximise else "minimise"
    lines = [f"{direction} {linear(enumerate(program.objective), program.constant)}"]
    rows = zip(program.rows, program.row_lower, program.row_upper)
    for name, (row, lower, upper) in zip(program.row_names or map(str, range(height)), rows):
        lines.append(f"  row {name}: {_bounded(linear(row.items()), lower, upper)}")
    lines += [f"  {_bounded(*variable)}" for variable in zip(names, program.lower, program.upper)]
    return "\n".join(lines)


def _bounded(text: str, lower: Bound, upper: Bound) -> str:
    if lower is None:
        return f"{text} free" if upper is None else f"{text} <= {_number(upper)}"
    if upper is None:
        return f"{text} >= {_number(lower)}"
    if rational(lower) == rational(upper):
        return f"{text} = {_number(lower)}"
    return f"{_number(lower)} <= {text} <= {_number(upper)}"


def _number(value: Exact) -> str:
    return numeral(rational(value))


def answer_text(part: Any, depth: int = 3) -> str:
    """Floats with all their digits, which NumPy's own printing drops."""
    if depth and carried_labels(part) is not None:
        pairs = islice(part.items(), _SHOWN_ENTRIES)
        entries = [f"{describe(key)}: {answer_text(entry, depth - 1)}" for key, entry in pairs]
        return f"{{{', '.join(entries + ['...'] * (len(part) > _SHOWN_ENTRIES))}}}"
    if hasattr(part, "tolist"):
        part = part.tolist()
    if not isinstance(part, list | tuple):
        return render(part)
    if not depth:
        return describe(part)
    entries = [answer_text(entry, depth - 1) for entry in part[:_SHOWN_ENTRIES]]
    return f"[{', '.join(entries + ['...'] * (len(part) > _SHOWN_ENTRIES))}]"
