"""The `[[check]]` tables of a study: for each property, its arguments and what may be expected.

To add a property, add a reader and an entry of `PROPERTIES` here, and its runner in
`exactgame.cli.checks`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from exactgame.beliefs.criteria.decide import criterion_named
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.errors import InputError
from exactgame.formats.text.documents import boolean, fields, mapping, string
from exactgame.formats.text.files import located
from exactgame.formats.text.names import Names, folded
from exactgame.games.constant_sum import rounding_remark
from exactgame.games.game import Game, Player
from exactgame.learning.histories.history import History
from exactgame.learning.rules.learner import AnyLearner, Learner
from exactgame.numbers import natural, rational, sequence
from exactgame.records import Record
from exactgame.studies.checks.gameless_arguments import read_certificate, read_experts
from exactgame.studies.learners import credal_set, mixture

Fact: TypeAlias = bool | int | Fraction | tuple[str, ...] | None
Given: TypeAlias = dict[str, Any]

_PLAYERS = Names(["row", "column"], "player")


@dataclass(frozen=True, repr=False)
class StudyContext(Record):
    """What the checks of one study share. A study need only give the parts that it uses."""

    stated_game: Game | None
    row: AnyLearner | None
    column: AnyLearner | None
    history: History

    @property
    def game(self) -> Game:
        if self.stated_game is None:
            raise InputError("the key 'game' is missing", "add a [game] table to the study")
        return self.stated_game

    def strategies(self, player: Player) -> Names:
        return Names(self.game.row_labels if player == "row" else self.game.column_labels, player)

    def learner(self, player: Player, place: str) -> AnyLearner:
        if (learner := self.row if player == "row" else self.column) is None:
            raise InputError.at(
                place, f"needs the {player} player's learner", f"add a [{player}] table"
            )
        return learner


@dataclass(frozen=True, repr=False)
class Check(Record):
    """A property, its arguments with labels turned into indices, and the facts expected of it."""

    property: str
    arguments: dict[str, Any]
    expected: dict[str, Fact]
    game: Game | None

    _shown = ("property", "arguments", "expected")


def _minimax(setting: StudyContext, given: Given, place: str) -> Given:
    if setting.game.constant_sum is None:
        remark = rounding_remark(setting.game, "leave B out")
        raise InputError.at(
            place,
            f"a general-sum game{remark} has no value",
            'for a player\'s security level, check "maximin" with beliefs = "vacuous"',
        )
    return {}


def _play(setting: StudyContext, given: Given, place: str) -> Given:
    return {
        "row": setting.learner("row", place),
        "column": setting.learner("column", place),
        "history": _prefix(setting.history, given, place),
    }


def _prefix(history: History, given: Given, place: str) -> History:
    if "after" not in given:
        return history
    return history.prefix(history.read_round(given["after"], f"{place}, after"))


def _profile(setting: StudyContext, given: Given, place: str) -> tuple[int, int]:
    here = f"{place}, profile"
    r, c = sequence(given["profile"], here, 2)
    return setting.strategies("row").index(r, here), setting.strategies("column").index(c, here)


def _absorption(setting: StudyContext, given: Given, place: str) -> Given:
    return {**_play(setting, given, place), "profile": _profile(setting, given, place)}


def _theorem(setting: StudyContext, given: Given, place: str) -> Given:
    """The arguments of a limit theorem, which speaks of both players unless one is named."""
    arguments = _play(setting, given, place)
    if "player" in given:
        arguments["player"] = _player(given, place)
    if "since" in given:
        arguments["since"] = arguments["history"].read_round(given["since"], f"{place}, since")
    if "profile" in given:
        arguments["profile"] = _profile(setting, given, place)
    if "closed_form" in given:
        arguments["closed_form"] = boolean(given["closed_form"], f"{place}, closed_form")
    return arguments


def _equilibrium(setting: StudyContext, given: Given, place: str) -> Given:
    here = f"{place}, profile"
    p, q = sequence(given["profile"], here, 2)
    return {
        "p": mixture(p, setting.strategies("row"), here),
        "q": mixture(q, setting.strategies("column"), here),
    }


def _player(given: Given, place: str) -> Player:
    return "column" if _PLAYERS.index(given["player"], f"{place}, player") else "row"


def _admissibility(setting: StudyContext, given: Given, place: str) -> Given:
    player = _player(given, place)
    strategy = mixture(given["strategy"], setting.strategies(player), f"{place}, strategy")
    return {"player": player, "strategy": strategy}


def _decision(setting: StudyContext, given: Given, place: str) -> Given:
    player = _player(given, place)
    return {"player": player, "beliefs": _beliefs(setting, player, given, place)}


def _replies(setting: StudyContext, given: Given, place: str) -> Given:
    admissible = boolean(given.get("admissible", False), f"{place}, admissible")
    return {**_decision(setting, given, place), "admissible": admissible}


def _reply(setting: StudyContext, given: Given, place: str) -> Given:
    return {**_replies(setting, given, place), **_admissibility(setting, given, place)}


def _criterion(setting: StudyContext, given: Given, place: str) -> Given:
    criterion = criterion_named(string(given["criterion"], place), f"{place}, criterion")
    return {
        **_decision(setting, given, place),
        "criterion": criterion,
        "mixed": boolean(given.get("mixed", False), f"{place}, mixed"),
        "optimism": given.get("optimism"),
    }


def _beliefs(setting: StudyContext, player: Player, given: Given, place: str) -> CredalSet:
    """Those stated, or else what the player's learner holds after the history."""
    if "beliefs" in given:
        if "after" in given:
            raise InputError.at(place, "'beliefs' and 'after' both set the beliefs", "keep one")
        opposing = setting.strategies("column" if player == "row" else "row")
        return credal_set(given["beliefs"], opposing, f"{place}, beliefs")
    side = 1 if player == "row" else 0
    counts = [0] * setting.game.shape[side]
    for profile, length in _prefix(setting.history, given, place).runs:
        counts[profile[side]] += length
    if not isinstance(learner := setting.learner(player, place), Learner):
        raise InputError.at(place, f"the {player} player holds no Dirichlet model", "add 'beliefs'")
    return learner.model.update(counts).credal_set


