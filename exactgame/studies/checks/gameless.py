"""The checks that need no game."""

import json
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import proofs_checks
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.formats.text.documents import boolean, parse_json, string
from exactgame.formats.text.files import located
from exactgame.formats.text.names import Names
from exactgame.learning.experts.majority import weighted_majority
from exactgame.numbers import Vector, positive, rational, sequence, vector
from exactgame.studies.checks.keys import key, optional
from exactgame.studies.checks.kinds import Finding, Games, check
from exactgame.studies.parts import matrix

_DIVISORS = {"g_max": "g_max", "sum": "the round's sum", "max": "the round's greatest gain"}


def _gains(value: Any, place: str) -> tuple[Vector, ...]:
    rounds = enumerate(sequence(value, place), 1)
    return tuple(vector(gains, f"{place} of round {t}") for t, gains in rounds)


@check(
    "weighted_majority",
    key("gains", _gains),
    key("epsilon", positive),
    optional(key("g_max", positive), g_max=Fraction(1)),
    optional(key("update", Names(["power", "linear"], "update").choose), update="power"),
    optional(key("normalise", Names(_DIVISORS, "normalisation").choose), normalise="g_max"),
    optional(key("signed", boolean), signed=False),
    optional(key("target", rational), target=None),
    needs_game=False,
    holds=boolean,
    best_gain=rational,
)
def _weighted_majority(_game: None, **given: Any) -> Finding:
    run = weighted_majority(**given)
    headline, *lines = str(run).splitlines()
    rule = (
        f"Weighted majority with the {run.update} update, dividing by {_DIVISORS[run.normalise]}."
    )
    return Finding(
        headline,
        [rule, *lines],
        {"holds": run.holds, "best_gain": run.best_gain},
        run.certificate,
        {
            "expected_gain": {"lower": run.enclosure.lower, "upper": run.enclosure.upper},
            "bound": {"lower": run.bound.lower, "upper": run.bound.upper},
        },
    )


@_weighted_majority.replays("experts")
def _write_experts(problem: Json, claim: Json, _games: Games) -> Iterator[Json]:
    scale = rational(problem["denominator"])
    numbers = (name for name in ("epsilon", "g_max", "target") if problem[name] is not None)
    yield {
        "property": "weighted_majority",
        "gains": [[gain / scale for gain in gains] for gains in matrix(problem["gains"])],
        **{name: rational(problem[name]) for name in numbers},
        **{name: problem[name] for name in ("update", "normalise", "signed") if problem[name]},
        "expect": {"holds": claim["holds"], "best_gain": rational(claim["best_gain"])},
    }


def _json_text(value: Any, place: str) -> str:
    text = string(value, place)
    with located(place):
        parse_json(text)  # names the line of a fault, and refuses a repeated key
    try:
        json.loads(text)
    except ValueError:
        raise InputError.at(place, "an integer is too long", "put it in quotes") from None
    return text


@check("certificate", key("json", _json_text), needs_game=False, holds=boolean)
def _certificate(_game: None, **given: str) -> Finding:
    certificate = json.loads(given["json"])
    try:
        statement = proofs_checks.verify(certificate).statement
    except proofs_checks.Rejected as reason:
        refusal = {"reason": str(reason)}
        return Finding(
            f"The certificate is rejected: {reason}", [], {"holds": False}, None, refusal
        )
    return Finding(
        "The certificate is accepted.",
        statement.splitlines(),
        {"holds": True},
        certificate,
        {"statement": statement},
    )
