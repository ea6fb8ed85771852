"""How audits read an answer, and the sheet of what judging its fields has found.

An answer may be a result of exactgame or SciPy, or an object of JSON.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from typing import Any

from exactgame.callbacks import as_truth
from exactgame.games.game import PLAYERS, Game
from exactgame.labels import aligned
from exactgame.learning.histories.history import History
from exactgame.numbers import ZERO, brief, describe, is_frame, numeral
from exactgame.oracles.audits.judging import BadAnswer, read_mixture, read_number, reading_answer
from exactgame.records import Record

_INDEX_DIGITS = 9  # more than any index has, and quick to convert

# For each kind of case, the attributes of its result by the fields that they answer.
_ATTRIBUTES = {
    "admissibility": {"admissible": "holds", "slack": "slack"},
    "dominance": {"strictly_dominated": "holds", "best_margin": "margin", "mixture": "dominating"},
    "maximin": {name: name for name in ("value", "strategy", "vertices", "admissible")},
    "absorption": {
        **{name: name for name in ("compatible", "equilibrium", "strict", "lock_in", "max_run")},
        "next": "playable",
        "absorbed": "holds",
    },
    "history_count": {"counts": "histories"},
    "correlated": {"value": "value", "distribution": "distribution"},
    "coarse_correlated": {"value": "value", "distribution": "distribution"},
}


def is_profile(answer: Any) -> bool:
    """Whether this holds both mixtures as attributes. A Series has one for each of its labels."""
    return _has(answer, *PLAYERS) and not hasattr(answer, "iloc")


def profile_of(result: Any, game: Game) -> list[Any]:
    """A result's two mixtures, by label if both its game and this one have labels."""
    mixtures = [result.row, result.column]
    carried = result._labels() if isinstance(result, Record) else None
    for k, labels in enumerate(carried or ()):
        player = PLAYERS[k]
        numbered = all(label == f"{player[0]}{i}" for i, label in enumerate(labels or (), 1))
        if labels and not numbered and game.labels(player):
            mixtures[k] = dict(zip(labels, mixtures[k]))
    return mixtures


def outcome_of(result: Any) -> dict[str, Any] | None:
    """The claims of a solved linear program, ours or SciPy's. None for anything else."""
    if not _has(result, "status", "x", "fun") or hasattr(result, "iloc"):
        return None
    return {"status": result.status, "x": result.x, "objective": result.fun}


def fields_of(answer: Any, kind: str) -> Mapping[str, Any] | None:
    """What an answer claims about a case of this kind. None if it is no answer to one."""
    if kind == "lp" and (outcome := outcome_of(answer)):
        return outcome
    if isinstance(answer, Mapping):
        return answer
    if kind in ("zero_sum", "bimatrix"):
        if is_profile(answer):
            names = ("value", *PLAYERS)
            return {name: getattr(answer, name) for name in names if _has(answer, name)}
        if isinstance(answer, Record) and isinstance(answer, Sequence):
            return {"extreme_equilibria": answer}
    if kind == "best_reply" and _has(answer, "pure", "supports", "admissible"):
        prefix = "admissible_" if answer.admissible else ""
        return {f"{prefix}pure": answer.pure, f"{prefix}maximal_supports": answer.supports}
    if kind == "play" and isinstance(answer, History):
        return {"history": list(answer)}
    if kind == "idm_update" and _has(answer, "beta", "credal_set"):
        return {"beta": answer.beta, "M": answer.credal_set.points}
    if kind in _ATTRIBUTES and _has(answer, *_ATTRIBUTES[kind].values()):
        return {field: getattr(answer, name) for field, name in _ATTRIBUTES[kind].items()}
    return None


def lines_of(table: Any) -> Any:
    """A frame as its rows, which keep the labels of its columns. Anything else stays as it is."""
    return [line for _, line in table.iterrows()] if is_frame(table) else table


def with_indices(node: Any, depth: int = 2) -> Any:
    """JSON can write an index as a key only in text. No mixture lies deeper than two lists."""
    if type(node) in (list, tuple) and depth:
        return [with_indices(member, depth - 1) for member in node]
    if isinstance(node, dict) and all(map(_is_index_text, node)):
        return {int(key): member for key, member in node.items()}
    return node