def _count_or_none(value: Any, place: str) -> int | None:
    return None if isinstance(value, str) and folded(value) == "none" else natural(value, place)


def _label_list(value: Any, place: str) -> tuple[str, ...]:
    return tuple(sequence(value, place))


@dataclass(frozen=True)
class CheckKind:
    """How to read one kind of check. A bare `expect` speaks of the first of its `facts`."""

    read: Callable[[StudyContext, Given, str], Given]
    required: tuple[str, ...]
    optional: tuple[str, ...]
    facts: dict[str, Callable[[Any, str], Fact]]
    needs_game: bool = True


def _bound(required: tuple[str, ...] = (), optional: tuple[str, ...] = ()) -> CheckKind:
    facts: dict[str, Callable[[Any, str], Fact]]
    facts = {"holds": boolean, "premise_met": boolean, "actual": rational, "bound": rational}
    return CheckKind(_theorem, required, ("after", "player", *optional), facts)


PROPERTIES = {
    "history": CheckKind(_play, (), ("after",), {"holds": boolean, "round": _count_or_none}),
    "absorption": CheckKind(
        _absorption,
        ("profile",),
        ("after",),
        {
            "holds": boolean,
            "compatible": boolean,
            "equilibrium": boolean,
            "strict": boolean,
            "lock_in": _count_or_none,
            "max_run": _count_or_none,
        },
    ),
    "equilibrium": CheckKind(_equilibrium, ("profile",), (), {"holds": boolean, "strict": boolean}),
    "admissibility": CheckKind(_admissibility, ("player", "strategy"), (), {"holds": boolean}),
    "minimax": CheckKind(_minimax, (), (), {"value": rational}),
    "best_replies": CheckKind(
        _replies, ("player",), ("beliefs", "after", "admissible"), {"pure": _label_list}
    ),
    "maximin": CheckKind(_decision, ("player",), ("beliefs", "after"), {"value": rational}),
    "best_reply": CheckKind(
        _reply, ("player", "strategy"), ("beliefs", "after", "admissible"), {"holds": boolean}
    ),
    "strict_dominance": CheckKind(
        _admissibility, ("player", "strategy"), (), {"holds": boolean, "margin": rational}
    ),
    "decision": CheckKind(
        _criterion,
        ("player", "criterion"),
        ("beliefs", "after", "mixed", "optimism"),
        {"chosen": _label_list, "value": rational},
    ),
    "weighted_majority": CheckKind(
        lambda _setting, given, place: read_experts(given, place),
        ("gains", "epsilon"),
        ("g_max", "update", "normalise", "signed", "target"),
        {"holds": boolean, "best_gain": rational},
        needs_game=False,
    ),
    "certificate": CheckKind(
        lambda _setting, given, place: read_certificate(given, place),
        ("json",),
        (),
        {"holds": boolean},
        needs_game=False,
    ),
    "empirical_beliefs": _bound(),
    "adaptive_beliefs": _bound(required=("since",)),
    "near_best_replies": _bound(),
    "repetition_limit": _bound(optional=("profile", "closed_form")),
    "frequency_equilibrium": _bound(),
}


def read_check(value: Any, setting: StudyContext, place: str) -> Check:
    named = [item for key, item in mapping(value, place).items() if folded(key) == "property"]
    if not named:
        raise InputError.at(place, "the key 'property' is missing", "add it")
    name = Names(PROPERTIES, "property").choose(named[0], place)
    kind = PROPERTIES[name]
    given = fields(value, place, ["property", *kind.required], [*kind.optional, "expect"])
    with located(place):
        game = setting.game if kind.needs_game else None
    arguments = kind.read(setting, given, place)

    place = f"{place}, expect"
    expect = given.get("expect", {})
    if not isinstance(expect, dict):
        expect = {next(iter(kind.facts)): expect}
    expected = {}
    for key, typed in fields(expect, place, optional=kind.facts).items():
        fact = kind.facts[key](typed, place)
        if isinstance(fact, tuple):  # a set of the player's own strategies, in the game's order
            own = setting.strategies(arguments["player"])
            fact = tuple(own.names[i] for i in sorted({own.index(label, place) for label in fact}))
        expected[key] = fact
    return Check(name, arguments, expected, game)
