"""Fictitious play (Brown, "Iterative Solution of Games by Fictitious Play"), and its variants."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field
from fractions import Fraction
from operator import mul
from typing import Any, Self, cast

from exactgame import limits
from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.games.game import Game, Player
from exactgame.labels import aligned, carried_labels
from exactgame.learning.counting.player import CountingPlayer
from exactgame.learning.histories.moves import Move, opponent, read_move
from exactgame.learning.rules.forgetful import ForgetfulRule
from exactgame.learning.rules.forms import RuleForm
from exactgame.learning.rules.replying import ReplyingRule, counted
from exactgame.learning.rules.rule import BoundRule, LearningRule, Payoffs
from exactgame.numbers import Floats, Vector, natural, numeral, numerals, rational, show, vector
from exactgame.records import Record, sketch

_UNSTATED: Any = ...


class _ByLabel(tuple[tuple[Any, Fraction], ...]):
    """Weights with their labels, until the game is known. Unlike a dict, they can be hashed."""


@dataclass(frozen=True, repr=False)
class FictitiousPlayer(Record, LearningRule):
    """Plays `opening` in round 1, then any best reply to the opponent's moves so far.

    opening: by default 0, or None if there are weights. With None, round 1 is a best reply to the
    weights, and so any move if there are none.
    weights: counts of the opposing moves, in order or by label, as if seen in a round 0.
    memory: only that many of the latest rounds count.
    discount: the round k before the latest counts discount^k times.

    >>> FictitiousPlayer(weights=[1, "7/5"], memory=3)
    FictitiousPlayer(opening=None, weights=(1, 7/5), memory=3)
    """

    opening: Move | None = _UNSTATED
    weights: Any = None
    memory: Any = None
    discount: Any = None
    floats: InitVar[Floats] = field(default=None, kw_only=True)

    def __post_init__(self, floats: Floats) -> None:
        if self.opening is _UNSTATED:
            self.__dict__["opening"] = 0 if self.weights is None else None
        elif self.opening is not None:
            self.__dict__["opening"] = read_move(self.opening, "opening")
        for name, read in ("weights", _weights), ("memory", _memory), ("discount", _discount):
            if (value := getattr(self, name)) is not None:
                self.__dict__[name] = read(value, f"FictitiousPlayer, {name}", floats)
        if self.memory and self.discount:
            most = limits.DISCOUNTED_BITS // self.discount.denominator.bit_length()
            if self.memory > most:
                raise InputError.at(
                    "FictitiousPlayer, memory",
                    f"may be at most {most:,} with this discount",
                    "leave one of the two out",
                )

    @property
    def classical(self) -> bool:
        """Whether it has an opening and no other option."""
        return self.opening is not None and not self._options()

    def start(self, U: Payoffs) -> Any:
        """The state leaves out what is forgotten.

        With a memory it is the runs (move, rounds) remembered, the latest first. With a discount
        alone it is the discounted counts, or empty at first. Otherwise it is the counts.
        """
        return () if self.memory or self.discount else (0,) * len(U[0])

    def playable(self, U: Payoffs, state: Any) -> tuple[Move, ...]:
        if self.opening is not None and not any(state):
            return (self.opening,)
        counts = self._counts(state, self.weights or (0,) * len(U[0]))
        totals = [sum(map(mul, payoffs, counts)) for payoffs in U]
        best = max(totals)
        return tuple(move for move, total in enumerate(totals) if total == best)

    def after(self, U: Payoffs, state: Any, own: int, opposing: int) -> Any:
        if self.memory:
            return _remembered(state, opposing, self.memory)
        if self.discount:
            state = tuple(self.discount * n for n in state or self.weights or (0,) * len(U[0]))
        return counted(state, opposing)

    def _counts(self, state: Any, weights: Sequence[Any]) -> Sequence[Any]:
        """What each opposing move weighs in this state."""
        if not self.memory:
            return (state or weights) if self.discount else [*map(sum, zip(state, weights))]
        d, age = self.discount or 1, 0
        counts: list[Any] = [0] * len(weights)
        for move, rounds in state:
            counts[move] += rounds if d == 1 else d**age * (1 - d**rounds) / (1 - d)
            age += rounds
        return [n + d**age * w for n, w in zip(counts, weights)] if age < self.memory else counts

    def in_game(self, game: Game, player: Player) -> Self:
        opening, weights = self.opening, self.weights
        if opening is not None:
            opening = game.strategy(player, opening, f"{player} learner, opening")
        if weights is not None:
            names, labels = game.names(opponent(player)), game.labels(opponent(player))
            if isinstance(weights, _ByLabel):
                weights = dict(weights)
                labels = names if set(weights) <= set(names) else labels
            place = f"{player} learner, FictitiousPlayer, weights"
            weights = aligned(weights, labels, len(names), place, "opposing moves", Fraction(0))
            weights = tuple(weights)
        if (opening, weights) == (self.opening, self.weights):
            return self
        return self._changed(opening=opening, weights=weights)

    def bind(self, game: Game, player: Player) -> BoundRule:
        opening = cast(int | None, self.opening)
        bound: BoundRule
        if self.memory or self.discount:
            options = opening, self.weights, self.memory, self.discount or Fraction(1)
            bound = ForgetfulRule(self, game, player, *options)
        else:
            counting = CountingPlayer(game.own_payoffs(player), self._prior())
            bound = ReplyingRule(self, game, player, counting, opening)
        bound.opens = opening is not None or self.weights is None
        return bound

    def _prior(self) -> IDM | None:
        total = sum(self.weights or ())
        return IDM(total, CredalSet([[w / total for w in self.weights]])) if total else None

    def dirichlet_model(self) -> IDM | None:
        """With weights alone it is a precise learner that is not held to admissibility."""
        plain = self.opening is None and not self.memory and not self.discount
        return self._prior() if plain else None

    def with_opening(self, move: Move) -> Self:
        return self._changed(opening=read_move(move, "opening"))

    def _options(self) -> dict[str, Any]:
        options = {"weights": self.weights, "memory": self.memory, "discount": self.discount}
        return {name: value for name, value in options.items() if value is not None}

    def _parts(self) -> dict[str, Any]:
        labelled = {"weights": dict(self.weights)} if isinstance(self.weights, _ByLabel) else {}
        return {"opening": self.opening, **self._options(), **labelled}

    def to_json(self) -> Json:
        stated: Json = {"opening": self.opening}
        for name, value in self._options().items():
            stated[name] = numerals(value) if name == "weights" else numeral(value)
        return stated

    def in_words(self, labels: Sequence[str]) -> str:
        words = ["fictitious play"]
        if (move := self.opening) is not None:
            words.append(f"opening with {move if isinstance(move, str) else labels[move]}")
        elif self.weights is None:
            words.append("opening with any move")
        words += (f"{name} {sketch(self._parts()[name])}" for name in self._options())
        return ", ".join(words)


def _remembered(runs: Any, move: int, memory: int) -> tuple[tuple[int, int], ...]:
    """The runs, the latest first, after one more round."""
    if runs and runs[0][0] == move:
        runs = ((move, runs[0][1] + 1), *runs[1:])
    else:
        runs = ((move, 1), *runs)
    if sum(rounds for _, rounds in runs) <= memory:
        return tuple(runs)
    oldest, rounds = runs[-1]
    return (*runs[:-1], (oldest, rounds - 1)) if rounds > 1 else tuple(runs[:-1])


def _weights(given: Any, place: str, floats: Floats) -> Vector | _ByLabel:
    if isinstance(given, _ByLabel):
        return given
    keys = None if carried_labels(given) is None else list(given.keys())
    if keys is None:
        weights = vector(given, place, floats=floats)
    else:
        weights = tuple(
            rational(value, f"{place}[{key!r}]", floats) for key, value in given.items()
        )
    if not weights:
        raise InputError.at(place, "there are none", "give one for each opposing move")
    if min(weights) < 0:
        raise InputError.at(place, f"{show(min(weights))} is negative", "give counts from 0")
    return weights if keys is None else _ByLabel(zip(keys, weights))


def _memory(given: Any, place: str, floats: Floats) -> int:
    if (rounds := rational(given, place, floats)) < 1:
        raise InputError.at(place, f"must be at least 1, got {show(rounds)}")
    return natural(rounds, place)


def _discount(given: Any, place: str, floats: Floats) -> Fraction | None:
    """A discount of 1 is none."""
    if not 0 < (discount := rational(given, place, floats)) <= 1:
        raise InputError.at(place, f"must lie in (0, 1], got {show(discount)}")
    return discount if discount < 1 else None


FictitiousPlayer.forms = (
    RuleForm(
        "fictitious",
        {},
        {"opening": "opening", "weights": "weights", "memory": "number", "discount": "number"},
        FictitiousPlayer,
    ),
)