def _is_index_text(key: Any) -> bool:
    is_short = isinstance(key, str) and len(key) <= _INDEX_DIGITS
    return is_short and key.isdecimal() and key == str(int(key))


def _has(answer: Any, *names: str) -> bool:
    return all(hasattr(answer, name) for name in names)


class Sheet:
    """A field must be taken to be judged, so that none is passed over unseen.

    `hint` is the answer stored with the case, which may be wrong.
    """

    def __init__(
        self, answer: Mapping[str, Any], hint: Any, tolerance: Fraction, exact: bool
    ) -> None:
        self.tolerance, self.wants_exact = tolerance, exact
        self.hint: Mapping[str, Any] = hint if isinstance(hint, Mapping) else {}
        self.unread = dict(answer)
        self.known: list[str] = []
        self.faults: list[str] = []
        self.measures: dict[str, Any] = {}

    def has(self, *fields: str) -> bool:
        """Whether the answer holds any of these."""
        self.known += [field for field in fields if field not in self.known]
        return any(field in self.unread for field in fields)

    def take(self, field: str) -> Any:
        if not self.has(field):
            raise BadAnswer.at(field, "is missing")
        return with_indices(lines_of(self.unread.pop(field)))

    def mixture(self, values: Any, place: str, count: int) -> tuple[int, ...]:
        """The weights of a table's rows, once their distance from the simplex has been judged."""
        with reading_answer():
            mixture = read_mixture(aligned(values, None, count, place, "rows", absent=0), place)
        self.faults += mixture.faults(self.tolerance)
        self.note_simplex_error(mixture.error)
        return mixture.weights

    def note_simplex_error(self, error: Fraction) -> None:
        if error > self.measures.get("simplex_error", 0):
            self.measures["simplex_error"] = error

    def note(self, **measures: Any) -> None:
        """A measure that is None does not apply to this answer."""
        self.measures |= {name: found for name, found in measures.items() if found is not None}

    def near(self, field: str, truth: Callable[[], Any]) -> None:
        """A number, or nested lists of them, that must be right within the tolerance."""
        if self.has(field):
            error, place, right = _worst(self.take(field), truth(), field)
            self.measures[f"{field}_error"] = error
            if error > self.tolerance:
                self.faults.append(f"{place} should be {brief(right)}: an error of {brief(error)}")

    def same(self, field: str, truth: Callable[[], Any], sets_from: int = 2) -> None:
        """Truth values, counts or indices. Lists at depth `sets_from` or more are in any order."""
        if self.has(field):
            given, right = _listed(self.take(field)), truth()
            if _written(given, sets_from) != _written(right, sets_from):
                self.faults.append(f"{field} should be {_written(right)}, not {_written(given)}")


def _worst(given: Any, truth: Any, place: str) -> tuple[Fraction, str, Fraction]:
    """The largest error, its place, and the right number there."""
    if not isinstance(truth, Sequence):
        return abs(read_number(given, place) - truth), place, truth
    with reading_answer():
        entries = aligned(given, None, len(truth), place, "entries")
    errors = (_worst(entry, truth[i], f"{place}[{i}]") for i, entry in enumerate(entries))
    return max(errors, key=lambda found: found[0], default=(ZERO, place, ZERO))


def _listed(value: Any, depth: int = 2) -> Any:
    """With arrays, sets and iterators as lists."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | Set | Iterator) and depth:
        return [_listed(entry, depth - 1) for entry in value]
    return value


def _written(value: Any, sets_from: int = 2, depth: int = 0) -> str:
    """Text that is the same for equal values. No true answer nests lists deeper than two."""
    if isinstance(value, list | tuple) and depth < 2:
        entries = [_written(entry, sets_from, depth + 1) for entry in value]
        return f"[{', '.join(sorted(entries) if depth >= sets_from else entries)}]"
    if (truth := as_truth(value)) is not None or value is None:
        return {None: "null", True: "true", False: "false"}[truth]
    try:
        return numeral(read_number(value, "entry"))
    except BadAnswer:
        return describe(value)
