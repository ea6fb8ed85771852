"""Behaviour rules: which strategies are optimal under given beliefs."""

from typing import Any, Literal, TypeAlias

from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.numbers import describe, flag, natural

Rule: TypeAlias = Literal["maximality", "maximin"]


def require_behaviour(rule: Any, admissible: Any) -> None:
    if not isinstance(rule, str) or rule not in ("maximality", "maximin"):
        raise InputError(f'rule: {describe(rule)} is unknown; use "maximality" or "maximin"')
    flag(admissible, "admissible")


def behaviour_json(rule: Rule, admissible: bool) -> Json:
    return {"rule": rule} if admissible else {"rule": rule, "admissible": False}


def read_move(value: Any, place: str) -> int:
    # A label such as "1" must not be read as the index 1.
    if isinstance(value, str):
        raise InputError(
            f"{place}: expected an index from 0, got {describe(value)}; "
            "for a label use game.row_labels.index(label) or game.column_labels.index(label)"
        )
    return natural(value, place)
