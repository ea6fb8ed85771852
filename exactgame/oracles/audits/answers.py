"""Results of exactgame and SciPy, and objects of JSON, as the answers that audits read."""

from collections.abc import Mapping, Sequence
from typing import Any

from exactgame.games.game import Game
from exactgame.learning.histories.moves import PLAYERS
from exactgame.numbers import is_frame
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
