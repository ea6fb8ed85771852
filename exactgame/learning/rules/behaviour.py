"""Behaviour rules: which strategies are optimal under given beliefs."""

from typing import Any, Literal, TypeAlias

from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.numbers import describe, flag

BehaviourRule: TypeAlias = Literal["maximality", "maximin"]
BEHAVIOURS: tuple[BehaviourRule, ...] = ("maximality", "maximin")


def require_behaviour(rule: Any, admissible: Any) -> None:
    if not isinstance(rule, str) or rule not in BEHAVIOURS:
        raise InputError.at("rule", f"{describe(rule)} is unknown", 'use "maximality" or "maximin"')
    flag(admissible, "admissible")


def behaviour_json(rule: BehaviourRule, admissible: bool) -> Json:
    return {"rule": rule} if admissible else {"rule": rule, "admissible": False}


def behaviour_note(admissible: bool) -> str:
    return "" if admissible else ", not held to admissible strategies"
