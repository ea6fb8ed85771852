"""A property as an event to seek: in a history, and as the statement that it never occurs."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from typing import Any

from exactgame.budget import checkpoint
from exactgame.callbacks import as_truth, wrong_return
from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.games.game import PLAYERS
from exactgame.games.nash.earnings import pure_equilibria
from exactgame.learning.all_rounds.linear import signs_in
from exactgame.learning.all_rounds.setting import Setting
from exactgame.learning.all_rounds.tracing import traced
from exactgame.learning.exploration.position import NothingPlayed, position_in
from exactgame.learning.exploration.properties import Always, CountReaches, Leaves, Plays, Property
from exactgame.learning.histories.history import History, Profile
from exactgame.learning.histories.moves import profile_in
from exactgame.numbers import numeral
from proofs_checks.reading import Field
from proofs_checks.theorems.formulas import Formula
from proofs_checks.theorems.statements import formula

# A function that cannot be followed on unknown counts is called in so many rounds of a play.
_CALLED_ROUNDS = 2000


class Sought:
    """`never` is None, with an `obstacle`, if the checker cannot state that."""

    never: Json | None = None
    obstacle = ""
    hints: tuple[Formula, ...] = ()

    def first(self, history: History) -> int | None:
        """A number of rounds in which the history shows the event."""
        raise NotImplementedError


class Move(Sought):
    """One of the `profiles` is played or, if `leaving`, is left."""

    def __init__(self, setting: Setting, profiles: list[Profile], leaving: bool) -> None:
        self._profiles, self._leaving = set(profiles), leaving
        others = [list(p) for p in setting.profiles if p not in self._profiles]
        stated: Json = {"stays": list(map(list, profiles))} if leaving else {"plays": [others]}
        self.never = {"after": "0", **stated}

    def occurs(self, last: Profile | None, profile: Profile) -> bool:
        return last != profile and (last if self._leaving else profile) in self._profiles

    def first(self, history: History) -> int | None:
        last, played = None, 0
        for profile, length in history.runs:
            if self.occurs(last, profile):
                return played + 1
            last, played = profile, played + length
        return None


class Count(Sought):
    def __init__(self, side: int, move: int, count: int) -> None:
        self.side, self.move, self.count = side, move, count
        self.never = {"after": "0", "holds": ["<", f"{PLAYERS[side]}_{move}", numeral(count)]}

    def first(self, history: History) -> int | None:
        needed, played = self.count, 0
        for profile, length in history.runs:
            made = length * (profile[self.side] == self.move)
            if needed <= made:
                return played + needed
            needed, played = needed - made, played + length
        return None


class Predicate(Sought):
    """The function returns `wanted`."""

    def __init__(self, setting: Setting, function: Any, wanted: bool) -> None:
        self._setting, self._function, self._wanted = setting, function, wanted
        try:
            holds = traced(function, setting.game)
        except InputError as error:
            self.obstacle = str(error)
        else:
            self.never = {"after": "0", "holds": ["not", holds] if wanted else holds}

    def first(self, history: History) -> int | None:
        return self._by_runs(history) if self.hints else self._by_rounds(history)

    def _by_runs(self, history: History) -> int | None:
        """A linear comparison changes at most once in a run. The function is called there."""
        signs = [sign.polynomial.terms for hint in self.hints for sign in signs_in(hint)]
        levels = [terms.get((), Fraction(0)) for terms in signs]
        curved = any(len(monomial) > 1 for terms in signs for monomial in terms)
        joint, played = Counter[Profile](), 0
        if self._occurs(joint, (), ()):
            return 0
        for (a, b), length in history.runs:
            checkpoint("rounds", played)
            slopes = [terms.get((f"n_{a}_{b}",), 0) for terms in signs]
            roots = [-level // slope for level, slope in zip(levels, slopes) if slope]
            ends = {1, length} if curved else set()
            for k in sorted({*roots, *(root + 1 for root in roots), *ends}):
                if 1 <= k <= length and self._occurs(joint + Counter({(a, b): k}), (), ()):
                    return played + k
            levels = [level + length * slope for level, slope in zip(levels, slopes)]
            joint[a, b], played = joint[a, b] + length, played + length
        return None

    def _by_rounds(self, history: History) -> int | None:
        pair, joint = self._setting.pair, Counter[Profile]()
        state = pair.start()
        for played, profile in enumerate(history.prefix(min(history.rounds, _CALLED_ROUNDS))):
            checkpoint("rounds", played)
            rows = pair.rows(state, played)
            columns = {b for a in rows for b in pair.columns(state, a, played)}
            with suppress(NothingPlayed):
                if self._occurs(joint, rows, tuple(sorted(columns))):
                    return played
            state = pair.after(state, profile, played)
            joint[profile] += 1
        return None

    def _occurs(self, joint: Counter[Profile], rows: Any, columns: Any) -> bool:
        game = self._setting.game
        row_counts, column_counts = (
            tuple(sum(n for p, n in joint.items() if p[side] == a) for a in range(moves))
            for side, moves in enumerate(game.shape)
        )
        at = position_in(game, row_counts, column_counts, rows, columns, dict(joint))
        if (truth := as_truth(answer := self._function(at))) is None:
            raise wrong_return(answer, f"property, the event at {at}", "True or False")
        return truth == self._wanted


def sought(setting: Setting, asked: Property) -> Sought:
    """What a witness must show."""
    event, game, always = asked.event, setting.game, isinstance(asked, Always)
    if isinstance(event, Leaves) and event.profile is None:
        return Move(setting, list(pure_equilibria(game.A, game.B)), True)
    if isinstance(event, Plays | Leaves):
        profile = profile_in(game, event.profile, "property, profile")
        profiles = [p for p in setting.profiles if (p == profile) != always]
        return Move(setting, profiles, isinstance(event, Leaves))
    found: Sought
    if isinstance(event, CountReaches):
        move = game.strategy(event.player, event.move, "property, move")
        found = Count(PLAYERS.index(event.player), move, event.count)
    else:
        found = Predicate(setting, event, not always)
    if found.never and (play := setting.rounds):
        stated = Field(found.never["holds"], "property")
        found.hints = (formula(stated, play.scope(play.values({}))),)
    return found
